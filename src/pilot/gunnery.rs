//! Where to point to hit a moving aircraft, and when to pull the trigger.

use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use super::skill::Traits;
use super::{Contact, Observation};
use crate::math::{GRAVITY, Random, in_ball, lerp, ramp, smaller, square};
use crate::math::{angle_between, time_of_closest_approach};
use crate::sim::guns::{BULLET_LIFE_S, CONVERGENCE_M, flight_s};
use crate::sim::{Aircraft, AircraftId, Camps, Passage, Quarry, TICK_S};

/// How long the aim takes to wander to a new error.
const WANDER_S: f32 = 0.7;

/// These are cosines from the nose: to a target that is ahead, and to a lead that is nearly reached.
const AHEAD: f32 = 0.45;
const NEARLY_AIMED: f32 = 0.96;

/// A target is as easy to hit as a disc of this radius.
const TARGET_M: f32 = 2.0;
/// A target that has not been seen for this long is lost.
const LOST_AFTER_S: f32 = 1.5;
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
        let free_s = smaller(aim.length() * (1.0 / muzzle), BULLET_LIFE_S);
        seconds = flight_s(free_s);
        aim = offset + (velocity + acceleration * seconds / 2.0) * seconds - own.velocity * free_s;
    }
    let drop = Vec3::Z * 0.5 * GRAVITY * square(seconds);
    let elevation = 0.5 * GRAVITY * CONVERGENCE_M / square(muzzle);
    ((aim + drop).normalize_or(Vec3::X) - own.pose.up() * elevation).normalize()
}

/// When a burst is worth firing.
#[derive(Clone, Copy)]
pub struct Trigger {
    /// With full guns, this share of the rounds must be expected to hit.
    pub thrift: f32,
    /// It must pass this close to the target's middle, give or take this share of the doubt about where that will be.
    pub within_m: f32,
    pub doubt: f32,
}

/// A pilot's picture of its target: glimpsed now and then, guessed in between, and a little off.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Sight {
    pub target: AircraftId,
    /// The index of its type.
    pub kind: usize,
    pub position: Vec3,
    pub velocity: Vec3,
    pub acceleration: Vec3,
    pub attitude: Quat,
    /// How much of its flying has lately been after this pilot, from 0 to 1.
    pub hostility: f32,
    /// How fast its acceleration has lately been changing, in m/s³.
    pub jerk: f32,
    /// The tick of the last glimpse, with the velocity then.
    glimpsed: (u64, Vec3),
    /// The picture is for this tick.
    followed_at: u64,
    /// How long it has been looked for in vain.
    unseen_s: f32,
    error: Vec3,
    error_goal: Vec3,
}

impl Sight {
    pub fn on(target: &Contact, tick: u64) -> Self {
        Self {
            target: target.id(),
            kind: target.kind().index(),
            position: target.position(),
            velocity: target.velocity(),
            acceleration: Vec3::ZERO,
            attitude: target.pose().attitude,
            hostility: 0.7,
            jerk: 10.0,
            glimpsed: (tick, target.velocity()),
            followed_at: tick,
            unseen_s: 0.0,
            error: Vec3::ZERO,
            error_goal: Vec3::ZERO,
        }
    }

    /// Whether it was made no later than this tick.
    pub fn is_older_than(&self, tick: u64) -> bool {
        self.glimpsed.0.max(self.followed_at) <= tick
    }

    /// How long ago it was last brought up to date.
    pub fn age_s(&self, tick: u64) -> f32 {
        (tick - self.followed_at) as u32 as f32 * TICK_S
    }

    pub fn is_lost(&self) -> bool {
        self.unseen_s > LOST_AFTER_S
    }

    /// Call this whenever the pilot chooses its goal. Returns false once the target is down, or has been lost for too long.
    pub fn follow(&mut self, seen: &Observation, traits: &Traits, random: &mut Random) -> bool {
        let (tick, wander_ticks) = (seen.tick(), (WANDER_S / TICK_S) as u64);
        let step_s = self.age_s(tick).min(WANDER_S / 2.0);
        let last = std::mem::replace(&mut self.followed_at, tick);
        self.position += (self.velocity + self.acceleration * (step_s / 2.0)) * step_s;
        self.velocity += self.acceleration * step_s;
        self.error = self.error.lerp(self.error_goal, step_s * (2.0 / WANDER_S));
        if tick / wander_ticks != last / wander_ticks {
            self.error_goal = in_ball(random) * 2.2 * traits.aim_error;
        }
        if tick < self.glimpsed.0 + traits.glance_ticks {
            return true;
        }
        match seen.contact(self.target) {
            Some(target) => self.glimpse(&target, seen),
            None => {
                // Out of sight, it is taken to come out of its turn and fly on.
                self.unseen_s += step_s;
                self.acceleration *= 1.0 - step_s / LOST_AFTER_S;
                self.velocity = self.velocity.clamp_length_max(self.glimpsed.1.length());
                return self.unseen_s < traits.memory_s && seen.position_of(Quarry::Aircraft(self.target)).is_some();
            }
        }
        true
    }

    fn glimpse(&mut self, target: &Contact, seen: &Observation) {
        let since_s = (seen.tick() - self.glimpsed.0) as f32 * TICK_S;
        let turning = (target.velocity() - self.glimpsed.1) / since_s;
        let change = turning.distance(self.acceleration) / since_s;
        self.jerk = lerp(self.jerk, change.min(60.0), (since_s / 0.8).min(1.0));
        (self.position, self.velocity, self.attitude) = (target.position(), target.velocity(), target.pose().attitude);
        (self.acceleration, self.glimpsed, self.unseen_s) = (turning, (seen.tick(), self.velocity), 0.0);

        // It is hostile if it has its nose on the pilot, or is pulling to put it there.
        let (nose, line) = (target.pose().forward(), (seen.own().pose.position - self.position).normalize_or_zero());
        let pulling = turning.dot(line.reject_from_normalized(nose).normalize_or_zero());
        let hostile = ramp(0.8, 0.95, nose.dot(line)).max(ramp(0.0, 12.0, pulling));
        self.hostility = lerp(self.hostility, hostile, (since_s / 1.5).min(1.0));
    }

    pub fn turning_more(self, change: Vec3) -> Self {
        Self { acceleration: self.acceleration + change, ..self }
    }

    pub fn aim(&self, own: &Aircraft, traits: &Traits) -> Vec3 {
        (lead(own, self.position, self.velocity, self.acceleration * traits.reads_turn) + self.error).normalize()
    }

    /// Whether the nose is near enough to the target for the lead to be worth working out.
    pub fn is_ahead(&self, own: &Aircraft) -> bool {
        let offset = self.position - own.pose.position;
        let ahead = own.pose.forward().dot(offset);
        ahead * ahead.abs() > square(AHEAD) * offset.length_squared()
    }

    /// Whether the pilot may be firing at it within a moment.
    pub fn is_nearly_a_shot(&self, own: &Aircraft, aim: Vec3, traits: &Traits) -> bool {
        let (line, range) = (self.position - own.pose.position).normalize_and_length();
        let closing = (own.velocity - self.velocity).dot(line);
        own.pose.forward().dot(aim) > NEARLY_AIMED && range < 1.2 * traits.opens_fire_m + 1.5 * closing.max(0.0)
    }

    /// How fast the direction to the target moves.
    pub fn drift(&self, own: &Aircraft) -> Vec3 {
        let offset = self.position - own.pose.position;
        let range = offset.length().max(30.0);
        let flight_s = range / own.frame.spec.guns.muzzle_mps;
        (self.velocity - own.velocity + (self.acceleration - own.turning()) * flight_s).reject_from(offset) / range
    }

    pub fn has_shot(
        &self,
        own: &Aircraft,
        aim: Vec3,
        traits: &Traits,
        Trigger { thrift, within_m, doubt: share }: Trigger,
    ) -> bool {
        let (guns, (line, range)) = (&own.frame.spec.guns, (self.position - own.pose.position).normalize_and_length());
        // A target that is coming on is nearer by the time that the bullets arrive.
        let closing = (own.velocity - self.velocity).dot(line);
        let flight_s = flight_s(range / (guns.muzzle_mps + closing));
        let doubt = square(self.jerk * flight_s * square(flight_s) / 6.0) + square(range * guns.spread_mrad / 1000.0);
        let chance = square(TARGET_M) / (square(TARGET_M) + 2.0 * doubt);
        let miss = angle_between(own.pose.forward(), aim) * guns.muzzle_mps * flight_s;
        self.unseen_s == 0.0
            && flight_s < BULLET_LIFE_S
            && range < traits.opens_fire_m + 0.8 * closing.max(0.0)
            && chance > (thrift * guns.rounds as f32 / own.rounds.max(1) as f32).min(0.6)
            && miss < within_m + share * doubt.sqrt() + range * traits.aim_error
    }
}

/// Whether bullets fired now would pass near a friend, before the target or beyond it.
pub fn friend_in_the_way(seen: &Observation, target: AircraftId) -> bool {
    let own = seen.own();
    let bullet = own.velocity + own.pose.forward() * own.frame.spec.guns.muzzle_mps;
    let miss_m = FRIEND_CLEARANCE_M * (1.0 + BULLET_LIFE_S);
    let path = Passage { position: own.pose.position, velocity: bullet, seconds: BULLET_LIFE_S, miss_m };
    seen.contacts_on(Camps::only(own.camp), path).filter(|it| it.id() != target).any(|friend| {
        let (offset, drift) = (friend.position() - own.pose.position, friend.velocity() - bullet);
        let when = time_of_closest_approach(offset, drift, BULLET_LIFE_S);
        when > 0.0 && (offset + drift * when).length() < FRIEND_CLEARANCE_M * (1.0 + when)
    })
}
