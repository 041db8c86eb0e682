//! The ground war: buildings that fall, and tanks and zeppelins that move and shoot by themselves.

mod crew;
mod driving;
mod gunnery;
mod harm;
mod index;
mod muster;
mod skyline;
mod target;

pub use crew::{Crew, Route};
pub use skyline::Skyline;
pub use target::{Target, TargetKind};

#[cfg(test)]
mod tests;
