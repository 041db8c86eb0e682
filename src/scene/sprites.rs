//! Lines, lights and puffs, from their places in the world to the picture.

use glam::{Vec2, Vec3, Vec4, vec2};

use super::Stage;
use crate::math::{ramp, unit_hash};
use crate::raster::{DrawList, Glow, Outline, Puff, Sprite};

impl Stage<'_> {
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

    /// A smooth line `width` pixels wide, as if it were `behind_m` further off than its middle.
    pub(super) fn draw_line(&self, list: &mut DrawList, ends: [Vec3; 2], width: f32, colour: Vec4, behind_m: f32) {
        const NEAREST_M: f32 = 1.0;
        let [mut near, mut far] = ends.map(|end| self.view.camera_space(end));
        if near.z > far.z {
            (near, far) = (far, near);
        }
        if far.z > NEAREST_M {
            let near = near.lerp(far, ramp(near.z, far.z + 1e-3, NEAREST_M));
            let [from, to]: [Vec2; 2] = [near, far].map(|end| self.view.lens.pixel_of(end));
            let depth = 1.0 / ((near.z + far.z) / 2.0 + behind_m);
            list.sprite(Sprite::Outline(Outline { depth, ..Outline::line(from, to, width, colour) }));
        }
    }

    /// A light that is never smaller than `least_pixels` in radius.
    pub(super) fn draw_glow(&self, list: &mut DrawList, at: Vec3, radius_m: f32, least_pixels: f32, colour: Vec3) {
        if let Some((centre, z)) = self.view.locate(at) {
            // Lights carry further through haze than colours do.
            let colour = colour * (1.0 - self.daylight.sky.haze(at.z, 0.3 * z));
            let radius = (radius_m * self.view.lens.focal / z).min(self.view.lens.focal / 3.0).max(least_pixels);
            list.sprite(Sprite::Glow(Glow { centre, radius, depth: 1.0 / (0.97 * z - radius_m).max(0.1), colour }));
        }
    }
}
