//! The game's content, read and checked: what is built in from `data/`, with a user's folder over it.

mod aircraft;
mod aircraft_file;
mod aircraft_type;
mod airframe;
mod colour;
pub mod controls;
pub mod document;
pub mod files;
mod ground;
pub mod heightmap;
mod landscape;
pub mod layers;
pub mod model;
pub mod remark;
pub mod text_file;
mod texts;
mod time;

use std::sync::LazyLock;

pub use aircraft::{AircraftSpec, STALL_ROUNDING};
pub use aircraft_type::AircraftType;
pub use airframe::{Airframe, air_density};
pub use colour::Colour;
use files::{Faults, Files, checked};
pub use ground::{GroundSpecs, GunSpec, TARGET_NAMES, TargetSpec, VehicleSpec, WIDEST_TARGET_M};
use heightmap::Heightmap;
pub use landscape::{ColourStop, Landscape, VILLAGES};
use model::Models;
pub use texts::{Language, Text, blanks_in, fill};
pub use time::TimeOfDay;

/// What a battle needs, even with no picture.
#[derive(Debug)]
pub struct Assets {
    /// In the order of [`AircraftType::index`].
    pub aircraft: Vec<AircraftSpec>,
    pub landscape: Landscape,
    /// The villages' built-in names, by which missions go on knowing them.
    pub usual_villages: Vec<String>,
    pub ground: GroundSpecs,
    pub heightmap: Option<Heightmap>,
}

impl Assets {
    pub fn in_use() -> &'static Self {
        static ASSETS: LazyLock<Assets> = LazyLock::new(|| checked(Assets::read(Files::in_use())));
        &ASSETS
    }

    pub fn read(files: &Files) -> Result<Self, Faults> {
        let landscape = Landscape::read(files);
        let heightmap = match (&files.heightmap, &landscape) {
            (Some(path), Ok(landscape)) => {
                Heightmap::read(path, landscape.heightmap).map(Some).map_err(|it| vec![format!("{it:#}")])
            }
            _ => Ok(None),
        };
        match (aircraft_file::read_all(files), landscape, GroundSpecs::read(files), heightmap) {
            (Ok(aircraft), Ok(landscape), Ok(ground), Ok(heightmap)) => {
                let usual_villages = Landscape::read(&Files::default())?.villages;
                Ok(Self { aircraft, landscape, usual_villages, ground, heightmap })
            }
            (a, b, c, d) => Err([a.err(), b.err(), c.err(), d.err()].into_iter().flatten().flatten().collect()),
        }
    }

    /// Of all but missions and sounds.
    pub fn faults_in(files: &Files) -> Faults {
        let models = Self::read(files).and_then(|assets| Models::read(files, &assets.aircraft)).err();
        let texts = Language::ALL.iter().filter_map(|it| it.read(files).err());
        models.into_iter().chain(texts).flatten().collect()
    }
}

#[cfg(test)]
mod tests;
