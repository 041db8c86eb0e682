//! From a policy's action to an instruction: the raw stick or a goal for the autopilot, and then the task's switches.

use glam::{Vec3, vec2};
use serde::Deserialize;
use strum::{IntoStaticStr, VariantArray};

use super::horizon::Horizon;
use super::{Schooling, Task};
use crate::math::{heading_of, lerp, within};
use crate::pilot::autopilot::{Goal, steepest_climb};
use crate::pilot::remote::{AIMING_NERVE, Instruction, Stick};
use crate::sim::{Aircraft, AircraftId};

/// The slowest that may be asked for is this many times the stalling speed, and the fastest that many times the cruise.
const SLOWEST: f32 = 1.15;
const FASTEST: f32 = 2.0;
/// A path is turned with this many g, and its dive is no steeper than this sine.
const PATH_LOAD: f32 = 3.5;
const STEEPEST_DIVE: f32 = 0.7;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, IntoStaticStr, VariantArray)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Actions {
    #[default]
    Autopilot,
    Stick,
}

/// All that an action is relative to.
#[derive(Clone, Copy, Debug)]
pub struct Moment {
    horizon: Horizon,
    stall_mps: f32,
    cruise_mps: f32,
    steepest_climb: f32,
    enemy: Option<AircraftId>,
}

impl Actions {
    pub const ALL: &[Self] = Self::VARIANTS;

    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl Moment {
    pub fn of(own: &Aircraft, horizon: Horizon, enemy: Option<AircraftId>) -> Self {
        let (stall_mps, cruise_mps) = (own.stall_speed(), own.frame.spec.handling.cruise_mps);
        Self { horizon, stall_mps, cruise_mps, steepest_climb: steepest_climb(own, own.airspeed()), enemy }
    }
}

impl Schooling {
    fn axes(self) -> &'static [&'static str] {
        match self.actions {
            Actions::Autopilot => &["steer_right", "steer_up", "speed"],
            Actions::Stick => &["pitch", "roll", "yaw", "throttle"],
        }
    }

    fn switches(self) -> &'static [&'static str] {
        match (self.task, self.actions) {
            (Task::Waypoints, _) => &[],
            (Task::Landing, Actions::Autopilot) => &["gear", "flaps"],
            (Task::Landing, Actions::Stick) => &["gear", "flaps", "brakes"],
            (Task::Bombing, _) => &["bomb"],
            (Task::Gunnery | Task::Duel | Task::Melee, _) => &["fire"],
        }
    }

    pub fn action_fields(self) -> Vec<&'static str> {
        [self.axes(), self.switches()].concat()
    }

    pub fn action_size(self) -> usize {
        self.axes().len() + self.switches().len()
    }

    pub fn fault_in(self, action: &[f32]) -> Option<String> {
        if action.len() != self.action_size() {
            let (count, fields) = (action.len(), self.action_fields());
            return Some(format!("the action has {count} numbers, and needs {}: {}", fields.len(), fields.join(", ")));
        }
        let place = action.iter().position(|it| !it.is_finite())?;
        Some(format!("the action's {} is {}", self.action_fields()[place], action[place]))
    }

    pub(super) fn instruction(self, moment: &Moment, action: &[f32]) -> Instruction {
        let axis = |place: usize| within(action[place], -1.0, 1.0);
        let is_on = |place: usize| action.get(self.axes().len() + place).is_some_and(|&it| it > 0.0);
        let mut told = Instruction { attacking: moment.enemy.map(|it| it.index() as u32), ..Instruction::default() };
        match self.task {
            Task::Waypoints => {}
            Task::Landing => (told.gear, told.flaps, told.brakes) = (is_on(0), is_on(1), is_on(2)),
            Task::Bombing => told.bomb = is_on(0),
            Task::Gunnery | Task::Duel | Task::Melee => told.fire = is_on(0),
        }
        if self.actions == Actions::Stick {
            told.stick = Some(Stick { pitch: axis(0), roll: axis(1), yaw: axis(2), throttle: (1.0 + axis(3)) / 2.0 });
            return told;
        }
        let direction = moment.horizon.decode(vec2(axis(0), axis(1)));
        let extreme = if axis(2) < 0.0 { SLOWEST * moment.stall_mps } else { FASTEST * moment.cruise_mps };
        let speed = lerp(moment.cruise_mps, extreme, axis(2).abs());
        told.goal = Some(if self.task.is_air_combat() {
            Goal::Point { direction, drift: Vec3::ZERO, speed, nerve: AIMING_NERVE }
        } else {
            let slope = within(direction.z, -STEEPEST_DIVE, moment.steepest_climb.max(0.0));
            Goal::Slope { heading: heading_of(direction.truncate()), slope, speed, load: PATH_LOAD }
        });
        told.touches_down = self.task == Task::Landing;
        told
    }
}
