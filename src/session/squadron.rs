//! The aircraft of one controller, and how they have done.

use super::controller::{Conclusion, Controller, Tally};
use crate::battle::mission::{Ending, Script};
use crate::battle::{Battle, Outcome};
use crate::sim::{AircraftId, Camp, Situation};

pub struct Squadron {
    pub controller: Box<dyn Controller>,
    /// They are in order, and there is at least one.
    pub seats: Vec<AircraftId>,
    /// Bots fly its aircraft once it has forfeited, so its tally is closed then.
    pub(super) closed: Option<Tally>,
}

impl Squadron {
    pub fn camp(&self, battle: &Battle) -> Camp {
        battle.world.aircraft(self.seats[0]).camp
    }

    pub fn tally(&self, battle: &Battle) -> Tally {
        let money = |&id| i64::from(battle.world.money_of(battle.world.aircraft(id)));
        self.closed.unwrap_or_else(|| Tally {
            score: self.seats.iter().map(|id| battle.scores[id.index()]).sum(),
            money: self.seats.iter().map(money).sum(),
        })
    }

    /// A mission's own ending takes the place of the `outcome`.
    pub fn conclusion(&self, battle: &Battle, outcome: Option<Outcome>) -> Conclusion {
        let camp = self.camp(battle);
        match battle.script().and_then(|it| it.ending.as_ref()) {
            _ if self.controller.forfeit().is_some() => Conclusion::Lost,
            None => Conclusion::of(outcome, camp),
            Some(Ending::Broken(_)) => Conclusion::Undecided,
            Some(ending) => {
                let flies_the_mission = camp == battle.world.aircraft(Script::PLAYER).camp;
                if matches!(ending, Ending::Won(_)) == flies_the_mission { Conclusion::Won } else { Conclusion::Lost }
            }
        }
    }
}
