//! `Observation -> Command`: the autopilot, the tactics built on it, and the assists that a player flies with.
//!
//! The autopilot turns a goal into stick movements. A [`Bot`] chooses the goal: from its dogfight, from the ground or
//! another aircraft in its way, or else from the part of the sortie that it is in.

mod assist;
pub mod autopilot;
mod bot;
pub mod circuit;
mod combat;
mod errand;
mod figure;
mod fuel;
mod ground_guard;
pub mod gunnery;
mod intent;
mod landing;
pub mod learner;
pub mod navigation;
mod observation;
pub mod pattern;
mod pointing;
mod raid;
pub mod remote;
mod skill;
mod strafe;

mod taxi;
mod traffic;
mod wing;

use crate::sim::{Command, TICK_S};
pub use assist::{Assists, Autopilot, Grip, PlayerInput};
pub use bot::{Bot, Orders};
pub use combat::{Style, Temper};
pub use errand::Errand;
pub use figure::Figure;
pub use ground_guard::GroundGuard;
pub use intent::{Activity, Intent};
pub use landing::Landing;
pub use observation::{Contact, Observation};
pub use skill::Skill;
pub use wing::{Flight, WingOrder};

/// Aloft, a pilot moves the controls twenty times a second. Near the ground or a target on it, it does so at every tick.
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
