//! The whole state of a world, and the caches that make it quick to search.
//!
//! Everything that is serialised here goes into the state hash. What is skipped is content, or can be worked out again.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use rand::RngExt;
use serde::Serialize;

use super::aircraft::Aircraft;
use super::arena::Arena;
use super::country::Country;
use super::economy::{Bounty, Lot, STARTING_MONEY};
use super::event::Event;
use super::grid::Grid;
use super::ground::{Crew, Skyline, Target};
use super::holders::Holders;
use super::ids::{AircraftId, PilotId, TargetId};
use super::realism::Realism;
use super::rewind::History;
use super::sensing::{Cover, Sensing};
use super::situation::{Parts, Situation};
use super::tracks::Tracks;
use super::weapons::{Bomb, Bullet};
use super::{Closures, Conditions, TICKS_PER_S, Theatre, Truces};
use crate::assets::{Content, Weather};
use crate::math::{Random, Stream, direction_of, random_stream};
use crate::terrain::{Clouds, Terrain};

/// Tanks crowd together, and are searched for close by.
const VEHICLE_CELL_M: f32 = 96.0;
const MAX_WIND_MPS: f32 = 4.0;
/// A type that stalls below this is blown about on the ground by the usual winds.
const SLOWEST_USUAL_STALL_MPS: f32 = 19.0;

/// What differs between the kinds of battle.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Rules {
    /// Whether pilots earn, pay and are offered bounties.
    pub money: bool,
    /// Whether fallen targets are put back.
    pub rebuilding: bool,
    pub realism: Realism,
    /// This holds for robots and for a library user's pilots.
    pub sensing: Sensing,
    pub arena: Option<Arena>,
    /// Whether the ground changes hands. The world then has a [`Theatre`].
    pub war: bool,
    /// A war only begins with it.
    pub weather: Weather,
}

impl Rules {
    pub fn conditions(&self, seed: u64, tick: u64) -> Conditions {
        if self.war { Conditions::changing(self.weather, seed, tick) } else { Conditions::of(self.weather) }
    }

    /// What a reward of the campaign's comes to. In a war, the money is in the contracts.
    pub fn piecework(&self, dollars: i32) -> i32 {
        if self.war { dollars / 4 } else { dollars }
    }
}

/// Each kind of chance has its own stream, so that more of one does not change the others.
#[derive(Debug, Serialize)]
pub struct Chances {
    pub damage: Random,
    pub ground: Random,
    pub radio: Random,
    pub guns: Random,
}

/// Where things were when their grids were last filled. It is state, as it decides the order in which they are found.
#[derive(Debug, Default, Serialize)]
pub struct Survey {
    pub aircraft: Vec<(AircraftId, Vec2)>,
    pub vehicles: Vec<(TargetId, Vec2)>,
    /// Each aircraft has a bit for each camp in which someone was calling it.
    pub called: Vec<u8>,
}

#[derive(Debug, Serialize)]
pub struct World {
    #[serde(skip)]
    pub content: Arc<Content>,
    pub terrain: Arc<Terrain>,
    pub country: Arc<Country>,
    pub rules: Rules,
    /// The country's breeze, which the weather strengthens or calms.
    pub wind: Vec3,
    pub tick: u64,
    /// They are in the order of their ids, the lost among them.
    pub aircraft: Vec<Aircraft>,
    pub bullets: Vec<Bullet>,
    pub bombs: Vec<Bomb>,
    /// They are in the order of their ids, the fallen among them.
    pub targets: Vec<Target>,
    pub holders: Holders,
    pub truces: Truces,
    pub closures: Closures,
    pub theatre: Option<Theatre>,
    /// Each pilot's dollars are kept here, in the order of the pilots' ids.
    pub accounts: Vec<i32>,
    pub bounties: Vec<Bounty>,
    pub lots: Vec<Lot>,
    /// They are in the order of their vehicles' ids.
    pub crews: Vec<Crew>,
    /// These targets are waiting to be put back.
    pub fallen: Vec<TargetId>,
    pub survey: Survey,
    pub chances: Chances,
    /// These happened in the last tick.
    #[serde(skip)]
    pub events: Vec<Event>,
    /// These happened between two ticks, and are told with the next.
    pub postponed: Vec<Event>,
    /// Only a server keeps one.
    #[serde(skip)]
    pub history: Option<History>,
    /// Whether it is a client's copy, in which rounds harm nothing.
    #[serde(skip)]
    pub is_replica: bool,
    #[serde(skip)]
    pub clouds: Arc<Clouds>,
    #[serde(skip)]
    pub conditions: Conditions,
    #[serde(skip)]
    pub zeppelins: Vec<(TargetId, Vec2)>,
    /// It holds the living, and maybe some who have been lost since the last survey.
    #[serde(skip)]
    pub(super) tracks: Tracks,
    /// These could meet before the next survey.
    #[serde(skip)]
    pub(super) close_pairs: Vec<(AircraftId, AircraftId)>,
    #[serde(skip)]
    pub(super) building_grid: Grid<TargetId>,
    #[serde(skip)]
    pub(super) vehicle_grid: Grid<TargetId>,
    /// Each camp has its own vehicles again, so that a search for enemies need not pass over friends.
    #[serde(skip)]
    pub(super) camp_grids: [Grid<TargetId>; 4],
    #[serde(skip)]
    pub(super) building_skyline: Skyline,
    /// This one has the vehicles too.
    #[serde(skip)]
    pub(super) skyline: Skyline,
}

impl Situation for World {
    #[inline]
    fn parts(&self) -> Parts<'_> {
        Parts {
            tick: self.tick,
            terrain: &self.terrain,
            holders: &self.holders,
            truces: self.truces,
            closures: self.closures,
            aircraft: &self.aircraft,
            targets: &self.targets,
            lots: &self.lots,
        }
    }
}

/// A country's seed gives its clouds, so neither a save nor a recording need hold them.
pub fn clouds_of(terrain: &Terrain, country: &Country) -> Arc<Clouds> {
    Arc::new(Clouds::new(terrain, &mut random_stream(country.seed, Stream::Scenery)))
}

/// A land with nothing built on it. Any number of worlds can share one, so that each is cheap to make.
#[derive(Clone, Debug)]
pub struct BareLand {
    pub terrain: Arc<Terrain>,
    country: Arc<Country>,
    clouds: Arc<Clouds>,
}

impl BareLand {
    pub fn of(terrain: impl Into<Arc<Terrain>>) -> Self {
        let (terrain, country) = (terrain.into(), Arc::default());
        Self { clouds: clouds_of(&terrain, &country), terrain, country }
    }
}

impl World {
    /// Makes a world with calm air and nothing on the ground.
    pub fn new(content: Arc<Content>, seed: u64, terrain: Arc<Terrain>, aircraft: Vec<Aircraft>) -> Self {
        Self::over(content, seed, &BareLand::of(terrain), aircraft)
    }

    pub fn over(content: Arc<Content>, seed: u64, land: &BareLand, aircraft: Vec<Aircraft>) -> Self {
        let BareLand { terrain, country, clouds } = land.clone();
        let mut world = Self {
            holders: Holders::at_start(&terrain),
            truces: Truces::default(),
            closures: Closures::default(),
            theatre: None,
            accounts: vec![STARTING_MONEY; aircraft.len()],
            clouds,
            conditions: Conditions::default(),
            content,
            terrain,
            country,
            rules: Rules::default(),
            wind: Vec3::ZERO,
            tick: 0,
            aircraft,
            bullets: Vec::new(),
            bombs: Vec::new(),
            targets: Vec::new(),
            bounties: Vec::new(),
            lots: Vec::new(),
            crews: Vec::new(),
            fallen: Vec::new(),
            survey: Survey::default(),
            chances: Chances {
                damage: random_stream(seed, Stream::Damage),
                ground: random_stream(seed, Stream::GroundWar),
                radio: random_stream(seed, Stream::Radio),
                guns: random_stream(seed, Stream::Gunnery),
            },
            events: Vec::new(),
            postponed: Vec::new(),
            history: None,
            is_replica: false,
            zeppelins: Vec::new(),

            tracks: Tracks::default(),
            close_pairs: Vec::new(),
            building_grid: Grid::default(),
            vehicle_grid: Grid::new(VEHICLE_CELL_M),
            camp_grids: Default::default(),
            building_skyline: Skyline::default(),
            skyline: Skyline::default(),
        };
        world.index_aircraft();
        world
    }

    /// Battles are fought in weather in which the slowest type can stand and taxi.
    pub fn strongest_wind(content: &Content) -> f32 {
        let stalls = content.airframes.iter().map(|it| it.stall_mps);
        stalls.fold(MAX_WIND_MPS, |wind, stall| {
            wind.min(MAX_WIND_MPS * crate::math::square(stall / SLOWEST_USUAL_STALL_MPS))
        })
    }

    pub fn breeze(content: &Content, seed: u64) -> Vec3 {
        let mut random = random_stream(seed, Stream::Weather);
        let wind =
            direction_of(random.random_range(0.0..std::f32::consts::TAU)) * random.random_range(1.0..MAX_WIND_MPS);
        (wind * (Self::strongest_wind(content) / MAX_WIND_MPS)).extend(0.0)
    }

    /// The country of one seed, with its wind and its buildings and nobody in it. `seed` chooses every chance.
    pub fn settled(content: Arc<Content>, country_seed: u64, terrain: Terrain, seed: u64, rules: Rules) -> Self {
        let (country, targets) = Country::settle(&content, country_seed, &terrain, rules.war);
        let wind = Self::breeze(&content, country_seed);
        let empty = Self::new(content, seed, Arc::new(terrain), Vec::new());
        let clouds = clouds_of(&empty.terrain, &country);
        let mut world = Self { clouds, country: Arc::new(country), rules, wind, targets, ..empty };
        world.index_targets();
        world.renew_conditions();
        world
    }

    /// Works out again what a save leaves out.
    pub fn rebuild_caches(&mut self) {
        self.clouds = clouds_of(&self.terrain, &self.country);
        self.renew_conditions();
        let surveyed = std::mem::take(&mut self.survey.vehicles);
        self.index_targets();
        self.survey.vehicles = surveyed;
        self.refill_vehicle_grid();
        self.refill_tracks();
    }

    pub fn renew_conditions(&mut self) {
        self.conditions = self.rules.conditions(self.country.seed, self.tick);
    }

    /// The wind at a place, without its gusts.
    pub fn wind_at(&self, at: Vec3) -> Vec3 {
        self.conditions.wind(self.wind, if self.conditions.is_steady() { 0.0 } else { self.terrain.clearance(at) })
    }

    pub fn seconds(&self) -> f64 {
        self.tick as f64 / f64::from(TICKS_PER_S)
    }

    /// Opens an account, and so makes a new pilot known to the world.
    pub fn enrol(&mut self) -> PilotId {
        self.accounts.push(STARTING_MONEY);
        PilotId(self.accounts.len() as u32 - 1)
    }

    /// Gives the pilot of a lost aircraft a new one with its id, or adds one with the next id and a new pilot.
    /// Others find it after the next survey, or after [`Self::index_aircraft`].
    pub fn send_in(&mut self, aircraft: Aircraft) {
        let (id, took_off_at, realism) = (aircraft.id, self.tick, self.rules.realism);
        if let Some(lost) = self.aircraft.get_mut(id.index()) {
            // A pilot keeps what was earned, and is never sent out too poor to rearm. In a war there is credit.
            let money = &mut self.accounts[lost.pilot.index()];
            *money = if self.rules.war { *money } else { STARTING_MONEY.max(*money) };
            *lost = Aircraft { pilot: lost.pilot, took_off_at, realism, ..aircraft };
            self.events.push(Event::Replaced { aircraft: id });
            if self.survey.aircraft.binary_search_by_key(&id, |it| it.0).is_ok() {
                self.index_aircraft();
            }
        } else {
            let pilot = self.enrol();
            self.aircraft.push(Aircraft { pilot, took_off_at, realism, ..aircraft });
            self.events.push(Event::Arrived { aircraft: id });
        }
    }

    /// Has all but the first `told` events told with the next tick. Those of a tick that is over have been read already.
    pub fn postpone_events_from(&mut self, told: usize) {
        self.postponed.extend(self.events.drain(told..));
    }

    pub fn money_of(&self, aircraft: &Aircraft) -> i32 {
        self.accounts[aircraft.pilot.index()]
    }

    #[inline]
    pub fn cover(&self) -> Cover<'_> {
        Cover { terrain: &self.terrain, clouds: &self.clouds, conditions: &self.conditions }
    }

    /// Whether a pilot knows where another aircraft is.
    #[inline]
    pub fn reveals(&self, observer: &Aircraft, other: &Aircraft) -> bool {
        let called = self.survey.called.get(other.id.index()).copied().unwrap_or(0);
        self.cover().reveals(observer, other, called >> observer.camp.index() & 1 == 1)
    }
}
