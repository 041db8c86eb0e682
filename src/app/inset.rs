//! A small second picture that follows the player's bomb down, so that the burst is seen without looking away.

use fearless_simd::Level;
use glam::{Vec2, vec2};

use crate::gui::canvas::{Canvas, WHITE, faded};
use crate::raster::{Frame, paint};
use crate::scene::Scene;
use crate::scene::camera::{Rig, View};
use crate::sim::AircraftId;
use crate::view::Snapshot;

/// The inset's size, in the canvas's units, and its margins from the right and the bottom, which clear the figures.
const SIZE: Vec2 = vec2(300.0, 180.0);
const MARGIN: Vec2 = vec2(18.0, 146.0);

/// The field of view is narrow, in radians, because the picture is small.
const FIELD_OF_VIEW: f32 = 0.8;

pub struct Inset {
    rig: Rig,
    frame: Frame,
}

impl Default for Inset {
    fn default() -> Self {
        let mut rig = Rig::new(View::Bomb);
        rig.field_of_view = FIELD_OF_VIEW;
        Self { rig, frame: Frame::new(1, 1) }
    }
}

impl Inset {
    /// Returns whether there is a bomb or its burst to show. It must come before the scene's own picture.
    pub fn paint(
        &mut self,
        scene: &mut Scene,
        snapshot: &Snapshot,
        bomber: AircraftId,
        step_s: f32,
        scale: f32,
    ) -> bool {
        let size = (SIZE * scale).as_uvec2();
        let is_falling = snapshot.bombs.iter().any(|it| it.by == bomber);
        if !is_falling && !self.rig.follows_a_bomb() || size.min_element() == 0 {
            return false;
        }
        let camera = self.rig.film(scene, snapshot, bomber, None, step_s);
        if self.frame.size() != size {
            self.frame = Frame::new(size.x, size.y);
        }
        scene.compose(snapshot, &camera, size);
        let (backdrop, lists) = scene.picture();
        paint(&mut self.frame, backdrop, &lists, Level::new());
        self.rig.follows_a_bomb()
    }

    pub fn forget(&mut self) {
        if self.rig.follows_a_bomb() {
            *self = Self::default();
        }
    }

    pub fn draw_border(canvas: &mut Canvas) {
        canvas.panel(canvas.size - MARGIN - SIZE / 2.0, SIZE + 5.0, 3.0, faded(WHITE, 0.85));
    }

    /// `scale` is the canvas's.
    pub fn lay_over(&self, frame: &mut Frame, scale: f32) {
        let corner = (frame.size().as_vec2() - (MARGIN + SIZE) * scale).round().as_uvec2();
        let width = frame.width() as usize;
        let rows = frame.pixels.chunks_mut(width).skip(corner.y as usize);
        for (row, small) in rows.zip(self.frame.pixels().chunks(self.frame.width() as usize)) {
            for (pixel, &value) in row.iter_mut().skip(corner.x as usize).zip(small) {
                *pixel = value;
            }
        }
    }
}
