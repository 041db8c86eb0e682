//! The forces and moments of the air and the propeller on one aircraft.
//!
//! The tail is a weathercock: it swings the nose to the angle of attack that the elevator asks for,
//! and to the sideslip that the rudder asks for, more stiffly the faster the air flows.

use std::f32::consts::TAU;

use glam::{Vec3, vec3};

use super::departure::{SPIN_ATTACK, Trim, power_in_thin_air};
use crate::math::{SEA_LEVEL_DENSITY, lerp, smaller, square, within};
use crate::sim::{Aircraft, Realism};

/// Roll from sideslip, in rad/s² per radian.
const DIHEDRAL: f32 = 3.0;
/// Roll as one wing stalls before the other, in rad/s².
const WING_DROP: f32 = 14.0;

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
            roll_rate: handling.roll_deg_s.to_radians() * smaller(flow, 1.1) * aircraft.damage.ailerons_left(),
        }
    }
}

/// What acts on an aircraft during one tick.
#[derive(Clone, Copy, Default)]
pub struct Loads {
    /// These four are in m/s²: across the path, against it, to the left, and along the nose.
    pub lift: f32,
    pub drag: f32,
    pub side: f32,
    pub thrust: f32,
    /// The angular acceleration from the tail and the wings, about the body's axes.
    pub push: Vec3,
    /// The damping works towards this rate of roll.
    pub roll_rate: f32,
    pub damping: Vec3,
}

impl Loads {
    /// `cushion` is the share of the induced drag that the ground takes away.
    #[inline(always)]
    pub fn on(aircraft: &Aircraft, cushion: f32) -> Self {
        let (air, controls, frame, spec) = (&aircraft.air, &aircraft.controls, &aircraft.frame, &aircraft.frame.spec);
        let (lift, wing_drag, stalled) = frame.wing(air.attack, aircraft.flaps);
        let drag = wing_drag * (1.0 - cushion * (1.0 - stalled))
            + spec.drag.parasite * aircraft.damage.drag_factor()
            + spec.drag.gear * aircraft.gear
            + spec.drag.flaps * aircraft.flaps
            + spec.bombs.drag_m2 * aircraft.bombs as u8 as f32 / spec.wing.area_m2;
        let power = match aircraft.realism {
            Realism::Arcade => aircraft.power,
            Realism::Full => aircraft.power * power_in_thin_air(air.density / SEA_LEVEL_DENSITY),
        };
        let per_kg = 1.0 / aircraft.mass();
        let scale = air.force_scale * per_kg;

        let (authority, trim) = (Authority::of(aircraft), Trim::of(aircraft));
        let attack_asked =
            lerp(air.attack_asked_by(controls.pitch), SPIN_ATTACK, 0.8 * aircraft.strain.autorotation.abs());
        let slip_asked = (controls.yaw + trim.yaw) * spec.handling.rudder_deg.to_radians();
        let wing_drop = if aircraft.on_ground || stalled == 0.0 {
            0.0
        } else {
            WING_DROP * stalled.min(0.3) * (air.slip + 0.01).signum()
        };
        Self {
            lift: lift * aircraft.damage.lift_left() * (1.0 - square(air.slip)) * (1.0 + 0.15 * cushion) * scale,
            drag: drag * scale,
            side: -spec.wing.side_force * air.slip * scale,
            thrust: power * spec.engine.thrust(air.speed, air.density) * per_kg,
            push: vec3(
                square(air.flow) * (DIHEDRAL * air.slip + wing_drop),
                authority.pitch_stiffness * within(air.attack - attack_asked, -1.0, 1.0),
                authority.yaw_stiffness * (air.slip - slip_asked),
            ),
            roll_rate: authority.roll_rate * (controls.roll + aircraft.damage.roll_bias() + trim.roll),
            damping: authority.damping,
        }
    }
}
