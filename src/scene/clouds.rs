//! How the clouds look: their soft puffs, their shade, and the fog inside them.

use glam::{Vec3, ivec2, vec2};

use super::Stage;
use super::placement::{Kind, Placement};
use crate::math::{Random, hash, lerp, ramp, smoothstep, square, unit_hash};
use crate::raster::{DrawList, Outline, Puff, Sprite};
use crate::sim::Conditions;
use crate::terrain::{self, Terrain};

/// A puff fades as the eye comes from the first to the second of these many radii from its centre,
/// which hides that it is flat and caps what it costs to paint.
const FADE_RADII: (f32, f32) = (2.6, 1.3);

/// The lattice of billows has this many to a side.
const BILLOWS: i32 = 31;
const BILLOWS_APART_M: f32 = 520.0;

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
    /// It is this far from the middle of its cloud's base, in the cloud's radii.
    offset: Vec3,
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

    /// `random` must be the stream that the world's own clouds came from.
    pub fn new(terrain: &Terrain, random: &mut Random) -> Self {
        let (mut clouds, mut puffs) = (Vec::new(), Vec::new());
        for cloud in terrain::Clouds::new(terrain, random).all {
            for (centre, radius) in cloud.puffs {
                puffs.push(CloudPuff { centre, radius, offset: (centre - cloud.base) / cloud.radius });
            }
            clouds.push(Cloud { base: cloud.base, radius: cloud.radius });
        }
        Self { clouds, puffs }
    }

    /// The shade runs from 0 in the open to 1 under a cloud, along the line to the sun.
    pub fn shade_at(&self, at: Vec3, sun: Vec3) -> f32 {
        let shade = |cloud: &Cloud| {
            let through = at + sun * ((cloud.base.z - at.z) / sun.z);
            let beneath = ramp(cloud.base.z + cloud.radius, cloud.base.z, at.z);
            beneath
                * ramp(square(1.25 * cloud.radius), square(0.5 * cloud.radius), through.distance_squared(cloud.base))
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
        let shows = |it: &CloudPuff| self.weather.cumulus > 0.0 && self.view.sees(it.centre, it.radius);
        for (number, puff) in self.clouds.puffs.iter().enumerate().filter(|it| shows(it.1)) {
            placement.add(Kind::Cloud, number, puff.centre, puff.radius);
        }
    }

    pub(super) fn draw_cloud(&self, list: &mut DrawList, number: usize) {
        let (puff, light) = (&self.clouds.puffs[number], self.daylight);
        let opacity = 0.96
            * self.weather.cumulus
            * smoothstep(FADE_RADII.1, FADE_RADII.0, puff.centre.distance(self.view.eye) / puff.radius);
        // The exposure runs from 0 deep in the cloud's shade to 1 on its sunny top.
        let exposure = (0.3 + puff.offset.dot((0.3 * light.sky.sun).with_z(1.1))).clamp(0.0, 1.0);
        let colours =
            [0.45 + 0.55 * exposure, 0.55 * exposure * exposure].map(|it| light.cloud_shaded.lerp(light.cloud_lit, it));
        if let Some(shape) =
            self.puff(puff.centre, puff.radius * (0.5 + 0.5 * self.weather.cumulus), colours, opacity, number as u32)
        {
            list.sprite(Sprite::Puff(Puff { firmness: 3.4, ..shape }));
        }
    }

    /// An overcast has billows on its top, and rags of scud under it. They stand on a lattice around the eye.
    fn billow(&self, number: usize) -> Option<(Vec3, f32, u32)> {
        let (is_above, eye) = (self.daylight.hides_the_land(), self.view.eye.truncate());
        let cell = (eye / BILLOWS_APART_M).round().as_ivec2() + ivec2(number as i32 % BILLOWS, number as i32 / BILLOWS)
            - BILLOWS / 2;
        let [x, y, size, luck] = [0, 1, 2, 3].map(|it| unit_hash(20 + it, cell.x, cell.y));
        let (place, radius) = ((cell.as_vec2() + vec2(x, y) - 0.5) * BILLOWS_APART_M, lerp(150.0, 380.0, size * size));
        let height = if is_above {
            Conditions::DECK_M.1 + radius * lerp(-0.15, 0.4, luck * luck)
        } else {
            Conditions::DECK_M.0 - 380.0 * x
        };
        (is_above || luck < 0.22 * self.weather.rain).then(|| (place.extend(height), radius, hash(0, cell.x, cell.y)))
    }

    pub(super) fn place_billows(&self, placement: &mut Placement) {
        let count = if self.weather.overcast > 0.9 && self.soil.detail.has_trimmings { BILLOWS * BILLOWS } else { 0 };
        for number in 0..count as usize {
            if let Some((centre, radius, _)) = self.billow(number).filter(|it| self.view.sees(it.0, it.1)) {
                placement.add(Kind::Billow, number, centre, radius);
            }
        }
    }

    pub(super) fn draw_billow(&self, list: &mut DrawList, number: usize) {
        let (Some((centre, radius, name)), light) = (self.billow(number), self.daylight) else { return };
        let (distance, reach) = (centre.distance(self.view.eye), (BILLOWS / 2 - 1) as f32 * BILLOWS_APART_M);
        let opacity = ramp(0.9, 1.0, self.weather.overcast)
            * smoothstep(FADE_RADII.1, FADE_RADII.0, distance / radius)
            * ramp(reach, 0.6 * reach, distance);
        let (colours, opacity, firmness) = match light.hides_the_land() {
            true => ([light.cloud_lit, light.cloud_shaded.lerp(light.cloud_lit, 0.15)], 0.95 * opacity, 2.0),
            false => ([light.cloud_shaded * 1.1, light.cloud_shaded * 0.85], 0.5 * opacity, 0.9),
        };
        if let Some(shape) = self.puff(centre, radius, colours, opacity, name) {
            list.sprite(Sprite::Puff(Puff { firmness, ..shape }));
        }
    }

    /// Draws fog over the world and under the cockpit, while the eye is in a cloud.
    pub(super) fn draw_fog(&self, list: &mut DrawList) {
        let (fog, half) =
            (self.weather.cumulus * self.clouds.fog_at(self.view.eye), self.view.lens.size.as_vec2() / 2.0);
        if fog > 0.0 {
            let colour = self.daylight.cloud_shaded.lerp(self.daylight.cloud_lit, 0.65).extend(0.9 * fog);
            // What is within a wingspan or two stays clear.
            list.sprite(Sprite::Outline(Outline {
                depth: 1.0 / 45.0,
                ..Outline::panel(half, half + 2.0, 0.0, colour)
            }));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cloud_shades_what_is_behind_it_and_not_what_is_between_it_and_the_sun() {
        let (base, sun) = (Vec3::Z * 1200.0, Vec3::new(0.6, 0.0, 0.8));
        let clouds = Clouds { clouds: vec![Cloud { base, radius: 300.0 }], puffs: Vec::new() };
        assert_eq!([-900.0, 900.0].map(|along| clouds.shade_at(base + sun * along, sun)), [1.0, 0.0]);
    }
}
