//! The space that one draw list is made in. It is kept from frame to frame, so that a frame allocates nothing.

use glam::{IVec2, Vec2, Vec3};

use crate::raster::{DrawList, Lens, Point};
use crate::terrain::TILES;

#[derive(Clone, Copy, Default)]
pub struct GroundPoint {
    /// Its height is below 0 under water, where `point` is on the surface.
    pub world: Vec3,
    pub point: Point,
    /// As [`Paint::Ground`] takes them.
    pub values: [f32; 8],
    pub to_sun: f32,
    pub sunny: f32,
    /// The brightness of water here.
    pub brightness: f32,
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
}

impl Scratch {
    pub fn start(&mut self, lens: Lens) {
        self.list.start(lens);
        self.corners.forget();
    }
}
