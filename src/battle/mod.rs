//! The tick loop: ask every pilot, step the world, run the mission, keep the score.

pub mod campaign;
pub mod controllers;
mod deployment;
pub mod duel;
pub mod mission;
mod score;
mod setup;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::robot::{Forfeit, Manners, Robot};
use crate::census::Census;
use crate::formats::recording::Notes;
use crate::pilot::{Activity, Errand, Intent, Orders, Pilot};
use crate::sim::{Aircraft, AircraftId, Camp, Event, Life, Rules, TICKS_PER_S, Target, World};
use crate::terrain::Terrain;
use controllers::Cockpits;
use deployment::Deployment;
use duel::Round;
use mission::Script;
use score::count_events;

pub use score::{Losses, Score};
pub use setup::{Mode, Setup};

/// Long enough for every pilot to have let go of the old aircraft with that id.
const REPLACED_AFTER_TICKS: u64 = 5 * TICKS_PER_S as u64;

/// How a battle ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    /// Only this camp has aircraft left.
    Won(Camp),
    /// Nobody is left.
    Draw,
}

/// What sends aircraft in.
#[derive(Serialize, Deserialize)]
enum Plan {
    Open(Deployment),
    Mission(Script),
    Duel,
    /// A recording sets the world, and nobody flies.
    #[serde(skip)]
    Replay,
}

/// A world, and a pilot for each of its aircraft.
#[derive(Serialize, Deserialize)]
pub struct Battle {
    setup: Setup,
    plan: Plan,
    pub(crate) world: World,
    pub(crate) cockpits: Cockpits,
    /// A save never runs a program.
    #[serde(skip)]
    pub(crate) robots: Vec<Robot>,
    /// In a replay, what the pilots would say.
    #[serde(skip)]
    pub(super) notes: Notes,
    /// In a duel, the name of each aircraft's entrant.
    #[serde(skip)]
    pub(crate) entrants: Vec<String>,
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
        if let Some(round) = &setup.round {
            return Self::of_round(round, Arc::new(Terrain::generate(setup.seed)), setup.seed);
        }
        let mut cockpits = Cockpits::new(setup.seed);
        let (world, plan) = match &setup.mission {
            Some(mission) => {
                let mut world = mission.world(setup.seed);
                let script = Script::begin(mission.clone(), &mut world, &mut cockpits);
                cockpits.give_to_bot(Script::PLAYER, setup.skill, Orders::Hold);
                (world, Plan::Mission(script))
            }
            None => {
                let rules = Rules { money: setup.is_campaign(), rebuilding: true };
                let mut world =
                    World::settled(setup.seed, Terrain::shaped(setup.seed, setup.relief), setup.seed, rules);
                world.muster(setup.tanks.min(Setup::MAX_TANKS));
                if rules.money {
                    world.stock_market();
                }
                let deployment = Deployment::new(setup, &world);
                let ids = (0..deployment.seats.len() as u32).map(AircraftId);
                world.aircraft = ids.map(|id| deployment.aircraft(id, &world.terrain)).collect();
                world.index_aircraft();
                deployment.seats.iter().for_each(|_| cockpits.add(setup.skill, setup.orders()));
                (world, Plan::Open(deployment))
            }
        };
        Self::of(setup.clone(), plan, world, cockpits)
    }

    pub(super) fn of_round(round: &Round, terrain: Arc<Terrain>, seed: u64) -> Self {
        let (world, cockpits) = round.stage(terrain, seed);
        Self::of(round.setup(seed), Plan::Duel, world, cockpits)
    }

    pub(super) fn replayed(setup: Setup, world: World) -> Self {
        Self::of(setup, Plan::Replay, world, Cockpits::new(0))
    }

    fn of(setup: Setup, plan: Plan, world: World, cockpits: Cockpits) -> Self {
        Self {
            robots: Vec::new(),
            notes: Notes::default(),
            entrants: setup.round.iter().flat_map(Round::names).collect(),
            scores: vec![Score::FRESH; world.aircraft.len()],
            aircraft_ticks: 0,
            decided: None,
            contested: setup.mission.is_none() && world.aircraft.iter().any(|it| it.camp != world.aircraft[0].camp),
            setup,
            plan,
            cockpits,
            world,
        }
    }

    /// Whether one that was read from a file, during that `census`, can be flown.
    pub(crate) fn is_sound(&self, census: &Census) -> bool {
        let count = self.world.aircraft.len();
        let plan_fits = match &self.plan {
            Plan::Open(deployment) => deployment.is_sound(count),
            Plan::Mission(script) => script.is_sound(census, &self.world),
            Plan::Duel => count == 2,
            Plan::Replay => false,
        };
        self.world.is_sound(census) && plan_fits && self.cockpits.are_for(count) && self.scores.len() == count
    }

    /// What it was made from.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// Every aircraft in the order of their ids, the lost among them.
    pub fn aircraft(&self) -> &[Aircraft] {
        &self.world.aircraft
    }

    /// Every building, tank and zeppelin in the order of their ids, the fallen among them.
    pub fn targets(&self) -> &[Target] {
        &self.world.targets
    }

    /// The aircraft that [`Setup::player`] asked for.
    pub fn player(&self) -> Option<AircraftId> {
        match self.plan {
            Plan::Open(_) => self.setup.player.and(self.aircraft().last()).map(|aircraft| aircraft.id),
            Plan::Mission(_) => self.setup.player.map(|_| Script::PLAYER),
            Plan::Duel | Plan::Replay => None,
        }
    }

    pub(crate) fn script(&self) -> Option<&Script> {
        if let Plan::Mission(script) = &self.plan { Some(script) } else { None }
    }

    /// Gives an aircraft, and its replacements, to another pilot.
    ///
    /// # Panics
    /// If the id is of a larger battle than this one.
    pub fn set_pilot(&mut self, id: AircraftId, pilot: Box<dyn Pilot>) {
        self.cockpits.give_to_guest(id, pilot);
    }

    pub(crate) fn add_robot(&mut self, command: &str, seats: Vec<AircraftId>, manners: Manners) {
        self.robots.push(Robot::start(command, seats, manners, &self.world, self.setup.seed));
    }

    pub(crate) fn robot_flying(&self, id: AircraftId) -> Option<&Robot> {
        self.robots.iter().find(|it| it.seats().binary_search(&id).is_ok())
    }

    pub(crate) fn intent(&self, id: AircraftId) -> Intent {
        match self.plan {
            Plan::Replay => self.notes.intents.get(id.index()).copied().unwrap_or_default(),
            _ if self.robot_flying(id).is_some() => Activity::Robot.into(),
            _ => self.cockpits.intent(self.world.aircraft(id)),
        }
    }

    /// What a robot last had to say about an aircraft of its own, if anything.
    pub(crate) fn debug_text(&self, id: AircraftId) -> Option<&str> {
        let recorded = self.notes.texts.get(&id).map(String::as_str);
        recorded.or_else(|| self.robot_flying(id)?.debug_text(id)).filter(|it| !it.is_empty())
    }

    pub(crate) fn forfeits(&self) -> impl Iterator<Item = &Forfeit> {
        self.robots.iter().flat_map(|it| &it.forfeit)
    }

    pub(crate) fn release(&mut self, id: AircraftId) {
        self.cockpits.give_to_bot(id, self.setup.skill, self.setup.orders());
    }

    /// What a built-in pilot does for the player.
    pub(crate) fn duty(&self) -> (Orders, Errand) {
        self.script().map_or((self.setup.orders(), Errand::None), |script| script.duty(&self.world))
    }

    /// Flies one tick, and returns what happened in it.
    pub fn step(&mut self) -> &[Event] {
        self.aircraft_ticks += self.world.living().count() as u64;
        if let Plan::Mission(script) = &self.plan
            && let Some(stand_in) = self.cockpits.bot(Script::PLAYER)
            && self.world.tick.is_multiple_of(u64::from(TICKS_PER_S))
        {
            stand_in.keep_to(script.duty(&self.world));
        }
        // A robot that has won its duel is asked nothing more, so it cannot trip over having no enemy.
        if !matches!(self.plan, Plan::Duel) || self.decided.is_none() {
            self.robots.iter_mut().for_each(|robot| robot.show(&self.world));
        }
        let forfeited: Vec<_> = self.robots.iter_mut().flat_map(|it| it.fly(&self.world, &mut self.cockpits)).collect();
        let commands = self.cockpits.ask(&self.world);
        self.world.step(commands);
        forfeited.into_iter().for_each(|id| self.release(id));
        match &mut self.plan {
            Plan::Mission(script) => script.step(&mut self.world, &mut self.cockpits),
            Plan::Open(deployment) if self.setup.respawn => {
                replace_the_lost(deployment, &mut self.world, &mut self.cockpits)
            }
            Plan::Open(_) | Plan::Duel | Plan::Replay => {}
        }
        self.keep_score();
        self.decided = self.outcome();
        &self.world.events
    }

    pub(super) fn keep_score(&mut self) {
        self.scores.resize(self.world.aircraft.len(), Score::FRESH);
        count_events(&mut self.scores, &self.world, &self.world.events);
    }

    /// From all that has happened so far.
    pub(super) fn recount(&mut self, history: &[Event]) {
        self.scores = vec![Score::FRESH; self.world.aircraft.len()];
        count_events(&mut self.scores, &self.world, history);
        self.scores.iter_mut().zip(&self.world.aircraft).for_each(|(score, it)| score.alive = it.is_alive().into());
    }

    pub(super) fn is_contested(&self) -> bool {
        self.contested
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
        if self.setup.respawn || self.decided.is_some() || matches!(self.plan, Plan::Mission(_) | Plan::Replay) {
            return self.decided;
        }
        let mut camps = self.world.living().map(|aircraft| aircraft.camp);
        match camps.next() {
            None => Some(Outcome::Draw),
            Some(first) => (self.contested && camps.all(|camp| camp == first)).then_some(Outcome::Won(first)),
        }
    }

    pub(crate) fn is_over(&self) -> bool {
        self.outcome().is_some() || self.script().is_some_and(|it| it.ending.is_some())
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

impl Setup {
    fn orders(&self) -> Orders {
        if self.mode == Mode::Campaign { Orders::Raid } else { Orders::Hunt }
    }
}

/// Each seat gets its turn once a second.
fn replace_the_lost(deployment: &Deployment, world: &mut World, cockpits: &mut Cockpits) {
    let turn = (world.tick % u64::from(TICKS_PER_S)) as u32;
    for id in (turn..world.aircraft.len() as u32).step_by(TICKS_PER_S as usize).map(AircraftId) {
        if let Life::Gone { since } = world.aircraft(id).life
            && world.tick >= since + REPLACED_AFTER_TICKS
            && let Some(aircraft) = deployment.replacement(id, world)
        {
            world.send_in(aircraft);
            cockpits.note_replacement(id);
        }
    }
}
