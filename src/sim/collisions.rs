//! Aircraft meeting each other, and meeting targets.

use super::situation::Situation;
use super::{Aircraft, LossCause, Shooter, TICK_S, TargetKind, World};
use crate::math::{square, time_of_closest_approach};

/// An aircraft is mostly air: it collides as a ball of this share of its span.
const SOLID_SHARE: f32 = 0.28;
/// A nudge on the ground below this speed does no harm.
const NUDGE_MPS: f32 = 12.0;

const RAM_RADIUS_M: f32 = 1.5;
/// What an aircraft does to a target that it flies into, in machine-gun hits.
const RAM_HITS: f32 = 60.0;

impl World {
    pub(super) fn collide(&mut self) {
        let pairs =
            self.close_pairs.iter().copied().filter(|&(one, other)| met(self.aircraft(one), self.aircraft(other)));
        for (one, other) in pairs.collect::<Vec<_>>() {
            self.lose(one, LossCause::Collision, Some(other));
            self.lose(other, LossCause::Collision, Some(one));
        }
        let rams = |it: &Aircraft| {
            let moved = Some(it.velocity * TICK_S).filter(|_| it.standing_ticks == 0)?;
            Some((it.id, self.first_target_on(it.pose.position - moved, moved, RAM_RADIUS_M, |_| false)?.0))
        };
        for (id, target) in self.living().filter_map(rams).collect::<Vec<_>>() {
            let aircraft = &mut self.aircraft[id.index()];
            if aircraft.on_ground && aircraft.velocity.length() < NUDGE_MPS {
                // A wall met at a walk only stops it.
                let away = (aircraft.pose.position - self.targets[target.index()].position).with_z(0.0);
                aircraft.pose.position += away.normalize_or_zero() * NUDGE_MPS * TICK_S;
                aircraft.velocity *= 0.5;
                continue;
            }
            let (kind, by) = (self.target(target).kind, Shooter::Aircraft(id));
            self.lose(id, if kind == TargetKind::Zeppelin { LossCause::Collision } else { LossCause::Crashed }, None);
            self.wreck(id);
            self.harm_target(target, RAM_HITS / self.target(target).spec.toughness, by);
        }
    }
}

/// Says whether they touched at any time during the tick that has just been flown.
fn met(one: &Aircraft, other: &Aircraft) -> bool {
    let (offset, closing) = (other.pose.position - one.pose.position, one.velocity - other.velocity);
    let nearest = offset + closing * time_of_closest_approach(offset, closing, TICK_S);
    let reach = SOLID_SHARE * (one.frame.spec.wing.span_m + other.frame.spec.wing.span_m);
    let nudge = one.on_ground && other.on_ground && closing.length_squared() < square(NUDGE_MPS);
    nearest.length_squared() < square(reach) && one.is_alive() && other.is_alive() && !nudge
}
