//! The forces and moments of the air and the propeller.
//!
//! The tail is a weathercock: it swings the nose to the angle of attack that the elevator asks for,
//! and to the sideslip that the rudder asks for, more stiffly the faster the air flows. The
//! elevator is trimmed for straight flight, and its travel ends at the airframe's g limit or just
//! past the stall, whichever comes first. With full realism it ends well beyond both.

use std::f32::consts::TAU;

use glam::{Vec3, vec3};

use super::air::Air;
use super::departure::{SPIN_ATTACK, SPIN_RATE, Trim, power_in_thin_air};
use crate::assets::air_density;
use crate::math::{GRAVITY, SEA_LEVEL_DENSITY, larger, lerp, smaller, square, trig};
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
/// Roll from sideslip, in rad/s² per radian.
const DIHEDRAL: f32 = 3.0;
/// Roll as one wing stalls before the other, in rad/s².
const WING_DROP: f32 = 14.0;

impl Air {
    #[inline]
    pub(crate) fn around(aircraft: &Aircraft, wind: Vec3) -> Self {
        let (frame, spec) = (&aircraft.frame, &aircraft.frame.spec);
        let moving = aircraft.pose.axes().transpose() * (aircraft.velocity - wind);
        let speed = moving.length();
        let direction = if speed > 0.01 { moving * (1.0 / speed) } else { Vec3::X };
        let density = air_density(aircraft.pose.position.z);
        let force_scale = 0.5 * density * square(speed) * spec.wing.area_m2;
        let lift_per_g = aircraft.mass() * GRAVITY / (force_scale * aircraft.damage.lift_left()).max(1.0);
        let attack_at = |load: f32| frame.attack_for(load * lift_per_g, aircraft.flaps);
        let level_share = (1.0 - square(aircraft.velocity.z) / aircraft.velocity.length_squared().max(1.0)).max(0.0);
        let (overpull, loads) =
            if aircraft.realism == Realism::Full { (FULL_OVERPULL, FULL_LOADS) } else { (OVERPULL, 1.0) };
        Self {
            direction,
            speed,
            density,
            attack: trig::atan2(-direction.z, direction.x),
            slip: direction.y,
            force_scale,
            flow: (speed * (density / SEA_LEVEL_DENSITY).sqrt() / frame.handling_mps).min(MAX_FLOW),
            elevator: [
                larger(attack_at(loads * spec.body.min_g), -TRIM_LIMIT * frame.stall_angle),
                smaller(attack_at(level_share.sqrt()), TRIM_LIMIT * frame.stall_angle),
                smaller(attack_at(loads * spec.body.max_g), frame.stall_angle + overpull),
            ],
            ..aircraft.air
        }
    }
}

/// How briskly the aircraft answers about each axis, at its present speed and damage.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Authority {
    /// Angular acceleration per radian between the nose and where the tail wants it.
    pub pitch_stiffness: f32,
    /// The same about the up axis.
    pub yaw_stiffness: f32,
    /// The damping per second, about the forward, left and up axes.
    pub damping: Vec3,
    /// The rate at full aileron, in radians a second.
    pub roll_rate: f32,
}

impl Authority {
    /// Works it out for an aircraft as it is now.
    #[inline]
    pub fn of(aircraft: &Aircraft) -> Self {
        let (handling, flow) = (&aircraft.frame.spec.handling, aircraft.air.flow);
        let tail = TAU * flow * aircraft.damage.tail_left();
        let (pitch, yaw) = (tail * handling.pitch_hz, tail * handling.yaw_hz);
        Self {
            pitch_stiffness: square(pitch),
            yaw_stiffness: square(yaw),
            damping: vec3(flow / handling.roll_lag_s, 2.0 * handling.damping * pitch, 2.0 * handling.damping * yaw),
            roll_rate: handling.roll_deg_s.to_radians() * flow.min(1.1) * aircraft.damage.ailerons_left(),
        }
    }
}

/// Adds one tick of lift, drag, thrust and weight to the aircraft's velocity and spin. `cushion` is the share of the
/// induced drag that the ground takes away.
#[inline]
pub fn accelerate(aircraft: &mut Aircraft, cushion: f32) {
    let (air, frame, spec) = (aircraft.air, &aircraft.frame, &aircraft.frame.spec);
    let (lift, wing_drag, stalled) = frame.wing(air.attack, aircraft.flaps);
    let wing_drag = wing_drag * (1.0 - cushion * (1.0 - stalled));
    let lift = lift * aircraft.damage.lift_left() * (1.0 - square(air.slip)) * (1.0 + 0.15 * cushion);
    let side = -spec.wing.side_force * air.slip;
    let drag = wing_drag
        + spec.drag.parasite * aircraft.damage.drag_factor()
        + spec.drag.gear * aircraft.gear
        + spec.drag.flaps * aircraft.flaps
        + spec.bombs.drag_m2 * aircraft.bombs as u8 as f32 / spec.wing.area_m2;
    let along = air.direction;
    let lifting = lift / (square(along.x) + square(along.z)).max(1e-12).sqrt();
    let (thrust, per_kg) = (aircraft.power * frame.spec.engine.thrust(air.speed, air.density), 1.0 / aircraft.mass());
    let thrust = match aircraft.realism {
        Realism::Arcade => thrust,
        Realism::Full => thrust * power_in_thin_air(air.density / SEA_LEVEL_DENSITY),
    };
    let mut felt = (vec3(-along.z * lifting, side, along.x * lifting) - drag * along) * (air.force_scale * per_kg);
    felt.x += thrust * per_kg;
    let axes = aircraft.pose.axes();
    let own = felt - axes.row(2) * GRAVITY;
    // Lift does no work, but a straight step along it would add speed: take that back.
    let sideways = own.reject_from_normalized(air.direction);
    let overshoot = air.direction * (0.5 * TICK_S * sideways.length_squared() / air.speed.max(10.0));
    aircraft.velocity += axes * (own - if aircraft.on_ground { Vec3::ZERO } else { overshoot }) * TICK_S;
    aircraft.air.drag = drag * air.force_scale;
    aircraft.air.load = lift * air.force_scale * per_kg * (1.0 / GRAVITY);
    aircraft.air.path_spin =
        if aircraft.on_ground { Vec3::ZERO } else { air.direction.cross(sideways) * (1.0 / air.speed.max(15.0)) };
    turn(aircraft, stalled);
}

#[inline]
fn turn(aircraft: &mut Aircraft, stalled: f32) {
    let (air, controls, spin) = (&aircraft.air, &aircraft.controls, aircraft.spin);
    let (authority, trim, autorotation) = (Authority::of(aircraft), Trim::of(aircraft), aircraft.strain.autorotation);
    let attack_asked = lerp(air.attack_asked_by(controls.pitch), SPIN_ATTACK, 0.8 * autorotation.abs());
    let slip_asked = (controls.yaw + trim.yaw) * aircraft.frame.spec.handling.rudder_deg.to_radians();
    let wing_drop = if aircraft.on_ground || stalled == 0.0 {
        0.0
    } else {
        WING_DROP * stalled.min(0.3) * (air.slip + 0.01).signum()
    };
    let push = vec3(
        square(air.flow) * (DIHEDRAL * air.slip + wing_drop),
        authority.pitch_stiffness * (air.attack - attack_asked).clamp(-1.0, 1.0),
        authority.yaw_stiffness * (air.slip - slip_asked),
    );
    // The damping works towards this spin. Rolling about the path, and not the nose, takes some yaw.
    let settled = vec3(
        authority.roll_rate * (controls.roll + aircraft.damage.roll_bias() + trim.roll),
        air.path_spin.y,
        air.path_spin.z + spin.x * air.direction.z,
    );
    let settled = settled.lerp(air.direction * SPIN_RATE * autorotation.signum() + air.path_spin, autorotation.abs());
    let gyration = aircraft.frame.gyration;
    let gyroscopic = -spin.cross(gyration * spin) / gyration;
    // Implicit, so that no amount of damping can make the step unstable.
    let damping = authority.damping * TICK_S;
    aircraft.spin = (spin + (push + gyroscopic) * TICK_S + damping * settled) / (1.0 + damping);
}
