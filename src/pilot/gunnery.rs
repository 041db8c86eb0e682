//! Where to point to hit a moving aircraft, and when to pull the trigger.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::skill::Traits;
use super::{Contact, Observation, STEER_TICKS};
use crate::math::{GRAVITY, Random, in_ball, square};
use crate::math::{angle_between, time_of_closest_approach};
use crate::sim::guns::{BULLET_LIFE_S, CONVERGENCE_M, flight_s};
use crate::sim::{Aircraft, AircraftId, TICK_S};

const STEER_S: f32 = STEER_TICKS as f32 * TICK_S;
/// How long the aim takes to wander to a new error.
const WANDER_S: f32 = 0.7;
/// A burst is worth firing when it would pass this close to the target's middle.
const GOOD_ENOUGH_M: f32 = 4.5;
/// No friend may be this near to the bullets' path, and more with distance.
const FRIEND_CLEARANCE_M: f32 = 12.0;

/// The way for the nose to point so that bullets fired now meet a target that keeps its
/// acceleration.
pub fn lead(own: &Aircraft, position: Vec3, velocity: Vec3, acceleration: Vec3) -> Vec3 {
    let muzzle = own.frame.spec.guns.muzzle_mps;
    let offset = position - own.pose.position;
    let (mut seconds, mut aim) = (0.0, offset);
    for _ in 0..3 {
        // Drag shortens the flight, for the aircraft's share of the bullet's speed as for the gun's.
        let free_s = (aim.length() / muzzle).min(BULLET_LIFE_S);
        seconds = flight_s(free_s);
        aim = offset + (velocity + acceleration * seconds / 2.0) * seconds - own.velocity * free_s;
    }
    let drop = Vec3::Z * 0.5 * GRAVITY * square(seconds);
    let elevation = 0.5 * GRAVITY * CONVERGENCE_M / square(muzzle);
    ((aim + drop).normalize_or(Vec3::X) - own.pose.up() * elevation).normalize()
}

/// A pilot's picture of its target: glimpsed now and then, guessed in between, and a little off.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Sight {
    pub target: AircraftId,
    pub position: Vec3,
    pub velocity: Vec3,
    acceleration: Vec3,
    glimpsed: (u64, Vec3),
    error: Vec3,
    error_goal: Vec3,
}

impl Sight {
    pub fn on(target: &Contact, tick: u64) -> Self {
        Self {
            target: target.id(),
            position: target.position(),
            velocity: target.velocity(),
            acceleration: Vec3::ZERO,
            glimpsed: (tick, target.velocity()),
            error: Vec3::ZERO,
            error_goal: Vec3::ZERO,
        }
    }

    /// Call this whenever the pilot steers.
    pub fn follow(&mut self, target: &Contact, tick: u64, traits: &Traits, random: &mut Random) {
        if tick > self.glimpsed.0 {
            self.position += (self.velocity + self.acceleration * (STEER_S / 2.0)) * STEER_S;
            self.velocity += self.acceleration * STEER_S;
        }
        self.error = self.error.lerp(self.error_goal, 2.0 * STEER_S / WANDER_S);
        let (then, velocity_then) = self.glimpsed;
        if tick >= then + traits.glance_ticks {
            let turning = (target.velocity() - velocity_then) / ((tick - then) as f32 * TICK_S);
            self.acceleration = turning * traits.reads_turn;
            (self.position, self.velocity) = (target.position(), target.velocity());
            self.glimpsed = (tick, self.velocity);
        }
        if tick % ((WANDER_S / TICK_S) as u64) < STEER_TICKS {
            self.error_goal = in_ball(random) * 2.2 * traits.aim_error;
        }
    }

    pub fn aim(&self, own: &Aircraft) -> Vec3 {
        (lead(own, self.position, self.velocity, self.acceleration) + self.error).normalize()
    }

    /// How fast the direction to the target moves.
    pub fn drift(&self, own: &Aircraft) -> Vec3 {
        let offset = self.position - own.pose.position;
        let range = offset.length().max(30.0);
        let flight_s = range / own.frame.spec.guns.muzzle_mps;
        (self.velocity - own.velocity + (self.acceleration - own.turning()) * flight_s).reject_from(offset) / range
    }

    pub fn has_shot(&self, own: &Aircraft, aim: Vec3, traits: &Traits) -> bool {
        let offset = self.position - own.pose.position;
        let range = offset.length();
        // A target that is coming on is nearer by the time that the bullets arrive.
        let closing = (own.velocity - self.velocity).dot(offset) / range.max(1.0);
        let allowed = GOOD_ENOUGH_M + range * traits.aim_error;
        range < traits.opens_fire_m + 0.8 * closing.max(0.0) && angle_between(own.pose.forward(), aim) * range < allowed
    }
}

/// Whether bullets fired now would pass near a friend, before the target or beyond it.
pub fn friend_in_the_way(seen: &Observation, target: AircraftId) -> bool {
    let own = seen.own();
    let bullet = own.velocity + own.pose.forward() * own.frame.spec.guns.muzzle_mps;
    seen.contacts_within(BULLET_LIFE_S * own.frame.spec.guns.muzzle_mps)
        .filter(|it| it.is_friend() && it.id() != target)
        .any(|friend| {
            let (offset, drift) = (friend.position() - own.pose.position, friend.velocity() - bullet);
            let when = time_of_closest_approach(offset, drift, BULLET_LIFE_S);
            when > 0.0 && (offset + drift * when).length() < FRIEND_CLEARANCE_M * (1.0 + when)
        })
}
