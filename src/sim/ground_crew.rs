//! Take-offs, landings, and what is done for an aircraft that stands at home.

use super::{Aircraft, AircraftId, Camp, Damage, Event, Payment, TICKS_PER_S, World};
use crate::terrain::{Airfield, Terrain};

/// A hop lower than this is no take-off.
const AIRBORNE_M: f32 = 15.0;
/// The crew does one job in this time.
const JOB_TICKS: u32 = 3 * TICKS_PER_S;
const TURNAROUND: [Job; 5] = [Job::WalkOver, Job::Refuel, Job::Mend, Job::LoadGuns, Job::HangBombs];
/// In dollars: a whole tank, a bullet and a bomb.
const FUEL_PRICE: f32 = 400.0;
const BULLET_PRICE: i32 = 1;
const BOMB_PRICE: i32 = 200;
/// Mending a wreck costs this share of the aircraft's price.
const REPAIR_SHARE: f32 = 0.3;

#[derive(Clone, Copy)]
enum Job {
    WalkOver,
    Refuel,
    Mend,
    LoadGuns,
    HangBombs,
}

pub fn log_flight(aircraft: &mut Aircraft, terrain: &Terrain, tick: u64) -> Option<Event> {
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

impl Aircraft {
    /// In dollars.
    pub(super) fn repair_bill(&self) -> i32 {
        let state = self.damage.worst().max(if self.damage.leak > 0.0 { 0.1 } else { 0.0 });
        (state * REPAIR_SHARE * self.frame.spec.price.max(1) as f32).ceil() as i32
    }
}

impl World {
    /// The airfield of its own camp that an aircraft is on.
    pub fn home_under(&self, aircraft: &Aircraft) -> Option<&Airfield> {
        let place = Some(aircraft.pose.position.truncate()).filter(|_| aircraft.on_ground)?;
        self.terrain.airfields().iter().find(|it| Camp::of(it) == aircraft.camp && it.distance_from(place) == 0.0)
    }

    /// Returns whether the aircraft stands dry where no crew can reach it.
    #[inline]
    pub(super) fn service(&mut self, id: AircraftId) -> bool {
        let aircraft = self.aircraft(id);
        if aircraft.standing_ticks == 0 || !aircraft.standing_ticks.is_multiple_of(JOB_TICKS) {
            return false;
        }
        if self.home_under(aircraft).is_none() {
            return aircraft.fuel_kg == 0.0;
        }
        let purse = if self.rules.money { aircraft.money.max(0) } else { i32::MAX };
        if let Some((dollars, reason)) = work_on(&mut self.aircraft[id.index()], purse) {
            self.pay(id, -dollars, reason);
        }
        false
    }
}

/// Does as much of the next job as `purse` pays for, and returns the bill. Fuel is on credit, so that
/// nobody is grounded for good.
fn work_on(aircraft: &mut Aircraft, purse: i32) -> Option<(i32, Payment)> {
    let spec = &aircraft.frame.spec;
    Some(match TURNAROUND[(aircraft.standing_ticks / JOB_TICKS - 1) as usize % TURNAROUND.len()] {
        // Only an emptier tank is worth the trouble, or an idling engine would be topped up for ever.
        Job::Refuel if aircraft.fuel_share() < 0.97 => {
            let bill = (FUEL_PRICE * (1.0 - aircraft.fuel_share())).round() as i32;
            aircraft.fuel_kg = spec.engine.fuel_kg;
            (bill, Payment::Fuel)
        }
        Job::Mend if aircraft.repair_bill() > 0 => {
            let paid = aircraft.repair_bill().min(purse);
            aircraft.damage = aircraft.damage.mended(paid as f32 / aircraft.repair_bill() as f32);
            (paid, Payment::Repairs)
        }
        Job::LoadGuns => {
            let rounds = (spec.guns.rounds - aircraft.rounds).min((purse / BULLET_PRICE) as u32);
            aircraft.rounds += rounds;
            (rounds as i32 * BULLET_PRICE, Payment::Bullets)
        }
        Job::HangBombs => {
            let bombs = (spec.bombs.racks.len() - aircraft.bombs).min((purse / BOMB_PRICE) as usize);
            (aircraft.bombs, aircraft.serviced) = (aircraft.bombs + bombs, true);
            (bombs as i32 * BOMB_PRICE, Payment::Bombs)
        }
        _ => return None,
    })
}

impl Damage {
    /// Leaks and fires are stopped whatever is paid.
    fn mended(self, share: f32) -> Self {
        let [airframe, engine, left_wing, right_wing, tail, wound] =
            [self.airframe, self.engine, self.left_wing, self.right_wing, self.tail, self.wound]
                .map(|it| it * (1.0 - share));
        Self { airframe, engine, left_wing, right_wing, tail, wound, ..Self::default() }
    }
}
