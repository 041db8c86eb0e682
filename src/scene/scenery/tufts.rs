//! Grass and stones around a low camera. They stream past in the last metres, so that a landing can be judged by eye.

use glam::{IVec2, Vec3, ivec2, vec2, vec3};

use crate::math::{lerp, ramp, unit_hash};
use crate::raster::{Crown, DrawList, Sprite};
use crate::scene::Stage;
use crate::terrain::{TILE_M, corner_position};

const APART_M: f32 = 2.0;
const SEEN_M: f32 = 52.0;

#[derive(Clone, Copy, PartialEq)]
enum Tuft {
    Grass,
    Flower,
    Stone,
}

impl Stage<'_> {
    pub(in crate::scene) fn draw_tufts(&self, list: &mut DrawList, tile: IVec2) {
        let (eye, corner) = (self.view.eye, corner_position(tile));
        let [low, high] =
            [-SEEN_M, SEEN_M].map(|it| ((eye.truncate() + it).clamp(corner, corner + TILE_M) / APART_M).as_ivec2());
        if low.cmpge(high).any() || !self.soil.detail.has_trimmings || self.land.terrain.clearance(eye) > SEEN_M {
            return;
        }
        let look = self.land.look_at(eye.truncate());
        let (light, is_barren) =
            (self.daylight.on(look.to_sun * look.sunny, 1.0), look.colour.x > look.colour.y || look.colour.z > 0.6);
        for place in (low.y..high.y).flat_map(|y| (low.x..high.x).map(move |x| ivec2(x, y))) {
            let [x, y, luck] = [0, 1, 2].map(|it| unit_hash(it, place.x, place.y));
            let at = (place.as_vec2() + vec2(x, y)) * APART_M;
            if luck > if is_barren { 0.12 } else { 0.55 } || !self.view.sees(at.extend(look.height), 20.0) {
                continue;
            }
            let foot = at.extend(self.land.terrain.height(at));
            let size = lerp(0.14, 0.36, x) * ramp(SEEN_M, 0.55 * SEEN_M, foot.distance(eye));
            let Some((centre, z)) = self.view.locate(foot).filter(|it| it.1 > 2.0 && size > 0.0 && foot.z > 5.0) else {
                continue;
            };
            if !self.view.sees(foot, 0.5) || self.scenery.markings.cover(at) {
                continue;
            }
            let tuft = match luck {
                _ if is_barren || luck < 0.015 => Tuft::Stone,
                0.51.. => Tuft::Flower,
                _ => Tuft::Grass,
            };
            let (colour, (wide, tall), blades) = match tuft {
                Tuft::Stone => (self.soil.rock, (0.6, 0.5), 0..1),
                Tuft::Flower => (vec3(1.0, 0.95, lerp(0.2, 0.95, y.round())), (0.16, 0.16), 0..1),
                Tuft::Grass => (look.colour.lerp(self.soil.woods, lerp(-0.25, 0.6, y)), (0.13, 1.0), -1..2),
            };
            let (pixels, lean) = (size * self.view.lens.focal / z, self.view.to_camera * Vec3::Z);
            let up = lean.truncate().normalize_or(vec2(0.0, -1.0));
            for blade in blades {
                let up = (up + up.perp() * 0.5 * blade as f32).normalize();
                list.sprite(Sprite::Crown(Crown {
                    centre: centre + up * pixels * f32::from(tuft == Tuft::Flower) * 0.6,
                    up,
                    radius: (wide * pixels).max(0.3),
                    tip: (tall * pixels).max(0.3),
                    base: (0.16 * pixels).max(0.3),
                    shoulder: if tall < 1.0 { 0.68 } else { 0.5 },
                    depth: 1.0 / (0.93 * z),
                    sunward: up.perp(),
                    colours: [colour * light * 0.85, colour * light * 1.08],
                }));
            }
        }
    }
}
