//! One tick of one aircraft as a rigid body: its systems, the air, the ground, then the move.

use glam::{Quat, Vec3};

use super::aerodynamics::{self, Air};
use super::wheels::{self, Touch};
use super::{Aircraft, TICK_S};
use crate::terrain::Terrain;

/// Below this speed, in m/s or rad/s, an aircraft on its wheels stands.
const STANDING: f32 = 0.05;
/// After standing this long with no power, an aircraft is left alone until it has power again.
const SETTLED_S: f32 = 1.0;

/// Returns whether it survived the ground.
pub fn fly(aircraft: &mut Aircraft, terrain: &Terrain, wind: Vec3) -> bool {
    aircraft.run_systems();
    if aircraft.standing_s > SETTLED_S && aircraft.power == 0.0 && aircraft.controls.brakes {
        (aircraft.velocity, aircraft.spin) = (Vec3::ZERO, Vec3::ZERO);
        aircraft.standing_s += TICK_S;
        return true;
    }
    let before = aircraft.velocity;
    aerodynamics::accelerate(aircraft);
    let touch = wheels::touch_ground(aircraft, terrain);
    aircraft.on_ground = touch == Touch::Rolling;
    // The mean velocity conserves energy in the air; springs need the new one to stay stable.
    let travel = if aircraft.on_ground { aircraft.velocity } else { (before + aircraft.velocity) / 2.0 };
    let turn = Quat::from_vec4((aircraft.spin * TICK_S / 2.0).extend(1.0));
    aircraft.pose.position += travel * TICK_S;
    aircraft.pose.attitude = (aircraft.pose.attitude * turn).normalize();
    aircraft.air = Air::around(aircraft, wind);
    let motion = aircraft.velocity.length_squared() + aircraft.spin.length_squared();
    let stands = aircraft.on_ground && motion < STANDING * STANDING;
    aircraft.standing_s = if stands { aircraft.standing_s + TICK_S } else { 0.0 };
    touch != Touch::Crash && !terrain.is_under(aircraft.pose.position)
}
