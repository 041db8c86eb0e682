//! Finds the tiles that nearer land hides, in a pass from near to far, so that they need not be painted.

use std::ops::Range;

use glam::{IVec2, Vec3};

use super::Land;
use super::land::SPAN_MARGIN_M;
use crate::math::larger;
use crate::terrain::{MAX_RELIEF_M, TILE_M, corner_position, index_of};

/// The compass is cut into four times this many sectors.
const PER_QUARTER: usize = 384;
/// A tile that is nearer neither hides nor is hidden, since its bearings are only roughly known.
const NEAREST_M: f32 = 2.5 * TILE_M;
/// Beyond this a tile has neither fine relief nor trees.
const BARE_M: f32 = 3300.0;
/// No point of a tile is further from its middle.
const CORNER_M: f32 = 0.71 * TILE_M;

pub struct Horizon {
    eye: Vec3,
    /// The steepest line of sight that is blocked so far, in each sector.
    slopes: [f32; 4 * PER_QUARTER],
}

/// Clips a range of sectors to the compass.
fn sectors(middle: f32, half: f32) -> Range<usize> {
    let [first, last] = [middle - half, middle + half].map(|it| ((it + 0.5) as usize).min(4 * PER_QUARTER));
    first..last
}

impl Horizon {
    pub fn new(eye: Vec3) -> Self {
        Self { eye, slopes: [f32::MIN; _] }
    }

    /// Says whether any of a tile may show, and raises the horizon by it. Tiles must come from near to far.
    #[inline]
    pub fn admits(&mut self, land: &Land, tile: IVec2) -> bool {
        let offset = corner_position(tile) + TILE_M / 2.0 - self.eye.truncate();
        let (distance, around) = (offset.length(), offset.abs().element_sum());
        if distance < NEAREST_M {
            return true;
        }
        // Bearings are measured round a diamond, which needs no arctangent.
        let north = offset.y / around;
        let (middle, half) = (
            PER_QUARTER as f32 * if offset.x < 0.0 { 3.0 - north } else { 1.0 + north },
            PER_QUARTER as f32 * 0.5 * TILE_M / around,
        );
        let (height, reach) = land.spans[index_of(tile)];
        let (above, below) = if distance < BARE_M {
            (reach, reach - SPAN_MARGIN_M + MAX_RELIEF_M)
        } else {
            (reach - SPAN_MARGIN_M + 2.0, reach - SPAN_MARGIN_M + 2.0)
        };
        let [top, floor] = [height + above - self.eye.z, height - below - self.eye.z];
        let widest = half * (1.0 + 1.5 * TILE_M / around) + 1.0;
        let steepest = top / (distance - CORNER_M.copysign(top));
        let is_due_south = middle < widest || middle + widest > self.slopes.len() as f32;
        if !is_due_south && self.slopes[sectors(middle, widest)].iter().all(|&it| it > steepest) {
            return false;
        }
        let blocked = floor / (distance + CORNER_M.copysign(floor));
        for slope in &mut self.slopes[sectors(middle, half * (1.0 - 0.5 * TILE_M / around))] {
            *slope = larger(*slope, blocked);
        }
        true
    }
}
