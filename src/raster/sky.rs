//! The graded sky and the sun, which also clear the picture.

use fearless_simd::prelude::*;
use glam::{Mat3, Vec3};

use super::lanes::{Floats, Lanes, Pixels, Rgb, Words};
use super::lens::Lens;
use super::plane::Plane;
use super::sampled::{Ahead, Sampled};

/// Rays that dip further than this always meet the land or the sea.
const LOWEST_SKY: f32 = -0.06;

/// The colours of the air and the water under one sun.
#[derive(Clone, Copy, Debug)]
pub struct Sky {
    /// A unit vector towards the sun or the moon.
    pub sun: Vec3,
    pub zenith: Vec3,
    pub middle: Vec3,
    pub horizon: Vec3,
    /// Added to the air on the sun's side.
    pub glow: Vec3,
    /// The colour of the disc, its halo and its glints.
    pub sun_colour: Vec3,
    pub deep_water: Vec3,
    pub shallow_water: Vec3,
    /// Three quarters of the light from this far away is haze.
    pub haze_m: f32,
}

/// The sky as one camera sees it, at one moment.
#[derive(Clone, Copy, Debug)]
pub struct SkyView {
    pub(super) sky: Sky,
    pub(super) eye: Vec3,
    pub(super) seconds: f32,
    /// The east, north and up parts of each pixel's ray, which is one metre deep.
    pub(super) rays: [Plane; 3],
}

impl Sky {
    /// The share of haze in the light from `distance` away.
    pub fn haze(&self, distance: f32) -> f32 {
        let clear = self.haze_m / (self.haze_m + distance);
        1.0 - clear * clear
    }

    /// A colour as it looks from `distance` away along a unit vector.
    pub fn through_haze(&self, colour: Vec3, direction: Vec3, distance: f32) -> Vec3 {
        colour.lerp(self.haze_colour(direction), self.haze(distance))
    }

    /// The colour of the haze along a unit vector.
    pub fn haze_colour(&self, direction: Vec3) -> Vec3 {
        let sunward = 0.5 + 0.5 * direction.dot(self.sun);
        self.horizon + self.glow * (sunward * sunward) * (sunward * sunward)
    }
}

impl SkyView {
    /// `to_camera` turns world axes into camera axes.
    pub fn new(sky: Sky, lens: &Lens, eye: Vec3, to_camera: Mat3, seconds: f32) -> Self {
        Self { sky, eye, seconds, rays: [0, 1, 2].map(|axis| Plane::of_rays(to_camera.col(axis), lens)) }
    }

    /// For a vector of rows, the columns between which sky may show.
    #[inline(always)]
    pub(super) fn columns<S: Simd>(&self, simd: S, y: Floats<S>) -> [Floats<S>; 2] {
        let (up, zero) = (&self.rays[2], Floats::<S>::splat(simd, 0.0));
        let across = up.across.abs().max(1e-12).copysign(up.across);
        let crossing = ((y * up.down + (up.base - LOWEST_SKY)) * (-1.0 / across)).max(zero);
        if across > 0.0 { [crossing, zero + f32::from(u16::MAX)] } else { [zero, crossing] }
    }

    /// Each pixel's ray as a unit vector, and how long it was.
    #[inline(always)]
    pub(super) fn directions<S: Simd>(&self, p: &Lanes<S>) -> ([Floats<S>; 3], Floats<S>) {
        let [x, y, z] = [p.on(&self.rays[0]), p.on(&self.rays[1]), p.on(&self.rays[2])];
        let length = (x * x + y * y + z * z).sqrt();
        let scale = p.all(1.0) / length;
        ([x * scale, y * scale, z * scale], length)
    }

    /// How much of [`Sky::glow`] there is at this cosine from the sun, as in [`Sky::haze_colour`].
    #[inline(always)]
    pub(super) fn glow<S: Simd>(to_sun: Floats<S>) -> Floats<S> {
        let sunward = to_sun * 0.5 + 0.5;
        (sunward * sunward) * (sunward * sunward)
    }
}

impl<S: Simd> Sampled<S> for &SkyView {
    #[inline(always)]
    fn sample(&self, p: &Lanes<S>, _: Ahead<S>) -> Words<S> {
        let sky = &self.sky;
        let ([x, y, z], _) = self.directions(p);
        let to_sun = x * sky.sun.x + y * sky.sun.y + z * sky.sun.z;
        let up = z.max(p.all(0.0));
        let off_sun = p.all(1.0) - to_sun;
        // One division serves both the climb out of the haze and the halo.
        let (thin, near_sun) = (up * 7.0 + 1.0, off_sun * 420.0 + 1.0);
        let both = p.all(1.0) / (thin * near_sun);
        let (hazy, halo) = (both * near_sun, both * thin);
        let colour: Rgb<S> = p.rgb(sky.middle).plus(sky.zenith - sky.middle, up * (p.all(2.0) - up));
        let colour = colour.mix(p.rgb(sky.horizon), hazy * hazy).plus(sky.glow, SkyView::glow::<S>(to_sun) * hazy);
        let disc = p.unit(off_sun * -30_000.0 + 6.0);
        p.dithered().pack(colour.plus(sky.sun_colour, (halo * 0.36 + disc) * (up * 60.0).min(p.all(1.0))))
    }

    #[inline(always)]
    fn finish(&self, mut pixels: Pixels<S>, sample: Words<S>) {
        pixels.write(sample);
    }
}
