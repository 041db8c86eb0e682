//! Smooth noise by place, roughly within -1..1, with features about one unit across.

use glam::{Vec2, vec2};

use super::{hash, lerp, smoothstep};

pub fn smooth(seed: u32, at: Vec2) -> f32 {
    let cell = at.floor();
    let inside = at - cell;
    let corner = |x: i32, y: i32| {
        let bits = hash(seed, cell.x as i32 + x, cell.y as i32 + y);
        let slope = vec2((bits & 0xffff) as f32, (bits >> 16) as f32) / 32768.0 - 1.0;
        slope.dot(inside - vec2(x as f32, y as f32))
    };
    let (east, north) = (smoothstep(0.0, 1.0, inside.x), smoothstep(0.0, 1.0, inside.y));
    2.0 * lerp(lerp(corner(0, 0), corner(1, 0), east), lerp(corner(0, 1), corner(1, 1), east), north)
}

pub fn layered(seed: u32, at: Vec2, octaves: u32) -> f32 {
    octave_sum(seed, at, octaves, |value| value)
}

/// Sharp crests, within 0..1.
pub fn ridged(seed: u32, at: Vec2, octaves: u32) -> f32 {
    octave_sum(seed, at, octaves, |value| super::square(1.0 - value.abs().min(1.0)))
}

fn octave_sum(seed: u32, mut at: Vec2, octaves: u32, shape: impl Fn(f32) -> f32) -> f32 {
    let (mut sum, mut total, mut weight) = (0.0, 0.0, 1.0);
    for octave in 0..octaves {
        sum += weight * shape(smooth(seed.wrapping_add(octave * 101), at));
        total += weight;
        weight *= 0.5;
        // Turning each octave hides the lattice.
        at = vec2(1.6, 1.2).rotate(at) + 7.3;
    }
    sum / total
}

/// Close to a sine with a period of 1, and far cheaper.
#[inline]
pub fn wave(turns: f32) -> f32 {
    let offset = turns - super::nearest_whole(turns) as f32;
    offset * (8.0 - 16.0 * offset.abs())
}
