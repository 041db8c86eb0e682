//! How the clouds look: their soft puffs, their shade, and the fog inside them.

use glam::Vec3;

use super::Stage;
use super::placement::{Kind, Placement};
use crate::math::{Random, ramp, smoothstep, square};
use crate::raster::{DrawList, Outline, Puff, Sprite};
use crate::sim::Conditions;
use crate::terrain::{self, Terrain};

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
        // Only what reaches the eye's side of a whole overcast can show.
        let (base, top) = Conditions::DECK_M;
        let shows = |it: &CloudPuff| {
            let is_beyond =
                if self.view.eye.z < base { it.centre.z - it.radius > base } else { it.centre.z + it.radius < top };
            self.weather.cumulus > 0.0
                && !(is_beyond && self.weather.overcast == 1.0)
                && self.view.sees(it.centre, it.radius)
        };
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
            list.sprite(Sprite::Puff(Puff { firmness: 2.3, ..shape }));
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
