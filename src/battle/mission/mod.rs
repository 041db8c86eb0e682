//! Missions: what a file says ([`Mission`]), and how far it has got in a battle ([`Script`]).
//!
//! `docs/missions.md` explains every field.

pub mod condition;
mod fields;
mod forces;
mod generator;
mod placing;
mod reader;
mod script;
mod shelf;
mod survey;
mod trigger_reader;
mod triggers;

use glam::Vec2;
use serde::Serialize;

use crate::assets::{AircraftType, Biome, Kit, Text, TimeOfDay, Weather};
use crate::pilot::{Figure, Skill};
use crate::sim::{Camp, Realism, TargetKind};
use crate::terrain::AirfieldId;
use condition::Condition;
pub use generator::generate;
pub use script::{Area, Ending, Roll, Script, Tally};
pub use shelf::{read_all, read_text};

/// One mission may have this many units, from its start to its end.
pub const MAX_UNITS: usize = 2000;
const MAX_ACTIONS_PER_TICK: usize = 1000;
/// The limit holds for places, forces, counters, objectives and triggers, each on their own.
const MAX_ENTRIES: usize = 500;
pub const MAX_MEDALS: usize = 3;
pub const CHAPTERS: u32 = 4;
/// A trigger with no event looks at its condition this often.
const WATCH_TICKS: u64 = 15;

macro_rules! places_in_lists {
    ($($name:ident),*) => {$(
        /// A place in the mission's list of these.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
        pub struct $name(pub usize);
    )*};
}
places_in_lists!(PlaceId, ForceId, CounterId, SignalId);

impl ForceId {
    pub const PLAYER: Self = Self(0);
}

/// Names and line numbers are left out of the state hash, so that a copy of its file flies the same battle.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Mission {
    /// What `--mission` takes: the name of a built-in one, or the path of a file.
    #[serde(skip)]
    pub name: String,
    pub title: Text,
    pub briefing: Text,
    pub won: Option<Text>,
    pub lost: Option<Text>,
    /// Its place in the menu.
    pub number: u32,
    pub school: bool,
    /// The built-in chapters count from 1. With 0, it is in none.
    pub chapter: u32,
    pub medals: Vec<Medal>,
    pub seed: u64,
    pub time: TimeOfDay,
    pub biome: Biome,
    pub weather: Weather,
    /// With none, the player chooses.
    pub realism: Option<Realism>,
    /// Whether the airfields have their guns. If it is not said, those do that aircraft start on.
    pub flak: Option<bool>,
    pub objectives: Vec<Objective>,
    pub places: Vec<Place>,
    /// The player's is first.
    pub forces: Vec<Force>,
    pub counters: Vec<f32>,
    pub triggers: Vec<Trigger>,
}

/// It is earned if its condition holds as the mission is won.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Medal {
    pub text: Text,
    pub condition: Condition,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Place {
    #[serde(skip)]
    pub name: String,
    pub anchor: Anchor,
    pub at: Vec2,
    /// The height is above the ground.
    pub height: Option<f32>,
    pub radius: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Anchor {
    Map,
    /// `at` is along its runway and to the left.
    Airfield(AirfieldId),
    Village(usize),
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Force {
    pub unit: Unit,
    pub count: usize,
    pub camp: Camp,
    pub skill: Skill,
    pub at: PlaceId,
    pub heading: Option<f32>,
    pub bombs: bool,
    pub armour: f32,
    /// The tank starts this full, from 0 to 1.
    pub fuel: f32,
    pub kit: Kit,
    /// The first of its pilots goes by this name.
    #[serde(skip)]
    pub name: Option<String>,
    pub peaceful: bool,
    /// It waits for a trigger to spawn it.
    pub later: bool,
    pub order: Order,
    #[serde(skip)]
    pub line: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Unit {
    Aircraft(AircraftType),
    Target(TargetKind),
    /// Whatever buildings the country has at the place.
    Buildings,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum Order {
    Hold,
    Hunt,
    Land,
    Travel(Vec<PlaceId>),
    Patrol(Vec<PlaceId>),
    Attack(ForceId),
    Bomb(ForceId),
    Escort(ForceId),
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Objective {
    pub text: Text,
    pub aim: Option<Aim>,
    /// It takes the place of the aim's own test.
    pub until: Option<Condition>,
    pub signal: Option<SignalId>,
    /// A built-in pilot in the player's seat flies this, if there is no aim.
    pub figure: Option<Figure>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Aim {
    Reach(PlaceId),
    Destroy(ForceId),
    Protect(ForceId),
    Land,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Trigger {
    pub on: Occasion,
    pub condition: Option<Condition>,
    pub actions: Vec<Action>,
    pub repeats: bool,
    #[serde(skip)]
    pub line: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Occasion {
    /// These two are in ticks.
    Time(u64),
    Every(u64),
    Destroyed(ForceId),
    Entered(ForceId, PlaceId),
    Landed(ForceId),
    Signal(SignalId),
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum Action {
    Spawn(ForceId),
    Order(ForceId, Order),
    Message(Text),
    Set(CounterId, f32),
    Add(CounterId, f32),
    Emit(SignalId),
    /// Empties the tanks of a force.
    Drain(ForceId),
    /// A force changes sides.
    Turn(ForceId, Camp),
    End {
        won: bool,
        text: Option<Text>,
    },
}

impl Mission {
    pub fn player(&self) -> (Camp, AircraftType) {
        let force = &self.forces[ForceId::PLAYER.0];
        (force.camp, if let Unit::Aircraft(kind) = force.unit { kind } else { AircraftType::default() })
    }

    pub fn contents(&self) -> String {
        let units: usize = self.forces.iter().map(|it| it.count).sum();
        let (places, objectives, triggers) = (self.places.len(), self.objectives.len(), self.triggers.len());
        format!("places {places}, units {units}, objectives {objectives}, triggers {triggers}")
    }

    /// Everything that it may say to the player.
    #[cfg(test)]
    pub fn texts(&self) -> Vec<&Text> {
        let said = self.triggers.iter().flat_map(|it| &it.actions).filter_map(|action| match action {
            Action::Message(text) | Action::End { text: Some(text), .. } => Some(text),
            _ => None,
        });
        let own = [&self.title, &self.briefing].into_iter().chain(&self.won).chain(&self.lost);
        own.chain(self.objectives.iter().map(|it| &it.text))
            .chain(self.medals.iter().map(|it| &it.text))
            .chain(said)
            .collect()
    }
}

impl Order {
    /// A route must have a place in it.
    pub fn is_valid(&self) -> bool {
        !matches!(self, Self::Travel(route) | Self::Patrol(route) if route.is_empty())
    }
}

#[cfg(test)]
pub fn all_built_in() -> &'static [std::sync::Arc<Mission>] {
    static ALL: std::sync::LazyLock<Vec<std::sync::Arc<Mission>>> =
        std::sync::LazyLock::new(|| read_all(&crate::assets::Content::built_in()).unwrap());
    &ALL
}

#[cfg(test)]
pub fn built_in(name: &str) -> std::sync::Arc<Mission> {
    all_built_in().iter().find(|it| it.name == name).unwrap().clone()
}

#[cfg(test)]
mod force_tests;
#[cfg(test)]
mod tests;
