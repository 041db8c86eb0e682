//! Whom to attack, and who is attacking.

use smallvec::SmallVec;

use crate::math::angle_between;
use crate::pilot::{Contact, Observation};
use crate::sim::{AircraftId, Quarry, Radio};

/// In a crowd, a pilot weighs no more than this many enemies and listens to as many friends.
const ATTENTION: usize = 72;
/// What each friend already on a target adds to its cost, in seconds.
const SHARED_S: f32 = 9.0;
/// What an enemy on a friend's tail takes off.
const RESCUE_S: f32 = 7.0;
/// A mate of the same flight changes the cost by these instead, so that the flight fights as one.
const MATE_S: (f32, f32) = (0.0, 16.0);
const LOYALTY_S: f32 = 5.0;
const WANTED_S: f32 = 8.0;
const AT_HAND_M: f32 = 800.0;
const HEARD_M: f32 = 2500.0;
const SHORTLIST: usize = 6;
const GUN_REACH_M: f32 = 600.0;

/// Which enemies a pilot is to go after.
#[derive(Clone, Copy, Debug)]
pub struct Brief<'a> {
    /// It goes after any that is this near.
    pub reach: f32,
    /// These count at any distance, and for more.
    pub wanted: &'a [Quarry],
    /// The aircraft of its flight, which it covers before any other.
    pub mates: &'a [AircraftId],
}

/// The flying enemy within reach that can be shot at soonest, leaning towards those that no friend
/// has taken and those that are about to shoot a friend.
pub fn choose_target<'a>(
    seen: &Observation<'a>,
    &Brief { reach, wanted, mates }: &Brief,
    present: Option<AircraftId>,
) -> Option<Contact<'a>> {
    let is_wanted = |it: &Contact| wanted.contains(&Quarry::Aircraft(it.id()));
    let named = wanted.iter().filter_map(|it| if let Quarry::Aircraft(id) = it { seen.contact(*id) } else { None });
    let leaning = |it: &Contact| f32::from(present == Some(it.id())) * LOYALTY_S + f32::from(is_wanted(it)) * WANTED_S;
    let in_reach = |it: &Contact| it.position().distance(seen.own().pose.position) <= reach;
    let kept = present.and_then(|id| seen.contact(id)).filter(|it| it.is_enemy() && !is_wanted(it) && in_reach(it));
    let weigh = |reach: f32| {
        let others = seen.enemies_within(reach).filter(|it| !is_wanted(it) && Some(it.id()) != present);
        let mut enemies = SmallVec::<[_; ATTENTION]>::new();
        let flying = named.clone().chain(kept).chain(others).filter(|it| !it.on_ground()).take(ATTENTION);
        for it in flying {
            enemies.push((seconds_to_reach(seen, &it) - leaning(&it), it));
        }
        enemies
    };
    // With enough enemies at hand, those further off are not worth a look.
    let (mut enemies, mut heard_m) = (weigh(reach.min(AT_HAND_M)), AT_HAND_M + GUN_REACH_M);
    if enemies.len() < SHORTLIST && reach > AT_HAND_M {
        (enemies, heard_m) = (weigh(reach), HEARD_M);
    }
    // Far off, the whole formation is a candidate; up close, only the handiest few.
    let handy = enemies.iter().map(|it| it.0).min_by(f32::total_cmp)? + 3.0 * SHARED_S;
    enemies.retain(|it| it.0 < handy);
    if handy <= 40.0 && enemies.len() > SHORTLIST {
        enemies.select_nth_unstable_by(SHORTLIST, |a, b| a.0.total_cmp(&b.0).then(a.1.id().cmp(&b.1.id())));
        enemies.truncate(SHORTLIST);
    }
    for friend in seen.friends_within(reach.min(heard_m)).take(ATTENTION) {
        let (shared_s, rescue_s) = if mates.contains(&friend.id()) { MATE_S } else { (SHARED_S, RESCUE_S) };
        for (cost, enemy) in &mut enemies {
            *cost += if friend.radio() == Radio::Attacking(enemy.id()) { shared_s } else { 0.0 };
            *cost -= if is_on_the_tail(enemy, friend.position(), friend.velocity()) { rescue_s } else { 0.0 };
        }
    }
    enemies.into_iter().min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.id().cmp(&b.1.id()))).map(|(_, enemy)| enemy)
}

fn seconds_to_reach(seen: &Observation, enemy: &Contact) -> f32 {
    let own = seen.own();
    let offset = enemy.position() - own.pose.position;
    let range = offset.length().max(1.0);
    let speed = own.frame.spec.handling.cruise_mps;
    let closing = (1.3 * speed - 0.6 * enemy.velocity().dot(offset) / range).max(20.0);
    range / closing + angle_between(own.pose.forward(), offset) / 0.4 + offset.z.max(0.0) / 60.0
}

/// Whether `hunter` is behind an aircraft, within range, with its nose on it.
#[inline]
pub fn is_on_the_tail(hunter: &Contact, position: glam::Vec3, velocity: glam::Vec3) -> bool {
    let offset = position - hunter.position();
    let squared = offset.length_squared();
    squared < GUN_REACH_M * GUN_REACH_M
        && offset.dot(velocity) > 0.0
        && hunter.pose().forward().dot(offset) > 0.93 * squared.sqrt()
}
