//! Who starts where. Every camp gets the same aircraft in the same formation.
//!
//! A large battle is many fights side by side, each with four formations of its own: in one heap it would be
//! decided by collisions.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{IVec2, Vec2, ivec2, vec2};
use rand::RngExt;
use rand::seq::SliceRandom;
use serde::Serialize;

use super::{Mode, Setup};
use crate::assets::AircraftType;
use crate::math::{Pose, Stream, direction_of, heading_of, random_stream};
use crate::pilot::Flight;
use crate::sim::{Aircraft, AircraftId, Camp, Situation, World};
use crate::terrain::{Airfield, AirfieldId};

/// The distance from the middle to the front rank leaves about ten seconds before the first shots.
const FRONT_M: f32 = 1500.0;
const RANK_GAP_M: f32 = 260.0;
const FILE_GAP_M: f32 = 330.0;
/// No more of a camp than this start in the air in one fight, and a large battle has about the second in each.
const MOST_IN_FORMATION: usize = 40;
const FORMATION: usize = 24;
/// The fights are this far apart, or as much nearer as keeps their middles within a square with sides of the second.
const FIGHTS_APART_M: f32 = 5000.0;
const FIGHTS_ACROSS_M: f32 = 30_000.0;
const ABOVE_LAND_M: f32 = 420.0;
/// A replacement appears no nearer than this to anyone.
const ELBOW_ROOM_M: f32 = 90.0;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Seat {
    pub camp: Camp,
    pub kind: AircraftType,
    /// The place is counted within the camp.
    pub place: usize,
    /// In the campaign the player starts lined up on the runway nearest to the enemy.
    pub runway: Option<AirfieldId>,
}

#[derive(Debug, Default, Serialize)]
pub struct Deployment {
    pub mode: Mode,
    /// The seats are in the order of aircraft ids, so the player's is last.
    pub seats: Vec<Seat>,
    /// The bearing of the first camp's formation, from the middle.
    pub bearing: f32,
    pub height: f32,
    /// This is empty for a battle of one fight. The player's comes first.
    pub fights: Vec<Fight>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Fight {
    pub middle: Vec2,
    /// The distance from the middle to the front rank.
    pub front_m: f32,
    pub height: f32,
}

impl Deployment {
    pub fn new(setup: &Setup, world: &World) -> Self {
        let mut random = random_stream(setup.seed, Stream::Deployment);
        let mut kinds = world.content.types();
        kinds.shuffle(&mut random);
        // When the drones do not divide by four, the seed says which camps get one more.
        let mut camps = Camp::ALL;
        camps.shuffle(&mut random);
        let drones = setup.drones.min(Setup::MAX_DRONES) as usize;
        let players_camp = setup.player.map(|(camp, _)| camp);
        if drones < 4 {
            camps.sort_by_key(|&camp| Some(camp) == players_camp);
        }
        // In a battle that is large enough to have every type anyway, a pair or a four is of one type.
        let alike = if setup.mode == Mode::KillEmAll {
            [4, 2].into_iter().find(|it| drones >= 3 * it * kinds.len()).unwrap_or(1)
        } else {
            1
        };
        let mut seats: Vec<Seat> = (0..drones)
            .map(|number| {
                let camp = camps[number % 4];
                Seat { camp, kind: kinds[number / 4 / alike % kinds.len()], place: number / 4, runway: None }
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
        let parked = if setup.mode == Mode::KillEmAll { 0 } else { Airfield::PER_CAMP * Airfield::STANDS };
        let places = seats.iter().map(|it| it.place + 1).max().unwrap_or_default();
        let fights =
            if places > parked + MOST_IN_FORMATION { spread_out(places.div_ceil(FORMATION)) } else { Vec::new() };
        let mut deployment = Self { mode: setup.mode, seats, bearing, height: 0.0, fights };
        for seat in deployment.seats.clone() {
            deployment.clear_the_land(&seat, world);
        }
        deployment
    }

    /// Raises a seat's fight, so that it starts well above the land.
    fn clear_the_land(&mut self, seat: &Seat, world: &World) {
        let (fight, place) = self.formation_place(seat);
        let height = world.terrain.ceiling(place).max(world.terrain.ceiling(fight.middle)) + ABOVE_LAND_M;
        *self.fights.get_mut(seat.place / FORMATION).map_or(&mut self.height, |it| &mut it.height) =
            fight.height.max(height);
    }

    /// Adds a seat and returns its aircraft, if its starting place is clear.
    pub fn add(&mut self, camp: Camp, kind: AircraftType, world: &World) -> Option<Aircraft> {
        let seat = Seat { camp, kind, place: self.seats.iter().filter(|it| it.camp == camp).count(), runway: None };
        self.clear_the_land(&seat, world);
        self.seats.push(seat);
        let aircraft = self.replacement(AircraftId(self.seats.len() as u32 - 1), world);
        self.seats.pop_if(|_| aircraft.is_none());
        aircraft
    }

    /// Lists the pairs and fours of a battle that starts in the air. Each is of one camp, and of one type if it can be.
    pub fn flights(&self) -> Vec<Vec<AircraftId>> {
        let mut ids: Vec<AircraftId> =
            (0..self.seats.len() as u32).map(AircraftId).filter(|_| self.mode == Mode::KillEmAll).collect();
        let seat = |id: &AircraftId| &self.seats[id.index()];
        ids.sort_by_key(|id| (seat(id).camp.index(), seat(id).place));
        let fours = ids.chunk_by(|a, b| (seat(a).camp, seat(a).place / 4) == (seat(b).camp, seat(b).place / 4));
        let size = |four: &[AircraftId]| if four.iter().all(|it| seat(it).kind == seat(&four[0]).kind) { 4 } else { 2 };
        fours.flat_map(|four| four.chunks(size(four))).filter(|it| it.len() > 1).map(<[_]>::to_vec).collect()
    }

    pub fn aircraft(&self, id: AircraftId, world: &World) -> Aircraft {
        let (seat, terrain) = (&self.seats[id.index()], &world.terrain);
        let frame = world.content.airframe(seat.kind);
        if let Some(field) = seat.runway.map(|id| terrain.airfield(id)).filter(|it| world.holders.of(it) == seat.camp) {
            return Aircraft::parked(id, seat.camp, frame, field.to_world(Airfield::LINED_UP), field.heading);
        }
        // Two by two, so that pairs set out together.
        let (pair, second) = (seat.place / 2, seat.place % 2);
        let stand = pair / Airfield::PER_CAMP * 2 + second;
        if self.mode != Mode::KillEmAll
            && stand < Airfield::STANDS
            && let Some(field) = world.homes(seat.camp).nth(pair % Airfield::PER_CAMP)
        {
            return Aircraft::parked(
                id,
                seat.camp,
                frame,
                field.to_world(Airfield::stand(stand)),
                field.heading + FRAC_PI_2,
            );
        }
        let (fight, place) = self.formation_place(seat);
        let pose = Pose::level(
            place.extend(fight.height + 30.0 * (seat.place / 4 % 3) as f32),
            heading_of(fight.middle - place),
        );
        let aircraft = Aircraft::flying(id, seat.camp, frame, pose, frame.spec.handling.cruise_mps);
        if self.mode == Mode::KillEmAll { aircraft } else { aircraft.with_bombs() }
    }

    /// A new aircraft for a seat, once its starting place is clear.
    pub fn replacement(&self, id: AircraftId, world: &World) -> Option<Aircraft> {
        let aircraft = self.aircraft(id, world);
        let (position, room) = (aircraft.pose.position, if aircraft.on_ground { 20.0 } else { ELBOW_ROOM_M });
        let mut near = world.aircraft_near(position.truncate(), room);
        (!near.any(|other| other.pose.position.distance(position) < room)).then_some(aircraft)
    }

    /// Fours fly abreast, in ranks that widen towards the rear, which fills the camp's quarter and no more.
    fn formation_place(&self, seat: &Seat) -> (Fight, Vec2) {
        let front_m = if self.mode == Mode::KillEmAll { FRONT_M } else { 4.0 * FRONT_M };
        let only = (Fight { middle: Vec2::ZERO, front_m, height: self.height }, seat.place);
        let (fight, mut file) =
            self.fights.get(seat.place / FORMATION).map_or(only, |&it| (it, seat.place % FORMATION));
        let (finger, mut rank) = (Flight::FINGERS[file % 4], 0);
        file /= 4;
        while file >= 3 + rank {
            file -= 3 + rank;
            rank += 1;
        }
        let sideways = file.div_ceil(2) as f32 * if file % 2 == 0 { FILE_GAP_M } else { -FILE_GAP_M };
        let inward = direction_of(self.bearing + seat.camp.index() as f32 * FRAC_PI_2 + PI);
        let back = fight.front_m + RANK_GAP_M * rank as f32 + 0.3 * sideways.abs();
        (fight, fight.middle + inward.rotate(vec2(-back, sideways) + finger))
    }
}

/// Places the fights on a square lattice, from the middle of the map outwards.
fn spread_out(count: usize) -> Vec<Fight> {
    let rings = (count - 1).isqrt().div_ceil(2) as i32;
    let apart = FIGHTS_APART_M.min(FIGHTS_ACROSS_M / (2 * rings) as f32);
    let mut spots: Vec<IVec2> = (-rings..=rings).flat_map(|y| (-rings..=rings).map(move |x| ivec2(x, y))).collect();
    spots.sort_by_key(|it| it.length_squared());
    let fight = |spot: IVec2| Fight { middle: spot.as_vec2() * apart, front_m: FRONT_M.min(0.3 * apart), height: 0.0 };
    spots.into_iter().take(count).map(fight).collect()
}
