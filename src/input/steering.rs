//! From keys and mouse movements to the player's hands.

use glam::{Quat, Vec2, Vec3, vec2};
use serde::{Deserialize, Serialize};

use super::Held;
use crate::app::settings::Settings;
use crate::gui::canvas::{Canvas, WHITE, faded};
use crate::math::{Pose, approach, ramp, trig};
use crate::session::player::Hands;

pub const AIM_RADIANS_PER_COUNT: f32 = 0.0018;
/// Mouse counts from a centred stick to a full one.
const STICK_COUNTS: f32 = 300.0;
/// A key takes this long to move the stick all the way, so that a tap is a nudge.
const KEY_TRAVEL_S: f32 = 0.35;
/// The aim rolls upright over about this long.
const LEVELLING_S: f32 = 0.5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mouse {
    /// It points, and the aircraft follows.
    #[default]
    Aim,
    /// It is the stick: pull it back to climb.
    Stick,
    Off,
}

/// A save keeps where the hands are, and not the settings.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Steering {
    #[serde(skip)]
    pub mouse: Mouse,
    /// What the mouse's counts are multiplied by.
    #[serde(skip)]
    gain: Option<Vec2>,
    keys: Vec3,
    mouse_stick: Vec2,
    /// Nothing while the keys or a real stick are flying.
    aim: Option<Quat>,
}

impl Mouse {
    pub const ALL: &[Self] = &[Self::Aim, Self::Stick, Self::Off];

    pub fn name(self) -> &'static str {
        ["aim", "stick", "off"][self as usize]
    }
}

impl Steering {
    pub fn adopt(&mut self, settings: &Settings) {
        self.gain = Some(vec2(1.0, if settings.mouse_inverted { -1.0 } else { 1.0 }) * settings.mouse_speed);
        self.mouse = settings.mouse;
        self.aim = self.aim.filter(|_| self.mouse == Mouse::Aim);
        self.mouse_stick *= f32::from(self.mouse == Mouse::Stick);
    }

    pub fn aim(&self) -> Option<Quat> {
        self.aim
    }

    pub fn let_go(&mut self) {
        *self = Self { mouse: self.mouse, gain: self.gain, ..Self::default() };
    }

    /// `counts` are right and down. The aim starts from the nose of `pose`.
    pub fn move_mouse(&mut self, counts: Vec2, pose: &Pose, camera_up: Vec3) {
        let counts = counts * self.gain.unwrap_or(Vec2::ONE);
        match self.mouse {
            Mouse::Aim => {
                let aim = self.aim.unwrap_or(pose.attitude);
                let turn = counts.clamp_length_max(400.0) * AIM_RADIANS_PER_COUNT;
                let seen = Pose::facing(Vec3::ZERO, aim * Vec3::X, camera_up);
                self.aim = Some((Quat::from_scaled_axis(seen.left() * turn.y - seen.up() * turn.x) * aim).normalize());
            }
            Mouse::Stick => {
                self.mouse_stick = (self.mouse_stick + counts / STICK_COUNTS).clamp(Vec2::NEG_ONE, Vec2::ONE)
            }
            Mouse::Off => {}
        }
    }

    pub fn hands(&mut self, held: &Held, step_s: f32) -> Hands {
        for axis in 0..3 {
            let returning = held.stick[axis] * self.keys[axis] <= 0.0 && self.keys[axis] != 0.0;
            self.keys[axis] =
                approach(self.keys[axis], held.stick[axis], step_s / KEY_TRAVEL_S * if returning { 3.0 } else { 1.0 });
        }
        if held.stick.truncate() != Vec2::ZERO || held.analogue.truncate() != Vec2::ZERO {
            self.aim = None;
        }
        if let Some(aim) = &mut self.aim {
            // Straight up or down there is no upright, and the aim must pass through to loop.
            let forward = *aim * Vec3::X;
            let share = (1.0 - trig::exp(-step_s / LEVELLING_S)) * ramp(0.98, 0.8, forward.z.abs());
            *aim = aim.slerp(Pose::facing(Vec3::ZERO, forward, Vec3::Z).attitude, share).normalize();
        }
        // Gentle near the middle, for aiming.
        let eased = |stick: Vec3| stick * (0.35 + 0.65 * stick.abs());
        let stick = eased(self.keys) + eased(self.mouse_stick.extend(0.0)) + held.analogue;
        Hands {
            stick,
            aim: self.aim.map(|aim| aim * Vec3::X),
            throttle: held.throttle,
            lever: held.lever,
            trigger: held.trigger,
            bomb: held.bomb,
        }
    }

    /// Shows where the stick is, when the mouse is the stick.
    pub fn draw(&self, canvas: &mut Canvas) {
        if self.mouse == Mouse::Stick {
            let centre = vec2(0.5, 0.41) * canvas.size;
            canvas.line(centre, centre + self.mouse_stick * 110.0, 1.0, faded(WHITE, 0.4));
            canvas.ring(centre + self.mouse_stick * 110.0, 5.0, 1.5, WHITE);
        }
    }
}
