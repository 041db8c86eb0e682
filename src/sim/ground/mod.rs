//! The ground war: buildings that fall, and tanks and zeppelins that move and shoot by themselves.

mod crew;
mod driving;
mod gunnery;
mod harm;
mod index;
mod muster;
mod skyline;
mod target;
mod war;

pub use crew::{Crew, Foe, Gun, Route};
pub use skyline::Skyline;
pub use target::Target;

#[cfg(test)]
mod tests;
