//! A model's shadow: the model flattened along the light onto the slope beneath it.

use glam::{Affine3A, Vec3};

use super::Stage;
use super::figure::Figure;
use super::meshes::by_level;
use super::scratch::Scratch;
use crate::assets::model::LEVELS;
use crate::math::ramp;
use crate::raster::{Facing, Paint};

pub const SHADOWS_SEEN_M: f32 = 2500.0;

impl Stage<'_> {
    /// The way that shadows fall. A low sun's are cut short, or they would outrun the plane that they lie on.
    pub(super) fn shadow_direction(&self) -> Vec3 {
        let sun = self.daylight.sky.sun;
        -sun.with_z(sun.z.max(0.45)).normalize()
    }

    /// What a shadow leaves of the colour of the ground at a place; `strength` is from 0 to 1.
    pub(super) fn shadow_colour(&self, at: Vec3, strength: f32) -> Vec3 {
        let strength = strength
            * self.land.height_and_sun(at.truncate()).1
            * ramp(SHADOWS_SEEN_M, 1200.0, at.distance(self.view.eye));
        Vec3::ONE.lerp(self.daylight.on(0.0, 1.0) * self.per_light, strength)
    }

    /// Draws a shadow on the plane of the slope at `ground`.
    pub(super) fn draw_shadow(&self, scratch: &mut Scratch, figure: &Figure, ground: Vec3, strength: f32) {
        let (pixels, paint) = (
            self.view.pixels(figure.model.radius * figure.scale, ground),
            Paint::Shadow(self.shadow_colour(ground, strength)),
        );
        by_level(scratch, pixels / 2.0, 1..LEVELS, |scratch, level| {
            self.cast_pieces(scratch, figure, level, ground, paint)
        });
    }

    fn cast_pieces(&self, scratch: &mut Scratch, figure: &Figure, level: usize, ground: Vec3, paint: Paint) {
        let (normal, falling) = (self.land.terrain.surface(ground.truncate()).normal, self.shadow_direction());
        let reach = 1.0 / falling.dot(normal).min(-0.25);
        let (origin, lens) = (self.view.camera_space(ground), scratch.list.lens);
        for (piece, _, moved) in figure.pieces(level).filter(|(piece, ..)| !piece.clear && piece.camp.is_none()) {
            let placing = Affine3A::from_scale_rotation_translation(
                Vec3::splat(figure.scale),
                figure.pose.attitude,
                figure.pose.position - ground,
            ) * moved;
            scratch.points.clear();
            scratch.points.extend(piece.vertices.iter().map(|vertex| {
                let offset = placing.transform_point3(vertex.at);
                let height = offset.dot(normal);
                // What is under the ground casts nothing.
                let fallen = offset - if height > 0.0 { falling * (height * reach) } else { normal * height };
                lens.project(origin + self.view.to_camera * fallen)
            }));
            for face in &piece.faces {
                scratch.list.triangle(face.corners.map(|it| &scratch.points[usize::from(it)]), Facing::Front, || {
                    (paint, [[]; 3])
                });
            }
            if level + 1 < LEVELS {
                scratch.soot.clear();
                scratch.note_facing(piece);
                scratch.mark_edges(piece, self.view.ground_slack(ground), false);
            }
        }
    }
}
