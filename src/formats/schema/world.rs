//! The stored world.

use std::sync::Arc;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::land::{Country, Terrain, Weather};
use super::theatre::Theatre;
use super::units::{Aircraft, Bomb, Bounty, Bullet, Camp, Crew, Lot, Realism, Target};
use super::views::Event;
use super::{Schema, Scope, Speed, check};
use crate::assets::Content;
use crate::math::Random;
use crate::sim;
use crate::terrain::Airfield;

/// The largest battle has fewer aircraft than this, and fewer targets.
const MAX_UNITS: usize = 20_000;

stored_struct! {
    Rules for sim::Rules {
        money: bool, rebuilding: bool, #[serde(default)] realism: Realism, #[serde(default)] sensing: Sensing,
        #[serde(default)] arena: Option<Arena>, #[serde(default)] war: bool, #[serde(default)] weather: Weather,
    }
}

stored_enum! { #[derive(Default)] Sensing for sim::Sensing { #[default] Perfect, Pilot } }

stored_struct! { Arena for sim::Arena { ceiling: f32 } }

stored_struct! { Chances for sim::Chances { damage: Random, ground: Random, radio: Random, guns: Random } }

stored_struct! {
    Survey for sim::Survey { aircraft: Vec<(u32, [f32; 2])>, vehicles: Vec<(u32, [f32; 2])>, called: Vec<u8> }
}

impl Schema<sim::Holders> for Vec<Camp> {
    fn store(live: &sim::Holders, content: &Content) -> Self {
        Schema::store(&live.0, content)
    }

    fn load(self, scope: &Scope) -> Result<sim::Holders> {
        check(self.len() == scope.airfields.max(scope.sites), "who holds the airfields")?;
        Schema::load(self, scope).map(sim::Holders)
    }
}

#[derive(Serialize, Deserialize)]
pub struct World {
    pub terrain: Terrain,
    pub country: Country,
    pub rules: Rules,
    pub wind: Speed,
    pub tick: u64,
    pub aircraft: Vec<Aircraft>,
    /// There is one for each aircraft.
    pub pilots: Vec<u32>,
    pub accounts: Vec<i32>,
    pub holders: Vec<Camp>,
    pub truces: u16,
    pub closures: u16,
    pub theatre: Option<Theatre>,
    pub postponed: Vec<Event>,
    pub bullets: Vec<Bullet>,
    pub bombs: Vec<Bomb>,
    pub targets: Vec<Target>,
    pub bounties: Vec<Bounty>,
    pub lots: Vec<Lot>,
    pub crews: Vec<Crew>,
    pub fallen: Vec<u32>,
    pub survey: Survey,
    pub chances: Chances,
}

impl World {
    /// Returns what the ids of its save may name.
    pub fn scope<'a>(&self, content: &'a Arc<Content>) -> Scope<'a> {
        Scope {
            aircraft: self.aircraft.len(),
            targets: self.targets.len(),
            airfields: self.terrain.airfields.len(),
            pilots: self.accounts.len(),
            sites: self.country.sites.len(),
            ..Scope::of(content)
        }
    }
}

impl Schema<sim::World> for World {
    fn store(live: &sim::World, content: &Content) -> Self {
        Self {
            terrain: Schema::store(&*live.terrain, content),
            country: Schema::store(&*live.country, content),
            pilots: live.aircraft.iter().map(|it| it.pilot.0).collect(),
            tick: live.tick,
            rules: Schema::store(&live.rules, content),
            wind: Schema::store(&live.wind, content),
            aircraft: Schema::store(&live.aircraft, content),
            accounts: Schema::store(&live.accounts, content),
            holders: Schema::store(&live.holders, content),
            truces: Schema::store(&live.truces, content),
            closures: Schema::store(&live.closures, content),
            theatre: Schema::store(&live.theatre, content),
            postponed: Schema::store(&live.postponed, content),
            bullets: Schema::store(&live.bullets, content),
            bombs: Schema::store(&live.bombs, content),
            targets: Schema::store(&live.targets, content),
            bounties: Schema::store(&live.bounties, content),
            lots: Schema::store(&live.lots, content),
            crews: Schema::store(&live.crews, content),
            fallen: Schema::store(&live.fallen, content),
            survey: Schema::store(&live.survey, content),
            chances: Schema::store(&live.chances, content),
        }
    }

    fn load(self, scope: &Scope) -> Result<sim::World> {
        let counts_fit = (1..=MAX_UNITS).contains(&scope.aircraft) && scope.targets <= MAX_UNITS;
        let has_every_airfield = scope.airfields == sim::Camp::ALL.len() * Airfield::PER_CAMP;
        check(counts_fit && has_every_airfield && self.pilots.len() == scope.aircraft, "the number of its parts")?;
        check(self.tick < i32::MAX as u64, "its time")?;
        let mut world = sim::World::new(scope.content.clone(), 0, Arc::new(self.terrain.load(scope)?), Vec::new());
        (world.tick, world.accounts, world.country) = (self.tick, self.accounts, Arc::new(self.country.load(scope)?));
        world.rules = self.rules.load(scope)?;
        world.wind = self.wind.load(scope)?;
        world.aircraft = self.aircraft.load(scope)?;
        world.holders = self.holders.load(scope)?;
        world.truces = self.truces.load(scope)?;
        world.closures = self.closures.load(scope)?;
        world.theatre = self.theatre.load(scope)?;
        world.postponed = self.postponed.load(scope)?;
        world.bullets = self.bullets.load(scope)?;
        world.bombs = self.bombs.load(scope)?;
        world.targets = self.targets.load(scope)?;
        world.bounties = self.bounties.load(scope)?;
        world.lots = self.lots.load(scope)?;
        world.crews = self.crews.load(scope)?;
        world.fallen = self.fallen.load(scope)?;
        world.survey = self.survey.load(scope)?;
        world.chances = self.chances.load(scope)?;
        for (aircraft, pilot) in world.aircraft.iter_mut().zip(self.pilots) {
            aircraft.pilot = pilot.load(scope)?;
        }
        let fits = |it: &sim::Theatre| {
            it.convoys.iter().all(|it| it.since <= world.tick)
                && it.bridges.iter().all(|it| it.0 < world.country.links.len())
        };
        check(
            world.theatre.as_ref().is_none_or(fits)
                && [world.theatre.is_some(), scope.sites > 0] == [world.rules.war; 2],
            "its war",
        )?;
        check(world.wind.length() < 100.0, "the wind")?;
        let ids = world.aircraft.iter().map(|it| it.id.index()).enumerate();
        let in_order =
            ids.chain(world.targets.iter().map(|it| it.id.index()).enumerate()).all(|(place, id)| place == id);
        check(in_order, "the order of its ids")?;
        world.rebuild_caches();
        Ok(world)
    }
}
