//! Take-offs, landings, and what is done for an aircraft that stands at home.

use super::{Aircraft, Camp, Damage, Event, TICK_S};
use crate::terrain::Terrain;

/// A hop lower than this is no take-off.
const AIRBORNE_M: f32 = 15.0;
/// The crew sets to work once an aircraft has stood this long.
const CREW_ARRIVES_S: f32 = 3.0;
const REFUEL_S: f32 = 15.0;
/// Guns, bombs and repairs are all done after this long.
const TURNAROUND_S: f32 = 15.0;

pub fn log_flight(aircraft: &mut Aircraft, terrain: &Terrain) -> Option<Event> {
    let position = aircraft.pose.position;
    if aircraft.in_flight && aircraft.standing_s > 0.0 {
        aircraft.in_flight = false;
        let on_runway = terrain.airfields().iter().any(|airfield| airfield.runway_holds(position.truncate()));
        return on_runway.then_some(Event::Landed { aircraft: aircraft.id });
    }
    if !aircraft.in_flight && !aircraft.on_ground && position.z > terrain.height(position.truncate()) + AIRBORNE_M {
        aircraft.in_flight = true;
        return Some(Event::TookOff { aircraft: aircraft.id });
    }
    None
}

/// Returns whether the aircraft stands dry where no crew can reach it.
pub fn service(aircraft: &mut Aircraft, terrain: &Terrain) -> bool {
    if aircraft.standing_s < CREW_ARRIVES_S {
        return false;
    }
    let place = aircraft.pose.position.truncate();
    if !terrain.airfields().iter().any(|field| Camp::of(field) == aircraft.camp && field.distance_from(place) == 0.0) {
        return aircraft.fuel_kg == 0.0;
    }
    let spec = &aircraft.frame.spec;
    aircraft.fuel_kg = (aircraft.fuel_kg + spec.engine.fuel_kg * TICK_S / REFUEL_S).min(spec.engine.fuel_kg);
    if aircraft.standing_s > TURNAROUND_S {
        (aircraft.rounds, aircraft.bombs) = (spec.guns.rounds, spec.bombs.racks.len());
        aircraft.damage = Damage::default();
    }
    false
}
