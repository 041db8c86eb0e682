//! Targets being struck, falling and being put back.

use glam::Vec3;

use super::Target;
use crate::assets::TargetKind;
use crate::sim::situation::Situation;
use crate::sim::weapons::Bomb;
use crate::sim::{Event, Shooter, TICKS_PER_S, TargetId, World};

/// Two bombs at the edge of their reach do not bring a target down; one in the middle does.
const GLANCING_HARM: f32 = 0.4;
/// A bomb brings down anything, but a rocket is worth only this many machine-gun hits.
const ROCKET_HITS: f32 = 45.0;
/// What fell this lately fell to the same stick of bombs, and the rest of the stick is still on target.
const STICK_TICKS: u64 = 2 * TICKS_PER_S as u64;

impl World {
    /// `harm` is the share of its strength that the blow takes.
    pub(in crate::sim) fn harm_target(&mut self, id: TargetId, harm: f32, by: Shooter) {
        let target = &mut self.targets[id.index()];
        if !target.stands() || self.is_replica {
            return;
        }
        target.harm += harm;
        if !target.stands() {
            target.changed_at = Some(self.tick);
            target.velocity =
                if target.kind == TargetKind::Zeppelin { target.velocity.with_z(-1.0) } else { Vec3::ZERO };
            self.fallen.extend(self.rules.back_at(target).map(|_| id));
            self.events.push(match by {
                Shooter::Aircraft(by) => Event::TargetDestroyed { by, target: id },
                Shooter::Ground(by) => Event::TargetShelled { by, target: id },
            });
        }
    }

    /// Returns whether the burst reached an enemy's target.
    pub(in crate::sim) fn bomb_targets(&mut self, at: Vec3, bomb: &Bomb) -> bool {
        let miss = |it: &Target| {
            let inside = match it.kind {
                TargetKind::Runway => self
                    .terrain
                    .airfields()
                    .iter()
                    .any(|field| field.centre == it.position && field.runway_holds(at.truncate())),
                _ => it.struck_by(at, Vec3::ZERO, 3.0).is_some(),
            };
            (it.id, if inside { 0.0 } else { it.position.distance(at) / bomb.blast_m })
        };
        let runways = self.theatre.iter().flat_map(|it| &it.runways).map(|&id| self.target(id));
        let reached: Vec<_> = self
            .targets_near(at.truncate(), bomb.blast_m)
            .filter(|it| it.kind != TargetKind::Runway)
            .chain(runways)
            .filter(|it| it.stands() || it.changed_at.is_some_and(|fell| self.tick <= fell + STICK_TICKS))
            .map(miss)
            .filter(|it| it.1 <= 1.0)
            .collect();
        for &(id, miss) in &reached {
            let force = if bomb.is_rocket { (ROCKET_HITS / self.target(id).spec.toughness).min(1.5) } else { 1.0 };
            self.harm_target(id, force * (GLANCING_HARM + (1.0 - miss)), Shooter::Aircraft(bomb.by));
        }
        reached.iter().any(|&(id, _)| self.target(id).camp != self.aircraft(bomb.by).camp)
    }

    pub(super) fn put_back_the_fallen(&mut self) {
        let mut fallen = std::mem::take(&mut self.fallen);
        fallen.retain(|&id| {
            let due = self.rules.back_at(self.target(id)).is_none_or(|tick| tick <= self.tick);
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
}

impl crate::sim::Rules {
    /// The tick at which a fallen target stands again where it fell. In a war, what moves must be built anew.
    pub(crate) fn back_at(&self, target: &Target) -> Option<u64> {
        let stays_put = target.kind.is_building() || target.kind == TargetKind::Flak;
        let is_put_back = self.rebuilding && !target.stands() && (!self.war || stays_put);
        let seconds = target.spec.rebuilt_s * if self.war { 2 } else { 1 };
        Some(target.changed_at.filter(|_| is_put_back)? + u64::from(seconds * TICKS_PER_S))
    }
}
