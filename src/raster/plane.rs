//! A value that varies linearly across the picture.

use glam::{Vec2, Vec3, vec3};

use super::lens::Lens;

/// A value that is linear across the picture.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Plane {
    pub across: f32,
    pub down: f32,
    /// The value at the centre of pixel (0, 0).
    pub base: f32,
}

impl Plane {
    /// The plane of `gradient . (x, y, 1)`, over the rays `(x, y, 1)` of camera space.
    pub fn of_rays(gradient: Vec3, lens: &Lens) -> Self {
        let slope = gradient.truncate() / lens.focal;
        Self { across: slope.x, down: slope.y, base: gradient.z + slope.dot(0.5 - lens.centre) }
    }

    #[inline(always)]
    pub fn at(&self, pixel: Vec2) -> f32 {
        pixel.x * self.across + (pixel.y * self.down + self.base)
    }

    #[inline(always)]
    pub fn mix(planes: &[Self; 3], weights: Vec3) -> Self {
        let sum = |part: fn(&Self) -> f32| weights.dot(vec3(part(&planes[0]), part(&planes[1]), part(&planes[2])));
        Self { across: sum(|it| it.across), down: sum(|it| it.down), base: sum(|it| it.base) }
    }
}
