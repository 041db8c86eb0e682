//! Aircraft meeting each other.

use super::{Aircraft, AircraftId, LossCause, TICK_S, World};
use crate::math::{square, time_of_closest_approach};

/// An aircraft is mostly air: it collides as a ball of this share of its span.
const SOLID_SHARE: f32 = 0.28;
/// A nudge on the ground below this speed does no harm.
const NUDGE_MPS: f32 = 12.0;
const SEARCH_M: f32 = 16.0;

impl World {
    pub(super) fn collide(&mut self) {
        let mut pairs: Vec<(AircraftId, AircraftId)> = Vec::new();
        for one in self.living() {
            let near = self.close_grid.close_to(one.pose.position.truncate(), SEARCH_M);
            pairs.extend(near.filter(|&id| id > one.id && met(one, self.aircraft(id))).map(|id| (one.id, id)));
        }
        for (one, other) in pairs {
            self.lose(one, LossCause::Collision, Some(other));
            self.lose(other, LossCause::Collision, Some(one));
        }
    }
}

/// At any time during the tick that has just been flown.
fn met(one: &Aircraft, other: &Aircraft) -> bool {
    let (offset, closing) = (other.pose.position - one.pose.position, one.velocity - other.velocity);
    let nearest = offset + closing * time_of_closest_approach(offset, closing, TICK_S);
    let reach = SOLID_SHARE * (one.frame.spec.wing.span_m + other.frame.spec.wing.span_m);
    let nudge = one.on_ground && other.on_ground && closing.length_squared() < square(NUDGE_MPS);
    nearest.length_squared() < square(reach) && other.is_alive() && !nudge
}
