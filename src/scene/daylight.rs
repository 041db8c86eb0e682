//! The light and the colours of the air at each time of day.

use glam::{Vec3, vec3};

use crate::assets::{Colour, Landscape, TimeOfDay};
use crate::math::direction_of;
use crate::math::trig;
use crate::raster::Sky;

#[derive(Clone, Copy, Debug)]
pub struct Daylight {
    pub sky: Sky,
    /// The light on a surface that faces the sun.
    pub sunlight: Vec3,
    /// The light on a surface that faces up, in the shade.
    pub skylight: Vec3,
    pub cloud_lit: Vec3,
    pub cloud_shaded: Vec3,
    /// How much lamps and stars show, from 0 by day to 1 at night.
    pub darkness: f32,
}

impl Daylight {
    pub fn at(time: TimeOfDay, landscape: &Landscape) -> Self {
        // The sun's bearing and height in degrees; zenith, middle, horizon, glow, sun, lit and shaded cloud.
        let (sun, colours, sunlight, skylight, darkness) = match time {
            TimeOfDay::Dawn => (
                (100.0, 13.0),
                [0x3c62a8, 0x8fb0d8, 0xcfc2cc, 0x3c2c00, 0xffe2b0, 0xffe9d8, 0xa9a2c0],
                vec3(1.1, 0.86, 0.58),
                vec3(0.47, 0.5, 0.62),
                0.25,
            ),
            TimeOfDay::Day => (
                (235.0, 34.0),
                [0x2460bc, 0x62a6e8, 0xbcd8ec, 0x322006, 0xfff4d8, 0xfffdf8, 0xb0bfd8],
                vec3(0.88, 0.77, 0.56),
                vec3(0.47, 0.53, 0.65),
                0.0,
            ),
            TimeOfDay::Dusk => (
                (265.0, 8.0),
                [0x27336e, 0x6e74ac, 0xb48c9c, 0x602c00, 0xffb868, 0xffbe94, 0x7c6890],
                vec3(1.45, 0.8, 0.36),
                vec3(0.52, 0.46, 0.56),
                0.55,
            ),
            TimeOfDay::Night => (
                (160.0, 30.0),
                [0x08102a, 0x14244e, 0x2a3c64, 0x0c1018, 0x8898b8, 0x66779f, 0x273458],
                vec3(0.22, 0.29, 0.46),
                vec3(0.19, 0.24, 0.42),
                1.0,
            ),
        };
        let [zenith, middle, horizon, glow, sun_colour, cloud_lit, cloud_shaded] = colours.map(|it| Colour::hex(it).0);
        let (rise, reach) = trig::sin_cos(f32::to_radians(sun.1));
        let sun = (direction_of(f32::to_radians(sun.0)) * reach).extend(rise);
        let on_water = skylight + sunlight * rise;
        let (deep_water, shallow_water) = (landscape.deep_water.0 * on_water, landscape.shallow_water.0 * on_water);
        let sky = Sky { sun, zenith, middle, horizon, glow, sun_colour, deep_water, shallow_water, haze_m: 36_000.0 };
        Self { sky, sunlight, skylight, cloud_lit, cloud_shaded, darkness }
    }

    /// The light on a surface with these cosines to the sun and to the zenith.
    #[inline]
    pub fn on(&self, to_sun: f32, to_zenith: f32) -> Vec3 {
        self.skylight * (0.88 + 0.17 * to_zenith) + self.sunlight * to_sun.max(0.0)
    }

    pub fn lamps_are_lit(&self) -> bool {
        self.darkness > 0.4
    }

    /// The light on level ground.
    pub fn level(&self) -> Vec3 {
        self.on(self.sky.sun.z, 1.0)
    }
}
