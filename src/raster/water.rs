//! Water: its own colour looking down, the sky's at a glance, and the sun's on the waves.

use fearless_simd::prelude::*;

use super::lanes::{Floats, Lanes, Pixels, Rgb, Words};
use super::plane::Plane;
use super::sampled::{Ahead, Sampled};
use super::sky::SkyView;

pub struct Water<'a> {
    pub planes: [Plane; 3],
    pub view: &'a SkyView,
    pub has_depth: bool,
}

/// The water at a vector of places. Each runs from 0 to about 1.
pub(super) struct Sea<S: Simd> {
    pub shallow: Floats<S>,
    pub bright: Floats<S>,
    /// How much of the bottom shows through.
    pub sandy: Floats<S>,
    pub foam: Floats<S>,
}

impl<S: Simd> Sea<S> {
    #[inline(always)]
    pub fn colour(&self, p: &Lanes<S>, view: &SkyView, z: Floats<S>) -> Rgb<S> {
        let sky = &view.sky;
        let ([east, north, up], length) = view.directions(p);
        let distance = z * length;
        let (x, y, time) = (east * distance + view.eye.x, north * distance + view.eye.y, view.seconds);

        // Waves flatten out where a pixel would span them.
        let footprint = distance * distance * (1.0 / (900.0 * (view.eye.z.abs() + 2.0)));
        let (swells, chops, ripples) =
            (p.unit(footprint * -0.03 + 1.0), p.unit(footprint * -0.045 + 1.0), p.unit(footprint * -0.35 + 1.0));
        let bend = p.wave(x * 0.0031 + y * 0.0047 + time * 0.03);
        let swell = p.wave(x * 0.019 - y * 0.011 + bend * 0.45 + time * 0.17);
        // Two layers of noise, long along their crests, run through each other. Sines would show as a lattice.
        let (chop, ripple) = if view.soil.detail.has_trimmings && chops.simd_gt(p.all(0.0)).any_true() {
            (
                p.noise([x + swell * 2.0 + time * 3.0, y * 0.4], 11.0) * chops,
                p.noise([x * 0.55, y - time * 1.5], 1.7) * ripples,
            )
        } else {
            (p.all(0.0), p.all(0.0))
        };
        let tilt_east = swell * swells * (bend * 0.005 + 0.006) + chop * (bend * 0.04 + 0.13);
        let tilt_north = bend * swells * 0.012 + ripple * 0.11;

        let grazing = p.unit(up + 1.0 + (east * tilt_east + north * tilt_north) * 0.55);
        let mirror = (grazing * grazing) * (grazing * grazing);
        let level_to_sun = east * sky.sun.x + north * sky.sun.y;
        let (off_east, off_north) =
            (east - up * tilt_east * 2.0 - sky.sun.x, north - up * tilt_north * 2.0 - sky.sun.y);
        let off_up = up + sky.sun.z + (east * tilt_east + north * tilt_north) * 2.0;
        let off = (off_east * off_east + off_north * off_north + off_up * off_up * 0.35) * 55.0 + 1.0;
        let far = distance * view.haze_on_water + 1.0;
        let both = p.all(1.0) / (off * far);
        let (glint, clear) = (both * far, both * off);

        let light = view.soil.skylight + view.soil.sunlight * sky.sun.z;
        let crest = chop + ripple * 0.3 + swell * bend * 0.08;
        let whitecaps = p.unit((crest - 0.36) * 12.0) * sky.whitecaps;
        let body = p.rgb(sky.deep_water).plus(sky.shallow_water - sky.deep_water, self.shallow * self.shallow);
        let body =
            body.mix(p.rgb(view.soil.sand * light), self.sandy).times(self.bright + (tilt_east + tilt_north) * 0.9);
        let glitter = if glint.simd_gt(p.all(0.05)).any_true() {
            let sparks = p.noise([x + time * 2.0, y], 0.7) * p.unit(footprint * -1.2 + 1.0);
            p.unit((ripple * 0.7 + sparks * 0.6 - chop * 0.15 + glint * 0.35 - 0.5) * 9.0) * p.unit(glint * 10.0 - 0.5)
        } else {
            p.all(0.0)
        };
        let colour = body
            .mix(p.rgb(sky.middle), mirror * 0.6)
            .plus(sky.sun_colour, glint * (glint * 0.45 + glitter * 0.8 + 0.16))
            .mix(p.rgb(light * 0.98), (self.foam + whitecaps).min(p.all(1.0)));
        let air = p.rgb(sky.horizon).plus(sky.glow, SkyView::glow::<S>(level_to_sun + up * sky.sun.z));
        air.mix(colour, clear * clear)
    }
}

impl<S: Simd> Sampled<S> for Water<'_> {
    #[inline(always)]
    fn sample(&self, p: &Lanes<S>, _: Ahead<S>) -> Words<S> {
        let (z, none) = (p.z_on(&self.planes[0]), p.all(0.0));
        let sea = Sea::<S> {
            shallow: p.unit(p.on(&self.planes[1]) * z),
            bright: p.on(&self.planes[2]) * z,
            sandy: none,
            foam: none,
        };
        p.dithered().pack(sea.colour(p, self.view, z))
    }

    #[inline(always)]
    fn finish(&self, mut pixels: Pixels<S>, sample: Words<S>) {
        if self.has_depth {
            pixels.write_depth(pixels.on(&self.planes[0]));
        }
        pixels.write(sample);
    }
}
