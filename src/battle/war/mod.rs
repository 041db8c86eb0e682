//! A war: each camp's staff, the pilots whom it sends, and the mercenaries who choose for themselves.
//!
//! `sim::theatre` has the rules of the ground. This folder has the decisions. The state of the war gives each camp a
//! list of [`Job`]s. Its staff hands them to its bots, and offers the same ones to a [`Mercenary`] as contracts. A
//! player is a mercenary, and so is a hero, who is a bot that makes a player's choices.

pub mod aces;
pub mod career;
mod contracts;
mod diplomacy;
mod enlisting;
mod fate;
mod hero;
mod jobs;
mod mercenary;
mod offensive;
mod shop;
mod squadrons;
mod wingmen;

use serde::Serialize;

use super::controllers::Controllers;
use super::deployment::Deployment;
use super::{Roster, Setup};
use crate::assets::AircraftType;
use crate::math::{Random, Stream, random_stream};
use crate::pilot::Orders;
use crate::sim::{AircraftId, Camp, Situation, TICKS_PER_S, World};
use aces::ACES;
use career::Career;
pub use career::Fate;
pub use contracts::{Contract, ON_STATION_M};
pub use diplomacy::Pact;
pub use fate::can_leave;
pub use jobs::{Job, JobKind};
pub use mercenary::{Absence, Choice, Mercenary, Offer, Purchase, Report, Sortie};
pub use offensive::Objective;
pub use squadrons::free_stand;

const SECOND: u64 = TICKS_PER_S as u64;
/// Each staff moves its tanks once in this many seconds.
const PLANNING_S: u64 = 16;

/// What a war acts on.
pub struct Forces<'a> {
    pub world: &'a mut World,
    pub controllers: &'a mut Controllers,
    pub roster: &'a mut Roster,
    pub setup: &'a Setup,
}

#[derive(Debug, Serialize)]
pub struct War {
    /// They are in the order of aircraft ids.
    pub seats: Vec<Seat>,
    /// They are in the order of the camps.
    pub objectives: [Option<Objective>; 4],
    pub pacts: Vec<Pact>,
    pub mercenaries: Vec<Mercenary>,
    pub random: Random,
}

#[derive(Clone, Debug, Serialize)]
pub struct Seat {
    /// A lost aircraft is replaced by one of this type.
    pub kind: AircraftType,
    /// The pilot's place in [`ACES`], if it is one of them.
    pub ace: Option<usize>,
    /// A mercenary and its wingmen take no orders from the staff.
    pub is_private: bool,
    /// What the staff has sent it to do, and the tick at which it gives up.
    pub job: Option<(Job, u64)>,
}

impl War {
    pub(super) fn begin(setup: &Setup, world: &mut World, controllers: &mut Controllers) -> Self {
        world.open_theatre(setup.tanks.min(Setup::MAX_TANKS), setup.drones.min(Setup::MAX_DRONES));
        let (deployment, random) = (Deployment::new(setup, world), random_stream(setup.seed, Stream::Staff));
        let mut war =
            Self { seats: Vec::new(), objectives: [None; 4], pacts: Vec::new(), mercenaries: Vec::new(), random };
        for (id, seat) in (0..).map(AircraftId).zip(&deployment.seats) {
            let is_private = setup.player.is_some() && id.index() + 1 == deployment.seats.len();
            let ace = aces::in_seat(seat.camp, seat.place).filter(|_| !is_private);
            let (kind, usual) = (ace.map_or(seat.kind, |it| ACES[it].kind), setup.skill_of(seat.camp));
            war.seats.push(Seat { kind, ace, is_private, job: None });
            world.send_in(deployment.aircraft(id, world));
            if ace.is_some() {
                world.refit(id, kind, aces::kit_of(ace));
            }
            controllers
                .add(setup.hero.filter(|_| is_private).unwrap_or(usual.shifted(ace.is_some().into())), Orders::Land);
            if is_private {
                war.mercenaries.push(Mercenary::new(
                    world.aircraft(id),
                    Career::starting_in(seat.kind),
                    setup.hero.is_some(),
                ));
                war.settle_in(0, world, setup);
            }
        }
        war
    }

    pub(super) fn name_pilots(&self, world: &World, roster: &mut Roster) {
        for (aircraft, seat) in world.aircraft.iter().zip(&self.seats) {
            if let Some(ace) = seat.ace {
                roster[aircraft.pilot].name = ACES[ace].name.to_owned();
            }
        }
    }

    /// Call this after each step of the world.
    pub(super) fn step(&mut self, forces: &mut Forces) {
        for number in 0..self.mercenaries.len() {
            self.follow_mercenary(number, forces);
        }
        let (second, world) = (forces.world.tick / SECOND, &mut *forces.world);
        if world.tick % SECOND != 1 {
            return;
        }
        if second % diplomacy::TALKS_S == diplomacy::TALKS_S - 1 {
            self.negotiate(world);
        }
        // The seed says which staff moves first.
        let turn = second.wrapping_add(forces.setup.seed % 4 * 4) % PLANNING_S;
        for camp in Camp::ALL.into_iter().filter(|it| second == 0 || turn == 4 * it.index() as u64) {
            self.move_tanks(camp, world);
        }
        self.run_squadrons(forces);
    }

    pub fn mercenary(&self, id: AircraftId) -> Option<&Mercenary> {
        self.mercenaries.iter().find(|it| it.aircraft == id)
    }

    /// Whether an aircraft on the ground has a reason to stay there.
    pub fn keeps_waiting(&self, id: AircraftId, world: &World) -> bool {
        let is_shut_in = world
            .terrain
            .airfields()
            .iter()
            .any(|it| !world.is_open(it) && it.distance_from(world.aircraft(id).pose.position.truncate()) == 0.0);
        is_shut_in || self.seats[id.index()].is_private && self.mercenary(id).is_none()
    }
}

#[cfg(test)]
mod tests;
