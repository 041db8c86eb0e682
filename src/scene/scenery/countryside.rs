//! What goes with the country's buildings: yards, squares, lamps, tractors and cows.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec3};
use rand::RngExt;

use super::{Habit, Lamp, Site};
use crate::math::{direction_of, in_ball};
use crate::sim::{Country, Target, TargetKind};

const HERD: usize = 7;

impl Site<'_> {
    fn light(&mut self, at: Vec2, height: f32) {
        let footing = self.land.footing(at);
        self.scenery.lamps.push(Lamp { footing, height, colour: vec3(1.0, 0.72, 0.35), always_on: false });
    }

    pub(super) fn surround(&mut self, building: &Target) {
        let (at, along) = (building.place(), direction_of(building.heading));
        self.scenery.woods.taken.clear(at, building.spec.plot_m);
        if building.kind.is_industry() {
            let yard = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]]
                .map(|it| at + along.rotate(Vec2::from(it) * Vec2::new(40.0, 30.0)));
            self.scenery.markings.add(self.land, &yard, vec3(0.6, 0.57, 0.5), 60.0);
            for corner in yard {
                self.light(corner, 7.0);
            }
        } else if building.kind == TargetKind::Farm {
            self.light(at, 4.0);
            let field = at - along * 100.0;
            if self.scenery.woods.taken.can_build(&self.land.terrain, field, 35.0) {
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

    pub(super) fn dress_villages(&mut self, country: &Country) {
        for centre in country.villages.iter().map(|village| village.place) {
            let square: Vec<Vec2> =
                (0..8).map(|corner| centre + direction_of(-corner as f32 * TAU / 8.0) * 40.0).collect();
            self.scenery.markings.add(self.land, &square, vec3(0.76, 0.71, 0.61), 70.0);
            self.scenery.woods.taken.clear(centre, 36.0);
            for lamp in country.streets(centre).into_iter().map(|(at, along)| at + along.perp() * 6.0) {
                self.put("street_lamp", lamp, 0.0, Vec3::ONE, Habit::Still);
                self.light(lamp, 6.2);
            }
        }
    }

    pub(super) fn graze(&mut self, pasture: Vec2) {
        self.scenery.woods.taken.clear(pasture, Country::PASTURE_M);
        for _ in 0..HERD {
            let (at, heading) =
                (pasture + in_ball(self.random).truncate() * Country::PASTURE_M, self.random.random_range(0.0..TAU));
            self.put("cow", at, heading, Vec3::ONE, Habit::Circling { radius: 4.0, speed: 0.12 });
        }
    }
}
