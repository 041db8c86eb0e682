//! Which pixels a triangle covers.
//!
//! A pixel belongs to the triangle that holds its centre, and a centre on an edge to the triangle
//! below or to the right: the top-left rule. An edge is always measured from its upper end, so two
//! triangles that share it get the same bits on every row, and leave no crack and no overlap.

use std::ops::Range;

use fearless_simd::prelude::*;
use glam::{UVec2, Vec2};

use super::lanes::Floats;
use crate::math::{larger, smaller, whole_below};

#[derive(Clone, Copy, Debug)]
pub struct Coverage {
    /// The highest corner and the middle one, from the centre of pixel (0, 0).
    top: Vec2,
    pub middle: Vec2,
    /// Columns for each row: along the long edge, the upper one and the lower one.
    slopes: [f32; 3],
    rows: [u16; 2],
    /// Whether it is a few pixels across even at its narrowest.
    pub stout: bool,
}

/// The first pixel whose centre is at or after a position.
#[inline(always)]
fn first_pixel(position: f32) -> i32 {
    -whole_below(-position)
}

/// False if no row or no column has its centres between the corners.
#[inline(always)]
pub fn straddles_a_pixel([a, b, c]: [Vec2; 3]) -> bool {
    let (low, high) = (a.min(b).min(c) - 0.5, a.max(b).max(c) - 0.5);
    (first_pixel(low.x) != first_pixel(high.x)) & (first_pixel(low.y) != first_pixel(high.y))
}

impl Coverage {
    /// Gives nothing if the triangle plainly misses every pixel centre of the picture.
    #[inline]
    pub fn of(corners: [Vec2; 3], size: UVec2) -> Option<Self> {
        let [a, b, c] = corners.map(|it| it - 0.5);
        let ordered = |a: Vec2, b: Vec2| if a.y <= b.y { (a, b) } else { (b, a) };
        let (a, b) = ordered(a, b);
        let (b, c) = ordered(b, c);
        let (a, b) = ordered(a, b);
        let (left, right) = (smaller(smaller(a.x, b.x), c.x), larger(larger(a.x, b.x), c.x));
        let rows = [a, c].map(|it| first_pixel(it.y).max(0).min(size.y as i32) as u16);
        let slope = |from: Vec2, to: Vec2| (to.x - from.x) / larger(to.y - from.y, 1e-12);
        ((rows[0] < rows[1]) & (first_pixel(left) != first_pixel(right))).then(|| Self {
            top: a,
            middle: b,
            slopes: [slope(a, c), slope(a, b), slope(b, c)],
            rows,
            stout: (b - a).perp_dot(c - a).abs() > 3.0 * larger(right - left, c.y - a.y),
        })
    }

    pub fn rows(&self) -> Range<usize> {
        self.rows[0].into()..self.rows[1].into()
    }

    /// Gives where a row enters it and where it leaves, unrounded.
    pub fn crossings(&self, y: f32) -> [f32; 2] {
        let (Self { top, middle, .. }, [long, upper, lower]) = (self, self.slopes);
        let one = (y - top.y) * long + top.x;
        let other = if y < middle.y { (y - top.y) * upper + top.x } else { (y - middle.y) * lower + middle.x };
        [smaller(one, other), larger(one, other)]
    }

    /// Gives the first column of each row in a vector, and the one after its last.
    #[inline(always)]
    pub fn columns<S: Simd>(&self, simd: S, y: Floats<S>) -> [Floats<S>; 2] {
        let (Self { top, middle, .. }, [long, upper, lower]) = (self, self.slopes);
        let one = (y - top.y) * long + top.x;
        let above = y.simd_lt(Floats::<S>::splat(simd, middle.y));
        let other = above.select((y - top.y) * upper + top.x, (y - middle.y) * lower + middle.x);
        [one.min(other).ceil(), one.max(other).ceil()]
    }
}
