//! Where land meets water: a curved waterline, sand that is dry and then wet, shallows and surf.

use fearless_simd::prelude::*;
use glam::{Mat4, Vec2};

use super::lanes::{Floats, Lanes, Rgb};
use super::plane::Plane;
use super::sky::SkyView;
use super::water::Sea;

/// The level of the shore over a square of the map. It is below 0 under water.
#[derive(Clone, Copy, Debug)]
pub struct Shore {
    pub corner: Vec2,
    pub side_m: f32,
    /// With powers of the place within the square, the level is `x.dot(patch * y)`.
    pub patch: Mat4,
    /// Ground above this height is dry, whatever the level.
    pub flooded_m: f32,
}

impl Shore {
    /// Beyond these levels it paints plain water and plain land.
    pub const LEVELS: (f32, f32) = (-4.5, 3.4);

    /// The planes are the four of [`super::crags::Crags`], and then how shallow and how bright the water is, and how open to the sea.
    #[inline(always)]
    pub(super) fn sample<S: Simd>(
        &self,
        p: &Lanes<S>,
        view: &SkyView,
        planes: &[Plane],
        [z, footprint, haze]: [Floats<S>; 3],
        [ground, light, air]: [Rgb<S>; 3],
    ) -> Rgb<S> {
        let place = view.place(p, z);
        let (x, y) =
            ((place[0] - self.corner.x) * (1.0 / self.side_m), (place[1] - self.corner.y) * (1.0 / self.side_m));
        let mut level = p.all(0.0);
        for row in (0..4).rev() {
            let terms = self.patch.col(row);
            level = level * y + (((x * terms.w + terms.z) * x + terms.y) * x + terms.x);
        }
        let (ragged, exposed) = (p.noise(place, 31.0) * p.unit(footprint * (-1.0 / 40.0) + 1.0), p.on(&planes[6]) * z);
        let level = level.max((view.height(p, z) - self.flooded_m) * 1.5) + ragged * 0.45 + p.noise(place, 90.0) * 0.3;
        // The level changes by one over this many samples, which are fewer under a steep bank.
        let steepness = (p.on(&planes[0]).abs() + p.on(&planes[1]).abs()) * z;
        let sharpness = p.all(1.0) / (footprint * (steepness * 0.3 + 0.035) + 0.012);
        let sand = p.unit((exposed * (ragged * 1.1 + 2.0) + 0.45 - level) * sharpness.min(p.all(5.0)))
            * p.unit(sharpness * 1.5 + 0.2);
        let swash = p.wave(ragged * 0.3 + (place[0] + place[1]) * 0.0011 + view.seconds * 0.125) * exposed * 0.12;
        let damp = p.unit((exposed * 0.5 + 0.2 - level) * 4.0);
        let land = ground.mix(p.rgb(view.soil.sand).times(damp * -0.2 + 1.0), sand).lit_by(light).mix(air, haze);
        let wet = p.unit((swash - level) * sharpness + 0.5);
        if !wet.simd_gt(p.all(0.0)).any_true() {
            return land;
        }
        let (depth, near) = ((swash - level).max(p.all(0.0)), p.unit(level * (-1.0 / Self::LEVELS.0) + 1.0));
        // Each breaker has a sharp front and trails foam behind it.
        let phase = depth * 0.62 + ragged * 0.5 + view.seconds * 0.125;
        let behind = phase - phase.floor();
        let breaker = p.unit(behind * sharpness.min(p.all(25.0)))
            * p.unit(behind * -3.2 + 1.0 + ragged * 1.2)
            * near
            * near
            * p.unit(footprint * (-1.0 / 9.0) + 1.0);
        let lace = p.noise(place, 2.7) * p.unit(footprint * (-1.0 / 4.0) + 1.0);
        // Far off the fringe is wider and fainter, or it would break into dashes.
        let reach = footprint * 0.07 + 0.25;
        let fringe = p.unit(p.all(1.0) - depth / reach) / (footprint * 0.04 + 1.0);
        let foam = p.unit((breaker + fringe) * (lace * 1.2 + 1.0)) * (exposed * 0.85 + 0.05) * p.unit(sharpness * 0.8);
        let sea = Sea::<S> {
            shallow: p.unit(p.on(&planes[4]) * z),
            bright: p.on(&planes[5]) * z,
            sandy: near * near * near * (exposed * 0.4 + 0.15),
            foam,
        };
        land.mix(sea.colour(p, view, z), wet)
    }
}
