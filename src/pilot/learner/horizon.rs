//! A direction as two numbers, the same way in an observation and in an action.
//!
//! They say how far right and up it is, with the wings taken as level, so a roll does not move a goal. Their length is the
//! square root of the angle in half turns. That leaves room for both: a degree, which decides a shot, is 0.07, and dead
//! astern is 1.

use std::f32::consts::PI;

use glam::{Vec2, Vec3, vec2};

use crate::math::{Pose, square, trig};

/// Dead astern would not say which way round to go.
const WIDEST_TURN: f32 = 0.95 * PI;

#[derive(Clone, Copy, Debug)]
pub struct Horizon {
    ahead: Vec3,
    right: Vec3,
    up: Vec3,
}

impl Horizon {
    pub fn around(ahead: Vec3, pose: &Pose) -> Self {
        let right = ahead.cross(Vec3::Z).try_normalize().unwrap_or_else(|| -pose.left());
        Self { ahead, right, up: right.cross(ahead) }
    }

    /// The parts of a vector that are to the right and up.
    pub fn across(&self, vector: Vec3) -> Vec2 {
        vec2(self.right.dot(vector), self.up.dot(vector))
    }

    pub fn encode(&self, direction: Vec3) -> Vec2 {
        let (side, off) = self.across(direction).normalize_and_length();
        side * (trig::atan2(off, self.ahead.dot(direction)) / PI).clamp(0.0, 1.0).sqrt()
    }

    pub fn decode(&self, steer: Vec2) -> Vec3 {
        let (side, length) = steer.normalize_and_length();
        let (sine, cosine) = libm::sincosf((PI * square(length)).min(WIDEST_TURN));
        self.ahead * cosine + (self.right * side.x + self.up * side.y) * sine
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::{Stream, in_ball, random_stream};

    #[test]
    fn a_direction_comes_back_as_it_went_in_and_east_of_north_is_right() {
        let (mut random, level) = (random_stream(1, Stream::Route), Pose::level(Vec3::ZERO, 0.0));
        for _ in 0..1000 {
            let [ahead, direction] = [(); 2].map(|()| in_ball(&mut random).normalize());
            let horizon = Horizon::around(ahead, &level);
            let back = horizon.decode(horizon.encode(300.0 * direction));
            assert!(back.distance(direction) < 1e-3 || ahead.dot(direction) < -0.98, "{ahead} {direction}");
        }
        let north = Horizon::around(Vec3::Y, &level);
        assert!(north.encode(Vec3::X).abs_diff_eq(Vec2::X * 0.5_f32.sqrt(), 1e-4));
        assert!(north.encode(Vec3::new(0.0, 1.0, 1.0)).abs_diff_eq(Vec2::Y * 0.5, 1e-4));
    }
}
