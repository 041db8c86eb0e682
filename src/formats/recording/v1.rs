//! The header of a version 1 recording, and its migration. Its reels are those of version 2, without the logs.

use serde::Deserialize;

use crate::formats::schema::{Speed, battle, land, mission, views, world};
use crate::pilot::Activity;
use crate::session::robot_name::short_name;
use crate::sim::AircraftId;
use crate::view::Snapshot;

#[derive(Deserialize)]
pub struct Header {
    mode: battle::Mode,
    mission: Option<mission::Text>,
    seed: u64,
    time: mission::TimeOfDay,
    first_tick: u64,
    #[serde(flatten)]
    names: Names,
    types: Vec<String>,
    terrain: land::Terrain,
    country: land::Country,
    rules: world::Rules,
    wind: Speed,
    opening: super::Cast,
}

/// Version 1 named its pilots once, and left it to the intents to say who had which aircraft.
#[derive(Deserialize)]
pub struct Names {
    player_name: String,
    robots: Vec<(String, Vec<u32>)>,
    entrants: Vec<String>,
}

impl Header {
    pub(super) fn migrate(self) -> (super::Header, Names) {
        let Self {
            mode,
            mission: title,
            seed,
            time,
            first_tick,
            mut names,
            types,
            terrain,
            country,
            rules,
            wind,
            opening,
        } = self;
        // It stored robots' whole commands, which may hold secrets and must go no further.
        names.entrants.truncate(2);
        for name in names.entrants.iter_mut().chain(names.robots.iter_mut().map(|it| &mut it.0)) {
            *name = short_name(name.strip_prefix("exec:").unwrap_or(name));
        }
        let contest = match mode {
            _ if !names.entrants.is_empty() => views::Contest::Duel,
            _ if title.is_some() => views::Contest::Mission,
            battle::Mode::Campaign => views::Contest::Campaign,
            battle::Mode::KillEmAll | battle::Mode::War => views::Contest::KillEmAll,
        };
        (
            super::Header {
                contest,
                title,
                seed,
                time,
                first_tick,
                types,
                terrain,
                country,
                rules,
                wind,
                scores: Vec::new(),
                opening,
            },
            names,
        )
    }
}

impl Names {
    /// Adds what can be known of the pilots to a snapshot that has only been posed.
    pub fn fill_in(&self, snapshot: &mut Snapshot) {
        let pilots =
            (0..snapshot.aircraft.len() as u32).zip(&snapshot.intents).map(|(id, it)| (AircraftId(id), it.activity));
        let name = |(id, activity): (AircraftId, Activity)| {
            let name = match activity {
                Activity::Player => Some(&self.player_name),
                Activity::Robot => self.robots.iter().find(|it| it.1.contains(&id.0)).map(|it| &it.0),
                _ => None,
            };
            Some((id, name.or(self.entrants.get(id.index()))?.clone()))
        };
        snapshot.board.names = pilots.clone().filter_map(name).collect();
        snapshot.flown = pilots.into_iter().find(|it| it.1 == Activity::Player).map(|it| it.0);
    }
}
