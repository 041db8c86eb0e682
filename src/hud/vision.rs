//! What g does to the pilot's sight. It closes in from the edges, grey and then black, or floods red.

use glam::{Vec2, vec4};

use crate::gui::canvas::{Canvas, faded};
use crate::math::{direction_of, lerp, ramp};

const SIDES: usize = 32;

pub fn draw(canvas: &mut Canvas, blackout: f32) {
    let depth = ramp(0.15, 1.0, blackout.abs());
    if depth == 0.0 {
        return;
    }
    let ink = if blackout > 0.0 { vec4(0.01, 0.01, 0.02, 1.0) } else { vec4(0.45, 0.0, 0.02, 0.92) };
    let (centre, reach) = (canvas.size * Vec2::new(0.5, 0.45), 0.6 * canvas.size.length());
    let (clear, middle) = (lerp(0.75, 0.0, depth) * reach, ramp(0.7, 1.0, depth));
    let rings = [
        (0.0, middle),
        (clear * 0.5, middle),
        (clear + 0.1 * reach, (3.0 * depth).min(1.0)),
        (2.0 * reach, (3.0 * depth).min(1.0)),
    ];
    for (side, pair) in (0..SIDES).flat_map(|side| rings.windows(2).map(move |it| (side, it))) {
        let corner = |side: usize, (radius, opacity): (f32, f32)| {
            (
                centre + direction_of(std::f32::consts::TAU * (side % SIDES) as f32 / SIDES as f32) * radius,
                faded(ink, opacity),
            )
        };
        canvas.polygon(&[
            corner(side, pair[0]),
            corner(side, pair[1]),
            corner(side + 1, pair[1]),
            corner(side + 1, pair[0]),
        ]);
    }
}
