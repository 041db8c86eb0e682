//! A recording being watched: where it is, how fast it runs, and going elsewhere in it.

use std::path::Path;

use anyhow::Result;

use super::Renderer;
use crate::battle::Battle;
use crate::formats::recording::Playback;
use crate::pilot::Activity;
use crate::sim::{Aircraft, AircraftId, Camp, TICKS_PER_S};

const SPEEDS: [f32; 8] = [0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0];
/// A seek plays up to its tick unseen from this much earlier, so that smoke and fire are there. A large battle
/// gets only as many ticks as make this many aircraft's.
const RUN_UP_TICKS: u64 = 5 * TICKS_PER_S as u64;
const RUN_UP_AIRCRAFT: u64 = 30_000;
/// Older events than this many have left no mark that the scene would keep.
const REMEMBERED_EVENTS: usize = 900;
/// Going to a loss starts this long before it.
const LEAD_IN_TICKS: u64 = 5 * TICKS_PER_S as u64;

pub struct Replay {
    pub playback: Playback,
    pub paused: bool,
    pub speed: f32,
    /// When each aircraft was lost, and its camp.
    pub marks: Vec<(u64, Camp)>,
}

impl Replay {
    pub fn open(path: &Path) -> Result<(Self, Battle)> {
        let (mut playback, mut battle) = Playback::open(path)?;
        // At the end, everyone has arrived.
        playback.leap_to(&mut battle, u64::MAX);
        let marks = playback
            .losses()
            .filter_map(|(tick, id, _)| Some((tick, battle.aircraft().get(id.index())?.camp)))
            .collect();
        playback.leap_to(&mut battle, 0);
        Ok((Self { playback, paused: false, speed: 1.0, marks }, battle))
    }

    pub fn change_speed(&mut self, steps: isize) {
        let present = SPEEDS.iter().position(|&it| it == self.speed).unwrap_or_default();
        self.speed = SPEEDS[present.saturating_add_signed(steps).min(SPEEDS.len() - 1)];
    }

    /// How far through the recording a tick is, from 0 to 1.
    pub fn share_at(&self, tick: u64) -> f32 {
        let (first, last) = self.playback.ticks().into_inner();
        (tick.saturating_sub(first) as f32 / (last - first).max(1) as f32).min(1.0)
    }

    pub fn tick_at(&self, share: f32) -> u64 {
        let (first, last) = self.playback.ticks().into_inner();
        first + (f64::from(share.clamp(0.0, 1.0)) * (last - first) as f64) as u64
    }

    /// Where to go to see the next loss or the one before, and whom to watch.
    pub fn loss_near(&self, tick: u64, onwards: bool) -> Option<(u64, AircraftId)> {
        let first = *self.playback.ticks().start();
        let mut cues = self
            .playback
            .losses()
            .map(|(at, lost, by)| (at.saturating_sub(LEAD_IN_TICKS).max(first), by.unwrap_or(lost)));
        // Pressed again at once, it goes further back.
        if onwards { cues.find(|it| it.0 > tick) } else { cues.rfind(|it| it.0 + u64::from(TICKS_PER_S) < tick) }
    }

    /// Or to the nearest tick that there is.
    pub fn seek(&mut self, battle: &mut Battle, renderer: &mut Renderer, tick: u64) {
        let tick = tick.min(*self.playback.ticks().end());
        let run_up = RUN_UP_TICKS.min(RUN_UP_AIRCRAFT / battle.aircraft().len() as u64);
        self.playback.leap_to(battle, tick.saturating_sub(run_up));
        let mut history: Vec<_> = self.playback.history(&battle.world).rev().take(REMEMBERED_EVENTS).collect();
        history.reverse();
        renderer.start_afresh(battle, &history);
        while battle.world.tick < tick && self.step(battle, renderer) {}
    }

    /// Returns whether there was another tick.
    pub fn step(&mut self, battle: &mut Battle, renderer: &mut Renderer) -> bool {
        let you = flown_by(battle, Activity::Player).next().map(|it| it.id);
        self.playback.step(battle).then(|| renderer.observe_as(battle, you, None)).is_some()
    }
}

/// The player's aircraft, or else a robot's.
pub fn hero_of(battle: &Battle) -> Option<AircraftId> {
    let robots = flown_by(battle, Activity::Robot).filter(|it| it.is_alive());
    flown_by(battle, Activity::Player).chain(robots).next().map(|it| it.id)
}

fn flown_by(battle: &Battle, activity: Activity) -> impl Iterator<Item = &Aircraft> {
    battle.aircraft().iter().filter(move |it| battle.intent(it.id).activity == activity)
}
