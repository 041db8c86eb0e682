//! Phong highlights from a table.
//!
//! Project a unit normal onto the plane that faces the highlight's direction. Its squared distance
//! from the origin there is the squared sine of its angle to that direction, and so decides the
//! highlight's strength. Only that projection need be blended across a triangle: it takes no root and
//! no power, and a 256-entry table turns its square into light.

use std::sync::LazyLock;

use fearless_simd::prelude::*;
use glam::{Vec2, Vec3, vec2};

use super::lanes::{Floats, NO_SHADOW, Pixels, Shader};
use super::plane::Plane;

/// The power of the cosine between the normal and the highlight's direction.
pub const SHININESS: f32 = 44.0;
/// The table ends at this distance from the spot's centre, where 0.2% of the light is left.
const SPOT_RADIUS: f32 = 0.5;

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

/// The planes are the depth, the colour, and the place around the highlight.
pub(super) struct Phong {
    planes: [Plane; 6],
    highlight: Vec3,
    table: &'static [f32; 256],
}

impl Phong {
    #[inline(always)]
    pub fn new(planes: [Plane; 6], highlight: Vec3) -> Self {
        Self { planes, highlight, table: &TABLE }
    }
}

impl<S: Simd> Shader<S> for Phong {
    #[inline(always)]
    fn shade(&mut self, mut pixels: Pixels<S>) {
        let depth = pixels.on(&self.planes[0]);
        if !pixels.test_depth(depth) {
            return;
        }
        let (z, x, y) = (pixels.all(1.0) / depth, pixels.on(&self.planes[4]), pixels.on(&self.planes[5]));
        let (squared, mut colour) = (x * x + y * y, pixels.rgb_on(&self.planes[1..], z));
        // The test is made without the division, so that it need not wait for it.
        if (pixels.inside & squared.simd_lt(depth * depth * (SPOT_RADIUS * SPOT_RADIUS))).any_true() {
            let (table, entries) = (self.table, pixels.level(squared * z * z * (256.0 / (SPOT_RADIUS * SPOT_RADIUS))));
            let strength = Floats::<S>::from_fn(pixels.simd, |lane| table[usize::from(entries.as_slice()[lane] as u8)]);
            colour = colour.plus(self.highlight, strength);
        }
        pixels.write_depth(depth);
        pixels.write(pixels.pack(colour) | NO_SHADOW);
    }
}
