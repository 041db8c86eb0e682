//! The types of aircraft: six built in, and those that a data folder adds.

use std::sync::LazyLock;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Assets;

const STEMS: [&str; 6] = ["dewoitine", "corsair", "moshito", "bogoplane", "spitflame", "snophill"];

/// A type of aircraft.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum AircraftType {
    /// A light, forgiving fighter.
    #[default]
    Dewoitine,
    /// A heavy naval fighter.
    Corsair,
    /// The twin, and the fastest.
    Moshito,
    /// Slow and stout, with a cannon.
    Bogoplane,
    /// A racer with guns.
    Spitflame,
    /// The biplane, and the tightest in a turn.
    Snophill,
    /// One from the program's `--data` folder, counted from 0 in the order of their files' names.
    #[non_exhaustive]
    Added(u8),
}

impl AircraftType {
    /// Those built in, in the order of `--plane 1` to `--plane 6`.
    pub const ALL: &[Self] =
        &[Self::Dewoitine, Self::Corsair, Self::Moshito, Self::Bogoplane, Self::Spitflame, Self::Snophill];

    pub(crate) const MOST: usize = 32;

    /// Those built in, and then those added.
    pub(crate) fn every() -> &'static [Self] {
        static EVERY: LazyLock<Vec<AircraftType>> = LazyLock::new(|| {
            let added = (0..Assets::in_use().aircraft.len() - STEMS.len()).map(|it| AircraftType::Added(it as u8));
            AircraftType::ALL.iter().copied().chain(added).collect()
        });
        &EVERY
    }

    /// One less than its number for `--plane`.
    pub fn index(self) -> usize {
        match self {
            Self::Dewoitine => 0,
            Self::Corsair => 1,
            Self::Moshito => 2,
            Self::Bogoplane => 3,
            Self::Spitflame => 4,
            Self::Snophill => 5,
            Self::Added(number) => STEMS.len() + usize::from(number),
        }
    }

    pub(crate) fn file_stem(self) -> &'static str {
        STEMS.get(self.index()).copied().unwrap_or_else(|| &Assets::in_use().aircraft[self.index()].stem)
    }

    pub(crate) fn named(stem: &str) -> Option<Self> {
        Self::every().iter().copied().find(|it| it.file_stem().eq_ignore_ascii_case(stem))
    }
}

/// By name, as a data folder's types may come and go.
impl Serialize for AircraftType {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Added(_) => serializer.serialize_str(self.file_stem()),
            _ => serializer.serialize_str(&format!("{self:?}")),
        }
    }
}

impl<'de> Deserialize<'de> for AircraftType {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        Self::named(&name)
            .ok_or_else(|| D::Error::custom(format!("it needs the --data folder that has aircraft/{name}.toml")))
    }
}
