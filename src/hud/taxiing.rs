//! Leading a person from where they are parked onto the runway, with enough of it ahead to take off.

use glam::{Vec2, Vec3, vec2};

use super::markers::Markers;
use crate::gui::canvas::{Mark, SKY, faded};
use crate::math::ramp;
use crate::sim::{Aircraft, Situation};
use crate::terrain::Airfield;
use crate::view::Snapshot;

/// The last place to start a take-off is this far along the runway from its middle. A take-off may begin up to the
/// first, and a pilot is led back to the second.
const LAST_START_M: f32 = -30.0;
const TURN_AT_M: f32 = -190.0;
/// A wide turn may take an aircraft this far off the airfield's grounds.
const STRAYED_M: f32 = 200.0;
/// The slope to the marker of a take-off.
const CLIMB_OUT: f32 = 0.09;
/// An aircraft with this much speed is taking off, wherever it is.
const COMMITTED_MPS: f32 = 22.0;

/// The home airfield that an aircraft is ready to leave, until it has.
pub fn departure<'a>(snapshot: &'a Snapshot, own: &Aircraft) -> Option<&'a Airfield> {
    let is_here = |it: &&Airfield| it.distance_from(own.pose.position.truncate()) < STRAYED_M;
    snapshot.homes(own.camp).filter(|_| !own.in_flight && own.serviced).find(is_here)
}

/// The next place to roll to. Nothing once it is lined up, or if it is not on its way out.
pub fn taxi_point(snapshot: &Snapshot, own: &Aircraft) -> Option<Vec3> {
    let field = departure(snapshot, own).filter(|_| own.on_ground)?;
    let place = own.pose.position.truncate();
    let (plan, facing) = (field.to_plan(place), own.pose.forward().truncate().normalize_or_zero().dot(field.along()));
    let is_rolling_off = own.controls.throttle > 0.9 && (facing > 0.9 || own.velocity.length() > COMMITTED_MPS);
    let is_on_the_runway = plan.y.abs() < Airfield::HALF_WIDTH;
    let has_room = plan.x < if facing > -0.3 { LAST_START_M } else { TURN_AT_M };
    if is_rolling_off || is_on_the_runway && has_room && facing > 0.97 {
        return None;
    }
    // From the stands the way is square to the runway, and from beside it, at a slant.
    let along = if has_room { plan.x + 20.0 + 70.0 * ramp(100.0, 40.0, plan.y.abs()) } else { TURN_AT_M - 50.0 };
    let along = if plan.y.abs() > 60.0 { along.clamp(Airfield::ENTRY, LAST_START_M - 70.0) } else { along };
    Some(field.to_world(Vec2::X * along))
}

impl Markers<'_, '_> {
    /// A marker over the centre line, so that a pilot who aims at it keeps straight and lifts off.
    pub(super) fn take_off_guide(&mut self, field: &Airfield) {
        let from = self.own.pose.position;
        let ahead = field.to_world(Vec2::X * (field.to_plan(from.truncate()).x + self.sight_m));
        self.aim_point(ahead.with_z(from.z + CLIMB_OUT * self.sight_m), 0.0, "", Mark::Taxi);
    }

    /// A line on the ground to that place, and arrows down the runway from there.
    pub(super) fn taxi_guide(&mut self, to: Vec3) {
        let Some(field) = departure(self.snapshot, self.own) else { return };
        let from = self.own.pose.position.with_z(to.z);
        let nose = from + (to - from).clamp_length_max(self.own.frame.radius);
        self.outline((0..=8).map(|it| nose.lerp(to, it as f32 / 8.0)), 3.0, faded(SKY, 0.9));
        for arrow in 1..=8 {
            let tip = field.to_plan(to.truncate()) + Vec2::X * 30.0 * arrow as f32;
            let corners = [vec2(-9.0, 8.0), Vec2::ZERO, vec2(-9.0, -8.0)];
            self.outline(corners.into_iter().map(|it| field.to_world(tip + it)), 2.4, faded(SKY, 0.9));
        }
        self.aim_point(to, 16.0, &self.canvas.words.say("guide.runway"), Mark::Taxi);
    }
}
