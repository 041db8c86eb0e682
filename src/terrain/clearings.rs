//! Which ground is taken, so that nothing grows or is built on it.

use glam::{IVec2, Vec2, vec2};

use super::{Airfield, HALF_MAP_M, Terrain};
use crate::math::noise;

const SQUARE_M: f32 = 16.0;
const SQUARES: i32 = (2.0 * HALF_MAP_M / SQUARE_M) as i32;

/// A bit for each square of the map.
#[derive(Debug)]
pub struct Clearings(Vec<u64>);

/// The value is above 0 where woods tend to grow.
pub fn woodland(seed: u32, at: Vec2) -> f32 {
    noise::layered(seed.wrapping_add(15_838), at / 1900.0, 2)
}

/// The bits of the squares that a square around a place touches.
fn squares_around(at: Vec2, reach: f32) -> impl Iterator<Item = usize> {
    let [low, high] = [-reach, reach]
        .map(|it| ((at + it + HALF_MAP_M) / SQUARE_M).as_ivec2().clamp(IVec2::ZERO, IVec2::splat(SQUARES - 1)));
    (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| (y * SQUARES + x) as usize))
}

impl Default for Clearings {
    fn default() -> Self {
        Self(vec![0; (SQUARES * SQUARES / 64) as usize])
    }
}

impl Clearings {
    pub fn clear(&mut self, at: Vec2, reach: f32) {
        for bit in squares_around(at, reach) {
            self.0[bit / 64] |= 1 << (bit % 64);
        }
    }

    /// Clears an airfield and its approaches.
    pub fn clear_airfield(&mut self, field: &Airfield) {
        let [low, high] = Airfield::GROUNDS;
        for along in (low.x as i32 - 500..high.x as i32 + 500).step_by(20) {
            for across in (low.y as i32..high.y as i32).step_by(20) {
                if across < 60 || (low.x..high.x).contains(&(along as f32)) {
                    self.clear(field.to_world(vec2(along as f32, across as f32)).truncate(), 16.0);
                }
            }
        }
    }

    /// Clears the ground that aircraft cross below the height of a tree, if they are a little off their line.
    pub fn clear_approaches(&mut self, field: &Airfield) {
        for along in (-1700..1700).step_by(30) {
            // A newcomer may open the throttle on a stand, and take off across the runway.
            let right = if (-500..150).contains(&along) { -510 } else { -120 };
            for across in (right..=120).step_by(30) {
                self.clear(field.to_world(vec2(along as f32, across as f32)).truncate(), 22.0);
            }
        }
    }

    pub fn is_free(&self, at: Vec2, reach: f32) -> bool {
        squares_around(at, reach).all(|bit| self.0[bit / 64] & 1 << (bit % 64) == 0)
    }

    /// Free, dry and level.
    pub fn can_build(&self, terrain: &Terrain, at: Vec2, reach: f32) -> bool {
        let level = |at: Vec2| {
            let ground = terrain.surface(at);
            ground.height > 5.0 && ground.normal.z > 0.97
        };
        self.is_free(at, reach)
            && [Vec2::ZERO, Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y].iter().all(|&it| level(at + it * reach))
    }
}
