//! Targets being struck, falling and being put back.

use glam::{Vec2, Vec3};

use super::{Target, TargetKind};
use crate::sim::bombs::Bomb;
use crate::sim::{Event, Shooter, TICKS_PER_S, TargetId, World};

/// Two bombs at the edge of their reach do not bring a target down; one in the middle does.
const GLANCING_HARM: f32 = 0.4;
/// No vehicle goes further between two refills of the grids.
const STALE_M: f32 = 12.0;

impl World {
    pub fn target(&self, id: TargetId) -> &Target {
        &self.targets[id.index()]
    }

    /// At least all the targets with a part within `reach`.
    pub fn targets_near(&self, place: Vec2, reach: f32) -> impl Iterator<Item = &Target> {
        let buildings = self.building_grid.close_to(place, reach + Target::REACH_M);
        let vehicles = self.vehicle_grid.close_to(place, reach + Target::REACH_M + STALE_M);
        buildings.chain(vehicles).map(|id| self.target(id))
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
        if self.skylines[1].is_cleared(from, travel) { None } else { self.search_along(from, travel, radius, spared) }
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

    /// `harm` is the share of its strength that the blow takes.
    pub(in crate::sim) fn harm_target(&mut self, id: TargetId, harm: f32, by: Shooter) {
        let target = &mut self.targets[id.index()];
        if !target.stands() {
            return;
        }
        target.harm += harm;
        if !target.stands() {
            target.changed_at = Some(self.tick);
            target.velocity =
                if target.kind == TargetKind::Zeppelin { target.velocity.with_z(-1.0) } else { Vec3::ZERO };
            self.fallen.extend(self.rules.rebuilding.then_some(id));
            self.events.push(match by {
                Shooter::Aircraft(by) => Event::TargetDestroyed { by, target: id },
                Shooter::Ground(by) => Event::TargetShelled { by, target: id },
            });
        }
    }

    /// Returns whether the burst reached an enemy's target.
    pub(in crate::sim) fn bomb_targets(&mut self, at: Vec3, bomb: &Bomb) -> bool {
        let miss = |it: &Target| {
            let inside = it.struck_by(at, Vec3::ZERO, 3.0).is_some();
            (it.id, if inside { 0.0 } else { it.position.distance(at) / bomb.blast_m })
        };
        let reached: Vec<_> =
            self.targets_near(at.truncate(), bomb.blast_m).map(miss).filter(|it| it.1 <= 1.0).collect();
        for &(id, miss) in &reached {
            self.harm_target(id, GLANCING_HARM + (1.0 - miss), Shooter::Aircraft(bomb.by));
        }
        reached.iter().any(|&(id, _)| self.target(id).camp != self.aircraft(bomb.by).camp)
    }

    /// The tick at which a fallen target will stand again.
    pub fn back_at(&self, target: &Target) -> Option<u64> {
        let fell_at = target.changed_at.filter(|_| self.rules.rebuilding && !target.stands())?;
        Some(fell_at + u64::from(target.kind.spec().rebuilt_s * TICKS_PER_S))
    }

    pub(super) fn put_back_the_fallen(&mut self) {
        let mut fallen = std::mem::take(&mut self.fallen);
        fallen.retain(|&id| {
            let due = self.back_at(self.target(id)).is_none_or(|tick| tick <= self.tick);
            if due {
                let target = &mut self.targets[id.index()];
                (target.harm, target.changed_at, target.velocity) = (0.0, Some(self.tick), Vec3::ZERO);
                if let Ok(crew) = self.crews.binary_search_by_key(&id, |crew| crew.vehicle) {
                    let crew = &mut self.crews[crew];
                    target.position = crew.home;
                    crew.route.points.retain(|_| crew.route.repeats);
                }
            }
            !due
        });
        self.fallen = fallen;
    }

    /// To be called after adding targets.
    pub fn index_targets(&mut self) {
        let buildings = self.targets.iter().filter(|it| it.kind.is_building());
        buildings.clone().for_each(|it| self.skylines[0].raise(it));
        self.building_grid.refill(&buildings.map(|it| (it.id, it.place())).collect::<Vec<_>>());
        self.index_vehicles();
    }

    pub(super) fn index_vehicles(&mut self) {
        self.indexed_vehicles.clear();
        self.indexed_vehicles
            .extend(self.crews.iter().map(|it| (it.vehicle, self.targets[it.vehicle.index()].place())));
        self.refill_vehicle_grid();
    }

    pub(in crate::sim) fn refill_vehicle_grid(&mut self) {
        self.vehicle_grid.refill(&self.indexed_vehicles);
        let [buildings, all] = &mut self.skylines;
        all.copy_from(buildings);
        self.indexed_vehicles.iter().for_each(|it| all.raise(&self.targets[it.0.index()]));
        self.zeppelins.clear();
        let vehicles = self.indexed_vehicles.iter();
        self.zeppelins.extend(vehicles.filter(|it| self.targets[it.0.index()].kind == TargetKind::Zeppelin));
    }
}
