//! The light and the colours of the air, at one hour, in one weather, and from one height.

use glam::{Vec2, Vec3, vec3};

use super::hours::Hour;
use crate::assets::{Growth, Region, TimeOfDay};
use crate::math::{lerp, ramp};
use crate::raster::{Deck, Detail, Sky, Soil};
use crate::sim::Conditions;
use crate::view::Snapshot;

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
    pub fn new(hour: &Hour, region: &Region, snapshot: &Snapshot, eye: Vec3) -> Self {
        let ([zenith, middle, horizon, glow, sun_colour, cloud_lit, cloud_shaded], weather) =
            (hour.colours, snapshot.conditions());
        let tint = region.haze.0 / Hour::of(TimeOfDay::Day).colours[2];
        let sky = Sky {
            sun: hour.sun(),
            zenith,
            middle: middle * Vec3::ONE.lerp(tint, 0.3),
            horizon: horizon * tint,
            glow,
            sun_colour,
            deep_water: Vec3::ZERO,
            shallow_water: Vec3::ZERO,
            haze_m: lerp(56_000.0, 36_000.0, weather.cumulus),
            clarity: lerp(10.0, 7.0, weather.cumulus),
            fog_per_m: weather.fog / 620.0,
            fog_top_m: Conditions::FOG_TOP_M,
            eye_m: eye.z,
            whitecaps: ramp(3.0, 11.0, weather.gale_mps),
            deck: None,
        };
        let mut light = Self {
            sky,
            sunlight: hour.sunlight,
            skylight: hour.skylight,
            cloud_lit,
            cloud_shaded,
            darkness: hour.darkness,
        };
        let drift = snapshot.setting.breeze.truncate() * (snapshot.seconds % 36_000.0) as f32 * 3.0;
        if weather.overcast > 0.0 {
            light.cloud_over(&weather, drift);
        } else if weather.cumulus < 1.0 {
            let cover = 0.26 * (1.0 - weather.cumulus) * (1.0 - weather.fog) * ramp(5000.0, 4000.0, eye.z);
            light.sky.deck =
                Some(Deck { above_m: (6000.0 - eye.z).max(1000.0), cover, lit: cloud_lit, shaded: cloud_lit, drift });
        }
        light.befog(weather.fog, tint);
        let on_water = light.skylight + light.sunlight * light.sky.sun.z;
        let dull = |water: Vec3| water.lerp(grey(water), 0.5 * light.gloom(&weather)) * on_water;
        (light.sky.deep_water, light.sky.shallow_water) = (dull(region.deep_water.0), dull(region.shallow_water.0));
        light
    }

    /// It is 1 under a full overcast, and 0 above it.
    pub fn gloom(&self, weather: &Conditions) -> f32 {
        weather.overcast * ramp(Conditions::DECK_M.1, Conditions::DECK_M.0, self.sky.eye_m)
    }

    fn cloud_over(&mut self, weather: &Conditions, drift: Vec2) {
        let (gloom, (base, top), eye_m) = (self.gloom(weather), Conditions::DECK_M, self.sky.eye_m);
        let (fair, dim) = (*self, 1.0 - 0.24 * weather.rain - 0.2 * weather.thunder);
        let slate = fair.cloud_shaded.lerp(fair.cloud_lit, 0.2);
        let slate = slate.lerp(grey(slate), 0.45) * dim;
        let sky = &mut self.sky;
        for colour in [&mut sky.zenith, &mut sky.middle, &mut sky.horizon] {
            *colour = colour.lerp(slate, gloom);
        }
        (sky.glow, sky.sun_colour) = (sky.glow * (1.0 - 0.75 * gloom), sky.sun_colour * (1.0 - gloom));
        sky.haze_m = 1.0 / lerp(1.0 / sky.haze_m, lerp(1.0 / 20_000.0, 1.0 / 6000.0, weather.rain), gloom);
        self.sunlight *= 1.0 - gloom * lerp(0.76, 0.86, weather.rain);
        self.skylight =
            self.skylight.lerp(fair.level().lerp(grey(fair.level()), 0.6) * vec3(0.74, 0.77, 0.83) * dim, gloom);
        self.cloud_lit = self.cloud_lit.lerp(slate, gloom);
        self.cloud_shaded = self.cloud_shaded.lerp(slate * 0.66, gloom);
        self.darkness = self.darkness.max(0.45 * gloom * weather.thunder);
        let (above_m, lit, shaded) = match eye_m < base.midpoint(top) {
            true => ((base - eye_m).max(40.0), slate * 1.16, slate * lerp(0.74, 0.5, weather.rain)),
            false => ((top - eye_m).min(-40.0), fair.cloud_lit, fair.cloud_shaded),
        };
        // From above, a sheet that is still forming is a veil over the land.
        sky.deck = (above_m > 0.0 || weather.overcast == 1.0).then_some(Deck {
            above_m,
            cover: weather.overcast,
            lit,
            shaded,
            drift,
        });
        let inside = weather.overcast * ramp(base - 70.0, base + 30.0, eye_m) * ramp(top + 50.0, top - 40.0, eye_m);
        sky.haze_m *= (130.0 / sky.haze_m).powf(inside);
        sky.clarity *= (1.0 - inside).powi(3);
        sky.horizon = sky
            .horizon
            .lerp(slate.lerp(fair.cloud_lit, 0.85 * (1.0 - gloom)), inside.max(0.5 * (weather.overcast - gloom)));
        sky.sun_colour *= 1.0 - 0.8 * inside;
    }

    fn befog(&mut self, fog: f32, tint: Vec3) {
        let (depth, sky) = (fog * ramp(Conditions::FOG_TOP_M, 0.0, self.sky.eye_m), &mut self.sky);
        sky.horizon = sky.horizon.lerp(self.cloud_shaded.lerp(self.cloud_lit, 0.6) * Vec3::ONE.lerp(tint, 0.5), fog);
        sky.clarity /= 1.0 + 30.0 * depth * depth;
        sky.glow *= 1.0 - 0.5 * fog;
        self.skylight += self.sunlight * (0.5 * depth * sky.sun.z);
        self.sunlight *= 1.0 - 0.6 * depth;
        self.darkness = self.darkness.max(0.45 * ramp(0.0, 0.3, depth));
    }

    /// Lights everything up by a strike of lightning, from 0 to 1.
    pub fn flash(&mut self, strength: f32) {
        let flash = vec3(0.8, 0.85, 1.0) * strength;
        self.skylight += 0.42 * flash;
        self.sky.horizon += 0.2 * flash;
        (self.cloud_lit, self.cloud_shaded) = (self.cloud_lit + 0.4 * flash, self.cloud_shaded + 0.15 * flash);
        if let Some(deck) = &mut self.sky.deck {
            (deck.lit, deck.shaded) = (deck.lit + 0.5 * flash, deck.shaded + 0.08 * flash);
        }
    }

    /// Whether the eye is above or in a sheet of cloud that hides all the land.
    pub fn hides_the_land(&self) -> bool {
        self.sky.deck.is_some_and(|it| it.above_m < 0.0)
    }

    pub fn soil(&self, region: &Region, growth: &Growth, detail: &'static Detail) -> Soil {
        Soil {
            sunlight: self.sunlight,
            skylight: self.on(0.0, 1.0),
            crops: region.crops.0,
            woods: region.woods.0,
            rock: region.rock.0,
            sand: region.sand.0,
            field_m: growth.field_m.min_element(),
            bare_from_m: 0.8 * growth.tree_line_m.max(400.0),
            snow_line_m: region.snow_line_m,
            dunes: region.dunes,
            strata: region.strata,
            detail,
        }
    }

    /// The light on a surface with these cosines to the sun and to the zenith.
    #[inline]
    pub fn on(&self, to_sun: f32, to_zenith: f32) -> Vec3 {
        self.skylight * (0.88 + 0.17 * to_zenith) + self.sunlight * crate::math::larger(to_sun, 0.0)
    }

    pub fn lamps_are_lit(&self) -> bool {
        self.darkness > 0.4
    }

    /// The light on level ground.
    pub fn level(&self) -> Vec3 {
        self.on(self.sky.sun.z, 1.0)
    }
}

fn grey(colour: Vec3) -> Vec3 {
    Vec3::splat(colour.dot(vec3(0.3, 0.55, 0.15)))
}
