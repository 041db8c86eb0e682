//! Any number of environments, stepped in one call.

use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use rand::RngExt;
use rayon::ThreadPool;

use super::episode::Episode;
use super::scenario::Scenario;
use super::workers::work_through;
use crate::math::{Random, Stream, random_stream};
use crate::session::Conclusion;

/// A thread is not worth waking for fewer environments than this.
const LEAST_FOR_A_THREAD: usize = 16;

/// When an environment whose episode is over begins the next. The names are Gymnasium's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Autoreset {
    Disabled,
    NextStep,
    SameStep,
}

/// A seed starts a new series of rounds, and a `round` is flown in place of the series' next.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reset {
    pub seed: Option<u64>,
    pub round: Option<u32>,
}

/// Each list has a row for every agent of every environment.
#[derive(Debug, Default, PartialEq)]
pub struct Step {
    pub observations: Vec<f32>,
    pub rewards: Vec<f64>,
    pub terms: Vec<f64>,
    pub conclusions: Vec<Option<Conclusion>>,
    /// The reward and the conclusion are of this round.
    pub rounds: Vec<u32>,
    /// These rows are only for the episodes that [`Autoreset::SameStep`] has just replaced.
    pub last_observations: Vec<f32>,
}

/// One environment's rows of a [`Step`].
struct Part<'a> {
    observations: &'a mut [f32],
    rewards: &'a mut [f64],
    terms: &'a mut [f64],
    conclusions: &'a mut [Option<Conclusion>],
    rounds: &'a mut [u32],
}

/// All that is needed to fly an episode again.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Log<'a> {
    pub round: u32,
    /// It is different for each of an environment's episodes.
    pub serial: u64,
    pub actions: &'a [f32],
}

struct Environment {
    rounds: Random,
    episode: Episode,
    round: u32,
    serial: u64,
    /// These are the round, the serial and the actions of the last episode that has had a step.
    logged: (u32, u64, Vec<f32>),
    /// These are of the last episode that [`Autoreset::SameStep`] replaced.
    last_observations: Vec<f32>,
}

pub struct Batch {
    scenario: Arc<Scenario>,
    environments: Vec<Environment>,
    autoreset: Autoreset,
}

impl Environment {
    fn reset(&mut self, scenario: &Arc<Scenario>, Reset { seed, round }: Reset) {
        if let Some(seed) = seed {
            self.rounds = random_stream(seed, Stream::Episodes);
        }
        self.round = round.unwrap_or_else(|| self.rounds.random_range(1..=u32::MAX));
        (self.episode, self.serial) = (Episode::new(scenario, self.round), self.serial + 1);
    }

    fn step(&mut self, scenario: &Arc<Scenario>, actions: &[f32], autoreset: Autoreset, out: &mut Part) {
        if self.episode.is_over() {
            self.reset(scenario, Reset::default());
        } else {
            if self.logged.1 != self.serial {
                self.logged = (self.round, self.serial, Vec::new());
            }
            self.logged.2.extend_from_slice(actions);
            self.episode.step(actions, |_| ());
        }
        let terms = out.terms.chunks_mut(scenario.weights.len());
        for ((row, agent), terms) in self.episode.agents().iter().enumerate().zip(terms) {
            for (term, value) in terms.iter_mut().zip(agent.earnings.weighted(&scenario.weights)) {
                *term = value;
            }
            (out.rewards[row], out.conclusions[row], out.rounds[row]) =
                (terms.iter().sum(), agent.conclusion, self.round);
        }
        if autoreset == Autoreset::SameStep && self.episode.is_over() {
            self.last_observations = self.episode.observations().to_vec();
            self.reset(scenario, Reset::default());
        }
        out.observations.copy_from_slice(self.episode.observations());
    }
}

impl Step {
    /// Each environment has rows for `agents`, whose observations are `fields` numbers in all.
    fn parts(&mut self, agents: usize, fields: usize) -> impl Iterator<Item = Part<'_>> {
        let terms = self.terms.len() / self.rewards.len() * agents;
        let numbers = self.observations.chunks_mut(fields).zip(self.terms.chunks_mut(terms));
        let results = self
            .rewards
            .chunks_mut(agents)
            .zip(self.conclusions.chunks_mut(agents))
            .zip(self.rounds.chunks_mut(agents));
        numbers.zip(results).map(|((observations, terms), ((rewards, conclusions), rounds))| Part {
            observations,
            rewards,
            terms,
            conclusions,
            rounds,
        })
    }
}

impl Batch {
    /// Until it is reset with a seed, an environment has its place for one, and is in round 1.
    pub fn new(scenario: Arc<Scenario>, count: usize, autoreset: Autoreset) -> Self {
        let environment = |place| Environment {
            rounds: random_stream(place as u64, Stream::Episodes),
            episode: Episode::new(&scenario, 1),
            round: 1,
            serial: 1,
            logged: (1, 0, Vec::new()),
            last_observations: Vec::new(),
        };
        Self { environments: (0..count).map(environment).collect(), scenario, autoreset }
    }

    pub fn scenario(&self) -> &Arc<Scenario> {
        &self.scenario
    }

    pub fn count(&self) -> usize {
        self.environments.len()
    }

    /// It has work for no more threads than this.
    pub fn most_threads(&self) -> usize {
        (self.count() / LEAST_FOR_A_THREAD).max(1)
    }

    /// Resets those that have an entry, and gives every observation and round.
    pub fn reset(&mut self, resets: &[Option<Reset>]) -> Step {
        let mut out = Step::default();
        for (environment, reset) in self.environments.iter_mut().zip(resets) {
            if let Some(reset) = *reset {
                environment.reset(&self.scenario, reset);
            }
            out.observations.extend_from_slice(environment.episode.observations());
            out.rounds.extend(environment.episode.agents().iter().map(|_| environment.round));
        }
        out
    }

    /// `actions` has a row for every agent. If any is refused, nothing moves.
    pub fn step(&mut self, actions: &[f32], helpers: Option<&ThreadPool>) -> Result<Step> {
        let (scenario, autoreset, is_alone) = (&self.scenario, self.autoreset, self.count() == 1);
        let (size, agents) = (scenario.schooling.action_size(), scenario.agents);
        let (width, needed) = (size * agents, size * agents * self.count());
        ensure!(actions.len() == needed, "the actions have {} numbers, and need {needed}", actions.len());
        let name = |place: usize| if is_alone { String::new() } else { format!(" in environment {place}") };
        for (row, action) in actions.chunks(size).enumerate() {
            if let Some(fault) = scenario.schooling.fault_in(action) {
                bail!("{fault}{}", name(row / agents));
            }
        }
        if autoreset == Autoreset::Disabled
            && let Some(place) = self.environments.iter().position(|it| it.episode.is_over())
        {
            bail!("the episode{} is over: call reset", name(place));
        }
        let (fields, rows) = (self.environments[0].episode.observations().len(), agents * self.count());
        let mut step = Step {
            observations: vec![0.0; fields * self.count()],
            rewards: vec![0.0; rows],
            terms: vec![0.0; rows * scenario.weights.len()],
            conclusions: vec![None; rows],
            rounds: vec![0; rows],
            last_observations: Vec::new(),
        };
        let mut jobs: Vec<_> =
            self.environments.iter_mut().zip(actions.chunks(width)).zip(step.parts(agents, fields)).collect();
        work_through(&mut jobs, helpers, |((environment, actions), part)| {
            environment.step(scenario, actions, autoreset, part)
        });
        for (environment, conclusions) in self.environments.iter().zip(step.conclusions.chunks(agents)) {
            if autoreset == Autoreset::SameStep && conclusions.iter().all(Option::is_some) {
                step.last_observations.extend_from_slice(&environment.last_observations);
            }
        }
        Ok(step)
    }

    /// The episode that an environment is in.
    pub fn present(&self, place: usize) -> Log<'_> {
        let Environment { round, serial, .. } = self.environments[place];
        self.last_flown(place).filter(|it| it.serial == serial).unwrap_or(Log { round, serial, actions: &[] })
    }

    /// The last of its episodes that has had a step, which may be the present one.
    pub fn last_flown(&self, place: usize) -> Option<Log<'_>> {
        let (round, serial, actions) = &self.environments[place].logged;
        (!actions.is_empty()).then_some(Log { round: *round, serial: *serial, actions })
    }
}
