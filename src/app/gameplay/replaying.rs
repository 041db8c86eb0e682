//! A game that is a recording, and recording one that is not.

use std::path::Path;

use anyhow::Result;
use glam::Vec2;

use super::Gameplay;
use crate::app::replay::{Replay, hero_of};
use crate::assets::controls::Control;
use crate::formats::recording::{Circumstances, Recorder};
use crate::scene::camera::View;
use crate::sim::{AircraftId, TICKS_PER_S};

const SKIP_TICKS: i64 = 5 * TICKS_PER_S as i64;

impl Gameplay {
    pub fn record(&mut self, path: &Path, circumstances: &Circumstances) {
        self.recorders.push(Recorder::start(
            path,
            &self.battle,
            self.player.as_ref().map(|it| it.aircraft),
            circumstances,
        ));
    }

    pub(super) fn record_tick(&mut self) {
        let flown = self.player.as_ref().map(|it| it.aircraft);
        for recorder in &mut self.recorders {
            if let Err(error) = recorder.observe(&self.battle, flown) {
                self.recording_failed |= recorder.was_asked_for;
                self.complaints.push(format!("{error:#}"));
            }
        }
    }

    /// Returns whether it was being recorded.
    pub fn stop_recording(&mut self) -> bool {
        let recording = !self.recorders.is_empty();
        for recorder in self.recorders.drain(..) {
            let was_asked_for = recorder.was_asked_for;
            if let Err(error) = recorder.finish(&self.battle) {
                self.recording_failed |= was_asked_for;
                self.complaints.push(format!("{error:#}"));
            }
        }
        recording
    }

    pub fn watch(path: &Path) -> Result<Self> {
        let (replay, battle) = Replay::open(path)?;
        let mut gameplay = Self::of(battle, None, replay.playback.header.time);
        (gameplay.watching.hero, gameplay.replay) = (hero_of(&gameplay.battle), Some(replay));
        Ok(gameplay)
    }

    /// With no view or aircraft, the usual.
    pub fn point_camera(&mut self, view: Option<View>, follow: Option<AircraftId>) {
        self.watching.view = view.filter(|&it| it != View::Map);
        self.map = (view == Some(View::Map)).then(Default::default);
        self.watching.riding = follow.or(self.watching.riding).filter(|it| it.index() < self.battle.aircraft().len());
    }

    pub(super) fn play_tick(&mut self) {
        let Some(replay) = &mut self.replay else { return };
        if replay.step(&mut self.battle, &mut self.renderer) {
            self.watching.hero = hero_of(&self.battle);
        } else {
            self.battle.world.events.clear();
            (replay.paused, self.owed_ticks) = (true, 0.999);
        }
    }

    pub fn seek(&mut self, tick: u64) {
        let Some(replay) = &mut self.replay else { return };
        replay.seek(&mut self.battle, &mut self.renderer, tick);
        self.watching.start_afresh(&self.battle);
        (self.watching.hero, self.owed_ticks, self.wanted_tick) = (hero_of(&self.battle), 0.999, None);
    }

    /// However often the pointer moves, there is one seek to a frame.
    pub fn scrub_to(&mut self, share: f32) {
        self.wanted_tick = self.replay.as_ref().map(|it| it.tick_at(share));
    }

    /// Right and left skip, and up and down change the speed.
    pub fn shuttle(&mut self, towards: Vec2) {
        if towards.x == 0.0 {
            self.replay.iter_mut().for_each(|it| it.change_speed(-towards.y as isize));
        } else {
            let from = self.wanted_tick.unwrap_or(self.battle.world.tick);
            self.wanted_tick = Some(from.saturating_add_signed(SKIP_TICKS * towards.x as i64));
        }
    }

    /// At the end, it starts again.
    pub fn pause_or_play(&mut self) {
        let Some(replay) = &mut self.replay else { return };
        replay.paused ^= true;
        if !replay.paused && self.battle.world.tick == *replay.playback.ticks().end() {
            self.seek(0);
        }
    }

    /// Returns whether the control has a meaning of its own in a replay.
    pub(super) fn act_in_replay(&mut self, control: Control) -> bool {
        let Some(replay) = &mut self.replay else { return false };
        match control {
            Control::FastTime => replay.speed = if replay.speed == 1.0 { 4.0 } else { 1.0 },
            Control::RudderLeft | Control::RudderRight => {
                if let Some((tick, id)) = replay.loss_near(self.battle.world.tick, control == Control::RudderRight) {
                    self.seek(tick);
                    self.point_camera(self.watching.view, Some(id));
                }
            }
            Control::ViewSelf if self.watching.hero.is_some() && self.watching.riding.is_none() => {
                self.watching.as_spectator ^= true;
                self.watching.view = None;
            }
            _ => return false,
        }
        true
    }
}
