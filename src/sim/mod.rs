//! The rules of the world: `World::step(commands) -> events`, sixty times a simulated second.
//!
//! Nothing here draws, reads a clock or touches a file, and nothing knows who gave a command.

mod aerodynamics;
mod aircraft;

pub mod bombs;
mod bounties;
mod collisions;
mod command;
mod country;
mod damage;
mod event;
mod flight;
mod grid;
mod ground;
mod ground_crew;
pub mod guns;
mod ids;
mod market;
mod money;
mod quarry;
mod wheels;
mod world;

pub use aerodynamics::Authority;
pub use aircraft::{Aircraft, Life};

pub use bombs::Bomb;
pub use bounties::Bounty;
pub use command::{Command, Radio};
pub use country::{Country, Road};
pub use damage::Damage;
pub use event::{Event, LossCause};
pub use ground::{Route, Target, TargetKind};
pub use guns::Bullet;
pub use ids::{AircraftId, Camp, Shooter, TargetId};
pub use market::Lot;
pub use money::{Payment, STARTING_MONEY};
pub use quarry::Quarry;
pub use world::{Rules, World};

#[cfg(test)]
mod tests;

/// Steps in a simulated second.
pub const TICKS_PER_S: u32 = 60;
pub const TICK_S: f32 = 1.0 / TICKS_PER_S as f32;
