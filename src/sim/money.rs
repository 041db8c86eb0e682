//! What a pilot earns and is fined. Each change is an [`Event::Paid`].

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{AircraftId, Camp, Country, Event, LossCause, TICKS_PER_S, World};

/// In dollars.
pub const STARTING_MONEY: i32 = 2000;
const AIRCRAFT_REWARD: i32 = 1000;
const HIT_REWARD: i32 = 3;
const FRIENDLY_HIT_FINE: i32 = 20;
const LANDING_BONUS: i32 = 300;
const COW_FINE: i32 = 250;
/// A herd sues no oftener than this.
const LAWSUIT_TICKS: u64 = 20 * TICKS_PER_S as u64;
/// A good landing touches down no harder than this, after a flight at least this long.
const GOOD_SINK_MPS: f32 = 3.0;
const GOOD_FLIGHT_TICKS: u64 = 60 * TICKS_PER_S as u64;

/// Why money changed hands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Payment {
    /// A bullet struck an enemy.
    Hit,
    /// An enemy aircraft or target fell.
    Kill,
    /// A friend, or something of the pilot's own camp, was hit or fell.
    FriendlyFire,
    /// See [`Bounty`](super::Bounty).
    Bounty,
    /// A good landing at home.
    Landing,
    /// Bullets or bombs came down among cows, which may not be hurt.
    Cows,
    /// The tank was filled.
    Fuel,
    /// Damage was mended.
    Repairs,
    /// The guns were loaded.
    Bullets,
    /// The racks were loaded.
    Bombs,
    /// The aircraft was exchanged for another.
    Trade,
}

impl World {
    /// Does nothing in a battle without money.
    pub(super) fn pay(&mut self, id: AircraftId, dollars: i32, reason: Payment) {
        if self.rules.money && dollars != 0 {
            let money = &mut self.aircraft[id.index()].money;
            *money = money.saturating_add(dollars);
            self.events.push(Event::Paid { aircraft: id, dollars, reason });
        }
    }

    /// For everything that has happened in this tick.
    pub(super) fn settle_accounts(&mut self) {
        for index in 0..self.events.len() {
            match self.events[index] {
                Event::Hit { by, victim, .. } if !self.is_wanted_by(by, super::Quarry::Aircraft(victim)) => {
                    self.judge(by, self.aircraft(victim).camp, (HIT_REWARD, Payment::Hit), FRIENDLY_HIT_FINE)
                }
                Event::Hit { by, .. } => self.pay(by, HIT_REWARD, Payment::Hit),
                Event::TargetHit { by, target, .. } => {
                    self.judge(by, self.target(target).camp, (HIT_REWARD, Payment::Hit), FRIENDLY_HIT_FINE / 4)
                }
                Event::Lost { aircraft, cause: LossCause::ShotDown, by: Some(by) } => {
                    let fine = if self.claim(by, super::Quarry::Aircraft(aircraft)) { 0 } else { AIRCRAFT_REWARD };
                    self.judge(by, self.aircraft(aircraft).camp, (AIRCRAFT_REWARD, Payment::Kill), fine);
                }
                Event::TargetDestroyed { by, target } => {
                    let (camp, reward) = (self.target(target).camp, self.target(target).kind.spec().reward);
                    self.judge(by, camp, (reward, Payment::Kill), reward);
                    self.claim(by, super::Quarry::Target(target));
                }
                Event::BombBurst { by, at, .. } => self.protect_cows(by, at, 25.0),
                Event::Landed { aircraft } if self.landed_well(aircraft) => {
                    self.pay(aircraft, LANDING_BONUS, Payment::Landing)
                }
                _ => {}
            }
        }
    }

    fn judge(&mut self, by: AircraftId, victims: Camp, (reward, reason): (i32, Payment), fine: i32) {
        if victims == self.aircraft(by).camp {
            self.pay(by, -fine, Payment::FriendlyFire)
        } else {
            self.pay(by, reward, reason)
        }
    }

    /// Cows come to no harm, but their owners sue.
    pub(super) fn protect_cows(&mut self, by: AircraftId, at: Vec3, reach: f32) {
        let among = || self.country.pastures.iter().any(|it| it.distance(at.truncate()) < Country::PASTURE_M + reach);
        if self.rules.money && self.tick >= self.aircraft(by).sued_until && among() {
            self.aircraft[by.index()].sued_until = self.tick + LAWSUIT_TICKS;
            self.pay(by, -COW_FINE, Payment::Cows);
        }
    }

    /// Gently and at home, after a real flight. For an aircraft that has just landed.
    pub fn landed_well(&self, id: AircraftId) -> bool {
        let aircraft = self.aircraft(id);
        aircraft.hardest_sink < GOOD_SINK_MPS
            && self.tick >= aircraft.took_off_at + GOOD_FLIGHT_TICKS
            && self.home_under(aircraft).is_some()
    }
}
