//! Who drives a tank or flies a zeppelin, and what they remember.

use glam::{Vec2, Vec3};
use serde::Serialize;

use crate::sim::ids::AircraftId;
use crate::sim::{TICK_S, TargetId};

/// Crews look around and steer twice a second, each at its own tick.
pub(super) const THINK_TICKS: u64 = 30;
pub(super) const THINK_S: f32 = THINK_TICKS as f32 * TICK_S;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Route {
    /// The next comes first.
    pub points: Vec<Vec2>,
    /// Each point goes to the back of the route once it is reached.
    pub repeats: bool,
    /// On a road a vehicle is faster, crosses water by the bridges, and fires on the move.
    pub by_road: bool,
}

#[derive(Debug, Serialize)]
pub struct Crew {
    pub vehicle: TargetId,
    /// Where it starts, and comes back when it is replaced.
    pub home: Vec3,
    pub route: Route,
    /// Whether it finds its own way to the enemy when its route runs out.
    pub advances: bool,
    pub foe: Option<Foe>,
    pub machine_gun: Gun,
    pub cannon: Gun,
    /// Whether it holds its fire.
    pub peaceful: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Foe {
    Air(AircraftId),
    Ground(TargetId),
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Gun {
    pub ready_at: u64,
    pub fired: u32,
}
