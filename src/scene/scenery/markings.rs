//! Flat marks on the ground: roads, runways and their paint.
//!
//! Each is cut to the tiles that it crosses, and painted straight after its tile with no depth test.
//! So it can never flicker against the ground, and nearer tiles hide it as they hide the ground.

use glam::{IVec2, Vec2, Vec3};

use crate::math::ramp;
use crate::raster::{DrawList, Facing, Paint, Point};
use crate::scene::land::Footing;
use crate::scene::{Land, Stage};
use crate::terrain::grid::{Axis, Order, sweep};
use crate::terrain::{TILE_M, TILES, corner_position, index_of, tile_at};

/// A mark fades out as its width shrinks from the first to the second of these many pixels.
const FADE_PIXELS: (f32, f32) = (1.6, 0.7);

#[derive(Debug)]
struct Marking {
    /// The outline is convex and anticlockwise.
    outline: Vec<Footing>,
    colour: Vec3,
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
    pub fn add(&mut self, land: &Land, outline: &[Vec2], colour: Vec3, width_m: f32) {
        let (low, high) = outline.iter().fold((Vec2::MAX, Vec2::MIN), |(low, high), &it| (low.min(it), high.max(it)));
        let (first, last) = (tile_at(low), tile_at(high) + 1);
        for tile in sweep(first.x..last.x, first.y..last.y, Order { step: IVec2::ONE, outer: Axis::Y }) {
            let (near, far) = (corner_position(tile), corner_position(tile) + TILE_M);
            let sides = [(Vec2::X, near.x), (Vec2::Y, near.y), (Vec2::NEG_X, -far.x), (Vec2::NEG_Y, -far.y)];
            // A hair of overlap hides the seam between two tiles' parts.
            let part = sides
                .into_iter()
                .fold(outline.to_vec(), |part, (normal, offset)| keep_beyond(&part, normal, offset - 0.05));
            if part.len() >= 3 {
                self.0[index_of(tile)].push(Marking {
                    outline: part.into_iter().map(|at| land.footing(at)).collect(),
                    colour,
                    width_m,
                });
            }
        }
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

impl Stage<'_> {
    pub(in crate::scene) fn draw_markings(&self, list: &mut DrawList, tile: IVec2) {
        let (sky, eye, mut corners) = (&self.daylight.sky, self.view.eye, Vec::<(Point, [f32; 4])>::new());
        let markings = &self.scenery.markings.0[index_of(tile)];
        let nearest = || {
            eye.truncate()
                .clamp(corner_position(tile), corner_position(tile) + TILE_M)
                .extend(self.land.corner(tile).height)
        };
        for marking in markings.iter().filter(|it| self.view.pixels(it.width_m, nearest()) > FADE_PIXELS.1) {
            corners.clear();
            corners.extend(marking.outline.iter().map(|footing| {
                let (at, look) = (self.land.stand(footing, eye), self.land.look_at(footing.at));
                let (direction, distance) = (at - eye).normalize_and_length();
                let lit = marking.colour * (self.daylight.on(look.to_sun * look.sunny, 1.0) + self.flash_at(at));
                let cover = ramp(FADE_PIXELS.1, FADE_PIXELS.0, marking.width_m * self.view.lens.focal / distance);
                (self.view.project(at), (sky.through_haze(lit, direction, distance) * cover).extend(cover).to_array())
            }));
            for fan in 2..corners.len() {
                let three = [&corners[0], &corners[fan - 1], &corners[fan]];
                list.triangle(three.map(|it| &it.0), Facing::Front, || (Paint::Decal, three.map(|it| it.1)));
            }
        }
    }
}
