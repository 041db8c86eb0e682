//! From what a player does with the controls to stick movements: pointing the nose, and the pull-up of `--easy`.

use glam::{Quat, Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::THINK_TICKS;
use super::autopilot::{Goal, steer};
use super::ground_guard::GroundGuard;
use super::observation::Observation;
use super::pointing::steer_to;
use crate::math::approach;
use crate::sim::{AircraftId, Command, Radio, Rewind, TICK_S};
use crate::terrain::AirfieldId;

/// The nose keeps up with an aim that has moved steadily for about this long, up to this many radians a second.
const SWING_S: f32 = 0.4;
const FASTEST_SWING: f32 = 0.5;
const THROTTLE_TRAVEL_S: f32 = 1.5;

/// What a player is doing with the controls during one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct PlayerInput {
    /// It is roll, pitch and yaw, as in a [`Command`].
    pub stick: Vec3,
    /// The nose is pointed this way, whatever the stick's roll and pitch.
    pub aim: Option<Vec3>,
    /// Positive opens the throttle, and negative closes it.
    pub throttle: f32,
    /// A real throttle lever has just been put here.
    pub lever: Option<f32>,
    /// It works the guns or the bombs, whichever are selected.
    pub trigger: bool,
    pub bomb: bool,
    /// Whether the stick is moved firmly enough to take over from the autopilot.
    pub overrides: bool,
    /// Each of these three puts its lever there. With none, the lever stays where it is.
    pub gear: Option<bool>,
    pub flaps: Option<bool>,
    pub brakes: Option<bool>,
    /// Only a program speaks on the radio.
    pub radio: Radio,
    pub warning: Option<AircraftId>,
    pub rewind: Rewind,
}

impl PlayerInput {
    /// It is what a program does that flies in a player's seat.
    pub fn obeying(command: Command) -> Self {
        Self {
            stick: command.stick(),
            lever: Some(command.throttle),
            trigger: command.fire,
            bomb: command.bomb,
            overrides: true,
            gear: Some(command.gear),
            flaps: Some(command.flaps),
            brakes: Some(command.brakes),
            radio: command.radio,
            warning: command.warning,
            ..Self::default()
        }
    }

    /// Moves the throttle, the gear, the flaps and the brakes by one tick.
    pub fn work(&self, levers: &mut Command) {
        let wanted = f32::from(self.throttle > 0.0);
        let pushed = approach(levers.throttle, wanted, self.throttle.abs() * TICK_S / THROTTLE_TRAVEL_S);
        let throttle = self.lever.unwrap_or(pushed);
        // Nobody means to open the throttle against the brakes.
        levers.brakes = self.brakes.unwrap_or(levers.brakes && throttle <= levers.throttle && self.throttle <= 0.0);
        (levers.gear, levers.flaps) = (self.gear.unwrap_or(levers.gear), self.flaps.unwrap_or(levers.flaps));
        levers.throttle = throttle;
    }

    /// It may come from anywhere, so a value out of range is clamped, and NaN counts as 0.
    pub fn within_limits(self) -> Self {
        let limit = |value: f32, low: f32| if value.is_nan() { 0.0 } else { value.clamp(low, 1.0) };
        Self {
            stick: self.stick.map(|it| limit(it, -1.0)),
            aim: self.aim.filter(|it| (0.5..2.0).contains(&it.length())),
            throttle: limit(self.throttle, -1.0),
            lever: self.lever.map(|it| limit(it, 0.0)),
            ..self
        }
    }
}

/// Where the keys and the mouse have put the stick and the aim. A save keeps it, so that a turn carries on.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Grip {
    pub keys: Vec3,
    pub mouse_stick: Vec2,
    /// There is none while the keys or a real stick are flying.
    pub aim: Option<Quat>,
}

/// What a player has asked the autopilot to do.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Autopilot {
    Hold,
    /// Whatever a built-in pilot would do in the player's seat.
    Sortie,
    /// Lands at this airfield, or at the handiest.
    Land(Option<AirfieldId>),
    GoTo(Vec2),
}

/// This is working memory, stored like that of a [`Bot`](super::Bot).
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Assists {
    guard: GroundGuard,
    pull_up: Option<Goal>,
    /// It is the last aim, and how fast that has lately been moving.
    swing: Option<(Vec3, Vec3)>,
}

impl Assists {
    /// Returns roll, pitch and yaw. A `guarded` aircraft pulls up by itself.
    pub fn stick(&mut self, seen: &Observation, input: &PlayerInput, throttle: f32, guarded: bool) -> Vec3 {
        self.swing = input.aim.map(|aim| {
            let (before, drift) = self.swing.unwrap_or((aim, Vec3::ZERO));
            (aim, drift.lerp((aim - before) / TICK_S, TICK_S / SWING_S).clamp_length_max(FASTEST_SWING))
        });
        let own = seen.own();
        if seen.tick().is_multiple_of(THINK_TICKS) {
            let is_landing = own.gear == 1.0 && own.airspeed() < 2.0 * own.stall_speed() && own.velocity.z > -9.0;
            let is_watched = guarded && own.in_flight && !own.on_ground && !is_landing;
            self.pull_up = if is_watched { self.guard.check(own, seen.terrain()) } else { None };
        }
        match (self.pull_up, self.swing) {
            (Some(goal), _) => steer(own, goal).stick(),
            (None, Some(swing)) => {
                steer_to(own, swing, throttle, seen.wheel_height()).stick() + Vec3::Z * input.stick.z
            }
            (None, None) => input.stick,
        }
    }
}
