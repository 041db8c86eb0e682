//! Aircraft meeting each other, and meeting targets, trees and the aircraft that stand for sale.

use glam::Vec3;

use super::flight::Flown;
use super::ground::Skyline;
use super::situation::Situation;
use super::{Aircraft, AircraftId, LossCause, Lot, Shooter, TICK_S, TargetKind, World};
use crate::math::{square, time_of_closest_approach};
use crate::terrain::{TALLEST_TREE_M, Tree};

/// An aircraft is mostly air: it collides as a ball of this share of its span.
const SOLID_SHARE: f32 = 0.28;
/// A nudge on the ground below this speed does no harm.
const NUDGE_MPS: f32 = 12.0;

const RAM_RADIUS_M: f32 = 1.5;
/// What an aircraft does to a target that it flies into, in machine-gun hits.
const RAM_HITS: f32 = 60.0;

impl World {
    pub(super) fn collide(&mut self, unsettled: &[(AircraftId, Flown)]) {
        if !self.close_pairs.is_empty() {
            self.collide_pairs();
        }
        // Most are unsettled only because they fire.
        if unsettled.iter().all(|(id, flown)| is_clear_of_the_ground(self.aircraft(*id), flown.headroom, &self.skyline))
        {
            return;
        }
        let rams = |it: &Aircraft| {
            let moved = Some(it.velocity * TICK_S).filter(|_| it.standing_ticks == 0)?;
            Some((it.id, self.first_target_on(it.pose.position - moved, moved, RAM_RADIUS_M, |_| false)?.0))
        };
        for (id, target) in self.living_among(unsettled).filter_map(rams).collect::<Vec<_>>() {
            let aircraft = &mut self.aircraft[id.index()];
            if is_only_stopped(aircraft, self.targets[target.index()].position) {
                continue;
            }
            let (kind, by) = (self.target(target).kind, Shooter::Aircraft(id));
            self.lose(id, if kind == TargetKind::Zeppelin { LossCause::Collision } else { LossCause::Crashed }, None);
            self.wreck(id);
            self.harm_target(target, RAM_HITS / self.target(target).spec.toughness, by);
        }
        for (id, obstacle) in
            self.living_among(unsettled).filter_map(|it| Some((it.id, self.obstacle_met_by(it)?))).collect::<Vec<_>>()
        {
            if !is_only_stopped(&mut self.aircraft[id.index()], obstacle) {
                self.lose(id, LossCause::Crashed, None);
                self.wreck(id);
            }
        }
    }

    fn collide_pairs(&mut self) {
        let pairs =
            self.close_pairs.iter().copied().filter(|&(one, other)| met(self.aircraft(one), self.aircraft(other)));
        for (one, other) in pairs.collect::<Vec<_>>() {
            self.lose(one, LossCause::Collision, Some(other));
            self.lose(other, LossCause::Collision, Some(one));
        }
    }

    fn living_among(&self, unsettled: &[(AircraftId, Flown)]) -> impl Iterator<Item = &Aircraft> {
        unsettled.iter().map(|it| self.aircraft(it.0)).filter(|it| it.is_alive())
    }

    /// Finds the place of a tree or an unused aircraft that this one is in.
    #[inline]
    fn obstacle_met_by(&self, aircraft: &Aircraft) -> Option<Vec3> {
        let (at, place) = (aircraft.pose.position, aircraft.pose.position.truncate());
        if aircraft.standing_ticks > 0 || at.z > self.terrain.top(place) + TALLEST_TREE_M {
            return None;
        }
        let height = Some(self.terrain.clearance(at)).filter(|&it| it < TALLEST_TREE_M)?;
        let (span_m, taken) = (aircraft.frame.spec.wing.span_m, self.country.clearings(&self.terrain));
        let touches = |lot: &&Lot| {
            (lot.ground + 1.5 * Vec3::Z).distance_squared(at)
                < square(SOLID_SHARE * (span_m + lot.frame.spec.wing.span_m))
        };
        if !taken.is_free(place, 0.0) {
            return self.lots.iter().find(touches).map(|it| it.ground);
        }
        let mut trees = self.terrain.trees_near(place, self.country.seed as u32, taken);
        let is_standing = |tree: &Tree| !self.targets_near(tree.at, 30.0).any(|it| it.displaces(tree));
        let tree = trees.find(|it| !it.is_bush() && it.holds(place, height, RAM_RADIUS_M) && is_standing(it))?;
        Some(tree.at.extend(at.z))
    }
}

/// Whether an aircraft that has just moved is certain to have met no target, tree or lot.
#[inline(always)]
pub(super) fn is_clear_of_the_ground(aircraft: &Aircraft, headroom: f32, skyline: &Skyline) -> bool {
    let moved = aircraft.velocity * TICK_S;
    (headroom + moved.z > TALLEST_TREE_M + 1.0) & skyline.is_cleared(aircraft.pose.position - moved, moved)
}

/// What is met at a walk only stops an aircraft, and pushes it back. Returns whether that was so.
fn is_only_stopped(aircraft: &mut Aircraft, obstacle: Vec3) -> bool {
    let is_walking = aircraft.on_ground && aircraft.velocity.length() < NUDGE_MPS;
    if is_walking {
        aircraft.pose.position +=
            (aircraft.pose.position - obstacle).with_z(0.0).normalize_or_zero() * NUDGE_MPS * TICK_S;
        aircraft.velocity *= 0.5;
    }
    is_walking
}

/// Says whether they touched at any time during the tick that has just been flown.
fn met(one: &Aircraft, other: &Aircraft) -> bool {
    let (offset, closing) = (other.pose.position - one.pose.position, one.velocity - other.velocity);
    let nearest = offset + closing * time_of_closest_approach(offset, closing, TICK_S);
    let reach = SOLID_SHARE * (one.frame.spec.wing.span_m + other.frame.spec.wing.span_m);
    let nudge = one.on_ground && other.on_ground && closing.length_squared() < square(NUDGE_MPS);
    nearest.length_squared() < square(reach) && one.is_alive() && other.is_alive() && !nudge
}
