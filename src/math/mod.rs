//! Geometry, portable trigonometry and seeded randomness.
//!
//! The world is right-handed: x east, y north, z up, in metres, with the origin at sea level in
//! the middle of the map. A body has x forward, y left and z up.

mod fields;
mod geometry;
pub mod lanes;
pub mod noise;
mod random;
pub mod trig;

pub use fields::{FIELD_MIXER, ROW_MIXER, field_is_wooded};
pub use geometry::*;
pub use random::{Random, Stream, bell, hash, in_ball, random_stream, unit_hash};

/// Standard gravity is in m/s².
pub const GRAVITY: f32 = 9.806_65;
/// The air's density is in kg/m³.
pub const SEA_LEVEL_DENSITY: f32 = 1.225;

#[inline]
pub fn lerp(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

/// Where `value` lies between `from` (0) and `to` (1), clamped. `to` may be the smaller.
#[inline]
pub fn ramp(from: f32, to: f32, value: f32) -> f32 {
    ((value - from) / (to - from)).clamp(0.0, 1.0)
}

/// [`ramp`] with eased ends.
#[inline]
pub fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let share = ramp(from, to, value);
    share * share * (3.0 - 2.0 * share)
}

/// Moves `value` towards `goal` by at most `step`.
#[inline]
pub fn approach(value: f32, goal: f32, step: f32) -> f32 {
    value + within(goal - value, -step, step)
}

/// Does what `clamp` does in two instructions, for limits that are known to be in order.
#[inline]
pub fn within(value: f32, low: f32, high: f32) -> f32 {
    smaller(larger(value, low), high)
}

/// Does what `max` does in one instruction; that takes five to pass over a NaN.
#[inline]
pub fn larger(one: f32, other: f32) -> f32 {
    if one > other { one } else { other }
}

#[inline]
pub fn smaller(one: f32, other: f32) -> f32 {
    if one < other { one } else { other }
}

#[inline]
pub fn square(value: f32) -> f32 {
    value * value
}

/// Adding this leaves no room for a fraction, and the whole number in the lowest bits.
const ROUNDER: f32 = 12_582_912.0;

/// Rounds a value that is within four million of 0. `round` is a library call on baseline x86-64, and `as` checks its
/// range.
#[inline]
pub fn nearest_whole(value: f32) -> i32 {
    (value + ROUNDER).to_bits().wrapping_sub(ROUNDER.to_bits()) as i32
}

/// The floor of a value within four million of 0.
#[inline]
pub fn whole_below(value: f32) -> i32 {
    let nearest = nearest_whole(value);
    nearest.wrapping_sub(i32::from(nearest as f32 > value))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quick_rounding_agrees_with_the_standard_librarys() {
        for value in (-4000..4000).map(|it| it as f32 * 0.125).chain([-3_999_999.5, 3_999_999.5, -1e-20]) {
            assert_eq!(
                [nearest_whole(value), whole_below(value)],
                [value.round_ties_even(), value.floor()].map(|it| it as i32)
            );
        }
    }
}
