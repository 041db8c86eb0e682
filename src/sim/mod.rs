//! The rules of the world: `World::step(commands) -> events`, sixty times a simulated second.
//!
//! [`World`] is the state, and `tick.rs` is the order in which one step changes it. Each folder adds the rules of one
//! subject. Nothing here draws, reads a clock or touches a file, and nothing knows who gave a command.

mod aircraft;
mod arena;
mod collisions;
mod command;
mod country;
mod damage;
mod economy;
mod event;
mod flight;
mod grid;
mod ground;
mod holders;
mod ids;
mod losses;
mod realism;
mod replica;
mod rewind;
pub mod sensing;
mod situation;
mod survey;
mod theatre;
pub mod threads;
mod tick;
mod tracks;
mod weapons;
mod weather;
mod world;

pub use crate::assets::TargetKind;
pub use aircraft::{Aircraft, Life};
pub use arena::Arena;
pub use command::{Command, Radio};
pub use country::{Country, Lane, Link, Road, SiteId, Village};
pub use damage::Damage;
pub use economy::{Bounty, Lot, Payment, STARTING_MONEY};
pub use event::{Event, LossCause};
pub use flight::{Air, Authority, Trim};
pub use ground::{Crew, Foe, Gun, Route, Target};
pub use holders::{Closures, Holders, Truces};
pub use ids::{AircraftId, Camp, PilotId, Quarry, Shooter, TargetId};
pub use realism::{Realism, Strain};
pub use rewind::{History, Rewind};
pub use sensing::Sensing;
pub use situation::{Parts, Situation};
pub use theatre::{Convoy, Dispatch, Product, Stores, Theatre, Unit, Works};
pub use tracks::{Camps, Passage, Wake};
pub use weapons::{Bomb, Bullet, Outlook, bombs, guns};
pub use weather::Conditions;
pub use world::{BareLand, Chances, Rules, Survey, World, clouds_of};

#[cfg(test)]
mod tests;

/// Steps in a simulated second.
pub const TICKS_PER_S: u32 = 60;
pub const TICK_S: f32 = 1.0 / TICKS_PER_S as f32;

/// Rounds to the nearest tick.
pub fn ticks_in(seconds: f64) -> u64 {
    (seconds * f64::from(TICKS_PER_S)).round() as u64
}
