//! Which enemy has the brackets.

use super::Player;
use crate::battle::Battle;
use crate::math::angle_between;
use crate::sim::sensing::REMEMBERED_S;
use crate::sim::{Aircraft, AircraftId, Situation, TICK_S};

const TARGET_REACH_M: f32 = 4000.0;
/// An enemy that is further off than this may be picked from the ground observers' plot, though it is out of sight.
const PLOTTED_M: f32 = 2500.0;

impl Player {
    fn knows_of(&self, battle: &Battle, other: &Aircraft) -> bool {
        self.terms.viewall || battle.world.reveals(battle.world.aircraft(self.aircraft), other)
    }

    fn enemies_by_handiness(&self, battle: &Battle) -> Vec<(f32, AircraftId)> {
        let own = battle.world.aircraft(self.aircraft);
        let is_known = |enemy: &&Aircraft| {
            let is_remembered = Some(enemy.id) == self.target && self.target_lost_s < REMEMBERED_S;
            is_remembered || enemy.pose.position.distance(own.pose.position) > PLOTTED_M || self.knows_of(battle, enemy)
        };
        let mut enemies: Vec<_> =
            (battle.world.living().filter(|it| battle.world.are_enemies(it.camp, self.camp)).filter(is_known))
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
        let is_hidden = self.target.is_some_and(|id| !self.knows_of(battle, battle.world.aircraft(id)));
        self.target_lost_s = if is_hidden { self.target_lost_s + super::REVIEW_TICKS as f32 * TICK_S } else { 0.0 };
        let kept = self
            .target
            .map(|id| battle.world.aircraft(id))
            .filter(|it| it.is_alive() && it.pose.position.distance(own) < TARGET_REACH_M);
        self.target_picked &= kept.is_some() && self.target_lost_s < REMEMBERED_S;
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
