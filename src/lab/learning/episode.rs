//! One episode: flying a step of it, paying for that step, and judging when it is over.

use std::sync::Arc;

use super::reward::{Earnings, Term};
use super::scenario::Scenario;

use crate::battle::mission::Area;
use crate::battle::{Battle, Score};
use crate::lab::duel::LAST_WORD_TICKS;
use crate::pilot::learner::{Gap, Learner, Route, Task};
use crate::pilot::remote::{DECISION_TICKS, Remote};
use crate::pilot::{Landing, Observation, Pilot};
use crate::session::{Conclusion, Session};
use crate::sim::{AircraftId, Event, Quarry, Situation, TargetId};
use crate::view::{AimView, ForceView};

/// The pilots that policies fly go by this name.
const POLICY: &str = "policy";
/// A course is done after this many gates.
const GATES: usize = 5;
/// A cost levels off towards this, which is also that of a lost aircraft. So no flying is so bad that a crash pays better.
const GREATEST_COST: f32 = 2.0;
/// A bomb that bursts this far from its target earns half.
const NEAR_MISS_M: f32 = 100.0;

pub struct Episode {
    scenario: Arc<Scenario>,
    session: Session,
    agents: Vec<Agent>,
    /// There is a row for each agent.
    observations: Vec<f32>,
}

pub struct Agent {
    pub id: AircraftId,
    /// It is [`Conclusion::Undecided`] if time ran out.
    pub conclusion: Option<Conclusion>,
    pub(super) earnings: Earnings,
    learner: Learner,
    remote: Remote,
    landing: Option<Landing>,
    /// Its best bomb so far has earned this.
    best_bomb: f32,
    /// These three are as they were after the last step, or when it last had a goal.
    gap: Option<Gap>,
    score: Score,
    damage: f32,
}

impl Episode {
    /// Rounds count from 1.
    pub fn new(scenario: &Arc<Scenario>, round: u32) -> Self {
        let (battle, seats) = scenario.stage(round - 1);
        let (mut session, mut observations) = (Session::new(battle), Vec::new());
        let seat = |id| {
            session.reserve(id, POLICY.to_owned());
            let mut learner = Learner::new(scenario.schooling, scenario.seed_of(round - 1));
            Agent {
                gap: learner.observe(&Observation::of_guest(&session.battle().world, id), &mut observations),
                id,
                conclusion: None,
                earnings: Earnings::default(),
                learner,
                remote: Remote::new(id),
                landing: None,
                best_bomb: 0.0,
                score: Score::FRESH,
                damage: 0.0,
            }
        };
        let agents = seats.into_iter().map(seat).collect();
        let mut episode = Self { scenario: scenario.clone(), session, agents, observations };
        episode.show_aim();
        episode
    }

    fn show_aim(&mut self) {
        let (done, aim) = match (self.scenario.task, self.agents[0].learner.route()) {
            (_, Some(route)) => {
                (route.passed, AimView::Reach(Area { centre: route.gates[0], radius: Route::GATE_M, aloft: true }))
            }
            (Task::Landing, _) => (0, AimView::Land),
            (Task::Bombing, _) => {
                (0, AimView::Destroy(ForceView { standing: vec![Quarry::Target(TargetId(0))], strength: 1 }))
            }
            _ => return,
        };
        self.session.set_exercise(done, aim);
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    pub fn agents(&self) -> &[Agent] {
        &self.agents
    }

    pub fn observations(&self) -> &[f32] {
        &self.observations
    }

    pub fn is_over(&self) -> bool {
        self.agents.iter().all(|it| it.conclusion.is_some())
    }

    /// `actions` has a sound row for each agent. `watch` sees the battle after every tick.
    pub fn step(&mut self, actions: &[f32], mut watch: impl FnMut(&Session)) {
        let (task, tick) = (self.scenario.task, self.session.battle().world.tick);
        for (agent, action) in self.agents.iter_mut().zip(actions.chunks(self.scenario.schooling.action_size())) {
            agent.remote.instruct(agent.learner.instruction(agent.id, action), tick);
            agent.earnings = Earnings::default();
        }
        let (mut end, mut is_decided) = (tick + DECISION_TICKS, false);
        while self.session.battle().world.tick < end {
            self.fly_tick();
            watch(&self.session);
            // As in a duel, a winner must outlive the bullets that are still on their way.
            let battle = self.session.battle();
            if task.is_air_combat() && !is_decided && self.is_decided(battle) {
                (end, is_decided) = (battle.world.tick + LAST_WORD_TICKS, true);
            }
        }
        let battle = self.session.battle();
        let unfinished = (battle.world.tick >= self.scenario.ticks).then_some(Conclusion::Undecided);
        self.observations.clear();
        for agent in &mut self.agents {
            let gap = agent.learner.observe(&Observation::of_guest(&battle.world, agent.id), &mut self.observations);
            if agent.conclusion.is_none() {
                agent.take_stock(task, battle, gap);
                agent.conclusion = agent.judge(task, battle, is_decided).or(unfinished);
                agent.earnings.add(Term::Win, f32::from(agent.conclusion == Some(Conclusion::Won)));
            }
        }
        if self.agents[0].earnings.of(Term::Gate) > 0.0 {
            self.show_aim();
        }
    }

    /// Takes the actions of any number of steps.
    pub fn fly_again(&mut self, actions: &[f32], mut watch: impl FnMut(&Session)) {
        for actions in actions.chunks(self.scenario.schooling.action_size() * self.agents.len()) {
            self.step(actions, &mut watch);
        }
    }

    fn is_decided(&self, battle: &Battle) -> bool {
        battle.decided.is_some() || !self.agents.iter().any(|it| battle.world.aircraft(it.id).is_alive())
    }

    fn fly_tick(&mut self) {
        for agent in &mut self.agents {
            let seen = Observation::of_guest(&self.session.battle().world, agent.id);
            if seen.own().is_alive() && !agent.remote.holds_still(seen.tick()) {
                let command = agent.remote.fly(&seen);
                self.session.command(agent.id, command);
            }
        }
        self.session.step();
        let (world, agent) = (&self.session.battle().world, &mut self.agents[0]);
        match self.scenario.task {
            Task::Landing => agent.landing = Landing::follow(agent.landing, world, world.aircraft(agent.id)),
            Task::Bombing => {
                for event in &world.events {
                    if let Event::BombBurst { at, .. } = event {
                        let closeness = NEAR_MISS_M / (NEAR_MISS_M + at.distance(world.targets[0].position));
                        agent.earnings.add(Term::Bomb, (closeness - agent.best_bomb).max(0.0));
                        agent.best_bomb = agent.best_bomb.max(closeness);
                    }
                }
            }
            _ => {}
        }
    }
}

/// The session is lent so that it can be recorded.
impl AsMut<Session> for Episode {
    fn as_mut(&mut self) -> &mut Session {
        &mut self.session
    }
}

impl Agent {
    fn take_stock(&mut self, task: Task, battle: &Battle, gap: Option<Gap>) {
        let own = battle.world.aircraft(self.id);
        let (score, damage) = (battle.scores[self.id.index()], own.damage.worst().min(1.0));
        let bounded = |gap: Gap| GREATEST_COST * gap.cost / (GREATEST_COST + gap.cost);
        match (self.gap, gap) {
            (Some(before), _) if !own.is_alive() => self.earnings.add(Term::Progress, bounded(before) - GREATEST_COST),
            // Once a bomb is away, where the next would fall says nothing of the run.
            _ if self.score.bombs_dropped > 0 => {}
            (Some(before), Some(now)) if before.goal == now.goal => {
                self.earnings.add(Term::Progress, bounded(before) - bounded(now))
            }
            (Some(before), Some(now)) if task == Task::Waypoints => {
                self.earnings.add(Term::Gate, (now.goal - before.goal) as f32)
            }
            _ => {}
        }
        let gain = |count: fn(&Score) -> u64| (count(&score) - count(&self.score)) as f32;
        for (term, amount) in [
            (Term::Shot, gain(|it| it.shots)),
            (Term::Hit, gain(|it| it.hits - it.friendly_hits)),
            (Term::FriendlyHit, gain(|it| it.friendly_hits)),
            (Term::Kill, gain(|it| it.kills)),
            (Term::Landing, gain(|it| it.landings) * self.landing.map_or(0.0, |it| it.stars() as f32 / 3.0)),
            (Term::Damage, damage - self.damage),
            (Term::Loss, f32::from(!own.is_alive())),
        ] {
            self.earnings.add(term, amount);
        }
        self.gap = if self.score.bombs_dropped > 0 { self.gap } else { gap.or(self.gap) };
        (self.score, self.damage) = (score, damage);
    }

    /// Gives nothing while the task may still be done.
    fn judge(&self, task: Task, battle: &Battle, is_decided: bool) -> Option<Conclusion> {
        let (world, own) = (&battle.world, battle.world.aircraft(self.id));
        if is_decided {
            return Some(battle.survivors().map_or(Conclusion::Lost, |it| Conclusion::of(Some(it), own.camp)));
        }
        let (is_done, is_hopeless) = match task {
            Task::Waypoints => (self.gap.is_some_and(|it| it.goal >= GATES), false),
            Task::Landing => (self.score.landings > 0, !own.in_flight),
            Task::Bombing => (!world.targets[0].stands(), own.bombs == 0 && world.bombs.is_empty()),
            Task::Gunnery => (false, own.rounds == 0 && world.bullets.is_empty()),
            Task::Duel | Task::Melee => (false, false),
        };
        match (is_done, own.is_alive()) {
            (true, true) => Some(Conclusion::Won),
            (true, false) => Some(Conclusion::Draw),
            (false, is_alive) => (is_hopeless || !is_alive).then_some(Conclusion::Lost),
        }
    }
}
