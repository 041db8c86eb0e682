//! Eight numbers or vectors at once, so that eight aircraft or eight futures cost little more than one.
//!
//! The code is compiled for each width of vector, and chosen when it runs. Only operations that IEEE 754 rounds exactly
//! are used, so every machine gets the same bits. All of it must be inlined into the function that was compiled for the
//! width, and so must whatever uses it.

use std::f32::consts::{FRAC_PI_2, PI};
use std::ops::{Add, Mul, Neg, Sub};

pub use fearless_simd::prelude::*;
pub use fearless_simd::{Level, dispatch};
use fearless_simd::{f32x8, mask32x8};
use glam::Vec3;

use super::trig::ARCTANGENT;

pub const LANES: usize = 8;

pub type Lanes<S> = f32x8<S>;
pub type Mask<S> = mask32x8<S>;

#[inline(always)]
pub fn all<S: Simd>(simd: S, value: f32) -> Lanes<S> {
    Lanes::splat(simd, value)
}

#[inline(always)]
pub fn gather<S: Simd, T>(simd: S, each: &[T; LANES], field: impl Fn(&T) -> f32) -> Lanes<S> {
    let [a, b, c, d, e, f, g, h] = each;
    Lanes::load_array(simd, [field(a), field(b), field(c), field(d), field(e), field(f), field(g), field(h)])
}

/// Takes `yes` in the lanes of the mask, and `no` in the others.
#[inline(always)]
pub fn either<S: Simd>(mask: Mask<S>, yes: Lanes<S>, no: f32) -> Lanes<S> {
    mask.select(yes, all(yes.simd, no))
}

/// Gives the same bits as [`super::trig::atan2`].
#[inline(always)]
pub fn atan2<S: Simd>(y: Lanes<S>, x: Lanes<S>) -> Lanes<S> {
    let t = y.abs().min(x.abs()) / y.abs().max(x.abs()).max(f32::MIN_POSITIVE);
    let ([a, b, c, d, e], t2) = (ARCTANGENT, t * t);
    let angle = t * (a + t2 * (b + t2 * (c + t2 * (d + t2 * e))));
    let octant = y.abs().simd_gt(x.abs()).select(FRAC_PI_2 - angle, angle);
    x.simd_lt(0.0).select(PI - octant, octant).copysign(y)
}

#[derive(Clone, Copy)]
pub struct Vectors<S: Simd> {
    pub x: Lanes<S>,
    pub y: Lanes<S>,
    pub z: Lanes<S>,
}

impl<S: Simd> Vectors<S> {
    #[inline(always)]
    pub fn all(simd: S, Vec3 { x, y, z }: Vec3) -> Self {
        Self { x: all(simd, x), y: all(simd, y), z: all(simd, z) }
    }

    #[inline(always)]
    pub fn gather<T>(simd: S, each: &[T; LANES], field: impl Fn(&T) -> Vec3) -> Self {
        Self {
            x: gather(simd, each, |it| field(it).x),
            y: gather(simd, each, |it| field(it).y),
            z: gather(simd, each, |it| field(it).z),
        }
    }

    #[inline(always)]
    pub fn load(simd: S, [x, y, z]: &[[f32; LANES]; 3]) -> Self {
        Self { x: Lanes::load_array_ref(simd, x), y: Lanes::load_array_ref(simd, y), z: Lanes::load_array_ref(simd, z) }
    }

    #[inline(always)]
    pub fn lane(&self, lane: usize) -> Vec3 {
        Vec3::new(self.x[lane], self.y[lane], self.z[lane])
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> Lanes<S> {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    #[inline(always)]
    pub fn cross(self, other: Self) -> Self {
        Self {
            x: self.y * other.z - self.z * other.y,
            y: self.z * other.x - self.x * other.z,
            z: self.x * other.y - self.y * other.x,
        }
    }

    /// Multiplies each part by the other's.
    #[inline(always)]
    pub fn times(self, other: Self) -> Self {
        Self { x: self.x * other.x, y: self.y * other.y, z: self.z * other.z }
    }

    /// Divides each part by the other's.
    #[inline(always)]
    pub fn over(self, other: Self) -> Self {
        Self { x: self.x / other.x, y: self.y / other.y, z: self.z / other.z }
    }

    #[inline(always)]
    pub fn length(self) -> Lanes<S> {
        self.dot(self).sqrt()
    }

    /// A zero vector stays zero.
    #[inline(always)]
    pub fn normalize(self) -> Self {
        self * (1.0 / (self.length() + 1e-9))
    }

    /// Takes away the part that lies along a unit vector.
    #[inline(always)]
    pub fn reject_from(self, unit: Self) -> Self {
        self - unit * self.dot(unit)
    }

    #[inline(always)]
    pub fn raised(self, by: impl SimdInto<Lanes<S>, S>) -> Self {
        Self { z: self.z + by.simd_into(self.z.simd), ..self }
    }
}

impl<S: Simd> Add for Vectors<S> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y, z: self.z + other.z }
    }
}

impl<S: Simd> Sub for Vectors<S> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y, z: self.z - other.z }
    }
}

impl<S: Simd> Neg for Vectors<S> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self { x: -self.x, y: -self.y, z: -self.z }
    }
}

impl<S: Simd, Factor: SimdInto<Lanes<S>, S>> Mul<Factor> for Vectors<S> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, by: Factor) -> Self {
        let by: Lanes<S> = by.simd_into(self.x.simd);
        Self { x: self.x * by, y: self.y * by, z: self.z * by }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::trig;

    #[test]
    fn the_arctangent_has_the_bits_of_the_plain_one_at_any_width() {
        for (step, level) in (-400..400).zip([Level::new(), Level::baseline()].into_iter().cycle()) {
            let sides: [(f32, f32); LANES] =
                std::array::from_fn(|it| trig::sin_cos((8 * step + it as i32) as f32 / 1e3));
            let angles = dispatch!(level, simd => atan2(gather(simd, &sides, |it| it.0), gather(simd, &sides, |it| it.1)).to_array());
            assert_eq!(angles, sides.map(|(y, x)| trig::atan2(y, x)));
        }
    }
}
