//! Lighting and projecting a model.
//!
//! A model's size in the picture chooses its level of detail, and one level dissolves into the next so that the change
//! is not seen.

use std::ops::Range;

use glam::{Affine3A, Vec3, Vec4};

use super::Stage;
use super::figure::Figure;
use super::scratch::Scratch;
use super::viewpoint::Viewpoint;
use crate::assets::model::{Face, LEVELS, Line, LineKind, Material, Piece};
use crate::math::{Pose, larger, lerp, ramp, smaller};
use crate::raster::phong::Spot;
use crate::raster::{Dissolve, DrawList, Facing, Paint};
use crate::terrain::Surface;

/// A model's radius in pixels, above which each level is used. Below the last it is a box.
const LEVEL_PIXELS: [f32; LEVELS] = [92.0, 24.0, 6.5];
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

/// Draws at each level that shows at a size, with its share of the pixels. Level [`LEVELS`] is the box.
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
        self.draw_at_levels(scratch, figure, 0..LEVELS + 1);
    }

    fn draw_at_levels(&self, scratch: &mut Scratch, figure: &Figure, levels: Range<usize>) {
        let pixels =
            self.view.pixels(figure.model.radius * figure.scale, figure.pose.position) * self.soil.detail.models;
        by_level(scratch, pixels, levels, |scratch, level| match level {
            LEVELS => self.draw_bulk(&mut scratch.list, figure),
            _ => self.draw_pieces(scratch, figure, level, self.view.placing(&figure.pose, figure.scale), false),
        });
    }

    /// Does what [`Self::draw_figure`] does with no box, for a figure that has a stand-in of its own for when it is small.
    pub(super) fn draw_figure_whole(&self, scratch: &mut Scratch, figure: &Figure) {
        self.draw_at_levels(scratch, figure, 0..LEVELS);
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
        self.draw_pieces(scratch, figure, usize::from(!self.soil.detail.has_trimmings), placing, true);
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
        let is_inside = !aboard && self.view.sees(position, -1.5 * figure.model.radius * figure.scale - 0.5);
        let is_hidden = |piece: &Piece| {
            aboard && (piece.outside_only || (piece.clear || piece.joint.is_some()) && !self.soil.detail.has_trimmings)
        };
        for (piece, turn, moved) in figure.pieces(level).filter(|(piece, ..)| !is_hidden(piece)) {
            let to_piece = (figure.pose.attitude * turn).conjugate();
            let (sun, zenith, placing) = (to_piece * sky.sun, to_piece * Vec3::Z, placing * moved);
            let towards_eye = if aboard { self.view.to_camera.row(2) } else { direction };
            let (to_eye, lens) = (to_piece * -towards_eye, scratch.list.lens);
            let light = |normal: Vec3| {
                // Light thrown back by the land, most of it from the camera's side, keeps the shaded side from going flat.
                let fill = bounce
                    * (0.45 + 0.55 * larger(normal.dot(to_eye), 0.0))
                    * (1.0 - 0.7 * larger(normal.dot(sun), 0.0));
                let lit = self.daylight.on(0.82 * normal.dot(sun) * lighting.sunny, normal.dot(zenith))
                    + fill
                    + lighting.flash;
                lit * (lighting.clear * BRIGHTEST / larger(lit.max_element(), BRIGHTEST))
            };
            scratch.project(piece, &placing, is_inside);
            scratch.soot.clear();
            scratch.soot.extend(figure.wear.iter().flat_map(|wear| piece.vertices.iter().map(|it| wear(it.at))));
            scratch.note_facing(piece);
            if level + 1 == LEVELS {
                self.draw_flat_faces(scratch, piece, figure, &lighting, light);
            } else {
                let spot = Spot::new(sun, to_eye);
                scratch.light_corners(piece, |vertex, soot| {
                    let mut share = 1.0 - 0.88 * smaller(soot, 1.0);
                    if lighting.is_a_cockpit {
                        let on_the_panel = 0.8 * ramp(0.5, 0.6, vertex.at.x) * ramp(0.4, 0.35, vertex.at.y.abs());
                        share *= lerp(0.28, 1.0, larger(ramp(-0.62, -0.2, vertex.at.z), on_the_panel));
                    }
                    (light(vertex.normal) * share, spot.place_of(vertex.normal))
                });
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
            if let Some(Surface { height, normal, .. }) = figure.ground.filter(|_| scratch.list.smooths) {
                scratch.mark_foot(self.view.camera_space(position.with_z(height)), self.view.to_camera * normal);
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
                        if self.soil.detail.has_trimmings
                            && figure.wear.is_none_or(|it| it(line.ends[0].midpoint(line.ends[1])) < 1.0) =>
                    {
                        lighting.haze.extend(0.38 * if aboard { 1.0 } else { ramp(0.05, 0.3, normal.dot(to_eye)) })
                    }
                    LineKind::Joint(_) => continue,
                };
                draw_line(&mut scratch.list, line, &placing, colour);
            }
        }
    }

    /// The eye sees less colour by night.
    #[inline]
    pub(super) fn dulled(&self, colour: Vec3) -> Vec3 {
        colour.lerp(Vec3::splat(colour.element_sum() * (1.0 / 3.0)), 0.1 + 0.4 * self.daylight.darkness)
    }

    /// The paint of a face, and its one colour if the light makes no difference to it.
    #[inline]
    fn paint_of(&self, face: &Face, figure: &Figure, lighting: &Lighting) -> (&Material, Vec3, Option<Paint>) {
        let material = &self.models.materials[usize::from(face.material)];
        let glow = material.glow.filter(|_| self.daylight.lamps_are_lit());
        (
            material,
            self.dulled(figure.colour_of(material)),
            glow.map(|glow| Paint::Flat(glow.0 * lighting.clear + lighting.haze)),
        )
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
        for face in &scratch.showing {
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
        Scratch { list, points, lights, showing, .. }: &mut Scratch,
        piece: &Piece,
        figure: &Figure,
        lighting: &Lighting,
    ) {
        for face in showing.iter() {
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
            let (shines, opacity) =
                (self.soil.detail.has_trimmings && material.shine > 0.0 && Spot::reaches(spots), 1.0 - material.clear);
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
                list.gouraud(corners, colours);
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
