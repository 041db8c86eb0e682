//! A recording being watched: where it is, how fast it runs, and going elsewhere in it.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;

use super::Renderer;
use crate::assets::Content;
use crate::formats::Storage;
use crate::formats::recording::Playback;
use crate::hud::timeline::Timeline;
use crate::sim::{AircraftId, TICKS_PER_S};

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
    pub timeline: Timeline,
    /// The next frame goes here first. However often the pointer moves, there is one seek to a frame.
    pub wanted_tick: Option<u64>,
}

impl Replay {
    pub fn open(storage: &dyn Storage, path: &Path, content: &Arc<Content>) -> Result<Self> {
        let mut playback = Playback::open(storage, path, content)?;
        // At the end, everyone has arrived.
        playback.seek(u64::MAX);
        let marks = playback
            .losses()
            .filter_map(|(tick, id, _)| Some((tick, playback.view().aircraft.get(id.index())?.camp)))
            .collect();
        playback.seek(0);
        Ok(Self {
            timeline: Timeline { ticks: playback.ticks(), marks, paused: false, speed: 1.0 },
            playback,
            wanted_tick: None,
        })
    }

    pub fn change_speed(&mut self, steps: isize) {
        let present = SPEEDS.iter().position(|&it| it == self.timeline.speed).unwrap_or_default();
        self.timeline.speed = SPEEDS[present.saturating_add_signed(steps).min(SPEEDS.len() - 1)];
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

    /// Goes to this tick, or to the nearest that there is.
    pub fn seek(&mut self, renderer: &mut Renderer, tick: u64) {
        let tick = tick.min(*self.playback.ticks().end());
        let run_up = RUN_UP_TICKS.min(RUN_UP_AIRCRAFT / self.playback.view().aircraft.len() as u64);
        self.playback.seek(tick.saturating_sub(run_up));
        let mut history: Vec<_> = self.playback.history().rev().take(REMEMBERED_EVENTS).collect();
        history.reverse();
        renderer.start_afresh(self.playback.view().clone(), &history);
        while self.playback.view().tick < tick && self.step(renderer) {}
        self.wanted_tick = None;
    }

    /// Returns whether there was another tick.
    pub fn step(&mut self, renderer: &mut Renderer) -> bool {
        let has_another = self.playback.step();
        if has_another {
            renderer.take(self.playback.view().clone());
        }
        // A damaged reel is found only when it is reached.
        self.timeline.ticks = self.playback.ticks();
        has_another
    }
}
