//! What the guns would do over a future: the chance of a kill, and that of being killed.
//!
//! A gunner fires at where the target will be if it carries on as it is. So a burst is judged by how far the target is
//! from there when the burst arrives, which the future itself tells. That is what makes it pay to fire and then move
//! before the answer comes, and to leave an attacker's plane rather than only to turn.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::style::Style;
use crate::math::lanes::*;
use crate::math::square;
use crate::sim::guns::BULLET_LIFE_S;

/// An aircraft is a target of about this radius.
const TARGET_M: f32 = 3.0;
/// A nose that is aimed worse than this is not worth following up.
const WIDE: f32 = 0.02;

/// One side at one step of a future.
#[derive(Clone, Copy)]
pub struct Pass<S: Simd> {
    pub position: Vectors<S>,
    pub velocity: Vectors<S>,
    pub turning: Vectors<S>,
    /// The direction to fire in, how well the nose is on it from 0 to 1, and how long the bullets would take.
    pub lead: Vectors<S>,
    pub aimed: Lanes<S>,
    pub flight_s: Lanes<S>,
}

/// The pilot comes first, and then the enemy.
pub struct Moment<S: Simd> {
    pub after_s: f32,
    pub step_s: f32,
    pub range: Lanes<S>,
    pub sides: [Pass<S>; 2],
    /// What the moment is worth if both are still there.
    pub standing: Lanes<S>,
}

/// A tenth of a second of the enemy's fire that may be on its way already.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Burst {
    pub arrives_in_s: f32,
    pub aimed: f32,
    pub range: f32,
    pub lead: Vec3,
    /// Where it will be if the gunner took the pilot to fly straight, and how far from there if to hold its turn.
    pub straight: Vec3,
    pub bend: Vec3,
}

/// How one side shoots.
pub struct Gunner {
    /// The kills in a second if every round hit.
    pub rate: f32,
    pub spread: f32,
    /// The chance that it allows for its target's turn.
    pub reads_turn: f32,
    /// How fast its target's acceleration may change in ways that the future does not show, in m/s³.
    pub doubt: f32,
}

impl Gunner {
    /// The share of a burst that hits a target that is `off` from the straight lead.
    #[inline(always)]
    fn chance<S: Simd>(
        &self,
        (off, bend): (Vectors<S>, Vectors<S>),
        lead: Vectors<S>,
        range: Lanes<S>,
        flight_s: Lanes<S>,
    ) -> Lanes<S> {
        let blur = flight_s * flight_s * flight_s * (self.doubt / 6.0);
        let scatter = range * range * square(self.spread) + blur * blur + square(TARGET_M);
        (hits(off, lead, scatter) * (1.0 - self.reads_turn) + hits(off - bend, lead, scatter) * self.reads_turn)
            * square(TARGET_M)
            / scatter
    }
}

#[inline(always)]
fn hits<S: Simd>(miss: Vectors<S>, lead: Vectors<S>, scatter: Lanes<S>) -> Lanes<S> {
    let near = scatter / (scatter + 0.5 * (miss.dot(miss) - miss.dot(lead) * miss.dot(lead)));
    near * near
}

/// Where one side is this long after the first of the moments. Past the last, it holds its turn.
#[inline(always)]
pub fn position_after<S: Simd>(moments: &[Moment<S>], side: usize, seconds: Lanes<S>) -> Vectors<S> {
    let mut position = moments[0].sides[side].position;
    for (number, moment) in moments.iter().enumerate() {
        let (next, since) = (moments.get(number + 1), seconds - (moment.after_s - moments[0].after_s));
        if since.simd_gt(0.0).all_false() {
            break;
        }
        let (pass, time) =
            (&moment.sides[side], since.max(0.0).min(if next.is_some() { moment.step_s } else { f32::MAX }));
        position = position + (pass.velocity + next.unwrap_or(moment).sides[side].turning * (time * 0.5)) * time;
    }
    position
}

/// Gives the worth of each future. `caution` is how much being killed counts against a kill.
#[inline(always)]
pub fn worth<S: Simd>(
    simd: S,
    moments: &[Moment<S>],
    incoming: &[Burst],
    gunners: [Gunner; 2],
    caution: f32,
    style: &Style,
) -> Lanes<S> {
    let mut lives = [all(simd, 1.0); 2];
    for burst in incoming {
        let off = position_after(moments, 0, all(simd, burst.arrives_in_s)) - Vectors::all(simd, burst.straight);
        let chance = gunners[1].chance(
            (off, Vectors::all(simd, burst.bend)),
            Vectors::all(simd, burst.lead),
            all(simd, burst.range),
            all(simd, burst.arrives_in_s),
        );
        lives[0] *= 1.0 - (chance * (burst.aimed * gunners[1].rate * crate::pilot::THINK_S)).min(0.9);
    }
    // A gunner goes on firing until the bullets that kill it have arrived.
    let (mut worth, mut fires, mut weights) = ((lives[0] - 1.0) * caution, [all(simd, 1.0); 2], [1.0, caution]);
    for (number, moment) in moments.iter().enumerate() {
        for (side, gunner) in gunners.iter().enumerate() {
            let (own, target) = (&moment.sides[side], &moment.sides[1 - side]);
            let aimed = either(own.flight_s.simd_lt(BULLET_LIFE_S), own.aimed, 0.0);
            if aimed.simd_gt(WIDE).all_false() {
                continue;
            }
            let off = position_after(&moments[number..], 1 - side, own.flight_s)
                - target.position
                - target.velocity * own.flight_s;
            let bend = target.turning * (own.flight_s * own.flight_s * 0.5);
            let chance = gunner.chance((off, bend), own.lead, moment.range, own.flight_s);
            let killed = lives[1 - side] * fires[side] * (aimed * chance * (gunner.rate * moment.step_s)).min(0.9);
            lives[1 - side] -= killed;
            worth += killed * if side == 0 { weights[0] } else { -weights[1] };
        }
        for side in 0..2 {
            fires[side] +=
                (lives[side] - fires[side]) * moment.step_s / (moment.step_s + moment.sides[1 - side].flight_s);
        }
        worth += lives[0] * (lives[1] * moment.standing + (1.0 - lives[1]) * (style.victory * moment.step_s));
        weights = [
            weights[0] * (1.0 - style.own_discount * moment.step_s),
            weights[1] * (1.0 - style.enemy_discount * moment.step_s),
        ];
    }
    worth
}
