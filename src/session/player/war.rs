//! A player in a war, who is one of its mercenaries and keeps one seat throughout.

use super::Player;
use crate::battle::Battle;
use crate::battle::campaign::Task;
use crate::battle::war::{Choice, Mercenary};
use crate::sim::{Command, Situation};

impl Player {
    pub fn mercenary<'a>(&self, battle: &'a Battle) -> Option<&'a Mercenary> {
        battle.war()?.mercenaries.iter().find(|it| it.pilot == self.pilot)
    }

    /// What is chosen at the board is done at once, as the game may be paused for it.
    pub fn choose(&mut self, battle: &mut Battle, choice: Choice) {
        if self.mercenary(battle).is_some_and(|it| !it.is_out) {
            battle.with_war(|war, forces| war.choose(self.aircraft, choice, forces));
            self.follow_the_war(battle);
            self.review_task(battle);
        }
    }

    pub(super) fn follow_the_war(&mut self, battle: &mut Battle) {
        let Some(mercenary) = self.mercenary(battle) else { return };
        self.camp = mercenary.camp;
        if mercenary.sortie.as_ref().is_some_and(|it| !it.has_flown) {
            self.wing.members = mercenary.flight().to_vec();
        }
        if mercenary.is_at_the_board(&battle.world) && self.task != Some(Task::Choose) {
            self.stand_down();
        }
        // The aircraft of a camp that is out fly on for the others.
        if mercenary.is_out && self.is_flying() && battle.world.holders.airfields_of(self.camp) == 0 {
            self.lost_s = Self::TAKE_OVER_DELAY_S;
            battle.release(self.aircraft);
        }
    }

    /// Takes the controls again once the mercenary is back with another aircraft.
    pub(super) fn come_back(&mut self, battle: &Battle) {
        if battle.world.aircraft(self.aircraft).is_alive() {
            self.lost_s = 0.0;
            self.stand_down();
        }
    }

    fn stand_down(&mut self) {
        (self.levers, self.autopilot) = (Command { gear: true, brakes: true, ..Command::default() }, None);
        (self.bombs_selected, self.assists) = (false, Default::default());
    }
}
