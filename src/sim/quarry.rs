//! One name for an aircraft or a target.

use serde::{Deserialize, Serialize};

use super::{AircraftId, Camp, Shooter, Target, TargetId, World};

/// Anything that can be destroyed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Quarry {
    /// An aircraft, of any camp.
    Aircraft(AircraftId),
    /// A building, tank or zeppelin.
    Target(TargetId),
}

impl From<Shooter> for Quarry {
    fn from(shooter: Shooter) -> Self {
        match shooter {
            Shooter::Aircraft(id) => Self::Aircraft(id),
            Shooter::Ground(id) => Self::Target(id),
        }
    }
}

impl World {
    /// Nothing once it is destroyed.
    pub fn position_of(&self, quarry: Quarry) -> Option<glam::Vec3> {
        match quarry {
            Quarry::Aircraft(id) => Some(self.aircraft(id)).filter(|it| it.is_alive()).map(|it| it.pose.position),
            Quarry::Target(id) => Some(self.target(id)).filter(|it| it.stands()).map(Target::middle),
        }
    }

    /// Whether the id is of this battle, which one from a file may not be.
    pub fn has(&self, quarry: Quarry) -> bool {
        match quarry {
            Quarry::Aircraft(id) => id.index() < self.aircraft.len(),
            Quarry::Target(id) => id.index() < self.targets.len(),
        }
    }

    pub fn camp_of(&self, quarry: Quarry) -> Camp {
        match quarry {
            Quarry::Aircraft(id) => self.aircraft(id).camp,
            Quarry::Target(id) => self.target(id).camp,
        }
    }
}
