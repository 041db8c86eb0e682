//! Staying off the ground: the part of the autopilot that overrules every other goal.
//!
//! It flies the best escape in its head, with the roll, the pull and the climb that this aircraft
//! can make now, and takes over when that escape is about to stop clearing the land.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::autopilot::{FLAT_OUT, Goal, bearable_g, lasting_climb, load_available, steepest_climb, track};
use crate::math::direction_of;
use crate::math::{GRAVITY, larger, smaller, square, trig, within};
use crate::sim::{Aircraft, Authority};
use crate::terrain::Terrain;

const CLEARANCE_M: f32 = 35.0;
/// It hands back control with this much more to spare, so that it does not take over again at once.
const RELIEF_M: f32 = 30.0;
/// No manoeuvre takes more off the clearance in a tenth of a second.
const LOST_PER_CHECK_M: f32 = 45.0;
const STEP_S: f32 = 0.45;
const STEPS: usize = 26;
/// The pilot needs this long to decide and to move the elevator.
const REACTION_S: f32 = 0.5;
/// The escape counts on no more than this share of the lift.
const PULL_SHARE: f32 = 0.7;
const ESCAPE_TURN: f32 = 0.2;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct GroundGuard {
    /// The way that the present escape turns: -1, 0 or 1.
    escape: Option<f32>,
    /// How many checks there is room to do without.
    rest: u8,
}

impl GroundGuard {
    /// Whether a pilot could still get clear of the land, straight ahead or by either side.
    pub fn has_a_way_out(own: &Aircraft, terrain: &Terrain) -> bool {
        [0.0, -ESCAPE_TURN, ESCAPE_TURN].into_iter().any(|turn| clearance(own, terrain, turn) > CLEARANCE_M)
    }

    /// Call this ten times a second or more.
    pub fn check(&mut self, own: &Aircraft, terrain: &Terrain) -> Option<Goal> {
        if let Some(left) = self.rest.checked_sub(1) {
            self.rest = left;
            return None;
        }
        let needed = CLEARANCE_M + if self.escape.is_some() { RELIEF_M } else { 0.0 };
        let straight = clearance(own, terrain, 0.0);
        if straight > needed {
            (self.escape, self.rest) = (None, ((straight - needed) / LOST_PER_CHECK_M).min(3.0) as u8);
            return None;
        }
        // Straight ahead is the quickest pull-out, and dithering between sides is the worst.
        let liking = |side: f32| if self.escape == Some(side) { 6.0 } else { 0.0 };
        let turns = [-1.0, 1.0].map(|side| (clearance(own, terrain, side * ESCAPE_TURN) + liking(side), side));
        let (_, side) = turns.into_iter().fold((straight + 8.0, 0.0), |best, it| if it.0 > best.0 { it } else { best });
        self.escape = Some(side);
        let slope = steepest_climb(own, own.airspeed()).max(0.03);
        Some(Goal::Slope { heading: track(own) + side * 0.6, slope, speed: FLAT_OUT, load: own.frame.spec.body.max_g })
    }
}

/// The least height above the land along an escape that turns at `turn` radians a second.
fn clearance(own: &Aircraft, terrain: &Terrain, turn: f32) -> f32 {
    let (mut place, mut height) = (own.pose.position.truncate(), own.pose.position.z);
    let mut speed = own.velocity.length().max(1.0);
    let spare = height - terrain.ceiling(place);
    if spare > 200.0 + 8.0 * (-own.velocity.z).max(0.0) {
        return spare;
    }
    let (stall, lasting, most_g) = (own.stall_speed(), lasting_climb(own), bearable_g(own));
    let mut rolling_s = REACTION_S + own.pose.bank().abs() / Authority::of(own).roll_rate.max(0.3);
    // Until the wings are level, the path goes on curving as it does now, though never upwards.
    let curving = own.pose.attitude * own.air.path_spin;
    let sagging = (curving.cross(own.velocity).z / speed).min(0.0);
    // Above all the land around, it is enough to know that the pull-out takes less height than there is.
    let sink = (-own.velocity.z - 0.5 * sagging * speed * (rolling_s + STEP_S)).clamp(0.0, speed);
    let lifting = GRAVITY * (PULL_SHARE * load_available(stall, most_g, speed) - 1.0);
    let least = spare - sink * (rolling_s + 2.0 * STEP_S) - square(sink) / lifting;
    if lifting > 0.4 * GRAVITY && least > CLEARANCE_M + RELIEF_M {
        return least;
    }
    let mut climb = trig::asin(own.velocity.z / speed);
    let mut along = own.velocity.truncate().try_normalize().unwrap_or_else(|| direction_of(own.pose.heading()));
    let mut least = f32::MAX;
    for _ in 0..STEPS {
        let (sine, cosine) = trig::rough_sin_cos(climb);
        place += along * speed * cosine * STEP_S;
        height += speed * sine * STEP_S;
        let (at_least, enough) = (height - terrain.top(place), smaller(least, CLEARANCE_M + RELIEF_M));
        least = smaller(least, if at_least > enough { at_least } else { height - terrain.height(place) });
        // From here on it only gets further from the land.
        let climbs_out = rolling_s <= 0.0 && smaller(sine, 0.75 * lasting) > Terrain::CLIMB_OUT;
        if sine > 0.0
            && height > enough + if climbs_out { terrain.climb_out_height(place) } else { terrain.ceiling(place) }
        {
            break;
        }
        let swing = if rolling_s > 0.0 { 0.5 * curving.z } else { -turn * cosine };
        let (aside, ahead) = trig::rough_sin_cos(swing * STEP_S);
        along = along.rotate(Vec2::new(ahead, aside));
        let pull = PULL_SHARE * load_available(stall, most_g, speed);
        let upward = (square(pull * GRAVITY) - square(turn * speed)).max(0.0).sqrt() - GRAVITY * cosine;
        let rate = if rolling_s > 0.0 { 0.5 * sagging } else { upward / speed };
        let steepest = (0.75 * lasting + 0.45 * (speed / stall - 1.5)).clamp(-0.2, 0.5);
        climb = within(climb + rate * STEP_S, -2.3, larger(steepest, climb - 0.15));
        speed = (speed + GRAVITY * (0.6 * lasting * stall / speed - sine) * STEP_S).max(stall);
        rolling_s -= STEP_S;
    }
    least
}
