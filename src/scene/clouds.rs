//! The sky's furniture: heaps of soft puffs that stand still, and stars.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec2, vec3};
use rand::RngExt;

use super::Stage;
use super::placement::{Kind, Placement};
use crate::math::{Random, direction_of, in_ball, lerp, ramp, smoothstep, square, unit_hash};
use crate::raster::{DrawList, Outline, Puff, Sprite};
use crate::terrain::Terrain;

const CLOUDS: usize = 70;
const PUFFS: usize = 13;
const STARS: i32 = 1400;
/// A puff fades as the eye comes from the first to the second of these many radii from its centre,
/// which hides that it is flat and caps what it costs to paint.
const FADE_RADII: (f32, f32) = (2.6, 1.3);

#[derive(Debug)]
struct Cloud {
    /// The middle of its flat base.
    base: Vec3,
    radius: f32,
}

#[derive(Debug)]
struct CloudPuff {
    centre: Vec3,
    radius: f32,
    /// From 0 deep in the cloud's shade to 1 on its sunny top.
    exposure: f32,
}

#[derive(Debug)]
pub struct Clouds {
    clouds: Vec<Cloud>,
    puffs: Vec<CloudPuff>,
}

impl Clouds {
    #[cfg(test)]
    pub fn inside_one(&self) -> Vec3 {
        self.puffs[0].centre
    }

    pub fn new(terrain: &Terrain, sun: Vec3, random: &mut Random) -> Self {
        let (mut clouds, mut puffs) = (Vec::new(), Vec::new());
        for number in 0..CLOUDS {
            // A sunflower's spiral, thinning outwards, spreads them with no clumps.
            let out = 1500.0 + 21_000.0 * libm::powf(number as f32 / CLOUDS as f32, 0.8);
            let place = direction_of(number as f32 * 2.4) * out + in_ball(random).truncate() * 900.0;
            let radius = random.random_range(260.0..520.0) * (1.0 + out / 16_000.0);
            let base = place.extend(f32::max(random.random_range(1150.0..1700.0), terrain.ceiling(place) + 250.0));
            let long = direction_of(random.random_range(0.0..TAU));
            for puff in 0..PUFFS {
                let out = (puff as f32 / PUFFS as f32).sqrt();
                let offset = long.rotate(direction_of(puff as f32 * 2.4) * vec2(1.35, 0.75)) * out * radius;
                let size = radius * lerp(0.52, 0.27, out) * random.random_range(0.85..1.15);
                let lift = if puff % 3 == 1 { radius * 0.34 * (1.0 - out * out) } else { 0.0 };
                let centre = base + offset.extend(0.55 * size + lift);
                let exposure = 0.3 + 1.1 * (centre.z - base.z) / radius + 0.3 * offset.dot(sun.truncate()) / radius;
                puffs.push(CloudPuff { centre, radius: size, exposure: exposure.clamp(0.0, 1.0) });
            }
            clouds.push(Cloud { base, radius });
        }
        Self { clouds, puffs }
    }

    /// From 0 in the open to 1 under a cloud, along the line to the sun.
    pub fn shade_at(&self, at: Vec3, sun: Vec3) -> f32 {
        let shade = |cloud: &Cloud| {
            let through = at + sun * ((cloud.base.z - at.z) / sun.z);
            ramp(square(1.25 * cloud.radius), square(0.5 * cloud.radius), through.distance_squared(cloud.base))
        };
        self.clouds.iter().map(shade).fold(0.0, f32::max)
    }

    /// How much of the view is lost in cloud, from 0 to 1.
    fn fog_at(&self, eye: Vec3) -> f32 {
        let thickness = |puff: &CloudPuff| {
            ramp(square(1.3 * puff.radius), square(0.5 * puff.radius), puff.centre.distance_squared(eye))
        };
        self.puffs.iter().map(thickness).fold(0.0, f32::max)
    }
}

impl Stage<'_> {
    pub(super) fn place_clouds(&self, placement: &mut Placement) {
        for (number, puff) in
            self.clouds.puffs.iter().enumerate().filter(|(_, it)| self.view.sees(it.centre, it.radius))
        {
            placement.add(Kind::Cloud, number, puff.centre, puff.radius);
        }
    }

    pub(super) fn draw_cloud(&self, list: &mut DrawList, number: usize) {
        let (puff, light) = (&self.clouds.puffs[number], self.daylight);
        let opacity = 0.96 * smoothstep(FADE_RADII.1, FADE_RADII.0, puff.centre.distance(self.view.eye) / puff.radius);
        let colours = [0.45 + 0.55 * puff.exposure, 0.55 * puff.exposure * puff.exposure]
            .map(|it| light.cloud_shaded.lerp(light.cloud_lit, it));
        if let Some(shape) = self.puff(puff.centre, puff.radius, colours, opacity, number as u32) {
            list.sprite(Sprite::Puff(Puff { firmness: 2.3, ..shape }));
        }
    }

    /// `colours` are of the lit side and the shaded one, before haze. `name` chooses the lumps.
    pub(super) fn puff(&self, at: Vec3, radius_m: f32, colours: [Vec3; 2], opacity: f32, name: u32) -> Option<Puff> {
        let (centre, z) = self.view.locate(at).filter(|&(_, z)| opacity > 0.01 && z > 0.3 * radius_m)?;
        let (direction, distance) = (at - self.view.eye).normalize_and_length();
        let sky = &self.daylight.sky;
        let [lit, shaded] = colours.map(|it| sky.through_haze(it, direction, distance));
        let towards_light = self.view.to_camera * (Vec3::Z + 0.6 * sky.sun).reject_from_normalized(direction);
        Some(Puff {
            centre,
            radius: radius_m * self.view.lens.focal / (z * distance).sqrt(),
            depth: 1.0 / (z - 0.25 * radius_m),
            softness_m: 0.6 * radius_m,
            top: towards_light.truncate().normalize_or(Vec2::NEG_Y),
            lit,
            shaded,
            opacity,
            firmness: 1.3,
            lumps: vec2(unit_hash(name, 1, 0), unit_hash(name, 2, 0)),
        })
    }

    /// Over the world and under the cockpit, while the eye is in a cloud.
    pub(super) fn draw_fog(&self, list: &mut DrawList) {
        let (fog, half) = (self.clouds.fog_at(self.view.eye), self.view.lens.size.as_vec2() / 2.0);
        if fog > 0.0 {
            let colour = self.daylight.cloud_shaded.lerp(self.daylight.cloud_lit, 0.65).extend(0.9 * fog);
            // What is within a wingspan or two stays clear.
            list.sprite(Sprite::Outline(Outline {
                depth: 1.0 / 45.0,
                ..Outline::panel(half, half + 2.0, 0.0, colour)
            }));
        }
    }

    pub(super) fn draw_stars(&self, list: &mut DrawList) {
        let showing = ramp(0.5, 1.0, self.daylight.darkness);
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
        let facing = ramp(0.72, 0.95, towards.z) * (1.0 - self.daylight.darkness.powi(2));
        if facing > 0.0 {
            let above_land = |step: i32| {
                let at = eye + sky.sun * 150.0 * step as f32;
                ramp(0.0, 3.0 * step as f32, self.land.terrain.clearance(at))
            };
            let strength =
                facing * (1..60).map(above_land).fold(1.0, f32::min) * (1.0 - self.clouds.shade_at(eye, sky.sun));
            let sun = lens.pixel_of(towards);
            list.sprite(Sprite::Glow {
                centre: sun,
                radius: 0.3 * lens.focal,
                depth: f32::INFINITY,
                colour: sky.sun_colour * 0.17 * strength,
            });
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
