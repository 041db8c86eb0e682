//! The tick loop, who flies which aircraft, and the headless ways of running it.

mod battle;
pub mod campaign;
mod cockpits;
pub mod controls;
mod deployment;
pub mod duel;
pub mod envelope;
pub mod mission;
pub mod player;
mod pointing;
pub mod ratings;
pub mod recording;
pub mod robot;
mod setup;
pub mod soak;
pub mod store;
mod tally;
pub mod trial;
pub mod watchdog;

pub use battle::{Battle, Outcome};
pub use setup::{Mode, Setup};
pub use tally::{Losses, Score};

#[cfg(test)]
mod tests;
