//! Leading a person from where they are parked onto the runway, with enough of it ahead to take off.

use glam::{Vec2, Vec3, vec2};

use super::markers::Markers;
use crate::sim::{Aircraft, World};
use crate::terrain::Airfield;
use crate::ui::canvas::{Mark, SKY, faded};

/// Along the runway from its middle. A take-off may begin up to the first, and a pilot is led back to the second.
const LAST_START_M: f32 = -30.0;
const TURN_AT_M: f32 = -130.0;
/// An aircraft with this much speed is taking off, wherever it is.
const COMMITTED_MPS: f32 = 22.0;

/// The next place to roll to. Nothing once it is lined up, or if it is not on its way out of a home airfield.
pub fn taxi_point(world: &World, own: &Aircraft) -> Option<Vec3> {
    let field = world.home_under(own).filter(|_| !own.in_flight && own.serviced)?;
    let place = own.pose.position.truncate();
    let (plan, facing) = (field.to_plan(place), own.pose.forward().truncate().normalize_or_zero().dot(field.along()));
    let is_rolling_off = own.controls.throttle > 0.9 && (facing > 0.9 || own.velocity.length() > COMMITTED_MPS);
    let is_on_the_runway = plan.y.abs() < Airfield::HALF_WIDTH;
    let has_room = plan.x < if facing > 0.0 { LAST_START_M } else { TURN_AT_M + 20.0 };
    if is_rolling_off || is_on_the_runway && has_room && facing > 0.97 {
        return None;
    }
    let along = match (is_on_the_runway, has_room) {
        (true, true) => plan.x + 80.0,
        (true, false) => TURN_AT_M - 20.0,
        (false, _) => (plan.x + 20.0).clamp(Airfield::ENTRY, TURN_AT_M),
    };
    Some(field.to_world(Vec2::X * along))
}

impl Markers<'_, '_> {
    /// A line on the ground to that place, and arrows down the runway from there.
    pub(super) fn taxi_guide(&mut self, to: Vec3) {
        let Some(field) = self.world.home_under(self.own) else { return };
        let from = self.seen().pose.position.with_z(to.z);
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
