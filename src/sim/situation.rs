//! The questions that can be asked of a live world and of a view alike.
//!
//! The rules and the display must agree on, say, which airfield is home or what is for sale. So each answer is
//! written once, here, against the few [`Parts`] that both have.

use glam::{Vec2, Vec3};

use super::aircraft::Aircraft;
use super::command::Radio;
use super::economy::Lot;
use super::ground::Target;
use super::holders::Holders;
use super::ids::{AircraftId, Camp, Quarry, TargetId};
use super::{Closures, TICKS_PER_S, Truces};
use crate::terrain::{Airfield, Terrain};

/// From the stands, the nearest aircraft for sale is within this.
const LOT_REACH_M: f32 = 95.0;
/// A good landing touches down no harder than this, after a flight at least this long.
const GOOD_SINK_MPS: f32 = 3.0;
const GOOD_FLIGHT_TICKS: u64 = 60 * TICKS_PER_S as u64;

#[derive(Clone, Copy)]
pub struct Parts<'a> {
    pub tick: u64,
    pub terrain: &'a Terrain,
    pub holders: &'a Holders,
    pub truces: Truces,
    pub closures: Closures,
    pub aircraft: &'a [Aircraft],
    pub targets: &'a [Target],
    pub lots: &'a [Lot],
}

#[derive(Clone, Copy)]
pub struct Census {
    pub aircraft: usize,
    pub targets: usize,
    pub airfields: usize,
}

impl Census {
    /// Whether everything that a radio call names is of this battle.
    #[inline]
    pub fn understands(self, radio: Radio) -> bool {
        match radio {
            Radio::Quiet => true,
            Radio::Attacking(id) | Radio::Following(id) => id.index() < self.aircraft,
            Radio::Raiding(id) => id.index() < self.targets,
            Radio::Inbound(id, _)
            | Radio::Landing(id)
            | Radio::Parking(id, _)
            | Radio::Leaving(id)
            | Radio::TakingOff(id) => id.index() < self.airfields,
        }
    }
}

pub trait Situation {
    fn parts(&self) -> Parts<'_>;

    #[inline]
    fn aircraft(&self, id: AircraftId) -> &Aircraft {
        &self.parts().aircraft[id.index()]
    }

    #[inline]
    fn target(&self, id: TargetId) -> &Target {
        &self.parts().targets[id.index()]
    }

    #[inline]
    fn living(&self) -> impl Iterator<Item = &Aircraft> {
        self.parts().aircraft.iter().filter(|it| it.is_alive())
    }

    /// Lists whatever has a crew, the fallen among them.
    fn vehicles(&self) -> impl Iterator<Item = &Target> {
        self.parts().targets.iter().filter(|it| !it.kind.is_building())
    }

    /// How many there are of each thing that has an id.
    #[inline]
    fn census(&self) -> Census {
        let Parts { aircraft, targets, terrain, .. } = self.parts();
        Census { aircraft: aircraft.len(), targets: targets.len(), airfields: terrain.airfields().len() }
    }

    /// Whether the id is of this battle, which one from a file or from a user's pilot may not be.
    fn has(&self, quarry: Quarry) -> bool {
        match quarry {
            Quarry::Aircraft(id) => id.index() < self.census().aircraft,
            Quarry::Target(id) => id.index() < self.census().targets,
        }
    }

    /// Returns nothing once it is destroyed.
    fn position_of(&self, quarry: Quarry) -> Option<Vec3> {
        match quarry {
            Quarry::Aircraft(id) => Some(self.aircraft(id)).filter(|it| it.is_alive()).map(|it| it.pose.position),
            Quarry::Target(id) => Some(self.target(id)).filter(|it| it.stands()).map(Target::middle),
        }
    }

    fn camp_of(&self, quarry: Quarry) -> Camp {
        match quarry {
            Quarry::Aircraft(id) => self.aircraft(id).camp,
            Quarry::Target(id) => self.target(id).camp,
        }
    }

    /// How high an aircraft's main wheels are above the ground.
    fn wheel_height(&self, aircraft: &Aircraft) -> f32 {
        (self.parts().terrain.clearance(aircraft.pose.position) + aircraft.frame.spec.gear.main_wheel.z).max(0.0)
    }

    /// Whether two camps fight each other now.
    #[inline]
    fn are_enemies(&self, one: Camp, other: Camp) -> bool {
        one != other && !self.parts().truces.holds(one, other)
    }

    /// Whether an airfield's runway is whole.
    fn is_open(&self, airfield: &Airfield) -> bool {
        !self.parts().closures.has(airfield.id)
    }

    /// Lists the airfields that a camp holds.
    fn homes(&self, camp: Camp) -> impl Iterator<Item = &Airfield> {
        let Parts { terrain, holders, .. } = self.parts();
        terrain.airfields().iter().filter(move |it| holders.of(it) == camp)
    }

    fn nearest_home(&self, camp: Camp, place: Vec2) -> Option<&Airfield> {
        self.homes(camp).min_by_key(|it| it.centre.truncate().distance(place) as u32)
    }

    /// Finds the airfield of its own camp that an aircraft is on.
    fn home_under(&self, aircraft: &Aircraft) -> Option<&Airfield> {
        let place = Some(aircraft.pose.position.truncate()).filter(|_| aircraft.on_ground)?;
        self.homes(aircraft.camp).find(|it| it.distance_from(place) == 0.0)
    }

    /// Whether an aircraft that has just landed did so gently and at home, after a real flight.
    fn landed_well(&self, id: AircraftId) -> bool {
        let aircraft = self.aircraft(id);
        aircraft.hardest_sink < GOOD_SINK_MPS
            && self.parts().tick >= aircraft.took_off_at + GOOD_FLIGHT_TICKS
            && self.home_under(aircraft).is_some()
    }

    /// Lists the lots of other types on the home airfield where an aircraft stands.
    fn lots_for(&self, own: &Aircraft) -> impl Iterator<Item = usize> {
        let (lots, field) = (self.parts().lots, self.home_under(own).filter(|_| own.standing_ticks > 0));
        let is_here = move |lot: &Lot| field.is_some_and(|it| it.distance_from(lot.ground.truncate()) == 0.0);
        (0..lots.len()).filter(move |&it| is_here(&lots[it]) && lots[it].frame.kind != own.kind)
    }

    /// Finds the nearest of those, if the aircraft stands by one.
    fn lot_by(&self, own: &Aircraft) -> Option<usize> {
        let distance = |lot: usize| self.parts().lots[lot].ground.distance(own.pose.position);
        self.lots_for(own).filter(|&it| distance(it) < LOT_REACH_M).min_by_key(|&it| distance(it) as u32)
    }
}
