//! A small, round shadow on the ground: an ellipse with a smooth edge.

use fearless_simd::prelude::*;
use glam::{Mat2, Vec2, Vec3};

use super::lanes::{NO_SHADOW, Pixels, Rgb, Shader, Words};
use super::surfaces::GROUND_SLACK;

#[derive(Clone, Copy, Debug)]
pub struct Blot {
    pub centre: Vec2,
    /// It takes the unit circle to its outline, in pixels.
    pub axes: Mat2,
    /// The depth is 1/z. It darkens only ground that lies close to that.
    pub depth: f32,
    /// What it leaves of each channel.
    pub kept: Vec3,
}

impl Blot {
    /// Half the size of a box that holds it.
    #[inline]
    pub(super) fn reach(&self) -> Vec2 {
        (self.axes.x_axis * self.axes.x_axis + self.axes.y_axis * self.axes.y_axis).map(f32::sqrt) + 0.5
    }
}

pub(super) struct Stain {
    centre: Vec2,
    to_own: Mat2,
    /// Its narrowest radius, which its edge is smoothed over one pixel of.
    sharpness: f32,
    depth: f32,
    taken: Vec3,
}

impl Stain {
    #[inline(always)]
    pub fn of(blot: &Blot) -> Self {
        let longest = (blot.axes.x_axis.length_squared() + blot.axes.y_axis.length_squared()).sqrt();
        Self {
            centre: blot.centre - 0.5,
            to_own: blot.axes.inverse(),
            sharpness: blot.axes.determinant().abs() / longest,
            depth: blot.depth,
            taken: (Vec3::ONE - blot.kept) / 255.0,
        }
    }
}

impl<S: Simd> Shader<S> for Stain {
    #[inline(always)]
    fn shade(&mut self, mut pixels: Pixels<S>) {
        let (right, down, to_own) = (pixels.x - self.centre.x, pixels.y - self.centre.y, self.to_own);
        let (x, y) =
            (right * to_own.x_axis.x + down * to_own.y_axis.x, right * to_own.x_axis.y + down * to_own.y_axis.y);
        // Near the rim, half of one less the square is the distance to it.
        let cover =
            pixels.unit((pixels.all(1.0) - x * x - y * y) * (0.5 * self.sharpness) + 0.5 * self.sharpness.min(1.0));
        let (old, none) = (pixels.colour(), Words::<S>::splat(pixels.simd, 0));
        pixels.inside &= (pixels.depth() - self.depth).abs().simd_lt(pixels.all(self.depth * GROUND_SLACK))
            & (old & NO_SHADOW).simd_eq(none);
        let kept = pixels.rgb(Vec3::splat(1.0 / 255.0)).plus(-self.taken, cover);
        let darkened = Rgb([pixels.channel(old >> 16), pixels.channel(old >> 8), pixels.channel(old)]).lit_by(kept);
        pixels.write(pixels.pack(darkened) | cover.simd_gt(pixels.all(0.6)).select(none | NO_SHADOW, none));
    }
}
