//! Poses, headings and closest approaches.

use glam::{Mat3, Quat, Vec2, Vec3};
use serde::Serialize;

use super::trig;

/// Where a body is and which way it faces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Pose {
    /// Metres east, north and up.
    pub position: Vec3,
    /// Turns body axes (forward, left, up) into world axes.
    pub attitude: Quat,
}

impl Pose {
    /// Level, facing a compass `heading` in radians.
    pub fn level(position: Vec3, heading: f32) -> Self {
        Self { position, attitude: Quat::from_rotation_z(std::f32::consts::FRAC_PI_2 - heading) }
    }

    /// Facing along `forward`, with its top as near to `up` as that allows.
    pub fn facing(position: Vec3, forward: Vec3, up: Vec3) -> Self {
        let forward = forward.normalize_or(Vec3::X);
        let left = up.cross(forward).try_normalize().unwrap_or_else(|| forward.any_orthonormal_vector());
        let axes = Mat3::from_cols(forward, left, forward.cross(left));
        Self { position, attitude: Quat::from_mat3(&axes).normalize() }
    }

    /// It turns a vector in a third of the steps that the attitude takes.
    #[inline(always)]
    pub(crate) fn axes(&self) -> Mat3 {
        let Quat { x, y, z, w } = self.attitude;
        let (x2, y2, z2) = (x + x, y + y, z + z);
        Mat3::from_cols(
            Vec3::new(1.0 - (y * y2 + z * z2), x * y2 + w * z2, x * z2 - w * y2),
            Vec3::new(x * y2 - w * z2, 1.0 - (x * x2 + z * z2), y * z2 + w * x2),
            Vec3::new(x * z2 + w * y2, y * z2 - w * x2, 1.0 - (x * x2 + y * y2)),
        )
    }

    /// The direction of the nose.
    #[inline]
    pub fn forward(&self) -> Vec3 {
        self.axes().x_axis
    }

    /// The direction of the left wing.
    #[inline]
    pub fn left(&self) -> Vec3 {
        self.axes().y_axis
    }

    /// The direction of the fin.
    #[inline]
    pub fn up(&self) -> Vec3 {
        self.axes().z_axis
    }

    /// Radians clockwise from north.
    pub fn heading(&self) -> f32 {
        heading_of(self.forward().truncate())
    }

    /// Radians from wings level, positive with the right wing down.
    pub fn bank(&self) -> f32 {
        trig::atan2(self.left().z, self.up().z)
    }

    /// A point of the body, in the world.
    pub fn to_world(&self, local: Vec3) -> Vec3 {
        self.position + self.attitude * local
    }

    /// A point of the world, in body axes.
    pub fn to_local(&self, world: Vec3) -> Vec3 {
        self.attitude.conjugate() * (world - self.position)
    }

    /// The pose `share` of the way to `next`.
    pub fn lerp(&self, next: &Self, share: f32) -> Self {
        Self { position: self.position.lerp(next.position, share), attitude: self.attitude.lerp(next.attitude, share) }
    }
}

/// Radians clockwise from north.
pub fn heading_of(direction: Vec2) -> f32 {
    trig::atan2(direction.x, direction.y)
}

pub fn direction_of(heading: f32) -> Vec2 {
    trig::sin_cos(heading).into()
}

/// Accurate for small angles too, where the arc cosine is not.
#[inline]
pub fn angle_between(a: Vec3, b: Vec3) -> f32 {
    trig::atan2(a.cross(b).length(), a.dot(b))
}

/// When, within `0..=limit`, a point at `offset` moving at `velocity` is nearest the origin.
#[inline]
pub fn time_of_closest_approach(offset: Vec3, velocity: Vec3, limit: f32) -> f32 {
    super::within(-offset.dot(velocity) / velocity.length_squared().max(1e-9), 0.0, limit)
}

pub fn distance_to_segment(point: Vec2, from: Vec2, to: Vec2) -> f32 {
    let share = time_of_closest_approach((from - point).extend(0.0), (to - from).extend(0.0), 1.0);
    from.lerp(to, share).distance(point)
}

/// The share of `travel` after which a point leaving `from` enters the box, if it does.
pub fn segment_enters_box(from: Vec3, travel: Vec3, low: Vec3, high: Vec3) -> Option<f32> {
    let (mut enter, mut leave) = (0.0_f32, 1.0_f32);
    for axis in 0..3 {
        if travel[axis].abs() < 1e-9 {
            if from[axis] < low[axis] || from[axis] > high[axis] {
                return None;
            }
        } else {
            let (a, b) = ((low[axis] - from[axis]) / travel[axis], (high[axis] - from[axis]) / travel[axis]);
            enter = enter.max(a.min(b));
            leave = leave.min(a.max(b));
        }
    }
    (enter <= leave).then_some(enter)
}

/// Cuts every corner of a path, and keeps its ends.
pub fn rounded<T: Copy>(points: &[T], lerp: impl Fn(T, T, f32) -> T) -> Vec<T> {
    let cuts = points.windows(2).flat_map(|pair| [lerp(pair[0], pair[1], 0.25), lerp(pair[0], pair[1], 0.75)]);
    points.first().copied().into_iter().chain(cuts).chain(points.last().copied()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use glam::vec3;

    #[test]
    fn headings_run_clockwise_from_north() {
        let east = Pose::level(Vec3::ZERO, 90_f32.to_radians());
        assert!(east.forward().abs_diff_eq(Vec3::X, 1e-6));
        assert!(east.left().abs_diff_eq(Vec3::Y, 1e-6));
        assert!((east.heading().to_degrees() - 90.0).abs() < 0.01);
    }

    #[test]
    fn a_segment_longer_than_a_box_still_hits_it() {
        let hit = segment_enters_box(vec3(-10.0, 0.5, 0.5), Vec3::X * 20.0, Vec3::ZERO, Vec3::ONE);
        assert_eq!(hit, Some(0.5));
        assert_eq!(segment_enters_box(vec3(-10.0, 1.5, 0.5), Vec3::X * 20.0, Vec3::ZERO, Vec3::ONE), None);
    }
}
