//! The space that one draw list is made in. It is kept from frame to frame, so that a frame allocates nothing.

use glam::{IVec2, Vec2, Vec3};

use crate::assets::model::{Face, Piece};
use crate::raster::{DrawList, Lens, Point, Quality, all_beyond_one_side};
use crate::terrain::TILES;

#[derive(Clone, Copy, Default)]
pub struct GroundPoint {
    /// Its height is below 0 under water, where `point` is on the surface.
    pub world: Vec3,
    pub point: Point,
    /// As [`crate::raster::Paint::WildGround`] takes them.
    pub values: [f32; 16],
    /// The colour with its rock and its snow.
    pub colour: Vec3,
    pub to_sun: f32,
}

/// The corners of the last two rows of plain tiles, each of which four tiles share.
pub struct RecentCorners {
    /// Which corner each point is of.
    pub names: [IVec2; 2 * TILES as usize],
    pub points: Box<[GroundPoint; 2 * TILES as usize]>,
}

impl Default for RecentCorners {
    fn default() -> Self {
        Self { names: [IVec2::MIN; _], points: Box::new([GroundPoint::default(); _]) }
    }
}

impl RecentCorners {
    pub fn forget(&mut self) {
        self.names.fill(IVec2::MIN);
    }
}

/// A draw list, and memory for corners that is kept between models and between tiles.
#[derive(Default)]
pub struct Scratch {
    pub list: DrawList,
    pub corners: RecentCorners,
    pub points: Vec<Point>,
    /// Each corner's light, and its place around the highlight.
    pub lights: Vec<(Vec3, Vec2)>,
    /// Each corner's soot, if the figure has any.
    pub soot: Vec<f32>,
    /// Whether each face is drawn, in the picture, and turned to the eye.
    pub facing: Vec<bool>,
}

impl Scratch {
    pub fn start(&mut self, lens: Lens, quality: Quality) {
        self.list.start(lens);
        self.list.smooths = quality > Quality::Low;
        self.corners.forget();
    }

    /// Call this once the piece's points, and any soot, are known.
    pub fn note_facing(&mut self, piece: &Piece) {
        let shows = |face: &Face| {
            let [a, b, c] = face.corners;
            let corners = [&self.points[usize::from(a)], &self.points[usize::from(b)], &self.points[usize::from(c)]];
            if all_beyond_one_side(corners) {
                return false;
            }
            let [a, b, c] = [corners[0].at, corners[1].at, corners[2].at];
            let is_torn =
                !self.soot.is_empty() && face.corners.iter().map(|&it| self.soot[usize::from(it)]).sum::<f32>() > 3.0;
            (b - a).cross(c - a).dot(a) < 0.0 && !is_torn
        };
        self.facing.clear();
        self.facing.extend(piece.faces.iter().map(shows));
    }

    /// Marks for smoothing where the piece goes into the ground, which is a plane in camera space.
    pub fn mark_foot(&mut self, piece: &Piece, origin: Vec3, normal: Vec3) {
        for (face, _) in piece.faces.iter().zip(&self.facing).filter(|it| *it.1) {
            let corners = face.corners.map(|it| self.points[usize::from(it)].at);
            let heights = corners.map(|it| (it - origin).dot(normal));
            let cut = |(from, to): (usize, usize)| {
                (heights[from] * heights[to] < 0.0)
                    .then(|| corners[from].lerp(corners[to], heights[from] / (heights[from] - heights[to])))
            };
            let mut cuts = [(0, 1), (1, 2), (2, 0)].into_iter().filter_map(cut);
            if let (Some(from), Some(to)) = (cuts.next(), cuts.next()) {
                let [from, to] = [from, to].map(|it| self.list.lens.project(it));
                self.list.seam(&from, &to, 1.01);
            }
        }
    }

    /// Marks the piece's outline for smoothing, and its creases too if it `has_creases`.
    pub fn mark_edges(&mut self, piece: &Piece, nearer: f32, has_creases: bool) {
        for edge in piece.edges.iter().take(if self.list.smooths { usize::MAX } else { 0 }) {
            let [one, other] = edge.faces.map(|it| self.facing[it as usize]);
            if one != other || one && edge.is_sharp && has_creases {
                self.list.seam(
                    &self.points[usize::from(edge.ends[0])],
                    &self.points[usize::from(edge.ends[1])],
                    nearer,
                );
            }
        }
    }
}
