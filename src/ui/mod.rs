//! What the player reads and how they steer. [`app::App`] is the whole game without a window: input goes
//! in, and frames and sounds come out.

pub mod app;
mod canvas;
mod display;
pub mod font;
#[cfg(test)]
mod fuzz;
pub mod gameplay;
pub mod input;
mod inset;
mod labels;
pub mod map;
mod menu;
mod renderer;
pub mod replay;
pub mod settings;
pub mod timings;
pub mod typeset;
pub mod words;

pub use renderer::Renderer;
