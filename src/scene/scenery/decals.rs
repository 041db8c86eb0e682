//! Draws a tile's marks straight after the tile, with no depth test.
//!
//! So they can never flicker against the ground, and nearer tiles hide them as they hide the ground.

use glam::{IVec2, Vec2, Vec3, Vec4};

use super::markings::{Finish, MOST_CORNERS, Marking};
use crate::math::{larger, ramp, smaller, square};
use crate::raster::{DrawList, Facing, Paint, Point};
use crate::scene::Stage;
use crate::terrain::{TILE_M, corner_position};

/// A mark fades out as its width, seen face on, shrinks from the first to the second of these many pixels.
const FADE_PIXELS: (f32, f32) = (1.2, 0.6);
/// One that is thinner than this in the picture is drawn as a line, which cannot fall between the pixels.
const THIN_PIXELS: f32 = 1.2;
/// A line on the ground shows unless something is this many times nearer.
const SLACK: f32 = 1.08;

/// The light on a mark, and the colour of the air before it.
#[derive(Clone, Copy)]
struct Lighting {
    light: Vec3,
    air: Vec3,
}

impl Stage<'_> {
    pub(in crate::scene) fn draw_markings(&self, list: &mut DrawList, tile: IVec2) {
        let (marked, eye) = (self.scenery.markings.of(tile), self.view.eye);
        if marked.markings.is_empty() {
            return;
        }
        let corner = corner_position(tile);
        let nearest = eye.truncate().clamp(corner, corner + TILE_M).extend(self.land.corner(tile).height);
        let least_m = FADE_PIXELS.1 / self.pixels_per_m(nearest.distance(eye));
        if marked.boldest_m <= least_m {
            return;
        }
        let (shares, lighting) =
            (self.land.relief_shares(tile, eye), self.lighting_at((corner + TILE_M / 2.0).extend(nearest.z)));
        for marking in marked.markings.iter().filter(|it| it.width_m * it.finish.boldness() > least_m) {
            let relief = || marking.outline[0].stand_in(tile, &shares) - marking.outline[0].smooth();
            let middle = marking.middle + if shares == [0.0; 4] { Vec3::ZERO } else { relief() };
            if let Some(([from, to], thickness)) = self.spine(middle, marking.halves) {
                if thickness > 0.04 {
                    let colour = self.colour_of(marking, middle, lighting);
                    let ends = [from, to].map(|it| list.lens.project(it));
                    list.hairline(ends.each_ref(), SLACK, colour.with_w(colour.w * smaller(thickness, 1.0)));
                }
            } else if self.view.sees(middle, 1.5 * (marking.halves[0].length() + marking.halves[1].length()) + 10.0) {
                let places = marking.outline.iter().map(|it| it.stand_in(tile, &shares));
                self.fill_marking(list, marking, places, nearest.distance(eye) < 350.0);
            }
        }
    }

    /// If a rectangle is thin in the picture, gives the ends of the line along it in camera space, and its thickness in pixels.
    #[inline]
    fn spine(&self, middle: Vec3, halves: [Vec3; 2]) -> Option<([Vec3; 2], f32)> {
        let (middle, [one, other]) = (self.view.camera_space(middle), halves.map(|it| self.view.to_camera * it));
        if middle.z < 1.0 + 2.0 * (one.z.abs() + other.z.abs()) {
            return None;
        }
        let sides = [one, other].map(|half| 2.0 * self.view.lens.stretch(middle, half));
        let (area, lengths) = (sides[0].perp_dot(sides[1]).abs(), sides.map(Vec2::length_squared));
        let (longer, half) = (larger(lengths[0], lengths[1]) + 1e-6, if lengths[0] < lengths[1] { other } else { one });
        (square(area) < square(THIN_PIXELS) * longer).then(|| ([middle - half, middle + half], area / longer.sqrt()))
    }

    fn fill_marking(&self, list: &mut DrawList, marking: &Marking, outline: impl Iterator<Item = Vec3>, is_near: bool) {
        let (mut corners, mut colours) = ([Point::default(); MOST_CORNERS], [Vec4::ZERO; MOST_CORNERS]);
        let (count, mut slack) = (marking.outline.len(), 1.0);
        for ((corner, colour), place) in corners.iter_mut().zip(&mut colours).zip(outline) {
            (*corner, slack) = (self.view.project(place), larger(slack, self.view.ground_slack(place)));
            if !matches!(marking.finish, Finish::Water) {
                *colour = self.colour_of(marking, place, self.lighting_at(place));
            }
        }
        for three in (2..count).map(|fan| [0, fan - 1, fan]) {
            let (points, colours) = (three.map(|it| &corners[it]), three.map(|it| colours[it]));
            match marking.finish {
                Finish::Water => list.triangle(points, Facing::Front, || (Paint::Stream, [[0.85, 1.0]; 3])),
                Finish::Paving(_) if is_near && self.soil.detail.has_trimmings => {
                    list.triangle(points, Facing::Front, || (Paint::Paving, colours.map(|it| it.truncate().to_array())))
                }
                _ => list.triangle(points, Facing::Front, || {
                    (Paint::Decal, colours.map(|it| (it.truncate() * it.w).extend(it.w).to_array()))
                }),
            }
        }
        for side in (0..count).filter(|_| !matches!(marking.finish, Finish::Stain(it) if it.w < 0.4)) {
            list.seam(&corners[side], &corners[(side + 1) % count], slack);
        }
    }

    /// Marks fade out sooner far off, where they are seen edge-on and through haze.
    #[inline]
    fn pixels_per_m(&self, distance: f32) -> f32 {
        self.view.lens.focal * self.soil.detail.markings / (distance * (1.0 + distance * (1.0 / 6000.0)))
    }

    fn lighting_at(&self, at: Vec3) -> Lighting {
        let sky = &self.daylight.sky;
        Lighting {
            light: self.daylight.on(sky.sun.z * self.land.height_and_sun(at.truncate()).1, 1.0) + self.flash_at(at),
            air: sky.haze_colour((at - self.view.eye).normalize_or_zero()),
        }
    }

    /// The last channel is opacity.
    #[inline]
    fn colour_of(&self, marking: &Marking, at: Vec3, Lighting { light, air }: Lighting) -> Vec4 {
        let (sky, distance) = (&self.daylight.sky, at.distance(self.view.eye));
        let (colour, opacity) = match marking.finish {
            Finish::Paint(colour) | Finish::Paving(colour) => (colour * light, 1.0),
            Finish::Stain(colour) => (colour.truncate() * light, colour.w),
            Finish::Water => {
                let grazing = smaller(1.0 + (at.z - self.view.eye.z) / distance, 1.0);
                (sky.deep_water.lerp(sky.shallow_water, 0.35).lerp(sky.middle, 0.6 * square(square(grazing))), 1.0)
            }
        };
        let pixels = marking.width_m * marking.finish.boldness() * self.pixels_per_m(distance);
        colour.lerp(air, sky.haze(at.z, distance)).extend(opacity * ramp(FADE_PIXELS.1, FADE_PIXELS.0, pixels))
    }
}
