//! Sets a battle to any tick of a recording, so that whatever shows a live battle can show it.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use glam::{Quat, Vec4};

use super::file::{Block, Blocks};
use super::flights::Flight;
use super::soundness::{could_happen, is_a_velocity};
use super::table::Table;
use super::{Cast, Digest, Header, Notes, Offset, REEL_TICKS, Reel};
use crate::assets::{AircraftType, Text};
use crate::battle::{Battle, Mode, Setup};
use crate::pilot::Activity;
use crate::robot::debug_line;
use crate::session::robot_name::short_name;
use crate::sim::{AircraftId, Bomb, Bullet, Event, Quarry, Radio, Shooter, TICK_S, TICKS_PER_S, World};

/// An hour of the largest battle has a fifth as many.
const MAX_LASTING: usize = 4_000_000;

pub struct Playback {
    pub header: Header,
    /// The events that count towards the scores or leave a mark on the land, each with its tick.
    pub lasting: Vec<(u64, Event)>,
    /// Why it ends early, if it does.
    pub flaw: Option<String>,
    /// How it differs from what was recorded, if it does.
    caveat: Option<String>,
    path: PathBuf,
    blocks: Blocks,
    /// Each with its last tick.
    reels: Vec<(u64, Block)>,
    loaded: Option<Loaded>,
}

struct Loaded {
    number: usize,
    reel: Reel,
    flights: [Vec<(Offset, Flight)>; 2],
}

/// What a list of recordings says of each.
#[derive(Clone, Debug)]
pub struct Summary {
    pub mode: Mode,
    pub mission: Option<Text>,
    pub is_duel: bool,
    pub seconds: f64,
    pub losses: usize,
}

impl Playback {
    /// With its battle at the first tick.
    pub fn open(path: &Path) -> Result<(Self, Battle)> {
        let open = || {
            let mut blocks = Blocks::open(path)?;
            let mut header: Header = blocks.next()?.context("it is empty").and_then(|it| blocks.read(it))?;
            header.opening.adopt(&header.types);
            let is_sound = header.terrain.is_sound() && header.country.is_sound() && is_a_velocity(header.wind);
            ensure!(is_sound && header.first_tick < i32::MAX as u64, "it is damaged (its country makes no sense)");
            let mut world = World::new(header.seed, header.terrain.clone(), Vec::new());
            (world.country, world.rules, world.wind) = (header.country.clone(), header.rules, header.wind);
            let mut battle = Battle::replayed(Setup::new(header.mode, header.seed), world);
            // Release 0.1 stored whole commands, which must go no further.
            let shortened = |name: &String| short_name(name.strip_prefix("exec:").unwrap_or(name));
            header.entrants = header.entrants.iter().take(2).map(shortened).collect();
            for (name, _) in &mut header.robots {
                *name = shortened(name);
            }
            battle.entrants = header.entrants.clone();
            let (path, lasting, reels) = (path.to_owned(), Vec::new(), Vec::new());
            let mut playback = Self { header, lasting, flaw: None, caveat: None, path, blocks, reels, loaded: None };
            playback.flaw = playback.read_digests().err().map(|it| playback.ends_because(&it));
            let lacking = playback.header.types.iter().find(|it| AircraftType::named(it).is_none());
            playback.caveat =
                lacking.map(|it| format!("without the --data folder that has it, {it:?} is shown as another aircraft"));
            playback.leap_to(&mut battle, 0);
            ensure!(!battle.aircraft().is_empty(), "it has no aircraft");
            Ok((playback, battle))
        };
        open().with_context(|| format!("cannot open {}", path.display()))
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
            self.lasting.extend(digest.lasting.iter().map(|&(offset, event)| (first + u64::from(offset), event)));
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
        reel.checked_sub(1).map_or(self.header.first_tick, |it| self.reels[it].0)
    }

    pub fn ticks(&self) -> RangeInclusive<u64> {
        self.header.first_tick..=self.start_of(self.reels.len())
    }

    pub fn summary(&self) -> Summary {
        let seconds = (self.ticks().end() - self.ticks().start()) as f64 / f64::from(TICKS_PER_S);
        Summary {
            mode: self.header.mode,
            mission: self.header.mission.clone(),
            is_duel: !self.header.entrants.is_empty(),
            seconds,
            losses: self.losses().count(),
        }
    }

    /// When each aircraft was lost, and to whom.
    pub fn losses(&self) -> impl DoubleEndedIterator<Item = (u64, AircraftId, Option<AircraftId>)> {
        let loss = |&(tick, event)| {
            if let Event::Lost { aircraft, by, .. } = event { Some((tick, aircraft, by)) } else { None }
        };
        self.lasting.iter().filter_map(loss)
    }

    /// The lasting events up to the battle's tick.
    pub fn history(&self, world: &World) -> impl DoubleEndedIterator<Item = (u64, Event)> {
        let past = &self.lasting[..self.lasting.partition_point(|it| it.0 <= world.tick)];
        past.iter().copied().filter(|it| could_happen(it.1, world))
    }

    /// The player's name, a robot's, or a duellist's skill; nothing for any other built-in pilot.
    pub fn pilot_of(&self, battle: &Battle, id: AircraftId) -> Option<&str> {
        match battle.intent(id).activity {
            Activity::Player => Some(&self.header.player_name),
            Activity::Robot => self.header.robots.iter().find(|it| it.1.contains(&id)).map(|it| &*it.0),
            _ => self.header.entrants.get(id.index()).map(String::as_str),
        }
    }

    /// Returns whether there was another tick.
    pub fn step(&mut self, battle: &mut Battle) -> bool {
        let tick = battle.world.tick + 1;
        let shown = self.ticks().contains(&tick) && self.show(battle, tick).is_some();
        shown.then(|| battle.keep_score()).is_some()
    }

    /// Or to the nearest tick that there is.
    pub fn leap_to(&mut self, battle: &mut Battle, tick: u64) {
        self.reopen(battle);
        while self.show(battle, tick.clamp(*self.ticks().start(), *self.ticks().end())).is_none() {}
        let history: Vec<_> = self.history(&battle.world).map(|it| it.1).collect();
        battle.recount(&history);
        battle.world.recruit_crews();
    }

    fn reopen(&self, battle: &mut Battle) {
        let (world, notes) = (&mut battle.world, &mut battle.notes);
        (world.aircraft, world.targets, world.lots, *notes) = Default::default();
        self.header.opening.pose(world, notes, 0);
    }

    /// Nothing if its reel turns out to be damaged. The recording then ends before that reel.
    fn show(&mut self, battle: &mut Battle, tick: u64) -> Option<()> {
        let (number, targets) = (self.reels.partition_point(|it| it.0 < tick), battle.targets().len());
        if number < self.reels.len() && self.loaded.as_ref().is_none_or(|it| it.number != number) {
            self.load(number)?;
            self.reopen(battle);
        }
        let first = self.start_of(number);
        let (world, notes) = (&mut battle.world, &mut battle.notes);
        world.tick = tick;
        world.events.clear();
        self.loaded.iter().for_each(|it| it.pose(world, notes, (tick - first) as Offset));
        let lasting =
            self.lasting[self.lasting.partition_point(|it| it.0 < tick)..].iter().take_while(|it| it.0 == tick);
        let mut events = std::mem::take(&mut world.events);
        events.extend(lasting.map(|it| it.1));
        events.retain(|&it| could_happen(it, world));
        world.events = events;
        if world.targets.len() != targets {
            world.recruit_crews();
        }
        Some(())
    }

    fn load(&mut self, number: usize) -> Option<()> {
        let reel = self.blocks.read::<Reel>(self.reels[number].1).inspect_err(|error| {
            self.reels.truncate(number);
            let last = *self.ticks().end();
            self.lasting.retain(|it| it.0 <= last);
            (self.flaw, self.loaded) = (Some(self.ends_because(error)), None);
        });
        let (mut reel, listed) =
            (reel.ok()?, |table: &Table<Flight>| table.things().map(|(key, it)| (key.tick, it)).collect());
        reel.cast.adopt(&self.header.types);
        self.loaded = Some(Loaded { number, flights: [listed(&reel.bullets), listed(&reel.bombs)], reel });
        Some(())
    }

    /// The bullets and the bombs of the tick that was last shown.
    pub(super) fn flights(&self, world: &World) -> [impl Iterator<Item = Flight>; 2] {
        let first = self.start_of(self.loaded.as_ref().map_or(0, |it| it.number));
        let offset = (world.tick - first) as Offset;
        [0, 1].map(|kind| self.loaded.iter().flat_map(move |it| it.flying(kind, offset)))
    }
}

impl Loaded {
    fn flying(&self, kind: usize, tick: Offset) -> impl Iterator<Item = Flight> {
        self.flights[kind].iter().filter_map(move |(start, flight)| flight.after(tick.checked_sub(*start)?))
    }

    fn pose(&self, world: &mut World, notes: &mut Notes, tick: Offset) {
        self.reel.cast.pose(world, notes, tick);
        let known = |kind| self.flying(kind, tick).filter(|it| world.has(it.by.into()));
        let bullet = |it: Flight| Bullet::new(it.position, it.velocity, it.by, 0.0).aged(it.age as f32 * TICK_S);
        let bomb = |Flight { by, position, velocity, .. }| match by {
            Shooter::Aircraft(by) => Some(Bomb { position, velocity, by, blast_m: 0.0 }),
            Shooter::Ground(_) => None,
        };
        (world.bullets, world.bombs) = (known(0).map(bullet).collect(), known(1).filter_map(bomb).collect());
        let fleeting = &self.reel.fleeting[self.reel.fleeting.partition_point(|it| it.0 < tick)..];
        world.events = fleeting.iter().take_while(|it| it.0 == tick).map(|it| it.1).collect();
        let said: std::collections::BTreeMap<_, _> =
            self.reel.texts.iter().take_while(|it| it.0 <= tick).map(|(_, id, text)| (*id, text)).collect();
        notes.texts = said.into_iter().map(|(id, text)| (id, debug_line(text))).collect();
    }
}

impl Cast {
    /// A type that the data folder in use lacks is shown as the first.
    fn adopt(&mut self, types: &[String]) {
        let codes: Vec<i32> =
            types.iter().map(|it| AircraftType::named(it).unwrap_or_default().index() as i32).collect();
        self.aircraft.recode("type", &codes);
        self.lots.recode("type", &codes);
    }

    fn pose(&self, world: &mut World, notes: &mut Notes, tick: Offset) {
        self.aircraft.pose(&mut world.aircraft, tick);
        self.targets.pose(&mut world.targets, tick);
        self.lots.pose(&mut world.lots, tick);
        self.intents.pose(&mut notes.intents, tick);
        notes.intents.iter_mut().for_each(|it| it.quarry = it.quarry.filter(|&quarry: &Quarry| world.has(quarry)));
        let count = world.aircraft.len();
        for aircraft in &mut world.aircraft {
            aircraft.pose.attitude = Quat::from_vec4(Vec4::from(aircraft.pose.attitude).normalize_or(Vec4::W));
            if matches!(aircraft.controls.radio, Radio::Attacking(id) if id.index() >= count) {
                aircraft.controls.radio = Radio::Quiet;
            }
        }
    }
}
