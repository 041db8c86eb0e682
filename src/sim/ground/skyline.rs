//! How high the targets reach in each part of the map, so that what flies above them need not look for them.

use glam::{Vec3, ivec2};

use super::Target;
use crate::terrain::{TILE_M, TILES, index_of, nearest_corner, tile_at};

/// No vehicle goes further between two refills of the grids.
pub(super) const STALE_M: f32 = 12.0;
/// A target's own reach, how far it moves before the next survey, and what may be asked about.
const MARGIN_M: f32 = Target::REACH_M + STALE_M + Skyline::REACH_M;

/// The skyline has one height for each corner of a tile, which covers the ground that is nearer to it than to any
/// other. It is empty until it is first raised.
#[derive(Clone, Debug, Default)]
pub struct Skyline {
    tops: Vec<i16>,
    highest: i16,
}

impl Skyline {
    pub const REACH_M: f32 = 55.0;

    pub fn raise(&mut self, target: &Target) {
        self.tops.resize((TILES * TILES) as usize, i16::MIN);
        let [first, last] = [-MARGIN_M, MARGIN_M].map(|it| tile_at(target.place() + it + TILE_M / 2.0));
        let top = (target.position.z + target.spec.size_m.z + 10.0) as i16;
        self.highest = self.highest.max(top);
        for tile in (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| index_of(ivec2(x, y)))) {
            self.tops[tile] = self.tops[tile].max(top);
        }
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.tops.clone_from(&other.tops);
        self.highest = other.highest;
    }

    /// No target anywhere reaches higher.
    pub fn highest(&self) -> f32 {
        self.highest.into()
    }

    /// The answer holds for travel no further than [`Self::REACH_M`] from a place.
    #[inline]
    pub fn is_cleared(&self, from: Vec3, travel: Vec3) -> bool {
        self.tops.get(nearest_corner(from.truncate())).is_none_or(|&top| from.z + travel.z.min(0.0) > f32::from(top))
    }
}
