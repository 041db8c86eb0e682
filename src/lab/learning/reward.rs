//! The terms that a task's reward is the sum of.

use strum::{EnumCount, IntoStaticStr};

use crate::pilot::learner::Task;

/// `docs/learning.md` says what each one counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Term {
    Progress,
    Gate,
    Landing,
    Bomb,
    Shot,
    Hit,
    FriendlyHit,
    Damage,
    Kill,
    Loss,
    Win,
}

/// How much of each term one step has brought, before it is weighted.
#[derive(Clone, Copy, Debug, Default)]
pub struct Earnings([f32; Term::COUNT]);

impl Term {
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Lists a task's terms, each with its usual weight.
    pub fn of(task: Task) -> Vec<(Self, f64)> {
        use Term::*;
        let guns = [(Shot, -0.0001), (Hit, 0.03), (Kill, 1.0)];
        let own: &[&[_]] = match task {
            Task::Waypoints => &[&[(Gate, 1.0)]],
            Task::Landing => &[&[(Landing, 1.0)]],
            Task::Bombing => &[&[(Bomb, 2.0)]],
            Task::Gunnery => &[&guns],
            Task::Duel => &[&guns, &[(Damage, -0.5)]],
            Task::Melee => &[&guns, &[(FriendlyHit, -0.03), (Damage, -0.5)]],
        };
        [&[(Progress, 1.0)][..], &own.concat(), &[(Loss, -1.0), (Win, 1.0)]].concat()
    }
}

impl Earnings {
    pub fn add(&mut self, term: Term, amount: f32) {
        self.0[term as usize] += amount;
    }

    pub fn of(&self, term: Term) -> f32 {
        self.0[term as usize]
    }

    pub fn weighted(self, weights: &[(Term, f64)]) -> impl Iterator<Item = f64> {
        // Adding zero turns -0, which reads as a penalty, into 0.
        weights.iter().map(move |&(term, weight)| weight * f64::from(self.of(term)) + 0.0)
    }
}
