//! A client's copy of one battle. It is a whole world, so that the display, the assists, bots and robots read it as
//! they read any other.

use std::collections::VecDeque;
use std::sync::Arc;

use anyhow::{Result, ensure};
use glam::Vec3;

use super::clock::Clock;
use super::paths::{FlightPath, GroundPath};
use super::prediction::{Made, Prediction};
use super::standing::Standing;
use crate::assets::{Content, Text, TimeOfDay};
use crate::formats::schema::{Schema, Scope};
use crate::net::protocol::{Input, Shot, Update, Welcome, decode};
use crate::sim::guns::SHELL_HITS;
use crate::sim::{AircraftId, Bomb, Bullet, Event, Radio, Sensing, Shooter, SiteId, Situation, TICK_S, World};
use crate::view::{Setting, Snapshot, Talk};

/// The aircraft are sorted into their grid this often, and the targets that often.
const SURVEY_TICKS: u64 = 6;
const GROUND_SURVEY_TICKS: u64 = 60;
/// With more than this many waiting, an update does not wait for its time.
const MOST_WAITING: usize = 64;

/// Moves all the `earlier` lines before the `later`, and keeps the last few.
fn hand_on<T>(earlier: &mut Vec<T>, later: &mut Vec<T>) {
    later.splice(0..0, earlier.drain(..));
    later.drain(..later.len().saturating_sub(MOST_WAITING));
}

pub struct Replica {
    /// It counts the server's battles.
    pub number: u32,
    pub time: TimeOfDay,
    pub briefing: Option<Text>,
    pub setting: Arc<Setting>,
    /// Its tick is that of the client's own aircraft.
    pub world: World,
    pub standing: Standing,
    pub(super) clock: Clock,
    pub(super) prediction: Prediction,
    pub(super) flights: Vec<FlightPath>,
    pub(super) grounds: Vec<GroundPath>,
    /// The tick of the newest snapshot, with a bit for each of those before it that came.
    pub(super) receipts: Option<(u64, u32)>,
    /// These two wait until the others are shown at their ticks.
    pub(super) updates: VecDeque<Update>,
    pub(super) shots: VecDeque<(u64, Shot)>,
    /// They are in metres, and wait to be taken.
    pub(super) corrections: Vec<f32>,
    messages: Vec<Text>,
    pub talk: Vec<Talk>,
}

impl Replica {
    pub(super) fn new(welcome: Welcome, content: &Arc<Content>) -> Result<Self> {
        let scope = &Scope { sites: SiteId::COUNT, ..Scope::of(content) };
        let mut world = World::new(content.clone(), welcome.seed, Arc::new(welcome.terrain.load(scope)?), Vec::new());
        (world.country, world.wind) = (Arc::new(welcome.country.load(scope)?), welcome.wind.load(scope)?);
        (world.rules, world.tick, world.is_replica) = (welcome.rules.load(scope)?, welcome.update.tick, true);
        ensure!(world.wind.length() < 100.0 && world.tick < i32::MAX as u64, "its wind or its time makes no sense");
        // Nobody is told more than a pilot may know, whatever the server's own robots are.
        world.rules.sensing = Sensing::Pilot;
        world.rebuild_caches();
        let mut replica = Self {
            number: welcome.battle,
            time: welcome.time.load(scope)?,
            briefing: welcome.briefing.load(scope)?,
            setting: Setting::around(&world, welcome.contest.load(scope)?, welcome.seed, welcome.title.load(scope)?),
            standing: Standing::blank(&world.terrain),
            world,
            clock: Clock::default(),
            prediction: Prediction::default(),
            flights: Vec::new(),
            grounds: Vec::new(),
            receipts: None,
            updates: [welcome.update].into(),
            shots: VecDeque::new(),
            corrections: Vec::new(),
            messages: Vec::new(),
            talk: Vec::new(),
        };
        let is_whole = replica.take_snapshot(&welcome.snapshot)?.is_some() && !replica.world.aircraft.is_empty();
        ensure!(is_whole, "its battle has no aircraft");
        replica.pose();
        replica.take_what_is_due()?;
        replica.world.index_aircraft();
        replica.world.index_targets();
        Ok(replica)
    }

    /// The others are shown at this tick.
    pub fn shown_time(&self) -> f64 {
        self.world.tick as f64 - self.clock.lag()
    }

    /// Returns the living aircraft that the client's inputs are for.
    pub fn flown(&self) -> Option<AircraftId> {
        self.prediction.aircraft().filter(|it| it.is_alive()).map(|it| it.id)
    }

    pub(super) fn step(&mut self, tick: u64, input: Input) -> Result<()> {
        self.world.tick = tick;
        self.world.renew_conditions();
        self.world.events.clear();
        (self.messages, self.talk) = Default::default();
        self.prediction.advance(Made { tick, input, lead: self.clock.lead() }, &self.world);
        self.pose();
        if tick.is_multiple_of(SURVEY_TICKS) {
            self.world.index_aircraft();
        }
        if tick.is_multiple_of(GROUND_SURVEY_TICKS) {
            self.world.index_targets();
        }
        self.world.show_gunfire();
        // What happens to the client's own aircraft, and by it, is the server's to say.
        let own = self.prediction.aircraft().map(|it| it.id);
        self.world.events.retain(|event| match *event {
            Event::Hit { by, victim, .. } => own != Some(by) && own != Some(victim),
            Event::TargetHit { by: id, .. } | Event::GroundHit { victim: id, .. } => own != Some(id),
            Event::Paid { .. } => false,
            _ => true,
        });
        self.take_what_is_due()
    }

    fn pose(&mut self) {
        let (time, own, census) = (self.shown_time(), self.prediction.shown(), self.world.census());
        let mut all = std::mem::take(&mut self.world.aircraft);
        for (aircraft, path) in all.iter_mut().zip(&mut self.flights) {
            if let Some(own) = own.as_ref().filter(|it| it.id == aircraft.id) {
                // Its guns keep their own time, or each correction would fire a round.
                let gun_wait_s = aircraft.gun_wait_s;
                aircraft.clone_from(own);
                aircraft.gun_wait_s = gun_wait_s;
                path.interrupt();
            } else if let Some(acceleration) = path.pose(aircraft, time, &self.world.content) {
                self.world.infer_air(aircraft, acceleration, time as u64);
            }
            if !census.understands(aircraft.controls.radio) {
                aircraft.controls.radio = Radio::Quiet;
            }
            aircraft.controls.warning.take_if(|it| it.index() >= census.aircraft);
        }
        self.world.aircraft = all;
        for (target, path) in self.world.targets.iter_mut().zip(&mut self.grounds) {
            path.pose(target, self.world.tick, &self.world.terrain);
        }
    }

    fn scope<'a>(&self, content: &'a Arc<Content>) -> Scope<'a> {
        let (census, sites) = (self.world.census(), self.world.country.sites.len());
        let (aircraft, targets, airfields) = (census.aircraft, census.targets, census.airfields);
        Scope { aircraft, targets, airfields, sites, pilots: usize::MAX, ..Scope::of(content) }
    }

    /// If too many updates are waiting, the oldest's parts are taken at once, and its words wait with the next. Its
    /// sights and sounds are stale.
    pub(super) fn make_room(&mut self) -> Result<()> {
        let is_crowded = self.updates.len() > MOST_WAITING;
        let Some(mut oldest) = (if is_crowded { self.updates.pop_front() } else { None }) else { return Ok(()) };
        let next = &mut self.updates[0];
        hand_on(&mut oldest.messages, &mut next.messages);
        hand_on(&mut oldest.talk, &mut next.talk);
        self.take_update(Update { events: Vec::new(), bombs: Vec::new(), ..oldest })
    }

    fn take_what_is_due(&mut self) -> Result<()> {
        let (shown, content) = (self.shown_time(), self.world.content.clone());
        while self.updates.front().is_some_and(|it| it.tick as f64 <= shown)
            && let Some(update) = self.updates.pop_front()
        {
            self.take_update(update)?;
        }
        while self.shots.front().is_some_and(|it| it.0 as f64 <= shown)
            && let Some((_, Shot { by, muzzle, velocity, damage })) = self.shots.pop_front()
        {
            let by: Shooter = by.load(&self.scope(&content))?;
            let (muzzle, damage) = (Vec3::from(muzzle.map(f32::from)) / 4.0, f32::from(damage));
            let at = muzzle
                + match by {
                    Shooter::Aircraft(id) => self.world.aircraft(id).pose.position,
                    Shooter::Ground(id) => self.world.target(id).position,
                };
            self.world.bullets.push(Bullet::new(
                at,
                Vec3::from(velocity.map(f32::from)).clamp_length_max(2000.0),
                by,
                damage,
            ));
            self.world.events.push(match by {
                Shooter::Aircraft(by) => Event::Fired { by },
                Shooter::Ground(by) => Event::GroundFired { by, at, cannon: damage > SHELL_HITS },
            });
        }
        Ok(())
    }

    fn take_update(&mut self, update: Update) -> Result<()> {
        self.grow_to(update.census)?;
        let content = self.world.content.clone();
        let scope = &self.scope(&content);
        for mut event in Schema::<Vec<Event>>::load(update.events, scope)? {
            if let Event::Hit { victim, at, .. } | Event::GroundHit { victim, at, .. } = &mut event {
                *at += self.world.aircraft(*victim).pose.position;
            }
            self.world.events.push(event);
        }
        for mut bomb in Schema::<Vec<Bomb>>::load(update.bombs, scope)? {
            let is_own = self.prediction.aircraft().is_some_and(|it| it.id == bomb.by);
            let now = if is_own { self.world.tick as f64 } else { self.shown_time() };
            bomb.fall_for(((now - update.tick as f64) as f32 * TICK_S).clamp(0.0, 60.0));
            self.world.bombs.push(bomb);
        }
        self.messages.extend(Schema::<Vec<Text>>::load(update.messages, scope)?);
        self.talk.extend(Schema::<Vec<Talk>>::load(update.talk, scope)?);
        for part in update.parts {
            self.standing.take(decode(&part)?.0, scope)?;
        }
        let (world, board) = (&mut self.world, &self.standing.board);
        (world.truces, world.closures) = (board.truces, board.closures);
        world.holders.clone_from(&board.holders);
        world.bounties.clone_from(&board.bounties);
        world.lots.clone_from(&self.standing.lots);
        if let Some(player) = &self.standing.player {
            world.accounts[player.aircraft.index()] = player.money;
            self.prediction.bombs_selected = player.bombs_selected;
        }
        Ok(())
    }

    pub fn view(&self) -> Snapshot {
        let (world, standing) = (&self.world, &self.standing);
        let mut snapshot = Snapshot {
            setting: self.setting.clone(),
            tick: world.tick,
            seconds: world.seconds(),
            aircraft: world.aircraft.clone(),
            intents: standing.intents(world.aircraft.len()),
            targets: world.targets.clone(),
            bullets: world.bullets.clone(),
            bombs: world.bombs.clone(),
            lots: world.lots.clone(),
            scores: standing.scores,
            tallies: standing.tallies.clone(),
            board: standing.board.clone(),
            notes: Default::default(),
            events: world.events.clone(),
            messages: self.messages.clone(),
            talk: self.talk.clone(),
            lobby: Some(standing.lobby.clone()),
            player: None,
            flown: None,
            sees_all: standing.player.as_ref().is_none_or(|it| it.is_out),
        };
        snapshot.set_viewer(standing.player.clone());
        snapshot
    }
}
