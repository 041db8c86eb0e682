//! Environments for reinforcement learning, on the game's own battle, physics and bots.
//!
//! A [`Scenario`] is a task with its options. An [`Episode`] of it is decided by one number, its round, and by the
//! actions that it is given. So an environment keeps only those, and an episode is drawn or recorded by flying it
//! again. A [`Batch`] steps any number of environments in one call.

mod batch;
mod drone;
mod episode;
mod reward;
mod scenario;
mod staging;
mod workers;

pub use batch::{Autoreset, Batch, Log, Reset, Step};
pub use episode::Episode;
pub use scenario::{Keywords, Scenario, choice, within};

#[cfg(test)]
mod tests;
