//! A game in progress: time and controls go in, and frames come out.
//!
//! [`Gameplay`] joins a source of views, live, recorded or served, to the renderer. Controls that change the battle go to its
//! session as actions, and the rest only move the camera or open an overlay.

mod controls;
mod drawing;
mod flying;
mod live;
mod pacer;
mod remote;
mod replaying;
mod skipping;
mod track;
mod watching;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use glam::Vec2;

use super::clock::Stopwatch;
use super::renderer::Renderer;
use super::replay::Replay;
use super::settings::Settings;
use crate::assets::{Content, TimeOfDay};
use crate::formats::save::{Encoded, Extras};
use crate::formats::{Folders, Storage};
use crate::gui::canvas::WHITE;
use crate::gui::words::Words;
use crate::hud::timings::Stage;
use crate::input::Held;
use crate::input::steering::Steering;
use crate::sim::Event;
use crate::view::{PlayerView, Snapshot};
use drawing::Overlays;
pub use live::{Live, Options};
use pacer::{FAST_TIME, Pacer, SKIP_TIME};
pub use remote::{Hosting, Remote};
use watching::Watching;

/// The last explosion is seen before the result covers it.
const RESULT_DELAY_S: f32 = 2.5;

pub enum Source {
    Live(Box<Live>),
    Replay(Box<Replay>),
    Remote(Box<Remote>),
}

pub struct Gameplay {
    pub source: Source,
    pub renderer: Renderer,
    pub time: TimeOfDay,
    pub overlays: Overlays,
    pub watching: Watching,
    pub stopwatch: Stopwatch,
    /// These are of every tick of the last [`Self::advance`].
    pub events: Vec<Event>,
    /// These are about its robots and its recordings, and stay until they are taken.
    pub complaints: Vec<String>,
    /// The player has flown through these places.
    pub track: Vec<Vec2>,
    pacer: Pacer,
    steering: Steering,
    /// This throttle lever moved during a frame with no tick in it.
    lever: Option<f32>,
    over_s: f32,
}

impl Gameplay {
    fn of(source: Source, time: TimeOfDay) -> Self {
        Self {
            renderer: Renderer::starting_at(source.view(), time),
            source,
            time,
            overlays: Overlays::default(),
            watching: Watching::default(),
            stopwatch: Stopwatch::default(),
            events: Vec::new(),
            complaints: Vec::new(),
            track: Vec::new(),
            pacer: Pacer::default(),
            steering: Steering::default(),
            lever: None,
            over_s: 0.0,
        }
    }

    pub fn new(options: &Options) -> Self {
        let (live, seated) = Live::start(options);
        let mut gameplay = Self::of(Source::Live(live.into()), options.time);
        gameplay.complaints.extend(seated.err().map(|it| it.to_string()));
        let hero = gameplay.live().filter(|_| options.setup.hero.is_some()).and_then(|it| it.battle().players_seat());
        gameplay.point_camera(options.view, hero.or(gameplay.view().hero()).filter(|_| gameplay.player().is_none()));
        gameplay
    }

    pub fn resume(storage: &dyn Storage, path: &Path, content: &Arc<Content>) -> Result<Self> {
        let (live, extras) =
            Live::resume(storage, path, content).with_context(|| format!("cannot open {}", path.display()))?;
        let mut gameplay = Self::of(Source::Live(live.into()), extras.time);
        (gameplay.steering.grip, gameplay.track) = (extras.grip, extras.track);
        Ok(gameplay)
    }

    /// A replay has nothing to save.
    pub fn encode(&self, automatic: bool) -> Result<Encoded> {
        let live = self.live().context("a replay cannot be saved")?;
        Encoded::of(
            &live.session,
            &Extras {
                time: self.time,
                career: live.career,
                grip: self.steering.grip,
                track: self.track.clone(),
                guests: Vec::new(),
            },
            automatic,
        )
    }

    /// Saves into a new file, as the player asks for it.
    pub fn save(&self, folders: &Folders) -> Result<PathBuf> {
        Ok(self.encode(false)?.write(folders, None)?.path)
    }

    /// Returns the latest tick.
    pub fn view(&self) -> &Snapshot {
        &self.renderer.now
    }

    pub fn live(&self) -> Option<&Live> {
        if let Source::Live(live) = &self.source { Some(live) } else { None }
    }

    pub fn live_mut(&mut self) -> Option<&mut Live> {
        if let Source::Live(live) = &mut self.source { Some(live) } else { None }
    }

    pub fn replay(&self) -> Option<&Replay> {
        if let Source::Replay(replay) = &self.source { Some(replay) } else { None }
    }

    /// Returns the player at this keyboard. The one in a replay does not count.
    pub fn player(&self) -> Option<&PlayerView> {
        self.view().player.as_ref().filter(|_| self.replay().is_none())
    }

    /// Returns that player while they have an aircraft.
    pub fn flyer(&self) -> Option<&PlayerView> {
        self.player().filter(|it| it.is_flying)
    }

    /// Returns what would start a live game afresh.
    pub fn options(&self) -> Option<Options> {
        let (live, terms) = (self.live()?, self.player().map(|it| it.terms).unwrap_or_default());
        Some(Options {
            time: self.time,
            terms,
            view: self.watching.view,
            robots: live.robots.clone(),
            ..Options::new(live.battle().setup().clone())
        })
    }

    pub fn set_time(&mut self, time: TimeOfDay) {
        (self.time, self.renderer) = (time, Renderer::starting_at(self.source.view(), time));
    }

    pub fn adopt(&mut self, settings: &Settings, words: &Words) {
        self.steering.adopt(settings.mouse, settings.mouse_speed, settings.mouse_inverted);
        (self.renderer.readouts, self.renderer.scene.shakes) = (settings.display, settings.shake);
        self.renderer.rig.field_of_view = settings.field_of_view.to_radians();
        (self.renderer.painter.scale, self.renderer.words) = (settings.render_scale, words.clone());
    }

    fn is_decided(&self) -> bool {
        self.live().is_some_and(|it| it.battle().is_over())
            || self.view().lobby.as_ref().is_some_and(|it| it.verdict.is_some())
    }

    pub fn is_over(&self) -> bool {
        self.is_decided() || self.player().is_some_and(|it| it.is_out)
    }

    pub fn shows_result(&self) -> bool {
        self.over_s > RESULT_DELAY_S
    }

    pub fn time_scale(&self) -> f32 {
        let live = if self.pacer.skip.is_some() {
            SKIP_TIME
        } else if self.pacer.fast {
            FAST_TIME
        } else {
            1.0
        };
        self.replay().map_or(live, |it| it.timeline.speed)
    }

    /// A player is given the time to read the list of keys.
    pub fn stands_still(&self) -> bool {
        self.replay().map_or(self.overlays.help_open && self.player().is_some() && self.live().is_some(), |it| {
            it.timeline.paused
        })
    }

    /// Passes a frame in which the battle stands still.
    pub fn wait(&mut self, seconds: f32) {
        self.stopwatch.timings.begin_frame();
        self.stopwatch.restart();
        self.events.clear();
        self.pacer.begin_frame(seconds);
    }

    /// Flies or plays as many ticks as `seconds` of real time call for.
    pub fn advance(&mut self, seconds: f32, held: &Held) {
        self.wait(seconds);
        (self.overlays.scores_open, self.lever) = (held.scores, held.lever.or(self.lever));
        if let Some(tick) = self.replay().and_then(|it| it.wanted_tick) {
            self.seek(tick);
        }
        // With nothing to fly, the stick turns the head.
        let steered = (held.stick + held.analogue).truncate() * -f32::from(self.replay().is_some());
        let held = &Held { look: held.look + steered, ..*held };
        match &mut self.overlays.map {
            Some(map) => map.scroll(held, self.pacer.frame_s),
            None => watching::look_around(&mut self.renderer.rig, held, self.pacer.frame_s),
        }
        if self.remote().is_some() {
            self.follow_the_server(held)
        } else {
            self.run_ticks(held)
        }
        match &mut self.source {
            Source::Live(live) => self.complaints.extend(live.take_complaints()),
            Source::Replay(replay) => self.complaints.extend(replay.playback.take_warnings()),
            Source::Remote(_) => {}
        }
        let is_over = if self.watching.as_spectator { self.is_decided() } else { self.is_over() };
        self.over_s = if is_over { self.over_s + self.pacer.frame_s } else { 0.0 };
        self.stopwatch.lap(Stage::Simulation);
    }

    fn run_ticks(&mut self, held: &Held) {
        self.pacer.run(if self.stands_still() { 0.0 } else { self.time_scale() });
        while self.pacer.take_tick() {
            let before = self.view().tick;
            if self.replay().is_some() {
                self.play_tick()
            } else {
                self.fly_tick(held)
            }
            // What is skipped is not heard.
            if self.view().tick > before && self.pacer.skip.is_none() {
                self.events.extend(&self.renderer.now.events);
            }
        }
    }

    /// Flies a live game on, unseen.
    pub fn skip(&mut self, ticks: u32) {
        if let Source::Live(live) = &mut self.source {
            for _ in 0..ticks {
                live.session.step();
            }
            self.renderer.start_afresh(live.view(), &[]);
        }
    }

    pub fn announce(&mut self, text: String) {
        self.renderer.display.news.announce(self.renderer.now.seconds, WHITE, text);
    }
}

impl Source {
    fn view(&self) -> Snapshot {
        match self {
            Self::Live(live) => live.view(),
            Self::Replay(replay) => replay.playback.view().clone(),
            Self::Remote(remote) => remote.view(),
        }
    }
}

#[cfg(test)]
mod newcomer;
#[cfg(test)]
mod tests;
