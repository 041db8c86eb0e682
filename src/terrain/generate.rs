//! Makes a country from a seed: an island of plains and hills, with a mountain range on one side
//! and a river that runs from its foot to the opposite coast.

use std::f32::consts::TAU;

use glam::{IVec2, Vec2, ivec2, vec2};
use rand::RngExt;
use serde::Serialize;

use super::airfield::Airfield;
use super::submap::{SubmapId, Submaps};
use super::{HALF_MAP_M, TILE_M, Terrain, Tile, all_tiles, corner_position, index_of, metres_of, siting, steps_of};
use crate::assets::heightmap::{HEIGHT_STEP_M, Heightmap, SEA_LEVEL_STEPS};
use crate::math::{
    Random, Stream, direction_of, distance_to_segment, lerp, noise, ramp, random_stream, smoothstep, square, trig,
    unit_hash,
};

/// The look of a country, each from 0 to 10.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Relief {
    pub hilliness: u8,
    pub smoothness: u8,
}

impl Relief {
    pub const MOST: u8 = 10;
}

impl Default for Relief {
    fn default() -> Self {
        Self { hilliness: 5, smoothness: 5 }
    }
}

impl Terrain {
    /// The country of a seed, whatever the data folder has: missions and duels are made for these.
    pub(crate) fn generate(seed: u64) -> Self {
        Self::drawn(seed, Relief::default(), None)
    }

    /// With a `picture`, the heights are a data folder's heightmap.
    pub(crate) fn drawn(seed: u64, relief: Relief, picture: Option<&Heightmap>) -> Self {
        let plan = Plan::new(relief, &mut random_stream(seed, Stream::Terrain));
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
        Self::new(tiles, Submaps::generate(plan.seed), airfields)
    }
}

/// The map's edge must be deep water, as the ocean beyond it is.
fn within_the_sea(at: Vec2, steps: f32) -> f32 {
    let inshore = HALF_MAP_M - 2.0 * TILE_M - at.abs().max_element();
    (steps * smoothstep(0.0, 6.0 * TILE_M, inshore) - SEA_LEVEL_STEPS) * HEIGHT_STEP_M
}

struct Plan {
    seed: u32,
    /// The direction from the middle of the map towards the mountains.
    inland: Vec2,
    /// The river runs from the spring to the sea.
    river: Vec<Vec2>,
    /// These two are from -1 to 1, and 0 as a rule.
    hilly: f32,
    smooth: f32,
}

impl Plan {
    fn new(relief: Relief, random: &mut Random) -> Self {
        let seed = random.random::<u32>() >> 1;
        let inland = direction_of(random.random_range(0.0..TAU));
        let (phase, offset) = (random.random_range(0.0..TAU), random.random_range(-900.0..900.0));
        let river = (0..80)
            .map(|bend| {
                let down = bend as f32 * 330.0;
                let meander =
                    750.0 * trig::sin(down / 900.0 + phase) + 1500.0 * noise::smooth(seed, vec2(down / 6000.0, 0.5));
                inland * (6500.0 - down) + inland.perp() * (offset + meander)
            })
            .collect();
        let off_usual = |level: u8| f32::from(level.min(Relief::MOST)) / 5.0 - 1.0;
        Self { seed, inland, river, hilly: off_usual(relief.hilliness), smooth: off_usual(relief.smoothness) }
    }

    fn noise(&self, layer: u32, at: Vec2, size: f32, octaves: u32) -> f32 {
        noise::layered(self.seed + layer * 1009, at / size, octaves)
    }

    fn height(&self, at: Vec2) -> f32 {
        let bent = at + 700.0 * vec2(self.noise(1, at, 3500.0, 2), self.noise(2, at, 3500.0, 2));
        let plain = 45.0 + 45.0 * self.noise(3, at, 4200.0, 3);
        let hilliness = smoothstep(
            -0.12,
            0.3,
            self.noise(4, at, 7500.0, 2) + 0.25 * ramp(3000.0, 9000.0, at.length()) - 0.06 + 0.3 * self.hilly,
        );
        let (tall, wide) = (
            1.0 + self.hilly * if self.hilly < 0.0 { 0.92 } else { 0.35 },
            1.0 + self.smooth * if self.smooth < 0.0 { 0.45 } else { 1.2 },
        );
        let hills = 480.0 * tall * hilliness * square((0.55 + self.noise(5, bent, 1900.0 * wide, 3)).max(0.0));
        let off_crest = bent.dot(self.inland) - 9000.0 + square(bent.perp_dot(self.inland)) / 45_000.0;
        let range =
            smoothstep(5200.0, 600.0, off_crest.abs()) * smoothstep(13_000.0, 6000.0, bent.perp_dot(self.inland).abs());
        let crests = noise::ridged(self.seed + 6, bent / (3600.0 * wide), 4);
        let mountains = range * tall * (120.0 + 1500.0 * crests * crests);
        let land = plain.max(12.0) + hills * (1.0 - 0.7 * range) + mountains;
        // Peaks are rounded off short of the highest height byte.
        let land = land - square((land - 1100.0).clamp(0.0, 700.0)) / 1400.0;
        self.coast(at, self.valley(at, land.min(1470.0)))
    }

    /// The river lies at sea level, so its valley is a gorge where the land is high.
    fn valley(&self, at: Vec2, land: f32) -> f32 {
        let from_bank = self
            .river
            .windows(2)
            .enumerate()
            .map(|(bend, reach)| distance_to_segment(at, reach[0], reach[1]) - (175.0 + 1.6 * bend as f32))
            .fold(f32::MAX, f32::min);
        let floor = (0.075 * from_bank).clamp(-20.0, 12.0 + 0.004 * from_bank.max(0.0));
        lerp(floor, land, smoothstep(80.0, 1700.0, from_bank))
    }

    fn coast(&self, at: Vec2, land: f32) -> f32 {
        let rounded_square = (square(square(at.x)) + square(square(at.y))).sqrt().sqrt();
        let inshore = 13_700.0 - rounded_square + 3300.0 * self.noise(7, at, 5200.0, 4);
        let inshore = inshore.min(HALF_MAP_M - 1900.0 - at.abs().max_element());
        let beach = (0.03 * inshore).clamp(metres_of(0), 10.0);
        lerp(beach, land, smoothstep(50.0, 2000.0, inshore)).min(land)
    }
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
