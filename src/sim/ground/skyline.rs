//! How high the targets reach in each part of the map, so that what flies above them need not look for them.

use glam::{Vec3, ivec2};

use super::Target;
use crate::terrain::{TILE_M, TILES, index_of, nearest_corner, tile_at};

/// No vehicle goes further between two refills of the grids.
pub(super) const STALE_M: f32 = 12.0;
/// A target's own reach, how far it moves before the next survey, and what may be asked about.
const MARGIN_M: f32 = Target::REACH_M + STALE_M + Skyline::REACH_M;

/// The skyline has one height for each corner of a tile, which covers the ground that is nearer to it than to any
/// other.
#[derive(Clone, Debug)]
pub struct Skyline(Vec<i16>);

impl Default for Skyline {
    fn default() -> Self {
        Self(vec![i16::MIN; (TILES * TILES) as usize])
    }
}

impl Skyline {
    pub const REACH_M: f32 = 55.0;

    pub fn raise(&mut self, target: &Target) {
        let [first, last] = [-MARGIN_M, MARGIN_M].map(|it| tile_at(target.place() + it + TILE_M / 2.0));
        let top = (target.position.z + target.spec.size_m.z + 10.0) as i16;
        for tile in (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| index_of(ivec2(x, y)))) {
            self.0[tile] = self.0[tile].max(top);
        }
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.0.copy_from_slice(&other.0);
    }

    /// The answer holds for travel no further than [`Self::REACH_M`] from a place.
    #[inline]
    pub fn is_cleared(&self, from: Vec3, travel: Vec3) -> bool {
        from.z + travel.z.min(0.0) > f32::from(self.0[nearest_corner(from.truncate())])
    }
}
