//! What a bullet may meet in its next ticks. Most can meet nothing, and are then only moved.

use glam::Vec3;

use super::{Bullet, Outlook};
use crate::math::{GRAVITY, square, time_of_closest_approach};
use crate::sim::ground::Skyline;
use crate::sim::situation::Situation;
use crate::sim::tracks::{Camps, Passage};
use crate::sim::{Aircraft, Shooter, TICK_S, World};
use crate::terrain::Terrain;

pub const BULLET_LIFE_S: f32 = 1.6;
/// No aircraft reaches further from its centre within one tick.
pub const SEARCH_M: f32 = 13.0;
/// An outlook lasts up to this long, and the ground is checked in steps of the second. Passing an aircraft takes the third.
const OUTLOOK_TICKS: u8 = 15;
const GROUND_TICKS: u8 = 5;
const PASSING_TICKS: u8 = 3;
/// In the ticks of an outlook, a bullet and an aircraft together leave their straight lines by no more. Most of it is
/// drag, which only makes the bullet late.
const STRAYING_M: f32 = 5.0;
/// With no more aircraft than this, trying each is quicker than a search.
const FEW_AIRCRAFT: usize = 4;
/// In a bullet's life, drag and 12 g take back only half of a parting at this speed.
const LEAVING_MPS: f32 = 400.0;

/// Whether something at `from`, beside an aircraft, comes within `reach` of it during `time` of this `motion`.
#[inline(always)]
pub fn passes_within(reach: f32, from: Vec3, motion: Vec3, time: f32) -> bool {
    (from + motion * time_of_closest_approach(from, motion, time)).length_squared() <= square(reach)
}

impl World {
    /// An outlook lasts until the first tick at which the bullet may meet something, or else while it may.
    #[inline(never)]
    pub(super) fn look_ahead(&self, bullet: &Bullet) -> Outlook {
        // It meets aircraft where they were, of which their present paths say too little.
        if !bullet.rewind.is_none() {
            return Outlook { ticks: u8::MAX, aircraft: true, ground: true };
        }
        let headroom = bullet.position.z - self.terrain.ceiling(bullet.position.truncate()).max(self.skyline.highest());
        let has_few = self.aircraft.len() <= FEW_AIRCRAFT;
        if has_few && self.has_missed_everything(bullet, headroom) {
            return Outlook { ticks: u8::MAX, aircraft: false, ground: false };
        }
        let is_aloft = headroom + (bullet.velocity.z * f32::from(OUTLOOK_TICKS) * TICK_S).min(0.0) > STRAYING_M;
        let is_clear = |step: u8| {
            let (from_s, seconds) = (f32::from(step * GROUND_TICKS) * TICK_S, f32::from(GROUND_TICKS) * TICK_S);
            let middle = bullet.position + bullet.velocity * (from_s + seconds / 2.0);
            let lowest = middle.with_z(middle.z - bullet.velocity.z.abs() * seconds / 2.0 - STRAYING_M);
            lowest.z > self.terrain.top(middle.truncate())
                && self.skyline.is_cleared(lowest, Vec3::ZERO)
                && bullet.velocity.length_squared() < square(2.0 * (Skyline::REACH_M - STRAYING_M) / seconds)
        };
        let ground = !is_aloft && !is_clear(0);
        let alike = (1..OUTLOOK_TICKS / GROUND_TICKS).take_while(|&step| is_clear(step) != ground);
        let mut ticks = if is_aloft { OUTLOOK_TICKS } else { (1 + alike.count() as u8) * GROUND_TICKS };
        // Aircraft are already where the bullet will meet them after this tick's move.
        let (position, velocity) = (bullet.position + bullet.velocity * TICK_S, bullet.velocity);
        let path =
            Passage { position, velocity, seconds: f32::from(ticks - 1) * TICK_S, miss_m: SEARCH_M + STRAYING_M };
        let mut stop_short_of = |it: &Aircraft| {
            let (from, closing) = (bullet.position - it.pose.position + it.velocity * TICK_S, velocity - it.velocity);
            let reach = it.frame.radius + STRAYING_M;
            if Shooter::Aircraft(it.id) != bullet.by && passes_within(reach, from, closing, f32::from(ticks) * TICK_S) {
                ticks = ticks.min(((from.length() - reach) / (closing.length() * TICK_S + 0.1)) as u8);
            }
        };
        if has_few {
            self.living().for_each(&mut stop_short_of);
        } else {
            self.aircraft_passing(Camps::ALL, path).for_each(&mut stop_short_of);
        }
        Outlook { ticks: if ticks == 0 { PASSING_TICKS } else { ticks }, aircraft: ticks == 0, ground }
    }

    /// Whether it will stay above all the land, and is leaving every aircraft faster than drag and a turn could make up.
    fn has_missed_everything(&self, bullet: &Bullet, headroom: f32) -> bool {
        let left_s = BULLET_LIFE_S + TICK_S - bullet.age_s;
        let is_leaving = |it: &Aircraft| {
            let (from, parting) =
                (bullet.position - it.pose.position + it.velocity * TICK_S, bullet.velocity - it.velocity);
            (from.dot(parting) > 0.0)
                & (from.length_squared() > square(3.0 * SEARCH_M))
                & (parting.length_squared() > square(LEAVING_MPS))
        };
        headroom + left_s * (bullet.velocity.z.min(0.0) - 0.5 * GRAVITY * left_s) > 0.0
            && bullet.velocity.length_squared() * square(left_s) < square(Terrain::CEILING_REACH_M)
            && self.living().all(|it| Shooter::Aircraft(it.id) == bullet.by || is_leaving(it))
    }
}
