//! The content of `data/`, which is built into the program.

mod aircraft;
mod colour;
pub mod document;
mod ground;
pub mod model;
mod texts;
mod time;

use std::collections::BTreeMap;
use std::sync::LazyLock;

use anyhow::{Context, Result};
use include_dir::{Dir, include_dir};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::{Table, Value};

pub use aircraft::{AircraftSpec, AircraftType};
pub use colour::Colour;
pub use ground::{GroundSpecs, GunSpec, TargetSpec, VehicleSpec};
use model::{ModelFile, Models};
pub use texts::{Language, Text, blanks_in, fill};
pub use time::TimeOfDay;

static DATA: Dir = include_dir!("$CARGO_MANIFEST_DIR/data");

#[derive(Debug)]
pub struct Assets {
    /// In the order of [`AircraftType::ALL`].
    pub aircraft: Vec<AircraftSpec>,
    pub landscape: Landscape,
    pub ground: GroundSpecs,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Landscape {
    pub villages: Vec<String>,
    pub ground: Vec<ColourStop>,
    pub rock: Colour,
    pub sand: Colour,
    pub deep_water: Colour,
    pub shallow_water: Colour,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ColourStop {
    pub height_m: f32,
    pub colour: Colour,
}

impl Assets {
    pub fn built_in() -> &'static Self {
        // Every test reads these same bytes, so a fault in them never reaches a player.
        static ASSETS: LazyLock<Assets> = LazyLock::new(|| Assets::read().unwrap_or_else(|error| panic!("{error:#}")));
        &ASSETS
    }

    fn read() -> Result<Self> {
        let base: Table = read("aircraft/base.toml")?;
        let aircraft = AircraftType::ALL.iter().map(|kind| {
            let path = format!("aircraft/{}.toml", kind.file_stem());
            inherit(read(&path)?, &base).try_into().with_context(|| format!("data/{path}"))
        });
        Ok(Self {
            aircraft: aircraft.collect::<Result<_>>()?,
            landscape: read("landscape.toml")?,
            ground: read("ground.toml")?,
        })
    }
}

impl Models {
    /// Built on first use, as a headless run needs none.
    pub fn built_in() -> &'static Self {
        static MODELS: LazyLock<Models> = LazyLock::new(|| Models::read().unwrap_or_else(|error| panic!("{error:#}")));
        &MODELS
    }

    fn read() -> Result<Self> {
        let mut files = BTreeMap::new();
        for file in DATA.get_dir("models").into_iter().flat_map(Dir::files) {
            files.extend(read::<BTreeMap<String, ModelFile>>(&file.path().to_string_lossy())?);
        }
        Self::build(&files, &read("paints.toml")?)
    }
}

/// The name and the text of each.
pub fn mission_files() -> impl Iterator<Item = (&'static str, &'static str)> {
    let files = DATA.get_dir("missions").into_iter().flat_map(Dir::files);
    files.filter_map(|file| Some((file.path().file_stem()?.to_str()?, file.contents_utf8()?)))
}

fn read<T: DeserializeOwned>(path: &str) -> Result<T> {
    let text = DATA.get_file(path).and_then(|file| file.contents_utf8());
    toml::from_str(text.with_context(|| format!("data/{path} is missing"))?).with_context(|| format!("data/{path}"))
}

/// `own`, with what it leaves out taken from `base`, section by section.
fn inherit(mut own: Table, base: &Table) -> Table {
    for (key, inherited) in base {
        let value = match (own.remove(key), inherited) {
            (Some(Value::Table(section)), Value::Table(base)) => Value::Table(inherit(section, base)),
            (value, _) => value.unwrap_or_else(|| inherited.clone()),
        };
        own.insert(key.clone(), value);
    }
    own
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_aircraft_overrides_the_base_value_by_value() {
        let [corsair, snophill] = [1, 5].map(|index| &Assets::built_in().aircraft[index]);
        assert_eq!((corsair.wing.efficiency, snophill.wing.efficiency), (0.8, 1.15));
        assert_eq!(corsair.wing.lift_slope, snophill.wing.lift_slope);
    }

    #[test]
    fn prices_guns_and_rounds_are_the_original_games() {
        let figures = Assets::built_in().aircraft.iter().map(|it| (it.price, it.guns.muzzles.len(), it.guns.rounds));
        let original =
            [(1000, 2, 600), (5000, 4, 800), (7000, 4, 1000), (2000, 1, 700), (4000, 4, 1300), (800, 1, 500)];
        assert_eq!(figures.collect::<Vec<_>>(), original);
    }
}
