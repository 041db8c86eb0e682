//! Where tanks and zeppelins go.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};
use rand::RngExt;

use super::Target;
use super::crew::{Crew, Foe, THINK_S, THINK_TICKS};
use super::skyline::STALE_M;
use crate::assets::TargetKind;
use crate::math::{approach, direction_of, heading_of, trig};
use crate::sim::situation::Situation;
use crate::sim::{Event, Road, World};
use crate::terrain::Terrain;

/// A tank turns at this many radians a second.
const TANK_TURN: f32 = 0.5;
const ZEPPELIN_TURN: f32 = 0.035;
const ARRIVED_M: [f32; 2] = [25.0, 380.0];
/// A tank plans this far at a time.
const LEG_M: f32 = 700.0;
/// It looks for the nearest enemy within each of these in turn.
const SEARCHES_M: [f32; 5] = [700.0, 1400.0, 2800.0, 5600.0, 50_000.0];
/// One with no leg left plans the next at one thought in this many.
const PLANNING_THOUGHTS: u64 = 8;
const SPACING_M: f32 = 22.0;
/// A road multiplies a vehicle's speed by the first of these, and a fight on it by the second.
const ROAD_PACE: (f32, f32) = (2.0, 0.35);
/// Tanks keep this far from every airfield, so that nobody is shot in the circuit.
const TRUCE_M: f32 = 2200.0;
const ZEPPELIN_CLEARANCE_M: f32 = 150.0;
const WRECK_SINK_MPS: f32 = 19.0;

fn is_firm(terrain: &Terrain, at: Vec2) -> bool {
    let ground = terrain.surface(at);
    ground.height > 1.0 && ground.normal.z > 0.9
}

pub(super) fn is_open_to_tanks(terrain: &Terrain, at: Vec2) -> bool {
    is_firm(terrain, at) && terrain.airfields().iter().all(|field| field.centre.truncate().distance(at) > TRUCE_M)
}

impl World {
    /// Sets the vehicle's velocity until its next thought.
    pub(super) fn drive(&mut self, crew: &mut Crew) {
        if self.target(crew.vehicle).kind == TargetKind::Flak {
            return;
        }
        let mut vehicle = self.target(crew.vehicle).clone();
        let floats = vehicle.kind == TargetKind::Zeppelin;
        if crew.route.points.first().is_some_and(|it| it.distance(vehicle.place()) < ARRIVED_M[usize::from(floats)]) {
            let reached = crew.route.points.remove(0);
            crew.route.points.extend(crew.route.repeats.then_some(reached));
        }
        match (floats, vehicle.stands()) {
            (true, true) => self.float(crew, &mut vehicle),
            (true, false) => self.sink(&mut vehicle),
            (false, true) => self.roll(crew, &mut vehicle),
            (false, false) => vehicle.velocity = Vec3::ZERO,
        }
        self.targets[crew.vehicle.index()] = vehicle;
    }

    fn roll(&mut self, crew: &mut Crew, tank: &mut Target) {
        if crew.advances
            && crew.route.points.is_empty()
            && (self.tick / THINK_TICKS + u64::from(tank.id.0)).is_multiple_of(PLANNING_THOUGHTS)
        {
            crew.route.points.extend(self.next_leg(tank));
        }
        let (by_road, is_fighting) = (crew.route.by_road, matches!(crew.foe, Some(Foe::Ground(_))));
        let Some(&next) = crew.route.points.first().filter(|_| by_road || !is_fighting) else {
            return tank.velocity = Vec3::ZERO;
        };
        let is_on_a_bridge = by_road && self.terrain.height(tank.place()) < Road::DECK_M;
        let room = if is_on_a_bridge { Vec2::ZERO } else { self.elbow_room(tank) };
        let turn = trig::wrap(heading_of((next - tank.place()).normalize_or_zero() + room) - tank.heading);
        tank.heading = trig::wrap(tank.heading + approach(0.0, turn, TANK_TURN * THINK_S));
        let pace = match by_road {
            _ if turn.abs() >= 0.9 => 0.2,
            true if is_fighting => ROAD_PACE.1,
            true => ROAD_PACE.0,
            false => 1.0,
        };
        let step = direction_of(tank.heading) * self.content.ground.vehicle(tank.kind).speed_mps * THINK_S * pace;
        let ground = self.terrain.surface(tank.place() + step);
        let is_barred = !by_road && ground.water != (tank.kind == TargetKind::Ship);
        let height = if by_road { ground.height.max(Road::DECK_M) } else { ground.height };
        tank.velocity = if is_barred { Vec3::ZERO } else { step.extend(height - tank.position.z) / THINK_S };
        if is_barred && crew.advances && turn.abs() < 0.3 {
            crew.route.points.clear();
        }
    }

    /// A push away from, and round, the buildings and tanks that are close.
    fn elbow_room(&self, tank: &Target) -> Vec2 {
        let push = |other: &Target| {
            let room = if other.kind.is_building() { other.spec.plot_m + 14.0 } else { SPACING_M };
            let (away, distance) = (tank.place() - other.place()).normalize_and_length();
            let counts = other.id != tank.id
                && !matches!(other.kind, TargetKind::Zeppelin | TargetKind::Bridge)
                && distance < room;
            if counts { (away + 0.6 * away.perp()) * 3.5 * (1.0 - distance / room) } else { Vec2::ZERO }
        };
        let buildings = self.building_grid.close_to(tank.place(), 30.0 + Target::REACH_M);
        buildings
            .chain(self.vehicle_grid.close_to(tank.place(), SPACING_M + STALE_M))
            .map(|id| push(self.target(id)))
            .sum()
    }

    /// The most direct of a few ways towards the nearest enemy that are all dry and not too steep.
    fn next_leg(&mut self, tank: &Target) -> Option<Vec2> {
        let is_enemy = |camp| camp != tank.camp;
        let nearest_within = |reach: f32| {
            let is_works =
                |id| self.target(id).kind.is_industry() && self.target(id).stands() && is_enemy(self.target(id).camp);
            let enemy = self.nearest_vehicle(tank.place(), reach, is_enemy, |kind| kind == TargetKind::Tank);
            let reach = enemy.map_or(reach, |it| it.place().distance(tank.place()));
            self.building_grid.nearest(tank.place(), reach, is_works).map(|it| self.target(it.0)).or(enemy)
        };
        let goal = SEARCHES_M.into_iter().find_map(nearest_within).map(Target::place).unwrap_or_default();
        let straight = heading_of(goal - tank.place());
        (0..6).find_map(|attempt| {
            let along = direction_of(
                straight + self.chances.ground.random_range(-0.5..0.5) * TAU * (0.06 + 0.19 * attempt as f32),
            );
            let at = |step: i32| tank.place() + along * LEG_M * step as f32 / 14.0;
            let can_pass = |step| is_firm(&self.terrain, at(step)) && self.terrain.has_room_for(at(step), 0.0);
            let open = is_open_to_tanks(&self.terrain, at(14)) && (1..14).all(can_pass);
            open.then(|| at(14))
        })
    }

    fn float(&self, crew: &Crew, ship: &mut Target) {
        let next = crew.route.points.first();
        let turn = next.map_or(0.0, |&next| trig::wrap(heading_of(next - ship.place()) - ship.heading));
        ship.heading = trig::wrap(ship.heading + approach(0.0, turn, ZEPPELIN_TURN * THINK_S));
        let height = crew.home.z.max(self.terrain.ceiling(ship.place()) + ZEPPELIN_CLEARANCE_M);
        let speed = if next.is_some() { self.content.ground.vehicle(ship.kind).speed_mps } else { 0.0 };
        ship.velocity =
            (direction_of(ship.heading) * speed).extend((0.05 * (height - ship.position.z)).clamp(-2.0, 3.0));
    }

    fn sink(&mut self, ship: &mut Target) {
        let ground = self.terrain.surface(ship.place());
        if ship.position.z + ship.velocity.z * THINK_S > ground.height {
            ship.velocity.z = approach(ship.velocity.z, -WRECK_SINK_MPS, 2.0 * THINK_S);
        } else if ship.velocity != Vec3::ZERO {
            (ship.position.z, ship.velocity) = (ground.height, Vec3::ZERO);
            self.events.push(Event::ZeppelinDown { target: ship.id, at: ship.position });
        }
    }
}
