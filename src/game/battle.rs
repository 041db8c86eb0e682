//! The tick loop: ask every pilot, step the world, keep the score.

use std::sync::Arc;

use super::deployment::Deployment;
use super::tally::count_events;
use super::{Mode, Score, Setup};
use crate::pilot::{Bot, Observation, Orders, Pilot};
use crate::sim::{Aircraft, AircraftId, Camp, Command, Event, Life, TICKS_PER_S, World};
use crate::terrain::Terrain;

/// Long enough for every pilot to have let go of the old aircraft with that id.
const REPLACED_AFTER_TICKS: u64 = 5 * TICKS_PER_S as u64;

/// How a battle ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Only this camp has aircraft left.
    Won(Camp),
    /// Nobody is left.
    Draw,
}

enum Cockpit {
    Flown(Box<dyn Pilot>),
    /// Someone outside the loop sets the command.
    ByHand,
}

/// A world, and a pilot for each of its aircraft.
pub struct Battle {
    setup: Setup,
    deployment: Deployment,
    pub(crate) world: World,
    cockpits: Vec<Cockpit>,
    commands: Vec<Command>,
    scores: Vec<Score>,
    aircraft_ticks: u64,
    /// With one camp from the start there is nothing to win, and the flying goes on.
    contested: bool,
    /// A win stands, whatever becomes of the winners afterwards.
    decided: Option<Outcome>,
}

impl Battle {
    /// Makes the country and deploys the camps. Every aircraft has a built-in pilot to begin with.
    pub fn new(setup: &Setup) -> Self {
        let terrain = Arc::new(Terrain::generate(setup.seed));
        let deployment = Deployment::new(setup, &terrain);
        let ids = (0..deployment.seats.len() as u32).map(AircraftId);
        let aircraft: Vec<Aircraft> = ids.map(|id| deployment.aircraft(id, &terrain)).collect();
        let mut battle = Self {
            setup: setup.clone(),
            deployment,
            cockpits: Vec::new(),
            commands: vec![Command::default(); aircraft.len()],
            scores: vec![Score::FRESH; aircraft.len()],
            aircraft_ticks: 0,
            decided: None,
            contested: aircraft.iter().any(|it| it.camp != aircraft[0].camp),
            world: World::new(setup.seed, terrain, aircraft).with_wind_and_targets(setup.seed),
        };
        battle.cockpits = battle.aircraft().iter().map(|it| battle.built_in(it.id)).collect();
        battle
    }

    /// What it was made from.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// Every aircraft in the order of their ids, the lost among them.
    pub fn aircraft(&self) -> &[Aircraft] {
        &self.world.aircraft
    }

    /// The aircraft that [`Setup::player`] asked for.
    pub fn player(&self) -> Option<AircraftId> {
        self.setup.player.and(self.aircraft().last()).map(|aircraft| aircraft.id)
    }

    /// Gives an aircraft, and its replacements, to another pilot.
    ///
    /// # Panics
    /// If the id is of a larger battle than this one.
    pub fn set_pilot(&mut self, id: AircraftId, pilot: Box<dyn Pilot>) {
        self.cockpits[id.index()] = Cockpit::Flown(pilot);
    }

    /// Takes an aircraft from its pilot, and holds this command until the next.
    pub(crate) fn fly_by_hand(&mut self, id: AircraftId, command: Command) {
        self.cockpits[id.index()] = Cockpit::ByHand;
        self.commands[id.index()] = command;
    }

    pub(crate) fn release(&mut self, id: AircraftId) {
        self.cockpits[id.index()] = self.built_in(id);
    }

    /// Flies one tick, and returns what happened in it.
    pub fn step(&mut self) -> &[Event] {
        for aircraft in self.world.living() {
            let (index, seen) = (aircraft.id.index(), Observation::new(&self.world, aircraft.id));
            self.aircraft_ticks += 1;
            match &mut self.cockpits[index] {
                Cockpit::Flown(pilot) => self.commands[index] = pilot.fly(&seen),
                Cockpit::ByHand => {}
            }
        }
        self.world.step(&self.commands);
        if self.setup.respawn {
            self.replace_the_lost();
        }
        count_events(&mut self.scores, &self.world);
        self.decided = self.outcome();
        &self.world.events
    }

    /// Each seat gets its turn once a second.
    fn replace_the_lost(&mut self) {
        let turn = (self.world.tick % u64::from(TICKS_PER_S)) as u32;
        for id in (turn..self.aircraft().len() as u32).step_by(TICKS_PER_S as usize).map(AircraftId) {
            if let Life::Gone { since } = self.world.aircraft(id).life
                && self.world.tick >= since + REPLACED_AFTER_TICKS
                && let Some(aircraft) = self.deployment.replacement(id, &self.world)
            {
                self.world.replace(aircraft);
                match &mut self.cockpits[id.index()] {
                    Cockpit::Flown(pilot) => pilot.take_new_aircraft(),
                    Cockpit::ByHand => {}
                }
            }
        }
    }

    fn built_in(&self, id: AircraftId) -> Cockpit {
        Cockpit::Flown(Box::new(Bot::new(self.setup.skill, self.orders(), self.setup.seed, id.0)))
    }

    pub(super) fn is_contested(&self) -> bool {
        self.contested
    }

    pub(crate) fn orders(&self) -> Orders {
        match self.setup.mode {
            Mode::Campaign => Orders::Raid,
            Mode::KillEmAll => Orders::Hunt,
        }
    }

    /// Simulated time so far.
    pub fn seconds(&self) -> f64 {
        self.world.seconds()
    }

    pub(crate) fn aircraft_seconds(&self) -> f64 {
        self.aircraft_ticks as f64 / f64::from(TICKS_PER_S)
    }

    /// Nothing while two camps have aircraft, and never with [`Setup::respawn`].
    pub fn outcome(&self) -> Option<Outcome> {
        if self.setup.respawn || self.decided.is_some() {
            return self.decided;
        }
        let mut camps = self.world.living().map(|aircraft| aircraft.camp);
        match camps.next() {
            None => Some(Outcome::Draw),
            Some(first) => (self.contested && camps.all(|camp| camp == first)).then_some(Outcome::Won(first)),
        }
    }

    /// The summed score of the aircraft that `counts` picks.
    pub fn score(&self, counts: impl Fn(&Aircraft) -> bool) -> Score {
        self.aircraft().iter().zip(&self.scores).filter(|(aircraft, _)| counts(aircraft)).map(|(_, score)| *score).sum()
    }

    /// Equal for two runs of one build if, and all but only if, they went alike.
    pub fn state_hash(&self) -> u64 {
        self.world.state_hash()
    }
}
