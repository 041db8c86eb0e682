//! The battle that each round of a scenario begins as.

use std::f32::consts::{FRAC_PI_2, PI, TAU};
use std::sync::Arc;

use glam::{Vec2, vec2};
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::drone::Drone;
use super::scenario::{Opening, Scenario};
use crate::assets::{AircraftType, Airframe};
use crate::battle::Battle;
use crate::battle::controllers::Controllers;
use crate::battle::duel::{Entrant, Format, Round, Start, Team};
use crate::math::{Pose, Random, Stream, direction_of, in_ball, random_stream};
use crate::pilot::circuit::GLIDE_SLOPE;
use crate::pilot::learner::Task;
use crate::pilot::pattern::Pattern;
use crate::pilot::{Orders, Skill};
use crate::sim::{Aircraft, AircraftId, Camp, Target, TargetId, TargetKind, World};
use crate::terrain::Terrain;

/// An exercise is flown within this distance of the middle of the map.
const RANGE_M: f32 = 9000.0;
/// The camps of a melee start at least this far from its middle.
const FRONT_M: f32 = 1300.0;

const LEADER: AircraftId = AircraftId(0);

impl Scenario {
    /// `number` counts from 0. The battle comes with the aircraft that policies fly.
    pub(super) fn stage(&self, number: u32) -> (Battle, Vec<AircraftId>) {
        let seed = self.seed_of(number);
        let (mut battle, seats) = match self.opening {
            Opening::Round(start) => self.stage_round(number, start),
            _ => (self.stage_exercise(number, seed), vec![LEADER]),
        };
        // The air is calm, as in a duel, unless the weather is one that blows.
        let world = &mut battle.world;
        world.renew_conditions();
        if !world.conditions.is_steady() {
            world.wind = World::breeze(&world.content, seed);
            for place in 0..world.aircraft.len() {
                let wind = world.wind_at(world.aircraft[place].pose.position);
                world.aircraft[place].velocity += wind;
            }
            world.index_aircraft();
        }
        (battle, seats)
    }

    pub(super) fn seed_of(&self, number: u32) -> u64 {
        Round::seed_of(self.setup.seed, number)
    }

    /// Goes through the types as a duel's rounds do, from `later` places on. Bombing leaves out those with no bombs.
    fn type_in_turn(&self, number: u32, later: usize) -> AircraftType {
        let frames = self.setup.content.airframes.iter();
        let mut fit = frames.filter(|it| self.task != Task::Bombing || !it.spec.bombs.racks.is_empty());
        let count = fit.clone().count();
        fit.nth((number as usize / 2 + later) % count).expect("the place is below the count").kind
    }

    fn stage_round(&self, number: u32, start: Start) -> (Battle, Vec<AircraftId>) {
        let own = self.plane.unwrap_or_else(|| self.type_in_turn(number, 0));
        let planes = Some([own, self.opponent_plane.unwrap_or(own)]);
        let round = Round {
            entrants: [self.setup.skill; 2].map(Entrant::BuiltIn),
            number,
            format: Format { team: self.team, planes, start, ..Format::default() },
        };
        let mut battle = Battle::of_round(&self.setup, &round, &self.land);
        let mut seats = [round.team_of(0), round.team_of(1)].concat();
        if self.task == Task::Gunnery {
            let height = battle.aircraft()[seats[1].index()].pose.position.z;
            battle.set_pilot(seats[1], Box::new(Drone::new(self.setup.skill, height, self.seed_of(number))));
        }
        seats.truncate(self.agents);
        (battle, seats)
    }

    fn stage_exercise(&self, number: u32, seed: u64) -> Battle {
        let (random, terrain) = (&mut random_stream(seed, Stream::Deployment), &*self.land.terrain);
        let frame = self.setup.content.airframe(self.plane.unwrap_or_else(|| self.type_in_turn(number, 0)));
        let is_random = self.opening == Opening::Random;
        Battle::arranged(self.setup.clone(), &self.land, seed, |world, controllers| {
            let aircraft = match self.task {
                Task::Landing => on_the_approach(frame, terrain, is_random, random),
                Task::Bombing => on_a_bombing_run(frame, world, is_random, random),
                Task::Melee => return self.stage_melee(number, world, controllers, random),
                _ => aloft(frame, terrain, is_random, random),
            };
            world.send_in(aircraft);
            controllers.add(Skill::default(), Orders::Hold);
        })
    }

    fn stage_melee(&self, number: u32, world: &mut World, controllers: &mut Controllers, random: &mut Random) {
        let (bearing, front_m) = (random.random_range(0.0..TAU), FRONT_M + 30.0 * self.team as f32);
        let places = [0.0, 1.0, 2.0, 3.0].map(|it| direction_of(bearing + it * FRAC_PI_2) * front_m);
        let ground = places.iter().chain([&Vec2::ZERO]).map(|&it| world.terrain.ceiling(it)).fold(0.0, f32::max);
        for (side, place) in places.into_iter().enumerate() {
            let kind = if side == 0 { self.plane } else { self.opponent_plane };
            let frame = self.setup.content.airframe(kind.unwrap_or_else(|| self.type_in_turn(number, side)));
            let turn = if self.opening == Opening::Random { random.random_range(0.0..TAU) } else { PI };
            let height = ground + Format::default().height_m + random.random_range(-80.0..80.0);
            let leader = Pose::level(place.extend(height), bearing + side as f32 * FRAC_PI_2 + turn);
            let ids = (0..self.team).map(|it| AircraftId(side as u32 * self.team + it)).collect();
            Team { ids, camp: Camp::ALL[side], frame, skill: self.setup.skill }.send_in(
                leader,
                0.0,
                world,
                controllers,
            );
        }
    }
}

fn cruising(frame: &Arc<Airframe>, pose: Pose) -> Aircraft {
    Aircraft::flying(LEADER, Camp::default(), frame, pose, frame.spec.handling.cruise_mps)
}

fn aloft(frame: &Arc<Airframe>, terrain: &Terrain, is_random: bool, random: &mut Random) -> Aircraft {
    let place = in_ball(random).truncate() * RANGE_M;
    let (position, heading) = (place.extend(terrain.ceiling(place) + 500.0), random.random_range(0.0..TAU));
    let nose = direction_of(heading).extend(random.random_range(-0.8..0.8)).normalize();
    cruising(
        frame,
        if is_random { Pose::facing(position, nose, in_ball(random)) } else { Pose::level(position, heading) },
    )
}

fn on_the_approach(frame: &Arc<Airframe>, terrain: &Terrain, is_random: bool, random: &mut Random) -> Aircraft {
    let field = terrain.airfields().choose(random).expect("every land has airfields");
    let (out, aside, turn) = if is_random { (2500.0..3200.0, 500.0, PI) } else { (1300.0..1800.0, 100.0, 0.25) };
    let out = random.random_range(out);
    let place = field.to_world(vec2(Pattern::of(frame).aim_point() - out, random.random_range(-aside..aside)));
    let on_path = place.z + GLIDE_SLOPE * out + random.random_range(-20.0..20.0);
    let land = if is_random { terrain.ceiling(place.truncate()) } else { terrain.top(place.truncate()) };
    let pose = Pose::level(place.with_z(on_path.max(land + 40.0)), field.heading + random.random_range(-turn..turn));
    Aircraft::flying(LEADER, Camp::native_to(field), frame, pose, 1.6 * frame.stall_mps)
}

/// Also builds the target.
fn on_a_bombing_run(frame: &Arc<Airframe>, world: &mut World, is_random: bool, random: &mut Random) -> Aircraft {
    let terrain = world.terrain.clone();
    let is_fit = |&at: &Vec2| terrain.has_room_for(at, 60.0) && terrain.surface(at).normal.z > 0.99;
    // An airfield's grounds are dry and level on any land.
    let last_resort = terrain.airfields()[0].to_world(vec2(0.0, 200.0)).truncate();
    let site = (0..100).map(|_| in_ball(random).truncate() * RANGE_M).find(is_fit).unwrap_or(last_resort);
    let (ground, bearing) = (site.extend(terrain.height(site)), random.random_range(0.0..TAU));
    world.add_target(Target::new(&world.content.ground, TargetId(0), Camp::ALL[2], TargetKind::Depot, ground, bearing));
    world.index_targets();
    let place = site + direction_of(bearing) * random.random_range(2000.0..2500.0);
    let height = terrain.ceiling(site).max(terrain.ceiling(place)) + random.random_range(150.0..350.0);
    let turn = if is_random { PI } else { 0.3 };
    cruising(frame, Pose::level(place.extend(height), bearing + PI + random.random_range(-turn..turn))).with_bombs()
}
