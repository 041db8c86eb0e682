//! Contracts: the staff's jobs as a mercenary is offered them, and how far one has been carried out.

use glam::Vec2;
use serde::Serialize;

use super::{Job, JobKind, SECOND, War};
use crate::sim::{Aircraft, AircraftId, Camp, Event, LossCause, Quarry, Situation, TargetKind, World};

const OFFERED: usize = 4;
/// An offer is worth half as much at this distance, and less and less beyond.
const REACH_M: f32 = 8000.0;
/// A contract asks for no more tanks than this.
const MOST_TANKS: u32 = 3;
/// A patrol or an escort takes this many seconds within this distance of its place.
const WATCH_S: u32 = 120;
pub const ON_STATION_M: f32 = 2600.0;
/// A contract lapses after this long.
const LASTS_TICKS: u64 = 900 * SECOND;
/// One that is called off pays at least this much, in percent, to a pilot who did not get there and to one who did.
const CALL_OUT: [u32; 2] = [15, 40];

/// Each step of risk adds this much to the pay, in percent, and so does each rank and each defection.
const RISK_PAY: i32 = 20;
const RANK_PAY: i32 = 4;
const TURNCOAT_PAY: i32 = 10;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Contract {
    pub job: Job,
    /// From 1 to 3.
    pub risk: u8,
    pub dollars: i32,
    /// It needs this many kills, or this many seconds on station, and has had that many.
    pub needed: u32,
    pub done: u32,
    /// The pilot got to the place at this tick.
    pub arrived_at: Option<u64>,
    pub lapses_at: u64,
    /// This is the share that it came to, in percent, once it is closed.
    pub settled: Option<u32>,
}

impl JobKind {
    fn dollars(self) -> i32 {
        match self {
            Self::Patrol | Self::Lorry => 1800,
            Self::Escort | Self::Tower => 2000,
            Self::Column | Self::Garrison | Self::Depot | Self::Intercept => 2400,
            Self::Factory | Self::Bridge | Self::Runway | Self::Ship => 2700,
            Self::Feud => 4000,
        }
    }

    pub fn is_a_watch(self) -> bool {
        matches!(self, Self::Patrol | Self::Escort)
    }
}

/// Counts the guns and the fighters that are near a place now.
fn risk_at(place: Vec2, camp: Camp, world: &World) -> u8 {
    let is_hostile = |other| world.are_enemies(other, camp);
    let guns = world
        .targets_near(place, 1400.0)
        .filter(|it| it.stands() && is_hostile(it.camp) && it.place().distance(place) < 1400.0);
    let guns: u32 = guns
        .map(|it| match it.kind {
            TargetKind::Flak | TargetKind::Ship => 3,
            TargetKind::Tank => 1,
            _ => 0,
        })
        .sum();
    let fighters =
        world.living().filter(|it| is_hostile(it.camp) && it.pose.position.truncate().distance(place) < 5000.0).count()
            as u32;
    (1 + (guns + 2 * fighters) / 7).min(3) as u8
}

impl War {
    /// Picks the best job of each kind, and of those the best few. At least one can be done with guns alone.
    pub(super) fn offers_for(&self, number: usize, world: &World) -> Vec<Contract> {
        let mercenary = &self.mercenaries[number];
        let (own, career) = (world.aircraft(mercenary.aircraft), &mercenary.career);
        let mut jobs = self.jobs_of(own.camp, world);
        jobs.extend(self.ace_to_hunt(own, world).filter(|_| career.kills() >= 2));
        // A job that a colleague has is not for sale, unless there is enough of it for two.
        let is_taken = |job: &Job| {
            job.quarries.len() == 1 && self.seats.iter().filter_map(|it| it.job.as_ref()).any(|it| it.0.is_like(job))
        };
        jobs.retain(|(_, job)| !is_taken(job) && !job.quarries.contains(&Quarry::Aircraft(own.id)));
        let last = career.logbook.last().and_then(|it| it.job);
        let appeal = |(worth, job): &(f32, Job)| {
            let range = job.place.distance(own.pose.position.truncate()) / REACH_M;
            worth * if Some(job.kind) == last { 0.7 } else { 1.0 } / (1.0 + range * range)
        };
        jobs.sort_by(|a, b| appeal(b).total_cmp(&appeal(a)));
        let mut offers: Vec<Contract> = Vec::new();
        for (_, job) in jobs {
            let is_last_place = offers.len() + 1 == OFFERED && offers.iter().all(|it| it.job.kind.is_a_strike());
            if offers.len() < OFFERED
                && offers.iter().all(|it| it.job.kind != job.kind)
                && !(is_last_place && job.kind.is_a_strike())
            {
                let risk = if job.kind == JobKind::Feud { 3 } else { risk_at(job.place, own.camp, world) };
                let percent = 100
                    + RISK_PAY * i32::from(risk - 1)
                    + RANK_PAY * career.rank() as i32
                    + TURNCOAT_PAY * career.defections.min(3) as i32;
                let needed = if job.kind.is_a_watch() { WATCH_S } else { (job.quarries.len() as u32).min(MOST_TANKS) };
                let share = if matches!(job.kind, JobKind::Column | JobKind::Garrison) {
                    (needed as i32 + 1) * 25
                } else {
                    100
                };
                let dollars = job.kind.dollars() * percent / 100 * share / 5000 * 50;
                offers.push(Contract {
                    job,
                    risk,
                    dollars,
                    needed,
                    done: 0,
                    arrived_at: None,
                    lapses_at: world.tick + LASTS_TICKS,
                    settled: None,
                });
            }
        }
        // The first is the one that a newcomer takes.
        offers.sort_by_key(|it| it.risk);
        offers
    }

    fn ace_to_hunt(&self, own: &Aircraft, world: &World) -> Option<(f32, Job)> {
        let is_out = |id: &AircraftId| {
            world.aircraft(*id).is_alive() && !world.aircraft(*id).on_ground && self.seats[id.index()].job.is_some()
        };
        let aces = self
            .aces()
            .map(|it| it.0)
            .filter(is_out)
            .map(|it| world.aircraft(it))
            .filter(|it| world.are_enemies(it.camp, own.camp));
        let ace = aces.min_by_key(|it| it.pose.position.distance(own.pose.position) as u32)?;
        let place = ace.pose.position.truncate();
        Some((
            2.5,
            Job {
                kind: JobKind::Feud,
                site: world.country.site_at(&world.terrain, place),
                place,
                quarries: vec![Quarry::Aircraft(ace.id)],
            },
        ))
    }
}

impl Contract {
    /// Counts what the mercenary's `flight` has destroyed in this tick. Any raider will do for an interception.
    pub(super) fn note_kills(&mut self, flight: impl Fn(AircraftId) -> bool, world: &World) {
        for &event in &world.events {
            let (by, quarry) = match event {
                Event::TargetDestroyed { by, target } => (by, Quarry::Target(target)),
                Event::Lost { aircraft, cause: LossCause::ShotDown, by: Some(by) } => (by, Quarry::Aircraft(aircraft)),
                _ => continue,
            };
            let is_hostile = world.are_enemies(world.camp_of(quarry), world.aircraft(by).camp);
            let is_as_good = match quarry {
                Quarry::Aircraft(_) => self.job.kind == JobKind::Intercept,
                Quarry::Target(id) => {
                    let is_about_tanks = matches!(self.job.kind, JobKind::Column | JobKind::Garrison);
                    is_about_tanks
                        && world.target(id).kind == TargetKind::Tank
                        && world.target(id).place().distance(self.job.place) < ON_STATION_M
                }
            };
            self.done += u32::from(
                flight(by)
                    && is_hostile
                    && !self.job.kind.is_a_watch()
                    && (is_as_good || self.job.quarries.contains(&quarry)),
            );
        }
    }

    /// Call this once a second. It returns whether there is nothing more to do.
    pub(super) fn review(&mut self, own: &Aircraft, world: &World) -> bool {
        if self.settled.is_some() {
            return true;
        }
        self.job.review(own.camp, world);
        let is_there = !own.on_ground && own.pose.position.truncate().distance(self.job.place) < ON_STATION_M;
        self.arrived_at = self.arrived_at.or(is_there.then_some(world.tick));
        self.done += u32::from(is_there && self.job.kind.is_a_watch());
        if self.job.is_over() && matches!(self.job.kind, JobKind::Column | JobKind::Garrison) {
            // The tanks on the ground have dealt with them, so the next nearest will do.
            let tanks = || {
                world
                    .vehicles()
                    .filter(|it| it.kind == TargetKind::Tank && it.stands() && world.are_enemies(it.camp, own.camp))
            };
            let next = tanks()
                .map(|it| it.place())
                .min_by_key(|it| it.distance(self.job.place) as u32)
                .filter(|it| it.distance(self.job.place) < 5000.0);
            let near = tanks().filter(|it| next.is_some_and(|next| it.place().distance(next) < 600.0));
            self.job.quarries.extend(near.take(12).map(|it| Quarry::Target(it.id)));
        }
        if self.job.is_over() && self.job.kind == JobKind::Intercept && self.done == 0 {
            // The ground observers find it another.
            let others = world.living().filter(|it| !it.on_ground && world.are_enemies(it.camp, own.camp));
            let near = others.map(|it| (it.pose.position.distance(own.pose.position) as u32, it.id)).min();
            self.job.quarries.extend(near.filter(|it| it.0 < REACH_M as u32).map(|it| Quarry::Aircraft(it.1)));
        }
        self.done >= self.needed || self.job.is_over() || world.tick > self.lapses_at
    }

    /// The share of the pay that is due now, in percent.
    pub fn share(&self) -> u32 {
        self.done_share().max(if self.is_called_off() { CALL_OUT[usize::from(self.arrived_at.is_some())] } else { 0 })
    }

    /// This much of it has really been done, in percent.
    pub fn done_share(&self) -> u32 {
        100 * self.done.min(self.needed) / self.needed.max(1)
    }

    /// Whether others have left nothing of it to do. An escort that has lost its charge has failed.
    pub fn is_called_off(&self) -> bool {
        self.job.is_over() && self.done < self.needed && self.job.kind != JobKind::Escort
    }

    /// This is what it has come to, once it is settled.
    pub fn pay(&self) -> i32 {
        self.dollars / 50 * self.settled.unwrap_or(0) as i32 / 2
    }
}
