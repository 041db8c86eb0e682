//! Lines about files and devices, shown for a while in a corner whatever else is on the screen.

use glam::{Vec2, vec2};

use crate::gui::canvas::{AMBER, Align, BOARD, Canvas, WHITE, faded};
use crate::math::ramp;

const SHOWN: usize = 4;
const FADE_S: f32 = 0.5;
const WIDTH: f32 = 440.0;

#[derive(Debug, Default)]
pub struct Notices {
    /// Each with its seconds left and whether it is a fault; the first few are the ones that show.
    showing: Vec<(String, f32, bool)>,
    /// The faults that have not been taken for standard error yet.
    pub complaints: Vec<String>,
}

impl Notices {
    /// Whether one is about to fade, or is fading.
    pub fn are_changing(&self) -> bool {
        self.showing.iter().take(SHOWN).any(|it| it.1 < 2.0 * FADE_S)
    }

    pub fn tell(&mut self, text: String) {
        self.showing.retain(|it| it.2);
        self.showing.insert(0, (text, 4.0, false));
    }

    pub fn complain(&mut self, text: String) {
        self.complaints.push(text.clone());
        self.showing.retain(|it| it.0 != text);
        self.showing.push((text, 12.0, true));
        self.showing.truncate(3 * SHOWN);
    }

    pub(super) fn age(&mut self, seconds: f32) {
        for it in self.showing.iter_mut().take(SHOWN) {
            it.1 -= seconds;
        }
        self.showing.retain(|it| it.1 > 0.0);
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, over_a_menu: bool) {
        let mut corner = canvas.size - vec2(16.0, if over_a_menu { 8.0 } else { 150.0 });
        for (text, left_s, fault) in self.showing.iter().take(SHOWN) {
            let (lines, opacity) = (canvas.wrap(text, 15.0, WIDTH), ramp(0.0, FADE_S, *left_s));
            let size = vec2(
                lines.iter().map(|it| canvas.width_of(it, 15.0)).fold(0.0, f32::max) + 24.0,
                19.0 * lines.len() as f32 + 14.0,
            );
            canvas.panel(corner - size / 2.0, size, 9.0, faded(BOARD, opacity));
            canvas.lines(
                corner - size + vec2(12.0, 16.5),
                Align::Left,
                15.0,
                19.0,
                faded(if *fault { AMBER } else { WHITE }, opacity),
                &lines,
            );
            corner -= Vec2::Y * (size.y + 6.0);
        }
    }
}
