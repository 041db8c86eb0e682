//! Rain in the air and on the canopy, lightning, and a sheet of cloud that is still forming.

use glam::{IVec2, Vec2, Vec3, ivec2, vec2, vec3};

use super::Stage;
use crate::math::{direction_of, lerp, ramp, unit_hash};
use crate::raster::{DrawList, Facing, Outline, Paint, Sprite};
use crate::sim::{Conditions, Situation};
use crate::view::Lightning;

/// The rain is the same in every cube of this size, and only the one around the eye is drawn.
const SHOWER_M: f32 = 44.0;
const DROPS: f32 = 4200.0;
const FALL_MPS: f32 = 11.0;
/// A drop is drawn as its path over this time.
const EXPOSURE_S: f32 = 0.024;
const CANOPY_DROPS: f32 = 300.0;

impl Stage<'_> {
    fn rain_here(&self) -> f32 {
        self.weather.rain * self.daylight.gloom(&self.weather)
    }

    pub(super) fn draw_rain(&self, list: &mut DrawList) {
        let (eye, count) = (self.view.eye, DROPS * self.rain_here() * self.soil.detail.rain);
        if count < 1.0 {
            return;
        }
        // A camera that is close to an aircraft is moving with it.
        let carrier = self.snapshot.aircraft.iter().find(|it| it.shows() && it.pose.position.distance(eye) < 40.0);
        let velocity = (self.snapshot.setting.breeze * 1.5).with_z(-FALL_MPS);
        let streak = (velocity - carrier.map_or(Vec3::ZERO, |it| it.velocity)) * EXPOSURE_S + velocity * 0.03;
        let fallen = ((velocity.as_dvec3() * self.snapshot.seconds) % f64::from(SHOWER_M)).as_vec3();
        let colour = self.daylight.sky.horizon * 1.15 + 0.12;
        for drop in 0..count as i32 {
            let start = Vec3::from_array([0, 1, 2].map(|it| unit_hash(11, drop, it))) * SHOWER_M;
            let offset = (start + fallen - eye).rem_euclid(Vec3::splat(SHOWER_M)) - SHOWER_M / 2.0;
            let opacity = 0.55 * ramp(SHOWER_M / 2.0, 9.0, offset.length()) * ramp(2.0, 5.0, offset.length());
            if opacity > 0.02 && self.view.sees(eye + offset, 1.0) {
                let [from, to] = [offset, offset - streak].map(|it| self.view.lens.project(self.view.to_camera * it));
                list.hairline([&from, &to], 1.0, colour.extend(opacity));
            }
        }
    }

    /// Drops land on the glass, and the slipstream drives them away from the nose. Standing still, they run down.
    pub(super) fn draw_wet_canopy(&self, list: &mut DrawList) {
        let (Some((id, head)), Some(view)) = (self.camera.aboard, self.camera.viewpoint_aboard(self.view.lens.size))
        else {
            return;
        };
        let pace = ramp(5.0, 70.0, self.snapshot.aircraft(id).airspeed());
        for drop in 0..(CANOPY_DROPS * self.rain_here()) as i32 {
            let life = self.snapshot.seconds * f64::from(0.35 + 0.4 * unit_hash(12, drop, 0))
                + f64::from(unit_hash(12, drop, 1));
            let ([bearing, off_nose, size], age) =
                ([0, 1, 2].map(|it| unit_hash(life as u32, drop, it)), life.fract() as f32);
            let outward = direction_of(4.4 * (bearing - 0.5));
            let at = |age: f32| {
                let angle = 0.1 + 1.3 * off_nose + pace * (0.1 + 0.5 * size) * age * age;
                let sideways = outward * angle.sin() - Vec2::Y * (1.0 - pace) * 0.15 * size * age * age;
                view.locate(head.position + vec3(angle.cos(), sideways.x, sideways.y))
                    .filter(|it| it.1 > 0.3)
                    .map(|it| it.0)
            };
            let (Some(tail), Some(centre)) = (at((age - 0.3).max(0.0)), at(age)) else { continue };
            let (radius, opacity) =
                (lerp(0.0035, 0.0095, size * size) * view.lens.focal, ramp(1.0, 0.75, age) * ramp(0.0, 0.03, age));
            let (light, dark) = (self.daylight.sky.horizon * 1.2 + 0.15, self.daylight.cloud_shaded * 0.55);
            list.sprite(Sprite::Outline(Outline::line(tail, centre, 1.7 * radius, light.extend(0.16 * opacity))));
            list.sprite(Sprite::Outline(Outline::disc(centre, radius, dark.extend(0.2 * opacity))));
            list.sprite(Sprite::Outline(Outline::disc(
                centre + vec2(0.05, 0.15) * radius,
                0.8 * radius,
                light.extend(0.45 * opacity),
            )));
        }
    }

    pub(super) fn draw_lightning(&self, list: &mut DrawList) {
        for strike in Lightning::recent(self.snapshot, self.view.eye.truncate()).filter(|it| it.brightness() > 0.0) {
            let top = strike.ground.with_z(Conditions::DECK_M.0);
            let trunk = jagged([top, strike.ground], 22, ivec2(strike.number, 0));
            for (fork, &from) in (1..).zip(trunk.iter().skip(3).step_by(4).take(3)) {
                let reach = direction_of(9.0 * unit_hash(13, strike.number, fork)).extend(-1.3)
                    * 0.2
                    * (top.z - strike.ground.z);
                self.draw_bolt(
                    list,
                    &jagged([from, from + reach], 8, ivec2(strike.number, fork)),
                    0.45 * strike.brightness(),
                );
            }
            self.draw_bolt(list, &trunk, strike.brightness());
            self.draw_glow(list, top - Vec3::Z * 60.0, 700.0, 0.0, vec3(0.5, 0.55, 0.75) * strike.brightness());
        }
    }

    fn draw_bolt(&self, list: &mut DrawList, path: &[Vec3], strength: f32) {
        let width = self.view.lens.focal / 450.0 * (0.4 + strength);
        for (width, colour) in
            [(4.0 * width, vec3(0.6, 0.65, 1.0).extend(0.2 * strength)), (width, Vec3::ONE.extend(strength.sqrt()))]
        {
            for pair in path.windows(2) {
                self.draw_line(list, [pair[0], pair[1]], width, colour, 0.0);
            }
        }
    }

    /// From above, an overcast that is not whole yet is a veil over the land.
    pub(super) fn draw_forming_deck(&self, list: &mut DrawList) {
        if self.weather.overcast > 0.0 && self.daylight.sky.deck.is_none() {
            let middle = self.view.eye.with_z(Conditions::DECK_M.1.min(self.view.eye.z - 40.0));
            let corners = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]
                .map(|it| self.view.project(middle + (it * 200_000.0).extend(0.0)));
            let veil = Paint::Veil(
                self.daylight.cloud_shaded.lerp(self.daylight.cloud_lit, 0.5).extend(self.weather.overcast),
            );
            for [a, b, c] in [[0, 1, 2], [0, 2, 3]] {
                list.triangle([&corners[a], &corners[b], &corners[c]], Facing::Both, || (veil, [[]; 3]));
            }
        }
    }
}

/// A path in this many steps, which wanders between its ends.
fn jagged([from, to]: [Vec3; 2], steps: i32, name: IVec2) -> Vec<Vec3> {
    let mut wander = Vec2::ZERO;
    let point = |step: i32| {
        let (share, kink) =
            (step as f32 / steps as f32, [0, 1].map(|it| unit_hash(name.x as u32, step, 2 * name.y + it) - 0.5));
        wander += Vec2::from(kink) * 1.7 * from.distance(to) / steps as f32;
        from.lerp(to, share) + (wander * ramp(0.0, 0.1, share) * ramp(1.0, 0.8, share)).extend(0.0)
    };
    (0..=steps).map(point).collect()
}
