//! Lighting and projecting a model.
//!
//! A model's size in the picture chooses its level of detail, and one level dissolves into the next so that the change
//! is not seen.

use std::ops::Range;

use glam::{Affine3A, Vec3, Vec4, vec2};

use super::Stage;
use super::figure::Figure;
use super::scratch::Scratch;
use super::viewpoint::Viewpoint;
use crate::assets::model::{Face, LEVELS, Line, LineKind, Material, Piece};
use crate::math::{Pose, lerp, ramp};
use crate::raster::phong::Spot;
use crate::raster::{Dissolve, DrawList, Facing, Paint};
use crate::terrain::Surface;

/// A model's radius in pixels, above which each level is used. Below the last it is a fleck.
const LEVEL_PIXELS: [f32; LEVELS] = [84.0, 20.0, 3.4];
/// A level dissolves into the next as the radius shrinks to this share of that.
const BLEND: f32 = 0.87;

/// More light than this would burn white paint out.
const BRIGHTEST: f32 = 1.18;

/// What every corner of one figure shares.
struct Lighting {
    sunny: f32,
    /// The paint is multiplied by this.
    clear: f32,
    /// This is then added to the paint.
    haze: Vec3,
    flash: Vec3,
    /// A cockpit is darker towards its floor, but for its panel.
    is_a_cockpit: bool,
}

/// Draws at each level that shows at a size, with its share of the pixels. Level [`LEVELS`] is the fleck.
pub(super) fn by_level(scratch: &mut Scratch, pixels: f32, levels: Range<usize>, draw: impl Fn(&mut Scratch, usize)) {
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
        let pixels = self.view.pixels(figure.model.radius * figure.scale, figure.pose.position)
            * [0.55, 0.8, 1.0][self.soil.quality as usize];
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
        let colour = sky.through_haze(figure.colour_of(material) * self.daylight.level(), direction, distance);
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

    /// The share of the sunlight that reaches a place.
    pub(super) fn sun_on(&self, at: Vec3) -> f32 {
        let (height, sunny) = self.land.height_and_sun(at.truncate());
        sunny.max(ramp(30.0, 250.0, at.z - height))
    }

    fn draw_pieces(&self, scratch: &mut Scratch, figure: &Figure, level: usize, placing: Affine3A, aboard: bool) {
        let (position, sky) = (figure.pose.position, &self.daylight.sky);
        let (direction, distance) = (position - self.view.eye).normalize_and_length();

        let (haze, bounce) = (sky.haze(position.z, distance), self.daylight.level() * 0.34);
        let lighting = Lighting {
            sunny: self.sun_on(position),
            clear: (1.0 - haze) * figure.brightness,
            haze: sky.haze_colour(direction) * haze,
            flash: self.flash_at(position),
            is_a_cockpit: aboard && scratch.list.in_front,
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
            scratch.soot.clear();
            scratch.soot.extend(figure.wear.iter().flat_map(|wear| piece.vertices.iter().map(|it| wear(it.at))));
            scratch.note_facing(piece);
            if level + 1 == LEVELS {
                self.draw_flat_faces(scratch, piece, figure, &lighting, light);
            } else {
                scratch.lights.clear();
                scratch.lights.extend(piece.vertices.iter().map(|it| (light(it.normal), spot.place_of(it.normal))));
                for ((light, _), soot) in scratch.lights.iter_mut().zip(&scratch.soot) {
                    *light *= 1.0 - 0.88 * soot.min(1.0);
                }
                for ((light, _), vertex) in
                    scratch.lights.iter_mut().zip(&piece.vertices).filter(|_| lighting.is_a_cockpit)
                {
                    *light *= lerp(
                        0.28,
                        1.0,
                        ramp(-0.62, -0.2, vertex.at.z)
                            .max(0.8 * ramp(0.5, 0.6, vertex.at.x) * ramp(0.4, 0.35, vertex.at.y.abs())),
                    );
                }
                self.draw_smooth_faces(scratch, piece, figure, &lighting);
            }
            // A face that is seen edge-on comes much nearer within a pixel.
            let nearer = if aboard {
                1.03
            } else {
                // Walls and roofs are given less, or the edges that they hide would show through.
                let (share, pixels) = if figure.ground.is_some() { (0.0, 1.3) } else { (0.06, 3.0) };
                1.0 + (share * figure.model.radius * figure.scale / distance).min(0.03) + pixels / lens.focal
            };
            if let Some(Surface { height, normal, .. }) = figure.ground {
                scratch.mark_foot(piece, self.view.camera_space(position.with_z(height)), self.view.to_camera * normal);
            }
            if !piece.clear || level == 0 {
                scratch.mark_edges(piece, nearer, level + 1 < LEVELS);
            }
            for line in &piece.lines {
                let colour = match line.kind {
                    LineKind::Wire(paint) => {
                        (self.models.materials[usize::from(paint)].colour.0 * light(to_eye) + lighting.haze).extend(1.0)
                    }
                    LineKind::Joint(normal)
                        if figure.wear.is_none_or(|it| it(line.ends[0].midpoint(line.ends[1])) < 1.0) =>
                    {
                        lighting.haze.extend(0.38 * if aboard { 1.0 } else { ramp(0.05, 0.3, normal.dot(to_eye)) })
                    }
                    LineKind::Joint(_) => continue,
                };
                draw_line(&mut scratch.list, line, &placing, colour);
            }
        }
    }

    /// The paint of a face, and its one colour if the light makes no difference to it.
    #[inline]
    fn paint_of(&self, face: &Face, figure: &Figure, lighting: &Lighting) -> (&Material, Vec3, Option<Paint>) {
        let material = &self.models.materials[usize::from(face.material)];
        let glow = material.glow.filter(|_| self.daylight.lamps_are_lit());
        let colour = figure.colour_of(material);
        // The eye sees less colour by night.
        let colour = colour.lerp(Vec3::splat(colour.element_sum() / 3.0), 0.1 + 0.4 * self.daylight.darkness);
        (material, colour, glow.map(|glow| Paint::Flat(glow.0 * lighting.clear + lighting.haze)))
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
        for (face, _) in piece.faces.iter().zip(&scratch.facing).filter(|it| *it.1) {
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
        Scratch { list, points, lights, facing, .. }: &mut Scratch,
        piece: &Piece,
        figure: &Figure,
        lighting: &Lighting,
    ) {
        for (face, _) in piece.faces.iter().zip(facing).filter(|it| *it.1) {
            let [a, b, c] = face.corners.map(usize::from);
            let corners = [&points[a], &points[b], &points[c]];
            if !DrawList::may_cover(corners) {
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
}

/// A line that is thinner than a pixel is drawn a pixel wide, and fainter.
fn draw_line(list: &mut DrawList, line: &Line, placing: &Affine3A, colour: Vec4) {
    let [from, to] = line.ends.map(|it| list.lens.project(placing.transform_point3(it)));
    let scale = placing.matrix3.x_axis.length();
    let (z, is_wire) = (from.at.z.midpoint(to.at.z).max(list.lens.near), matches!(line.kind, LineKind::Wire(_)));
    let pixels = line.width_m * scale * list.lens.focal / z;
    let opacity = colour.w * if is_wire { pixels.sqrt() } else { 1.6 * pixels }.min(1.0);
    if opacity > 0.03 {
        list.hairline([&from, &to], 1.0 + (0.04 * scale / z).min(0.02), colour.with_w(opacity));
    }
}
