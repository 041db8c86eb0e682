//! What a camp needs done from the air, read from the state of the war.

use glam::Vec2;
use serde::Serialize;
use strum::{IntoStaticStr, VariantArray};

use super::{War, diplomacy};
use crate::pilot::{Errand, Orders};
use crate::sim::{Aircraft, AircraftId, Camp, Quarry, SiteId, Situation, TargetId, TargetKind, Theatre, World};

/// A control tower reports the raiders within this distance.
const WARNING_M: f32 = 9000.0;
/// A patrol flies this far to each side of its place, and this high above the land.
const BEAT_M: (f32, f32) = (1900.0, 550.0);
/// A job names no more tanks than this.
const MOST_QUARRIES: usize = 12;
/// In a large war, a staff follows no more raiders than this.
const MOST_RAIDERS: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum JobKind {
    /// Tanks are marching on one of the camp's sites.
    Column,
    /// Tanks hold a site that the camp wants.
    Garrison,
    Factory,
    Depot,
    Lorry,
    Ship,
    Bridge,
    Runway,
    Tower,
    Intercept,
    /// Its quarry is the friend to be kept safe.
    Escort,
    Patrol,
    /// An ace hunts a mercenary, or a mercenary an ace.
    Feud,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Job {
    pub kind: JobKind,
    /// This is the site that it is done for, or at.
    pub site: SiteId,
    pub place: Vec2,
    pub quarries: Vec<Quarry>,
}

impl JobKind {
    pub const ALL: &[Self] = Self::VARIANTS;

    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn is_a_strike(self) -> bool {
        !matches!(self, Self::Intercept | Self::Escort | Self::Patrol | Self::Feud)
    }

    /// Whether guns alone are of little or no use.
    pub fn needs_stores(self) -> bool {
        matches!(self, Self::Factory | Self::Bridge | Self::Runway | Self::Ship | Self::Depot | Self::Tower)
    }
}

impl Job {
    /// Strikes off what has fallen, landed or changed sides, and follows the rest.
    pub fn review(&mut self, camp: Camp, world: &World) {
        let counts = |&quarry: &Quarry| {
            let has_landed =
                matches!(quarry, Quarry::Aircraft(id) if world.aircraft(id).on_ground && self.kind != JobKind::Escort);
            let side_holds = world.are_enemies(world.camp_of(quarry), camp) != (self.kind == JobKind::Escort);
            world.position_of(quarry).is_some() && side_holds && !has_landed
        };
        self.quarries.retain(counts);
        self.place = self.quarries.first().and_then(|&it| world.position_of(it)).map_or(self.place, |it| it.truncate());
    }

    pub fn is_over(&self) -> bool {
        self.quarries.is_empty() && self.kind != JobKind::Patrol
    }

    pub fn is_like(&self, other: &Self) -> bool {
        let is_at_a_site = matches!(self.kind, JobKind::Column | JobKind::Garrison | JobKind::Patrol);
        self.kind == other.kind && if is_at_a_site { self.site == other.site } else { self.quarries == other.quarries }
    }

    /// What a built-in pilot is told.
    pub fn duty(&self, world: &World) -> (Orders, Errand) {
        match self.kind {
            JobKind::Patrol => {
                let point = |side: Vec2| {
                    (self.place + side * BEAT_M.0)
                        .extend(world.terrain.ceiling(self.place + side * BEAT_M.0) + BEAT_M.1)
                };
                (Orders::Hunt, Errand::Route { points: vec![point(Vec2::X), point(Vec2::NEG_X)], repeats: true })
            }
            JobKind::Escort => (Orders::Hunt, Errand::escort(&self.quarries)),
            kind => {
                (if kind.is_a_strike() { Orders::Raid } else { Orders::Hunt }, Errand::Destroy(self.quarries.clone()))
            }
        }
    }
}

/// One camp's jobs while they are being listed, each with what it is worth.
struct List<'a> {
    camp: Camp,
    world: &'a World,
    theatre: &'a Theatre,
    leader: Option<Camp>,
    jobs: Vec<(f32, Job)>,
}

impl War {
    pub(super) fn jobs_of(&self, camp: Camp, world: &World) -> Vec<(f32, Job)> {
        let Some(theatre) = &world.theatre else { return Vec::new() };
        let mut list = List { camp, world, theatre, leader: diplomacy::leader(world), jobs: Vec::new() };
        let objective = self.objectives[camp.index()];
        list.add_tanks(objective.map(|it| it.site));
        list.add_works(objective.map(|it| world.holders.of_site(it.site)));
        list.add_aircraft(self);
        // With no front to watch, a patrol guards a home.
        let watched = objective.map(|it| it.from).or(world.holders.sites_of(camp).next());
        list.jobs.extend(watched.map(|site| {
            (1.6, Job { kind: JobKind::Patrol, site, place: world.country.site(site), quarries: Vec::new() })
        }));
        list.jobs
    }
}

impl List<'_> {
    fn add(&mut self, worth: f32, kind: JobKind, site: Option<SiteId>, quarries: Vec<Quarry>) {
        let world = self.world;
        let Some(place) = quarries.first().and_then(|&it| world.position_of(it)).map(|it| it.truncate()) else {
            return;
        };
        let site = site.unwrap_or_else(|| world.country.site_at(&world.terrain, place));
        let lean = if self.leader == Some(world.camp_of(quarries[0])) { 1.25 } else { 1.0 };
        self.jobs.push((worth * lean, Job { kind, site, place, quarries }));
    }

    fn add_tanks(&mut self, objective: Option<SiteId>) {
        let (world, camp) = (self.world, self.camp);
        for site in SiteId::all() {
            let there = self.theatre.standing(world).filter(|it| it.0.post == site);
            let (is_home, is_attacked) =
                (world.holders.of_site(site) == camp, there.clone().any(|it| it.1.camp == camp));
            let hostile = there.filter(|it| world.are_enemies(it.1.camp, camp) && (is_home || world.has_arrived(it.0)));
            let tanks: Vec<Quarry> = hostile.take(MOST_QUARRIES).map(|it| Quarry::Target(it.1.id)).collect();
            let weight = if site.airfield().is_some() { 1.4 } else { 1.0 };
            match () {
                () if is_home => {
                    self.add(weight * (2.6 + 0.2 * tanks.len() as f32), JobKind::Column, Some(site), tanks)
                }
                () if is_attacked => self.add(weight * 5.0, JobKind::Garrison, Some(site), tanks),
                () if objective == Some(site) => self.add(weight * 4.0, JobKind::Garrison, Some(site), tanks),
                () => {}
            }
        }
    }

    /// `foe` holds the camp's objective, and is the one to weaken.
    fn add_works(&mut self, foe: Option<Camp>) {
        let (world, theatre, camp) = (self.world, self.theatre, self.camp);
        let mut add = |worth: f32, kind, id: TargetId, site| {
            let owner = world.target(id).camp;
            if world.are_enemies(owner, camp) {
                self.add(if Some(owner) == foe { 1.4 * worth } else { worth }, kind, site, vec![Quarry::Target(id)]);
            }
        };
        for works in &theatre.works {
            add(2.0, JobKind::Factory, works.factory, Some(works.site));
        }
        for convoy in &theatre.convoys {
            add(1.6, if convoy.depot.is_some() { JobKind::Lorry } else { JobKind::Ship }, convoy.unit.vehicle, None);
            if let Some(depot) = convoy.depot {
                add(1.6, JobKind::Depot, depot, Some(convoy.base));
            }
        }
        for (field, &runway) in world.terrain.airfields().iter().zip(&theatre.runways) {
            let parked = world.aircraft_near(field.centre.truncate(), 700.0).filter(|it| it.on_ground).take(4).count();
            add(0.8 + 0.5 * parked as f32, JobKind::Runway, runway, None);
            for tower in world.targets_near(field.centre.truncate(), 300.0).filter(|it| it.kind == TargetKind::Tower) {
                add(0.7, JobKind::Tower, tower.id, None);
            }
        }
        for &(link, bridge) in &theatre.bridges {
            // A bridge is worth cutting only if the enemy is coming over it, as the camp will want it later.
            let is_crossed = |(unit, tank): (&crate::sim::Unit, &crate::sim::Target)| {
                world.country.links[link].beyond(unit.from) == Some(unit.post)
                    && world.are_enemies(tank.camp, camp)
                    && !world.has_arrived(unit)
            };
            let crossing = theatre.standing(world).filter(|&it| is_crossed(it)).count().min(6);
            add(0.7 * crossing as f32, JobKind::Bridge, bridge, None);
        }
        self.jobs.retain(|it| it.0 > 0.0);
    }

    fn add_aircraft(&mut self, war: &War) {
        let (world, camp) = (self.world, self.camp);
        let towers = world.homes(camp).flat_map(|it| world.targets_near(it.centre.truncate(), 300.0));
        let towers: Vec<Vec2> =
            towers.filter(|it| it.kind == TargetKind::Tower && it.stands()).map(|it| it.place()).collect();
        let job_of =
            |id: AircraftId| war.seats[id.index()].job.as_ref().map(|it| &it.0).or_else(|| war.mercenary(id)?.job());
        let raiders = world.living().filter_map(|it| Some((it, job_of(it.id).filter(|job| job.kind.is_a_strike())?)));
        for (raider, job) in raiders.filter(|it| !it.0.on_ground).take(MOST_RAIDERS) {
            let (place, quarries) = (raider.pose.position.truncate(), vec![Quarry::Aircraft(raider.id)]);
            let is_threat = |it: &Aircraft| {
                world.are_enemies(it.camp, camp) && job.quarries.first().is_some_and(|&it| world.camp_of(it) == camp)
            };
            if raider.camp == camp && place.distance(job.place) > 5000.0 {
                self.add(1.5, JobKind::Escort, Some(job.site), quarries);
            } else if is_threat(raider) && towers.iter().any(|it| it.distance(place) < WARNING_M) {
                // A raid on the camp's tanks may be at a site of the raider's own.
                let nearest =
                    world.holders.sites_of(camp).min_by_key(|&it| world.country.site(it).distance(job.place) as u32);
                self.add(2.2, JobKind::Intercept, nearest, quarries);
            }
        }
    }
}
