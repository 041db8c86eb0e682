//! The types of aircraft: six built in, and those that a data folder adds.

use std::fmt;

use serde::de::{EnumAccess, Error, VariantAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Assets;

const STEMS: [&str; 6] = ["dewoitine", "corsair", "moshito", "bogoplane", "spitflame", "snophill"];
const STORED_NAMES: &[&str] = &["Dewoitine", "Corsair", "Moshito", "Bogoplane", "Spitflame", "Snophill"];

/// Each place for an added type is a variant of its own, as one that held a number would forbid `kind as usize`.
macro_rules! with_places_for {
    ($($added:ident)*) => {
        /// A type of aircraft. Those from the program's `--data` folder follow the six, in the order of their files'
        /// names.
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
            $(#[doc(hidden)] $added,)*
        }

        const PLACES: &[AircraftType] = {
            use AircraftType::*;
            &[Dewoitine, Corsair, Moshito, Bogoplane, Spitflame, Snophill, $($added),*]
        };
    };
}

with_places_for!(N7 N8 N9 N10 N11 N12 N13 N14 N15 N16 N17 N18 N19 N20 N21 N22 N23 N24 N25 N26 N27 N28 N29 N30 N31 N32);

impl AircraftType {
    /// Those built in, in the order of `--plane 1` to `--plane 6`.
    pub const ALL: &[Self] = PLACES.split_at(STEMS.len()).0;

    pub(crate) const MOST: usize = PLACES.len();

    /// Those built in, and then those added.
    pub(crate) fn every() -> &'static [Self] {
        &PLACES[..Assets::in_use().aircraft.len()]
    }

    /// One less than its number for `--plane`.
    pub fn index(self) -> usize {
        self as usize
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
        let name = STORED_NAMES.get(self.index()).copied().unwrap_or_else(|| self.file_stem());
        serializer.serialize_unit_variant("AircraftType", *self as u32, name)
    }
}

impl<'de> Deserialize<'de> for AircraftType {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_enum("AircraftType", STORED_NAMES, Reader)
    }
}

struct Reader;

/// Some formats keep a variant's number, and not its name.
#[derive(Deserialize)]
#[serde(untagged)]
enum Stored {
    Number(usize),
    Name(String),
}

impl<'de> Visitor<'de> for Reader {
    type Value = AircraftType;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "a type of aircraft")
    }

    fn visit_enum<A: EnumAccess<'de>>(self, data: A) -> Result<AircraftType, A::Error> {
        let (stored, rest) = data.variant()?;
        rest.unit_variant()?;
        let kind = match stored {
            Stored::Number(index) => {
                AircraftType::every().get(index).copied().ok_or(format!("no type is number {index}"))
            }
            Stored::Name(name) => {
                AircraftType::named(&name).ok_or(format!("it needs the --data folder that has aircraft/{name}.toml"))
            }
        };
        kind.map_err(A::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use serde::de::value::{Error, U32Deserializer};

    use super::*;

    #[test]
    fn a_type_is_a_plain_enum_to_casts_and_to_serde() {
        for (index, &kind) in AircraftType::ALL.iter().enumerate() {
            assert_eq!((kind as usize, serde_json::to_value(kind).unwrap()), (index, format!("{kind:?}").into()));
            assert_eq!(AircraftType::deserialize(U32Deserializer::<Error>::new(index as u32)), Ok(kind));
        }
        let error = serde_json::from_str::<AircraftType>(r#""zero""#).unwrap_err();
        assert!(error.to_string().contains("aircraft/zero.toml"));
    }
}
