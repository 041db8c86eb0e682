//! A battle of bots, flown as fast as it goes and checked all the way.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::watchdog::{Violation, Watchdog};
use crate::battle::mission::Ending;
use crate::battle::{Battle, Outcome, Score};
use crate::session::{Conclusion, Forfeit, Session, Squadron, Tally};
use crate::sim::{AircraftId, Camp, Event, Situation, ticks_in};

/// One line of `soak --json`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SoakResult {
    pub seed: u64,
    pub sim_seconds: f64,
    pub aircraft_seconds: f64,
    pub state_hash: String,
    #[serde(flatten)]
    pub score: Score,
    pub violations: Vec<Violation>,
    #[serde(default)]
    pub winner: Option<String>,
    #[serde(default)]
    pub camps: BTreeMap<String, Score>,
    #[serde(default)]
    pub types: BTreeMap<String, Score>,
    /// Buildings, tanks and zeppelins that fell, by kind.
    #[serde(default)]
    pub destroyed: BTreeMap<String, u64>,
    #[serde(default)]
    pub bounties_paid: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mission: Option<MissionResult>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub war: Option<WarResult>,
    /// They are in the order of their flags.
    #[serde(default)]
    pub robots: Vec<RobotResult>,
    /// The program's version.
    #[serde(default)]
    pub version: Option<String>,
    /// All that shaped the battle but its seed, in one spelling.
    #[serde(default)]
    pub flags: Option<String>,
    /// Forfeits keep the robots' last words, which are for their author and no part of the result.
    #[serde(skip)]
    pub forfeits: Vec<Forfeit>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RobotResult {
    pub name: String,
    pub camp: String,
    pub ids: Vec<AircraftId>,
    pub outcome: Conclusion,
    pub forfeited: bool,
    #[serde(flatten)]
    pub tally: Tally,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MissionResult {
    pub name: String,
    pub objectives_done: usize,
    /// This is missing if time ran out first.
    pub won: Option<bool>,
    /// The words of the trigger that ended it, if one did.
    #[serde(default)]
    pub reason: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WarResult {
    /// Airfields changed hands this many times.
    pub captures: u32,
    /// Each camp held this many at the end.
    pub airfields: BTreeMap<String, usize>,
}

/// `watch` sees the battle after every tick.
pub fn soak(session: &mut Session, seconds: f64, mut watch: impl FnMut(&Battle)) -> SoakResult {
    let (mut watchdog, mut destroyed, mut bounties_paid) = (Watchdog::new(session.battle()), BTreeMap::new(), 0);
    while session.battle().world.tick < ticks_in(seconds) && !session.battle().is_over() {
        session.step();
        let battle = session.battle();
        for &event in &battle.world.events {
            match event {
                Event::TargetDestroyed { target, .. } | Event::TargetShelled { target, .. } => {
                    *destroyed.entry(battle.world.target(target).kind.name().to_owned()).or_default() += 1
                }
                Event::BountyClosed { paid_to: Some(_), .. } => bounties_paid += 1,
                _ => {}
            }
        }
        watchdog.check(battle);
        watch(battle);
    }
    let battle = session.battle();
    let forfeited = |it: &Forfeit| Violation {
        kind: "forfeit".into(),
        at_seconds: it.seconds,
        aircraft: None,
        detail: it.headline(),
    };
    watchdog.violations.splice(..0, session.forfeits().map(forfeited));
    let by_camp = Camp::ALL.map(|camp| (camp.name().to_owned(), battle.score(|it| it.camp == camp)));
    let by_type = battle
        .world
        .content
        .airframes
        .iter()
        .map(|frame| (frame.spec.name.clone(), battle.score(|it| it.kind == frame.kind)));
    let robot = |it: &Squadron| RobotResult {
        name: it.controller.name(),
        camp: it.camp(battle).name().to_owned(),
        ids: it.seats.clone(),
        outcome: it.conclusion(battle, battle.outcome()),
        forfeited: it.controller.forfeit().is_some(),
        tally: it.tally(battle),
    };
    SoakResult {
        seed: battle.setup().seed,
        sim_seconds: battle.seconds(),
        aircraft_seconds: battle.aircraft_seconds(),
        state_hash: format!("{:016x}", session.state_hash()),
        score: battle.score(|_| true),
        violations: watchdog.violations,
        winner: if let Some(Outcome::Won(camp)) = battle.outcome() { Some(camp.name().to_owned()) } else { None },
        camps: by_camp.into(),
        types: by_type.collect(),
        destroyed,
        bounties_paid,
        war: battle.world.theatre.as_ref().map(|it| WarResult {
            captures: it.captures,
            airfields: Camp::ALL.map(|camp| (camp.name().to_owned(), battle.world.holders.airfields_of(camp))).into(),
        }),
        robots: session.squadrons().iter().map(robot).collect(),
        version: None,
        flags: None,
        forfeits: session.forfeits().cloned().collect(),
        mission: battle.script().map(|script| MissionResult {
            name: script.mission.name.clone(),
            objectives_done: script.objective,
            won: script.ending.as_ref().map(|it| matches!(it, Ending::Won(_))),
            reason: script.ending.as_ref().and_then(|it| match it {
                Ending::Won(text) | Ending::Lost(text) => text.as_ref().map(|it| it.english.clone()),
                Ending::Broken(limit) => Some(limit.clone()),
            }),
        }),
    }
}
