//! Where the villages, farms, mills, herds, tanks and airships go.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Vec2, Vec3, vec3};
use rand::RngExt;

use super::props::Habit;
use super::{Lamp, Site, Village};
use crate::assets::{Assets, Colour};
use crate::math::{direction_of, heading_of, in_ball};
use crate::scene::camp_colour;
use crate::sim::{Camp, Target, TargetKind};
use crate::terrain::{TILE_M, corner_position, tile_at};

const ROOFS: [u32; 4] = [0xc4573a, 0xb04a36, 0xd4794a, 0x6a6f86];
const VILLAGE_M: f32 = 230.0;
const ATTEMPTS: usize = 30;

impl Site<'_> {
    pub(super) fn build_target(&mut self, target: &Target) {
        let model = if target.kind == TargetKind::Factory { "factory" } else { "depot" };
        let (at, along) = (target.position.truncate(), direction_of(target.heading));
        self.put(model, at, target.heading, camp_colour(target.camp), Habit::Target(target.id));
        let yard = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]]
            .map(|it| at + along.rotate(Vec2::from(it) * Vec2::new(40.0, 30.0)));
        self.scenery.markings.add(self.land, &yard, vec3(0.6, 0.57, 0.5), 60.0);
        self.scenery.woods.clear(at, 52.0);
    }

    fn somewhere_in(&mut self, camp: Camp, reach: std::ops::Range<f32>) -> Vec2 {
        direction_of((camp.index() as f32 + self.random.random_range(0.03..0.97)) * FRAC_PI_2)
            * self.random.random_range(reach)
    }

    fn can_build(&self, at: Vec2, reach: f32) -> bool {
        let level = |at: Vec2| {
            let ground = self.land.terrain.surface(at);
            ground.height > 5.0 && ground.normal.z > 0.97
        };
        self.scenery.woods.is_free(at, reach)
            && [Vec2::ZERO, Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y].iter().all(|&it| level(at + it * reach))
    }

    /// Open, level ground with room around it, if some turns up.
    fn open_ground(&mut self, camp: Camp, reach: std::ops::Range<f32>, room: f32) -> Option<Vec2> {
        (0..ATTEMPTS).find_map(|_| {
            Some(self.somewhere_in(camp, reach.clone()))
                .filter(|&at| self.can_build(at, room) && !self.land.look_at(at).is_wood())
        })
    }

    pub(super) fn found_villages(&mut self) {
        for (number, name) in Assets::built_in().landscape.villages.iter().enumerate() {
            // One of each camp's four is near the middle, under the great battles.
            let reach = if number % 4 == 0 { 900.0..3000.0 } else { 3000.0..12_500.0 };
            let sites: Vec<Vec2> =
                (0..80).map(|_| self.somewhere_in(Camp::ALL[number / 4 % 4], reach.clone())).collect();
            let best =
                sites.into_iter().map(|at| corner_position(tile_at(at))).min_by_key(|&at| self.village_cost(at) as u32);
            self.scenery.villages.extend(best.map(|place| Village { name, place }));
        }
    }

    fn village_cost(&self, at: Vec2) -> f32 {
        let plots = (0..12).map(|plot| at + direction_of(plot as f32 * 2.4) * (20.0 * plot as f32));
        let unfit = plots.filter(|&plot| !self.can_build(plot, 12.0)).count() as f32;
        let crowding: f32 =
            self.scenery.villages.iter().map(|other| (3200.0 - other.place.distance(at)).max(0.0)).sum();
        let by_airfield = self.land.terrain.airfields().iter().any(|field| field.distance_from(at) < 3.0 * TILE_M);
        600.0 * unfit
            + crowding
            + 5000.0 * f32::from(by_airfield)
            + 2.0 * self.land.terrain.height(at)
            + 900.0 * self.land.look_at(at).wooded
    }

    pub(super) fn build_villages(&mut self) {
        for centre in self.scenery.villages.iter().map(|village| village.place).collect::<Vec<_>>() {
            let steps = self.scenery.roads.iter().flat_map(|road| road.points.windows(2));
            let streets: Vec<(Vec2, Vec2)> = steps
                .filter(|it| it[0].distance(centre) < VILLAGE_M)
                .map(|it| (it[0], (it[1] - it[0]).normalize()))
                .collect();
            let heading = streets.first().map_or(0.0, |&(_, along)| heading_of(along));
            let square: Vec<Vec2> =
                (0..8).map(|corner| centre + direction_of(heading - corner as f32 * TAU / 8.0) * 40.0).collect();
            self.scenery.markings.add(self.land, &square, vec3(0.76, 0.71, 0.61), 70.0);
            let mut plots = (2..200).map(|plot| centre + direction_of(plot as f32 * 2.4) * 13.5 * (plot as f32).sqrt());
            if let Some(at) = plots.find(|&at| self.can_build(at, 14.0)) {
                self.put("church", at, heading, Vec3::ONE, Habit::Still);
            }
            let mut houses = Vec::new();
            for &(at, along) in &streets {
                let lamp = at + along.perp() * 6.0;
                self.put("street_lamp", lamp, 0.0, Vec3::ONE, Habit::Still);
                self.scenery.lamps.push(Lamp {
                    footing: self.land.footing(lamp),
                    height: 6.2,
                    colour: vec3(1.0, 0.72, 0.35),
                    always_on: false,
                });
                houses.extend([-22.0, 22.0].map(|side| (at + along.perp() * side, heading_of(along))));
            }
            let back_lanes: Vec<_> =
                plots.take(110).map(|at| (at, heading + FRAC_PI_2 * f32::from(self.random.random::<bool>()))).collect();
            for (at, heading) in houses.into_iter().chain(back_lanes) {
                let distance = at.distance(centre) / VILLAGE_M;
                if self.can_build(at, 1.0) && self.random.random::<f32>() > 0.6 * distance {
                    let roof = Colour::hex(ROOFS[self.random.random_range(0..ROOFS.len())]).0;
                    let tall = self.random.random::<f32>() > 0.4 + distance;
                    self.put(if tall { "town_house" } else { "house" }, at, heading, roof, Habit::Still);
                }
            }
        }
    }

    pub(super) fn fill_countryside(&mut self) {
        for camp in Camp::ALL {
            for number in 0..22 {
                self.build_farm(camp, if number < 7 { 500.0..4000.0 } else { 4000.0..13_000.0 });
            }
            for _ in 0..10 {
                if let Some(at) = self.open_ground(camp, 600.0..11_000.0, 12.0) {
                    let rate = self.random.random_range(0.1..0.16);
                    self.put("windmill", at, 4.0, Vec3::ONE, Habit::Turning(rate));
                }
            }
            for _ in 0..8 {
                if let Some(at) = self.open_ground(camp, 1000.0..7000.0, 55.0) {
                    let patrol = Habit::Circling { radius: 50.0, speed: 3.0, height: None };
                    (0..3).for_each(|tank| {
                        self.put(
                            "tank",
                            at,
                            0.45 * tank as f32,
                            camp_colour(camp).lerp(vec3(0.4, 0.43, 0.27), 0.5),
                            patrol,
                        )
                    });
                }
            }
            for _ in 0..3 {
                let (at, bearing) = (self.somewhere_in(camp, 3200.0..9000.0), self.random.random_range(0.0..TAU));
                let height = Some(self.land.terrain.ceiling(at) + self.random.random_range(420.0..700.0));
                self.put(
                    "zeppelin",
                    at,
                    bearing,
                    camp_colour(camp),
                    Habit::Circling { radius: 900.0, speed: 11.0, height },
                );
            }
        }
    }

    fn build_farm(&mut self, camp: Camp, reach: std::ops::Range<f32>) {
        let Some(at) = self.open_ground(camp, reach, 26.0) else { return };
        let heading = self.random.random_range(0.0..TAU);
        self.put("farm", at, heading, Colour::hex(ROOFS[0]).0, Habit::Still);
        self.scenery.lamps.push(Lamp {
            footing: self.land.footing(at),
            height: 4.0,
            colour: vec3(1.0, 0.72, 0.35),
            always_on: false,
        });
        let (pasture, field) = (at + direction_of(heading) * 90.0, at - direction_of(heading) * 100.0);
        if self.can_build(field, 35.0) {
            self.put(
                "tractor",
                field,
                heading,
                vec3(0.8, 0.2, 0.14),
                Habit::Circling { radius: 30.0, speed: 2.5, height: None },
            );
        }
        if self.can_build(pasture, 30.0) {
            for _ in 0..7 {
                let (at, heading) =
                    (pasture + in_ball(self.random).truncate() * 34.0, self.random.random_range(0.0..TAU));
                self.put("cow", at, heading, Vec3::ONE, Habit::Circling { radius: 4.0, speed: 0.12, height: None });
            }
        }
    }
}
