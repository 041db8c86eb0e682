//! Skipping the dull stretches of a campaign or a war. Nothing is left out: the battle is flown at great speed, with
//! the autopilot at the controls.

use super::Gameplay;
use super::pacer::Skip;
use crate::battle::campaign::{Danger, Task, danger_to};
use crate::battle::war::Absence;
use crate::pilot::Autopilot;
use crate::session::Action;
use crate::sim::{Situation, TICKS_PER_S};

/// The controls come back this far from the quarry.
const ACTION_M: f32 = 2600.0;
/// Waiting on the ground passes this long.
const WAIT_TICKS: u64 = 120 * TICKS_PER_S as u64;
/// A pilot's fate is on the screen for this long before the wait is skipped.
const READING_TICKS: u64 = 8 * TICKS_PER_S as u64;

impl Gameplay {
    /// Starts skipping, or stops.
    pub fn skip_ahead(&mut self) {
        let Some(player) = self.player().filter(|it| !it.is_out) else { return };
        let (task, is_absent) = (player.task, player.mercenary.as_ref().is_some_and(|it| it.absence.is_some()));
        let skip = match task {
            _ if self.pacer.skip.is_some() => return self.stop_skipping(None),
            _ if is_absent => Skip::Until(u64::MAX),
            None => return self.announce(self.renderer.words.say("skip.nothing")),
            Some(Task::Choose) => Skip::Until(self.view().tick + WAIT_TICKS),
            Some(task) => {
                if let Some(reason) = self.reason_to_fly() {
                    return self.announce(self.renderer.words.say(reason));
                }
                let is_homeward = matches!(task, Task::GoHome(_) | Task::Park | Task::Wait);
                self.send(Action::SetAutopilot(Some(if is_homeward {
                    Autopilot::Land(None)
                } else {
                    Autopilot::Sortie
                })));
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
        let quarry = player.task.and_then(Task::quarry).and_then(|it| view.position_of(it));
        match danger_to(view, own, true) {
            _ if quarry.is_some_and(|it| it.distance(own.pose.position) < ACTION_M) => Some("skip.quarry"),
            Some(Danger::Enemy) => Some("danger.enemy"),
            Some(Danger::GroundFire) if quarry.is_some() => Some("danger.ground_fire"),
            _ => None,
        }
    }

    /// Call this after each tick of a live game.
    pub(super) fn mind_the_skip(&mut self) {
        let (tick, Some(player)) = (self.view().tick, self.player()) else { return };
        let absence = player.mercenary.as_ref().and_then(|it| it.absence);
        let has_just_come_back =
            player.is_flying && self.renderer.before.player.as_ref().is_some_and(|it| !it.is_flying);
        match self.pacer.skip {
            _ if player.is_out || self.is_decided() || has_just_come_back => self.pacer.skip = None,
            None if matches!(absence, Some(Absence { fate: Some(_), lost_at, .. }) if tick == lost_at + READING_TICKS) => {
                self.skip_ahead()
            }
            Some(Skip::Until(end)) if tick >= end => self.pacer.slow_down(),
            Some(Skip::ToTheAction)
                if player.autopilot.is_none()
                    || !player.is_flying
                    || player.is_standing_by && !self.view().is_war() =>
            {
                self.pacer.slow_down()
            }
            Some(Skip::ToTheAction) if tick.is_multiple_of(6) => {
                if let Some(reason) = self.reason_to_fly() {
                    self.stop_skipping(Some(reason));
                }
            }
            _ => {}
        }
    }

    /// In the air, the player gets the controls back, unless the autopilot is landing.
    fn stop_skipping(&mut self, reason: Option<&'static str>) {
        self.pacer.slow_down();
        if self
            .flyer()
            .map(|it| self.view().aircraft(it.aircraft))
            .is_some_and(|it| !it.on_ground && !it.is_set_to_land())
        {
            self.send(Action::SetAutopilot(None));
            // The autopilot may have been gliding down.
            self.lever = Some(1.0);
            let words = &self.renderer.words;
            self.announce(reason.map_or(String::new(), |it| words.say(it) + ". ") + &words.say("skip.yours"));
        }
    }
}
