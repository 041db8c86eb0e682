//! Where the villages, farms, mills and herds go.

use std::f32::consts::{FRAC_PI_2, TAU};
use std::ops::Range;

use glam::Vec2;
use rand::RngExt;

use super::{Country, Plan, Village, somewhere_in};
use crate::math::{direction_of, heading_of};
use crate::sim::{Camp, TargetKind};
use crate::terrain::{TILE_M, corner_position, tile_at, woodland};

const ATTEMPTS: usize = 30;

impl Country {
    /// Each point of road in a village, with the way that the road runs.
    pub fn streets(&self, centre: Vec2) -> Vec<(Vec2, Vec2)> {
        let steps = self.roads.iter().flat_map(|road| road.points.windows(2));
        let within = steps.filter(|it| it[0].distance(centre) < Self::VILLAGE_M);
        within.map(|it| (it[0], (it[1] - it[0]).normalize_or(Vec2::X))).collect()
    }
}

impl Plan<'_> {
    pub(super) fn found_villages(&mut self) {
        for (number, name) in self.content.landscape.villages.iter().enumerate() {
            // One of each camp's four is near the middle, under the great battles.
            let (camp, reach) =
                (camp_of_village(number), if number % 4 == 0 { 900.0..3000.0 } else { 3000.0..12_500.0 });
            let sites: Vec<Vec2> = (0..80).map(|_| somewhere_in(camp, reach.clone(), &mut self.random)).collect();
            let corners = sites.into_iter().map(|at| corner_position(tile_at(at)));
            let best = corners.min_by_key(|&at| self.village_cost(at) as u32);
            self.country.villages.extend(best.map(|place| Village { name: name.clone(), place }));
        }
    }

    fn village_cost(&self, at: Vec2) -> f32 {
        let plots = (0..12).map(|plot| at + direction_of(plot as f32 * 2.4) * (20.0 * plot as f32));
        let unfit = plots.filter(|&plot| !self.can_build(plot, 12.0)).count() as f32;
        let crowding: f32 = self.country.villages.iter().map(|it| (3200.0 - it.place.distance(at)).max(0.0)).sum();
        let by_airfield = self.terrain.airfields().iter().any(|field| field.distance_from(at) < 3.0 * TILE_M);
        600.0 * unfit
            + crowding
            + 5000.0 * f32::from(by_airfield)
            + 2.0 * self.terrain.height(at)
            + 1200.0 * woodland(self.country.seed as u32, at).max(0.0)
    }

    pub(super) fn build_villages(&mut self) {
        for number in 0..self.country.villages.len() {
            let (camp, centre) = (camp_of_village(number), self.country.villages[number].place);
            let streets = self.country.streets(centre);
            let heading = streets.first().map_or(0.0, |&(_, along)| heading_of(along));
            let mut plots = (2..200).map(|plot| centre + direction_of(plot as f32 * 2.4) * 13.5 * (plot as f32).sqrt());
            if let Some(at) = plots.find(|&at| self.can_build(at, 14.0)) {
                self.build(TargetKind::Church, camp, at, heading);
            }
            let fronts = streets
                .iter()
                .flat_map(|&(at, along)| [-22.0, 22.0].map(|side| (at + along.perp() * side, heading_of(along))));
            let back_lanes: Vec<_> =
                plots.take(110).map(|at| (at, heading + FRAC_PI_2 * f32::from(self.random.random::<bool>()))).collect();
            for (at, heading) in fronts.chain(back_lanes) {
                let distance = at.distance(centre) / Country::VILLAGE_M;
                if self.can_build(at, 1.0) && self.random.random::<f32>() > 0.6 * distance {
                    let tall = self.random.random::<f32>() > 0.4 + distance;
                    self.build(if tall { TargetKind::TownHouse } else { TargetKind::House }, camp, at, heading);
                }
            }
        }
    }

    /// Open, level ground with room around it, if some turns up.
    fn open_ground(&mut self, camp: Camp, reach: Range<f32>, room: f32) -> Option<Vec2> {
        (0..ATTEMPTS).find_map(|_| {
            Some(somewhere_in(camp, reach.clone(), &mut self.random))
                .filter(|&at| woodland(self.country.seed as u32, at) < 0.05 && self.can_build(at, room))
        })
    }

    pub(super) fn fill_countryside(&mut self) {
        for camp in Camp::ALL {
            for number in 0..22 {
                self.build_farm(camp, if number < 7 { 500.0..4000.0 } else { 4000.0..13_000.0 });
            }
            for _ in 0..10 {
                if let Some(at) = self.open_ground(camp, 600.0..11_000.0, 12.0) {
                    self.build(TargetKind::Windmill, camp, at, 4.0);
                }
            }
        }
    }

    fn build_farm(&mut self, camp: Camp, reach: Range<f32>) {
        let Some(at) = self.open_ground(camp, reach, 26.0) else { return };
        let heading = self.random.random_range(0.0..TAU);
        self.build(TargetKind::Farm, camp, at, heading);
        let pasture = at + direction_of(heading) * 110.0;
        if self.can_build(pasture, 30.0) {
            self.taken.clear(pasture, Country::PASTURE_M);
            self.country.pastures.push(pasture);
        }
    }
}

/// They are listed four to a camp.
pub(super) fn camp_of_village(number: usize) -> Camp {
    Camp::ALL[number / 4 % 4]
}
