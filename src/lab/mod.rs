//! The headless ways of running a battle: soaks, duels, ratings and test flights.

pub mod envelope;
pub mod ratings;
pub mod soak;
pub mod trial;
pub mod watchdog;

#[cfg(test)]
mod tests;
