//! A far tree or building: a flat kite, octagon or box that faces the camera, with smooth edges and two colours.
//!
//! A frame has thousands, each a few pixels across, and as triangles they took a fifth of its time.

use fearless_simd::prelude::*;
use glam::{Vec2, Vec3};

use super::lanes::{NO_SHADOW, Pixels, Shader};
use crate::math::{larger, smaller};

/// Its measures are in pixels.
#[derive(Clone, Copy, Debug)]
pub struct Crown {
    pub centre: Vec2,
    /// This has unit length.
    pub up: Vec2,
    pub radius: f32,
    /// How far it reaches above its centre, and below.
    pub tip: f32,
    pub base: f32,
    /// How far out the corners between its points are: 0.5 for a kite, 0.7 for as round as it gets, and 1 for a box.
    pub shoulder: f32,
    /// The depth is 1/z. It tests depth and writes it.
    pub depth: f32,
    /// It points from the shaded half to the sunny one, whose colour is the second.
    pub sunward: Vec2,
    pub colours: [Vec3; 2],
}

impl Crown {
    /// The middle of a box that holds it, and half the box's size.
    #[inline]
    pub(super) fn extent(&self) -> (Vec2, Vec2) {
        let (along, across) = (self.up.abs() * (self.tip + self.base) / 2.0, self.up.perp().abs() * self.radius);
        let reach = along.max(across + self.up.abs() * (self.tip - self.base).abs() / 2.0);
        (
            self.centre + self.up * (self.tip - self.base) / 2.0,
            reach + along.min(across) * (2.0 * self.shoulder - 1.0) + 0.5,
        )
    }

    /// Clockwise or not, round its centre.
    #[cfg(test)]
    pub(super) fn outline(&self) -> [Vec2; 8] {
        let (out, s) = (self.up.perp() * self.radius, self.shoulder);
        let (tip, base) = (self.up * self.tip, -self.up * self.base);
        [tip, (tip + out) * s, out, (base + out) * s, base, (base - out) * s, -out, (tip - out) * s]
            .map(|it| self.centre + it)
    }
}

pub(super) struct Leaves {
    centre: Vec2,
    up: Vec2,
    /// One over the radius, the tip and the base.
    scales: Vec3,
    bevel: f32,
    /// Its edge is smoothed over one over this much of its radius.
    sharpness: f32,
    /// One that is smaller than a pixel is only this opaque.
    opacity: f32,
    sunward: Vec2,
    depth: f32,
    /// The shaded colour, and what the sunny one adds to it.
    colours: [Vec3; 2],
}

impl Leaves {
    #[inline(always)]
    pub fn of(crown: &Crown) -> Self {
        Self {
            centre: crown.centre - 0.5,
            up: crown.up,
            scales: Vec3::new(crown.radius, crown.tip, crown.base).recip(),
            bevel: 1.0 / crown.shoulder - 1.0,
            sharpness: smaller(crown.radius, larger(crown.tip, crown.base)),
            opacity: smaller(2.0 * crown.radius, 1.0) * smaller(crown.tip + crown.base, 1.0),
            sunward: crown.sunward / (crown.sunward.length_squared().sqrt() + 1e-6),
            depth: crown.depth,
            colours: [crown.colours[0], crown.colours[1] - crown.colours[0]],
        }
    }
}

impl<S: Simd> Shader<S> for Leaves {
    #[inline(always)]
    fn shade(&mut self, mut pixels: Pixels<S>) {
        let (right, down) = (pixels.x - self.centre.x, pixels.y - self.centre.y);
        let (up, side) = (right * self.up.x + down * self.up.y, down * self.up.x - right * self.up.y);
        let (out, along) = (side.abs() * self.scales.x, (up * self.scales.y).max(up * -self.scales.z));
        let inward = pixels.all(1.0) - (out.max(along) + out.min(along) * self.bevel);
        pixels.test_depth(pixels.all(self.depth));
        let sunny = pixels.unit(right * self.sunward.x + down * self.sunward.y + 0.5);
        let colour = pixels.pack(pixels.rgb(self.colours[0]).plus(self.colours[1], sunny));
        let cover = pixels.unit(inward * self.sharpness + 0.5) * self.opacity;
        pixels.inside &= cover.simd_gt(pixels.all(0.0));
        pixels.write(pixels.covered(colour, cover) | NO_SHADOW);
        pixels.inside &= inward.simd_ge(pixels.all(0.0));
        pixels.write_depth(pixels.all(self.depth));
    }
}
