//! Skipping the dull stretches of a campaign or a war. Nothing is left out: the battle is flown at great speed, with
//! the autopilot at the controls.

use super::Gameplay;
use super::pacer::Skip;
use crate::battle::campaign::Task;
use crate::battle::war::Absence;
use crate::pilot::Autopilot;
use crate::session::Action;
use crate::sim::{Aircraft, Quarry, Situation, TICKS_PER_S};
use crate::view::PlayerView;

/// A skip ends this far from the quarry.
const ACTION_M: f32 = 2900.0;

/// It also ends this far from any enemy in the air, and that far from one that is coming.
const THREAT_M: (f32, f32) = (400.0, 1500.0);
/// Waiting on the ground passes this long.
const WAIT_TICKS: u64 = 120 * TICKS_PER_S as u64;
/// A pilot's fate is on the screen for this long before the wait is skipped.
const READING_TICKS: u64 = 8 * TICKS_PER_S as u64;

/// What a player would not want to miss.
#[derive(Clone, Copy, PartialEq)]
enum Interruption {
    Quarry,
    Threat,
}

impl Interruption {
    fn phrase(self) -> &'static str {
        match self {
            Self::Quarry => "skip.quarry",
            Self::Threat => "danger.enemy",
        }
    }
}

/// Whether the player has sent the autopilot home or to a place on the map.
fn is_bound_elsewhere(player: &PlayerView) -> bool {
    matches!(player.autopilot, Some(Autopilot::Land(_) | Autopilot::GoTo(_))) && !player.is_standing_by
}

fn is_a_threat(other: &Aircraft, own: &Aircraft) -> bool {
    let (line, range) = (own.pose.position - other.pose.position).normalize_and_length();
    let is_coming =
        other.velocity.normalize_or_zero().dot(line) > 0.8 && (other.velocity - own.velocity).dot(line) > 0.0;
    !other.on_ground && range < if is_coming { THREAT_M.1 } else { THREAT_M.0 }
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
                    return self.announce(self.renderer.words.say(reason.phrase()));
                }
                let attacks = player.autopilot == Some(Autopilot::Sortie);
                if !is_bound_elsewhere(player) {
                    let is_homeward = matches!(task, Task::GoHome(_) | Task::Park | Task::Wait);
                    self.send(Action::SetAutopilot(Some(if is_homeward {
                        Autopilot::Land(None)
                    } else {
                        Autopilot::Sortie
                    })));
                }
                Skip::ToTheAction { attacks }
            }
        };
        (self.pacer.skip, self.pacer.fast) = (Some(skip), false);
    }

    pub fn is_skipping(&self) -> bool {
        self.pacer.skip.is_some()
    }

    fn reason_to_fly(&self) -> Option<Interruption> {
        let (player, view) = (self.flyer()?, self.view());
        let own = Some(view.aircraft(player.aircraft)).filter(|it| !it.on_ground && view.wheel_height(it) > 40.0)?;
        let is_leaving =
            is_bound_elsewhere(player) || player.autopilot.is_some() && own.controls.radio.airfield().is_some();
        let is_at_hand = |quarry: Quarry| {
            view.position_of(quarry).is_some_and(|at| {
                // The way out and the turn between two passes are dull too.
                let is_ahead = (at - own.pose.position).truncate().angle_to(own.velocity.truncate()).abs() < 0.5;
                at.distance(own.pose.position) < ACTION_M && (is_ahead || matches!(quarry, Quarry::Aircraft(_)))
            })
        };
        if !is_leaving && player.task.and_then(Task::quarry).is_some_and(is_at_hand) {
            return Some(Interruption::Quarry);
        }
        view.living()
            .any(|it| view.are_enemies(it.camp, own.camp) && is_a_threat(it, own))
            .then_some(Interruption::Threat)
    }

    /// Call this after each tick of a live game.
    pub(super) fn mind_the_skip(&mut self) {
        let (tick, Some(player)) = (self.view().tick, self.player()) else { return };
        let absence = player.mercenary.as_ref().and_then(|it| it.absence);
        let has_just_come_back =
            player.is_flying && self.renderer.before.player.as_ref().is_some_and(|it| !it.is_flying);
        let is_settled = |player: Option<&PlayerView>| {
            player.and_then(|it| it.mercenary.as_ref()?.contract.as_ref()?.settled).is_some()
        };
        match self.pacer.skip {
            _ if player.is_out || self.is_decided() || has_just_come_back => self.pacer.skip = None,
            None if matches!(absence, Some(Absence { fate: Some(_), lost_at, .. }) if tick == lost_at + READING_TICKS) => {
                self.skip_ahead()
            }
            Some(Skip::Until(end)) if tick >= end => self.pacer.slow_down(),
            Some(Skip::ToTheAction { .. })
                if is_settled(Some(player)) && !is_settled(self.renderer.before.player.as_ref()) =>
            {
                self.pacer.slow_down()
            }
            Some(Skip::ToTheAction { .. })
                if player.autopilot.is_none()
                    || player.has_arrived
                    || !player.is_flying
                    || player.is_standing_by && !self.view().is_war() =>
            {
                self.pacer.slow_down()
            }
            Some(Skip::ToTheAction { attacks }) if tick.is_multiple_of(6) => {
                if let Some(reason) = self.reason_to_fly() {
                    self.stop_skipping(reason, attacks);
                }
            }
            _ => {}
        }
    }

    /// The autopilot flies on, as the player needs a moment to see where they are. Short of the quarry it only holds its
    /// course, and leaves the attack to them unless they had given it that.
    fn stop_skipping(&mut self, reason: Interruption, attacks: bool) {
        self.pacer.slow_down();
        let holds = reason == Interruption::Quarry && !attacks;
        if holds {
            self.send(Action::SetAutopilot(Some(Autopilot::Hold)));
        }
        let words = &self.renderer.words;
        self.announce(words.say(reason.phrase()) + ". " + &words.say(if holds { "skip.whose" } else { "skip.yours" }));
    }
}
