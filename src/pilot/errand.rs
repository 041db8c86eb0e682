//! What a built-in pilot has been told beyond its [`Orders`](super::Orders): where, and whom.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::autopilot::Goal;
use super::navigation::{around, keep_station, safe_height};
use super::{Contact, Observation};
use crate::sim::{AircraftId, Quarry};

const ARRIVED_M: f32 = 120.0;
/// A point this near that has slipped behind the wing counts as passed.
const PASSED_M: f32 = 400.0;
const WAITING_RADIUS_M: f32 = 600.0;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Errand {
    #[default]
    None,
    /// Through each point, the next first; then round the last, unless it `repeats`.
    Route {
        points: Vec<Vec3>,
        repeats: bool,
    },
    /// Round a point, as near to its height as is safe.
    Wait(Vec3),
    Destroy(Vec<Quarry>),
    /// On the wing of the first of these that lives.
    Escort(Vec<AircraftId>),
}

impl Errand {
    /// Crosses off what is done.
    pub fn update(&mut self, seen: &Observation) {
        match self {
            Self::Route { points, repeats } => {
                let Some(&next) = points.first() else { return *self = Self::None };
                let offset = (next - seen.own().pose.position).with_z(0.0);
                if offset.length() < if offset.dot(seen.own().velocity) < 0.0 { PASSED_M } else { ARRIVED_M } {
                    points.rotate_left(1);
                    points.truncate(points.len() - usize::from(!*repeats));
                    if points.len() < 1 + usize::from(*repeats) {
                        *self = Self::Wait(next);
                    }
                }
            }
            Self::Destroy(quarries) => quarries.retain(|&it| seen.position_of(it).is_some()),
            Self::Escort(friends) => friends.retain(|&id| seen.contact(id).is_some()),
            Self::None | Self::Wait(_) => {}
        }
    }

    pub fn quarries(&self) -> &[Quarry] {
        if let Self::Destroy(quarries) = self { quarries } else { &[] }
    }

    /// Whether it ties the pilot to a place or a friend, and so limits how far it chases.
    pub fn is_a_post(&self) -> bool {
        !matches!(self, Self::None | Self::Destroy(_))
    }

    pub fn goal(&self, seen: &Observation) -> Option<Goal> {
        let (own, floor) = (seen.own(), safe_height(seen) - 80.0);
        let speed = own.frame.spec.handling.cruise_mps;
        match self {
            Self::Route { points, .. } => {
                points.first().map(|it| Goal::towards(own, it.truncate(), it.z.max(floor), speed))
            }
            Self::Wait(at) => Some(Goal::Course {
                heading: around(own, at.truncate(), WAITING_RADIUS_M),
                height: at.z.max(floor),
                speed,
            }),
            Self::Escort(friends) => {
                let mut flying = friends.iter().filter_map(|&id| seen.contact(id)).filter(|it| !Contact::on_ground(it));
                flying.next().map(|it| keep_station(seen, &it, 2.0 + (own.id.index() % 4) as f32))
            }
            Self::None | Self::Destroy(_) => None,
        }
    }
}
