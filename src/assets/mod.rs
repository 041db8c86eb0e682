//! Reads and checks the game's content into a [`Content`] value.
//!
//! What is built in comes from `data/`, and a user's data folder is laid over it key by key. Readers go on past a
//! mistake, so that one run of `check` lists them all.

pub mod aircraft;
mod aircraft_file;
mod aircraft_type;
mod airframe;
mod biome;
mod colour;
mod content;
pub mod controls;
pub mod document;
pub mod files;
mod ground;
pub mod heightmap;
mod kit;
mod landscape;
pub mod layers;
pub mod model;
pub mod performance;
mod region;
pub mod remark;
mod target_kind;
pub mod text_file;
mod texts;
mod time;
mod weather;

pub use aircraft::{AircraftSpec, STALL_ROUNDING};
pub use aircraft_type::AircraftType;
pub use airframe::{Airframe, air_density};
pub use biome::Biome;
pub use colour::Colour;
pub use content::Content;
pub use ground::{GroundSpecs, GunSpec, TargetSpec, WIDEST_TARGET_M};
pub use kit::{Kit, Load, RAIL_TILT, ROCKET_MPS, Upgrade};
pub use landscape::{Landscape, VILLAGES};
pub use region::{ColourStop, Growth, Region, Shape};
pub use target_kind::TargetKind;
pub use texts::{Language, Text, blanks_in, fill};
pub use time::TimeOfDay;
pub use weather::Weather;

#[cfg(test)]
mod tests;
