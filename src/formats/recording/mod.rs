//! Recordings: the states and events of a battle, with its whole country, and never its inputs.
//!
//! A recording is a [`Header`] and then reels of a few seconds, each of which can be played with the header
//! alone. So a seek reads one reel, and a file that was cut short loses only its last.

pub mod acmi;
mod columns;
mod file;
mod flights;
mod playback;
mod recorder;
mod soundness;
mod table;
mod tracker;

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::assets::{Text, TimeOfDay};
use crate::battle::Mode;
use crate::pilot::Intent;
use crate::sim::{Aircraft, AircraftId, Country, Event, Lot, Rules, TICKS_PER_S, Target};
use crate::terrain::Terrain;
pub use file::{FORMAT, check_replaceable, is_recording};
use flights::Flight;
pub use playback::{Playback, Summary};
pub use recorder::{Circumstances, Recorder};
use table::Table;

pub const EXTENSION: &str = "rec";
const REEL_TICKS: u16 = 3 * TICKS_PER_S as u16;

/// Ticks since a reel began.
type Offset = u16;

#[derive(Serialize, Deserialize)]
pub struct Header {
    pub mode: Mode,
    pub mission: Option<Text>,
    pub seed: u64,
    pub time: TimeOfDay,
    /// A battle that was taken up from a save does not begin at 0.
    pub first_tick: u64,
    player_name: String,
    /// Each robot's name, and its aircraft.
    robots: Vec<(String, Vec<AircraftId>)>,
    /// In a duel, by aircraft.
    #[serde(default)]
    pub entrants: Vec<String>,
    /// What the numbers of the types of aircraft stand for. With none, they are the built-in six.
    #[serde(default)]
    types: Vec<String>,
    terrain: Arc<Terrain>,
    country: Arc<Country>,
    rules: Rules,
    wind: Vec3,
    /// Everything as it was at the first tick. A reel leaves out whatever is still so.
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
    /// Those that count towards the scores or leave a mark on the land.
    lasting: Vec<(Offset, Event)>,
}

#[derive(Default, Serialize, Deserialize)]
struct Reel {
    cast: Cast,
    bullets: Table<Flight>,
    bombs: Table<Flight>,
    fleeting: Vec<(Offset, Event)>,
    /// A robot's debug text for an aircraft, at the start and whenever it changes.
    texts: Vec<(Offset, AircraftId, String)>,
}

/// What a live battle would ask its pilots.
#[derive(Default)]
pub struct Notes {
    /// In the order of aircraft ids.
    pub intents: Vec<Intent>,
    pub texts: BTreeMap<AircraftId, String>,
}

#[cfg(test)]
mod tests;
