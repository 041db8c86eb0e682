//! A task with its options, checked from the keywords that a user gave.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, bail, ensure};

use super::reward::Term;
use crate::assets::{AircraftType, Weather};
use crate::battle::duel::{MAX_TEAM, Start};
use crate::battle::{Mode, Setup};
use crate::lab::duel::ROUND_S;
use crate::pilot::Skill;
use crate::pilot::learner::{Actions, Schooling, Task};
use crate::sim::{BareLand, Realism, Sensing, ticks_in};
use crate::terrain::Terrain;

const SECONDS: RangeInclusive<f64> = 0.1..=3600.0;
const WEIGHTS: RangeInclusive<f64> = -1e6..=1e6;
/// This many lands are kept for the scenarios to come.
const LANDS_KEPT: usize = 8;

/// Whatever is left out is the task's usual. `docs/learning.md` explains each.
#[derive(Clone, Debug, Default)]
pub struct Keywords {
    pub actions: Option<String>,
    pub plane: Option<String>,
    pub opponent_plane: Option<String>,
    pub skill: Option<String>,
    pub realism: Option<String>,
    pub sensing: Option<String>,
    pub weather: Option<String>,
    pub start: Option<String>,
    pub team: Option<i128>,
    pub seconds: Option<f64>,
    pub land_seed: Option<i128>,
    pub reward_weights: BTreeMap<String, f64>,
    /// Whether policies fly a whole team, and with no `skill` the other too. Otherwise one flies its leader.
    pub is_multi_agent: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Opening {
    Round(Start),
    LinedUp,
    Random,
}

#[derive(Debug)]
pub struct Scenario {
    pub(super) task: Task,
    /// A duel between teams is observed as a melee.
    pub(super) schooling: Schooling,
    pub(super) setup: Setup,
    pub(super) land: BareLand,
    /// With none, the rounds go through the types.
    pub(super) plane: Option<AircraftType>,
    pub(super) opponent_plane: Option<AircraftType>,
    pub(super) opening: Opening,
    pub(super) team: u32,
    /// Policies fly this many aircraft: the first team's, and then the second's.
    pub(super) agents: usize,
    pub(super) ticks: u64,
    pub(super) weights: Vec<(Term, f64)>,
}

impl Opening {
    fn name(self) -> &'static str {
        match self {
            Self::Round(start) => start.name(),
            Self::LinedUp => "lined-up",
            Self::Random => "random",
        }
    }
}

impl Scenario {
    /// `task` is its name with its version, like `Duel-v0`.
    pub fn new(task: &str, given: &Keywords) -> Result<Self> {
        let task: Task = serde_json::from_value(task.into()).context("task")?;
        let has_teams = matches!(task, Task::Duel | Task::Melee);
        for (keyword, is_given, applies) in [
            ("skill", given.skill.is_some(), task.is_air_combat()),
            ("opponent_plane", given.opponent_plane.is_some(), task.is_air_combat()),
            ("team", given.team.is_some(), has_teams),
        ] {
            ensure!(applies || !is_given, "{keyword} means nothing in {}", task.name());
        }
        let seed = within("land_seed", given.land_seed.unwrap_or(1), 0..=u64::MAX.into())? as u64;
        let setup = Setup {
            skill: choice("skill", &given.skill, Skill::ALL, Skill::name)?.unwrap_or(Skill::Rookie),
            realism: choice("realism", &given.realism, Realism::ALL, Realism::name)?.unwrap_or_default(),
            sensing: choice("sensing", &given.sensing, Sensing::ALL, Sensing::name)?.unwrap_or_default(),
            weather: choice("weather", &given.weather, Weather::ALL, Weather::name)?.unwrap_or_default(),
            ..Setup::new(Mode::KillEmAll, seed)
        };
        let rounds = |first: Start| {
            let others = Start::ALL.iter().copied().filter(move |&it| it != first);
            [first].into_iter().chain(others).map(Opening::Round).collect()
        };
        let (openings, usual_s): (Vec<Opening>, f64) = match task {
            Task::Duel => (rounds(Start::default()), ROUND_S as f64),
            Task::Gunnery => (rounds(Start::Offensive), 120.0),
            Task::Melee => (vec![Opening::LinedUp, Opening::Random], ROUND_S as f64),
            Task::Waypoints | Task::Landing | Task::Bombing => (vec![Opening::LinedUp, Opening::Random], 180.0),
        };
        let usual_team = if task == Task::Melee { 3 } else { 1 };
        let team = within("team", given.team.unwrap_or(usual_team), 1..=MAX_TEAM.into())? as u32;
        let observed = if team > 1 { Task::Melee } else { task };
        let actions = choice("actions", &given.actions, Actions::ALL, Actions::name)?.unwrap_or_default();
        let sides = if given.skill.is_some() { 1 } else { 2 };
        Ok(Self {
            task,
            schooling: Schooling { task: observed, actions },
            plane: plane("plane", &given.plane, &setup, task)?,
            opponent_plane: plane("opponent_plane", &given.opponent_plane, &setup, task)?,
            opening: choice("start", &given.start, &openings, Opening::name)?.unwrap_or(openings[0]),
            team,
            agents: if given.is_multi_agent && task == Task::Duel { sides * team as usize } else { 1 },
            ticks: ticks_in(within("seconds", given.seconds.unwrap_or(usual_s), SECONDS)?),
            weights: weights(observed, &given.reward_weights)?,
            land: land_of(seed),
            setup,
        })
    }

    pub fn schooling(&self) -> Schooling {
        self.schooling
    }

    pub fn team(&self) -> u32 {
        self.team
    }

    pub fn agents(&self) -> usize {
        self.agents
    }

    pub fn reward_weights(&self) -> impl Iterator<Item = (&'static str, f64)> {
        self.weights.iter().map(|it| (it.0.name(), it.1))
    }
}

/// A land takes longer to make than a hundred episodes take to fly, so all scenarios with one seed share it.
fn land_of(seed: u64) -> BareLand {
    static LANDS: Mutex<Vec<(u64, BareLand)>> = Mutex::new(Vec::new());
    let mut lands = LANDS.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, land)) = lands.iter().find(|it| it.0 == seed) {
        return land.clone();
    }
    let land = BareLand::of(Terrain::generate(seed));
    lands.insert(0, (seed, land.clone()));
    lands.truncate(LANDS_KEPT);
    land
}

pub fn within<T: PartialOrd + Display>(keyword: &str, value: T, range: RangeInclusive<T>) -> Result<T> {
    ensure!(range.contains(&value), "{keyword} is {value}: give a number from {} to {}", range.start(), range.end());
    Ok(value)
}

pub fn choice<T: Copy>(
    keyword: &str,
    given: &Option<String>,
    all: &[T],
    name: fn(T) -> &'static str,
) -> Result<Option<T>> {
    let Some(given) = given else { return Ok(None) };
    let found = all.iter().copied().find(|&it| name(it).eq_ignore_ascii_case(given.trim()));
    let names = || all.iter().map(|&it| name(it)).collect::<Vec<_>>().join(", ");
    found.map(Some).with_context(|| format!("{keyword} is {given:?}: give one of {}", names()))
}

/// A type goes by its name, or by its number as for `--plane`.
fn plane(keyword: &str, given: &Option<String>, setup: &Setup, task: Task) -> Result<Option<AircraftType>> {
    let (Some(given), content) = (given, &setup.content) else { return Ok(None) };
    let numbered = given.trim().parse::<usize>().ok().and_then(|it| content.airframes.get(it.checked_sub(1)?));
    let Some(frame) = numbered.or(content.airframe_named(given.trim())) else {
        let names: Vec<&str> = content.airframes.iter().map(|it| it.spec.stem.as_str()).collect();
        bail!("{keyword} is {given:?}: give a number from 1 to {}, or one of {}", names.len(), names.join(", "));
    };
    ensure!(task != Task::Bombing || !frame.spec.bombs.racks.is_empty(), "{keyword} is {given:?}, which has no bombs");
    Ok(Some(frame.kind))
}

fn weights(task: Task, given: &BTreeMap<String, f64>) -> Result<Vec<(Term, f64)>> {
    let mut weights = Term::of(task);
    let terms: Vec<Term> = weights.iter().map(|it| it.0).collect();
    for (name, &weight) in given {
        let term = choice("a key of reward_weights", &Some(name.clone()), &terms, Term::name)?;
        for entry in weights.iter_mut().filter(|it| Some(it.0) == term) {
            entry.1 = within(&format!("reward_weights[{name:?}]"), weight, WEIGHTS)?;
        }
    }
    Ok(weights)
}
