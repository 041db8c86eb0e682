//! Lighting and projecting a model, and casting its shadow.
//!
//! A model's size in the picture chooses its level of detail, and one level dissolves into the next so that the change
//! is not seen. A shadow is the model flattened along the light onto the slope beneath it.

use std::ops::Range;

use glam::{Affine3A, Quat, Vec3, vec2};

use super::Stage;
use super::scratch::Scratch;
use super::viewpoint::Viewpoint;
use crate::assets::model::{Face, LEVELS, Material, Model, Motion, Piece};
use crate::math::{Pose, ramp};
use crate::raster::phong::Spot;
use crate::raster::{Dissolve, DrawList, Facing, Paint};

/// A model's radius in pixels, above which each level is used. Below the last it is a fleck.
const LEVEL_PIXELS: [f32; LEVELS] = [74.0, 17.0, 3.0];
/// A level dissolves into the next as the radius shrinks to this share of that.
const BLEND: f32 = 0.87;

pub const SHADOWS_SEEN_M: f32 = 2500.0;
/// More light than this would burn white paint out.
const BRIGHTEST: f32 = 1.18;

/// One copy of a model.
#[derive(Clone, Copy)]
pub struct Figure<'a> {
    pub model: &'a Model,
    pub pose: Pose,
    pub scale: f32,
    pub tint: Vec3,
    /// These two colours take the place of its bright paints and of its pale ones.
    pub livery: Option<[Vec3; 2]>,
    /// Multiplies every colour: less than 1 for what is burnt.
    pub brightness: f32,
    /// How far each motion has gone, or nothing to leave its pieces out.
    pub motion: &'a dyn Fn(Motion) -> Option<f32>,
}

/// What every corner of one figure shares.
struct Lighting {
    sunny: f32,
    /// The paint is multiplied by this.
    clear: f32,
    /// This is then added to the paint.
    haze: Vec3,
    flash: Vec3,
}

impl<'a> Figure<'a> {
    pub fn still(model: &'a Model, pose: Pose) -> Self {
        Self { model, pose, scale: 1.0, tint: Vec3::ONE, livery: None, brightness: 1.0, motion: &|_| Some(0.0) }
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

#[inline]
fn tinted(material: &Material, figure: &Figure) -> Vec3 {
    let colour = material.colour.0;
    match figure.livery {
        _ if material.tinted => colour * figure.tint,
        // Metal, rubber, glass and skin keep their own.
        Some([body, trim]) if (0.3..0.7).contains(&material.shine) && colour.max_element() > 0.36 => {
            if colour.element_sum() > 1.9 { trim } else { body }
        }
        _ => colour,
    }
}

/// Draws at each level that shows at a size, with its share of the pixels. Level [`LEVELS`] is the fleck.
fn by_level(scratch: &mut Scratch, pixels: f32, levels: Range<usize>, draw: impl Fn(&mut Scratch, usize)) {
    let level =
        LEVEL_PIXELS.iter().take_while(|&&least| pixels < BLEND * least).count().clamp(levels.start, levels.end - 1);
    let share = if level + 1 < levels.end { ramp(BLEND, 1.0, pixels / LEVEL_PIXELS[level]) } else { 1.0 };
    for (level, part) in (level..).zip(Dissolve::split(share)) {
        if let Some(part) = part {
            scratch.list.dissolve = part;
            draw(scratch, level);
        }
    }
    scratch.list.dissolve = Dissolve::WHOLE;
}

impl Stage<'_> {
    pub(super) fn draw_figure(&self, scratch: &mut Scratch, figure: &Figure) {
        let pixels = self.view.pixels(figure.model.radius * figure.scale, figure.pose.position);
        by_level(scratch, pixels, 0..LEVELS + 1, |scratch, level| match level {
            LEVELS => self.draw_fleck(&mut scratch.list, figure),
            _ => self.draw_pieces(scratch, figure, level, self.view.placing(&figure.pose, figure.scale), false),
        });
    }

    /// Draws a figure that is a few pixels across as one triangle, in the paint that shows most from above.
    fn draw_fleck(&self, list: &mut DrawList, figure: &Figure) {
        let (position, radius, sky) = (figure.pose.position, figure.model.radius * figure.scale, &self.daylight.sky);
        let Some((centre, z)) = self.view.locate(position + Vec3::Z * 0.3 * radius) else { return };
        let (material, (direction, distance)) =
            (&self.models.materials[usize::from(figure.model.roof)], (position - self.view.eye).normalize_and_length());
        let colour = sky.through_haze(tinted(material, figure) * self.daylight.level(), direction, distance);
        let corners = [vec2(0.0, -0.7), vec2(-0.75, 0.45), vec2(0.75, 0.45)]
            .map(|it| centre + it * radius * self.view.lens.focal / z);
        list.fleck(corners, z - radius, colour);
    }

    /// Draws a model as it is seen from the cockpit. `local` is the figure's place in the axes of `view`, and
    /// everything is drawn `nearer` times closer than it is, which changes what hides it and nothing else.
    pub(super) fn draw_aboard(
        &self,
        scratch: &mut Scratch,
        figure: &Figure,
        view: &Viewpoint,
        local: Vec3,
        nearer: f32,
    ) {
        let placing = Affine3A::from_scale(Vec3::splat(1.0 / nearer))
            * view.placing(&Pose { position: local, ..Pose::default() }, 1.0);
        self.draw_pieces(scratch, figure, 0, placing, true);
    }

    fn draw_pieces(&self, scratch: &mut Scratch, figure: &Figure, level: usize, placing: Affine3A, aboard: bool) {
        let (position, sky) = (figure.pose.position, &self.daylight.sky);
        let (direction, distance) = (position - self.view.eye).normalize_and_length();
        let look = self.land.look_at(position.truncate());
        let (haze, bounce) = (sky.haze(distance), self.daylight.level() * 0.34);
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
            let lens = scratch.list.lens;
            let light = |normal: Vec3| {
                // Light thrown back by the land, most of it from the camera's side, keeps the shaded side from going flat.
                let fill =
                    bounce * (0.45 + 0.55 * normal.dot(to_eye).max(0.0)) * (1.0 - 0.7 * normal.dot(sun).max(0.0));
                let lit = self.daylight.on(0.82 * normal.dot(sun) * lighting.sunny, normal.dot(zenith))
                    + fill
                    + lighting.flash;
                lit * (lighting.clear * BRIGHTEST / lit.max_element().max(BRIGHTEST))
            };
            scratch.points.clear();
            scratch
                .points
                .extend(piece.vertices.iter().map(|vertex| lens.project(placing.transform_point3(vertex.at))));
            if level + 1 == LEVELS {
                self.draw_flat_faces(scratch, piece, figure, &lighting, light);
            } else {
                scratch.lights.clear();
                scratch.lights.extend(piece.vertices.iter().map(|it| (light(it.normal), spot.place_of(it.normal))));
                self.draw_smooth_faces(scratch, piece, figure, &lighting);
            }
        }
    }

    /// The paint of a face, and its one colour if the light makes no difference to it.
    #[inline]
    fn paint_of(&self, face: &Face, figure: &Figure, lighting: &Lighting) -> (&Material, Vec3, Option<Paint>) {
        let material = &self.models.materials[usize::from(face.material)];
        let glow = material.glow.filter(|_| self.daylight.lamps_are_lit());
        (material, tinted(material, figure), glow.map(|glow| Paint::Flat(glow.0 * lighting.clear + lighting.haze)))
    }

    /// Most faces of a far model miss every pixel, so each is lit only if it shows.
    fn draw_flat_faces(
        &self,
        scratch: &mut Scratch,
        piece: &Piece,
        figure: &Figure,
        lighting: &Lighting,
        light: impl Fn(Vec3) -> Vec3,
    ) {
        for face in &piece.faces {
            let [a, b, c] = face.corners.map(usize::from);
            scratch.list.triangle([&scratch.points[a], &scratch.points[b], &scratch.points[c]], Facing::Front, || {
                let (material, paint, glow) = self.paint_of(face, figure, lighting);
                let normal = (piece.vertices[a].normal + piece.vertices[b].normal + piece.vertices[c].normal) / 3.0;
                let colour = paint * light(normal) + lighting.haze;
                (
                    if piece.clear {
                        Paint::Veil(colour.extend(1.0 - material.clear))
                    } else {
                        glow.unwrap_or(Paint::Flat(colour))
                    },
                    [[]; 3],
                )
            });
        }
    }

    fn draw_smooth_faces(
        &self,
        Scratch { list, points, lights, .. }: &mut Scratch,
        piece: &Piece,
        figure: &Figure,
        lighting: &Lighting,
    ) {
        for face in &piece.faces {
            let [a, b, c] = face.corners.map(usize::from);
            let corners = [&points[a], &points[b], &points[c]];
            if !DrawList::may_show(corners) {
                continue;
            }
            let (material, paint, glow) = self.paint_of(face, figure, lighting);
            let spots = [lights[a].1, lights[b].1, lights[c].1];
            let colours = [
                paint * lights[a].0 + lighting.haze,
                paint * lights[b].0 + lighting.haze,
                paint * lights[c].0 + lighting.haze,
            ];
            let highlight = self.daylight.sunlight * material.shine * lighting.sunny * lighting.clear;
            let (shines, opacity) = (material.shine > 0.0 && Spot::reaches(spots), 1.0 - material.clear);
            if piece.clear && material.shine > 0.0 {
                let glint = |corner: usize| highlight * ramp(0.12, 0.0, spots[corner].length_squared());
                let values = |corner: usize| (colours[corner] * opacity + glint(corner)).extend(opacity).to_array();
                list.triangle(corners, Facing::Front, || (Paint::Glass, [0, 1, 2].map(values)));
            } else if piece.clear {
                list.triangle(corners, Facing::Front, || (Paint::Veil(colours[0].extend(opacity)), [[]; 3]));
            } else if shines && glow.is_none() {
                let values = |it: usize| [colours[it].x, colours[it].y, colours[it].z, spots[it].x, spots[it].y];
                list.triangle(corners, Facing::Front, || (Paint::Phong { highlight }, [0, 1, 2].map(values)));
            } else if glow.is_some()
                || (colours[0].abs_diff_eq(colours[1], 0.002) && colours[0].abs_diff_eq(colours[2], 0.002))
            {
                list.triangle(corners, Facing::Front, || (glow.unwrap_or(Paint::Flat(colours[0])), [[]; 3]));
            } else {
                list.triangle(corners, Facing::Front, || (Paint::Gouraud, colours.map(Vec3::into)));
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
        let strength = strength
            * self.land.look_at(at.truncate()).sunny
            * ramp(SHADOWS_SEEN_M, 1200.0, at.distance(self.view.eye));
        Paint::Shadow(Vec3::ONE.lerp(self.daylight.on(0.0, 1.0) / self.daylight.level(), strength))
    }

    /// Draws a shadow on the plane of the slope at `ground`.
    pub(super) fn draw_shadow(&self, scratch: &mut Scratch, figure: &Figure, ground: Vec3, strength: f32) {
        let (pixels, paint) =
            (self.view.pixels(figure.model.radius * figure.scale, ground), self.shadow_paint(ground, strength));
        by_level(scratch, pixels / 2.0, 1..LEVELS, |scratch, level| {
            self.cast_pieces(scratch, figure, level, ground, paint)
        });
    }

    fn cast_pieces(&self, scratch: &mut Scratch, figure: &Figure, level: usize, ground: Vec3, paint: Paint) {
        let (normal, falling) = (self.land.terrain.surface(ground.truncate()).normal, self.shadow_direction());
        let reach = 1.0 / falling.dot(normal).min(-0.25);
        let (origin, lens) = (self.view.camera_space(ground), scratch.list.lens);
        for (piece, _, moved) in figure.pieces(level).filter(|(piece, ..)| !piece.clear) {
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
        }
    }
}
