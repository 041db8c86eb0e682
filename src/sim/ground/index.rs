//! Finding the targets near a place or on a path.

use glam::{Vec2, Vec3};

use super::Target;
use super::skyline::STALE_M;
use crate::assets::TargetKind;
use crate::sim::situation::Situation;
use crate::sim::{Camp, TargetId, World};

impl World {
    /// Lists at least all the targets with a part within `reach`.
    pub fn targets_near(&self, place: Vec2, reach: f32) -> impl Iterator<Item = &Target> {
        let buildings = self.building_grid.close_to(place, reach + Target::REACH_M);
        let vehicles = self.vehicle_grid.close_to(place, reach + Target::REACH_M + STALE_M);
        buildings.chain(vehicles).map(|id| self.target(id))
    }

    /// Finds the nearest standing vehicle within `reach` that counts, of the camps that count.
    #[inline]
    pub(super) fn nearest_vehicle(
        &self,
        place: Vec2,
        mut reach: f32,
        is_sought: impl Fn(Camp) -> bool,
        counts: impl Fn(TargetKind) -> bool,
    ) -> Option<&Target> {
        let mut nearest = None;
        for (_, grid) in Camp::ALL.into_iter().zip(&self.camp_grids).filter(|it| is_sought(it.0)) {
            if let Some((id, squared)) =
                grid.nearest(place, reach, |id| self.target(id).stands() && counts(self.target(id).kind))
            {
                (nearest, reach) = (Some(self.target(id)), squared.sqrt());
            }
        }
        nearest
    }

    /// The first standing target on a short path, and after what share of it.
    #[inline]
    pub(in crate::sim) fn first_target_on(
        &self,
        from: Vec3,
        travel: Vec3,
        radius: f32,
        spared: impl Fn(&Target) -> bool,
    ) -> Option<(TargetId, f32)> {
        if self.skyline.is_cleared(from, travel) { None } else { self.search_along(from, travel, radius, spared) }
    }

    #[inline(never)]
    fn search_along(
        &self,
        from: Vec3,
        travel: Vec3,
        radius: f32,
        spared: impl Fn(&Target) -> bool,
    ) -> Option<(TargetId, f32)> {
        let reach = radius + travel.abs().max_element();
        let near = self.targets_near(from.truncate(), reach).filter(|it| !spared(it));
        near.filter_map(|it| Some((it.id, it.struck_by(from, travel, radius)?))).min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// Call this after adding targets.
    pub fn index_targets(&mut self) {
        let buildings = self.targets.iter().filter(|it| it.kind.is_building());
        for it in buildings.clone() {
            self.building_skyline.raise(it);
        }
        self.building_grid.refill(&buildings.map(|it| (it.id, it.place())).collect::<Vec<_>>());
        self.index_vehicles();
    }

    pub(super) fn index_vehicles(&mut self) {
        self.survey.vehicles.clear();
        self.survey.vehicles.extend(self.crews.iter().map(|it| (it.vehicle, self.targets[it.vehicle.index()].place())));
        self.refill_vehicle_grid();
    }

    pub(in crate::sim) fn refill_vehicle_grid(&mut self) {
        self.vehicle_grid.refill(&self.survey.vehicles);
        for (camp, grid) in Camp::ALL.into_iter().zip(&mut self.camp_grids) {
            let own = self.survey.vehicles.iter().filter(|it| self.targets[it.0.index()].camp == camp);
            grid.refill(&own.copied().collect::<Vec<_>>());
        }
        self.skyline.copy_from(&self.building_skyline);
        for it in &self.survey.vehicles {
            self.skyline.raise(&self.targets[it.0.index()]);
        }
        self.zeppelins.clear();
        let vehicles = self.survey.vehicles.iter();
        self.zeppelins.extend(vehicles.filter(|it| self.targets[it.0.index()].kind == TargetKind::Zeppelin));
    }
}
