//! The plain ways of filling a triangle.

use fearless_simd::prelude::*;
use glam::Vec3;

use super::lanes::{Lanes, NO_SHADOW, Pixels, Shader, Words};
use super::plane::Plane;

/// A shadow lies on one plane and the ground does not, so it is allowed this share of the distance.
pub const GROUND_SLACK: f32 = 0.2;

pub struct Flat(pub Plane, pub u32);

impl<S: Simd> Shader<S> for Flat {
    #[inline(always)]
    fn shade(&mut self, mut pixels: Pixels<S>) {
        let depth = pixels.on(&self.0);
        pixels.test_depth(depth);
        pixels.write_depth(depth);
        pixels.write(Words::<S>::splat(pixels.simd, self.1 | NO_SHADOW));
    }
}

/// Paints like [`Flat`], with no depth test.
pub struct Cover(pub Plane, pub u32);

impl<S: Simd> Shader<S> for Cover {
    #[inline(always)]
    fn shade(&mut self, mut pixels: Pixels<S>) {
        pixels.write_depth(pixels.on(&self.0));
        pixels.write(Words::<S>::splat(pixels.simd, self.1));
    }
}

/// Paints like [`Affine`], with no depth test.
pub struct SmoothCover(pub [Plane; 4]);

impl<S: Simd> Shader<S> for SmoothCover {
    #[inline(always)]
    fn shade(&mut self, mut pixels: Pixels<S>) {
        pixels.write_depth(pixels.on(&self.0[0]));
        pixels.write(levels_on(&pixels, &self.0));
    }
}

pub struct Gouraud(pub [Plane; 4]);

impl<S: Simd> Shader<S> for Gouraud {
    #[inline(always)]
    fn shade(&mut self, mut pixels: Pixels<S>) {
        let depth = pixels.on(&self.0[0]);
        if pixels.test_depth(depth) {
            pixels.write_depth(depth);
            pixels.write(pixels.pack(pixels.rgb_on(&self.0[1..], pixels.all(1.0) / depth)) | NO_SHADOW);
        }
    }
}

/// Its planes give levels out of 255, and are not over z.
pub struct Affine(pub [Plane; 4]);

impl<S: Simd> Shader<S> for Affine {
    #[inline(always)]
    fn shade(&mut self, mut pixels: Pixels<S>) {
        let depth = pixels.on(&self.0[0]);

        pixels.test_depth(depth);
        pixels.write_depth(depth);
        pixels.write(levels_on(&pixels, &self.0) | NO_SHADOW);
    }
}

#[inline(always)]
fn levels_on<S: Simd>(p: &Lanes<S>, [_, red, green, blue]: &[Plane; 4]) -> Words<S> {
    p.level(p.on(red)) << 16 | p.level(p.on(green)) << 8 | p.level(p.on(blue))
}

pub struct Glass {
    pub planes: [Plane; 5],
    pub tests_depth: bool,
}

impl<S: Simd> Shader<S> for Glass {
    #[inline(always)]
    fn shade(&mut self, mut pixels: Pixels<S>) {
        let depth = pixels.on(&self.planes[0]);
        if !self.tests_depth || pixels.test_depth(depth) {
            let z = pixels.all(1.0) / depth;
            pixels.blend(pixels.rgb_on(&self.planes[1..], z), pixels.unit(pixels.on(&self.planes[4]) * z));
        }
    }
}

/// It darkens what lies within a share of its own depth and lacks the mark, and marks that.
pub struct Shadow {
    pub depth: Plane,
    pub kept: Vec3,
    pub slack: f32,
    pub mark: u32,
}

impl<S: Simd> Shader<S> for Shadow {
    #[inline(always)]
    fn shade(&mut self, mut pixels: Pixels<S>) {
        let depth = pixels.on(&self.depth);
        pixels.inside &= (pixels.depth() - depth).abs().simd_lt(depth * self.slack);
        pixels.inside &= (pixels.colour() & self.mark).simd_eq(Words::<S>::splat(pixels.simd, 0));
        if pixels.inside.any_true() {
            pixels.darken(self.kept, self.mark);
        }
    }
}

/// A packed colour, and its opacity.
pub struct Veil(pub Plane, pub u32, pub f32);

impl<S: Simd> Shader<S> for Veil {
    #[inline(always)]
    fn shade(&mut self, mut pixels: Pixels<S>) {
        if pixels.test_depth(pixels.on(&self.0)) {
            pixels.cover_with(Words::<S>::splat(pixels.simd, self.1), pixels.all(self.2));
        }
    }
}
