//! The patchwork of fields: rows of them, each row slid along and stretched by its own chance.
//!
//! The ground's shader works the same numbers out for each pixel, so that trees stand in the woods that it paints.

use glam::Vec2;

pub const ROW_MIXER: i32 = 0x2c1b_3c6d;
pub const FIELD_MIXER: i32 = 0x297a_2d39;

/// Whether the field at these coordinates is a wood.
pub fn field_is_wooded(at: Vec2, how_wooded: f32) -> bool {
    let scramble = |value: i32, mixer: i32| (value ^ (value >> 15)).wrapping_mul(mixer);
    let row = scramble((at.y.floor() as i32).wrapping_mul(FIELD_MIXER), ROW_MIXER);
    let chance = ((row as u32) >> 24) as f32;
    let along = at.x * (chance * (0.5 / 256.0) + 0.55) + chance * 0.37;
    let field = scramble((along.floor() as i32).wrapping_mul(ROW_MIXER).wrapping_add(row), FIELD_MIXER);
    (((field as u32) >> 24) as f32) * (1.0 / 256.0) + 0.002 < how_wooded
}
