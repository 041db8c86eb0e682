//! A model that is a few pixels across, drawn as one box with smooth edges: its roof above, and its walls below.
//!
//! Its own triangles would cost far more, and twinkle as they fell between the pixels.

use glam::{Vec2, Vec3};

use super::Stage;
use super::figure::Figure;
use crate::raster::{Crown, DrawList, Sprite};

/// The walls are this share of its height.
const EAVES: f32 = 0.6;

impl Stage<'_> {
    pub(super) fn draw_bulk(&self, list: &mut DrawList, figure: &Figure) {
        let (bulk, sky, axes) = (&figure.model.bulk, &self.daylight.sky, figure.pose.axes());
        let middle = figure.pose.position + axes * bulk.middle * figure.scale;
        let Some((centre, z)) = self.view.locate(middle) else { return };
        let (direction, distance) = (middle - self.view.eye).normalize_and_length();
        let (away, level) = (direction.truncate() + Vec2::X * 1e-4).normalize_and_length();
        let half = bulk.half_size * (figure.scale * self.view.lens.focal / z);
        let reach = |way: Vec2| (half * (axes.transpose() * way.extend(0.0))).length();
        let walls = 2.0 * half.z * level * EAVES;
        let roof = 2.0 * (half.z * level * (1.0 - EAVES) + reach(away) * direction.z.abs());
        let side = (self.view.to_camera * away.perp().extend(0.0)).truncate().normalize_or(Vec2::NEG_X);
        let up = side.perp();

        let (sunny, haze, air) = (0.82 * self.sun_on(middle), sky.haze(middle.z, distance), sky.haze_colour(direction));
        let (level_light, flash) = (self.daylight.level(), self.flash_at(middle));
        let colour = |material: u16, to_sun: f32, to_zenith: f32, bounce: f32| -> Vec3 {
            let light = self.daylight.on(to_sun * sunny, to_zenith) + level_light * bounce + flash;
            let paint = self.dulled(figure.colour_of(&self.models.materials[usize::from(material)]));
            (paint * light * figure.brightness).lerp(air, haze)
        };
        let to_walls = (0.15 - 0.65 * away.dot(sky.sun.truncate())).max(0.0);
        list.sprite(Sprite::Crown(Crown {
            centre: centre + up * (walls - roof) / 2.0,
            up,
            radius: reach(away.perp()) + 0.05,
            tip: roof + 0.05,
            base: walls + 0.05,
            shoulder: 0.88,
            depth: 1.0 / (z - figure.model.radius * figure.scale / 2.0).max(z / 2.0),
            sunward: up,
            colours: [colour(bulk.walls, to_walls, 0.0, 0.26), colour(bulk.roof, 0.85 * sky.sun.z, 0.85, 0.1)],
        }));
    }
}
