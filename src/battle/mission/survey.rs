//! The mistakes and the doubts that show only once a mission's country is made.

use std::sync::Arc;

use glam::Vec2;

use super::forces::{buildings_in, runway_of};
use super::placing::{shore_between, survivable};
use super::script::Script;
use super::{Action, ForceId, Mission, Order, PlaceId, Unit};
use crate::assets::document::Fault;
use crate::assets::{Content, TargetKind};
use crate::battle::controllers::Controllers;
use crate::sim::{Quarry, Situation, World};
use crate::terrain::Airfield;

/// A start that is lifted by less than this is much as it was written.
const SLIGHT_LIFT_M: f32 = 60.0;

impl Script {
    pub fn faults_on_the_ground(content: &Arc<Content>, mission: &Mission) -> Vec<Fault> {
        let (world, mut faults) = (mission.world(content, 0, crate::sim::Rules::default()), Vec::new());
        for (index, force) in mission.forces.iter().enumerate() {
            let area = mission.places[force.at.0].area_in(&world);
            let message = match force.unit {
                Unit::Buildings if buildings_in(area, &world).is_empty() => {
                    Some("there are no buildings at this force's place".to_owned())
                }
                Unit::Target(TargetKind::Ship) => (!world.terrain.surface(area.centre.truncate()).water)
                    .then(|| "this force's place is on land".to_owned()),
                Unit::Target(kind)
                    if kind != TargetKind::Zeppelin && world.terrain.surface(area.centre.truncate()).water =>
                {
                    Some("this force's place is in the water".to_owned())
                }
                _ => mission.overfilled_by(ForceId(index), false),
            };
            faults.extend(message.map(|message| Fault { line: force.line, message }));
        }
        faults
    }

    /// What will be flown, and maybe not as its author meant.
    pub fn warnings_on_the_ground(content: &Arc<Content>, mission: &Mission) -> Vec<Fault> {
        let (mut world, mut warnings) = (mission.world(content, 0, crate::sim::Rules::default()), Vec::new());
        for (index, force) in mission.forces.iter().enumerate() {
            let crowding = mission.overfilled_by(ForceId(index), true);
            let crowding = crowding.map(|it| format!("unless some have left when it is spawned, {it}"));
            warnings.extend(crowding.map(|message| Fault { line: force.line, message }));
            if matches!(force.unit, Unit::Target(TargetKind::Tank | TargetKind::Lorry | TargetKind::Ship)) {
                warnings.extend(mission.wet_routes(ForceId(index), &world));
            }
        }
        let script = Self::begin(mission.clone().into(), Default::default(), &mut world, &mut Controllers::new(0));
        for (force, roll) in mission.forces.iter().zip(&script.rolls) {
            let wanted = script.area(force.at).in_the_air().z;
            let lift = |member: &Quarry| {
                let Quarry::Aircraft(id) = *member else { return None };
                let aircraft = Some(world.aircraft(id)).filter(|it| !it.on_ground)?;
                let flight = Some((&aircraft.frame, aircraft.pose.heading()));
                Some(survivable(&world.terrain, aircraft.pose.position.with_z(wanted), flight).z - wanted)
            };
            let lift = roll.members.iter().filter_map(lift).fold(0.0, f32::max);
            if lift > SLIGHT_LIFT_M {
                let message = format!("this force would fly into the hills, so it starts up to {lift:.0} m higher");
                warnings.push(Fault { line: force.line, message });
            }
        }
        warnings.sort();
        warnings.dedup();
        warnings
    }
}

impl Mission {
    /// What to say if this force and those that come before it need more stands than their airfield has. A force
    /// that waits for a trigger shares with the others only `with_later_ones`.
    fn overfilled_by(&self, id: ForceId, with_later_ones: bool) -> Option<String> {
        // The player starts on the runway.
        let field_of = |index: usize| {
            let force = &self.forces[index];
            runway_of(self, force)
                .filter(|_| matches!(force.unit, Unit::Aircraft(_)) && ForceId(index) != ForceId::PLAYER)
        };
        let (field, own) = (field_of(id.0)?, &self.forces[id.0]);
        let shares = |index: usize| match (self.forces[index].later, own.later) {
            (false, false) => index <= id.0,
            (false, true) => with_later_ones,
            (true, true) => index == id.0 || (with_later_ones && index < id.0),
            (true, false) => false,
        };
        let sharing = (0..self.forces.len()).filter(|&it| field_of(it) == Some(field) && shares(it));
        let count: usize = sharing.map(|it| self.forces[it].count).sum();
        (count > Airfield::STANDS).then(|| {
            let (number, stands) = (field.index() + 1, Airfield::STANDS);
            format!(
                "{count} aircraft start on airfield {number}, which has only {stands} stands: \
                give the place a height, or make a force smaller"
            )
        })
    }

    /// Tanks drive straight from each waypoint to the next, and stop for good at water. So do ships at land.
    fn wet_routes(&self, id: ForceId, world: &World) -> Vec<Fault> {
        let force = &self.forces[id.0];
        // Where it is when a trigger gives it new orders, if that can be known.
        let resting = match &force.order {
            Order::Hold => Some(force.at),
            Order::Travel(route) => route.last().copied(),
            _ => None,
        };
        let mut orders = vec![(&force.order, Some(force.at), force.line)];
        for trigger in &self.triggers {
            for action in &trigger.actions {
                if let Action::Order(to, order) = action
                    && *to == id
                {
                    orders.push((order, resting.filter(|_| orders.len() == 1), trigger.line));
                }
            }
        }
        let place = |id: PlaceId| -> Vec2 { self.places[id.0].area_in(world).centre.truncate() };
        let mut warnings = Vec::new();
        for (order, start, line) in orders {
            let (Order::Travel(route) | Order::Patrol(route)) = order else { continue };
            let mut way = vec![start.unwrap_or(route[0])];
            way.extend(route);
            if matches!(order, Order::Patrol(_)) {
                way.push(route[0]);
            }
            for leg in way.windows(2) {
                if let Some(Vec2 { x, y }) = shore_between(
                    &world.terrain,
                    place(leg[0]),
                    place(leg[1]),
                    force.unit == Unit::Target(TargetKind::Ship),
                ) {
                    let name = &self.places[leg[1].0].name;
                    let (who, what) = match force.unit {
                        Unit::Target(TargetKind::Ship) => ("ships", "land"),
                        Unit::Target(TargetKind::Lorry) => ("lorries", "water"),
                        _ => ("tanks", "water"),
                    };
                    let message = format!(
                        "{who} cannot reach the waypoint \"{name}\": they stop at the {what} at [{x:.0}, {y:.0}]"
                    );
                    warnings.push(Fault { line, message });
                    break;
                }
            }
        }
        warnings
    }
}
