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

    /// Finds the waterline at a vector of places, and gives nothing if all are plain land. The planes are the four of
    /// [`super::crags::Crags`], and then how shallow and how bright the water is, and how open to the sea.
    #[inline(always)]
    pub(super) fn beach<S: Simd>(
        &self,
        p: &Lanes<S>,
        view: &SkyView,
        planes: &[Plane],
        z: Floats<S>,
        footprint: Floats<S>,
    ) -> Option<Beach<S>> {
        let place = view.place(p, z);
        let (x, y) =
            ((place[0] - self.corner.x) * (1.0 / self.side_m), (place[1] - self.corner.y) * (1.0 / self.side_m));
        let mut level = p.all(0.0);
        for row in (0..4).rev() {
            let terms = self.patch.col(row);
            level = level * y + (((x * terms.w + terms.z) * x + terms.y) * x + terms.x);
        }
        let (level, exposed) = (level.max((view.height(p, z) - self.flooded_m) * 1.5), p.unit(p.on(&planes[6]) * z));
        // The level changes by one over this many samples, which are fewer under a steep bank.
        let steepness = (p.on(&planes[0]).abs() + p.on(&planes[1]).abs()) * z;
        let sharpness = p.all(1.0) / (footprint * (steepness * 0.3 + 0.035) + 0.012);
        let above_the_sand = level - exposed * 2.56 - 0.85;
        if (above_the_sand.simd_gt(p.all(0.0)) & ((level - 0.51) * sharpness).simd_gt(p.all(0.5))).all_true() {
            return None;
        }
        let ragged = p.noise(place, 31.0) * p.unit(footprint * (-1.0 / 40.0) + 1.0);
        let level = level + ragged * 0.45 + p.noise(place, 90.0) * 0.3;
        let swash = p.wave(ragged * 0.3 + (place[0] + place[1]) * 0.0011 + view.seconds * 0.125) * exposed * 0.12;
        let wet = p.unit((swash - level) * sharpness + 0.5);
        Some(Beach { level, ragged, exposed, sharpness, depth: (swash - level).max(p.all(0.0)), wet })
    }
}

/// The shore at a vector of places.
pub(super) struct Beach<S: Simd> {
    level: Floats<S>,
    ragged: Floats<S>,
    exposed: Floats<S>,
    sharpness: Floats<S>,
    depth: Floats<S>,
    /// The share of each sample that is water.
    pub wet: Floats<S>,
}

impl<S: Simd> Beach<S> {
    /// Lays dry and wet sand over the colour of the ground.
    #[inline(always)]
    pub fn sand_over(&self, p: &Lanes<S>, view: &SkyView, ground: Rgb<S>) -> Rgb<S> {
        let Self { level, ragged, exposed, sharpness, .. } = *self;
        let sand = p.unit((exposed * (ragged * 1.1 + 2.0) + 0.45 - level) * sharpness.min(p.all(5.0)))
            * p.unit(sharpness * 1.5 + 0.2);
        let damp = p.unit((exposed * 0.5 + 0.2 - level) * 4.0);
        ground.mix(p.rgb(view.soil.sand).times(damp * -0.2 + 1.0), sand)
    }

    /// The planes are those of [`Shore::beach`].
    #[inline(always)]
    pub fn water(&self, p: &Lanes<S>, view: &SkyView, planes: &[Plane], z: Floats<S>, footprint: Floats<S>) -> Rgb<S> {
        let Self { level, ragged, exposed, sharpness, depth, .. } = *self;
        let near = p.unit(level * (-1.0 / Shore::LEVELS.0) + 1.0);
        // Each breaker has a sharp front and trails foam behind it.
        let phase = depth * 0.62 + ragged * 0.5 + view.seconds * 0.125;
        let behind = phase - phase.floor();
        let breaker = p.unit(behind * sharpness.min(p.all(25.0)))
            * p.unit(behind * -3.2 + 1.0 + ragged * 1.2)
            * near
            * near
            * p.unit(footprint * (-1.0 / 9.0) + 1.0);
        let lace = match p.detail(4.0, footprint) {
            Some(share) => p.noise(view.place(p, z), 2.7) * share,
            None => p.all(0.0),
        };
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
        sea.colour(p, view, z)
    }
}
