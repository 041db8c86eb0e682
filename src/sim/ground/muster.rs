//! Where the camps' tanks, zeppelins and flak guns start.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::Vec2;
use rand::RngExt;

use super::driving::is_open_to_tanks;
use super::{Route, Target};
use crate::assets::TargetKind;
use crate::math::{direction_of, heading_of};
use crate::sim::country::{beside_the_airfields, somewhere_in};
use crate::sim::situation::Situation;
use crate::sim::{Camp, TargetId, World};

use crate::terrain::Airfield;

const PLATOON: u32 = 4;
const ZEPPELINS: usize = 20;
const PATROL_RADIUS_M: f32 = 900.0;
const ATTEMPTS: usize = 60;

impl World {
    pub fn muster(&mut self, tanks: u32) {
        let mut rally = Vec2::ZERO;
        let share = |camp: Camp| (tanks + 3 - camp.index() as u32) / 4;
        for (camp, place) in Camp::ALL.into_iter().flat_map(|camp| (0..share(camp)).map(move |it| (camp, it % PLATOON)))
        {
            if place == 0 {
                rally = self.rallying_point(camp);
            }
            let at = rally + direction_of(place as f32 * TAU / PLATOON as f32) * 25.0;
            let id = self.enlist(camp, TargetKind::Tank, at.extend(self.terrain.height(at)), heading_of(-at));
            self.order_vehicle(id, Route::default(), true, false);
        }
        for number in 0..ZEPPELINS {
            self.launch_zeppelin(Camp::ALL[number % 4]);
        }
        self.index_targets();
    }

    /// Gives its guns to each airfield that a camp mans.
    pub fn site_flak(&mut self, manned_by: impl Fn(&Airfield) -> Option<Camp>) {
        for field in self.terrain.clone().airfields() {
            let Some(camp) = manned_by(field) else { continue };
            // A war is flown among many airfields, all day, so each has half the guns.
            for plan in Airfield::FLAK.into_iter().step_by(if self.rules.war { 2 } else { 1 }) {
                self.enlist(camp, TargetKind::Flak, field.to_world(plan), field.heading + FRAC_PI_2);
            }
        }
        self.index_targets();
    }

    pub(in crate::sim) fn enlist(
        &mut self,
        camp: Camp,
        kind: TargetKind,
        position: glam::Vec3,
        heading: f32,
    ) -> TargetId {
        let id = TargetId(self.targets.len() as u32);
        self.add_target(Target::new(&self.content.ground, id, camp, kind, position, heading));
        id
    }

    /// Picks a place near the camp's borders, so that the war starts soon.
    fn rallying_point(&mut self, camp: Camp) -> Vec2 {
        let sites: Vec<Vec2> =
            (0..ATTEMPTS).map(|_| somewhere_in(camp, 1200.0..10_000.0, &mut self.chances.ground)).collect();
        let open = |at: &Vec2| {
            let clear = self.targets_near(*at, 40.0).all(|it| it.place().distance(*at) > 80.0);
            clear
                && [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y]
                    .iter()
                    .all(|&it| is_open_to_tanks(&self.terrain, *at + it * 25.0))
        };
        let best = sites.iter().copied().filter(open).take(2).min_by_key(|at| at.abs().min_element() as u32);
        best.or_else(|| {
            let dry = sites.iter().copied().chain(beside_the_airfields(camp, &self.terrain));
            let crowding = |at: &Vec2| self.targets.iter().filter(|it| it.place().distance(*at) < 80.0).count();
            dry.filter(|&at| self.terrain.has_room_for(at, 40.0)).min_by_key(crowding)
        })
        .unwrap_or_default()
    }

    /// It circles well away from the airfields, the other zeppelins and the middle of the map.
    fn launch_zeppelin(&mut self, camp: Camp) {
        let sites: Vec<Vec2> =
            (0..ATTEMPTS).map(|_| somewhere_in(camp, 4600.0..13_000.0, &mut self.chances.ground)).collect();
        let crowding = |at: Vec2| {
            let fields = self.terrain.airfields().iter().map(|it| 3.0 * (4200.0 - it.centre.truncate().distance(at)));
            let ships = self.vehicles().filter(|it| it.kind == TargetKind::Zeppelin);
            let near = fields.chain(ships.map(|it| 2900.0 - it.place().distance(at)));
            near.map(|it| it.max(0.0)).sum::<f32>() + 0.05 * at.length()
        };
        let station = sites.into_iter().min_by_key(|&at| crowding(at) as u32).unwrap_or_default();
        let first = self.chances.ground.random_range(0.0..TAU);
        let point = |step: i32| station + direction_of(first + step as f32 * TAU / 8.0) * PATROL_RADIUS_M;
        let points: Vec<Vec2> = (1..=8).map(point).collect();
        let land = points.iter().map(|&it| self.terrain.ceiling(it)).fold(0.0, f32::max);
        let height = land + self.chances.ground.random_range(520.0..760.0);
        let id = self.enlist(camp, TargetKind::Zeppelin, point(0).extend(height), heading_of(point(1) - point(0)));
        self.order_vehicle(id, Route { points, repeats: true, by_road: false }, false, false);
    }
}
