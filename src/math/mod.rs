//! Geometry, portable trigonometry and seeded randomness.
//!
//! The world is right-handed: x east, y north, z up, in metres, with the origin at sea level in
//! the middle of the map. A body has x forward, y left and z up.

mod geometry;
pub mod noise;
mod random;
pub mod trig;

pub use geometry::*;
pub use random::{Random, Stream, bell, hash, in_ball, random_stream, unit_hash};

/// Standard gravity, m/s².
pub const GRAVITY: f32 = 9.806_65;

pub fn lerp(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

/// Where `value` lies between `from` (0) and `to` (1), clamped. `to` may be the smaller.
pub fn ramp(from: f32, to: f32, value: f32) -> f32 {
    ((value - from) / (to - from)).clamp(0.0, 1.0)
}

/// [`ramp`] with eased ends.
pub fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let share = ramp(from, to, value);
    share * share * (3.0 - 2.0 * share)
}

/// Moves `value` towards `goal` by at most `step`.
pub fn approach(value: f32, goal: f32, step: f32) -> f32 {
    value + (goal - value).clamp(-step, step)
}

pub fn square(value: f32) -> f32 {
    value * value
}
