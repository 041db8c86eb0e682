//! The staff's own pilots: giving them jobs, calling them home, and finding them new aircraft and new employers.

use glam::{Vec2, Vec3};
use rand::RngExt;

use super::aces::{self, ACES};
use super::{Forces, Job, JobKind, ON_STATION_M, SECOND, War};
use crate::pilot::{Errand, Orders};
use crate::sim::{Aircraft, AircraftId, Camp, Life, Quarry, Situation, TargetKind, World};
use crate::terrain::Airfield;

/// A pilot gives a job up after this long. A patrol is called home sooner.
const JOB_TICKS: u64 = 540 * SECOND;
const PATROL_TICKS: u64 = 400 * SECOND;
/// It leaves this long after it got to a target.
const OVER_TARGET_TICKS: u64 = 240 * SECOND;
/// The ground crew moves an aircraft that has stood for this many seconds.
const JAM_S: u64 = 130;
/// A pilot rests for this long between two sorties.
const REST_TICKS: u64 = 220 * SECOND;
/// A job is worth half as much at this many seconds' flight.
const REACH_S: f32 = 80.0;
/// Everyone has let go of a lost aircraft after this long.
const MOURNING_TICKS: u64 = 10 * SECOND;
/// An ace looks for a mercenary within this distance, and does so once in this long.
const FEUD_M: f32 = 14_000.0;
const FEUD_TICKS: u64 = 1200 * SECOND;

/// Finds a free stand, with the way to face, at the camp's airfield nearest to a place. It needs a runway and a hangar.
pub(super) fn stand_near(place: Vec2, camp: Camp, world: &World) -> Option<(Vec3, f32)> {
    let has_a_hangar = |field: &&Airfield| {
        world.targets_near(field.centre.truncate(), 450.0).any(|it| it.kind == TargetKind::Hangar && it.stands())
    };

    let stands = world
        .homes(camp)
        .filter(|it| world.is_open(it))
        .filter(has_a_hangar)
        .filter_map(|it| Some((it, free_stand(it, world)?)));
    stands
        .min_by_key(|(field, _)| (world.is_besieged(field, camp), field.centre.truncate().distance(place) as u32))
        .map(|it| it.1)
}

pub fn free_stand(field: &Airfield, world: &World) -> Option<(Vec3, f32)> {
    let is_free = |&number: &usize| {
        let at = field.to_world(Airfield::stand(number));
        let is_claimed = |it: &Aircraft| {
            it.controls.radio == crate::sim::Radio::Parking(field.id, number) || it.pose.position.distance(at) < 22.0
        };
        !world.living().any(is_claimed)
    };
    (0..Airfield::STANDS)
        .find(is_free)
        .map(|it| (field.to_world(Airfield::stand(it)), field.heading + std::f32::consts::FRAC_PI_2))
}

impl War {
    /// Call this once a second.
    pub(super) fn run_squadrons(&mut self, forces: &mut Forces) {
        let (mut jobs, mut grounded): ([Option<Vec<_>>; 4], _) = (Default::default(), [0; 4]);
        for id in (0..self.seats.len() as u32).map(AircraftId) {
            if forces.world.holders.airfields_of(forces.world.aircraft(id).camp) == 0 {
                self.find_an_employer(id, forces.world);
            }
            mind_the_pilot(id, self.seats[id.index()].is_private, forces);
            let (own, seat) = (forces.world.aircraft(id), &self.seats[id.index()]);
            let camp = own.camp;
            match own.life {
                _ if seat.is_private => {}
                Life::Alive if forces.controllers.bot(id).is_none() => {}
                Life::Alive => {
                    self.review_job(id, forces);
                    if self.is_ready(id, forces) {
                        let jobs = jobs[camp.index()].get_or_insert_with(|| self.open_jobs(camp, forces.world));
                        self.give_a_job(id, jobs, forces);
                    }
                }
                life => {
                    self.seats[id.index()].job = None;
                    let waited =
                        if let Life::Gone { since } = life { forces.world.tick.saturating_sub(since) } else { 0 };
                    if (1..=SECOND).contains(&waited)
                        && self.seats[id.index()].ace.is_none()
                        && forces.controllers.bot(id).is_some()
                    {
                        self.find_an_employer(id, forces.world);
                    }
                    let is_due = waited > MOURNING_TICKS;
                    grounded[camp.index()] += u32::from(!(is_due && self.replace(id, forces)));
                }
            }
        }
        for (stores, grounded) in forces.world.theatre.iter_mut().flat_map(|it| &mut it.stores).zip(grounded) {
            stores.grounded = grounded;
        }
    }

    /// Pilots go where there is room. One who has no aircraft or no camp signs with whichever camp would then have the
    /// fewest for each of its airfields, and stays put if it makes no difference.
    fn find_an_employer(&mut self, id: AircraftId, world: &mut World) {
        let others = |camp| {
            world
                .aircraft
                .iter()
                .filter(|it| it.camp == camp && it.id != id && !self.seats[it.id.index()].is_private)
                .count()
        };
        let crowding = |&camp: &Camp| {
            (
                1000 * (others(camp) + usize::from(camp != world.aircraft(id).camp)) / world.holders.airfields_of(camp),
                self.random.random::<u8>(),
            )
        };
        let hiring = world.holders.camps_left().min_by_key(crowding);
        world.aircraft[id.index()].camp = hiring.unwrap_or_default();
        self.seats[id.index()].job = None;
    }

    fn replace(&mut self, id: AircraftId, forces: &mut Forces) -> bool {
        let (seat, camp, world) = (&self.seats[id.index()], forces.world.aircraft(id).camp, &mut *forces.world);
        let front = self.objectives[camp.index()].map_or(Vec2::ZERO, |it| world.country.site(it.from));
        let has_one = world.theatre.as_ref().is_some_and(|it| it.stores[camp.index()].airframes > 0);
        let Some((ground, heading)) = has_one.then(|| stand_near(front, camp, world)).flatten() else { return false };
        world.with_theatre(|_, theatre| theatre.stores[camp.index()].airframes -= 1);
        let new = Aircraft::parked(id, camp, world.content.airframe(seat.kind), ground, heading);
        world.send_in(Aircraft { kit: aces::kit_of(seat.ace), ..new });
        forces.controllers.note_replacement(id);
        forces.controllers.assign(id, Orders::Land, Errand::None);
        true
    }

    fn review_job(&mut self, id: AircraftId, forces: &mut Forces) {
        let (world, seat) = (&*forces.world, &mut self.seats[id.index()]);
        let (own, Some(bot)) = (world.aircraft(id), forces.controllers.bot(id)) else { return };
        if let Some((job, until)) = &mut seat.job {
            job.review(own.camp, world);
            if job.kind.is_a_strike() && job.place.distance(own.pose.position.truncate()) < ON_STATION_M {
                *until = (*until).min(world.tick + OVER_TARGET_TICKS);
            }
            let has_come_home = job.kind == JobKind::Escort
                && job.quarries.iter().any(
                    |&it| matches!(it, Quarry::Aircraft(id) if world.aircraft(id).controls.radio.airfield().is_some()),
                );
            if job.is_over() || has_come_home || world.tick > *until || bot.is_homeward() {
                seat.job = None;
                bot.recall();
            } else if !bot.errand().is_a_post() {
                bot.keep_to(job.duty(world));
            }
        } else if !own.in_flight {
            bot.keep_to((Orders::Land, Errand::None));
        } else if *bot.errand() != Errand::None {
            // It was the wingman of a mercenary whose war is over.
            bot.recall();
        }
    }

    /// A pilot takes a job on its stand, or in the air if it has most of its fuel and rounds.
    fn is_ready(&self, id: AircraftId, forces: &mut Forces) -> bool {
        let (world, own) = (&*forces.world, forces.world.aircraft(id));
        let is_fresh = world.tick < own.took_off_at + PATROL_TICKS / 2
            && own.fuel_share() > 0.7
            && 2 * own.rounds > own.frame.spec.guns.rounds
            && own.damage.worst() < 0.2;
        // At the start, each has rested for a different time, so that they do not all fly at once ever after.
        let head_start = if world.tick < REST_TICKS { REST_TICKS - 7 * SECOND * (id.index() as u64 % 32) } else { 0 };
        let is_rested = u64::from(own.standing_ticks) + head_start >= REST_TICKS;
        let is_fit = match own.on_ground {
            true => {
                !own.in_flight && own.serviced && is_rested && world.home_under(own).is_some_and(|it| world.is_open(it))
            }
            false => is_fresh && forces.controllers.bot(id).is_some_and(|it| !it.is_homeward()),
        };
        self.seats[id.index()].job.is_none() && is_fit
    }

    /// Each is worth less for every pilot that is on it. A mercenary's contract is not to be had at all.
    fn open_jobs(&self, camp: Camp, world: &World) -> Vec<(f32, Job)> {
        let mut jobs = self.jobs_of(camp, world);
        let is_ours = |id: AircraftId| world.aircraft(id).camp == camp;
        for contract in self.mercenaries.iter().filter(|it| is_ours(it.aircraft)).filter_map(|it| it.job()) {
            jobs.retain(|(_, job)| job.kind == JobKind::Patrol || !job.is_like(contract));
        }
        let taken =
            (0..).map(AircraftId).zip(&self.seats).filter(|it| is_ours(it.0)).filter_map(|it| it.1.job.as_ref());
        for (taken, _) in taken {
            for (worth, job) in jobs.iter_mut().filter(|it| it.1.is_like(taken)) {
                *worth *= crowding(job);
            }
        }
        jobs
    }

    fn give_a_job(&mut self, id: AircraftId, jobs: &mut [(f32, Job)], forces: &mut Forces) {
        let (world, own) = (&*forces.world, forces.world.aircraft(id));
        let suits = |job: &Job| (own.bombs > 0 || !job.kind.needs_stores()) && job.quarries != [Quarry::Aircraft(id)];
        let mut appeal = |(worth, job): &(f32, Job)| {
            worth * self.random.random_range(0.75..1.25)
                / (REACH_S * own.frame.spec.handling.cruise_mps + job.place.distance(own.pose.position.truncate()))
        };
        let best =
            jobs.iter_mut().filter(|it| suits(&it.1)).map(|it| (appeal(it), it)).max_by(|a, b| a.0.total_cmp(&b.0));
        let usual = || {
            best.map(|(_, (worth, job))| {
                *worth *= crowding(job);
                job.clone()
            })
        };
        let (Some(job), Some(bot)) = (self.feud_for(id, world).or_else(usual), forces.controllers.bot(id)) else {
            return;
        };
        let ((orders, errand), seat) = (job.duty(world), &mut self.seats[id.index()]);
        bot.reassign(orders, errand);
        bot.obey(Default::default());
        bot.set_temper(seat.ace.map(|it| ACES[it].temper));
        let until = world.tick + if job.kind == JobKind::Patrol { PATROL_TICKS } else { JOB_TICKS };
        seat.job = Some((job, until));
    }

    /// An ace goes after a mercenary who has beaten it, or who has made a name.
    fn feud_for(&mut self, id: AircraftId, world: &World) -> Option<Job> {
        let (ace, own) = (self.seats[id.index()].ace?, world.aircraft(id));
        let hunted = self.mercenaries.iter_mut().find(|it| {
            let quarry = world.aircraft(it.aircraft);
            let is_wanted = it.career.feuds[ace].is_open || it.career.kills() >= 3;
            let is_near =
                quarry.is_alive() && !quarry.on_ground && quarry.pose.position.distance(own.pose.position) < FEUD_M;
            is_wanted && is_near && world.are_enemies(quarry.camp, own.camp) && world.tick > it.hunted_at + FEUD_TICKS
        })?;
        hunted.hunted_at = world.tick;
        let place = world.aircraft(hunted.aircraft).pose.position.truncate();
        Some(Job {
            kind: JobKind::Feud,
            site: world.country.site_at(&world.terrain, place),
            place,
            quarries: vec![Quarry::Aircraft(hunted.aircraft)],
        })
    }
}

/// A war is long, and its pilots must neither throw themselves away nor hold each other up.
fn mind_the_pilot(id: AircraftId, is_private: bool, forces: &mut Forces) {
    let (world, Some(bot)) = (&mut *forces.world, forces.controllers.bot(id)) else { return };
    bot.shuns_fights = !is_private;
    bot.break_off_a_stalemate(world.tick);
    let own = world.aircraft(id);
    let is_resting = own.serviced && bot.duty().1 == Orders::Land;
    let is_jammed = own.is_alive() && !is_resting && u64::from(own.standing_ticks) / SECOND % JAM_S == JAM_S - 1;
    let field = world
        .terrain
        .airfields()
        .iter()
        .find(|it| is_jammed && world.is_open(it) && it.distance_from(own.pose.position.truncate()) == 0.0);
    if let Some((ground, heading)) = field.and_then(|it| free_stand(it, world)) {
        world.tow(id, ground, heading);
        bot.restart();
    }
}

/// What is left of a job's worth once one more pilot is on it.
fn crowding(job: &Job) -> f32 {
    if job.quarries.len() > 2 { 0.6 } else { 0.35 }
}
