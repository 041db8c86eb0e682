//! What the ground crew does for an aircraft that stands at home, one job at a time, and what that costs.

use glam::Vec3;

use crate::assets::{AircraftType, Kit, Load};
use crate::sim::situation::Situation;
use crate::sim::{Aircraft, AircraftId, Damage, Payment, TICKS_PER_S, World};

/// The crew does one job in this time.
const JOB_TICKS: u32 = 3 * TICKS_PER_S;
const TURNAROUND: [Job; 5] = [Job::WalkOver, Job::Refuel, Job::Mend, Job::LoadGuns, Job::HangBombs];
/// The prices of a whole tank, a bullet and a bomb, in dollars.
const FUEL_PRICE: f32 = 400.0;
const BULLET_PRICE: i32 = 1;
const BOMB_PRICE: i32 = 200;
const ROCKET_PRICE: i32 = 60;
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

impl Aircraft {
    /// The bill is in dollars.
    pub(in crate::sim) fn repair_bill(&self) -> i32 {
        let state = self.damage.worst().max(if self.damage.leak > 0.0 { 0.1 } else { 0.0 });
        (state * REPAIR_SHARE * self.frame.spec.price.max(1) as f32).ceil() as i32
    }
}

impl Load {
    /// The dollars for each rack.
    pub fn price(self) -> i32 {
        if self == Self::Rockets { ROCKET_PRICE } else { BOMB_PRICE }
    }
}

impl World {
    /// Gives a pilot on the ground another type or kit, ready to go. The old stores are bought back.
    pub fn refit(&mut self, id: AircraftId, kind: AircraftType, kit: Kit) {
        let (old, frame) = (self.aircraft(id).clone(), kit.fitted_to(self.content.airframe(kind)));
        let ground = old.pose.position.with_z(self.terrain.height(old.pose.position.truncate()));
        let new = Aircraft::parked(id, old.camp, &frame, ground, old.pose.heading());
        let bill = new.bombs as i32 * kit.load.price() - old.bombs as i32 * old.kit.load.price();
        let Aircraft { pilot, armour, realism, standing_ticks, took_off_at, .. } = old;
        self.aircraft[id.index()] = Aircraft { pilot, armour, realism, standing_ticks, took_off_at, kit, ..new };
        self.pay(id, -bill, Payment::Bombs);
    }

    /// Makes an aircraft one of another type, where it is and as harmed as it is.
    pub fn convert(&mut self, id: AircraftId, kind: AircraftType) {
        let (old, frame) = (self.aircraft(id), self.content.airframe(kind));
        let new = if old.on_ground {
            let ground = old.pose.position.with_z(self.terrain.height(old.pose.position.truncate()));
            Aircraft::parked(id, old.camp, frame, ground, old.pose.heading())
        } else {
            let flying = Aircraft::flying(id, old.camp, frame, old.pose, frame.spec.handling.cruise_mps);
            if old.bombs > 0 { flying.with_bombs() } else { flying }
        };
        let Aircraft { pilot, realism, took_off_at, damage, .. } = *old;
        self.aircraft[id.index()] = Aircraft { pilot, realism, took_off_at, damage, ..new };
    }

    /// Stands an aircraft at another place on the ground.
    pub fn tow(&mut self, id: AircraftId, ground: Vec3, heading: f32) {
        let aircraft = &mut self.aircraft[id.index()];
        (aircraft.pose, aircraft.velocity, aircraft.spin) =
            (aircraft.frame.resting_pose(ground, heading), Vec3::ZERO, Vec3::ZERO);
        self.index_aircraft();
    }

    /// Returns whether the aircraft stands dry where no crew can reach it.
    #[inline]
    pub(in crate::sim) fn service(&mut self, id: AircraftId) -> bool {
        let aircraft = self.aircraft(id);
        if aircraft.standing_ticks == 0 || !aircraft.standing_ticks.is_multiple_of(JOB_TICKS) {
            return false;
        }
        if self.home_under(aircraft).is_none() {
            return aircraft.fuel_kg == 0.0;
        }
        // In a war, everything is on credit.
        let purse = if self.rules.money && !self.rules.war { self.money_of(aircraft).max(0) } else { i32::MAX };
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
            let price = aircraft.kit.load.price();
            let bombs = (spec.bombs.racks.len() - aircraft.bombs).min((purse / price) as usize);
            (aircraft.bombs, aircraft.serviced) = (aircraft.bombs + bombs, true);
            aircraft.gunner_rounds = if aircraft.bombs > 0 { spec.gunner.rounds } else { 0 };
            (bombs as i32 * price, Payment::Bombs)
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
