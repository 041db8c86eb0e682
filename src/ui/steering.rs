//! From keys and mouse movements to the player's hands.

use glam::{Quat, Vec2, Vec3, vec2};

use super::canvas::{Canvas, WHITE, faded};
use crate::game::player::Hands;
use crate::math::{Pose, approach, ramp, trig};

const AIM_RADIANS_PER_COUNT: f32 = 0.0018;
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

/// The keys and buttons that are down, as axes from -1 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Held {
    /// Roll, pitch and yaw.
    pub stick: Vec3,
    pub throttle: f32,
    /// Left and up.
    pub look: Vec2,
    pub trigger: bool,
    pub scores: bool,
}

#[derive(Debug, Default)]
pub struct Steering {
    pub mouse: Mouse,
    keys: Vec3,
    mouse_stick: Vec2,
    /// Nothing while the keys are flying.
    aim: Option<Quat>,
}

impl Mouse {
    pub const ALL: &[Self] = &[Self::Aim, Self::Stick, Self::Off];

    pub fn name(self) -> &'static str {
        ["aim", "stick", "off"][self as usize]
    }
}

impl Steering {
    pub fn new(mouse: Mouse) -> Self {
        Self { mouse, ..Self::default() }
    }

    pub fn aim(&self) -> Option<Quat> {
        self.aim
    }

    pub fn let_go(&mut self) {
        *self = Self::new(self.mouse);
    }

    /// `counts` are right and down. The aim starts from the nose of `pose`.
    pub fn move_mouse(&mut self, counts: Vec2, pose: &Pose, camera_up: Vec3) {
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
        if held.stick.truncate() != Vec2::ZERO {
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
        let stick = eased(self.keys) + eased(self.mouse_stick.extend(0.0));
        Hands { stick, aim: self.aim.map(|aim| aim * Vec3::X), throttle: held.throttle, trigger: held.trigger }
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
