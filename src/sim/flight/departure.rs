//! What [`Realism::Full`](crate::sim::Realism::Full) adds: the propeller's twist, spins, and the limits of airframe and pilot.
//!
//! A spin is autorotation. Past the stall, the wing that goes down loses lift and so goes on down, and the aircraft
//! winds itself about its own path while its inertia holds the nose up. One number stands for how far that has gone. It
//! grows with the stick back and the rudder into the turn, and the standard recovery is the reverse of both.

use crate::math::{lerp, ramp, square};
use crate::sim::{Aircraft, Realism, TICK_S};

/// A developed spin turns at this many radians a second, at this angle of attack.
pub const SPIN_RATE: f32 = 2.3;
pub const SPIN_ATTACK: f32 = 0.8;
/// A pilot can bear this much for ever. Each g beyond it takes these seconds to cost them their sight.
const BEARABLE_G: (f32, f32) = (-1.8, 5.0);
const TO_BLACK_OUT_S: f32 = 8.0;
const TO_RED_OUT_S: f32 = 3.0;
const TO_RECOVER_S: f32 = 4.0;
/// A pilot who faints comes round after this long.
const FAINT_S: f32 = 3.0;
/// The wings begin to give at this share of the g limit.
const PROOF_LOAD: f32 = 1.1;

/// What the propeller and the ailerons do to an aircraft whose pilot does nothing about it.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Trim {
    /// The engine's torque rolls it as this much aileron would.
    pub roll: f32,
    /// The slipstream on the fin, and the drag of the aileron that goes down, yaw it as this much rudder would.
    pub yaw: f32,
}

impl Trim {
    /// It is rigged to fly straight at cruising speed, and is never out of trim with [`Realism::Arcade`].
    #[inline]
    pub fn of(aircraft: &Aircraft) -> Self {
        if aircraft.realism == Realism::Arcade {
            return Self::default();
        }
        let twist = aircraft.power
            * ramp(aircraft.frame.spec.handling.cruise_mps, aircraft.frame.stall_mps, aircraft.airspeed());
        let adverse = aircraft.controls.roll * ramp(-0.1, aircraft.frame.stall_angle, aircraft.air.attack);
        Self { roll: -0.14 * twist, yaw: -0.25 * twist - 0.4 * adverse }
    }
}

/// Near the ground the wing's vortices have no room to form. Returns the share of the induced drag that is left.
pub fn ground_effect(span_m: f32, height: f32) -> f32 {
    let scaled = square(8.0 * height / span_m);
    scaled / (1.0 + scaled)
}

/// A piston engine loses power faster than the air thins, as its friction does not.
pub fn power_in_thin_air(density_ratio: f32) -> f32 {
    1.0 - (1.0 - density_ratio) / (7.55 * density_ratio)
}

/// Runs one tick of the spin, the pilot's blood and the airframe's stress. Returns whether that did any damage.
pub fn strain(aircraft: &mut Aircraft) -> bool {
    autorotate(aircraft);
    let (load, blackout) = (aircraft.air.load, aircraft.strain.blackout);
    let change = match load {
        _ if blackout > 1.0 => -1.0 / TO_RECOVER_S,
        load if load > BEARABLE_G.1 => (load - BEARABLE_G.1) / TO_BLACK_OUT_S,
        load if load < BEARABLE_G.0 => (load - BEARABLE_G.0) / TO_RED_OUT_S,
        _ => -(blackout / TICK_S).clamp(-1.0 / TO_RECOVER_S, 1.0 / TO_RECOVER_S),
    };
    let after = (blackout + change * TICK_S).max(-1.0);
    aircraft.strain.blackout = if after > 1.0 && blackout <= 1.0 { 1.0 + FAINT_S / TO_RECOVER_S } else { after };

    let body = &aircraft.frame.spec.body;
    let overload = (load / body.max_g).max(load / body.min_g) - PROOF_LOAD;
    let overspeed = aircraft.air.indicated_speed() / aircraft.frame.never_exceed_mps - 1.0;
    let damage = &mut aircraft.damage;
    let [wings, tail] = [1.5 * overload, 2.5 * overspeed].map(|it| it.max(0.0) * TICK_S / aircraft.armour);
    damage.left_wing += wings;
    damage.right_wing += 0.8 * wings;
    damage.tail += tail;
    damage.airframe += 0.5 * (wings + tail);
    // Whoever shot it first keeps the credit.
    if wings + tail > 0.0 && damage.by.is_none() && !damage.from_ground {
        damage.by = Some(aircraft.id);
    }
    wings + tail > 0.0
}

fn autorotate(aircraft: &mut Aircraft) {
    let (stall, controls, spin) = (aircraft.frame.stall_angle, aircraft.controls, aircraft.strain.autorotation);
    let depth = if aircraft.on_ground { 0.0 } else { ramp(stall, stall + 0.12, aircraft.air.attack) };
    // At first it goes towards the wing that has dropped.
    let way = if spin == 0.0 { (aircraft.air.slip + 0.01).signum() } else { spin.signum() };
    let winding = 0.55 * controls.yaw * way + 0.3 * controls.pitch.max(0.0) + 0.15 * controls.pitch.min(0.0) - 0.05;
    let size = (spin.abs() + lerp(-2.0, winding, depth) * TICK_S).clamp(0.0, 1.0);
    aircraft.strain.autorotation = if size > 0.0 { way * size } else { 0.0 };
}
