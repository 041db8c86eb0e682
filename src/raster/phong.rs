//! Phong highlights from a table.
//!
//! Project a unit normal onto the plane that faces the highlight's direction. Its squared distance
//! from the origin there is the squared sine of its angle to that direction, and so decides the
//! highlight's strength. Along a span the projection moves in a straight line, so the squared
//! distance is a quadratic: two additions step it, and a 256-entry table turns it into light.

use std::ops::Range;
use std::sync::LazyLock;

use fearless_simd::prelude::*;
use glam::{IVec2, Vec2, Vec3, ivec2, vec2};

use super::lanes::{Floats, Ints, NO_SHADOW, Pixels, Shader, Words, lane_numbers};
use super::plane::Plane;
use crate::math::nearest_whole;

/// The power of the cosine between the normal and the highlight's direction.
pub const SHININESS: f32 = 44.0;
/// The table ends at this distance from the spot's centre, where 0.2% of the light is left.
const SPOT_RADIUS: f32 = 0.5;
/// One unit of distance. In whole numbers the additions are exact, whatever the vector's width.
const UNIT: f32 = (1 << 14) as f32;
/// Takes the spot's squared radius to 256.
const TABLE_SHIFT: u32 = 18;

static TABLE: LazyLock<[f32; 256]> = LazyLock::new(|| {
    let cosine_squared = |entry: usize| 1.0 - (entry as f32 + 0.5) / 256.0 * SPOT_RADIUS * SPOT_RADIUS;
    std::array::from_fn(|entry| if entry == 255 { 0.0 } else { libm::powf(cosine_squared(entry), SHININESS / 2.0) })
});

/// The plane that faces a highlight.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    direction: Vec3,
    axes: (Vec3, Vec3),
}

impl Spot {
    /// Both are unit vectors from the surface.
    pub fn new(to_light: Vec3, to_eye: Vec3) -> Self {
        let direction = (to_light + to_eye).normalize_or(to_light);
        Self { direction, axes: direction.any_orthonormal_pair() }
    }

    pub fn place_of(&self, normal: Vec3) -> Vec2 {
        let place = vec2(normal.dot(self.axes.0), normal.dot(self.axes.1));
        // A normal that faces away would land on the spot as well: keep it on the rim.
        if normal.dot(self.direction) < 0.0 { place.normalize_or(Vec2::X) } else { place }
    }

    /// Whether any of a triangle can catch the light, judged by the box around its places.
    pub fn reaches([a, b, c]: [Vec2; 3]) -> bool {
        let nearest = Vec2::ZERO.max(a.min(b).min(c)).min(a.max(b).max(c));
        nearest.length_squared() < SPOT_RADIUS * SPOT_RADIUS && a.dot(b).min(b.dot(c)).min(c.dot(a)) > -0.5
    }
}

pub(super) struct Phong<S: Simd> {
    planes: [Plane; 6],
    highlight: Vec3,
    table: &'static [f32; 256],
    squared: Ints<S>,
    step: Ints<S>,
    step_of_step: i32,
}

impl<S: Simd> Phong<S> {
    #[inline(always)]
    pub fn new(simd: S, planes: [Plane; 6], highlight: Vec3) -> Self {
        let zero = Ints::<S>::splat(simd, 0);
        Self { planes, highlight, table: &TABLE, squared: zero, step: zero, step_of_step: 0 }
    }

    #[inline(always)]
    fn place_at(&self, x: usize, y: usize) -> Vec2 {
        let pixel = vec2(x as i32 as f32, y as i32 as f32);
        let place = vec2(self.planes[4].at(pixel), self.planes[5].at(pixel)) / self.planes[0].at(pixel);
        place.max(Vec2::NEG_ONE).min(Vec2::ONE) * UNIT
    }
}

#[inline(always)]
fn whole(place: Vec2) -> IVec2 {
    ivec2(nearest_whole(place.x), nearest_whole(place.y))
}

impl<S: Simd> Shader<S> for Phong<S> {
    #[inline(always)]
    fn begin(&mut self, simd: S, span: &Range<usize>, y: usize) {
        let (first, last) = (self.place_at(span.start, y), self.place_at(span.end - 1, y));
        let (start, slope) = (whole(first), whole((last - first) / (span.len() as i32 - 1).max(1) as f32));
        let lanes = Floats::<S>::LEN as i32;
        // Lanes outside the span may overflow; they wrap, and are masked.
        let along = lane_numbers(simd).to_int::<Ints<S>>();
        let (a, b, stride) = (along * slope.x + start.x, along * slope.y + start.y, slope * lanes);
        let stride_squared = stride.x.wrapping_mul(stride.x).wrapping_add(stride.y.wrapping_mul(stride.y));
        self.squared = a * a + b * b;
        self.step = (a * stride.x + b * stride.y) * 2 + stride_squared;
        self.step_of_step = stride_squared.wrapping_mul(2);
    }

    #[inline(always)]
    fn shade(&mut self, mut pixels: Pixels<S>) {
        let entries = (self.squared.cast_unsigned() >> TABLE_SHIFT).min(Words::<S>::splat(pixels.simd, 255));
        self.squared += self.step;
        self.step += self.step_of_step;
        let depth = pixels.on(&self.planes[0]);
        if pixels.test_depth(depth) {
            let (table, lit) = (self.table, entries.simd_lt(Words::<S>::splat(pixels.simd, 255)).any_true());
            let look_up = |lane: usize| table[usize::from(entries.as_slice()[lane] as u8)];
            let strength = if lit { Floats::<S>::from_fn(pixels.simd, look_up) } else { pixels.all(0.0) };
            pixels.write_depth(depth);
            pixels.write(
                pixels.pack(pixels.rgb_on(&self.planes[1..], pixels.all(1.0) / depth).plus(self.highlight, strength))
                    | NO_SHADOW,
            );
        }
    }
}
