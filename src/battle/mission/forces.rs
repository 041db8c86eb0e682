//! Putting a mission's forces on the map, and giving them their orders.

use std::f32::consts::FRAC_PI_2;
use std::sync::Arc;

use glam::{Vec2, Vec3, vec2};

use super::script::{Area, Script, USUAL_HEIGHT_M};
use super::{Aim, Anchor, Force, ForceId, Mission, Order, Place, PlaceId, Unit, placing};
use crate::assets::{AircraftType, Content, TargetKind};
use crate::battle::controllers::Controllers;
use crate::battle::war::free_stand;
use crate::math::{Pose, direction_of, heading_of};
use crate::pilot::{Errand, Orders, WingOrder};
use crate::sim::{Aircraft, AircraftId, Camp, Quarry, Route, Rules, Situation, Target, TargetId, World};
use crate::terrain::{Airfield, Terrain};

/// No more than this many fly one mission together. Each pair of them is this much further back and out.
const MOST_IN_FLIGHT: usize = 16;
const WING_STATION_M: Vec2 = Vec2::new(-45.0, 55.0);

impl Place {
    pub(super) fn area_in(&self, world: &World) -> Area {
        let place = match self.anchor {
            Anchor::Map => self.at,
            Anchor::Airfield(id) => world.terrain.airfield(id).to_world(self.at).truncate(),
            Anchor::Village(number) => world.country.villages[number].place + self.at,
        };
        let centre = place.extend(world.terrain.height(place) + self.height.unwrap_or(0.0));
        Area { centre, radius: self.radius, aloft: self.height.is_some() }
    }
}

impl Area {
    pub(super) fn in_the_air(&self) -> Vec3 {
        self.centre + Vec3::Z * if self.aloft { 0.0 } else { USUAL_HEIGHT_M }
    }
}

impl Unit {
    /// The offset ahead of the leader and to its left. Aircraft make a vee, vehicles a column, and buildings rows of
    /// three.
    fn station(self, number: usize) -> Vec2 {
        let (pair, side) = (number.div_ceil(2) as f32, if number.is_multiple_of(2) { 1.0 } else { -1.0 });
        match self {
            Self::Aircraft(_) => vec2(-55.0, 60.0 * side) * pair,
            Self::Target(TargetKind::Zeppelin) => vec2(-380.0, 330.0 * side) * pair,
            Self::Target(TargetKind::Ship) => Vec2::NEG_X * 260.0 * number as f32,
            Self::Target(TargetKind::Tank | TargetKind::Lorry) => Vec2::NEG_X * 55.0 * number as f32,
            _ => vec2((number / 3) as f32, [0.0, 1.0, -1.0][number % 3]) * 110.0,
        }
    }
}

impl Mission {
    pub fn world(&self, content: &Arc<Content>, seed: u64, rules: Rules) -> World {
        let mut world =
            World::settled(content.clone(), self.seed, Terrain::built_in(self.seed, self.biome), seed, rules);
        let user_of = |field: &Airfield| {
            self.forces.iter().find(|it| matches!(it.unit, Unit::Aircraft(_)) && runway_of(self, it) == Some(field.id))
        };
        world.site_flak(|field| match self.flak {
            Some(false) => None,
            Some(true) => Some(user_of(field).map_or(Camp::native_to(field), |it| it.camp)),
            None => user_of(field).filter(|_| !self.school).map(|it| it.camp),
        });
        world
    }
}

impl Script {
    pub(super) fn spawn(&mut self, id: ForceId, world: &mut World, controllers: &mut Controllers) {
        let (mission, first) = (self.mission.clone(), self.strength(id));
        let (force, area) = (&mission.forces[id.0], self.area(mission.forces[id.0].at));
        let heading = force.heading.unwrap_or_else(|| self.first_heading(id, world));
        let (centre, mut before) = (area.centre.truncate(), area.centre.truncate());
        for number in 0..force.count {
            let at = centre + direction_of(heading).rotate(force.unit.station(number));
            let (aloft, members) = (at.extend(area.in_the_air().z), &mut self.rolls[id.0].members);
            match force.unit {
                Unit::Aircraft(kind) => {
                    let pose = Pose::level(
                        placing::in_the_air(world, aloft, Some((world.content.airframe(kind), heading))),
                        heading,
                    );
                    let mut aircraft = make_aircraft(&mission, id, kind, pose, world);
                    aircraft.armour *= if id == ForceId::PLAYER { self.difficulty.armour() } else { 1.0 };
                    members.push(Quarry::Aircraft(aircraft.id));
                    let is_hostile = force.camp != mission.player().0;
                    controllers
                        .add(if is_hostile { self.difficulty.enemy(force.skill) } else { force.skill }, Orders::Hold);
                    world.send_in(aircraft);
                }
                Unit::Target(kind) => {
                    let position = if kind == TargetKind::Zeppelin {
                        placing::in_the_air(world, aloft, None)
                    } else {
                        before = placing::on_the_ground(world, kind, at, before, centre);
                        before.extend(world.terrain.height(before))
                    };
                    let target = Target::new(
                        &world.content.ground,
                        TargetId(world.targets.len() as u32),
                        force.camp,
                        kind,
                        position,
                        heading,
                    );
                    members.push(Quarry::Target(target.id));
                    world.add_target(target);
                    // The next member must find this one in its way.
                    world.index_targets();
                }
                Unit::Buildings => *members = buildings_in(area, world),
            }
        }
        world.index_aircraft();
        self.give_orders(id, first, world, controllers);
        for other in (0..self.rolls.len()).map(ForceId) {
            if matches!(self.rolls[other.0].order, Order::Attack(it) | Order::Bomb(it) | Order::Escort(it) if it == id)
            {
                self.give_orders(other, 0, world, controllers);
            }
        }
    }

    /// Adds an aircraft like the leader's to the player's force: on the leader's wing, or on a stand of that airfield.
    pub(in crate::battle) fn reinforce(
        &mut self,
        world: &mut World,
        controllers: &mut Controllers,
    ) -> Option<AircraftId> {
        let (number, id) = (self.strength(ForceId::PLAYER), AircraftId(world.aircraft.len() as u32));
        let leader = self.flight(world).next().filter(|_| number < MOST_IN_FLIGHT)?;
        let aircraft = if leader.on_ground {
            let (ground, heading) = free_stand(world.home_under(leader)?, world)?;
            Aircraft { bombs: leader.bombs, ..Aircraft::parked(id, leader.camp, &leader.frame, ground, heading) }
        } else {
            let (rank, heading) = (number.div_ceil(2) as f32, leader.pose.heading());
            let station = WING_STATION_M * rank * Vec2::new(1.0, if number % 2 == 0 { 1.0 } else { -1.0 });
            let place = leader.pose.position + direction_of(heading).rotate(station).extend(0.0);
            let pose = Pose::level(placing::in_the_air(world, place, Some((&leader.frame, heading))), heading);
            let flying = Aircraft::flying(id, leader.camp, &leader.frame, pose, leader.frame.spec.handling.cruise_mps);
            Aircraft { bombs: leader.bombs, ..flying }
        };
        let Aircraft { fuel_kg, armour, kit, .. } = *leader;
        world.send_in(Aircraft { fuel_kg, armour, kit, ..aircraft });
        controllers.add(self.mission.forces[ForceId::PLAYER.0].skill, Orders::Hold);
        self.rolls[ForceId::PLAYER.0].members.push(Quarry::Aircraft(id));
        Some(id)
    }

    /// The way that a force faces, if it is given no heading.
    fn first_heading(&self, id: ForceId, world: &World) -> f32 {
        let start_of = |force: ForceId| self.area(self.mission.forces[force.0].at).centre;
        let (start, camp) = (start_of(id), self.mission.forces[id.0].camp);
        let aim = self.mission.objectives.iter().find_map(|it| it.aim).filter(|_| id == ForceId::PLAYER);
        let sight = match (&self.rolls[id.0].order, aim) {
            (_, Some(Aim::Reach(place))) => self.area(place).centre,
            (_, Some(Aim::Destroy(force) | Aim::Protect(force))) => start_of(force),
            (_, Some(Aim::Land)) | (Order::Land, _) => match world.nearest_home(camp, start.truncate()) {
                Some(field) if field.distance_from(start.truncate()) == 0.0 => return field.heading,
                field => field.map_or(start, |it| it.centre),
            },
            (Order::Travel(route) | Order::Patrol(route), _) => self.area(route[0]).centre,
            (&(Order::Attack(force) | Order::Bomb(force)), _) => start_of(force),
            _ => start_of(ForceId::PLAYER),
        };
        heading_of((sight - start).truncate())
    }

    /// Orders the members from the `first` on.
    pub(super) fn give_orders(&self, id: ForceId, first: usize, world: &mut World, controllers: &mut Controllers) {
        let (roll, force) = (&self.rolls[id.0], &self.mission.forces[id.0]);
        // Fighters go in fours, and bombers all together. Those on a route keep their lanes instead.
        let size = match roll.order {
            Order::Bomb(_) => force.count,
            Order::Hunt | Order::Attack(_) if !force.peaceful => 4,
            _ => 1,
        };
        let aircraft =
            roll.members[first..].iter().filter_map(|it| if let Quarry::Aircraft(id) = it { Some(*id) } else { None });
        for flight in aircraft.collect::<Vec<_>>().chunks(size) {
            controllers.form_flight(flight, WingOrder::Engage);
        }
        for (number, &member) in roll.members.iter().enumerate().skip(first) {
            let (orders, mut errand) = self.duty_for(&roll.order, world);
            let (mut points, repeats) = if let Errand::Route { points, repeats } = &errand {
                (points.clone(), *repeats)
            } else {
                (Vec::new(), false)
            };
            // Each keeps its own lane, so that they do not all make for one point.
            let start = world.position_of(member).unwrap_or_default();
            let along = points.last().map_or(Vec2::X, |it| (*it - start).truncate().normalize_or(Vec2::X));
            let lane = along.rotate(force.unit.station(number % force.count) * Vec2::Y);
            for it in points.iter_mut() {
                *it += lane.extend(0.0);
            }
            match member {
                Quarry::Aircraft(aircraft) => {
                    if let Errand::Destroy(quarries) = &mut errand
                        && matches!(roll.order, Order::Bomb(_))
                        && !quarries.is_empty()
                    {
                        *quarries = vec![quarries[number % quarries.len()]];
                    }
                    let errand = if points.is_empty() { errand } else { Errand::Route { points, repeats } };
                    controllers.assign(
                        aircraft,
                        if force.peaceful && orders == Orders::Hunt { Orders::Hold } else { orders },
                        errand,
                    );
                }
                Quarry::Target(target) => {
                    let route =
                        Route { points: points.iter().map(|it| it.truncate()).collect(), repeats, by_road: false };
                    world.order_vehicle(target, route, roll.order == Order::Hunt, force.peaceful);
                }
            }
        }
    }

    pub(super) fn duty_for(&self, order: &Order, world: &World) -> (Orders, Errand) {
        let route = |places: &[PlaceId], repeats| Errand::Route {
            points: places.iter().map(|&it| self.area(it).in_the_air()).collect(),
            repeats,
        };
        let destroy = |force| Errand::Destroy(self.standing(force, world).map(|it| it.0).collect());
        match *order {
            Order::Hold => (Orders::Hold, Errand::None),
            Order::Hunt => (Orders::Hunt, Errand::None),
            Order::Land => (Orders::Land, Errand::None),
            Order::Travel(ref places) => (Orders::Hold, route(places, false)),
            Order::Patrol(ref places) => (Orders::Hunt, route(places, true)),
            Order::Attack(force) => (Orders::Hunt, destroy(force)),
            // With nothing there yet, it would go home at once.
            Order::Bomb(force) if self.strength(force) == 0 => (Orders::Hold, Errand::None),
            Order::Bomb(force) => (Orders::Hold, destroy(force)),
            Order::Escort(force) => {
                let charges: Vec<Quarry> = self.standing(force, world).map(|it| it.0).collect();
                let start = self.area(self.mission.forces[force.0].at).in_the_air();
                (Orders::Hunt, if charges.is_empty() { Errand::Wait(start) } else { Errand::escort(&charges) })
            }
        }
    }
}

pub(super) fn buildings_in(area: Area, world: &World) -> Vec<Quarry> {
    let within = world.targets.iter().filter(|it| it.kind.is_building() && area.holds(it.position));
    within.map(|it| Quarry::Target(it.id)).collect()
}

/// The airfield that a force starts on, if it starts on the ground.
pub(super) fn runway_of(mission: &Mission, force: &Force) -> Option<crate::terrain::AirfieldId> {
    match mission.places[force.at.0] {
        Place { anchor: Anchor::Airfield(id), height: None, at: Vec2::ZERO, .. } => Some(id),
        _ => None,
    }
}

fn make_aircraft(mission: &Mission, of: ForceId, kind: AircraftType, aloft: Pose, world: &World) -> Aircraft {
    let (force, id) = (&mission.forces[of.0], AircraftId(world.aircraft.len() as u32));
    let frame = &force.kit.fitted_to(world.content.airframe(kind));
    let parked = runway_of(mission, force).map(|id| world.terrain.airfield(id)).and_then(|field| {
        let is_free = |at: &Vec3| world.living().all(|it| it.pose.position.distance(*at) > 15.0);
        let stand = (0..Airfield::STANDS).map(|it| field.to_world(Airfield::stand(it))).find(is_free);
        let (at, turn) =
            if of == ForceId::PLAYER { (field.to_world(Airfield::LINED_UP), 0.0) } else { (stand?, FRAC_PI_2) };
        Some(Aircraft::parked(id, force.camp, frame, at, field.heading + turn))
    });
    let flying = || Aircraft::flying(id, force.camp, frame, aloft, frame.spec.handling.cruise_mps).with_bombs();
    let aircraft = parked.unwrap_or_else(flying);
    let (bombs, gunner_rounds) = if force.bombs { (aircraft.bombs, aircraft.gunner_rounds) } else { (0, 0) };
    Aircraft {
        bombs,
        gunner_rounds,
        armour: force.armour,
        kit: force.kit,
        fuel_kg: force.fuel * aircraft.fuel_kg,
        ..aircraft
    }
}
