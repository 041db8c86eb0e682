//! A world with its roster of pilots, its set-up, its mission and its scores.
//!
//! One step asks every pilot, steps the world, runs the mission and keeps the score. A battle does no I/O: players,
//! robots and recorders are the business of a `session`, which sets their commands before each step.

pub mod campaign;
pub mod controllers;
pub mod deployment;
mod difficulty;
pub mod duel;
mod hash;
pub mod mission;
mod names;
mod roster;
mod score;
mod seats;
mod setup;
pub mod war;

use serde::Serialize;

use crate::pilot::{Activity, Errand, Intent, Orders, Pilot, WingOrder};
use crate::sim::{
    Aircraft, AircraftId, BareLand, Camp, Event, Life, PilotId, Rules, Situation, TICKS_PER_S, Target, World,
};
use crate::terrain::Terrain;
use controllers::Controllers;
use deployment::Deployment;
pub use difficulty::Difficulty;
use duel::{Entrant, Round};
pub use hash::hash_of;
use mission::Script;
pub use names::pilot_name;
pub use roster::{Member, Record, Role, Roster};
pub use score::{Losses, Score, count_events};
pub use setup::{Mode, Setup, Terms};
use war::{Forces, War};

/// Long enough for every pilot to have let go of the old aircraft with that id.
const REPLACED_AFTER_TICKS: u64 = 5 * TICKS_PER_S as u64;

/// How a battle ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Outcome {
    /// Only this camp has aircraft left or, in a war, airfields.
    Won(Camp),
    /// Nobody is left.
    Draw,
}

/// What sends aircraft in.
#[derive(Serialize)]
pub enum Plan {
    Open(Deployment),
    Mission(Script),
    Duel,
    War(Box<War>),
}

/// A world, and a pilot for each of its aircraft.
#[derive(Serialize)]
pub struct Battle {
    pub(crate) setup: Setup,
    pub(crate) plan: Plan,
    pub(crate) world: World,
    pub(crate) controllers: Controllers,
    pub(crate) roster: Roster,
    /// They are in the order of aircraft ids, and take in each aircraft's replacements.
    pub(crate) scores: Vec<Score>,
    pub(crate) aircraft_ticks: u64,
    /// With one camp from the start there is nothing to win, and the flying goes on.
    pub(crate) contested: bool,
    /// A win stands, whatever becomes of the winners afterwards.
    pub(crate) decided: Option<Outcome>,
}

impl Battle {
    /// Makes the country and deploys the camps. Every aircraft has a built-in pilot to begin with.
    pub fn new(setup: &Setup) -> Self {
        if let Some(round) = &setup.round {
            return Self::of_round(setup, round, &BareLand::of(Terrain::generate(setup.seed)));
        }
        let mut controllers = Controllers::new(setup.seed);
        let (world, plan) = match &setup.mission {
            Some(mission) => {
                let mut world = mission.world(&setup.content, setup.seed, setup.rules());
                let script = Script::begin(mission.clone(), setup.difficulty, &mut world, &mut controllers);
                controllers.give_to_bot(Script::PLAYER, setup.hero.unwrap_or(setup.skill), Orders::Hold);
                (world, Plan::Mission(script))
            }
            None => {
                let rules = Rules {
                    money: setup.mode != Mode::KillEmAll,
                    rebuilding: true,
                    war: setup.is_war(),
                    ..setup.rules()
                };
                let terrain = Terrain::of(setup.seed, setup.relief, &setup.content);
                let mut world = World::settled(setup.content.clone(), setup.seed, terrain, setup.seed, rules);
                let plan = if rules.war {
                    Plan::War(Box::new(War::begin(setup, &mut world, &mut controllers)))
                } else {
                    Plan::Open(deploy(setup, &mut world, &mut controllers))
                };
                world.events.clear();
                world.index_aircraft();
                (world, plan)
            }
        };
        Self::of(setup.clone(), plan, world, controllers)
    }

    /// The rounds of a duel share their `land`, which is that of the seed, so that each is cheap to make.
    pub(crate) fn of_round(setup: &Setup, round: &Round, land: &BareLand) -> Self {
        let (world, controllers) = round.stage(&setup.content, land, setup.seed, setup.rules());
        let mut battle = Self::of(setup.clone(), Plan::Duel, world, controllers);
        for (place, entrant) in round.entrants.iter().enumerate() {
            let Entrant::BuiltIn(skill) = entrant else { continue };
            for id in round.team_of(place) {
                battle.roster.0[id.index()].name = skill.name().to_owned();
            }
        }
        battle
    }

    /// Makes a battle over bare land, of whatever `arrange` sends in. `seed` chooses every chance.
    pub(crate) fn arranged(
        setup: Setup,
        land: &BareLand,
        seed: u64,
        arrange: impl FnOnce(&mut World, &mut Controllers),
    ) -> Self {
        let (mut world, mut controllers) =
            (World::over(setup.content.clone(), seed, land, Vec::new()), Controllers::new(seed));
        world.rules = setup.rules();
        arrange(&mut world, &mut controllers);
        world.events.clear();
        world.index_aircraft();
        Self::of(setup, Plan::Open(Deployment::default()), world, controllers)
    }

    fn of(setup: Setup, plan: Plan, world: World, controllers: Controllers) -> Self {
        let mut roster = Roster::default();
        roster.admit_newcomers(&world);
        match &plan {
            Plan::War(war) => war.name_pilots(&world, &mut roster),
            Plan::Mission(script) => script.name_pilots(&world, &mut roster),
            Plan::Open(_) | Plan::Duel => {}
        }

        Self {
            roster,
            scores: vec![Score::FRESH; world.aircraft.len()],
            aircraft_ticks: 0,
            decided: None,
            contested: setup.mission.is_none() && world.aircraft.iter().any(|it| it.camp != world.aircraft[0].camp),
            setup,
            plan,
            controllers,
            world,
        }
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
        self.players_seat().filter(|_| self.setup.hero.is_none())
    }

    /// It may be a hero's.
    pub(crate) fn players_seat(&self) -> Option<AircraftId> {
        match &self.plan {
            Plan::Open(_) => self.setup.player.and(self.aircraft().last()).map(|aircraft| aircraft.id),
            Plan::Mission(_) => self.setup.player.map(|_| Script::PLAYER),
            Plan::War(war) => self.setup.player.and(war.mercenaries.first()).map(|it| it.aircraft),
            Plan::Duel => None,
        }
    }

    pub(crate) fn war(&self) -> Option<&War> {
        if let Plan::War(war) = &self.plan { Some(war) } else { None }
    }

    /// Lends a war all that it acts on. It does nothing in another kind of battle.
    pub(crate) fn with_war(&mut self, act: impl FnOnce(&mut War, &mut Forces)) {
        if let Plan::War(war) = &mut self.plan {
            act(
                war,
                &mut Forces {
                    world: &mut self.world,
                    controllers: &mut self.controllers,
                    roster: &mut self.roster,
                    setup: &self.setup,
                },
            );
        }
        self.scores.resize(self.world.aircraft.len(), Score::FRESH);
    }

    pub(crate) fn script(&self) -> Option<&Script> {
        if let Plan::Mission(script) = &self.plan { Some(script) } else { None }
    }

    /// Gives an aircraft, and its replacements, to another pilot.
    ///
    /// # Panics
    /// If the id is of a larger battle than this one.
    pub fn set_pilot(&mut self, id: AircraftId, pilot: Box<dyn Pilot>) {
        self.controllers.give_to_guest(id, pilot);
    }

    pub(crate) fn pilot_of(&self, id: AircraftId) -> &Member {
        &self.roster[self.world.aircraft(id).pilot]
    }

    /// Adds a pilot who has no aircraft yet.
    pub(crate) fn enrol(&mut self) -> PilotId {
        let pilot = self.world.enrol();
        self.roster.admit_newcomers(&self.world);
        pilot
    }

    pub(crate) fn intent(&self, id: AircraftId) -> Intent {
        match self.pilot_of(id).role {
            Role::Player => Activity::Player.into(),
            Role::Robot => Activity::Robot.into(),
            Role::Bot => self.controllers.intent(self.world.aircraft(id)),
        }
    }

    /// Lets a built-in pilot fly an aircraft, with the usual orders.
    pub(crate) fn release(&mut self, id: AircraftId) {
        self.controllers.give_to_bot(id, self.setup.skill_of(self.world.aircraft(id).camp), self.setup.orders());
    }

    /// What a built-in pilot does for the player.
    pub(crate) fn duty(&self) -> (Orders, Errand) {
        self.script().map_or((self.setup.orders(), Errand::None), |script| script.duty(&self.world))
    }

    /// Flies one tick, and returns what happened in it.
    pub fn step(&mut self) -> &[Event] {
        self.aircraft_ticks += self.world.living().count() as u64;
        if let Plan::Mission(script) = &self.plan
            && self.world.tick.is_multiple_of(u64::from(TICKS_PER_S))
        {
            for aircraft in script.flight(&self.world) {
                if let Some(stand_in) = self.controllers.bot(aircraft.id) {
                    stand_in.hurries = script.is_a_race();
                    stand_in.keep_to(script.duty(&self.world));
                }
            }
        }

        let commands = self.controllers.ask(&self.world);
        self.world.step(commands);

        match &mut self.plan {
            Plan::Mission(script) => script.step(&mut self.world, &mut self.controllers),
            Plan::Open(deployment) if self.setup.respawn => {
                replace_the_lost(deployment, &mut self.world, &mut self.controllers)
            }
            Plan::War(_) => self.with_war(War::step),
            Plan::Open(_) | Plan::Duel => {}
        }
        self.scores.resize(self.world.aircraft.len(), Score::FRESH);
        count_events(&mut self.scores, &self.world, &self.world.events);
        self.roster.admit_newcomers(&self.world);
        if let Plan::Mission(script) = &self.plan
            && self.world.events.iter().any(|it| matches!(it, Event::Arrived { .. }))
        {
            script.name_pilots(&self.world, &mut self.roster);
        }
        self.roster.keep_records(&self.world);
        self.decided = self.outcome();
        &self.world.events
    }

    /// Simulated time so far.
    pub fn seconds(&self) -> f64 {
        self.world.seconds()
    }

    pub(crate) fn aircraft_seconds(&self) -> f64 {
        self.aircraft_ticks as f64 / f64::from(TICKS_PER_S)
    }

    /// How the battle ended. It has not while two camps have aircraft, and never does with [`Setup::respawn`].
    pub fn outcome(&self) -> Option<Outcome> {
        if self.world.rules.war {
            let mut left = self.world.holders.camps_left();
            return left.next().filter(|_| left.next().is_none()).map(Outcome::Won);
        }
        if self.setup.respawn || self.decided.is_some() || matches!(self.plan, Plan::Mission(_)) {
            return self.decided;
        }
        self.survivors().filter(|&it| self.contested || it == Outcome::Draw)
    }

    /// Judges by who is flying now, whatever was decided before. It gives nothing while two camps are.
    pub(crate) fn survivors(&self) -> Option<Outcome> {
        let mut camps = self.world.living().map(|aircraft| aircraft.camp);
        match camps.next() {
            None => Some(Outcome::Draw),
            Some(first) => camps.all(|camp| camp == first).then_some(Outcome::Won(first)),
        }
    }

    pub(crate) fn is_over(&self) -> bool {
        self.outcome().is_some() || self.script().is_some_and(|it| it.ending.is_some())
    }

    /// The summed score of the aircraft that `counts` picks.
    pub fn score(&self, counts: impl Fn(&Aircraft) -> bool) -> Score {
        self.aircraft().iter().zip(&self.scores).filter(|(aircraft, _)| counts(aircraft)).map(|(_, score)| *score).sum()
    }

    /// Equal for two runs of one build if, and all but only if, they went alike. It covers all the state of the battle,
    /// but for what a pilot of your own remembers.
    pub fn state_hash(&self) -> u64 {
        hash_of(self)
    }
}

/// Sends in everything that a campaign or a kill'em all begins with.
fn deploy(setup: &Setup, world: &mut World, controllers: &mut Controllers) -> Deployment {
    world.muster(setup.tanks.min(Setup::MAX_TANKS));
    world.site_flak(|field| Some(Camp::native_to(field)));
    if world.rules.money {
        world.stock_market();
    }
    let deployment = Deployment::new(setup, world);
    for (id, seat) in (0..).map(AircraftId).zip(&deployment.seats) {
        world.send_in(deployment.aircraft(id, world));
        let hero = setup.hero.filter(|_| setup.player.is_some() && id.index() + 1 == deployment.seats.len());
        controllers.add(hero.unwrap_or(setup.skill_of(seat.camp)), setup.orders());
    }
    for flight in deployment.flights() {
        controllers.form_flight(&flight, WingOrder::Engage);
    }
    deployment
}

/// Each seat gets its turn once a second.
fn replace_the_lost(deployment: &Deployment, world: &mut World, controllers: &mut Controllers) {
    let turn = (world.tick % u64::from(TICKS_PER_S)) as u32;
    for id in (turn..world.aircraft.len() as u32).step_by(TICKS_PER_S as usize).map(AircraftId) {
        if let Life::Gone { since } = world.aircraft(id).life
            && world.tick >= since + REPLACED_AFTER_TICKS
            && let Some(aircraft) = deployment.replacement(id, world)
        {
            world.send_in(aircraft);
            controllers.note_replacement(id);
        }
    }
}
