//! Skipping the dull stretches of a campaign or a war. Nothing is left out: the battle is flown at great speed, with
//! the autopilot at the controls.

use super::Gameplay;
use super::pacer::Skip;
use crate::battle::campaign::Task;
use crate::battle::war::Absence;
use crate::pilot::Autopilot;
use crate::session::Action;
use crate::sim::{Situation, TICKS_PER_S};

/// A skip ends this far from the quarry.
const ACTION_M: f32 = 2900.0;
const QUARRY: &str = "skip.quarry";
/// It also ends this far from any enemy in the air, and that far from one that is coming.
const THREAT_M: (f32, f32) = (400.0, 1500.0);
/// Waiting on the ground passes this long.
const WAIT_TICKS: u64 = 120 * TICKS_PER_S as u64;
/// A pilot's fate is on the screen for this long before the wait is skipped.
const READING_TICKS: u64 = 8 * TICKS_PER_S as u64;

/// Whether the player has sent the autopilot home or to a place on the map.
fn is_bound_elsewhere(player: &crate::view::PlayerView) -> bool {
    matches!(player.autopilot, Some(Autopilot::Land(_) | Autopilot::GoTo(_))) && !player.is_standing_by
}

impl Gameplay {
    /// Starts skipping, or stops.
    pub fn skip_ahead(&mut self) {
        let Some(player) = self.player().filter(|it| !it.is_out) else { return };
        let (task, is_absent) = (player.task, player.mercenary.as_ref().is_some_and(|it| it.absence.is_some()));
        let skip = match task {
            _ if self.pacer.skip.is_some() => return self.pacer.slow_down(),
            _ if is_absent => Skip::Until(u64::MAX),
            None => return self.announce(self.renderer.words.say("skip.nothing")),
            Some(Task::Choose) => Skip::Until(self.view().tick + WAIT_TICKS),
            Some(task) => {
                if let Some(reason) = self.reason_to_fly() {
                    return self.announce(self.renderer.words.say(reason));
                }
                if !is_bound_elsewhere(player) {
                    let is_homeward = matches!(task, Task::GoHome(_) | Task::Park | Task::Wait);
                    self.send(Action::SetAutopilot(Some(if is_homeward {
                        Autopilot::Land(None)
                    } else {
                        Autopilot::Sortie
                    })));
                }
                Skip::ToTheAction
            }
        };
        (self.pacer.skip, self.pacer.fast) = (Some(skip), false);
    }

    pub fn is_skipping(&self) -> bool {
        self.pacer.skip.is_some()
    }

    /// Names what the player would not want to miss.
    fn reason_to_fly(&self) -> Option<&'static str> {
        let (player, view) = (self.flyer()?, self.view());
        let own = Some(view.aircraft(player.aircraft)).filter(|it| !it.on_ground && view.wheel_height(it) > 40.0)?;
        let quarry = player
            .task
            .and_then(Task::quarry)
            .and_then(|it| view.position_of(it))
            .filter(|_| !is_bound_elsewhere(player));
        let is_a_threat = |it: &crate::sim::Aircraft| {
            let (line, range) = (own.pose.position - it.pose.position).normalize_and_length();
            let is_coming =
                it.velocity.normalize_or_zero().dot(line) > 0.8 && (it.velocity - own.velocity).dot(line) > 0.0;
            view.are_enemies(it.camp, own.camp)
                && !it.on_ground
                && range < if is_coming { THREAT_M.1 } else { THREAT_M.0 }
        };
        match () {
            () if quarry.is_some_and(|it| it.distance(own.pose.position) < ACTION_M) => Some(QUARRY),
            () => view.living().any(is_a_threat).then_some("danger.enemy"),
        }
    }

    /// Call this after each tick of a live game.
    pub(super) fn mind_the_skip(&mut self) {
        let (tick, Some(player)) = (self.view().tick, self.player()) else { return };
        let absence = player.mercenary.as_ref().and_then(|it| it.absence);
        let has_just_come_back =
            player.is_flying && self.renderer.before.player.as_ref().is_some_and(|it| !it.is_flying);
        let is_settled = |player: Option<&crate::view::PlayerView>| {
            player.and_then(|it| it.mercenary.as_ref()?.contract.as_ref()?.settled).is_some()
        };
        match self.pacer.skip {
            _ if player.is_out || self.is_decided() || has_just_come_back => self.pacer.skip = None,
            None if matches!(absence, Some(Absence { fate: Some(_), lost_at, .. }) if tick == lost_at + READING_TICKS) => {
                self.skip_ahead()
            }
            Some(Skip::Until(end)) if tick >= end => self.pacer.slow_down(),
            Some(Skip::ToTheAction)
                if is_settled(Some(player)) && !is_settled(self.renderer.before.player.as_ref()) =>
            {
                self.pacer.slow_down()
            }
            Some(Skip::ToTheAction)
                if player.autopilot.is_none()
                    || player.has_arrived
                    || !player.is_flying
                    || player.is_standing_by && !self.view().is_war() =>
            {
                self.pacer.slow_down()
            }
            Some(Skip::ToTheAction) if tick.is_multiple_of(6) => {
                if let Some(reason) = self.reason_to_fly() {
                    self.stop_skipping(reason);
                }
            }
            _ => {}
        }
    }

    /// The autopilot flies on, as the player needs a moment to see where they are. Short of the quarry it only holds its
    /// course, and leaves the attack to them.
    fn stop_skipping(&mut self, reason: &'static str) {
        self.pacer.slow_down();
        if reason == QUARRY {
            self.send(Action::SetAutopilot(Some(Autopilot::Hold)));
        }
        let words = &self.renderer.words;
        self.announce(words.say(reason) + ". " + &words.say("skip.yours"));
    }
}
