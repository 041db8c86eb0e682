//! One against one, in equal aircraft.

use std::f32::consts::{PI, TAU};
use std::sync::Arc;

use rand::RngExt;

use crate::assets::AircraftType;
use crate::math::{Pose, Stream, direction_of, random_stream};
use crate::pilot::{Bot, Observation, Orders, Pilot, Skill};
use crate::sim::{Aircraft, AircraftId, Airframe, Camp, TICKS_PER_S, World};
use crate::terrain::Terrain;

/// A round that lasts this long is a draw.
const ROUND_S: u64 = 300;
/// The winner must outlive the bullets that are still on their way.
const LAST_WORD_TICKS: u64 = 2 * TICKS_PER_S as u64;

/// Which entrant wins a round, if either does. Rounds come in pairs that differ only in who starts
/// where, and the pairs go through the six types.
pub fn fight_round(entrants: [Skill; 2], terrain: &Arc<Terrain>, seed: u64, round: u32) -> Option<usize> {
    let seed = seed.wrapping_add(u64::from(round / 2) << 32);
    let kind = AircraftType::ALL[round as usize / 2 % AircraftType::ALL.len()];
    let entrant_at = |side: usize| (side + round as usize) % 2;
    let mut world = World::new(seed, Arc::clone(terrain), starting_pair(kind, terrain, seed));
    let mut pilots = [0, 1].map(|side| Bot::new(entrants[entrant_at(side)], Orders::Hunt, seed, side as u32));
    let mut end = ROUND_S * u64::from(TICKS_PER_S);
    while world.tick < end {
        let commands = [0, 1].map(|side| {
            let aircraft = &world.aircraft[side];
            if aircraft.is_alive() {
                pilots[side].fly(&Observation::new(&world, aircraft.id))
            } else {
                aircraft.controls
            }
        });
        world.step(&commands);
        if world.living().count() < 2 {
            end = end.min(world.tick + LAST_WORD_TICKS);
        }
    }
    let mut living = world.living();
    living.next().filter(|_| living.next().is_none()).map(|winner| entrant_at(winner.id.index()))
}

/// Abeam of each other and going opposite ways, so that neither starts with a shot.
fn starting_pair(kind: AircraftType, terrain: &Terrain, seed: u64) -> Vec<Aircraft> {
    let mut random = random_stream(seed, Stream::Deployment);
    let (bearing, apart) = (random.random_range(0.0..TAU), random.random_range(200.0..450.0));
    let height = terrain.ceiling(glam::Vec2::ZERO) + 700.0;
    let side = |side: usize| {
        let bearing = bearing + PI * side as f32;
        let position = (direction_of(bearing) * apart).extend(height + random.random_range(-80.0..80.0));
        let pose = Pose::level(position, bearing + random.random_range(1.2..1.9));
        Aircraft::flying(
            AircraftId(side as u32),
            Camp::ALL[2 * side],
            kind,
            pose,
            Airframe::of(kind).spec.handling.cruise_mps,
        )
    };
    (0..2).map(side).collect()
}
