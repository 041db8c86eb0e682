//! The scores of a battle, kept from its events alone.

use std::iter::Sum;

use serde::{Deserialize, Serialize};

use crate::sim::{Event, LossCause, Situation};

/// Aircraft lost, by cause.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Losses {
    /// See [`LossCause::ShotDown`].
    pub shot_down: u64,
    /// See [`LossCause::GroundFire`].
    pub ground_fire: u64,
    /// See [`LossCause::Collision`].
    pub collision: u64,
    /// See [`LossCause::Crashed`].
    pub crashed: u64,
    /// See [`LossCause::OutOfFuel`].
    pub out_of_fuel: u64,
}

/// What one aircraft and its replacements did and suffered, or the sum of that over several.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Score {
    /// Aircraft sent into the battle.
    pub aircraft: u64,
    /// Of those, the ones still in it.
    pub alive: u64,
    /// The aircraft that were lost.
    pub losses: Losses,
    /// Take-offs from the ground.
    pub takeoffs: u64,
    /// Full stops on a runway.
    pub landings: u64,
    /// The rounds that were fired.
    pub shots: u64,
    /// Rounds that struck an aircraft.
    pub hits: u64,
    /// The bombs that were dropped.
    pub bombs_dropped: u64,
    /// Bombs that burst within reach of an enemy target.
    pub bombs_on_target: u64,
    /// The enemies that were shot down.
    #[serde(default)]
    pub kills: u64,
    /// The hits that struck a friend.
    #[serde(default)]
    pub friendly_hits: u64,
}

impl Losses {
    /// Counts the losses, whatever their cause.
    pub fn total(&self) -> u64 {
        self.by_cause().iter().fold(0, |sum, (_, count)| sum.saturating_add(*count))
    }

    pub(crate) fn by_cause(&self) -> [(&'static str, u64); 5] {
        use LossCause::*;
        let mut losses = *self;
        [ShotDown, GroundFire, Collision, Crashed, OutOfFuel].map(|cause| (cause.name(), *losses.of(cause)))
    }

    fn of(&mut self, cause: LossCause) -> &mut u64 {
        match cause {
            LossCause::ShotDown => &mut self.shot_down,
            LossCause::GroundFire => &mut self.ground_fire,
            LossCause::Collision => &mut self.collision,
            LossCause::Crashed => &mut self.crashed,
            LossCause::OutOfFuel => &mut self.out_of_fuel,
        }
    }
}

impl Score {
    pub(crate) const FRESH: Self = Self {
        aircraft: 1,
        alive: 1,
        losses: Losses { shot_down: 0, ground_fire: 0, collision: 0, crashed: 0, out_of_fuel: 0 },
        takeoffs: 0,
        landings: 0,
        shots: 0,
        hits: 0,
        bombs_dropped: 0,
        bombs_on_target: 0,
        kills: 0,
        friendly_hits: 0,
    };

    /// Each count goes by its name in JSON.
    pub(crate) fn by_name(mut self) -> impl Iterator<Item = (&'static str, u64)> {
        let names = [
            "aircraft",
            "alive",
            "losses.shot_down",
            "losses.ground_fire",
            "losses.collision",
            "losses.crashed",
            "losses.out_of_fuel",
            "takeoffs",
            "landings",
            "shots",
            "hits",
            "bombs_dropped",
            "bombs_on_target",
            "kills",
            "friendly_hits",
        ];
        names.into_iter().zip(self.counts().map(|it| *it))
    }

    fn counts(&mut self) -> [&mut u64; 15] {
        let Losses { shot_down, ground_fire, collision, crashed, out_of_fuel } = &mut self.losses;
        [
            &mut self.aircraft,
            &mut self.alive,
            shot_down,
            ground_fire,
            collision,
            crashed,
            out_of_fuel,
            &mut self.takeoffs,
            &mut self.landings,
            &mut self.shots,
            &mut self.hits,
            &mut self.bombs_dropped,
            &mut self.bombs_on_target,
            &mut self.kills,
            &mut self.friendly_hits,
        ]
    }
}

impl Sum for Score {
    fn sum<I: Iterator<Item = Self>>(scores: I) -> Self {
        scores.fold(Self::default(), |mut sum, mut score| {
            // Scores are also read from users' files, so they may be any size.
            for (sum, count) in sum.counts().into_iter().zip(score.counts()) {
                *sum = sum.saturating_add(*count);
            }
            sum
        })
    }
}

/// `scores` are in the order of aircraft ids.
pub fn count_events(scores: &mut [Score], world: &impl Situation, events: &[Event]) {
    let friends = |one, other| world.aircraft(one).camp == world.aircraft(other).camp;
    for &event in events {
        match event {
            Event::Fired { by } => scores[by.index()].shots += 1,
            Event::Hit { by, victim, .. } => {
                scores[by.index()].hits += 1;
                scores[by.index()].friendly_hits += u64::from(friends(by, victim));
            }
            Event::BombDropped { by } => scores[by.index()].bombs_dropped += 1,
            Event::BombBurst { by, on_target, .. } => scores[by.index()].bombs_on_target += u64::from(on_target),
            Event::Lost { aircraft, cause, by } => {
                scores[aircraft.index()].alive = 0;
                *scores[aircraft.index()].losses.of(cause) += 1;
                if let Some(by) = by.filter(|&by| cause == LossCause::ShotDown && !friends(by, aircraft)) {
                    scores[by.index()].kills += 1;
                }
            }
            Event::TookOff { aircraft } => scores[aircraft.index()].takeoffs += 1,
            Event::Landed { aircraft } => scores[aircraft.index()].landings += 1,
            Event::Replaced { aircraft } => {
                scores[aircraft.index()].aircraft += 1;
                scores[aircraft.index()].alive = 1;
            }
            _ => {}
        }
    }
}
