//! Flat marks on the ground: roads, brooks, gardens, runways and their paint.
//!
//! Each is cut to the tiles that it crosses, and painted straight after its tile with no depth test.
//! So it can never flicker against the ground, and nearer tiles hide it as they hide the ground.

use glam::{IVec2, Vec2, Vec3, Vec4};

use crate::math::ramp;
use crate::raster::{DrawList, Facing, Paint, Point, Quality};
use crate::scene::Stage;
use crate::scene::land::{Footing, Land};
use crate::terrain::grid::{Axis, Order, sweep};
use crate::terrain::{TILE_M, TILES, corner_position, index_of, tile_at};

/// A mark fades out as its width, seen face on, shrinks from the first to the second of these many pixels.
const FADE_PIXELS: (f32, f32) = (1.2, 0.6);
/// One that is thinner than this in the picture is drawn as a line, which cannot fall between the pixels.
const THIN_PIXELS: f32 = 1.2;
/// A line on the ground shows unless something is this many times nearer.
const SLACK: f32 = 1.08;
const MOST_CORNERS: usize = 6;

#[derive(Clone, Copy, Debug)]
pub enum Finish {
    Paint(Vec3),
    /// It has a grain, near at hand.
    Paving(Vec3),
    /// The last channel is opacity. Grass grows through it.
    Stain(Vec4),
    Water,
}

impl Finish {
    /// A faint mark counts as narrower than it is.
    fn boldness(self) -> f32 {
        if let Self::Stain(colour) = self { (0.2 + colour.w).min(1.0).powi(2) } else { 1.0 }
    }
}

#[derive(Debug)]
struct Marking {
    /// The outline is convex and anticlockwise.
    outline: Vec<Footing>,
    finish: Finish,
    width_m: f32,
}

#[derive(Debug)]
pub struct Markings(Vec<Vec<Marking>>);

impl Default for Markings {
    fn default() -> Self {
        Self((0..TILES * TILES).map(|_| Vec::new()).collect())
    }
}

impl Markings {
    /// `outline` is convex and anticlockwise.
    pub fn add(&mut self, land: &Land, outline: &[Vec2], finish: Finish, width_m: f32) {
        let (low, high) = outline.iter().fold((Vec2::MAX, Vec2::MIN), |(low, high), &it| (low.min(it), high.max(it)));
        let (first, last) = (tile_at(low), tile_at(high) + 1);
        for tile in sweep(first.x..last.x, first.y..last.y, Order { step: IVec2::ONE, outer: Axis::Y }) {
            let (near, far) = (corner_position(tile), corner_position(tile) + TILE_M);
            let sides = [(Vec2::X, near.x), (Vec2::Y, near.y), (Vec2::NEG_X, -far.x), (Vec2::NEG_Y, -far.y)];
            // A hair of overlap hides the seam between two tiles' parts.
            let part = sides
                .into_iter()
                .fold(outline.to_vec(), |part, (normal, offset)| keep_beyond(&part, normal, offset - 0.05));
            // One with too many corners is cut into a fan.
            for first in (1..part.len().saturating_sub(1)).step_by(MOST_CORNERS - 2) {
                let outline = part[..1]
                    .iter()
                    .chain(part[first..].iter().take(MOST_CORNERS - 1))
                    .map(|&at| land.footing(at))
                    .collect();
                self.0[index_of(tile)].push(Marking { outline, finish, width_m });
            }
        }
    }

    /// Adds a rectangle, from its middle, the way that it lies, and half its size.
    pub fn add_patch(&mut self, land: &Land, (middle, along): (Vec2, Vec2), half: Vec2, finish: Finish) {
        let corners =
            [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(|it| middle + along.rotate(Vec2::from(it) * half));
        self.add(land, &corners, finish, 2.0 * half.min_element());
    }

    /// Adds a band through points, each of which has half its width.
    pub fn add_strip(&mut self, land: &Land, points: &[(Vec2, f32)], finish: Finish) {
        let side = |index: usize| {
            let along = points[(index + 1).min(points.len() - 1)].0 - points[index.saturating_sub(1)].0;
            along.normalize_or_zero().perp() * points[index].1
        };
        for (index, pair) in points.windows(2).enumerate() {
            let (from, to) = (pair[0].0, pair[1].0);
            self.add(
                land,
                &[from - side(index), to - side(index + 1), to + side(index + 1), from + side(index)],
                finish,
                pair[0].1 + pair[1].1,
            );
        }
    }

    /// Whether a place is paved or wet, so that nothing grows there.
    pub fn cover(&self, at: Vec2) -> bool {
        let holds = |it: &Marking| {
            let mut edges = it.outline.iter().zip(it.outline.iter().cycle().skip(1));
            it.width_m > 2.0
                && !matches!(it.finish, Finish::Stain(_))
                && edges.all(|(from, to)| (to.at - from.at).perp_dot(at - from.at) >= 0.0)
        };
        self.0[index_of(tile_at(at))].iter().any(holds)
    }
}

fn keep_beyond(outline: &[Vec2], normal: Vec2, offset: f32) -> Vec<Vec2> {
    let edges = outline.iter().zip(outline.iter().cycle().skip(1));
    let kept = edges.flat_map(|(&from, &to)| {
        let (here, there) = (from.dot(normal) - offset, to.dot(normal) - offset);
        [(here >= 0.0).then_some(from), (here * there < 0.0).then(|| from.lerp(to, here / (here - there)))]
    });
    kept.flatten().collect()
}

/// Gives the line along a polygon in the picture, and its thickness in pixels, if it is thin.
fn spine(list: &DrawList, corners: &[Point]) -> Option<([Point; 2], f32)> {
    let mut pixels = [Vec2::ZERO; MOST_CORNERS + 1];
    for (pixel, corner) in pixels.iter_mut().zip(corners.iter().chain(corners.first())) {
        *pixel = (corner.at.z > 1.0).then_some(corner.screen)?;
    }
    let edge = |it: usize| pixels[it + 1] - pixels[it];
    let area = (0..corners.len()).map(|it| (pixels[it] - pixels[0]).perp_dot(edge(it))).sum::<f32>().abs() / 2.0;
    let longest = (0..corners.len()).max_by(|&a, &b| edge(a).length_squared().total_cmp(&edge(b).length_squared()))?;
    let corner = |step: usize| corners[(longest + step) % corners.len()].at;
    let ends = [corner(0).midpoint(corner(corners.len() - 1)), corner(1).midpoint(corner(2))];
    let thickness = area / edge(longest).length().max(1e-3);
    (thickness < THIN_PIXELS).then(|| (ends.map(|it| list.lens.project(it)), thickness))
}

impl Stage<'_> {
    pub(in crate::scene) fn draw_markings(&self, list: &mut DrawList, tile: IVec2) {
        let markings = &self.scenery.markings.0[index_of(tile)];
        if markings.is_empty() {
            return;
        }
        let (eye, shares) = (self.view.eye, self.land.relief_shares(tile, self.view.eye));
        let nearest = eye
            .truncate()
            .clamp(corner_position(tile), corner_position(tile) + TILE_M)
            .extend(self.land.corner(tile).height);
        let least_m = FADE_PIXELS.1 / self.pixels_per_m(nearest.distance(eye));
        let has_relief = shares != [0.0; 4];
        for marking in markings.iter().filter(|it| it.width_m * it.finish.boldness() > least_m) {
            let (mut places, mut corners) = ([Vec3::ZERO; MOST_CORNERS], [Point::default(); MOST_CORNERS]);
            for ((place, corner), footing) in places.iter_mut().zip(&mut corners).zip(&marking.outline) {
                *place = if has_relief { footing.stand_in(tile, &shares) } else { footing.smooth() };
                *corner = self.view.project(*place);
            }
            let (places, corners) = (&places[..marking.outline.len()], &corners[..marking.outline.len()]);
            if let Some(([from, to], thickness)) = spine(list, corners) {
                if thickness > 0.04 {
                    let colour = self.colour_of(marking, places[0]);
                    list.hairline([&from, &to], SLACK, colour.with_w(colour.w * thickness.min(1.0)));
                }
            } else {
                self.fill_marking(list, marking, places, corners, nearest.distance(eye) < 350.0);
            }
        }
    }

    fn fill_marking(&self, list: &mut DrawList, marking: &Marking, places: &[Vec3], corners: &[Point], is_near: bool) {
        let mut colours = [Vec4::ZERO; MOST_CORNERS];
        for (colour, &place) in colours.iter_mut().zip(places).filter(|_| !matches!(marking.finish, Finish::Water)) {
            *colour = self.colour_of(marking, place);
        }
        for three in (2..corners.len()).map(|fan| [0, fan - 1, fan]) {
            let (points, colours) = (three.map(|it| &corners[it]), three.map(|it| colours[it]));
            match marking.finish {
                Finish::Water => list.triangle(points, Facing::Front, || (Paint::Stream, [[0.85, 1.0]; 3])),
                Finish::Paving(_) if is_near && self.soil.quality > Quality::Low => {
                    list.triangle(points, Facing::Front, || (Paint::Paving, colours.map(|it| it.truncate().to_array())))
                }
                _ => list.triangle(points, Facing::Front, || {
                    (Paint::Decal, colours.map(|it| (it.truncate() * it.w).extend(it.w).to_array()))
                }),
            }
        }
        for side in (0..corners.len()).filter(|_| !matches!(marking.finish, Finish::Stain(it) if it.w < 0.4)) {
            list.seam(&corners[side], &corners[(side + 1) % corners.len()], self.view.ground_slack(places[side]));
        }
    }

    /// Marks fade out sooner far off, where they are seen edge-on and through haze.
    fn pixels_per_m(&self, distance: f32) -> f32 {
        self.view.lens.focal * [0.35, 0.7, 1.0][self.soil.quality as usize] / (distance * (1.0 + distance / 6000.0))
    }

    /// The last channel is opacity.
    fn colour_of(&self, marking: &Marking, at: Vec3) -> Vec4 {
        let (sky, (direction, distance)) = (&self.daylight.sky, (at - self.view.eye).normalize_and_length());
        let light = self.daylight.on(sky.sun.z * self.land.height_and_sun(at.truncate()).1, 1.0) + self.flash_at(at);
        let (colour, opacity) = match marking.finish {
            Finish::Paint(colour) | Finish::Paving(colour) => (colour * light, 1.0),
            Finish::Stain(colour) => (colour.truncate() * light, colour.w),
            Finish::Water => (
                sky.deep_water
                    .lerp(sky.shallow_water, 0.35)
                    .lerp(sky.middle, 0.6 * (1.0 + direction.z).min(1.0).powi(4)),
                1.0,
            ),
        };
        let fade = ramp(
            FADE_PIXELS.1,
            FADE_PIXELS.0,
            marking.width_m * marking.finish.boldness() * self.pixels_per_m(distance),
        );
        sky.through_haze(colour, direction, distance).extend(opacity * fade)
    }
}
