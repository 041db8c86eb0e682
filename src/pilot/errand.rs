//! What a built-in pilot has been told beyond its [`Orders`](super::Orders): where, and whom.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::autopilot::Goal;
use super::navigation::{around, join_gently, lowest_height, safe_height};
use super::{Contact, Figure, Observation};
use crate::sim::{AircraftId, Quarry, Radio, TargetId};

const ARRIVED_M: f32 = 120.0;
/// A point this near that has slipped behind the wing counts as passed.
const PASSED_M: f32 = 400.0;
const WAITING_RADIUS_M: f32 = 600.0;
/// An escort that circles its charge stays this far above it.
const TOP_COVER_M: f32 = 150.0;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Errand {
    #[default]
    None,
    /// Flies through each point, the next first, and then round the last unless it `repeats`.
    Route {
        points: Vec<Vec3>,
        repeats: bool,
    },
    /// Circles a point, as near to its height as is safe.
    Wait(Vec3),
    Destroy(Vec<Quarry>),
    /// Flies on the wing of the first of these that lives.
    Escort(Vec<AircraftId>),
    /// Circles the first of these that stands.
    Cover(Vec<TargetId>),
    Figure(Figure),
}

impl Errand {
    /// The `charges` are all aircraft or all targets.
    pub fn escort(charges: &[Quarry]) -> Self {
        let (mut aircraft, mut targets) = (Vec::new(), Vec::new());
        for &charge in charges {
            match charge {
                Quarry::Aircraft(id) => aircraft.push(id),
                Quarry::Target(id) => targets.push(id),
            }
        }
        if targets.is_empty() { Self::Escort(aircraft) } else { Self::Cover(targets) }
    }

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
            Self::Cover(targets) => targets.retain(|id| seen.targets()[id.index()].stands()),
            Self::None | Self::Wait(_) | Self::Figure(_) => {}
        }
    }

    /// Lists every aircraft and target in it.
    pub(super) fn named(&self) -> Vec<Quarry> {
        match self {
            Self::Destroy(quarries) => quarries.clone(),
            Self::Escort(friends) => friends.iter().copied().map(Quarry::Aircraft).collect(),
            Self::Cover(targets) => targets.iter().copied().map(Quarry::Target).collect(),
            Self::None | Self::Route { .. } | Self::Wait(_) | Self::Figure(_) => Vec::new(),
        }
    }

    pub fn quarries(&self) -> &[Quarry] {
        if let Self::Destroy(quarries) = self { quarries } else { &[] }
    }

    /// Whether it ties the pilot to a place or a friend, and so limits how far it chases.
    pub fn is_a_post(&self) -> bool {
        !matches!(self, Self::None | Self::Destroy(_))
    }

    /// The aircraft that it escorts now: one that flies, if any does.
    fn leader<'a>(&self, seen: &Observation<'a>) -> Option<Contact<'a>> {
        let Self::Escort(friends) = self else { return None };
        let mut living = friends.iter().filter_map(|&id| seen.contact(id));
        living.clone().find(|it| !it.on_ground()).or_else(|| living.next())
    }

    /// The place and the velocity of what it escorts now.
    pub fn charge(&self, seen: &Observation) -> Option<(Vec3, Vec3)> {
        match self {
            Self::Cover(targets) => {
                targets.first().map(|id| &seen.targets()[id.index()]).map(|it| (it.position, it.velocity))
            }
            _ => self.leader(seen).map(|it| (it.position(), it.velocity())),
        }
    }

    /// An escort calls its leader, who then keeps to a speed that it can match.
    pub fn radio(&self, seen: &Observation) -> Radio {
        self.leader(seen).map_or(Radio::Quiet, |it| Radio::Following(it.id()))
    }

    pub fn goal(&self, seen: &Observation, speed: f32) -> Option<Goal> {
        let (own, floor) = (seen.own(), safe_height(seen) - 80.0);
        match self {
            Self::Route { points, .. } => {
                let floor_for =
                    |point: &Vec3| if point.z < floor { lowest_height(seen, point.truncate()) } else { floor };
                points.first().map(|it| Goal::towards(own, it.truncate(), it.z.max(floor_for(it)), speed))
            }
            Self::Wait(at) => Some(Goal::Course {
                heading: around(own, at.truncate(), WAITING_RADIUS_M),
                height: at.z.max(floor),
                speed,
            }),
            Self::Escort(_) | Self::Cover(_) => {
                let (rank, (at, velocity)) = ((own.id.index() % 4) as f32, self.charge(seen)?);
                let can_be_joined = |it: &Contact| {
                    let uses_a_runway = it.on_ground() || matches!(it.radio(), Radio::Landing(_) | Radio::TakingOff(_));
                    !uses_a_runway && velocity.length() > 0.6 * own.stall_speed()
                };
                Some(match self.leader(seen).filter(can_be_joined) {
                    Some(leader) => join_gently(seen, &leader, 2.0 + rank),
                    // What is too slow to fly beside is circled, about where it will soon be.
                    None => Goal::Course {
                        heading: around(own, (at + 8.0 * velocity).truncate(), WAITING_RADIUS_M),
                        height: (at.z + TOP_COVER_M).max(floor + TOP_COVER_M) + 30.0 * rank,
                        speed,
                    },
                })
            }
            Self::None | Self::Destroy(_) | Self::Figure(_) => None,
        }
    }
}
