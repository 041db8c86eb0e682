//! What lies between a village's houses: its square, lanes, gardens and lamps.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec2, vec3, vec4};
use rand::RngExt;

use super::markings::Finish;
use super::{Habit, Site};
use crate::math::direction_of;
use crate::sim::{Country, Target, TargetKind};

const SQUARE: Vec3 = vec3(0.76, 0.71, 0.61);

impl Site<'_> {
    pub(super) fn lay_out_villages(&mut self, country: &Country, targets: &[Target]) {
        for centre in country.villages.iter().map(|it| it.place) {
            let is_a_home =
                |it: &&Target| matches!(it.kind, TargetKind::House | TargetKind::TownHouse | TargetKind::Church);
            let mut homes: Vec<&Target> = targets
                .iter()
                .filter(is_a_home)
                .filter(|it| it.place().distance(centre) < 1.3 * Country::VILLAGE_M)
                .collect();
            homes.sort_by_key(|it| it.place().distance(centre) as u32);
            // Each house is joined to the nearest street or lane, from the middle outwards.
            let mut ways: Vec<Vec2> = country.streets(centre).into_iter().map(|it| it.0).chain([centre]).collect();
            let mut lanes = Vec::new();
            for home in &homes {
                let (at, side) = (home.place(), direction_of(home.heading).perp());
                let way = ways.iter().copied().min_by_key(|it| it.distance(at) as u32).unwrap_or(centre);
                let front = side * side.dot(way - at).signum();
                self.lay_garden(home, -front, &homes);
                lanes.push([(at, 1.2), (at + front * 9.0, 2.0), (way, 2.0)]);
                ways.push(at + front * 9.0);
            }
            for lane in lanes {
                self.scenery.markings.add_strip(self.land, &lane[..2], Finish::Paint(self.dirt()));
                self.scenery.markings.add_strip(self.land, &lane[1..], Finish::Paint(self.dirt()));
            }
            let square: Vec<Vec2> =
                (0..12).map(|corner| centre + direction_of(-corner as f32 * TAU / 12.0) * 30.0).collect();
            self.scenery.markings.add(self.land, &square, Finish::Paving(SQUARE), 55.0);
            for turn in 0..5 {
                let (at, awning) = (
                    centre + direction_of(1.3 * turn as f32 + 0.4) * 22.0,
                    [vec3(0.8, 0.2, 0.16), vec3(0.2, 0.45, 0.75), vec3(0.95, 0.75, 0.2)][turn % 3],
                );
                if homes.iter().all(|it| it.place().distance(at) > 16.0) && ways.iter().all(|it| it.distance(at) > 13.0)
                {
                    self.put("stall", at, 1.3 * turn as f32, awning, Habit::Still);
                }
            }
        }
    }

    fn lay_garden(&mut self, home: &Target, back: Vec2, homes: &[&Target]) {
        let (at, region) = (home.place() + back * 5.0, self.land.region());
        let lawn = region.woods.0.lerp(region.crops.0, self.random.random_range(0.05..0.5));
        self.scenery.markings.add_patch(self.land, (at, back), vec2(12.0, 11.0), Finish::Stain(lawn.extend(0.5)));
        if homes.iter().any(|it| it.id != home.id && it.place().distance(at + back * 7.0) < 12.0) {
            return;
        }
        let side = back.perp() * if self.random.random() { 1.0 } else { -1.0 };
        for row in 0..4 {
            let bed = (at + back * (3.0 + 2.1 * row as f32) + side * 4.0, side);
            self.scenery.markings.add_patch(self.land, bed, vec2(5.0, 0.6), Finish::Stain(vec4(0.4, 0.28, 0.17, 0.9)));
        }
        let ([usual, rare], heading) = (region.leaves[0], crate::math::heading_of(back));
        self.put("garden_wall", at, heading, region.woods.0 * 1.15, Habit::Still);
        let (tint, size) = (usual.0.lerp(rare.0, self.random.random()), self.random.random_range(4.5..7.0));
        self.put("tree", at + back * 6.5 - side * 6.0, size, tint, Habit::Grown(size));
    }

    pub(super) fn light_villages(&mut self, country: &Country) {
        for (at, along) in country.villages.iter().flat_map(|it| country.streets(it.place)) {
            self.put("street_lamp", at + along.perp() * 6.0, 0.0, Vec3::ONE, Habit::Still);
            self.light(at + along.perp() * 6.0, 6.2);
        }
    }
}
