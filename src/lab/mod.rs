//! The headless ways of running a battle: soaks, duels, ratings, comparisons, test flights and learning environments.
//!
//! Each flies through the same controls and physics as the game, as fast as it can, and returns plain results for the
//! command line to print.

pub mod comparison;
pub mod duel;
pub mod envelope;
pub mod learning;
pub mod ratings;
pub mod soak;
pub mod trial;
pub mod tuning;
pub mod watchdog;

#[cfg(test)]
mod tests;
