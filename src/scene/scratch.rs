//! The space that one draw list is made in. It is kept from frame to frame, so that a frame allocates nothing.

use glam::{Affine3A, IVec2, Vec2, Vec3};

use crate::assets::model::{Face, Piece, Vertex};
use crate::raster::{Detail, DrawList, Lens, Point, all_beyond_one_side};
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
    /// The faces of which that is so.
    pub showing: Vec<Face>,
    /// Whether each corner is of one of those.
    is_used: Vec<bool>,
}

impl Scratch {
    pub fn start(&mut self, lens: Lens, detail: &Detail) {
        self.list.start(lens);
        self.list.smooths = detail.smooths_edges;
        self.corners.forget();
    }

    /// Most models are wholly within the picture, and their corners need no tests against its sides.
    #[inline]
    pub fn project(&mut self, piece: &Piece, placing: &Affine3A, is_inside: bool) {
        let (lens, places) = (self.list.lens, piece.vertices.iter().map(|it| placing.transform_point3(it.at)));
        self.points.clear();
        if is_inside {
            self.points.extend(places.map(|it| lens.project_inside(it)));
        } else {
            self.points.extend(places.map(|it| lens.project(it)));
        }
    }

    /// Lights the corners of the faces that show. `light` is also given the soot.
    #[inline]
    pub fn light_corners(&mut self, piece: &Piece, light: impl Fn(&Vertex, f32) -> (Vec3, Vec2)) {
        self.is_used.clear();
        self.is_used.resize(piece.vertices.len(), false);
        for corner in self.showing.iter().flat_map(|it| it.corners) {
            self.is_used[usize::from(corner)] = true;
        }
        self.lights.resize(self.lights.len().max(piece.vertices.len()), Default::default());
        for (number, vertex) in piece.vertices.iter().enumerate().filter(|it| self.is_used[it.0]) {
            self.lights[number] = light(vertex, self.soot.get(number).copied().unwrap_or(0.0));
        }
    }

    /// Call this once the piece's points, and any soot, are known.
    pub fn note_facing(&mut self, piece: &Piece) {
        let shows = |face: &Face| {
            let [a, b, c] = face.corners;
            let corners = [&self.points[usize::from(a)], &self.points[usize::from(b)], &self.points[usize::from(c)]];
            let is_in_view = !all_beyond_one_side(corners);
            let [a, b, c] = [corners[0].at, corners[1].at, corners[2].at];
            let is_torn =
                !self.soot.is_empty() && face.corners.iter().map(|&it| self.soot[usize::from(it)]).sum::<f32>() > 3.0;
            is_in_view & ((b - a).cross(c - a).dot(a) < 0.0) & !is_torn
        };
        self.facing.clear();
        self.facing.extend(piece.faces.iter().map(shows));
        // Half the faces are turned away, in no pattern, so they are weeded out with no branch.
        self.showing.clone_from(&piece.faces);
        let mut count = 0;
        for (face, &shows) in piece.faces.iter().zip(&self.facing) {
            self.showing[count] = *face;
            count += usize::from(shows);
        }
        self.showing.truncate(count);
    }

    /// Marks for smoothing where the piece goes into the ground, which is a plane in camera space.
    pub fn mark_foot(&mut self, origin: Vec3, normal: Vec3) {
        for face in &self.showing {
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
