//! Flying eight manoeuvres a few seconds ahead, against an enemy who fights back, and judging how each comes out.
//!
//! In each future the pilot flies its manoeuvre and then pursues. The enemy pursues all along, as far as it has been
//! seen to, and otherwise holds its turn. A future is worth the chance of a kill, less that of being killed, and
//! something for the angles and the energy that lead to the next shot. Nothing here knows what a yo-yo is for: it is
//! chosen when it comes out best.

use glam::Vec3;

use super::exchange::{self, Burst, Gunner, Moment, Pass};
use super::manoeuvre::Manoeuvre;
use super::point_mass::{Figures, PointMass, Wish};
use super::style::Style;
use crate::math::lanes::{CmpGt, CmpLt, LANES, Lanes, Vectors, all, clamp};
use crate::math::square;
use crate::pilot::autopilot::{FLAT_OUT, NOSE_GAIN};
use crate::sim::guns::BULLET_LIFE_S;

/// The first step is this long, and each is longer than the last by that much, as less can be known of it.
const STEP_S: (f32, f32) = (0.2, 0.012);

const COLLISION_M: f32 = 30.0;

/// One side of the fight, as it is now.
#[derive(Clone, Copy)]
pub struct Fighter {
    pub figures: Figures,
    pub state: PointMass,
}

/// Where the fight must stay.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub floor: f32,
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
    /// It sits this far behind its target.
    pub saddle_m: f32,
    /// How fast the enemy's acceleration has lately been changing.
    pub enemy_jerk: f32,
    pub bounds: Bounds,
    pub style: &'a Style,
}

/// A manoeuvre in each lane.
struct Manoeuvres {
    pursuit: Lanes,
    bias: Vectors,
    corkscrew: Lanes,
    seconds: Lanes,
    speed: Lanes,
    flaps: Lanes,
}

/// One aircraft's chance at the other.
struct Shot {
    /// The direction to fire in, and the one to steer for so as to stay on it.
    lead: Vectors,
    chase: Vectors,
    flight_s: Lanes,
}

impl Manoeuvres {
    fn gather(each: &[Manoeuvre; LANES]) -> Self {
        let lanes = |field: fn(Manoeuvre) -> f32| Lanes::from(each.map(field));
        Self {
            pursuit: lanes(|it| it.pursuit),
            bias: Vectors::gather(each.map(|it| it.bias)),
            corkscrew: lanes(|it| it.corkscrew),
            seconds: lanes(|it| it.seconds),
            speed: lanes(|it| it.speed),
            flaps: lanes(|it| it.flaps.into()),
        }
    }
}

impl Shot {
    #[inline(always)]
    fn new(shooter: &Fighter, target: &PointMass, (line, range): (Vectors, Lanes)) -> Self {
        let drift = target.velocity() - shooter.state.velocity();
        let flight_s = (range / (0.92 * shooter.figures.muzzle_mps - drift.dot(line))).fast_min(all(2.0));
        let meeting = line * range + (drift + target.turning * (flight_s * 0.5)) * flight_s;
        let chase = meeting + drift.reject_from(line) * all(1.0 / NOSE_GAIN);
        Self { lead: meeting.normalize(), chase: chase.normalize(), flight_s }
    }

    /// `cone` is how near to the lead a nose that is foreseen may well be on it.
    #[inline(always)]
    fn pass(&self, shooter: &PointMass, nose: Vectors, cone: f32) -> Pass {
        let near = 1.0 / (1.0 + (2.0 - 2.0 * nose.dot(self.lead)) * (1.0 / square(cone)));
        let PointMass { position, turning, .. } = *shooter;
        Pass {
            position,
            velocity: shooter.velocity(),
            turning,
            lead: self.lead,
            aimed: near * near,
            flight_s: self.flight_s,
        }
    }
}

impl Lookahead<'_> {
    /// What the pilot asks of its aircraft, this long into each manoeuvre.
    #[inline(always)]
    fn wish(
        &self,
        manoeuvres: &Manoeuvres,
        after_s: f32,
        (own, enemy): (&PointMass, &PointMass),
        shot: &Shot,
        (line, range): (Vectors, Lanes),
    ) -> Wish {
        let lasts = manoeuvres.seconds.cmp_gt(all(after_s));
        let spiral =
            own.top * manoeuvres.corkscrew.abs().fast_min(all(1.0)) + own.path.cross(own.top) * manoeuvres.corkscrew;
        let blend =
            shot.chase * lasts.blend(manoeuvres.pursuit, all(1.0)) + (manoeuvres.bias + spiral) * (lasts & all(1.0));
        // Whatever it is doing, it pulls up short of the floor and drops the nose short of a stall.
        let low =
            clamp((self.bounds.floor + 40.0 - own.position.z - own.path.z * own.speed * 2.5) * (1.0 / 60.0), 0.0, 2.0);
        let slow = clamp((1.15 - own.speed * (1.0 / self.own.figures.stall_mps)) * 3.0, 0.0, 1.0);
        let is_astern = own.path.dot(line).cmp_gt(all(0.8)) & own.path.dot(enemy.path).cmp_gt(all(0.5));
        let saddled = (enemy.speed + (range - self.saddle_m) * 0.25).fast_max(all(1.3 * self.own.figures.stall_mps));
        let speed = (is_astern & !lasts).blend(saddled, all(FLAT_OUT)).fast_min(manoeuvres.speed);
        Wish { direction: blend.normalize().raised(low - slow).normalize(), speed, flaps: manoeuvres.flaps }
    }

    /// The direction and the speed for now, in one manoeuvre.
    pub fn steer(&self, manoeuvre: Manoeuvre) -> (Vec3, f32) {
        let (own, enemy) = (&self.own.state, &self.enemy.state);
        let offset = enemy.position - own.position;
        let sight = (offset.normalize(), offset.length());
        let wish = self.wish(
            &Manoeuvres::gather(&[manoeuvre; LANES]),
            0.0,
            (own, enemy),
            &Shot::new(&self.own, enemy, sight),
            sight,
        );
        (wish.direction.first(), wish.speed.to_array()[0])
    }

    /// What the enemy is firing now, if its nose is near enough to the pilot to be firing at all.
    pub fn burst(&self) -> Option<Burst> {
        let (own, enemy) = (&self.own.state, &self.enemy.state);
        let offset = own.position - enemy.position;
        let pass = Shot::new(&self.enemy, own, (offset.normalize(), offset.length())).pass(
            enemy,
            enemy.nose(&self.enemy.figures),
            self.style.seen_cone,
        );
        let [aimed, range, seconds] = [pass.aimed, offset.length(), pass.flight_s].map(|it| it.to_array()[0]);
        (aimed > 0.05 && seconds < BULLET_LIFE_S).then(|| Burst {
            arrives_in_s: seconds,
            aimed,
            range,
            lead: pass.lead.first(),
            straight: own.position.first() + own.velocity().first() * seconds,
            bend: own.turning.first() * 0.5 * square(seconds),
        })
    }

    /// Gives the worth of each manoeuvre, in kills. With each comes the enemy's mean acceleration while a bullet that is
    /// fired now would fly.
    pub fn judge(&self, manoeuvres: &[Manoeuvre; LANES], incoming: &[Burst], foresight_s: f32) -> [(f32, Vec3); LANES] {
        let (manoeuvres, style, mut own, mut enemy) =
            (Manoeuvres::gather(manoeuvres), self.style, self.own, self.enemy);
        let (mut moments, mut danger, mut after_s, mut step_s) = (Vec::with_capacity(32), all(0.0), 0.0, STEP_S.0);
        while after_s < foresight_s {
            let offset = enemy.state.position - own.state.position;
            let range = offset.length() + 1e-3;
            let line = offset * (1.0 / range);
            let (our_shot, their_shot) =
                (Shot::new(&own, &enemy.state, (line, range)), Shot::new(&enemy, &own.state, (-line, range)));
            let (our_nose, their_nose) = (own.state.nose(&own.figures), enemy.state.nose(&enemy.figures));
            let blur = 1.0 + style.blur * after_s;
            let sides = [
                our_shot.pass(&own.state, our_nose, style.own_cone * blur),
                their_shot.pass(&enemy.state, their_nose, style.enemy_cone * blur),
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
            danger += self.danger(&own.state, &enemy.state, offset, step_s) * (1.0 / square(1.0 + 0.3 * after_s));

            let wish = self.wish(&manoeuvres, after_s, (&own.state, &enemy.state), &our_shot, (line, range));
            let reply = self.reply(&enemy, their_nose, &their_shot, after_s);
            own.state.advance(&own.figures, our_nose, &wish, step_s);
            enemy.state.advance(&enemy.figures, their_nose, &reply, step_s);
            (after_s, step_s) = (after_s + step_s, step_s + STEP_S.1);
        }
        let rate = |shooter: &Fighter, target: &Fighter| shooter.figures.firepower / target.figures.toughness;
        let gunners = [
            Gunner {
                rate: style.own_lethality * rate(&own, &enemy),
                spread: style.own_spread,
                reads_turn: 1.0,
                doubt: style.own_doubt * self.enemy_jerk,
            },
            Gunner {
                rate: style.enemy_lethality * rate(&enemy, &own),
                spread: style.enemy_spread,
                reads_turn: style.enemy_reading / (1.0 + style.enemy_reading),
                doubt: style.enemy_doubt,
            },
        ];
        let worth = (exchange::worth(&moments, incoming, gunners, self.caution, style) - danger).to_array();
        let (now, flight_s) = (&moments[0].sides[1], moments[0].sides[0].flight_s + style.aim_lag_s);
        let off = exchange::position_after(&moments, 1, flight_s) - now.position - now.velocity * flight_s;
        let acceleration = (off * (2.0 / (flight_s * flight_s))).scatter();
        std::array::from_fn(|lane| (worth[lane], acceleration[lane]))
    }

    #[inline(always)]
    fn reply(&self, enemy: &Fighter, nose: Vectors, shot: &Shot, after_s: f32) -> Wish {
        let state = &enemy.state;
        // Even one that is busy elsewhere may have noticed in a few seconds.
        let hostility = self.hostility + (1.0 - self.hostility) * (self.style.wariness * after_s).min(0.6);
        let held = nose + state.turning * (1.0 / (state.speed * NOSE_GAIN));
        let blend = (shot.chase * all(square(hostility)) + held * all(square(1.0 - hostility))).normalize();
        let low = clamp(
            (self.bounds.floor - 40.0 - state.position.z - state.path.z * state.speed * 2.5) * (1.0 / 60.0),
            0.0,
            2.0,
        );
        Wish {
            direction: blend.raised(low).normalize(),
            speed: all(FLAT_OUT),
            flaps: state
                .flaps()
                .fast_max(nose.dot(shot.chase).cmp_lt(all(0.85)) & all((self.style.enemy_flaps * hostility).min(1.0))),
        }
    }

    /// What a moment is worth for the shots that may come of it.
    #[inline(always)]
    fn standing(&self, (own, enemy): (&Fighter, &Fighter), (line, range): (Vectors, Lanes)) -> Lanes {
        let style = self.style;
        // This is within a few degrees of the angle, from 0 to a half turn.
        let angle = |cosine: Lanes| (2.0 - 2.0 * cosine).fast_max(all(0.0)).sqrt() * (1.2 - cosine * 0.3);
        let to_bear_s = |fighter: &Fighter, line| {
            angle(fighter.state.path.dot(line)) / fighter.figures.turn_rate(fighter.state.speed).fast_max(all(0.25))
        };
        let (ours, theirs) = (to_bear_s(own, line), to_bear_s(enemy, -line));
        let near = 1.0 / (1.0 + range * range * (1.0 / square(style.reach_m)));
        let bounded = |value: Lanes, most: f32| value / (most + value.abs());
        let energy = own.state.energy_height() - enemy.state.energy_height();
        bounded(theirs - ours, style.lead_s) * near * style.angles
            + bounded(theirs, 3.0) * near * style.safety
            + bounded(energy, style.lead_m) * style.energy
            + bounded(own.state.position.z - enemy.state.position.z, 300.0) * style.height
            - range * (style.closing / 1000.0)
 // Against a better turner, a pilot wants speed in hand and room to turn round in.
 + (bounded(own.state.speed - enemy.state.speed, 40.0) * style.hit_and_run + range.fast_min(all(style.room_m)) * (style.room / style.room_m)) * ((1.0 - enemy.figures.stall_mps / own.figures.stall_mps).max(0.0) * self.discipline)
    }

    #[inline(always)]
    fn danger(&self, own: &PointMass, enemy: &PointMass, offset: Vectors, step_s: f32) -> Lanes {
        let beyond = |excess: Lanes| excess.fast_max(all(0.0));
        let (at, bounds) = (own.position, &self.bounds);
        let strayed = beyond(bounds.floor - at.z) * 2.0
            + beyond(at.z - bounds.ceiling) * 3.0
            + beyond((at.x * at.x + at.y * at.y).sqrt() - bounds.radius) * 3.0
            + beyond(own.speed - bounds.fastest_mps) * 5.0
            + beyond(0.85 * self.own.figures.stall_mps - own.speed) * 3.0;
        let drift = enemy.velocity() - own.velocity();
        let nearest = offset + drift * clamp(-offset.dot(drift) / (drift.dot(drift) + 1.0), 0.0, step_s);
        strayed * (0.004 * step_s)
            + beyond(1.0 - nearest.dot(nearest) * (1.0 / square(COLLISION_M))) * self.style.collision
    }
}
