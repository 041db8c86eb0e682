//! The whole state of a battle, and the order in which a tick changes it.

use std::hash::Hasher;
use std::sync::Arc;

use glam::{Vec2, Vec3};
use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::grid::Grid;
use super::ground::{Crew, Skyline};
use super::*;
use crate::assets::Airframe;
use crate::census::Census;
use crate::math::{Random, Stream, direction_of, random_stream};
use crate::terrain::{Airfield, AirfieldId, Terrain};

/// Aircraft are sorted into their grid this often, and none goes further than this meanwhile.
pub(super) const SURVEY_TICKS: u64 = 6;
pub(super) const STALE_M: f32 = 30.0;
/// Of aircraft, and of targets: more than the largest battle has.
const MAX_THINGS: usize = 20_000;
const FURTHEST_M: f32 = 1e6;
const MAX_WIND_MPS: f32 = 4.0;
/// A type that stalls below this is blown about on the ground by the usual winds.
const SLOWEST_USUAL_STALL_MPS: f32 = 19.0;
/// The share of aircraft shot down that blow up at once, and do not fall burning.
const BLOWN_UP_SHARE: f64 = 0.25;

/// What differs between the kinds of battle.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Rules {
    /// Whether pilots earn, pay and are offered bounties.
    pub money: bool,
    /// Whether fallen targets are put back.
    pub rebuilding: bool,
}

/// After reading one back from a save, call [`World::wake`].
#[derive(Debug, Serialize, Deserialize)]
pub struct World {
    pub terrain: Arc<Terrain>,
    pub country: Arc<Country>,
    pub rules: Rules,
    pub wind: Vec3,
    pub tick: u64,
    /// In the order of their ids, the lost among them.
    pub aircraft: Vec<Aircraft>,
    pub bullets: Vec<Bullet>,
    pub bombs: Vec<Bomb>,
    /// In the order of their ids, the fallen among them.
    pub targets: Vec<Target>,
    pub bounties: Vec<Bounty>,
    pub lots: Vec<Lot>,
    /// In the order of their vehicles' ids.
    pub(super) crews: Vec<Crew>,
    /// The targets that are waiting to be put back.
    pub(super) fallen: Vec<TargetId>,
    /// Where each aircraft and each vehicle was when its grid was last filled.
    #[serde(default)]
    indexed_aircraft: Vec<(AircraftId, Vec2)>,
    pub(super) indexed_vehicles: Vec<(TargetId, Vec2)>,
    pub(super) damage_random: Random,
    pub(super) ground_random: Random,
    pub(super) radio_random: Random,
    gun_random: Random,
    /// Of the last tick.
    #[serde(skip)]
    pub events: Vec<Event>,
    #[serde(skip)]
    pub zeppelins: Vec<(TargetId, Vec2)>,
    /// These two hold the living, and maybe some who have been lost since the last survey.
    #[serde(skip)]
    pub(super) aircraft_grid: Grid<AircraftId>,
    /// Those that could meet before the next survey.
    #[serde(skip)]
    pub(super) close_pairs: Vec<(AircraftId, AircraftId)>,
    #[serde(skip)]
    pub(super) building_grid: Grid<TargetId>,
    #[serde(skip)]
    pub(super) vehicle_grid: Grid<TargetId>,
    #[serde(skip)]
    pub(super) building_skyline: Skyline,
    /// Of every target.
    #[serde(skip)]
    pub(super) skyline: Skyline,
}

impl World {
    /// In calm air, with nothing on the ground.
    pub fn new(seed: u64, terrain: Arc<Terrain>, aircraft: Vec<Aircraft>) -> Self {
        let mut world = Self {
            terrain,
            country: Arc::default(),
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
            indexed_vehicles: Vec::new(),
            damage_random: random_stream(seed, Stream::Damage),
            ground_random: random_stream(seed, Stream::GroundWar),
            radio_random: random_stream(seed, Stream::Radio),
            gun_random: random_stream(seed, Stream::Gunnery),
            events: Vec::new(),
            zeppelins: Vec::new(),
            indexed_aircraft: Vec::new(),
            aircraft_grid: Grid::default(),
            close_pairs: Vec::new(),
            building_grid: Grid::default(),
            vehicle_grid: Grid::default(),
            building_skyline: Skyline::default(),
            skyline: Skyline::default(),
        };
        world.index_aircraft();
        world
    }

    /// Battles are fought in weather in which the slowest type can stand and taxi.
    pub fn strongest_wind() -> f32 {
        let stalls = crate::assets::AircraftType::every().iter().map(|&it| crate::assets::Airframe::of(it).stall_mps);
        stalls.fold(MAX_WIND_MPS, |wind, stall| {
            wind.min(MAX_WIND_MPS * crate::math::square(stall / SLOWEST_USUAL_STALL_MPS))
        })
    }

    /// The country of one seed, with its wind and its buildings and nobody in it. `seed` chooses every chance.
    pub fn settled(country_seed: u64, terrain: Terrain, seed: u64, rules: Rules) -> Self {
        let (country, targets) = Country::settle(country_seed, &terrain);
        let mut random = random_stream(country_seed, Stream::Weather);
        let wind =
            direction_of(random.random_range(0.0..std::f32::consts::TAU)) * random.random_range(1.0..MAX_WIND_MPS);
        let wind = wind * (Self::strongest_wind() / MAX_WIND_MPS);
        let empty = Self::new(seed, Arc::new(terrain), Vec::new());
        let mut world = Self { country: Arc::new(country), rules, wind: wind.extend(0.0), targets, ..empty };
        world.index_targets();
        world
    }

    /// Whether one that was read from a file, during that `census`, can be flown.
    pub fn is_sound(&self, census: &Census) -> bool {
        let is_in_place = |(place, it): (usize, &Aircraft)| {
            it.id.index() == place
                && it.pose.attitude.is_normalized()
                && it.pose.position.length() < FURTHEST_M
                && it.velocity.length() < 1000.0
                && it.armour > 0.0
        };
        (self.terrain.is_sound() && self.country.is_sound() && self.terrain.airfields().len() == 4 * Airfield::PER_CAMP)
            && (1..=MAX_THINGS).contains(&self.aircraft.len())
            && self.targets.len() <= MAX_THINGS
            && self.wind.length() < 100.0
            && self.tick < i32::MAX as u64
            && census.fits::<AircraftId>(self.aircraft.len())
            && census.fits::<TargetId>(self.targets.len())
            && census.fits::<AirfieldId>(self.terrain.airfields().len())
            && self.aircraft.iter().enumerate().all(is_in_place)
            && self.targets.iter().enumerate().all(|(place, it)| it.id.index() == place)
    }

    /// Works out again what a save leaves out.
    pub fn wake(&mut self) {
        // A data folder may have changed an aircraft's figures since.
        for aircraft in &mut self.aircraft {
            aircraft.frame = Airframe::of(aircraft.kind);
            let spec = &aircraft.frame.spec;
            aircraft.bombs = aircraft.bombs.min(spec.bombs.racks.len());
            (aircraft.rounds, aircraft.fuel_kg) =
                (aircraft.rounds.min(spec.guns.rounds), aircraft.fuel_kg.min(spec.engine.fuel_kg));
        }
        let indexed = std::mem::take(&mut self.indexed_vehicles);
        self.index_targets();
        self.indexed_vehicles = indexed;
        self.refill_vehicle_grid();
        if self.indexed_aircraft.is_empty() { self.index_aircraft() } else { self.refill_aircraft_grid() }
    }

    pub fn aircraft(&self, id: AircraftId) -> &Aircraft {
        &self.aircraft[id.index()]
    }

    pub fn living(&self) -> impl Iterator<Item = &Aircraft> {
        self.aircraft.iter().filter(|aircraft| aircraft.is_alive())
    }

    /// Of an aircraft's main wheels, above the ground.
    pub fn wheel_height(&self, aircraft: &Aircraft) -> f32 {
        (self.terrain.clearance(aircraft.pose.position) + aircraft.frame.spec.gear.main_wheel.z).max(0.0)
    }

    pub fn seconds(&self) -> f64 {
        self.tick as f64 / f64::from(TICKS_PER_S)
    }

    /// `commands` are in the order of aircraft ids.
    pub fn step(&mut self, commands: &[Command]) -> &[Event] {
        self.events.clear();
        self.tick += 1;
        for (index, command) in commands.iter().enumerate() {
            match self.aircraft[index].life {
                Life::Alive => self.move_living(AircraftId(index as u32), command),
                Life::Falling => self.move_wreck(AircraftId(index as u32)),
                Life::Gone { .. } => {}
            }
        }
        if self.tick.is_multiple_of(SURVEY_TICKS) {
            self.index_aircraft();
        }
        self.move_bullets();
        self.move_bombs();
        self.collide();
        self.use_weapons();
        self.run_ground_war();
        if self.rules.money {
            self.settle_accounts();
            self.run_radio();
        }
        &self.events
    }

    /// Puts a new aircraft in the place of the lost one with its id, or adds one with the next id.
    /// Others find it after the next survey, or after [`Self::index_aircraft`].
    pub fn send_in(&mut self, aircraft: Aircraft) {
        let (id, aircraft) = (aircraft.id, Aircraft { took_off_at: self.tick, ..aircraft });
        if let Some(lost) = self.aircraft.get_mut(id.index()) {
            *lost = aircraft;
            self.events.push(Event::Replaced { aircraft: id });
        } else {
            self.aircraft.push(aircraft);
            self.events.push(Event::Arrived { aircraft: id });
        }
    }

    fn move_living(&mut self, id: AircraftId, command: &Command) {
        let radio = if self.knows_of(command.radio) { command.radio } else { Radio::Quiet };
        let aircraft = &mut self.aircraft[id.index()];
        aircraft.just_bought &= command.trade;
        let trades = command.trade && !aircraft.just_bought;
        aircraft.controls = Command { radio, ..command.within_limits() };
        let survived = flight::fly(aircraft, &self.terrain, self.wind);
        self.events.extend(ground_crew::log_flight(aircraft, &self.terrain, self.tick));
        if aircraft.damage.fire_s > 0.0 {
            aircraft.damage.burn(aircraft.airspeed() / aircraft.frame.spec.handling.cruise_mps);
            self.lose_if_done_for(id);
        }
        if trades && survived && self.aircraft(id).is_alive() {
            self.trade(id);
        }
        if !survived || command.scuttle || self.service(id) {
            let aircraft = self.aircraft(id);
            let (cause, by) = match (aircraft.fuel_kg == 0.0, aircraft.damage.leak > 0.0) {
                (true, true) => aircraft.damage.blame(id),
                (true, false) => (LossCause::OutOfFuel, None),
                (false, _) => (LossCause::Crashed, None),
            };
            self.lose(id, cause, by);
            self.wreck(id);
        }
    }

    /// A pilot may have kept an id from another battle.
    #[inline]
    fn knows_of(&self, radio: Radio) -> bool {
        match radio {
            Radio::Attacking(id) | Radio::Following(id) => self.has(Quarry::Aircraft(id)),
            Radio::Raiding(id) => self.has(Quarry::Target(id)),
            _ => true,
        }
    }

    fn move_wreck(&mut self, id: AircraftId) {
        let aircraft = &mut self.aircraft[id.index()];
        if !flight::fly(aircraft, &self.terrain, self.wind) || aircraft.on_ground {
            self.wreck(id);
        }
    }

    fn use_weapons(&mut self) {
        for aircraft in self.aircraft.iter_mut().filter(|aircraft| aircraft.is_alive()) {
            if let Some(bullet) = guns::fire(aircraft, &mut self.gun_random) {
                self.bullets.push(bullet);
                self.events.push(Event::Fired { by: aircraft.id });
            }
            if let Some(bomb) = bombs::release(aircraft) {
                self.bombs.push(bomb);
                self.events.push(Event::BombDropped { by: aircraft.id });
            }
        }
    }

    pub(super) fn lose(&mut self, id: AircraftId, cause: LossCause, by: Option<AircraftId>) {
        let aircraft = &mut self.aircraft[id.index()];
        if !aircraft.is_alive() {
            return;
        }
        aircraft.life = Life::Falling;
        // A steady roll cancels the lift out, so a wreck corkscrews down.
        let roll = 0.7_f32.copysign(aircraft.damage.roll_bias() + 0.001 * aircraft.spin.x);
        aircraft.controls = Command { roll, pitch: 0.12, ..Command::default() };
        self.events.push(Event::Lost { aircraft: id, cause, by });
        if cause == LossCause::Collision || self.damage_random.random_bool(BLOWN_UP_SHARE) {
            self.wreck(id);
        }
    }

    pub(super) fn wreck(&mut self, id: AircraftId) {
        let aircraft = &mut self.aircraft[id.index()];
        if aircraft.life == Life::Falling {
            aircraft.life = Life::Gone { since: self.tick };
            self.events.push(Event::Wrecked { aircraft: id, at: aircraft.pose.position, velocity: aircraft.velocity });
        }
    }

    pub fn index_aircraft(&mut self) {
        let living = self.aircraft.iter().filter(|aircraft| aircraft.is_alive());
        self.indexed_aircraft.clear();
        self.indexed_aircraft.extend(living.map(|aircraft| (aircraft.id, aircraft.pose.position.truncate())));
        self.refill_aircraft_grid();
    }

    fn refill_aircraft_grid(&mut self) {
        self.aircraft_grid.refill(&self.indexed_aircraft);
        self.close_pairs.clear();
        for &(one, place) in &self.indexed_aircraft {
            let near = self.aircraft_grid.close_to(place, collisions::REACH_M + 2.0 * STALE_M);
            self.close_pairs.extend(near.filter(|&other| other > one).map(|other| (one, other)));
        }
    }

    /// At least all the living within `reach`. Roughly, those within `first` come first, and then the next nearest.
    #[inline(always)]
    pub fn aircraft_near(&self, place: Vec2, first: f32, reach: f32) -> impl Iterator<Item = &Aircraft> {
        let ids = self.aircraft_grid.outwards_from(place, first + STALE_M, reach + STALE_M);
        ids.map(|id| self.aircraft(id)).filter(|it| it.is_alive())
    }

    /// Of everything that moves or wears, bit for bit.
    pub fn state_hash(&self) -> u64 {
        let mut hasher = fnv::FnvHasher::default();
        hasher.write(&self.tick.to_le_bytes());
        let mut add = |values: &[f32]| values.iter().for_each(|value| hasher.write(&value.to_le_bytes()));
        for it in &self.aircraft {
            [it.pose.position, it.velocity, it.spin].iter().for_each(|vector| add(&vector.to_array()));
            add(&it.pose.attitude.to_array());
            add(&[
                it.fuel_kg,
                it.rounds as f32,
                it.bombs as f32,
                it.gear,
                it.flaps,
                it.power,
                f32::from(it.is_alive()),
                it.money as f32,
            ]);
            let damage = &it.damage;
            add(&[damage.airframe, damage.engine, damage.left_wing, damage.right_wing, damage.tail, damage.leak]);
            add(&[damage.wound, damage.fire_s]);
        }
        self.bullets.iter().for_each(|bullet| add(&bullet.position.to_array()));
        self.bombs.iter().for_each(|bomb| add(&bomb.position.to_array()));
        self.targets.iter().for_each(|target| add(&target.position.extend(target.harm).to_array()));
        self.bounties.iter().for_each(|bounty| add(&[bounty.dollars as f32]));
        hasher.finish()
    }
}
