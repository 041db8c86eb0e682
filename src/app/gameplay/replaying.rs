//! The controls of a game that is a recording.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use glam::Vec2;

use super::{Gameplay, Source};
use crate::app::replay::Replay;
use crate::assets::Content;
use crate::assets::controls::Control;
use crate::formats::Storage;
use crate::sim::TICKS_PER_S;

const SKIP_TICKS: i64 = 5 * TICKS_PER_S as i64;

impl Gameplay {
    pub fn watch(storage: &dyn Storage, path: &Path, content: &Arc<Content>) -> Result<Self> {
        let replay = Replay::open(storage, path, content)?;
        let time = replay.playback.time;
        let mut gameplay = Self::of(Source::Replay(replay.into()), time);
        gameplay.watching.follows_hero = true;
        Ok(gameplay)
    }

    pub(super) fn play_tick(&mut self) {
        if let Source::Replay(replay) = &mut self.source
            && !replay.step(&mut self.renderer)
        {
            replay.timeline.paused = true;
            self.pacer.rest_on_the_tick();
        }
    }

    pub fn seek(&mut self, tick: u64) {
        let Source::Replay(replay) = &mut self.source else { return };
        replay.seek(&mut self.renderer, tick);
        self.watching.start_afresh(&self.renderer.now);
        self.pacer.rest_on_the_tick();
    }

    pub fn scrub_to(&mut self, share: f32) {
        if let Source::Replay(replay) = &mut self.source {
            replay.wanted_tick = Some(replay.timeline.tick_at(share));
        }
    }

    /// Right and left skip, and up and down change the speed.
    pub fn shuttle(&mut self, towards: Vec2) {
        let Source::Replay(replay) = &mut self.source else { return };
        if towards.x == 0.0 {
            replay.change_speed(-towards.y as isize);
        } else {
            let from = replay.wanted_tick.unwrap_or(self.renderer.now.tick);
            replay.wanted_tick = Some(from.saturating_add_signed(SKIP_TICKS * towards.x as i64));
        }
    }

    /// At the end, it starts again.
    pub fn pause_or_play(&mut self) {
        let Source::Replay(replay) = &mut self.source else { return };
        replay.timeline.paused ^= true;
        if !replay.timeline.paused && self.renderer.now.tick == *replay.playback.ticks().end() {
            self.seek(0);
        }
    }

    /// Returns whether the control has a meaning of its own in a replay.
    pub(super) fn act_in_replay(&mut self, control: Control) -> bool {
        let Source::Replay(replay) = &mut self.source else { return false };
        let tick = self.renderer.now.tick;
        match control {
            Control::FastTime => replay.timeline.speed = if replay.timeline.speed == 1.0 { 4.0 } else { 1.0 },
            Control::RudderLeft | Control::RudderRight => {
                if let Some((tick, id)) = replay.loss_near(tick, control == Control::RudderRight) {
                    self.seek(tick);
                    self.point_camera(self.watching.view, Some(id));
                }
            }
            Control::NextTarget => {
                if replay.playback.watch_next_player() {
                    self.seek(tick);
                }
            }
            Control::ViewSelf if self.renderer.now.hero().is_some() && self.watching.riding.is_none() => {
                self.watching.as_spectator ^= true;
                self.watching.view = None;
            }
            _ => return false,
        }
        true
    }
}
