//! Turns draw lists into pixels: the world, at the size that the settings ask for, and the display over it.

use fearless_simd::Level;
use glam::UVec2;

use crate::gui::canvas::Canvas;
use crate::gui::font::Font;
use crate::gui::words::Words;
use crate::raster::{Backdrop, DrawList, Frame, paint};
use crate::scene::Scene;

pub struct Painter {
    /// The world is painted at this share of the frame's size, and the display never is.
    pub scale: f32,
    font: Font,
    overlay: DrawList,
    small: Frame,
}

impl Default for Painter {
    fn default() -> Self {
        Self { scale: 1.0, font: Font::default(), overlay: DrawList::default(), small: Frame::new(1, 1) }
    }
}

impl Painter {
    /// Starts the display of a new frame.
    pub fn canvas(&mut self, size: UVec2, words: &Words) -> Canvas<'_> {
        Canvas::new(&mut self.overlay, &mut self.font, size, words.clone())
    }

    pub fn world_size(&self, frame_size: UVec2) -> UVec2 {
        (frame_size.as_vec2() * self.scale).round().as_uvec2().max(UVec2::ONE)
    }

    /// Paints what the scene last composed, and the display over it.
    pub fn paint_world(&mut self, scene: &Scene, frame: &mut Frame) {
        let ((backdrop, mut lists), size) = (scene.picture(), self.world_size(frame.size()));
        if size == frame.size() {
            lists.push(&self.overlay);
            return paint(frame, backdrop, &lists, Level::new());
        }
        if self.small.size() != size {
            self.small = Frame::new(size.x, size.y);
        }
        paint(&mut self.small, backdrop, &lists, Level::new());
        frame.stretch_from(&self.small);
        self.paint_display(frame);
    }

    /// Paints the display over what the frame has already.
    pub fn paint_display(&self, frame: &mut Frame) {
        paint(frame, Backdrop::Frame, &[&self.overlay], Level::new());
    }
}
