//! Eight vectors at once, so that eight futures cost little more than one.
//!
//! Only operations that IEEE 754 rounds exactly are used, so every machine gets the same bits.

use std::ops::{Add, Mul, Neg, Sub};

use glam::Vec3;
pub use wide::{CmpGt, CmpLt, f32x8 as Lanes};

pub const LANES: usize = 8;

#[inline(always)]
pub fn all(value: f32) -> Lanes {
    Lanes::splat(value)
}

#[inline(always)]
pub fn clamp(value: Lanes, low: f32, high: f32) -> Lanes {
    value.fast_max(all(low)).fast_min(all(high))
}

#[derive(Clone, Copy, Debug)]
pub struct Vectors {
    pub x: Lanes,
    pub y: Lanes,
    pub z: Lanes,
}

impl Vectors {
    #[inline(always)]
    pub fn all(Vec3 { x, y, z }: Vec3) -> Self {
        Self { x: all(x), y: all(y), z: all(z) }
    }

    pub fn gather(each: [Vec3; LANES]) -> Self {
        Self { x: each.map(|it| it.x).into(), y: each.map(|it| it.y).into(), z: each.map(|it| it.z).into() }
    }

    pub fn scatter(self) -> [Vec3; LANES] {
        let [x, y, z] = [self.x, self.y, self.z].map(Lanes::to_array);
        std::array::from_fn(|it| Vec3::new(x[it], y[it], z[it]))
    }

    pub fn first(self) -> Vec3 {
        Vec3::from([self.x, self.y, self.z].map(|it| it.to_array()[0]))
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> Lanes {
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

    #[inline(always)]
    pub fn length(self) -> Lanes {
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
    pub fn raised(self, by: Lanes) -> Self {
        Self { z: self.z + by, ..self }
    }
}

impl Add for Vectors {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y, z: self.z + other.z }
    }
}

impl Sub for Vectors {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y, z: self.z - other.z }
    }
}

impl Neg for Vectors {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self { x: -self.x, y: -self.y, z: -self.z }
    }
}

impl Mul<Lanes> for Vectors {
    type Output = Self;

    #[inline(always)]
    fn mul(self, by: Lanes) -> Self {
        Self { x: self.x * by, y: self.y * by, z: self.z * by }
    }
}
