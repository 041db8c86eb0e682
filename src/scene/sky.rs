//! Stars, and the sun's glare.

use std::f32::consts::TAU;

use glam::vec3;

use super::Stage;
use crate::math::direction_of;
use crate::math::{ramp, unit_hash};
use crate::raster::{DrawList, Glow, Outline, Sprite};

const STARS: i32 = 1400;

impl Stage<'_> {
    pub(super) fn draw_stars(&self, list: &mut DrawList) {
        let showing = ramp(0.5, 1.0, self.daylight.darkness)
            * (1.0 - self.daylight.gloom(&self.weather))
            * ramp(0.5, 4.0, self.daylight.sky.clarity);
        for star in (0..STARS).take_while(|_| showing > 0.0) {
            let [bearing, up, size] = [0, 1, 2].map(|it| unit_hash(7, star, it));
            let at = self.view.to_camera * (direction_of(TAU * bearing) * (1.0 - up * up).sqrt()).extend(up);
            if at.z > 0.1 {
                let colour = vec3(0.8 + 0.2 * bearing, 0.88, 1.0)
                    .extend(showing * (0.25 + 0.75 * size * size) * ramp(0.02, 0.25, up));
                let radius = (0.55 + 0.9 * size.powi(6)) * (self.view.lens.focal / 900.0).max(1.0);
                list.sprite(Sprite::Outline(Outline::disc(self.view.lens.pixel_of(at), radius, colour)));
            }
        }
    }

    /// The dazzle of the sun in the lens, unless a hill or a cloud is in the way.
    pub(super) fn draw_glare(&self, list: &mut DrawList) {
        let (sky, eye, lens) = (&self.daylight.sky, self.view.eye, &self.view.lens);
        let towards = self.view.to_camera * sky.sun;
        let facing = ramp(0.72, 0.95, towards.z) * (1.0 - self.daylight.darkness.powi(2)) * sky.sun_colour.x;
        if facing > 0.0 {
            let above_land = |step: i32| {
                let at = eye + sky.sun * 150.0 * step as f32;
                ramp(0.0, 3.0 * step as f32, self.land.terrain.clearance(at))
            };
            let strength = facing
                * (1..60).map(above_land).fold(1.0, f32::min)
                * (1.0 - self.weather.cumulus * self.clouds.shade_at(eye, sky.sun));
            let sun = lens.pixel_of(towards);
            list.sprite(Sprite::Glow(Glow {
                centre: sun,
                radius: 0.3 * lens.focal,
                depth: f32::INFINITY,
                colour: sky.sun_colour * 0.17 * strength,
            }));
            for (along, radius, tint) in [
                (0.55, 0.022, vec3(1.0, 0.9, 0.6)),
                (1.35, 0.05, vec3(0.7, 1.0, 0.8)),
                (1.7, 0.03, vec3(1.0, 0.7, 0.6)),
            ] {
                list.sprite(Sprite::Outline(Outline::disc(
                    sun.lerp(lens.centre, along),
                    radius * lens.focal,
                    tint.extend(0.07 * strength),
                )));
            }
        }
    }
}
