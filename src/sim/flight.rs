//! One tick of one aircraft as a rigid body: its systems, the air, the ground, then the move.

use glam::{Quat, Vec3};

use super::aerodynamics::{self, Air};
use super::wheels::{self, Touch};
use super::{Aircraft, TICK_S, TICKS_PER_S};
use crate::terrain::Terrain;

/// Below this speed, in m/s or rad/s, an aircraft on its wheels stands.
const STANDING: f32 = 0.05;
/// After standing this long with no power, an aircraft is left alone until it has power again.
const SETTLED_TICKS: u32 = TICKS_PER_S;

/// Returns whether it survived the ground.
pub fn fly(aircraft: &mut Aircraft, terrain: &Terrain, wind: Vec3) -> bool {
    aircraft.run_systems();
    if aircraft.standing_ticks > SETTLED_TICKS && aircraft.power == 0.0 && aircraft.controls.brakes {
        (aircraft.velocity, aircraft.spin) = (Vec3::ZERO, Vec3::ZERO);
        aircraft.standing_ticks = aircraft.standing_ticks.saturating_add(1);
        return true;
    }
    let before = aircraft.velocity;
    aerodynamics::accelerate(aircraft);
    let is_high =
        aircraft.pose.position.z - 2.0 * aircraft.frame.radius > terrain.top(aircraft.pose.position.truncate());
    let touch = if is_high { Touch::Clear } else { wheels::touch_ground(aircraft, terrain) };
    aircraft.on_ground = touch == Touch::Rolling;
    if aircraft.on_ground {
        aircraft.hardest_sink = aircraft.hardest_sink.max(-before.z);
    }
    // The mean velocity conserves energy in the air; springs need the new one to stay stable.
    let travel = if aircraft.on_ground { aircraft.velocity } else { (before + aircraft.velocity) / 2.0 };
    let turn = Quat::from_vec4((aircraft.spin * (TICK_S / 2.0)).extend(1.0));
    aircraft.pose.position += travel * TICK_S;
    aircraft.pose.attitude = (aircraft.pose.attitude * turn).normalize();
    aircraft.air = Air::around(aircraft, wind);
    let stands =
        aircraft.on_ground && aircraft.velocity.length_squared() + aircraft.spin.length_squared() < STANDING * STANDING;
    aircraft.standing_ticks = if stands { aircraft.standing_ticks.saturating_add(1) } else { 0 };
    is_high || (touch != Touch::Crash && !terrain.is_under(aircraft.pose.position))
}
