//! From a manoeuvre to a direction and a speed. The same few lines serve in the pilot's head and in earnest.

use glam::Vec3;

use super::exchange::Pass;
use super::manoeuvre::Manoeuvre;
use super::point_mass::{Motion, PointMass, Wish};
use crate::math::lanes::*;
use crate::math::square;
use crate::pilot::autopilot::{FLAT_OUT, NOSE_GAIN};

/// What a pilot keeps to, whatever its manoeuvre.
#[derive(Clone, Copy)]
pub struct Guidance {
    pub floor: f32,
    pub stall_mps: f32,
    pub muzzle_mps: f32,
    /// It sits this far behind its target.
    pub saddle_m: f32,
}

/// A manoeuvre in each lane.
pub struct Manoeuvres<S: Simd> {
    pursuit: Lanes<S>,
    bias: Vectors<S>,
    corkscrew: Lanes<S>,
    seconds: Lanes<S>,
    speed: Lanes<S>,
    flaps: Lanes<S>,
}

/// One aircraft's chance at the other.
pub struct Shot<S: Simd> {
    /// The direction to fire in, and the one to steer for so as to stay on it.
    lead: Vectors<S>,
    pub chase: Vectors<S>,
    flight_s: Lanes<S>,
}

impl<S: Simd> Shot<S> {
    #[inline(always)]
    pub fn new(
        shooter: &PointMass<S>,
        muzzle_mps: f32,
        target: &PointMass<S>,
        (line, range): (Vectors<S>, Lanes<S>),
    ) -> Self {
        let drift = target.velocity() - shooter.velocity();
        let flight_s = (range / (0.92 * muzzle_mps - drift.dot(line))).min(2.0);
        let meeting = line * range + (drift + target.turning * (flight_s * 0.5)) * flight_s;
        let chase = meeting + drift.reject_from(line) * (1.0 / NOSE_GAIN);
        Self { lead: meeting.normalize(), chase: chase.normalize(), flight_s }
    }

    /// `cone` is how near to the lead a nose that is foreseen may well be on it.
    #[inline(always)]
    pub fn pass(&self, shooter: &PointMass<S>, nose: Vectors<S>, cone: f32) -> Pass<S> {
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

impl<S: Simd> Manoeuvres<S> {
    #[inline(always)]
    pub fn gather(simd: S, each: &[&Manoeuvre; LANES]) -> Self {
        Self {
            pursuit: gather(simd, each, |it| it.pursuit),
            bias: Vectors::gather(simd, each, |it| it.bias),
            corkscrew: gather(simd, each, |it| it.corkscrew),
            seconds: gather(simd, each, |it| it.seconds),
            speed: gather(simd, each, |it| it.speed),
            flaps: gather(simd, each, |it| it.flaps.into()),
        }
    }
}

/// Gives the unit vector from one to the other, and the range.
#[inline(always)]
pub fn line_between<S: Simd>(from: &PointMass<S>, to: &PointMass<S>) -> (Vectors<S>, Lanes<S>) {
    let offset = to.position - from.position;
    let range = offset.length() + 1e-3;
    (offset * (1.0 / range), range)
}

/// How much an aircraft must raise its aim to stay above a height.
#[inline(always)]
pub fn pull_up<S: Simd>(aircraft: &PointMass<S>, height: f32) -> Lanes<S> {
    ((height - aircraft.position.z - aircraft.path.z * aircraft.speed * 2.5) * (1.0 / 60.0)).max(0.0).min(2.0)
}

impl Guidance {
    /// What the pilot asks of its aircraft, this long into each manoeuvre.
    #[inline(always)]
    pub fn wish<S: Simd>(
        &self,
        manoeuvres: &Manoeuvres<S>,
        after_s: f32,
        (own, enemy): (&PointMass<S>, &PointMass<S>),
        shot: &Shot<S>,
        (line, range): (Vectors<S>, Lanes<S>),
    ) -> Wish<S> {
        let (lasts, one) = (manoeuvres.seconds.simd_gt(after_s), all(range.simd, 1.0));
        let spiral = own.top * manoeuvres.corkscrew.abs().min(1.0) + own.path.cross(own.top) * manoeuvres.corkscrew;
        let blend =
            shot.chase * either(lasts, manoeuvres.pursuit, 1.0) + (manoeuvres.bias + spiral) * either(lasts, one, 0.0);
        // Whatever it is doing, it pulls up short of the floor and drops the nose short of a stall.
        let low = pull_up(own, self.floor + 40.0);
        let slow = ((1.15 - own.speed * (1.0 / self.stall_mps)) * 3.0).max(0.0).min(1.0);
        let is_astern = own.path.dot(line).simd_gt(0.8) & own.path.dot(enemy.path).simd_gt(0.5);
        let saddled = (enemy.speed + (range - self.saddle_m) * 0.25).max(1.3 * self.stall_mps);
        let speed = either(is_astern & !lasts, saddled, FLAT_OUT).min(manoeuvres.speed);
        Wish { direction: blend.normalize().raised(low - slow).normalize(), speed, flaps: manoeuvres.flaps }
    }

    /// The direction and the speed for now, in one manoeuvre.
    pub fn steer(&self, manoeuvre: &Manoeuvre, own: &Motion, enemy: &Motion) -> (Vec3, f32) {
        dispatch!(Level::new(), simd => {
            let (own, enemy) = (&PointMass::moving(simd, own), &PointMass::moving(simd, enemy));
            let (manoeuvres, line) = (Manoeuvres::gather(simd, &[manoeuvre; LANES]), line_between(own, enemy));
            let wish = self.wish(&manoeuvres, 0.0, (own, enemy), &Shot::new(own, self.muzzle_mps, enemy, line), line);
            (wish.direction.lane(0), wish.speed[0])
        })
    }
}
