//! Flat marks on the ground: roads, brooks, gardens, runways and their paint. Each is cut to the tiles that it crosses.

use glam::{IVec2, Vec2, Vec3, Vec4};

use crate::scene::land::{Footing, Land};
use crate::terrain::grid::{Axis, Order, sweep};
use crate::terrain::{TILE_M, TILES, corner_position, index_of, tile_at};

pub(super) const MOST_CORNERS: usize = 6;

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
    pub(super) fn boldness(self) -> f32 {
        if let Self::Stain(colour) = self { (0.2 + colour.w).min(1.0).powi(2) } else { 1.0 }
    }
}

#[derive(Debug)]
pub(super) struct Marking {
    /// The outline is convex and anticlockwise.
    pub outline: Vec<Footing>,
    pub finish: Finish,
    pub width_m: f32,
    /// It is about the rectangle that reaches these two ways from its middle, on ground with no relief.
    pub middle: Vec3,
    pub halves: [Vec3; 2],
}

/// The marks of one tile, in the order that they are painted.
#[derive(Debug, Default)]
pub(super) struct Marked {
    pub markings: Vec<Marking>,
    /// The greatest width among them, times its boldness.
    pub boldest_m: f32,
}

#[derive(Debug)]
pub struct Markings {
    /// Each tile's place in `marked`. Most share the first, which is empty.
    places: Vec<u16>,
    marked: Vec<Marked>,
}

impl Marking {
    fn new(outline: Vec<Footing>, finish: Finish, width_m: f32) -> Self {
        let corners: Vec<Vec3> = outline.iter().map(Footing::smooth).collect();
        let edges =
            || corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&from, &to)| (from - corners[0], to - from));
        let area = edges().map(|(from, edge)| from.cross(edge)).sum::<Vec3>() / 2.0;
        let along = edges().map(|it| it.1).max_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or_default();
        let (along, mean) = (along.normalize_or(Vec3::X), corners.iter().sum::<Vec3>() / corners.len() as f32);
        let (low, high) = corners
            .iter()
            .map(|&it| (it - mean).dot(along))
            .fold((0.0_f32, 1e-3_f32), |all, it| (all.0.min(it), all.1.max(it)));
        let halves = [along * (high - low) / 2.0, area.cross(along) / (2.0 * (high - low))];
        Self { outline, finish, width_m, middle: mean + along * low.midpoint(high), halves }
    }
}

impl Default for Markings {
    fn default() -> Self {
        Self { places: vec![0; (TILES * TILES) as usize], marked: vec![Marked::default()] }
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
                if self.places[index_of(tile)] == 0 {
                    self.places[index_of(tile)] = self.marked.len() as u16;
                    self.marked.push(Marked::default());
                }
                let marked = &mut self.marked[usize::from(self.places[index_of(tile)])];
                marked.markings.push(Marking::new(outline, finish, width_m));
                marked.boldest_m = marked.boldest_m.max(width_m * finish.boldness());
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
        self.of(tile_at(at)).markings.iter().any(holds)
    }

    #[inline]
    pub(super) fn of(&self, tile: IVec2) -> &Marked {
        &self.marked[usize::from(self.places[index_of(tile)])]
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
