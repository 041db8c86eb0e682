//! From keys and mouse movements to a player's input.

use glam::{Quat, Vec2, Vec3, vec2};
use strum::{IntoStaticStr, VariantArray};

use super::Held;
use crate::math::{Pose, approach, ramp, trig};
use crate::pilot::{Grip, PlayerInput};

pub const AIM_RADIANS_PER_COUNT: f32 = 0.0018;
/// Mouse counts from a centred stick to a full one.
const STICK_COUNTS: f32 = 300.0;
/// A key takes this long to move the stick all the way, so that a tap is a nudge.
const KEY_TRAVEL_S: f32 = 0.35;
/// The aim rolls upright over about this long.
const LEVELLING_S: f32 = 0.5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Mouse {
    /// It points, and the aircraft follows.
    #[default]
    Aim,
    /// It is the stick: pull it back to climb.
    Stick,
    Off,
}

#[derive(Debug)]
pub struct Steering {
    pub mouse: Mouse,
    /// The mouse's counts are multiplied by this.
    gain: Vec2,
    pub grip: Grip,
}

impl Default for Steering {
    fn default() -> Self {
        Self { mouse: Mouse::default(), gain: Vec2::ONE, grip: Grip::default() }
    }
}

impl Mouse {
    pub const ALL: &[Self] = Self::VARIANTS;

    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl Steering {
    pub fn adopt(&mut self, mouse: Mouse, speed: f32, inverted: bool) {
        (self.mouse, self.gain) = (mouse, vec2(1.0, if inverted { -1.0 } else { 1.0 }) * speed);
        self.grip.aim = self.grip.aim.filter(|_| self.mouse == Mouse::Aim);
        self.grip.mouse_stick *= f32::from(self.mouse == Mouse::Stick);
    }

    pub fn let_go(&mut self) {
        self.grip = Grip::default();
    }

    /// `counts` are right and down. The aim starts from the nose of `pose`.
    pub fn move_mouse(&mut self, counts: Vec2, pose: &Pose, camera_up: Vec3) {
        let counts = counts * self.gain;
        match self.mouse {
            Mouse::Aim => {
                let aim = self.grip.aim.unwrap_or(pose.attitude);
                let turn = counts.clamp_length_max(400.0) * AIM_RADIANS_PER_COUNT;
                let seen = Pose::facing(Vec3::ZERO, aim * Vec3::X, camera_up);
                self.grip.aim =
                    Some((Quat::from_scaled_axis(seen.left() * turn.y - seen.up() * turn.x) * aim).normalize());
            }
            Mouse::Stick => {
                self.grip.mouse_stick = (self.grip.mouse_stick + counts / STICK_COUNTS).clamp(Vec2::NEG_ONE, Vec2::ONE)
            }
            Mouse::Off => {}
        }
    }

    pub fn input(&mut self, held: &Held, step_s: f32) -> PlayerInput {
        for axis in 0..3 {
            let returning = held.stick[axis] * self.grip.keys[axis] <= 0.0 && self.grip.keys[axis] != 0.0;
            self.grip.keys[axis] = approach(
                self.grip.keys[axis],
                held.stick[axis],
                step_s / KEY_TRAVEL_S * if returning { 3.0 } else { 1.0 },
            );
        }
        if held.stick.truncate() != Vec2::ZERO || held.analogue.truncate() != Vec2::ZERO {
            self.grip.aim = None;
        }
        if let Some(aim) = &mut self.grip.aim {
            // Straight up or down there is no upright, and the aim must pass through to loop.
            let forward = *aim * Vec3::X;
            let share = (1.0 - trig::exp(-step_s / LEVELLING_S)) * ramp(0.98, 0.8, forward.z.abs());
            *aim = aim.slerp(Pose::facing(Vec3::ZERO, forward, Vec3::Z).attitude, share).normalize();
        }
        // Gentle near the middle, for aiming.
        let eased = |stick: Vec3| stick * (0.35 + 0.65 * stick.abs());
        let stick = eased(self.grip.keys) + eased(self.grip.mouse_stick.extend(0.0)) + held.analogue;
        PlayerInput {
            stick,
            aim: self.grip.aim.map(|aim| aim * Vec3::X),
            throttle: held.throttle,
            lever: held.lever,
            trigger: held.trigger,
            bomb: held.bomb,
            overrides: held.overrides_autopilot(),
            ..PlayerInput::default()
        }
    }
}
