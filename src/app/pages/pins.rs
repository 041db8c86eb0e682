//! What a page marks on the map behind it.

use glam::{Vec2, Vec4, vec2};

use crate::gui::canvas::{Align, Canvas, INK};
use crate::hud::map::Window;

/// A page that has the map behind it is this wide.
pub(super) const WIDTH: f32 = 500.0;
/// The map beside a page shows at least this much.
const LEAST_SPAN_M: f32 = 10_000.0;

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
        let span_m = ((high - low) / room.max(Vec2::splat(0.1))).max_element().max(LEAST_SPAN_M);
        Window { centre: low.midpoint(high) - vec2(covered / 2.0, 50.0) * span_m / unit, span_m }
    }

    /// Heads that would cover each other stand higher and higher. The lines lie under them all.
    pub fn draw_all(pins: &[Self], canvas: &mut Canvas, window: Window) {
        let mut heads: Vec<Vec2> = Vec::new();
        for pin in pins {
            let place = window.locate(canvas, pin.place);
            if let Some(from) = pin.from.map(|it| window.locate(canvas, it)) {
                canvas.strokes(&[[from, place]], 2.0, pin.colour);
            }
            let mut spots = (0..4).map(|step| place + vec2(12.0 * step as f32, -25.0 - 24.0 * step as f32));
            heads.push(
                spots.find(|it| heads.iter().all(|other| other.distance(*it) > 24.0)).unwrap_or(place - Vec2::Y * 25.0),
            );
            canvas.line(place, heads[heads.len() - 1], 2.5, pin.colour);
        }
        for (pin, at) in pins.iter().zip(heads) {
            let radius = if pin.from.is_some() { 14.0 } else { 11.0 };
            canvas.disc(at, radius + 2.0, INK.with_w(0.9));
            canvas.disc(at, radius, pin.colour);
            canvas.print(at, Align::Centre, 1.3 * radius, INK.with_w(1.0), &pin.sign);
        }
    }
}
