//! The country: a 128x128 map of tiles, each a height byte and one of ten shared submaps.
//!
//! A tile's height belongs to its south-west corner. Tiles and their 8x8 cells are both cut from
//! south-west to north-east, so the ground is the tile's two planes plus the submap's relief.
//! [`Terrain::surface`] is that sum, and wheels, bullets and the picture all go by it.

mod airfield;
mod clearings;
mod clouds;
mod colours;
mod generate;
pub mod grid;
mod landform;
mod shore;
mod siting;
mod submap;
mod vegetation;

use std::ops::RangeInclusive;
use std::sync::OnceLock;

use glam::{IVec2, Vec2, Vec3, ivec2, vec2};
use serde::Serialize;

pub use crate::assets::heightmap::{HEIGHT_STEP_M, SEA_LEVEL_STEPS};
use crate::assets::{Biome, Growth};
use crate::math::{larger, nearest_whole, whole_below, within};
pub use airfield::{Airfield, AirfieldId};
pub use clearings::{Clearings, woodland};
pub use clouds::Clouds;
pub use colours::AltitudeColours;
pub use generate::Relief;
pub use shore::FLOODED_M;
pub use submap::{LightTables, SubmapId, Submaps};
pub use vegetation::{TALLEST_TREE_M, TREE_PLACES, Tree, Vegetation};

/// Tiles along a side of the map.
pub const TILES: i32 = 128;
/// Cells along a side of a tile.
pub const CELLS: i32 = 8;
pub const TILE_M: f32 = 256.0;
pub const CELL_M: f32 = TILE_M / CELLS as f32;
/// The distance from the middle of the map to its edge.
pub const HALF_MAP_M: f32 = TILES as f32 * TILE_M / 2.0;
/// No submap raises or lowers the ground by more.
pub const MAX_RELIEF_M: f32 = 16.0;
/// How far around a place [`Terrain::ceiling`] looks, at least.
const CEILING_TILES: i32 = 5;
/// The cone over a summit falls by this many steps of height in a tile.
const CONE_STEPS: u8 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Tile {
    pub height: u8,
    pub submap: SubmapId,
}

/// What a land is, beyond its heights.
#[derive(Clone, Debug, Serialize)]
pub struct Nature {
    pub biome: Biome,
    pub growth: Growth,
    /// The river's first bends, from its spring. A land with no river has none.
    pub headwater: Vec<Vec2>,
}

impl Default for Nature {
    fn default() -> Self {
        Self { biome: Biome::Island, growth: Growth::TEMPERATE, headwater: Vec::new() }
    }
}

/// The shape of the land, which every pilot knows.
#[derive(Debug, Serialize)]
pub struct Terrain {
    pub(crate) tiles: Vec<Tile>,
    pub(crate) submaps: Submaps,
    #[serde(skip)]
    ceilings: Vec<u8>,
    airfields: Vec<Airfield>,
    pub(crate) nature: Nature,
    #[serde(skip)]
    shore_levels: Vec<f32>,
    /// For each corner, the highest within a tile of it.
    #[serde(skip)]
    tops: OnceLock<Vec<u8>>,
    /// For each corner, the height of a cone over all the tops, in the same steps.
    #[serde(skip)]
    cones: OnceLock<Vec<u8>>,
}

/// The ground, or the water, at one place.
///
/// ```
/// fn would_do_for_a_landing(fachoda::Surface { height, normal, water }: fachoda::Surface) -> bool {
///     !water && height < 500.0 && normal.z > 0.99
/// }
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Surface {
    /// Metres above the sea.
    pub height: f32,
    /// The normal has unit length.
    pub normal: Vec3,
    /// The surface is sea or river.
    pub water: bool,
}

impl Terrain {
    /// [`Self::ceiling`] holds for this far around.
    pub(crate) const CEILING_REACH_M: f32 = CEILING_TILES as f32 * TILE_M;

    /// From [`Self::climb_out_height`], a climb of this many metres in each metre clears all the land.
    pub const CLIMB_OUT: f32 = CONE_STEPS as f32 * HEIGHT_STEP_M / TILE_M;

    pub(crate) fn new(tiles: Vec<Tile>, submaps: Submaps, airfields: Vec<Airfield>, nature: Nature) -> Self {
        let shore_levels = shore::levels(&tiles, &nature.headwater);
        let ceilings = highest_around(&tiles, -CEILING_TILES..=CEILING_TILES + 1);
        Self {
            tiles,
            submaps,
            ceilings,
            airfields,
            nature,
            shore_levels,
            tops: OnceLock::new(),
            cones: OnceLock::new(),
        }
    }

    /// Land as flat as a table, with one runway running north through the origin: a test range.
    pub(crate) fn flat() -> Self {
        let tile = Tile { height: 8, submap: SubmapId::FLAT };
        let airfield = Airfield::new(AirfieldId(0), Vec3::Z * metres_of(tile.height), 0.0);
        Self::new(
            vec![tile; (TILES * TILES) as usize],
            Submaps::generate(0, [0.0; 8]),
            vec![airfield],
            Nature { growth: Growth { woods: 0.0, ..Growth::TEMPERATE }, ..Nature::default() },
        )
    }

    /// Every airfield, in the order of their ids.
    pub fn airfields(&self) -> &[Airfield] {
        &self.airfields
    }

    /// The airfield with this id.
    ///
    /// # Panics
    /// If the id is not among [`Self::airfields`].
    pub fn airfield(&self, id: AirfieldId) -> &Airfield {
        &self.airfields[id.index()]
    }

    /// Whether something `reach` in radius can stand here: on land, and out of the way of every airfield.
    pub(crate) fn has_room_for(&self, at: Vec2, reach: f32) -> bool {
        let edges = [Vec2::ZERO, Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y];
        edges.iter().map(|&it| self.surface(at + it * reach)).all(|it| it.height > 1.0 && !it.water)
            && !self.airfields.iter().any(|it| it.is_obstructed_by(at, reach))
    }

    /// Height of the ground or the water, in metres above the sea.
    pub fn height(&self, at: Vec2) -> f32 {
        self.bed(at).0.max(0.0)
    }

    /// How far a point is above the ground or the water, in metres.
    pub fn clearance(&self, point: Vec3) -> f32 {
        point.z - self.height(point.truncate())
    }

    /// Height and slope of the ground or the water.
    pub fn surface(&self, at: Vec2) -> Surface {
        let (bed, slope) = self.bed(at);
        let water = self.is_wet(at, bed);
        Surface {
            height: bed.max(0.0),
            normal: if bed > 0.0 && !water { (-slope).extend(1.0).normalize() } else { Vec3::Z },
            water,
        }
    }

    /// A height that no ground within 1,280 m exceeds. Much cheaper than [`Self::height`].
    #[inline]
    pub fn ceiling(&self, at: Vec2) -> f32 {
        larger(metres_of(self.ceilings[index_of(tile_at(at))]) + MAX_RELIEF_M, 0.0)
    }

    /// A height that no ground within 128 m exceeds. Cheaper still.
    #[inline]
    pub fn top(&self, at: Vec2) -> f32 {
        larger(metres_of(self.tops()[nearest_corner(at)]) + MAX_RELIEF_M, 0.0)
    }

    #[inline]
    fn tops(&self) -> &[u8] {
        self.tops.get_or_init(|| highest_around(&self.tiles, -1..=1))
    }

    /// A height from which a climb of [`Self::CLIMB_OUT`] meets no ground, whichever way it goes.
    #[inline]
    pub fn climb_out_height(&self, at: Vec2) -> f32 {
        let cones = self.cones.get_or_init(|| cones_over(self.tops()));
        // The place may be half a tile nearer to a summit than its corner is.
        larger(metres_of(cones[nearest_corner(at)]) + MAX_RELIEF_M + Self::CLIMB_OUT * TILE_M / 2.0, 0.0)
    }

    /// Whether a point is in the ground or under water.
    #[inline]
    pub fn is_under(&self, point: Vec3) -> bool {
        point.z < self.top(point.truncate()) && point.z < self.height(point.truncate())
    }

    /// The height of the tile's planes alone, and the fine relief on top of that.
    pub(crate) fn layers(&self, at: Vec2) -> (f32, f32) {
        let base = self.base_height(at);
        (base, self.bed(at).0 - base)
    }

    pub(crate) fn base_height(&self, at: Vec2) -> f32 {
        on_triangles(at / TILE_M, |corner| self.corner_height(corner + TILES / 2)).0
    }

    /// Height and gradient of the land, which carries on below the water.
    fn bed(&self, at: Vec2) -> (f32, Vec2) {
        let in_tiles = at.clamp(Vec2::splat(-HALF_MAP_M), Vec2::splat(HALF_MAP_M)) / TILE_M;
        let (base, base_slope) = on_triangles(in_tiles, |corner| self.corner_height(corner + TILES / 2));
        let (relief, relief_slope) =
            on_triangles(in_tiles * CELLS as f32, |corner| self.relief(corner + TILES * CELLS / 2));
        (base + relief, base_slope / TILE_M + relief_slope / CELL_M)
    }

    pub(crate) fn corner_steps(&self, corner: IVec2) -> u8 {
        self.tiles[index_of(corner)].height
    }

    /// Height of a tile's south-west corner; negative under water.
    pub(crate) fn corner_height(&self, corner: IVec2) -> f32 {
        metres_of(self.corner_steps(corner))
    }

    pub(crate) fn submap_of(&self, tile: IVec2) -> SubmapId {
        self.tiles[index_of(tile)].submap
    }

    /// Fine relief at a corner of the map-wide grid of cells.
    pub(crate) fn relief(&self, cell: IVec2) -> f32 {
        self.submaps.relief(self.submap_of(tile_of_cell(cell)), cell)
    }

    pub(crate) fn submaps(&self) -> &Submaps {
        &self.submaps
    }
}

/// Each square is cut from its south-west corner, which `inside` is measured from, to its north-east one.
#[inline]
pub(crate) fn is_south_east_of_the_cut(inside: Vec2) -> bool {
    inside.x > inside.y
}

/// Value and gradient at `at` of a field given at whole coordinates, each square cut in two planes.
#[inline]
pub(crate) fn on_triangles(at: Vec2, value: impl Fn(IVec2) -> f32) -> (f32, Vec2) {
    let corner = floor(at);
    let inside = at - corner.as_vec2();
    let (first, last) = (value(corner), value(corner + 1));
    let slope = if is_south_east_of_the_cut(inside) {
        let middle = value(corner + IVec2::X);
        vec2(middle - first, last - middle)
    } else {
        let middle = value(corner + IVec2::Y);
        vec2(last - middle, middle - first)
    };
    (first + slope.dot(inside), slope)
}

#[inline]
fn floor(at: Vec2) -> IVec2 {
    IVec2::from_array(at.to_array().map(|it| whole_below(within(it, -4e6, 4e6))))
}

/// As [`index_of`] counts it; off the map, the nearest on it.
#[inline]
pub fn nearest_corner(at: Vec2) -> usize {
    let [x, y] = at
        .to_array()
        .map(|it| nearest_whole(within(it / TILE_M + (TILES / 2) as f32, 0.0, (TILES - 1) as f32)) & (TILES - 1));
    (y * TILES + x) as usize
}

fn steps_of(height: f32) -> u8 {
    (height / HEIGHT_STEP_M + SEA_LEVEL_STEPS).round() as u8
}

fn metres_of(steps: u8) -> f32 {
    (f32::from(steps) - SEA_LEVEL_STEPS) * HEIGHT_STEP_M
}

/// The tile under a place; off the map, the nearest one.
#[inline]
pub fn tile_at(at: Vec2) -> IVec2 {
    floor(at / TILE_M).clamp(IVec2::splat(-TILES / 2), IVec2::splat(TILES / 2 - 1)) + TILES / 2
}

/// The cell under a place, counted from the map's south-west corner. It may be off the map.
pub fn cell_at(at: Vec2) -> IVec2 {
    floor(at / CELL_M).saturating_add(IVec2::splat(TILES * CELLS / 2))
}

pub fn tile_of_cell(cell: IVec2) -> IVec2 {
    cell >> CELLS.ilog2() as i32
}

/// Where a tile's south-west corner is.
#[inline]
pub fn corner_position(tile: IVec2) -> Vec2 {
    tile.as_vec2() * TILE_M - HALF_MAP_M
}

/// A tile's place in a row-major array; off the map, the nearest tile's.
#[inline]
pub fn index_of(tile: IVec2) -> usize {
    (tile.y.clamp(0, TILES - 1) * TILES + tile.x.clamp(0, TILES - 1)) as usize
}

/// Every tile, in the order of [`index_of`].
pub fn all_tiles() -> impl Iterator<Item = IVec2> {
    (0..TILES * TILES).map(|index| ivec2(index % TILES, index / TILES))
}

fn highest_around(tiles: &[Tile], steps: RangeInclusive<i32>) -> Vec<u8> {
    IVec2::AXES.into_iter().fold(tiles.iter().map(|it| it.height).collect(), |heights: Vec<u8>, axis| {
        let highest = |tile| steps.clone().map(|step| heights[index_of(tile + axis * step)]).fold(0, u8::max);
        all_tiles().map(highest).collect()
    })
}

/// Spreads each height to its neighbours, less a step, in one sweep each way.
fn cones_over(tops: &[u8]) -> Vec<u8> {
    let mut cones = tops.to_vec();
    for (way, first) in [(1, IVec2::ZERO), (-1, IVec2::splat(TILES - 1))] {
        for corner in all_tiles().map(|it| first + way * it) {
            let before =
                [ivec2(1, 0), ivec2(-1, 1), ivec2(0, 1), ivec2(1, 1)].map(|it| cones[index_of(corner - way * it)]);
            let own = &mut cones[index_of(corner)];
            *own = before.into_iter().fold(*own, |own, it| own.max(it.saturating_sub(CONE_STEPS)));
        }
    }
    cones
}

/// A tile's corners, in the order that [`shares_within`] counts them.
pub const TILE_CORNERS: [IVec2; 4] = [ivec2(0, 0), ivec2(1, 0), ivec2(0, 1), ivec2(1, 1)];

/// The three corners around a place in a tile, each with its weight.
#[inline]
pub fn shares_within(inside: Vec2) -> [(usize, f32); 3] {
    let (more, less) = (inside.max_element(), inside.min_element());
    [(0, 1.0 - more), (if is_south_east_of_the_cut(inside) { 1 } else { 2 }, more - less), (3, less)]
}

#[cfg(test)]
mod tests;
