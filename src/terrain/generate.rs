//! Makes a country from a seed: its heights, its airfields, and a submap for each tile.

use glam::{IVec2, Vec2, ivec2};
use serde::Serialize;

use super::airfield::Airfield;
use super::landform::Landform;
use super::submap::{SubmapId, Submaps};
use super::{
    HALF_MAP_M, Nature, TILE_M, Terrain, Tile, all_tiles, corner_position, index_of, metres_of, siting, steps_of,
};
use crate::assets::heightmap::{HEIGHT_STEP_M, Heightmap, SEA_LEVEL_STEPS};
use crate::assets::{Biome, Content, Region};
use crate::math::{Stream, ramp, random_stream, smoothstep, unit_hash};

/// What a country is made from, beside its seed. The two levels run from 0 to 10.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Relief {
    pub hilliness: u8,
    pub smoothness: u8,
    pub biome: Biome,
}

impl Relief {
    pub const MOST: u8 = 10;
}

impl Default for Relief {
    fn default() -> Self {
        Self { hilliness: 5, smoothness: 5, biome: Biome::Island }
    }
}

impl Terrain {
    /// The island of a seed, whatever the data folder has: duels are fought there.
    pub(crate) fn generate(seed: u64) -> Self {
        Self::built_in(seed, Biome::Island)
    }

    /// Any country of a seed, whatever the data folder has: missions are made for these.
    pub(crate) fn built_in(seed: u64, biome: Biome) -> Self {
        Self::of(seed, Relief { biome, ..Relief::default() }, &Content::built_in())
    }

    pub(crate) fn of(seed: u64, relief: Relief, content: &Content) -> Self {
        Self::drawn(seed, relief, content.landscape.region(relief.biome), content.heightmap.as_ref())
    }

    /// With a `picture`, the heights are a data folder's heightmap.
    pub(crate) fn drawn(seed: u64, relief: Relief, region: &Region, picture: Option<&Heightmap>) -> Self {
        let levels = [relief.hilliness, relief.smoothness].map(|it| f32::from(it.min(Relief::MOST)) / 5.0 - 1.0);
        let plan = Landform::new(&region.shape, levels, &mut random_stream(seed, Stream::Terrain));
        let height = |tile| match picture {
            Some(picture) => within_the_sea(corner_position(tile), picture.steps[index_of(tile)]),
            None => plan.height(corner_position(tile)),
        };
        let mut heights: Vec<f32> = all_tiles().map(height).collect();
        let airfields = siting::build_airfields(seed, &mut heights);
        let steps: Vec<u8> = heights.iter().map(|&height| steps_of(height)).collect();
        let tiles = all_tiles()
            .map(|tile| Tile { height: steps[index_of(tile)], submap: submap_for(tile, &steps, &airfields, plan.seed) })
            .collect();
        let headwater = if picture.is_none() { plan.headwater() } else { Vec::new() };
        let nature = Nature { biome: relief.biome, growth: region.growth, headwater };
        Self::new(tiles, Submaps::generate(plan.seed, region.shape.bumps_m), airfields, nature)
    }
}

/// The map's edge must be deep water, as the ocean beyond it is.
fn within_the_sea(at: Vec2, steps: f32) -> f32 {
    let inshore = HALF_MAP_M - 2.0 * TILE_M - at.abs().max_element();
    (steps * smoothstep(0.0, 6.0 * TILE_M, inshore) - SEA_LEVEL_STEPS) * HEIGHT_STEP_M
}

fn submap_for(tile: IVec2, steps: &[u8], airfields: &[Airfield], seed: u32) -> SubmapId {
    let corners =
        [ivec2(0, 0), ivec2(1, 0), ivec2(0, 1), ivec2(1, 1)].map(|corner| metres_of(steps[index_of(tile + corner)]));
    let (low, high) = corners.iter().fold((f32::MAX, f32::MIN), |(low, high), &h| (low.min(h), high.max(h)));
    let middle = corner_position(tile) + TILE_M / 2.0;
    if high < 0.0 {
        SubmapId::WATER
    } else if airfields.iter().any(|airfield| airfield.distance_from(middle) < TILE_M) {
        SubmapId::FLAT
    } else {
        let ruggedness = 0.5 * ramp(10.0, 120.0, high - low) + 0.35 * ramp(250.0, 800.0, low);
        // Bumps by the shore stay low, or they would dig ponds.
        SubmapId::by_roughness(ruggedness * ramp(0.0, 30.0, low) + 0.24 * unit_hash(seed, tile.x, tile.y))
    }
}
