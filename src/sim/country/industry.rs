//! Factories, depots, and the airfields' buildings.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::Vec2;
use rand::RngExt;

use super::{Plan, beside_the_airfields, somewhere_in};
use crate::math::direction_of;
use crate::sim::{Camp, TargetKind};
use crate::terrain::Airfield;

const PER_CAMP: usize = 8;
const CANDIDATES: usize = 60;

impl Plan<'_> {
    /// Puts industry on level, open, dry ground, away from the airfields and other sites.
    pub(super) fn site_industry(&mut self) {
        for number in 0..4 * PER_CAMP {
            let camp = Camp::ALL[number % 4];
            let sites: Vec<Vec2> =
                (0..CANDIDATES).map(|_| somewhere_in(camp, 2000.0..9000.0, &mut self.random)).collect();
            let kind = if (number / 4).is_multiple_of(2) { TargetKind::Factory } else { TargetKind::Depot };
            let plot_m = self.content.ground.target(kind).plot_m;
            let has_room = |at: &Vec2| self.terrain.has_room_for(*at, plot_m) && self.taken.is_free(*at, plot_m);
            let cost = |at: &Vec2| self.site_cost(*at) as u32;
            let best = sites.into_iter().filter(has_room).min_by_key(cost);
            let Some(best) =
                best.or_else(|| beside_the_airfields(camp, self.terrain).filter(has_room).min_by_key(cost))
            else {
                continue;
            };
            let heading = self.random.random_range(0.0..TAU);
            self.build(kind, camp, best, heading);
        }
    }

    fn site_cost(&self, site: Vec2) -> f32 {
        let (terrain, height) = (self.terrain, self.terrain.height(site));
        let around = (0..6).map(|step| terrain.surface(site + 35.0 * direction_of(step as f32 * TAU / 6.0)));
        let uneven: f32 = around.map(|it| if it.height == 0.0 { 1000.0 } else { (it.height - height).abs() }).sum();
        let by_airfields: f32 = terrain.airfields().iter().map(|it| (1800.0 - it.distance_from(site)).max(0.0)).sum();
        let by_others: f32 = self.buildings.iter().map(|it| (900.0 - it.place().distance(site)).max(0.0)).sum();
        20.0 * uneven + (terrain.ceiling(site) - height) + by_airfields + by_others
    }

    pub(super) fn equip_airfields(&mut self) {
        for field in self.terrain.airfields() {
            self.taken.clear_airfield(field);
            let (camp, at) = (Camp::native_to(field), |plan| field.to_world(plan).truncate());
            for hangar in Airfield::HANGARS {
                self.build(TargetKind::Hangar, camp, at(hangar), field.heading + FRAC_PI_2);
            }
            self.build(TargetKind::Tower, camp, at(Airfield::TOWER), field.heading);
        }
    }
}
