//! Finds three sites in each quarter of the map and levels them. The land is cut to fit the site,
//! so every seed has its twelve airfields with clear approaches.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Vec2, vec2};
use rand::RngExt;

use super::airfield::{Airfield, AirfieldId};

use super::{TILE_M, all_tiles, corner_position, index_of, metres_of, steps_of, tile_at};
use crate::math::{Random, Stream, direction_of, lerp, random_stream, smoothstep, square};

/// Every corner of a tile that the grounds touch is this near to them.
const LEVEL_MARGIN_M: f32 = 1.42 * TILE_M;
const APPROACH_LENGTH_M: f32 = 3200.0;
const APPROACH_HALF_WIDTH_M: f32 = 450.0;
const APPROACH_GRADIENT: f32 = 0.03;
const SPACING_M: f32 = 3800.0;
const CANDIDATES: usize = 500;

pub fn build_airfields(seed: u64, heights: &mut [f32]) -> Vec<Airfield> {
    let mut random = random_stream(seed, Stream::Airfields);
    let mut airfields: Vec<Airfield> = Vec::new();
    for number in 0..4 * Airfield::PER_CAMP {
        let sites = (0..CANDIDATES).map(|_| candidate(AirfieldId(number as u8), heights, &mut random));
        let best = sites.map(|site| (cost(&site, heights, &airfields), site)).min_by(|a, b| a.0.total_cmp(&b.0));
        airfields.extend(best.map(|(_, site)| site));
    }
    for (tile, height) in all_tiles().zip(heights) {
        let at = corner_position(tile);
        for airfield in &airfields {
            // Water beyond the level ground is left alone, to keep the river open.
            if *height > 0.0 {
                let blend = smoothstep(LEVEL_MARGIN_M + 600.0, LEVEL_MARGIN_M, airfield.distance_from(at));
                *height = lerp(*height, airfield.centre.z, blend);
            }
        }
        *height = airfields.iter().map(|airfield| highest_allowed(airfield, at)).fold(*height, f32::min);
        if let Some(airfield) = airfields.iter().find(|airfield| airfield.distance_from(at) <= LEVEL_MARGIN_M) {
            *height = airfield.centre.z;
        }
    }
    airfields
}

fn candidate(id: AirfieldId, heights: &[f32], random: &mut Random) -> Airfield {
    let quarter = (id.index() / Airfield::PER_CAMP) as f32;
    let offset = vec2(random.random_range(1900.0..12_000.0), random.random_range(1900.0..12_000.0));
    let at = direction_of(quarter * FRAC_PI_2) * offset.x + direction_of((quarter + 1.0) * FRAC_PI_2) * offset.y;
    let height = metres_of(steps_of(heights[index_of(tile_at(at))].clamp(14.0, 400.0)));
    Airfield::new(id, at.extend(height), random.random_range(0.0..TAU))
}

/// Roughly the earth to move, with heavy charges for water and for crowding a neighbour.
fn cost(site: &Airfield, heights: &[f32], built: &[Airfield]) -> f32 {
    let mut cost = 2.0 * site.centre.z;
    for along in -9..=9 {
        for across in -2..=2 {
            let at = site.to_world(vec2(along as f32 * 400.0, across as f32 * 400.0)).truncate();
            let height = heights[index_of(tile_at(at + TILE_M / 2.0))];
            if site.distance_from(at) > LEVEL_MARGIN_M + 300.0 {
                cost += (height - highest_allowed(site, at)).max(0.0);
            } else {
                cost += (height - site.centre.z).abs() + if height < 0.0 { 5000.0 } else { 0.0 };
            }
        }
    }
    for other in built {
        let distance = other.centre.truncate().distance(site.centre.truncate());
        let hostile = other.quarter() != site.quarter();
        cost += 100.0 * (SPACING_M - distance).max(0.0);
        cost += if hostile { 0.3 * (7000.0 - distance).max(0.0) } else { 0.0 };
        for (low, high) in [(site, other), (other, site)] {
            let blocks = high.centre.z + 60.0 - highest_allowed(low, high.centre.truncate());
            cost += 1000.0 * blocks.max(0.0);
        }
    }
    cost
}

/// A shallow trough along both approaches, whose sides and ends steepen with distance.
fn highest_allowed(airfield: &Airfield, at: Vec2) -> f32 {
    let plan = airfield.to_plan(at).abs();
    let out = (plan.x - Airfield::HALF_LENGTH - LEVEL_MARGIN_M).max(0.0);
    let outside = vec2(out - APPROACH_LENGTH_M, plan.y - APPROACH_HALF_WIDTH_M).max(Vec2::ZERO).length();
    airfield.centre.z + APPROACH_GRADIENT * out + 0.1 * outside + square(outside) / 7000.0
}
