//! What a page marks on the map behind it.

use glam::{Vec2, Vec4, vec2};

use crate::gui::canvas::{Align, Canvas, INK};
use crate::hud::map::Window;

/// A page that has the map behind it is this wide.
pub(super) const WIDTH: f32 = 500.0;
/// The map beside a page shows at least this much.
const LEAST_SPAN_M: f32 = 13_000.0;

/// Something that a page marks on the map behind it.
pub struct Pin {
    pub place: Vec2,
    pub sign: String,
    pub colour: Vec4,
    /// A line leads to it from here.
    pub from: Option<Vec2>,
}

impl Pin {
    /// Finds the window that shows them all, and `own`, to the right of a page. `size` is the canvas's.
    pub fn window(pins: &[Self], own: Vec2, size: Vec2) -> Window {
        let (low, high) = pins.iter().fold((own, own), |(low, high), it| (low.min(it.place), high.max(it.place)));
        let (covered, unit) = ((WIDTH + 0.05 * size.x).min(0.6 * size.x), size.min_element());
        let room = vec2(size.x - covered - 150.0, size.y - 300.0) / unit;
        let span_m = ((high - low) / room).max_element().max(LEAST_SPAN_M);
        Window { centre: low.midpoint(high) - vec2(covered / 2.0, 50.0) * span_m / unit, span_m }
    }

    pub fn draw(&self, canvas: &mut Canvas, window: Window) {
        let (place, radius) = (window.locate(canvas, self.place), if self.from.is_some() { 16.0 } else { 11.0 });
        if let Some(from) = self.from.map(|it| window.locate(canvas, it)) {
            canvas.strokes(&[[from, place]], 2.0, self.colour);
        }
        // The head stands above the place, whose name is below it.
        let at = place - Vec2::Y * (radius + 9.0);
        canvas.line(place, at, 3.0, self.colour);
        canvas.disc(at, radius + 2.0, INK.with_w(0.9));
        canvas.disc(at, radius, self.colour);
        canvas.print(at, Align::Centre, 1.3 * radius, INK.with_w(1.0), &self.sign);
    }
}
