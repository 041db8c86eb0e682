//! What goes with the country's buildings: yards, tracks, lamps, tractors and cows.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec2, vec3};
use rand::RngExt;

use super::markings::Finish;
use super::{Habit, Lamp, Site};
use crate::math::{direction_of, in_ball, noise};
use crate::sim::{Country, Road, Target, TargetKind};

const HERD: usize = 7;

impl Site<'_> {
    pub(super) fn light(&mut self, at: Vec2, height: f32) {
        let footing = self.land.footing(at);
        self.scenery.lamps.push(Lamp { footing, height, colour: vec3(1.0, 0.72, 0.35), always_on: false });
    }

    pub(super) fn surround(&mut self, building: &Target, country: &Country) {
        let (at, along) = (building.place(), direction_of(building.heading));

        if building.kind.is_industry() {
            let yard = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]]
                .map(|it| at + along.rotate(Vec2::from(it) * Vec2::new(40.0, 30.0)));
            self.lay_track(at, 3.2, country);
            self.scenery.markings.add(self.land, &yard, Finish::Paving(vec3(0.6, 0.57, 0.5)), 60.0);
            for (model, plan) in
                [("crates", vec2(33.0, 22.0)), ("drums", vec2(-32.0, -23.0)), ("supply_lorry", vec2(12.0, -25.0))]
            {
                self.put(model, at + along.rotate(plan), building.heading, vec3(0.45, 0.48, 0.32), Habit::Still);
            }
            for corner in yard {
                self.light(corner, 7.0);
            }
        } else if building.kind == TargetKind::Farm {
            self.light(at, 4.0);
            self.lay_track(at, 1.8, country);
            self.scenery.markings.add_patch(
                self.land,
                (at, along),
                vec2(22.0, 21.0),
                Finish::Stain(self.dirt().extend(0.6)),
            );
            let field = at - along * 100.0;
            if country.clearings(&self.land.terrain).can_build(&self.land.terrain, field, 35.0)
                && self.land.look_at(field).cover.wooded < 0.15
            {
                self.put(
                    "tractor",
                    field,
                    building.heading,
                    vec3(0.8, 0.2, 0.14),
                    Habit::Circling { radius: 30.0, speed: 2.5 },
                );
            }
        }
    }

    /// The colour of trodden ground.
    pub(super) fn dirt(&self) -> Vec3 {
        let region = self.land.region();
        region.sand.0.lerp(region.rock.0, 0.5) * vec3(0.95, 0.9, 0.8)
    }

    /// Leads a track from a place to the nearest road, if that is near and the way is dry.
    fn lay_track(&mut self, from: Vec2, half_width: f32, country: &Country) {
        let points = country.roads.iter().flat_map(|it| &it.points).copied();
        let Some(to) = points
            .min_by_key(|it| it.distance_squared(from) as u32)
            .filter(|it| it.distance(from) < 900.0 * half_width)
        else {
            return;
        };
        let (steps, sway) =
            ((from.distance(to) / Road::STEP_M).ceil(), (to - from).perp() * self.random.random_range(-0.07..0.07));
        let point = |step: i32| step as f32 / steps;
        let track: Vec<_> =
            (0..=steps as i32).map(point).map(|it| (from.lerp(to, it) + sway * noise::wave(it), half_width)).collect();
        let terrain = &self.land.terrain;
        if track.iter().all(|it| terrain.has_room_for(it.0, 1.0) && terrain.surface(it.0).normal.z > 0.9) {
            self.scenery.markings.add_strip(self.land, &track, Finish::Paint(self.dirt()));
        }
    }

    pub(super) fn graze(&mut self, pasture: Vec2) {
        for _ in 0..HERD {
            let (at, heading) =
                (pasture + in_ball(self.random).truncate() * Country::PASTURE_M, self.random.random_range(0.0..TAU));
            self.put("cow", at, heading, Vec3::ONE, Habit::Circling { radius: 4.0, speed: 0.12 });
        }
    }
}
