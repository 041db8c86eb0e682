//! The motion of eight rigid bodies at once, and the air as each then meets it.
//!
//! One aircraft's step is a long chain of roots and divisions, each of which waits for the last. Eight such chains side
//! by side take no longer. No lane reads another, so an aircraft flies the same in any company.
//!
//! The elevator is trimmed for straight flight, and its travel ends at the airframe's g limit or just past the stall,
//! whichever comes first. With full realism it ends well beyond both.

use glam::{Quat, Vec3};

use super::aerodynamics::Loads;
use super::air::Air;
use super::departure::SPIN_RATE;
use crate::assets::air_density;
use crate::math::lanes::*;
use crate::math::{GRAVITY, SEA_LEVEL_DENSITY};
use crate::sim::{Aircraft, Realism, TICK_S};

/// Radians past the stall that full elevator reaches.
const OVERPULL: f32 = 0.05;
/// With full realism it reaches this far past, or as many times the g limit as a strong arm can pull.
const FULL_OVERPULL: f32 = 0.22;
const FULL_LOADS: f32 = 1.5;
/// The trim stops at this share of the stalling angle, so that a slow aircraft drops its nose.
const TRIM_LIMIT: f32 = 0.75;
/// Tails and ailerons get no stronger beyond this multiple of the cruising speed.
const MAX_FLOW: f32 = 1.35;

/// A unit quaternion in each lane.
#[derive(Clone, Copy)]
struct Attitudes<S: Simd> {
    axis: Vectors<S>,
    w: Lanes<S>,
}

impl<S: Simd> Attitudes<S> {
    #[inline(always)]
    fn of(simd: S, each: &[&Aircraft; LANES]) -> Self {
        Self {
            axis: Vectors::gather(simd, each, |it| it.pose.attitude.xyz()),
            w: gather(simd, each, |it| it.pose.attitude.w),
        }
    }

    #[inline(always)]
    fn to_world(self, own: Vectors<S>) -> Vectors<S> {
        let twice = self.axis.cross(own + own);
        own + twice * self.w + self.axis.cross(twice)
    }

    #[inline(always)]
    fn to_body(self, world: Vectors<S>) -> Vectors<S> {
        Self { w: -self.w, ..self }.to_world(world)
    }

    /// Turns each by twice a small angle about its own axes.
    #[inline(always)]
    fn turned(self, half: Vectors<S>) -> Self {
        let (axis, w) = (self.axis + half * self.w + self.axis.cross(half), self.w - self.axis.dot(half));
        let scale = 1.0 / (axis.dot(axis) + w * w).sqrt();
        Self { axis: axis * scale, w: w * scale }
    }
}

/// The last aircraft fills the lanes that are left over. Told the `MOST` that there are, the compiler reads each only once.
#[inline(always)]
fn padded<'a, const MOST: usize>(group: &'a [&mut Aircraft]) -> [&'a Aircraft; LANES] {
    std::array::from_fn(|lane| &*group[lane.min(MOST - 1).min(group.len() - 1)])
}

/// Adds one tick of the loads and the weight to each aircraft's velocity and spin.
#[inline(always)]
pub fn accelerate<S: Simd, const MOST: usize>(simd: S, group: &mut [&mut Aircraft], loads: &[Loads; MOST]) {
    let (each, loads) = (&padded::<MOST>(group), &std::array::from_fn(|lane| &loads[lane.min(MOST - 1)]));
    let (attitudes, along) = (Attitudes::of(simd, each), Vectors::gather(simd, each, |it| it.air.direction));
    let (speed, flying) = (gather(simd, each, |it| it.air.speed), gather(simd, each, |it| f32::from(!it.on_ground)));
    let lifting = gather(simd, loads, |it| it.lift) / (along.x * along.x + along.z * along.z).max(1e-12).sqrt();
    let felt = Vectors {
        x: gather(simd, loads, |it| it.thrust) - along.z * lifting,
        y: gather(simd, loads, |it| it.side),
        z: along.x * lifting,
    };
    let weight = attitudes.to_body(Vectors::all(simd, Vec3::NEG_Z * GRAVITY));
    let own = felt - along * gather(simd, loads, |it| it.drag) + weight;
    // Lift does no work, but a straight step along it would add speed: take that back.
    let sideways = own.reject_from(along) * flying;
    let overshoot = along * (sideways.dot(sideways) * (0.5 * TICK_S) / speed.max(10.0));
    let gain = attitudes.to_world(own - overshoot) * TICK_S;
    let path_spin = along.cross(sideways) * (1.0 / speed.max(15.0));

    // The damping works towards this spin. Rolling about the path, and not the nose, takes some yaw.
    let (spin, autorotation) =
        (Vectors::gather(simd, each, |it| it.spin), gather(simd, each, |it| it.strain.autorotation));
    let settled = Vectors { x: gather(simd, loads, |it| it.roll_rate), ..path_spin.raised(spin.x * along.z) };
    let settled = settled + (path_spin - settled) * autorotation.abs() + along * (autorotation * SPIN_RATE);
    let gyration = Vectors::gather(simd, each, |it| it.frame.gyration);
    let push = Vectors::gather(simd, loads, |it| it.push) - spin.cross(gyration.times(spin)).over(gyration);
    // Implicit, so that no amount of damping can make the step unstable.
    let damping = Vectors::gather(simd, loads, |it| it.damping) * TICK_S;
    let spin = (spin + push * TICK_S + damping.times(settled)).over(damping + Vectors::all(simd, Vec3::ONE));

    for (lane, aircraft) in (0..MOST).zip(group) {
        aircraft.velocity += gain.lane(lane);
        (aircraft.spin, aircraft.air.path_spin) = (spin.lane(lane), path_spin.lane(lane));
    }
}

/// Turns each aircraft by its spin for this long, and works out how it then meets its wind.
#[inline(always)]
fn turn<S: Simd, const MOST: usize>(simd: S, group: &mut [&mut Aircraft], winds: &[Vec3; MOST], seconds: f32) {
    let each = &padded::<MOST>(group);
    let attitudes = Attitudes::of(simd, each).turned(Vectors::gather(simd, each, |it| it.spin) * (seconds / 2.0));
    let velocity = Vectors::gather(simd, each, |it| it.velocity);
    let moving = attitudes
        .to_body(velocity - Vectors::gather(simd, &std::array::from_fn(|lane| winds[lane.min(MOST - 1)]), |it| *it));
    let speed = moving.length();
    let is_moving = speed.simd_gt(0.01);
    let direction = moving * either(is_moving, 1.0 / speed, 0.0);
    let direction = Vectors { x: either(is_moving, direction.x, 1.0), ..direction };
    let attack = atan2(-direction.z, direction.x);

    let density = gather(simd, each, |it| it.air.density);
    let force_scale = 0.5 * density * speed * speed * gather(simd, each, |it| it.frame.spec.wing.area_m2);
    let indicated = speed * (density * (1.0 / SEA_LEVEL_DENSITY)).sqrt();
    let flow = (indicated / gather(simd, each, |it| it.frame.handling_mps)).min(MAX_FLOW);

    let slope = gather(simd, each, |it| it.frame.spec.wing.lift_slope);
    let unloaded = -gather(simd, each, |it| it.frame.lift_at_zero(it.flaps)) / slope;
    let most_lift = (force_scale * gather(simd, each, |it| it.damage.lift_left())).max(1.0);
    let per_g = gather(simd, each, |it| it.mass()) * GRAVITY / (most_lift * slope);
    let level = (1.0 - velocity.z * velocity.z / velocity.dot(velocity).max(1.0)).max(0.0).sqrt();
    let (stall, is_full) = (
        gather(simd, each, |it| it.frame.stall_angle),
        gather(simd, each, |it| f32::from(it.realism == Realism::Full)),
    );
    let at_limit = per_g * (1.0 + is_full * (FULL_LOADS - 1.0));
    let elevator = Vectors {
        x: (unloaded + at_limit * gather(simd, each, |it| it.frame.spec.body.min_g)).max(stall * -TRIM_LIMIT),
        y: (unloaded + per_g * level).min(stall * TRIM_LIMIT),
        z: (unloaded + at_limit * gather(simd, each, |it| it.frame.spec.body.max_g))
            .min(stall + OVERPULL + is_full * (FULL_OVERPULL - OVERPULL)),
    };

    for (lane, aircraft) in (0..MOST).zip(group) {
        aircraft.pose.attitude = Quat::from_vec4(attitudes.axis.lane(lane).extend(attitudes.w[lane]));
        aircraft.air = Air {
            direction: direction.lane(lane),
            speed: speed[lane],
            attack: attack[lane],
            slip: direction.y[lane],
            force_scale: force_scale[lane],
            flow: flow[lane],
            elevator: elevator.lane(lane).to_array(),
            ..aircraft.air
        };
    }
}

/// Gives each aircraft the density at its height, and then does [`turn`].
#[inline(always)]
pub fn turn_and_meet_the_air<S: Simd, const MOST: usize>(
    simd: S,
    group: &mut [&mut Aircraft],
    winds: &[Vec3; MOST],
    seconds: f32,
) {
    for aircraft in group.iter_mut() {
        aircraft.air.density = air_density(aircraft.pose.position.z);
    }
    turn(simd, group, winds, seconds);
}

impl Aircraft {
    /// Works out the air for an aircraft that has just been made or moved.
    pub(in crate::sim) fn meet_air(&mut self, wind: Vec3) {
        dispatch!(Level::new(), simd => turn_and_meet_the_air(simd, &mut [self], &[wind], 0.0));
    }
}
