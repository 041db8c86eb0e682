//! What the player reads and how they steer: the display, instruments, map and boards, and the game
//! that ties them to a battle.

mod boards;
mod canvas;
mod font;
pub mod gameplay;
mod hints;
mod hud;
mod instruments;
mod map;
mod markers;
mod news;
pub mod plot;
mod renderer;
pub mod steering;

pub use renderer::Renderer;

#[cfg(test)]
mod tests;
