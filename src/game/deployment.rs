//! Who starts where. Every camp gets the same aircraft in the same formation.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Vec2, vec2};
use rand::RngExt;
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use super::{Mode, Setup};
use crate::assets::AircraftType;
use crate::math::{Pose, Stream, direction_of, heading_of, random_stream};
use crate::sim::{Aircraft, AircraftId, Airframe, Camp, World};
use crate::terrain::{Airfield, AirfieldId, Terrain};

/// From the middle to the front rank: about ten seconds from the first shots.
const FRONT_M: f32 = 1500.0;
const RANK_GAP_M: f32 = 170.0;
const FILE_GAP_M: f32 = 110.0;
const TIER_GAP_M: f32 = 70.0;
const ABOVE_LAND_M: f32 = 420.0;
/// A replacement appears no nearer than this to anyone.
const ELBOW_ROOM_M: f32 = 90.0;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Seat {
    pub camp: Camp,
    pub kind: AircraftType,
    /// Counted within the camp.
    pub place: usize,
    /// In the campaign the player starts lined up on the runway nearest to the enemy.
    pub runway: Option<AirfieldId>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Deployment {
    mode: Mode,
    /// In the order of aircraft ids; the player's is last.
    pub seats: Vec<Seat>,
    /// Of the first camp's formation, from the middle.
    bearing: f32,
    height: f32,
    tiers: usize,
}

impl Deployment {
    pub fn new(setup: &Setup, world: &World) -> Self {
        let terrain = &world.terrain;
        let mut random = random_stream(setup.seed, Stream::Deployment);
        let mut kinds = AircraftType::ALL.to_vec();
        kinds.shuffle(&mut random);
        // When the drones do not divide by four, the seed says which camps get one more.
        let mut camps = Camp::ALL;
        camps.shuffle(&mut random);
        let drones = setup.drones.min(Setup::MAX_DRONES) as usize;
        let players_camp = setup.player.map(|(camp, _)| camp);
        if drones < 4 {
            camps.sort_by_key(|&camp| Some(camp) == players_camp);
        }
        let mut seats: Vec<Seat> = (0..drones)
            .map(|number| {
                let camp = camps[number % 4];
                Seat { camp, kind: kinds[number / 4 % kinds.len()], place: number / 4, runway: None }
            })
            .collect();
        if let Some((camp, kind)) = setup.player {
            // The player gets a place with friends ahead, to draw the first fire.
            let count = seats.iter().filter(|seat| seat.camp == camp).count();
            let place = if setup.mode == Mode::KillEmAll { count.min(10) } else { count };
            seats
                .iter_mut()
                .filter(|seat| seat.camp == camp && seat.place == place)
                .for_each(|seat| seat.place = count);
            let runway = world.front_of(camp).filter(|_| setup.mode == Mode::Campaign).map(|(field, _)| field.id);
            seats.push(Seat { camp, kind, place, runway });
        }
        let bearing = FRAC_PI_2 / 2.0 + random.random_range(-0.6..0.6);
        let mut deployment = Self { mode: setup.mode, seats, bearing, height: 0.0, tiers: 1 + drones / 400 };
        let land = deployment.seats.iter().map(|seat| terrain.ceiling(deployment.formation_place(seat)));
        deployment.height = land.fold(terrain.ceiling(Vec2::ZERO), f32::max) + ABOVE_LAND_M;
        deployment
    }

    pub fn aircraft(&self, id: AircraftId, terrain: &Terrain) -> Aircraft {
        let seat = &self.seats[id.index()];
        let first_field = seat.camp.index() * Airfield::PER_CAMP;
        if let Some(field) = seat.runway.map(|id| terrain.airfield(id)) {
            return Aircraft::parked(id, seat.camp, seat.kind, field.to_world(Airfield::LINED_UP), field.heading);
        }
        // Two by two, so that pairs set out together.
        let (pair, second) = (seat.place / 2, seat.place % 2);
        let stand = pair / Airfield::PER_CAMP * 2 + second;
        if self.mode == Mode::Campaign && stand < Airfield::STANDS {
            let field = &terrain.airfields()[first_field + pair % Airfield::PER_CAMP];
            return Aircraft::parked(
                id,
                seat.camp,
                seat.kind,
                field.to_world(Airfield::stand(stand)),
                field.heading + FRAC_PI_2,
            );
        }
        let place = self.formation_place(seat);
        let height = self.height + TIER_GAP_M * (seat.place % self.tiers) as f32 + 20.0 * (seat.place % 3) as f32;
        let pose = Pose::level(place.extend(height), heading_of(-place));
        let aircraft =
            Aircraft::flying(id, seat.camp, seat.kind, pose, Airframe::of(seat.kind).spec.handling.cruise_mps);
        if self.mode == Mode::Campaign { aircraft.with_bombs() } else { aircraft }
    }

    /// A new aircraft for a seat, once its starting place is clear.
    pub fn replacement(&self, id: AircraftId, world: &World) -> Option<Aircraft> {
        let aircraft = self.aircraft(id, &world.terrain);
        let (position, room) = (aircraft.pose.position, if aircraft.on_ground { 20.0 } else { ELBOW_ROOM_M });
        let mut near = world.wide_grid.close_to(position.truncate(), room).map(|id| world.aircraft(id));
        (!near.any(|other| other.is_alive() && other.pose.position.distance(position) < room)).then_some(aircraft)
    }

    /// Ranks widen by two towards the rear, which fills the camp's quarter and no more.
    fn formation_place(&self, seat: &Seat) -> Vec2 {
        let (mut rank, mut file) = (0, seat.place / self.tiers);
        while file >= 7 + 2 * rank {
            file -= 7 + 2 * rank;
            rank += 1;
        }
        let sideways = file.div_ceil(2) as f32 * if file % 2 == 0 { FILE_GAP_M } else { -FILE_GAP_M };
        let front = if self.mode == Mode::KillEmAll { FRONT_M } else { 4.0 * FRONT_M };
        let inward = direction_of(self.bearing + seat.camp.index() as f32 * FRAC_PI_2 + PI);
        inward.rotate(vec2(-front - RANK_GAP_M * rank as f32 - 0.3 * sideways.abs(), sideways))
    }
}
