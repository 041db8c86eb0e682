//! Lighting and projecting a model, and casting its shadow.

use glam::{Affine3A, Quat, Vec2, Vec3};

use super::Stage;
use super::viewpoint::Viewpoint;
use crate::assets::model::{Model, Motion, Piece};
use crate::math::{Pose, ramp};
use crate::raster::phong::Spot;
use crate::raster::{DrawList, Facing, Paint, Point};

/// A model's radius in pixels, above which each of the first two levels is used.
const LEVEL_PIXELS: [f32; 2] = [70.0, 16.0];

/// One copy of a model.
#[derive(Clone, Copy)]
pub struct Figure<'a> {
    pub model: &'a Model,
    pub pose: Pose,
    pub scale: f32,
    pub tint: Vec3,
    /// Multiplies every colour: less than 1 for what is burnt.
    pub brightness: f32,
    /// How far each motion has gone, or nothing to leave its pieces out.
    pub motion: &'a dyn Fn(Motion) -> Option<f32>,
}

/// Memory for a piece's corners, kept between models.
#[derive(Debug, Default)]
pub struct Workbench {
    pub list: DrawList,
    corners: Vec<LitCorner>,
}

#[derive(Clone, Copy, Debug)]
struct LitCorner {
    point: Point,
    light: Vec3,
    spot: Vec2,
}

/// What every corner of one figure shares.
struct Lighting {
    sunny: f32,
    /// Multiplies paint.
    clear: f32,
    /// Added to paint.
    haze: Vec3,
    flash: Vec3,
}

impl<'a> Figure<'a> {
    pub fn still(model: &'a Model, pose: Pose) -> Self {
        Self { model, pose, scale: 1.0, tint: Vec3::ONE, brightness: 1.0, motion: &|_| Some(0.0) }
    }

    /// The pieces of a level that show, each with its place in the model.
    fn pieces(&self, level: usize) -> impl Iterator<Item = (&'a Piece, Quat, Affine3A)> {
        self.model.levels[level].iter().filter_map(|piece| {
            let Some(joint) = piece.joint else { return Some((piece, Quat::IDENTITY, Affine3A::IDENTITY)) };
            let turn = Quat::from_scaled_axis(joint.turn * (self.motion)(joint.motion)?);
            Some((piece, turn, Affine3A::from_rotation_translation(turn, joint.pivot - turn * joint.pivot)))
        })
    }
}

fn level_for(pixels: f32) -> usize {
    LEVEL_PIXELS.iter().take_while(|&&least| pixels < least).count()
}

impl Stage<'_> {
    pub(super) fn draw_figure(&self, bench: &mut Workbench, figure: &Figure) {
        let level = level_for(self.view.pixels(figure.model.radius * figure.scale, figure.pose.position));
        self.draw_pieces(bench, figure, level, self.view.placing(&figure.pose, figure.scale), false);
    }

    /// From the cockpit. `local` is the figure's pose in the axes of `view`, and everything is drawn
    /// `nearer` times closer than it is, which changes what hides it and nothing else.
    pub(super) fn draw_aboard(
        &self,
        bench: &mut Workbench,
        figure: &Figure,
        view: &Viewpoint,
        local: Vec3,
        nearer: f32,
    ) {
        let placing = Affine3A::from_scale(Vec3::splat(1.0 / nearer))
            * view.placing(&Pose { position: local, ..Pose::default() }, 1.0);
        self.draw_pieces(bench, figure, 0, placing, true);
    }

    fn draw_pieces(&self, bench: &mut Workbench, figure: &Figure, level: usize, placing: Affine3A, aboard: bool) {
        let (position, sky) = (figure.pose.position, &self.daylight.sky);
        let (direction, distance) = (position - self.view.eye).normalize_and_length();
        let look = self.land.look_at(position.truncate());
        let haze = sky.haze(distance);
        let lighting = Lighting {
            sunny: look.sunny.max(ramp(30.0, 250.0, position.z - look.height)),
            clear: (1.0 - haze) * figure.brightness,
            haze: sky.haze_colour(direction) * haze,
            flash: self.flash_at(position),
        };
        for (piece, turn, moved) in figure.pieces(level).filter(|(piece, ..)| !(aboard && piece.outside_only)) {
            let to_piece = (figure.pose.attitude * turn).conjugate();
            let (sun, zenith, placing) = (to_piece * sky.sun, to_piece * Vec3::Z, placing * moved);
            let towards_eye = if aboard { self.view.to_camera.row(2) } else { direction };
            let (spot, to_eye) = (Spot::new(sun, to_piece * -towards_eye), to_piece * -towards_eye);
            let lens = bench.list.lens;
            bench.corners.clear();
            bench.corners.extend(piece.vertices.iter().map(|vertex| {
                // A little light from the camera keeps the shaded side from going flat.
                let fill = self.daylight.skylight * 0.22 * vertex.normal.dot(to_eye).max(0.0);
                let light = self.daylight.on(0.82 * vertex.normal.dot(sun) * lighting.sunny, vertex.normal.dot(zenith));
                LitCorner {
                    point: lens.project(placing.transform_point3(vertex.at)),
                    light: (light + fill + lighting.flash) * lighting.clear,
                    spot: if level < 2 { spot.place_of(vertex.normal) } else { Vec2::X },
                }
            }));
            self.draw_faces(bench, piece, figure.tint, &lighting, level);
        }
    }

    fn draw_faces(
        &self,
        Workbench { list, corners }: &mut Workbench,
        piece: &Piece,
        tint: Vec3,
        lighting: &Lighting,
        level: usize,
    ) {
        for face in &piece.faces {
            let lit = face.corners.map(|it| &corners[usize::from(it)]);
            let (points, material) = (lit.map(|it| &it.point), &self.models.materials[usize::from(face.material)]);
            let paint = if material.tinted { material.colour.0 * tint } else { material.colour.0 };
            let colour = |corner: &LitCorner| paint * corner.light + lighting.haze;
            let highlight = self.daylight.sunlight * material.shine * lighting.sunny * lighting.clear;
            if piece.clear {
                let glint = |it: &LitCorner| highlight * ramp(0.12, 0.0, it.spot.length_squared());
                let values =
                    |it| ((colour(it) * (1.0 - material.clear)) + glint(it)).extend(1.0 - material.clear).to_array();
                list.triangle(points, Facing::Front, || (Paint::Glass, lit.map(values)));
            } else if let Some(glow) = material.glow.filter(|_| self.daylight.darkness > 0.4) {
                list.triangle(points, Facing::Front, || {
                    (Paint::Flat(glow.0 * lighting.clear + lighting.haze), [[]; 3])
                });
            } else if level == 2 {
                list.triangle(points, Facing::Front, || {
                    (Paint::Flat(lit.map(colour).into_iter().sum::<Vec3>() / 3.0), [[]; 3])
                });
            } else if material.shine > 0.0 && Spot::reaches(lit.map(|it| it.spot)) {
                let values = |it: &LitCorner| {
                    let [red, green, blue] = colour(it).to_array();
                    [red, green, blue, it.spot.x, it.spot.y]
                };
                list.triangle(points, Facing::Front, || (Paint::Phong { highlight }, lit.map(values)));
            } else {
                list.triangle(points, Facing::Front, || (Paint::Gouraud, lit.map(|it| colour(it).to_array())));
            }
        }
    }

    /// The way that shadows fall. A low sun's are cut short, or they would outrun the plane that they lie on.
    pub(super) fn shadow_direction(&self) -> Vec3 {
        let sun = self.daylight.sky.sun;
        -sun.with_z(sun.z.max(0.45)).normalize()
    }

    /// What a shadow leaves of the colour of the ground at a place; `strength` is from 0 to 1.
    pub(super) fn shadow_paint(&self, at: Vec3, strength: f32) -> Paint {
        let strength =
            strength * self.land.look_at(at.truncate()).sunny * ramp(2500.0, 1200.0, at.distance(self.view.eye));
        Paint::Shadow(Vec3::ONE.lerp(self.daylight.on(0.0, 1.0) / self.daylight.level(), strength))
    }

    /// On the plane of the slope at `ground`.
    pub(super) fn draw_shadow(&self, bench: &mut Workbench, figure: &Figure, ground: Vec3, strength: f32) {
        let (normal, falling) = (self.land.terrain.surface(ground.truncate()).normal, self.shadow_direction());
        let reach = 1.0 / falling.dot(normal).min(-0.25);
        let level = level_for(self.view.pixels(figure.model.radius * figure.scale, ground) / 2.0).max(1);
        let (paint, origin, lens) =
            (self.shadow_paint(ground, strength), self.view.camera_space(ground), bench.list.lens);
        for (piece, _, moved) in figure.pieces(level).filter(|(piece, ..)| !piece.clear) {
            let placing = Affine3A::from_scale_rotation_translation(
                Vec3::splat(figure.scale),
                figure.pose.attitude,
                figure.pose.position - ground,
            ) * moved;
            bench.corners.clear();
            bench.corners.extend(piece.vertices.iter().map(|vertex| {
                let offset = placing.transform_point3(vertex.at);
                let height = offset.dot(normal);
                // What is under the ground casts nothing.
                let fallen = offset - if height > 0.0 { falling * (height * reach) } else { normal * height };
                LitCorner {
                    point: lens.project(origin + self.view.to_camera * fallen),
                    light: Vec3::ZERO,
                    spot: Vec2::ZERO,
                }
            }));
            for face in &piece.faces {
                bench.list.triangle(
                    face.corners.map(|it| &bench.corners[usize::from(it)].point),
                    Facing::Front,
                    || (paint, [[]; 3]),
                );
            }
        }
    }
}
