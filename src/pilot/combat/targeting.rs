//! Whom to attack, and who is attacking.

use smallvec::SmallVec;

use crate::math::{larger, trig};
use crate::pilot::observation::GUN_REACH_M;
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
    let mut friends = SmallVec::<[_; ATTENTION]>::new();
    for friend in seen.friends_within(reach.min(heard_m)).take(ATTENTION) {
        let (shared_s, rescue_s) = if mates.contains(&friend.id()) { MATE_S } else { (SHARED_S, RESCUE_S) };
        let attacking = if let Radio::Attacking(id) = friend.radio() { id } else { friend.id() };
        friends.push((friend.position(), friend.velocity(), attacking, shared_s, rescue_s));
    }
    for (cost, enemy) in &mut enemies {
        for &(position, velocity, attacking, shared_s, rescue_s) in &friends {
            *cost += f32::from(attacking == enemy.id()) * shared_s
                - f32::from(enemy.is_on_the_tail_of(position, velocity)) * rescue_s;
        }
    }
    enemies.into_iter().min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.id().cmp(&b.1.id()))).map(|(_, enemy)| enemy)
}

fn seconds_to_reach(seen: &Observation, enemy: &Contact) -> f32 {
    let own = seen.own();
    let offset = enemy.position() - own.pose.position;
    let range = larger(offset.length(), 1.0);
    let speed = own.frame.spec.handling.cruise_mps;
    let closing = larger(1.3 * speed - 0.6 * enemy.velocity().dot(offset) / range, 20.0);
    range / closing
        + trig::rough_acos(own.pose.forward().dot(offset) / range) * (1.0 / 0.4)
        + larger(offset.z, 0.0) * (1.0 / 60.0)
}
