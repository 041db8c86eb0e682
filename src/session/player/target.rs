//! Which enemy has the brackets.

use super::Player;
use crate::battle::Battle;
use crate::math::angle_between;
use crate::sim::{AircraftId, Situation};

const TARGET_REACH_M: f32 = 4000.0;

impl Player {
    fn enemies_by_handiness(&self, battle: &Battle) -> Vec<(f32, AircraftId)> {
        let own = battle.world.aircraft(self.aircraft);
        let mut enemies: Vec<_> = (battle.world.living().filter(|it| it.camp != self.camp))
            .map(|it| {
                let offset = it.pose.position - own.pose.position;
                let cost = (offset.length() + 150.0) * (1.0 + 4.0 * angle_between(own.pose.forward(), offset));
                (if Some(it.id) == self.target { 0.55 * cost } else { cost }, it.id)
            })
            .collect();
        enemies.sort_by(|a, b| a.0.total_cmp(&b.0));
        enemies
    }

    pub(super) fn keep_a_target(&mut self, battle: &Battle) {
        let own = battle.world.aircraft(self.aircraft).pose.position;
        let kept = self
            .target
            .map(|id| battle.world.aircraft(id))
            .filter(|it| it.is_alive() && it.pose.position.distance(own) < TARGET_REACH_M);
        self.target_picked &= kept.is_some();
        if !self.target_picked {
            self.target = self.enemies_by_handiness(battle).first().map(|it| it.1);
        }
    }

    /// Picks the handiest enemy other than the present target, and keeps it.
    pub fn next_target(&mut self, battle: &Battle) {
        let other = self.enemies_by_handiness(battle).into_iter().map(|it| it.1).find(|&id| Some(id) != self.target);
        (self.target, self.target_picked) = (other.or(self.target), true);
    }
}
