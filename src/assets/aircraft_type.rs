//! The types of aircraft: six built in, and those that a data folder adds.

use serde::Serialize;

/// A type of aircraft.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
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
    /// One that the battle's data folder adds. They are counted from 0, in the order of their files' names.
    #[non_exhaustive]
    Added(u8),
}

impl AircraftType {
    /// The built-in types, in the order of `--plane 1` to `--plane 6`.
    pub const ALL: &[Self] =
        &[Self::Dewoitine, Self::Corsair, Self::Moshito, Self::Bogoplane, Self::Spitflame, Self::Snophill];
    /// These are the stems of the built-in types' files, in the same order.
    pub(crate) const STEMS: [&str; 6] = ["dewoitine", "corsair", "moshito", "bogoplane", "spitflame", "snophill"];
    pub(crate) const MOST: usize = 32;

    /// One less than its number for `--plane`.
    pub fn index(self) -> usize {
        match self {
            Self::Dewoitine => 0,
            Self::Corsair => 1,
            Self::Moshito => 2,
            Self::Bogoplane => 3,
            Self::Spitflame => 4,
            Self::Snophill => 5,
            Self::Added(number) => Self::ALL.len() + usize::from(number),
        }
    }

    /// Reverses [`Self::index`].
    pub(crate) fn at(index: usize) -> Self {
        Self::ALL.get(index).copied().unwrap_or_else(|| Self::Added((index - Self::ALL.len()) as u8))
    }
}
