//! The parts of an aircraft that has broken up, its pilot under a parachute, and the craters that things leave.

use std::f32::consts::TAU;
use std::sync::Arc;

use glam::{Quat, Vec3, vec3, vec4};

use super::particles::bounced;
use crate::assets::model::Model;
use crate::math::{GRAVITY, Pose, direction_of, ramp, trig, unit_hash};
use crate::raster::{DrawList, Facing, Paint};
use crate::scene::figure::Figure;
use crate::scene::scratch::Scratch;
use crate::scene::{Stage, camp_colour};
use crate::sim::Camp;
use crate::terrain::Terrain;

const LONGEST_FALL_S: f32 = 300.0;
const LIES_S: f32 = 90.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fall {
    Tumbling,
    Burning,
    Parachute,
}

#[derive(Clone, Debug)]
pub struct Debris {
    model: Arc<Model>,
    camp: Camp,
    pub fall: Fall,
    born: f64,
    start: Pose,
    velocity: Vec3,
    spin: Vec3,
    falls_s: f32,
    sinks: bool,
}

impl Debris {
    pub fn thrown(
        model: Arc<Model>,
        (camp, fall): (Camp, Fall),
        born: f64,
        start: Pose,
        [velocity, spin]: [Vec3; 2],
        terrain: &Terrain,
    ) -> Self {
        let mut debris = Self { model, camp, fall, born, start, velocity, spin, falls_s: 0.1, sinks: false };
        for step_s in [1.0, 0.1, 0.01] {
            while debris.falls_s < LONGEST_FALL_S && !terrain.is_under(debris.position_after(debris.falls_s + step_s)) {
                debris.falls_s += step_s;
            }
        }
        debris.sinks = terrain.surface(debris.position_after(debris.falls_s).truncate()).water;
        debris
    }

    /// The share of its speed that it loses each second.
    fn drag(&self) -> f32 {
        if self.fall == Fall::Parachute { 1.3 } else { 0.3 }
    }

    fn position_after(&self, age: f32) -> Vec3 {
        let (terminal, drag) = (Vec3::NEG_Z * GRAVITY / self.drag(), self.drag());
        self.start.position + terminal * age + (self.velocity - terminal) * (1.0 - trig::exp(-drag * age)) / drag
    }

    pub fn is_falling(&self, now: f64) -> bool {
        now - self.born < f64::from(self.falls_s)
    }

    pub fn pose_at(&self, now: f64) -> Option<Pose> {
        let age = (now - self.born) as f32;
        let lasts = self.falls_s + if self.sinks || self.fall == Fall::Parachute { 0.0 } else { LIES_S };
        (0.0..lasts).contains(&age).then(|| {
            let flown = age.min(self.falls_s);
            let impact = (self.position_after(self.falls_s) - self.position_after(self.falls_s - 0.1)) * 10.0;
            let rebound = (impact * vec3(0.3, 0.3, -0.3)).clamp_length_max(9.0);
            let rolled = flown + 0.4 * (age - flown).min(3.0 * rebound.z.max(0.0) / GRAVITY);
            // At the end it settles into the ground, and so goes without a pop.
            let settling = Vec3::Z * 4.0 * ramp(self.falls_s + LIES_S - 10.0, self.falls_s + LIES_S, age);
            Pose {
                position: self.position_after(flown) + bounced(rebound, age - flown) - settling,
                attitude: Quat::from_scaled_axis(self.spin * rolled) * self.start.attitude,
            }
        })
    }
}

impl Stage<'_> {
    pub(in crate::scene) fn draw_debris(&self, scratch: &mut Scratch, number: usize) {
        let debris = &self.effects.debris.slots[number];
        if let Some(pose) = debris.pose_at(self.snapshot.seconds) {
            let figure = Figure {
                tint: camp_colour(debris.camp),
                camp: Some(debris.camp),
                ..Figure::still(&debris.model, pose)
            };
            let age = (self.snapshot.seconds - debris.born) as f32;
            match debris.fall {
                Fall::Parachute => self.draw_figure(
                    scratch,
                    &Figure { scale: ramp(0.2, 1.6, age) * ramp(0.0, 0.4, debris.falls_s - age), ..figure },
                ),
                Fall::Tumbling | Fall::Burning => self.draw_figure(scratch, &Figure { brightness: 0.6, ..figure }),
            }
        }
    }

    /// A ragged scorch that fades to its rim.
    pub(in crate::scene) fn draw_crater(&self, list: &mut DrawList, number: usize) {
        const RAYS: i32 = 14;
        let (footing, radius) = self.effects.craters.slots[number];
        let on_ground = |at| self.view.project(self.land.ground_at(at, self.view.eye) + Vec3::Z * 0.3);
        let light = self.daylight.level().extend(1.0)
            * (1.0 - self.daylight.sky.haze(footing.rough().z, on_ground(footing.at).at.length()));
        // The scorch, the earth thrown up, and the pit, whose darkest part is on the side of the sun.
        let fans = [
            (1.0, 0.4, [vec4(0.1, 0.075, 0.05, 1.3), vec4(0.0, 0.0, 0.0, 0.0)]),
            (0.5, 0.25, [vec4(0.3, 0.21, 0.13, 1.0), vec4(0.47, 0.36, 0.23, 1.0)]),
            (0.33, 0.12, [vec4(0.05, 0.04, 0.03, 1.0), vec4(0.2, 0.14, 0.09, 1.0)]),
        ];
        for (share, ragged, colours) in fans {
            let ray = |ray: i32| {
                let reach = share * radius * (1.0 - ragged * unit_hash(number as u32, ray % RAYS, 0));
                on_ground(footing.at + direction_of(TAU * ray as f32 / RAYS as f32) * reach)
            };
            let middle = on_ground(footing.at + self.daylight.sky.sun.truncate() * 0.15 * radius);
            let ([inner, outer], rim): (_, Vec<_>) =
                (colours.map(|it| (it * light).to_array()), (0..=RAYS).map(ray).collect());
            for pair in rim.windows(2) {
                list.triangle([&middle, &pair[1], &pair[0]], Facing::Front, || (Paint::Glass, [inner, outer, outer]));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::assets::Content;

    #[test]
    fn a_part_that_is_thrown_from_nowhere_still_stops() {
        let (model, start) =
            (Content::built_in().models().get("corsair").clone(), Pose { position: Vec3::NAN, ..Pose::default() });
        assert_eq!(
            Debris::thrown(model, (Camp::ALL[0], Fall::Tumbling), 0.0, start, [Vec3::ZERO; 2], &Terrain::flat())
                .falls_s
                .round(),
            LONGEST_FALL_S
        );
    }
}
