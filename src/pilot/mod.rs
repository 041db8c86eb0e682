//! `Observation -> Command`: the autopilot, and the tactics built on it.

pub mod autopilot;
mod bot;
pub mod circuit;
mod dogfight;
mod errand;
mod fuel;
mod ground_guard;
pub mod gunnery;
mod intent;
pub mod landing;
pub mod navigation;
mod observation;
mod pattern;
pub mod pointing;
mod raid;
pub mod remote;
mod skill;
mod strafe;
mod targeting;
mod taxi;
mod traffic;

pub use bot::{Bot, Orders};
pub use errand::Errand;
pub use ground_guard::GroundGuard;
pub use intent::{Activity, Intent};
pub use observation::{Contact, Observation};
pub use skill::Skill;

use crate::sim::{Command, TICK_S};

/// In a dogfight, the hands move twenty times a second; otherwise at every tick.
const STEER_TICKS: u64 = 3;
/// Tactics are reconsidered ten times a second.
const THINK_TICKS: u64 = 6;
const THINK_S: f32 = THINK_TICKS as f32 * TICK_S;

/// A source of commands for one aircraft.
pub trait Pilot: Send {
    /// Called at every tick while the aircraft lives.
    fn fly(&mut self, seen: &Observation) -> Command;

    /// Called when a lost aircraft has been replaced, before the new one's first tick.
    fn take_new_aircraft(&mut self) {}
}
