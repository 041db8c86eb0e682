//! Recordings: the views of a battle, with its whole country, and never its inputs.
//!
//! A recording is a [`Header`] and then reels of a few seconds, each of which can be played with the header
//! alone. So a seek reads one reel, and a file that was cut short loses only its last. What moves is kept in tables,
//! and what changes seldom in logs.

pub mod acmi;
mod columns;
mod file;
mod flights;
mod log;
mod playback;
mod projection;
mod recorder;
mod table;
mod tracker;
mod v1;
mod writer;

use serde::{Deserialize, Serialize};

use super::schema::{Speed, battle, guests, land, mission, views, world};
use crate::pilot::Intent;
use crate::sim::{Aircraft, Lot, TICKS_PER_S, Target};
pub use file::{FORMAT, check_replaceable, is_recording};
use flights::Flight;
pub use playback::{Playback, Summary};
pub use recorder::{Circumstances, FileRecorder};
use table::Table;
pub use table::{Column, Motion, Recorded};

pub const EXTENSION: &str = "rec";
const REEL_TICKS: u16 = 3 * TICKS_PER_S as u16;

/// Ticks since a reel began.
type Offset = u16;

#[derive(Serialize, Deserialize)]
struct Header {
    contest: views::Contest,
    title: Option<mission::Text>,
    seed: u64,
    time: mission::TimeOfDay,
    /// A battle that was taken up from a save does not begin at 0.
    first_tick: u64,
    /// These are the stems of the types of aircraft, in the order of their numbers in the tables.
    types: Vec<String>,
    terrain: land::Terrain,
    country: land::Country,
    rules: world::Rules,
    wind: Speed,
    /// These are the aircraft's scores until then.
    scores: Vec<battle::Score>,
    /// This is everything as it was at the first tick. A reel leaves out whatever is still so.
    opening: Cast,
}

#[derive(Default, Serialize, Deserialize)]
struct Cast {
    aircraft: Table<Aircraft>,
    intents: Table<Intent>,
    targets: Table<Target>,
    lots: Table<Lot>,
}

/// The part of a reel that is read when the file is opened.
#[derive(Default, Serialize, Deserialize)]
struct Digest {
    ticks: Offset,
    /// The events that count towards the scores or leave a mark on the land.
    lasting: Vec<(Offset, views::Event)>,
}

#[derive(Default, Serialize, Deserialize)]
struct Reel {
    cast: Cast,
    bullets: Table<Flight>,
    bombs: Table<Flight>,
    fleeting: Vec<(Offset, views::Event)>,
    /// A robot's debug text for an aircraft, at the start and whenever it changes.
    texts: Vec<(Offset, u32, String)>,
    /// A reel of version 1 has none of the rest.
    #[serde(default)]
    messages: Vec<(Offset, mission::Text)>,
    #[serde(default)]
    boards: Vec<(Offset, views::Board)>,
    #[serde(default)]
    players: Vec<(Offset, Vec<views::Player>)>,
    #[serde(default)]
    talk: Vec<(Offset, guests::Talk)>,
}

#[cfg(test)]
mod tests;
