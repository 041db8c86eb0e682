//! One tick of flight as a rigid body: an aircraft's systems, the air, the ground, then the move.
//!
//! In [`advance`], an aircraft's step reads only itself, its command, the land and the wind, and changes only itself. So
//! aircraft can be moved in any order or at once, and a client can predict its own. Whatever concerns anyone else is
//! reported as a [`Flown`], for the world to settle.

mod aerodynamics;
mod air;
mod body;
mod departure;
mod wheels;

use glam::Vec3;
use smallvec::SmallVec;

use super::aircraft::Life;
use super::command::Command;
use super::event::Event;
use super::{Aircraft, Conditions, Realism, TICK_S, TICKS_PER_S};
use crate::math::GRAVITY;
use crate::math::lanes::{LANES, Level, Simd, dispatch};
use crate::terrain::Terrain;
pub use aerodynamics::Authority;
use aerodynamics::Loads;
pub use air::Air;
pub use departure::Trim;
use wheels::Touch;

/// Below this speed, in m/s or rad/s, an aircraft on its wheels stands.
const STANDING: f32 = 0.05;
/// After standing this long with no power, an aircraft is left alone until it has power again.
const SETTLED_TICKS: u32 = TICKS_PER_S;

/// A duel or a lesson has no more aircraft than this, and is quicker for gathering only that many.
const PAIR: usize = 2;
/// A hop lower than this is no take-off.
const AIRBORNE_M: f32 = 15.0;

/// All that a move depends on, other than the aircraft and its command.
#[derive(Clone, Copy)]
pub struct Outdoors<'a> {
    pub terrain: &'a Terrain,
    pub conditions: &'a Conditions,
    pub breeze: Vec3,
    pub tick: u64,
    /// The vectors that the move is worked out in, which make no difference to it.
    pub level: Level,
}

/// What one aircraft's move leaves to be settled.
#[derive(Clone, Copy, Debug, Default)]
pub struct Flown {
    /// It is a take-off or a landing.
    pub milestone: Option<Event>,
    pub crashed: bool,
    /// Fire or stress has damaged it.
    pub harmed: bool,
    /// It began the tick this far above a height that no ground near it exceeds.
    pub headroom: f32,
}

impl Outdoors<'_> {
    #[inline]
    pub(super) fn wind_around(&self, aircraft: &Aircraft) -> Vec3 {
        if self.conditions.is_steady() || aircraft.standing_ticks > 0 {
            return self.conditions.wind(self.breeze, 0.0);
        }
        let (at, height) = (aircraft.pose.position, self.terrain.clearance(aircraft.pose.position));
        self.conditions.wind(self.breeze, height) + self.conditions.gust(at, height, self.tick)
    }
}

/// Flies one tick, and reports each aircraft that shows, in no set order. A wreck goes on with the controls that it was
/// lost with.
#[inline]
pub fn advance(
    aircraft: &mut [Aircraft],
    commands: &[Command],
    outdoors: &Outdoors,
    mut report: impl FnMut(&mut Aircraft, Flown),
) {
    let mut waiting = aircraft.iter_mut().zip(commands).filter(|it| it.0.shows());
    loop {
        let mut group = SmallVec::<[&mut Aircraft; LANES]>::new();
        for (aircraft, command) in waiting.by_ref() {
            if aircraft.is_alive() {
                take_command(aircraft, command);
            }
            aircraft.run_systems();
            if aircraft.standing_ticks > SETTLED_TICKS && aircraft.power == 0.0 && aircraft.controls.brakes {
                (aircraft.velocity, aircraft.spin) = (Vec3::ZERO, Vec3::ZERO);
                aircraft.standing_ticks = aircraft.standing_ticks.saturating_add(1);
                let flown = take_stock(aircraft, outdoors, Flown::default());
                report(aircraft, flown);
                continue;
            }
            group.push(aircraft);
            if group.len() == LANES {
                break;
            }
        }
        if group.is_empty() {
            return;
        }
        if group.len() <= PAIR {
            dispatch!(outdoors.level, simd => fly::<_, PAIR>(simd, &mut group, outdoors, &mut report));
        } else {
            dispatch!(outdoors.level, simd => fly::<_, LANES>(simd, &mut group, outdoors, &mut report));
        }
    }
}

#[inline(always)]
fn take_command(aircraft: &mut Aircraft, command: &Command) {
    aircraft.just_bought &= command.trade;
    aircraft.controls = command.within_limits();
    if aircraft.strain.blackout > 1.0 {
        aircraft.controls = Command { pitch: 0.0, roll: 0.0, yaw: 0.0, fire: false, ..aircraft.controls };
    }
}

/// Adds what fire and stress have done, and any take-off or landing.
#[inline(always)]
fn take_stock(aircraft: &mut Aircraft, outdoors: &Outdoors, flown: Flown) -> Flown {
    if aircraft.life == Life::Falling {
        return Flown { crashed: flown.crashed || aircraft.on_ground, ..flown };
    }
    let burned = aircraft.damage.fire_s > 0.0;
    let strained = aircraft.realism == Realism::Full && departure::strain(aircraft);
    if burned {
        aircraft.damage.burn(aircraft.airspeed() / aircraft.frame.spec.handling.cruise_mps);
    }
    Flown { milestone: log_flight(aircraft, outdoors.terrain, outdoors.tick), harmed: burned || strained, ..flown }
}

/// Moves and reports up to `MOST` aircraft.
#[inline(always)]
fn fly<S: Simd, const MOST: usize>(
    simd: S,
    group: &mut [&mut Aircraft],
    outdoors: &Outdoors,
    report: &mut impl FnMut(&mut Aircraft, Flown),
) {
    let terrain = outdoors.terrain;
    let (mut moves, mut loads) = ([(false, 0.0); MOST], [Loads::default(); MOST]);
    let (mut winds, mut velocities) = ([Vec3::ZERO; MOST], [Vec3::ZERO; MOST]);
    let is_low = |aircraft: &Aircraft, headroom: f32| headroom <= 2.0 * aircraft.frame.radius;
    for (lane, aircraft) in (0..MOST).zip(group.iter_mut()) {
        let at = aircraft.pose.position;
        moves[lane].1 = at.z - terrain.top(at.truncate());
        let cushion = if aircraft.realism == Realism::Full && is_low(aircraft, moves[lane].1) {
            1.0 - departure::ground_effect(aircraft.frame.spec.wing.span_m, terrain.clearance(at))
        } else {
            0.0
        };
        loads[lane] = Loads::on(aircraft, cushion);
        (aircraft.air.drag, aircraft.air.load) =
            (loads[lane].drag * aircraft.mass(), loads[lane].lift * (1.0 / GRAVITY));
        (winds[lane], velocities[lane]) = (outdoors.wind_around(aircraft), aircraft.velocity);
    }
    body::accelerate(simd, group, &loads);
    for ((aircraft, before), (crashed, headroom)) in group.iter_mut().zip(velocities).zip(&mut moves) {
        if is_low(aircraft, *headroom) {
            *crashed = !travel_low(aircraft, before, terrain);
        } else {
            (aircraft.on_ground, aircraft.standing_ticks) = (false, 0);
            aircraft.pose.position += (before + aircraft.velocity) * (TICK_S / 2.0);
        }
    }
    body::turn_and_meet_the_air(simd, group, &winds, TICK_S);
    for (aircraft, (crashed, headroom)) in group.iter_mut().zip(moves) {
        let flown = take_stock(aircraft, outdoors, Flown { crashed, headroom, ..Flown::default() });
        report(aircraft, flown);
    }
}

/// Moves an aircraft that may touch the ground, and returns whether it survived. `before` is its velocity of the last tick.
#[inline(never)]
fn travel_low(aircraft: &mut Aircraft, before: Vec3, terrain: &Terrain) -> bool {
    let touch = wheels::touch_ground(aircraft, terrain);
    aircraft.on_ground = touch == Touch::Rolling;
    if aircraft.on_ground {
        aircraft.hardest_sink = aircraft.hardest_sink.max(-before.z);
    }
    // The mean velocity conserves energy in the air; springs need the new one to stay stable.
    let travel = if aircraft.on_ground { aircraft.velocity } else { (before + aircraft.velocity) / 2.0 };
    aircraft.pose.position += travel * TICK_S;
    let stands =
        aircraft.on_ground && aircraft.velocity.length_squared() + aircraft.spin.length_squared() < STANDING * STANDING;
    aircraft.standing_ticks = if stands { aircraft.standing_ticks.saturating_add(1) } else { 0 };
    touch != Touch::Crash && !terrain.is_under(aircraft.pose.position)
}

/// Notices a take-off or a landing.
#[inline(always)]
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
