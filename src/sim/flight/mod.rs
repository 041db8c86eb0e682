//! One tick of one aircraft as a rigid body: its systems, the air, the ground, then the move.
//!
//! [`advance`] reads only the aircraft, its command, the land and the wind, and changes only the aircraft. So aircraft
//! can be moved in any order or at once, and a client can predict its own. Whatever concerns anyone else is returned as
//! a [`Flown`], for the world to settle.

mod aerodynamics;
mod air;
mod departure;
mod wheels;

use glam::{Quat, Vec3};

use super::aircraft::Life;
use super::command::Command;
use super::event::Event;
use super::{Aircraft, Realism, TICK_S, TICKS_PER_S};
use crate::terrain::Terrain;
pub use aerodynamics::Authority;
pub use air::Air;
pub use departure::Trim;
use wheels::Touch;

/// Below this speed, in m/s or rad/s, an aircraft on its wheels stands.
const STANDING: f32 = 0.05;
/// After standing this long with no power, an aircraft is left alone until it has power again.
const SETTLED_TICKS: u32 = TICKS_PER_S;

/// A hop lower than this is no take-off.
const AIRBORNE_M: f32 = 15.0;

/// What one aircraft's move leaves to be settled.
#[derive(Clone, Copy, Debug, Default)]
pub struct Flown {
    /// It is a take-off or a landing.
    pub milestone: Option<Event>,
    pub crashed: bool,
    /// Fire or stress has damaged it.
    pub harmed: bool,
    pub wants_trade: bool,
    pub scuttled: bool,
}

/// Flies one tick. A wreck goes on with the controls that it was lost with.
#[inline]
pub fn advance(aircraft: &mut Aircraft, command: &Command, terrain: &Terrain, wind: Vec3, tick: u64) -> Flown {
    match aircraft.life {
        Life::Alive => {}
        Life::Falling => {
            return Flown { crashed: !fly(aircraft, terrain, wind) || aircraft.on_ground, ..Flown::default() };
        }
        Life::Gone { .. } => return Flown::default(),
    }
    aircraft.just_bought &= command.trade;
    aircraft.controls = command.within_limits();
    if aircraft.strain.blackout > 1.0 {
        aircraft.controls = Command { pitch: 0.0, roll: 0.0, yaw: 0.0, fire: false, ..aircraft.controls };
    }
    let crashed = !fly(aircraft, terrain, wind);
    let burned = aircraft.damage.fire_s > 0.0;
    let strained = aircraft.realism == Realism::Full && departure::strain(aircraft);
    if burned {
        aircraft.damage.burn(aircraft.airspeed() / aircraft.frame.spec.handling.cruise_mps);
    }
    Flown {
        milestone: log_flight(aircraft, terrain, tick),
        crashed,
        harmed: burned || strained,
        wants_trade: command.trade && !aircraft.just_bought,
        scuttled: command.scuttle,
    }
}

/// Returns whether it survived the ground.
fn fly(aircraft: &mut Aircraft, terrain: &Terrain, wind: Vec3) -> bool {
    aircraft.run_systems();
    if aircraft.standing_ticks > SETTLED_TICKS && aircraft.power == 0.0 && aircraft.controls.brakes {
        (aircraft.velocity, aircraft.spin) = (Vec3::ZERO, Vec3::ZERO);
        aircraft.standing_ticks = aircraft.standing_ticks.saturating_add(1);
        return true;
    }
    let before = aircraft.velocity;
    let is_high =
        aircraft.pose.position.z - 2.0 * aircraft.frame.radius > terrain.top(aircraft.pose.position.truncate());
    let cushion = if is_high || aircraft.realism == Realism::Arcade {
        0.0
    } else {
        1.0 - departure::ground_effect(aircraft.frame.spec.wing.span_m, terrain.clearance(aircraft.pose.position))
    };
    aerodynamics::accelerate(aircraft, cushion);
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

/// Notices a take-off or a landing.
fn log_flight(aircraft: &mut Aircraft, terrain: &Terrain, tick: u64) -> Option<Event> {
    let position = aircraft.pose.position;
    if aircraft.in_flight && aircraft.standing_ticks > 0 {
        aircraft.in_flight = false;
        let on_runway = terrain.airfields().iter().any(|airfield| airfield.runway_holds(position.truncate()));
        return on_runway.then_some(Event::Landed { aircraft: aircraft.id });
    }
    if !aircraft.in_flight && !aircraft.on_ground && position.z > terrain.height(position.truncate()) + AIRBORNE_M {
        (aircraft.in_flight, aircraft.serviced) = (true, false);
        (aircraft.took_off_at, aircraft.hardest_sink) = (tick, 0.0);
        return Some(Event::TookOff { aircraft: aircraft.id });
    }
    None
}
