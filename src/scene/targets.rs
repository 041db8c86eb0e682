//! Buildings, tanks, zeppelins and the aircraft for sale, whole or in ruins.

use std::f32::consts::TAU;

use glam::{Quat, Vec3, vec3};

use super::figure::Figure;
use super::placement::{Kind, Placement};
use super::scratch::Scratch;
use super::{Stage, camp_colour};
use crate::assets::model::Motion;
use crate::math::{Pose, direction_of, hash, lerp, ramp, trig};
use crate::sim::{Target, TargetKind};

/// What is put back rises out of the ground in this time, and its ruin sinks in as long before.
const RISING_S: f32 = 5.0;
/// The length that the ruin's model is made for.
const RUIN_M: f32 = 46.0;
const SINKING_S: f32 = 40.0;
const BURNS_OUT_S: f32 = 7.0;

impl Stage<'_> {
    fn radius_of(target: &Target) -> f32 {
        let size = target.spec.size_m;
        // Chimneys, spires and sails stand above the box that bullets meet.
        if target.kind.is_building() { 0.55 * size.truncate().length().max(2.2 * size.z) } else { 0.56 * size.x }
    }

    fn pose_of_target(&self, target: &Target) -> Pose {
        let (place, level) = (target.position.truncate(), Pose::level(target.position, target.heading));
        let buried =
            (1.0 - ramp(
                0.0,
                RISING_S,
                if target.stands() { self.snapshot.since_s(target) } else { self.snapshot.back_in_s(target) },
            )) * Vec3::Z;
        match target.kind {
            TargetKind::Zeppelin if target.stands() => level,
            TargetKind::Bridge | TargetKind::Runway => level,
            TargetKind::Ship => {
                // It goes down by the stern.
                let sunk = if target.stands() { 0.0 } else { ramp(0.0, SINKING_S, self.snapshot.since_s(target)) };
                Pose {
                    position: level.position - Vec3::Z * 30.0 * sunk * sunk,
                    attitude: level.attitude * Quat::from_rotation_y(-0.45 * sunk) * Quat::from_rotation_x(0.3 * sunk),
                }
            }
            TargetKind::Tank | TargetKind::Lorry if target.position.z > self.land.terrain.height(place) + 0.5 => level,
            TargetKind::Zeppelin => {
                let aloft = ramp(0.0, 70.0, self.land.terrain.clearance(target.position));
                let dive = Quat::from_rotation_y(0.6 * ramp(0.0, 12.0, self.snapshot.since_s(target)) * aloft);
                Pose {
                    position: level.position - 14.0 * buried,
                    attitude: level.attitude * dive * Quat::from_rotation_x(0.7 - 0.7 * aloft),
                }
            }
            kind => {
                let ground = self.land.ground_at(place, self.view.eye) - buried * 2.0 * Self::radius_of(target);
                if kind.is_building() {
                    return Pose { position: ground, ..level };
                }
                self.land.on_the_slope(ground, target.heading)
            }
        }
    }

    pub(super) fn place_targets(&self, placement: &mut Placement) {
        for (number, target) in self.snapshot.targets.iter().enumerate() {
            let (radius, grounded) = (
                Self::radius_of(target),
                !matches!(target.kind, TargetKind::Zeppelin | TargetKind::Ship | TargetKind::Runway),
            );
            // A whole runway is part of the land.
            if self.may_show_prop(target.position, radius) && !(target.kind == TargetKind::Runway && target.stands()) {
                let kinds = (Kind::Target, grounded.then_some(Kind::TargetShadow));
                self.place_prop(placement, kinds, number, target.position, 1.4 * radius);
            }
        }
        for (number, lot) in self.snapshot.lots.iter().enumerate() {
            let position = lot.ground;
            if self.may_show_prop(position, 6.0) {
                self.place_prop(placement, (Kind::Lot, Some(Kind::LotShadow)), number, position, 8.0);
            }
        }
    }

    pub(super) fn draw_target(&self, scratch: &mut Scratch, number: usize, as_shadow: bool) {
        let target = &self.snapshot.targets[number];
        let (tint, swivel) = match target.kind {
            TargetKind::House | TargetKind::TownHouse | TargetKind::Farm => {
                let roofs = &self.land.region().roofs;
                (roofs[hash(number as u32, 0, 0) as usize % roofs.len()].0, 0.0)
            }
            TargetKind::Windmill => {
                (Vec3::ONE, (self.snapshot.seconds * (0.1 + 0.01 * (number % 7) as f64)).fract() as f32)
            }
            TargetKind::Tank | TargetKind::Flak => (
                camp_colour(target.camp).lerp(vec3(0.4, 0.43, 0.27), 0.3),
                trig::wrap(target.heading - target.aim) / TAU,
            ),
            _ => (camp_colour(target.camp), 0.0),
        };
        let (model, scale) = match target.kind {
            TargetKind::Runway => ("cratered_runway", 1.0),
            TargetKind::Bridge => (if target.stands() { "road_bridge" } else { "broken_bridge" }, 1.0),
            TargetKind::Lorry => ("supply_lorry", 1.0),
            TargetKind::Ship => ("cargo_ship", 1.0),
            kind if kind.is_building() && !target.stands() => {
                ("ruin", target.spec.size_m.truncate().max_element() / RUIN_M)
            }
            // A zeppelin that is put back has nothing to rise out of.
            TargetKind::Zeppelin if target.stands() => ("zeppelin", ramp(0.0, RISING_S, self.snapshot.since_s(target))),
            kind => (kind.name(), 1.0),
        };
        let burnt = if target.stands() || target.kind.is_building() {
            0.0
        } else {
            ramp(-3.0, 5.0, self.snapshot.since_s(target))
        };
        let standing = self.land.building(target.kind).filter(|_| target.stands());
        let model = standing.unwrap_or_else(|| self.land.model(model));
        let motion = |_| Some(swivel);
        let still = Figure::still(model, self.pose_of_target(target));
        if target.kind == TargetKind::Zeppelin && !target.stands() {
            return self.draw_burning_zeppelin(scratch, &Figure { tint, ..still }, self.snapshot.since_s(target));
        }
        self.draw_or_shade(
            scratch,
            &Figure { tint, scale, brightness: 1.0 - 0.72 * burnt, motion: &motion, ..still },
            as_shadow,
        );
    }

    /// The fire eats its skin from the stern to the bow, and leaves the frame.
    fn draw_burning_zeppelin(&self, scratch: &mut Scratch, figure: &Figure, burnt_s: f32) {
        let front = lerp(-55.0, 70.0, ramp(0.0, BURNS_OUT_S, burnt_s));
        let wear = |at: Vec3| (0.9 + (front - at.x + 0.6 * at.z) / 22.0).max(0.0);
        self.draw_or_shade(scratch, &Figure { model: self.models.get("zeppelin_frame"), ..*figure }, false);
        if burnt_s < BURNS_OUT_S {
            self.draw_or_shade(scratch, &Figure { wear: Some(&wear), ..*figure }, false);
        }
    }

    pub(super) fn draw_lot(&self, scratch: &mut Scratch, number: usize, as_shadow: bool) {
        let lot = &self.snapshot.lots[number];
        let motion = |motion| (motion != Motion::Blur).then_some(0.0);
        let figure = Figure {
            tint: camp_colour(lot.camp),
            camp: Some(lot.camp),
            motion: &motion,
            ..Figure::still(self.content.model_of(&lot.frame), lot.pose())
        };
        if as_shadow {
            self.draw_shadow(scratch, &figure, lot.ground, 1.0)
        } else {
            self.draw_or_shade(scratch, &figure, false)
        }
    }
}

/// Where a camera must go to be out of a target; it moves there smoothly as it comes nearer.
pub fn clear_of(target: &Target, at: Vec3) -> Vec3 {
    let (radius, offset) = (1.25 * Stage::radius_of(target), at - target.position);
    if offset.truncate().length_squared() > 4.0 * radius * radius || target.kind == TargetKind::Runway {
        return at;
    }
    if target.kind == TargetKind::Zeppelin {
        let along = direction_of(target.heading).extend(0.0);
        let on_axis = target.position + along * offset.dot(along).clamp(-36.0, 36.0);
        return on_axis + (at - on_axis).normalize_or(Vec3::Z) * at.distance(on_axis).max(16.0);
    }
    let top = target.position.z + 2.0 + if target.kind.is_building() { radius } else { 4.0 };
    let lift = ramp(1.6 * radius, 0.8 * radius, offset.truncate().length());
    at.with_z(at.z.max(top + (lift - 1.0) * 3.0 * radius))
}
