//! One camera, ready to project.

use glam::{Affine3A, Mat3, UVec2, Vec2, Vec3, vec2};

use crate::math::Pose;
use crate::math::trig;
use crate::raster::{Lens, Point};
use crate::sim::AircraftId;

const NEAR_M: f32 = 0.1;

#[derive(Clone, Copy, Debug)]
pub struct Camera {
    /// It looks along the pose's forward axis.
    pub pose: Pose,
    /// The angle from top to bottom of a landscape picture, in radians.
    pub field_of_view: f32,
    /// How far down the picture its axis lies, from 0 to 1.
    pub axis_height: f32,
    /// The axis is this far across the picture.
    pub axis_across: f32,
    /// The aircraft whose pilot it is, and where it is in that aircraft's own axes.
    pub aboard: Option<(AircraftId, Pose)>,
}

#[derive(Clone, Copy, Debug)]
pub struct Viewpoint {
    pub eye: Vec3,
    pub to_camera: Mat3,
    pub lens: Lens,
    /// The normals are in world axes, and point inwards.
    sides: [Vec3; 4],
}

impl Camera {
    pub fn outside(pose: Pose, field_of_view: f32) -> Self {
        Self { pose, field_of_view, axis_height: 0.5, axis_across: 0.5, aboard: None }
    }

    pub fn viewpoint(&self, size: UVec2) -> Viewpoint {
        // A narrow window keeps the width of view that a 4:3 one has.
        let height = (size.y as f32).min(0.75 * size.x as f32);
        let focal = height / 2.0 / trig::tan(self.field_of_view / 2.0);
        let lens = Lens {
            size,
            centre: size.as_vec2() / 2.0
                + vec2(size.x as f32 * (self.axis_across - 0.5), height * (self.axis_height - 0.5)),
            focal,
            near: NEAR_M,
        };
        Viewpoint::new(&self.pose, lens)
    }

    /// Gives the view in the aircraft's own axes, where nothing near the eye trembles with the rounding of large world
    /// positions.
    pub fn viewpoint_aboard(&self, size: UVec2) -> Option<Viewpoint> {
        self.aboard.map(|(_, head)| Viewpoint::new(&head, Lens { near: NEAR_M / 20.0, ..self.viewpoint(size).lens }))
    }
}

impl Viewpoint {
    /// A seam on the ground shows unless something is this many times nearer: more, the more edge-on it is seen.
    #[inline]
    pub fn ground_slack(&self, at: Vec3) -> f32 {
        (1.004 + 2.0 * at.distance(self.eye) / ((self.eye.z - at.z).abs() * self.lens.focal + 1.0)).min(1.08)
    }

    fn new(pose: &Pose, lens: Lens) -> Self {
        let to_world = Mat3::from_cols(-pose.left(), -pose.up(), pose.forward());
        Self {
            eye: pose.position,
            to_camera: to_world.transpose(),
            lens,
            sides: lens.sides().map(|side| to_world * side),
        }
    }

    /// The same view, with nothing from this row down.
    pub fn above(self, row: u32) -> Self {
        let lens = Lens { size: self.lens.size.with_y(row), ..self.lens };
        Self { lens, sides: lens.sides().map(|side| self.to_camera.transpose() * side), ..self }
    }

    #[inline]
    pub fn camera_space(&self, world: Vec3) -> Vec3 {
        self.to_camera * (world - self.eye)
    }

    #[inline]
    pub fn project(&self, world: Vec3) -> Point {
        self.lens.project(self.camera_space(world))
    }

    /// Takes a body's own points to camera space.
    pub fn placing(&self, pose: &Pose, scale: f32) -> Affine3A {
        Affine3A::from_mat3_translation(
            self.to_camera * Mat3::from_quat(pose.attitude) * scale,
            self.camera_space(pose.position),
        )
    }

    /// The pixel and the depth in metres, for a place in front of the camera.
    #[inline]
    pub fn locate(&self, world: Vec3) -> Option<(Vec2, f32)> {
        let at = self.camera_space(world);
        (at.z > self.lens.near).then(|| (self.lens.pixel_of(at), at.z))
    }

    #[inline]
    pub fn sees(&self, centre: Vec3, radius: f32) -> bool {
        self.sides.iter().fold(true, |all, side| all & (side.dot(centre - self.eye) > -radius))
    }

    #[inline]
    pub fn sees_box(&self, centre: Vec3, half_size: Vec3) -> bool {
        self.sides.iter().all(|side| side.dot(centre - self.eye) + side.abs().dot(half_size) > 0.0)
    }

    /// How many pixels a length takes, face on, at a place.
    #[inline]
    pub fn pixels(&self, metres: f32, at: Vec3) -> f32 {
        metres * self.lens.focal / at.distance(self.eye).max(0.01)
    }
}
