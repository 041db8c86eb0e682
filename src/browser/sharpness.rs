//! Chooses how many of a window's pixels a moving picture gets, as one thread cannot fill a large, dense screen.
//!
//! First the screen's extra density is given up, then the app lowers the quality, and only then do the pixels grow
//! larger than the page's own.

use std::time::Duration;

use glam::{UVec2, Vec2, uvec2};

use super::messages::Window;
use crate::hud::timings::percentile;
use crate::raster::{Frame, Quality};

/// It decides sooner than the app does about the quality.
const TRIAL_MS: f32 = 500.0;
/// It steps up below the first of these. Above the second it gives up density, and above the third, pixels of the page.
const FRAME_MS: [f32; 3] = [9.0, 15.5, 28.0];
const LEAST_PIXELS: f32 = 1280.0 * 720.0;

pub struct Sharpness {
    /// It is a share of each side.
    share: f32,
    frames_ms: Vec<f32>,
}

impl Default for Sharpness {
    fn default() -> Self {
        Self { share: 1.0, frames_ms: Vec::new() }
    }
}

fn size_of(window: Window) -> Vec2 {
    uvec2(window.width, window.height).as_vec2().max(Vec2::ONE)
}

impl Sharpness {
    /// With no automatic `quality`, the picture has every pixel.
    pub fn size_for(&self, window: Window, quality: Option<Quality>) -> UVec2 {
        let size = size_of(window);
        let share = quality
            .map_or(1.0, |_| self.share.max(least_share(window)))
            .min(Frame::MAX_SIDE as f32 / size.max_element());
        (size * share).round().as_uvec2().max(UVec2::ONE)
    }

    pub fn note(&mut self, taken: Duration, window: Window, quality: Quality) {
        self.frames_ms.push(1000.0 * taken.as_secs_f32());
        if self.frames_ms.len() < 5 || self.frames_ms.iter().map(|it| it.max(FRAME_MS[1])).sum::<f32>() < TRIAL_MS {
            return;
        }
        let (usual_ms, least) = (percentile(self.frames_ms.drain(..), 0.5), least_share(window));
        let (share, of_the_page) = (self.share.max(least), (1.0 / window.density).clamp(least, 1.0));
        let towards = |wanted_ms: f32| share * (0.85 * wanted_ms / usual_ms).sqrt();
        self.share = match quality {
            Quality::Low if usual_ms > FRAME_MS[2] => towards(FRAME_MS[2]).max(least),
            _ if usual_ms > FRAME_MS[1] => towards(FRAME_MS[1]).max(of_the_page).min(share),
            _ if share < of_the_page => (1.15 * share).min(of_the_page),
            Quality::High if usual_ms < FRAME_MS[0] => (1.15 * share).min(1.0),
            _ => share,
        };
    }
}

fn least_share(window: Window) -> f32 {
    (LEAST_PIXELS / size_of(window).element_product()).sqrt().min(1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn density_goes_first_the_pages_own_pixels_last_and_both_come_back() {
        let (mut sharpness, window) = (Sharpness::default(), Window { width: 3840, height: 2160, density: 2.0 });
        let mut settle = |ms_a_megapixel: f32, quality| {
            let mut widths = Vec::new();
            for _ in 0..1000 {
                let size = sharpness.size_for(window, Some(quality));
                let taken = Duration::from_secs_f32(ms_a_megapixel * size.element_product() as f32 / 1e9);
                sharpness.note(taken, window, quality);
                widths.push(size.x);
            }
            assert!(widths[700..].iter().all(|&it| it == widths[999]), "it goes to and fro");
            assert_eq!(sharpness.size_for(window, None), uvec2(3840, 2160));
            widths[999]
        };
        assert_eq!(settle(1.5, Quality::High), 3840);
        assert!((2000..2800).contains(&settle(4.0, Quality::High)));
        assert_eq!([settle(20.0, Quality::Medium), settle(12.0, Quality::Low)], [1920; 2]);
        assert_eq!(settle(50.0, Quality::Low), 1280);
        assert_eq!([settle(1.0, Quality::Low), settle(1.0, Quality::High)], [1920, 3840]);
    }
}
