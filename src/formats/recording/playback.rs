//! Goes to any tick of a recording, and gives the view there.
//!
//! Opening reads only each reel's digest, which is enough for the scores and the marks on the land at any tick. Seeking
//! then unpacks the one reel that holds the tick. Nothing is simulated, so a recording outlives changes to the physics.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};

use super::file::{Block, Blocks};
use super::flights::Flight;
use super::log::happened_at;
use super::projection::{Loaded, scope_of};
use super::{Cast, Digest, Header, Offset, REEL_TICKS, Reel, v1};
use crate::assets::{Content, Text, TimeOfDay};
use crate::battle::{Score, count_events};
use crate::formats::schema::{Schema, Scope, check, views};
use crate::formats::storage::Storage;
use crate::sim::{AircraftId, Event, SiteId, Situation, TICKS_PER_S, clouds_of};
use crate::view::{Contest, Setting, Snapshot, camp_scores};

/// An hour of the largest battle has a fifth as many.
const MAX_LASTING: usize = 4_000_000;

pub struct Playback {
    pub time: TimeOfDay,
    /// It says why the recording ends early, if it does.
    pub flaw: Option<String>,
    /// It says how what is shown differs from what was recorded, if it does.
    caveat: Option<String>,
    path: PathBuf,
    blocks: Blocks,
    first_tick: u64,
    types: Vec<String>,
    opening: Cast,
    v1_names: Option<v1::Names>,
    /// These count towards the scores or leave a mark on the land. Each comes with its tick.
    lasting: Vec<(u64, views::Event)>,
    /// Each comes with its last tick.
    reels: Vec<(u64, Block)>,
    loaded: Option<Loaded>,
    /// It counts the recording's players from 0. With none, the view is a spectator's.
    viewer: Option<usize>,
    opening_scores: Vec<Score>,
    scores: Vec<Score>,
    now: Snapshot,
}

/// What a list of recordings says of each.
#[derive(Clone, Debug)]
pub struct Summary {
    pub contest: Contest,
    pub title: Option<Text>,
    pub seconds: f64,
    pub losses: usize,
}

impl Playback {
    /// It starts at the first tick, with the view of the first player.
    pub fn open(storage: &dyn Storage, path: &Path, content: &Arc<Content>) -> Result<Self> {
        Self::read(storage, path, content).with_context(|| format!("cannot open {}", path.display()))
    }

    fn read(storage: &dyn Storage, path: &Path, content: &Arc<Content>) -> Result<Self> {
        let mut blocks = Blocks::open(storage, path)?;
        let first = blocks.next()?.context("it is empty")?;
        let (mut header, v1_names) = if blocks.version == 1 {
            let (header, names) = blocks.read::<v1::Header>(first)?.migrate();
            (header, Some(names))
        } else {
            (blocks.read::<Header>(first)?, None)
        };
        check(header.first_tick < i32::MAX as u64, "its time")?;
        header.opening.adopt(&header.types, content);
        let scope = &Scope { sites: SiteId::COUNT, ..Scope::of(content) };
        let (terrain, country) = (header.terrain.load(scope)?, header.country.load(scope)?);
        let setting = Setting {
            clouds: clouds_of(&terrain, &country),
            content: content.clone(),
            terrain: Arc::new(terrain),
            country: Arc::new(country),
            rules: header.rules.load(scope)?,
            breeze: header.wind.load(scope)?,
            contest: header.contest.load(scope)?,
            seed: header.seed,
            title: header.title.load(scope)?,
        };
        let lacking = header.types.iter().find(|it| content.airframe_named(it).is_none());
        let mut playback = Self {
            time: header.time.load(scope)?,
            flaw: None,
            caveat: lacking
                .map(|it| format!("without the --data folder that has it, {it:?} is shown as another aircraft")),
            path: path.to_owned(),
            blocks,
            first_tick: header.first_tick,
            types: header.types,
            opening: header.opening,
            v1_names,
            lasting: Vec::new(),
            reels: Vec::new(),
            loaded: None,
            viewer: Some(0),
            opening_scores: header.scores.load(scope)?,
            scores: Vec::new(),
            now: Snapshot::empty(Arc::new(setting)),
        };
        playback.flaw = playback.read_digests().err().map(|it| playback.ends_because(&it));
        playback.reopen();
        ensure!(!playback.now.aircraft.is_empty(), "it has no aircraft");
        playback.seek(0);
        Ok(playback)
    }

    fn read_digests(&mut self) -> Result<()> {
        while let Some(block) = self.blocks.next()? {
            let (digest, first) = (self.blocks.read::<Digest>(block)?, *self.ticks().end());
            let offsets = || digest.lasting.iter().map(|it| it.0);
            let in_order = offsets().is_sorted() && offsets().all(|it| (1..=digest.ticks).contains(&it));
            ensure!(
                in_order && (1..=10 * REEL_TICKS).contains(&digest.ticks),
                "it is damaged (its times are out of order)"
            );
            ensure!(
                self.lasting.len() + digest.lasting.len() <= MAX_LASTING,
                "the limit is {MAX_LASTING} losses and bursts"
            );
            self.reels.push((first + u64::from(digest.ticks), self.blocks.next()?.context("it was cut short")?));
            self.lasting.extend(digest.lasting.into_iter().map(|(offset, event)| (first + u64::from(offset), event)));
        }
        Ok(())
    }

    fn ends_because(&self, error: &anyhow::Error) -> String {
        let seconds = self.ticks().end() / u64::from(TICKS_PER_S);
        format!("{} can be read up to {seconds} s: {error:#}", self.path.display())
    }

    /// Each is given once.
    pub fn take_warnings(&mut self) -> impl Iterator<Item = String> + use<> {
        self.flaw.take().into_iter().chain(self.caveat.take())
    }

    fn start_of(&self, reel: usize) -> u64 {
        reel.checked_sub(1).map_or(self.first_tick, |it| self.reels[it].0)
    }

    pub fn ticks(&self) -> RangeInclusive<u64> {
        self.first_tick..=self.start_of(self.reels.len())
    }

    pub fn view(&self) -> &Snapshot {
        &self.now
    }

    /// Turns to the view of the next player, if the recording has more than one. Returns whether it did.
    pub fn watch_next_player(&mut self) -> bool {
        let before = self.viewer;
        for viewer in [before.map(|it| it + 1), Some(0)] {
            self.viewer = viewer;
            self.seek(self.now.tick);
            if self.now.player.is_some() {
                break;
            }
        }
        self.viewer != before
    }

    pub fn summary(&self) -> Summary {
        let (setting, ticks) = (&self.now.setting, self.ticks().end() - self.ticks().start());
        Summary {
            contest: setting.contest,
            title: setting.title.clone(),
            seconds: ticks as f64 / f64::from(TICKS_PER_S),
            losses: self.losses().count(),
        }
    }

    /// Lists when each aircraft was lost, and to whom. A damaged file may name aircraft that there are not.
    pub fn losses(&self) -> impl DoubleEndedIterator<Item = (u64, AircraftId, Option<AircraftId>)> {
        self.lasting.iter().filter_map(|(tick, event)| match *event {
            views::Event::Lost { aircraft, by, .. } => Some((*tick, AircraftId(aircraft), by.map(AircraftId))),
            _ => None,
        })
    }

    /// Lists the lasting events up to the present tick.
    pub fn history(&self) -> impl DoubleEndedIterator<Item = (u64, Event)> {
        let (past, scope) =
            (&self.lasting[..self.lasting.partition_point(|it| it.0 <= self.now.tick)], scope_of(&self.now));
        past.iter().filter_map(move |(tick, event)| Some((*tick, event.clone().load(&scope).ok()?)))
    }

    /// Returns whether there was another tick.
    pub fn step(&mut self) -> bool {
        let (tick, before) = (self.now.tick + 1, (self.now.aircraft.len(), self.now.targets.len()));
        let mut is_shown = self.ticks().contains(&tick) && self.show(tick);
        // Whoever watches keeps ids from tick to tick, and in a valid file none ever goes.
        if self.now.aircraft.len() < before.0 || self.now.targets.len() < before.1 {
            self.end_before(
                self.reels.partition_point(|it| it.0 < tick),
                &anyhow!("it is damaged (it loses some of its aircraft)"),
            );
            self.seek(tick);
            is_shown = false;
        }
        if is_shown {
            self.keep_score(&self.now.events.clone());
        }
        is_shown
    }

    /// Goes to this tick, or to the nearest that there is.
    pub fn seek(&mut self, tick: u64) {
        self.reopen();
        while !self.show(tick.clamp(*self.ticks().start(), *self.ticks().end())) {}
        self.scores.clone_from(&self.opening_scores);
        self.keep_score(&self.history().map(|it| it.1).collect::<Vec<_>>());
    }

    fn keep_score(&mut self, events: &[Event]) {
        self.scores.resize(self.now.aircraft.len(), Score::FRESH);
        count_events(&mut self.scores, &self.now, events);
        // A recording of version 1 that began in mid-battle has no events for the losses before it.
        for (score, aircraft) in self.scores.iter_mut().zip(&self.now.aircraft) {
            score.alive = aircraft.is_alive().into();
        }
        self.now.scores = camp_scores(&self.now.aircraft, &self.scores);
        self.now.tallies = self.scores.iter().map(|it| it.kills).collect();
    }

    fn reopen(&mut self) {
        self.now = Snapshot { tick: self.now.tick, ..Snapshot::empty(self.now.setting.clone()) };
        self.opening.pose(&mut self.now, 0);
    }

    /// Returns false if the tick's reel turns out to be damaged. The recording then ends before that reel.
    fn show(&mut self, tick: u64) -> bool {
        let number = self.reels.partition_point(|it| it.0 < tick);
        if number < self.reels.len() && self.loaded.as_ref().is_none_or(|it| it.number != number) {
            if !self.load(number) {
                return false;
            }
            self.reopen();
        }
        (self.now.tick, self.now.seconds) = (tick, tick as f64 / f64::from(TICKS_PER_S));
        if let Some(loaded) = &self.loaded {
            let offset = (tick - self.start_of(number)) as Offset;
            loaded.project(&mut self.now, offset, self.viewer);
        }
        let scope = scope_of(&self.now);
        let lasting: Vec<Event> =
            happened_at(&self.lasting, tick).filter_map(|it| it.clone().load(&scope).ok()).collect();
        self.now.events.extend(lasting);
        if let Some(names) = &self.v1_names {
            names.fill_in(&mut self.now);
        }
        true
    }

    fn load(&mut self, number: usize) -> bool {
        let content = &self.now.setting.content;
        match self.blocks.read::<Reel>(self.reels[number].1) {
            Ok(mut reel) => {
                reel.cast.adopt(&self.types, content);
                self.loaded = Some(Loaded::new(number, reel, content));
            }
            Err(error) => self.end_before(number, &error),
        }
        self.loaded.is_some()
    }

    fn end_before(&mut self, reel: usize, error: &anyhow::Error) {
        self.reels.truncate(reel);
        let last = *self.ticks().end();
        self.lasting.retain(|it| it.0 <= last);
        (self.flaw, self.loaded) = (Some(self.ends_because(error)), None);
    }

    /// Lists the bullets and the bombs of the present tick, with how long each has flown.
    pub(super) fn flights(&self) -> [impl Iterator<Item = Flight>; 2] {
        let offset = (self.now.tick - self.start_of(self.loaded.as_ref().map_or(0, |it| it.number))) as Offset;
        let known = move |kind| self.loaded.iter().flat_map(move |it| it.flying(kind, offset));
        [0, 1].map(|kind| known(kind).filter(|it| self.now.has(it.by.into())))
    }
}
