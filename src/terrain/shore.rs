//! Where the water ends.
//!
//! The tiles' flat triangles would give a coast of straight lines. So a cubic B-spline through the low corners decides
//! what is wet: it fills a notch with sand, and floods a spit that is lower than [`FLOODED_M`]. A river's first bends are
//! narrower than any tile, so they are silted up, and the water there is a strip along their course.

use glam::{IVec2, Mat4, Vec2, Vec4, ivec2, vec4};

use super::{TILE_M, Terrain, Tile, all_tiles, corner_position, index_of, metres_of, tile_at};
use crate::math::{distance_to_segment, lerp, ramp, square, unit_hash};

/// No water lies on higher ground.
pub const FLOODED_M: f32 = 4.5;
/// Turns four points of a B-spline into the coefficients of 1, t, t² and t³ between the middle two.
const B_SPLINE: Mat4 = Mat4::from_cols(
    vec4(1.0 / 6.0, -0.5, 0.5, -1.0 / 6.0),
    vec4(4.0 / 6.0, 0.0, -1.0, 0.5),
    vec4(1.0 / 6.0, 0.5, 0.5, -0.5),
    vec4(0.0, 0.0, 0.0, 1.0 / 6.0),
);

/// The height that each corner gives the spline. Cliffs and deeps count for no more than banks and shallows.
pub(super) fn levels(tiles: &[Tile], headwater: &[Vec2]) -> Vec<f32> {
    let level = |(corner, tile): (IVec2, &Tile)| {
        let (at, height) = (corner_position(corner), metres_of(tile.height).clamp(-15.0, 9.0));
        let nearest = headwater
            .iter()
            .enumerate()
            .min_by_key(|it| it.1.distance(at) as u32)
            .filter(|it| it.1.distance(at) < 2.0 * TILE_M);
        let silt = nearest.map_or(0.0, |(bend, _)| ramp(1.0, 0.55, bend as f32 / (headwater.len() - 1) as f32));
        lerp(height, height.max(6.0), silt) + 2.4 * (unit_hash(5, corner.x, corner.y) - 0.5)
    };
    all_tiles().zip(tiles).map(level).collect()
}

impl Terrain {
    /// The spline over one tile. With powers of the place within it, its value is `x.dot(patch * y)`.
    pub(crate) fn shore_patch(&self, tile: IVec2) -> Mat4 {
        let row = |y: i32| Vec4::from_array([-1, 0, 1, 2].map(|x| self.shore_levels[index_of(tile + ivec2(x, y))]));
        B_SPLINE * Mat4::from_cols(row(-1), row(0), row(1), row(2)) * B_SPLINE.transpose()
    }

    /// Roughly the height of the smoothed shore above the water.
    pub(crate) fn shore_level(&self, at: Vec2) -> f32 {
        let tile = tile_at(at);
        let inside = ((at - corner_position(tile)) / TILE_M).clamp(Vec2::ZERO, Vec2::ONE);
        let [x, y] = inside.to_array().map(|it| vec4(1.0, it, it * it, it * it * it));
        x.dot(self.shore_patch(tile) * y)
    }

    /// Gives a height that is below 0 just where there is water, for a place whose tile's planes are at `base`.
    pub(crate) fn shore_height(&self, at: Vec2, base: f32) -> f32 {
        if !(-15.0..FLOODED_M).contains(&base) {
            return base;
        }
        let level = self.shore_level(at);
        if level > 0.0 && self.is_wet(at, base) { -3.0 } else { level }
    }

    /// Each stretch of the river's first bends, with half its width at each end.
    pub(crate) fn headwater(&self) -> impl Iterator<Item = [(Vec2, f32); 2]> {
        let course = &self.nature.headwater;
        let point = |bend: usize| (course[bend], lerp(6.0, 150.0, square(bend as f32 / (course.len() - 1) as f32)));
        (1..course.len()).map(move |bend| [point(bend - 1), point(bend)])
    }

    /// Whether water lies at a place whose bed is at this height.
    pub(super) fn is_wet(&self, at: Vec2, bed: f32) -> bool {
        let holds = |[(from, narrow), (to, wide)]: [(Vec2, f32); 2]| {
            distance_to_segment(at, from, to)
                < lerp(narrow, wide, ramp(0.0, from.distance_squared(to), (at - from).dot(to - from)))
        };
        bed < FLOODED_M && (bed < -30.0 || self.shore_level(at) < 0.0 || self.headwater().any(holds))
    }
}
