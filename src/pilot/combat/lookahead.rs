//! Flying eight manoeuvres a few seconds ahead, against an enemy who fights back, and judging how each comes out.
//!
//! In each future the pilot flies its manoeuvre and then pursues. The enemy pursues all along, as far as it has been
//! seen to, and otherwise holds its turn. A future is worth the chance of a kill, less that of being killed, and
//! something for the angles and the energy that lead to the next shot. Nothing here knows what a yo-yo is for: it is
//! chosen when it comes out best.

use glam::Vec3;

use super::exchange::{self, Burst, Gunner, Moment};
use super::guidance::{Guidance, Manoeuvres, Shot, line_between, pull_up};
use super::manoeuvre::Manoeuvre;
use super::point_mass::{Fighter, PointMass, Wish};
use super::style::Style;
use crate::math::lanes::*;
use crate::math::square;
use crate::pilot::autopilot::{FLAT_OUT, NOSE_GAIN};
use crate::sim::guns::BULLET_LIFE_S;

/// The first step is this long, and each is longer than the last by that much, as less can be known of it.
const STEP_S: (f32, f32) = (0.2, 0.012);

const COLLISION_M: f32 = 30.0;

/// Where the fight must stay, above the floor of its [`Guidance`].
#[derive(Clone, Copy)]
pub struct Bounds {
    pub ceiling: f32,
    /// The distance from the middle of the map.
    pub radius: f32,
    pub fastest_mps: f32,
}

pub struct Lookahead<'a> {
    pub own: Fighter,
    pub enemy: Fighter,
    /// How much of the enemy's flying has been after this pilot, from 0 to 1.
    pub hostility: f32,
    /// How much being hit counts against hitting.
    pub caution: f32,
    /// How well it resists being drawn into the other's kind of fight, from 0 to 1.
    pub discipline: f32,
    pub guidance: Guidance,
    /// How fast the enemy's acceleration has lately been changing.
    pub enemy_jerk: f32,
    pub bounds: Bounds,
    pub style: &'a Style,
}

impl Lookahead<'_> {
    /// What the enemy is firing now, if its nose is near enough to the pilot to be firing at all.
    pub fn burst(&self) -> Option<Burst> {
        dispatch!(Level::new(), simd => {
            let (own, enemy) = (&PointMass::of(simd, &self.own), &PointMass::of(simd, &self.enemy));
            let (line, figures) = (line_between(enemy, own), &self.enemy.figures);
            let pass = Shot::new(enemy, figures.muzzle_mps, own, line).pass(enemy, enemy.nose(figures), self.style.seen_cone);
            let (aimed, seconds) = (pass.aimed[0], pass.flight_s[0]);
            (aimed > 0.05 && seconds < BULLET_LIFE_S).then_some(Burst {
                arrives_in_s: seconds,
                aimed,
                range: line.1[0],
                lead: pass.lead.lane(0),
                straight: own.position.lane(0) + own.velocity().lane(0) * seconds,
                bend: own.turning.lane(0) * 0.5 * square(seconds),
            })
        })
    }

    /// Gives the worth of each manoeuvre, in kills. With each comes the enemy's mean acceleration while a bullet that is
    /// fired now would fly.
    pub fn judge(&self, manoeuvres: &[Manoeuvre; LANES], incoming: &[Burst], foresight_s: f32) -> [(f32, Vec3); LANES] {
        dispatch!(Level::new(), simd => self.judge_in(simd, manoeuvres, incoming, foresight_s))
    }

    #[inline(always)]
    pub(super) fn judge_in<S: Simd>(
        &self,
        simd: S,
        manoeuvres: &[Manoeuvre; LANES],
        incoming: &[Burst],
        foresight_s: f32,
    ) -> [(f32, Vec3); LANES] {
        let (manoeuvres, style) = (Manoeuvres::gather(simd, &manoeuvres.each_ref()), self.style);
        let (mut own, mut enemy) = (PointMass::of(simd, &self.own), PointMass::of(simd, &self.enemy));
        let (ours, theirs) = (&self.own.figures, &self.enemy.figures);
        let (mut moments, mut danger, mut after_s, mut step_s) =
            (Vec::with_capacity(32), all(simd, 0.0), 0.0, STEP_S.0);
        while after_s < foresight_s {
            let (line, range) = line_between(&own, &enemy);
            let our_shot = Shot::new(&own, ours.muzzle_mps, &enemy, (line, range));
            let their_shot = Shot::new(&enemy, theirs.muzzle_mps, &own, (-line, range));
            let (our_nose, their_nose) = (own.nose(ours), enemy.nose(theirs));
            let blur = 1.0 + style.blur * after_s;
            let sides = [
                our_shot.pass(&own, our_nose, style.own_cone * blur),
                their_shot.pass(&enemy, their_nose, style.enemy_cone * blur),
            ];
            let weight = step_s * (1.0 + style.hindsight * after_s / foresight_s)
                / (foresight_s * (1.0 + style.hindsight / 2.0));
            moments.push(Moment {
                after_s,
                step_s,
                range,
                sides,
                standing: self.standing((&own, &enemy), (line, range)) * weight,
            });
            danger += self.danger(&own, &enemy, step_s) * (1.0 / square(1.0 + 0.3 * after_s));

            let wish = self.guidance.wish(&manoeuvres, after_s, (&own, &enemy), &our_shot, (line, range));
            let reply = self.reply(&enemy, their_nose, &their_shot, after_s);
            own.advance(ours, our_nose, &wish, step_s);
            enemy.advance(theirs, their_nose, &reply, step_s);
            (after_s, step_s) = (after_s + step_s, step_s + STEP_S.1);
        }
        let rate = |shooter: &Fighter, target: &Fighter| shooter.figures.firepower / target.figures.toughness;
        let gunners = [
            Gunner {
                rate: style.own_lethality * rate(&self.own, &self.enemy),
                spread: style.own_spread,
                reads_turn: 1.0,
                doubt: style.own_doubt * self.enemy_jerk,
            },
            Gunner {
                rate: style.enemy_lethality * rate(&self.enemy, &self.own),
                spread: style.enemy_spread,
                reads_turn: style.enemy_reading / (1.0 + style.enemy_reading),
                doubt: style.enemy_doubt,
            },
        ];
        let worth = exchange::worth(simd, &moments, incoming, gunners, self.caution, style) - danger;
        let (now, flight_s) = (&moments[0].sides[1], moments[0].sides[0].flight_s + style.aim_lag_s);
        let off = exchange::position_after(&moments, 1, flight_s) - now.position - now.velocity * flight_s;
        let acceleration = off * (2.0 / (flight_s * flight_s));
        std::array::from_fn(|lane| (worth[lane], acceleration.lane(lane)))
    }

    #[inline(always)]
    fn reply<S: Simd>(&self, enemy: &PointMass<S>, nose: Vectors<S>, shot: &Shot<S>, after_s: f32) -> Wish<S> {
        // Even one that is busy elsewhere may have noticed in a few seconds.
        let hostility = self.hostility + (1.0 - self.hostility) * (self.style.wariness * after_s).min(0.6);
        let held = nose + enemy.turning * (1.0 / (enemy.speed * NOSE_GAIN));
        let blend = (shot.chase * square(hostility) + held * square(1.0 - hostility)).normalize();
        let flaps = all(nose.x.simd, (self.style.enemy_flaps * hostility).min(1.0));
        Wish {
            direction: blend.raised(pull_up(enemy, self.guidance.floor - 40.0)).normalize(),
            speed: all(nose.x.simd, FLAT_OUT),
            flaps: enemy.flaps().max(either(nose.dot(shot.chase).simd_lt(0.85), flaps, 0.0)),
        }
    }

    /// What a moment is worth for the shots that may come of it.
    #[inline(always)]
    fn standing<S: Simd>(
        &self,
        (own, enemy): (&PointMass<S>, &PointMass<S>),
        (line, range): (Vectors<S>, Lanes<S>),
    ) -> Lanes<S> {
        let style = self.style;
        let (ours, theirs) = (seconds_to_bear(&self.own, own, line), seconds_to_bear(&self.enemy, enemy, -line));
        let near = 1.0 / (1.0 + range * range * (1.0 / square(style.reach_m)));
        // Against a better turner, a pilot wants speed in hand and room to turn round in.
        let outturned = (1.0 - self.enemy.figures.stall_mps / self.own.figures.stall_mps).max(0.0) * self.discipline;
        let in_hand = bounded(own.speed - enemy.speed, 40.0) * style.hit_and_run;
        bounded(theirs - ours, style.lead_s) * near * style.angles
            + bounded(theirs, 3.0) * near * style.safety
            + bounded(own.energy_height() - enemy.energy_height(), style.lead_m) * style.energy
            + bounded(own.position.z - enemy.position.z, 300.0) * style.height
            - range * (style.closing / 1000.0)
            + (in_hand + range.min(style.room_m) * (style.room / style.room_m)) * outturned
    }

    #[inline(always)]
    fn danger<S: Simd>(&self, own: &PointMass<S>, enemy: &PointMass<S>, step_s: f32) -> Lanes<S> {
        let (at, bounds) = (own.position, &self.bounds);
        let strayed = (self.guidance.floor - at.z).max(0.0) * 2.0
            + (at.z - bounds.ceiling).max(0.0) * 3.0
            + ((at.x * at.x + at.y * at.y).sqrt() - bounds.radius).max(0.0) * 3.0
            + (own.speed - bounds.fastest_mps).max(0.0) * 5.0
            + (0.85 * self.own.figures.stall_mps - own.speed).max(0.0) * 3.0;
        let (offset, drift) = (enemy.position - own.position, enemy.velocity() - own.velocity());
        let nearest = offset + drift * (-offset.dot(drift) / (drift.dot(drift) + 1.0)).max(0.0).min(step_s);
        strayed * (0.004 * step_s)
            + (1.0 - nearest.dot(nearest) * (1.0 / square(COLLISION_M))).max(0.0) * self.style.collision
    }
}

/// How long an aircraft needs to turn onto a line.
#[inline(always)]
fn seconds_to_bear<S: Simd>(fighter: &Fighter, state: &PointMass<S>, line: Vectors<S>) -> Lanes<S> {
    let cosine = state.path.dot(line);
    // This is within a few degrees of the angle, from 0 to a half turn.
    let angle = (2.0 - 2.0 * cosine).max(0.0).sqrt() * (1.2 - cosine * 0.3);
    angle / fighter.figures.turn_rate(state.speed).max(0.25)
}

/// Squeezes a value to within 1 of 0. It is half way there at `half`.
#[inline(always)]
fn bounded<S: Simd>(value: Lanes<S>, half: f32) -> Lanes<S> {
    value / (half + value.abs())
}
