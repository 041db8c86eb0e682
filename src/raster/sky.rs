//! The graded sky, the sun and any sheet of cloud, which also clear the picture; and the haze that all else is seen through.

use fearless_simd::prelude::*;
use glam::{Mat3, Vec2, Vec3};

use super::Soil;
use super::lanes::{Floats, Lanes, Pixels, Rgb, Words};
use super::lens::Lens;
use super::noise::Pair;
use super::plane::Plane;
use super::sampled::{Ahead, Sampled};

/// Rays that dip further than this always meet the land or the sea.
const LOWEST_SKY: f32 = -0.06;
/// The sun's disc is within this many radians of its middle.
const SUN_RADIUS: f32 = 0.022;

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
    /// How quickly the sky clears above the horizon.
    pub clarity: f32,
    /// Fog adds this much to one over `haze_m` at the sea, and less and less up to its top.
    pub fog_per_m: f32,
    pub fog_top_m: f32,
    /// The eye is at this height.
    pub eye_m: f32,
    /// It runs from 0 to 1.
    pub whitecaps: f32,
    pub deck: Option<Deck>,
}

/// The face of a sheet of cloud that is turned to the eye.
#[derive(Clone, Copy, Debug)]
pub struct Deck {
    /// It is this far above the eye, which is never 0.
    pub above_m: f32,
    /// It hides this share of what is beyond. Above a half, it has a depth.
    pub cover: f32,
    pub lit: Vec3,
    pub shaded: Vec3,
    /// The wind has moved it this far.
    pub drift: Vec2,
}

/// The sky as one camera sees it, at one moment.
#[derive(Clone, Copy, Debug)]
pub struct SkyView {
    pub(super) sky: Sky,
    pub(super) eye: Vec3,
    pub(super) seconds: f32,
    pub(super) soil: Soil,
    /// It stands for one over [`Sky::haze_m`], on the way to the sea.
    pub(super) haze_on_water: f32,
    /// The east, north and up parts of each pixel's ray, which is one metre deep.
    pub(super) rays: [Plane; 3],
    /// The first and the last pixel of a box that holds the sun's disc, if that is ahead.
    pub(super) sun_box: Option<[Vec2; 2]>,
    pub(super) focal: f32,
}

impl Sky {
    /// One over the distance at which three quarters of the light is haze, between the eye and a height.
    #[inline]
    fn haze_per_m(&self, height: f32) -> f32 {
        if self.fog_per_m == 0.0 {
            return 1.0 / self.haze_m;
        }
        let (low, high) = (self.eye_m.min(height), self.eye_m.max(height) + 1.0);
        let (bottom, top) = (low.min(self.fog_top_m), high.min(self.fog_top_m));
        1.0 / self.haze_m
            + self.fog_per_m * (1.0 - bottom.midpoint(top) / self.fog_top_m) * (top - bottom) / (high - low)
    }

    /// The share of haze in the light from a place that is at this height, and this far away.
    #[inline]
    pub fn haze(&self, height: f32, distance: f32) -> f32 {
        let clear = 1.0 / (1.0 + distance * self.haze_per_m(height));
        1.0 - clear * clear
    }

    /// A colour as it looks from `distance` away along a unit vector.
    pub fn through_haze(&self, colour: Vec3, direction: Vec3, distance: f32) -> Vec3 {
        colour.lerp(self.haze_colour(direction), self.haze(self.eye_m + direction.z * distance, distance))
    }

    /// The colour of the haze along a unit vector.
    pub fn haze_colour(&self, direction: Vec3) -> Vec3 {
        let sunward = 0.5 + 0.5 * direction.dot(self.sun);
        self.horizon + self.glow * (sunward * sunward) * (sunward * sunward)
    }
}

impl SkyView {
    /// `to_camera` turns world axes into camera axes.
    pub fn new(sky: Sky, soil: Soil, lens: &Lens, eye: Vec3, to_camera: Mat3, seconds: f32) -> Self {
        let sun = to_camera * sky.sun;
        let around = |side: f32| lens.pixel_of(sun) + side * (SUN_RADIUS * lens.focal / (sun.z * sun.z) + 3.0);
        Self {
            sky,
            soil,
            sun_box: (sun.z > 0.2).then(|| [around(-1.0), around(1.0)]),
            focal: lens.focal,
            haze_on_water: sky.haze_per_m(0.0),
            eye,
            seconds,
            rays: [0, 1, 2].map(|axis| Plane::of_rays(to_camera.col(axis), lens)),
        }
    }

    /// For a vector of rows, the columns between which sky may show.
    #[inline(always)]
    pub(super) fn columns<S: Simd>(&self, simd: S, y: Floats<S>) -> [Floats<S>; 2] {
        let (up, zero) = (&self.rays[2], Floats::<S>::splat(simd, 0.0));
        if self.sky.deck.is_some_and(|it| it.above_m < 0.0) {
            return [zero, zero + f32::from(u16::MAX)];
        }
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

    /// Where each pixel's ray is on the map, at a depth of `z`.
    #[inline(always)]
    pub(super) fn place<S: Simd>(&self, p: &Lanes<S>, z: Floats<S>) -> Pair<S> {
        [p.on(&self.rays[0]) * z + self.eye.x, p.on(&self.rays[1]) * z + self.eye.y]
    }

    #[inline(always)]
    pub(super) fn height<S: Simd>(&self, p: &Lanes<S>, z: Floats<S>) -> Floats<S> {
        p.on(&self.rays[2]) * z + self.eye.z
    }

    /// Gives the colour along these unit vectors, with this share of the sun's disc, and their cosines to the sun.
    #[inline(always)]
    pub(super) fn clear_sky<S: Simd>(&self, p: &Lanes<S>, [x, y, z]: [Floats<S>; 3], disc: f32) -> (Rgb<S>, Floats<S>) {
        let sky = &self.sky;
        let to_sun = x * sky.sun.x + y * sky.sun.y + z * sky.sun.z;
        let up = z.max(p.all(0.0));
        let off_sun = p.all(1.0) - to_sun;
        // One division serves both the climb out of the haze and the halo.
        let (thin, near_sun) = (up * sky.clarity + 1.0, off_sun * 420.0 + 1.0);
        let both = p.all(1.0) / (thin * near_sun);
        let (hazy, halo) = (both * near_sun, both * thin);
        let colour: Rgb<S> = p.rgb(sky.middle).plus(sky.zenith - sky.middle, up * (p.all(2.0) - up));
        let colour = colour.mix(p.rgb(sky.horizon), hazy * hazy).plus(sky.glow, SkyView::glow::<S>(to_sun) * hazy);
        let disc = p.unit(off_sun * -30_000.0 + 6.0) * disc;
        (colour.plus(sky.sun_colour, (halo * 0.36 + disc) * (up * 60.0).min(p.all(1.0))), to_sun)
    }

    /// Lays the deck over the sky's colour, for rays with these unit vectors.
    #[inline(always)]
    fn cloud_over<S: Simd>(
        &self,
        p: &Lanes<S>,
        deck: &Deck,
        [x, y, z]: [Floats<S>; 3],
        sky: Rgb<S>,
        air: Rgb<S>,
    ) -> Rgb<S> {
        let towards = z * deck.above_m.signum();
        let distance = p.all(deck.above_m.abs()) / towards.max(p.all(0.002));
        let place = [x * distance + (self.eye.x - deck.drift.x), y * distance + (self.eye.y - deck.drift.y)];
        let (footprint, mut billows) = (distance * distance * (0.002 / deck.above_m.abs()), p.all(0.5));
        for (size, depth) in [(1700.0, 0.75), (560.0, 0.62), (190.0, 0.4), (65.0, 0.2)] {
            let Some(share) = p.detail(size, footprint) else { break };
            let lump = p.noise(place, size);
            billows += (lump * 0.6 + lump.abs() * 0.9 - 0.17) * share * depth;
        }
        let far = distance * (1.0 / self.sky.haze_m) + 1.0;
        let cloud = air.mix(p.rgb(deck.shaded).plus(deck.lit - deck.shaded, p.unit(billows)), p.all(1.0) / (far * far));
        sky.mix(
            cloud,
            p.unit(towards * 300.0 + 1.0) * p.unit((billows * -1.0 + 1.9 * deck.cover) * 1.5) * deck.cover.sqrt(),
        )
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
        let (sky, (directions, _)) = (&self.sky, self.directions(p));
        let (colour, to_sun) = self.clear_sky(p, directions, 1.0);
        let Some(deck) = &sky.deck else { return p.dithered().pack(colour) };
        let air = p.rgb(sky.horizon).plus(sky.glow, SkyView::glow::<S>(to_sun));
        p.dithered().pack(self.cloud_over(p, deck, directions, colour, air))
    }

    #[inline(always)]
    fn finish(&self, mut pixels: Pixels<S>, sample: Words<S>) {
        if let Some(deck) = self.sky.deck.filter(|it| it.cover > 0.5) {
            pixels.write_depth((pixels.on(&self.rays[2]) * (1.0 / deck.above_m)).max(pixels.all(0.0)));
        }
        pixels.write(sample);
    }
}
