//! Which pixels a triangle covers.
//!
//! A pixel belongs to the triangle that holds its centre, and a centre on an edge to the triangle
//! below or to the right: the top-left rule. An edge is always stepped from its upper end, so two
//! triangles that share it agree on every row, and leave no crack and no overlap.

use std::ops::Range;

use glam::{IVec2, UVec2};

use super::lens::SUBPIXEL_BITS;

const HALF: i32 = 1 << (SUBPIXEL_BITS - 1);
const STEP_BITS: u32 = 32;

#[derive(Clone, Copy, Debug)]
struct Edge {
    /// In 32.32 fixed point, at row 0, and biased so that dropping the fraction gives the first
    /// pixel whose centre is not left of the edge. It may wrap; the rows in between undo that.
    start: i64,
    step: i64,
}

#[derive(Clone, Copy, Debug)]
pub struct Coverage {
    long: Edge,
    upper: Edge,
    lower: Edge,
    top: u16,
    middle: u16,
    bottom: u16,
    /// Whether it is a few pixels across even at its narrowest.
    pub stout: bool,
}

/// The first pixel whose centre is at or after a position.
fn first_pixel(position: i32) -> i32 {
    (position.saturating_add(HALF - 1)) >> SUBPIXEL_BITS
}

fn is_stout([a, b, c]: [IVec2; 3]) -> bool {
    let longest = (a.max(b).max(c) - a.min(b).min(c)).as_vec2().max_element();
    (b - a).as_vec2().perp_dot((c - a).as_vec2()).abs() > longest * (3 << SUBPIXEL_BITS) as f32
}

impl Edge {
    fn between(top: IVec2, bottom: IVec2) -> Self {
        let step = (i64::from(bottom.x - top.x) << STEP_BITS).div_euclid(i64::from(bottom.y - top.y).max(1));
        let row = first_pixel(top.y);
        let down_to_centre = i64::from((row << SUBPIXEL_BITS) + HALF - top.y);
        let x =
            (i64::from(top.x) << (STEP_BITS - SUBPIXEL_BITS)) + (step.wrapping_mul(down_to_centre) >> SUBPIXEL_BITS);
        Self { start: (x + (1 << (STEP_BITS - 1)) - 1).wrapping_sub(step.wrapping_mul(row.into())), step }
    }

    #[inline(always)]
    fn at(self, row: usize) -> i32 {
        (self.start.wrapping_add(self.step.wrapping_mul(row as i64)) >> STEP_BITS) as i32
    }
}

impl Coverage {
    /// Nothing if the triangle plainly misses every pixel centre of the picture.
    #[inline]
    pub fn of(corners: [IVec2; 3], size: UVec2) -> Option<Self> {
        let ordered = |a: IVec2, b: IVec2| if a.y <= b.y { (a, b) } else { (b, a) };
        let (a, b) = ordered(corners[0], corners[1]);
        let (b, c) = ordered(b, corners[2]);
        let (a, b) = ordered(a, b);
        let row = |corner: IVec2| first_pixel(corner.y).clamp(0, size.y as i32) as u16;
        let (top, bottom) = (row(a), row(c));
        if top == bottom || first_pixel(a.x.min(b.x).min(c.x)) == first_pixel(a.x.max(b.x).max(c.x)) {
            return None;
        }
        Some(Self {
            long: Edge::between(a, c),
            upper: Edge::between(a, b),
            lower: Edge::between(b, c),
            top,
            middle: row(b),
            bottom,
            stout: is_stout([a, b, c]),
        })
    }

    pub fn rows(&self) -> Range<usize> {
        self.top.into()..self.bottom.into()
    }

    #[inline(always)]
    pub fn span(&self, row: usize, width: usize) -> Range<usize> {
        let short = if row < self.middle.into() { self.upper } else { self.lower };
        let (one, other) = (self.long.at(row), short.at(row));
        one.min(other).max(0) as usize..(one.max(other).max(0) as usize).min(width)
    }
}
