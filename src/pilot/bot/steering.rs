//! Which goal a pilot steers for: the ground in its way comes first, then another aircraft, then its dogfight, and then
//! the routine of its phase.

use glam::Vec2;

use super::thinking::setting_out;
use super::{Bot, Orders, Phase};
use crate::pilot::autopilot::{self, FLAT_OUT, Goal};
use crate::pilot::combat::Action;
use crate::pilot::errand::Errand;
use crate::pilot::observation::Observation;
use crate::pilot::wing::WingOrder;
use crate::pilot::{STEER_TICKS, THINK_TICKS, navigation};
use crate::sim::{Command, Quarry, Radio};

/// A hunter who sees nobody circles the middle of the map at this distance, as all the others do.
const SEARCH_M: f32 = 1600.0;

impl Bot {
    /// Gives nothing if the controls are to stay as they are.
    #[inline]
    pub fn move_controls(&mut self, seen: &Observation) -> Option<Command> {
        // Thoughts are spread over the ticks by id, so that no tick has them all.
        let beat = seen.tick() + seen.own().id.index() as u64;
        (!self.holds_still || beat.is_multiple_of(STEER_TICKS)).then(|| self.steer(seen, beat))
    }

    #[inline(never)]
    fn steer(&mut self, seen: &Observation, beat: u64) -> Command {
        let own = seen.own();
        if beat.is_multiple_of(THINK_TICKS) || self.phase.is_none() {
            let phase = self.phase.take().unwrap_or_else(|| setting_out(seen));
            (self.phase, self.intended) = (Some(self.think(seen, phase)), None);
        }
        if let (Errand::Figure(figure), None) = (&self.errand, self.pull_out) {
            self.holds_still = false;
            return figure.command(own);
        }
        let (goal, switches) = self.intended.unwrap_or_else(|| self.choose_goal(seen));
        let stick = autopilot::steer(own, self.pull_out.or(self.swerve.map(|(goal, _)| goal)).unwrap_or(goal));
        let Command { flaps, fire, bomb, radio, .. } = switches;
        Command { gear: switches.gear || stick.gear, flaps, fire, bomb, radio, warning: self.warning, ..stick }
    }

    fn choose_goal(&mut self, seen: &Observation) -> (Goal, Command) {
        let (chosen, lasts) = match self.dogfight.fly(seen, &mut self.random) {
            Some(Action { goal, fire, flaps, lasts }) => {
                let radio = match (&self.phase, self.dogfight.target()) {
                    (Some(Phase::Out { .. }), Some(target)) => Radio::Attacking(target),
                    _ => seen.own().controls.radio,
                };
                self.holds_still = true;
                ((goal, Command { fire, flaps, radio, ..Command::default() }), lasts)
            }
            None => {
                let mut phase = self.phase.take().unwrap_or_else(|| setting_out(seen));
                let routine = self.routine(seen, &mut phase);
                self.holds_still = match &phase {
                    Phase::Ground(_) => false,
                    Phase::Home(circuit) => !circuit.is_committed(),
                    Phase::Out { raid, .. } => !raid.is_running_in(seen),
                };
                self.phase = Some(phase);
                (routine, self.holds_still)
            }
        };
        self.intended = Some(chosen).filter(|_| lasts);
        chosen
    }

    /// What the sortie asks for when no enemy, hill or other aircraft is in the way.
    fn routine(&self, seen: &Observation, phase: &mut Phase) -> (Goal, Command) {
        let own = seen.own();
        let (cruise, place) = (own.frame.spec.handling.cruise_mps, own.pose.position.truncate());
        let (plain, cruise) = (Command::default(), self.pace.map_or(cruise, |it| it.min(cruise)));
        let has_targets = self.wanted().iter().any(|it| matches!(it, Quarry::Target(_)));
        let plotted = || self.wanted().iter().find_map(|&it| seen.position_of(it)).filter(|_| !has_targets);
        if let Phase::Out { raid, .. } = phase {
            let is_busy = matches!(self.flight.order, WingOrder::Attack(_))
                || has_targets && (own.bombs == 0 || raid.is_running_in(seen));
            if let Some(leader) = self.flight.leader(seen).filter(|_| !is_busy) {
                return (
                    self.flight.keep_station(seen, &leader),
                    Command { radio: Radio::Following(leader.id()), ..plain },
                );
            }
            // It is talked on to an aircraft that it has been sent for and cannot yet see.
            if let Some(at) = plotted() {
                let speed = self.pace.unwrap_or(FLAT_OUT);
                return (Goal::towards(own, at.truncate(), at.z.max(navigation::safe_height(seen)), speed), plain);
            }
        }
        if matches!(phase, Phase::Out { .. })
            && !has_targets
            && let Some(goal) = self
                .errand
                .goal(seen, if self.hurries && matches!(self.errand, Errand::Route { .. }) { FLAT_OUT } else { cruise })
        {
            return (goal, Command { radio: self.errand.radio(seen), ..plain });
        }
        match phase {
            Phase::Ground(taxi) => {
                let low = own.pose.position.z < seen.terrain().height(place) + 15.0;
                (taxi.goal(seen), Command { gear: low, radio: taxi.radio(), ..plain })
            }
            Phase::Home(circuit) => {
                let landing = circuit.wants_gear();
                let flaps = landing && !own.on_ground;
                (circuit.goal(seen), Command { gear: landing, flaps, radio: circuit.radio(), ..plain })
            }
            Phase::Out { raid, .. } if self.orders == Orders::Raid || has_targets => raid.fly(seen),
            Phase::Out { heading, height, .. } if self.orders == Orders::Hold || seen.tick() < self.opens_at => {
                if navigation::is_out_of_bounds(place) {
                    *heading = crate::math::heading_of(-place);
                }
                let height = height.max(navigation::safe_height(seen) - 60.0);
                (Goal::Course { heading: *heading, height, speed: cruise }, plain)
            }
            Phase::Out { .. } => {
                let heading = navigation::around(own, Vec2::ZERO, navigation::keep_in(seen, Vec2::X * SEARCH_M).x);
                (Goal::Course { heading, height: navigation::safe_height(seen) + 200.0, speed: cruise }, plain)
            }
        }
    }
}
