//! What a pilot earns and is fined.

use glam::Vec3;

use super::Payment;
use crate::sim::ids::Quarry;
use crate::sim::situation::Situation;
use crate::sim::{AircraftId, Camp, Country, Event, LossCause, TICKS_PER_S, World};

const AIRCRAFT_REWARD: i32 = 1000;
const HIT_REWARD: i32 = 3;
const FRIENDLY_HIT_FINE: i32 = 20;
const LANDING_BONUS: i32 = 300;
/// In a war, it does not cover the fuel of a circuit.
const WAR_LANDING_BONUS: i32 = 20;
const COW_FINE: i32 = 250;
/// A herd sues no oftener than this.
const LAWSUIT_TICKS: u64 = 20 * TICKS_PER_S as u64;

impl World {
    /// Does nothing in a battle without money.
    pub fn pay(&mut self, id: AircraftId, dollars: i32, reason: Payment) {
        if self.rules.money && dollars != 0 {
            let money = &mut self.accounts[self.aircraft[id.index()].pilot.index()];
            *money = money.saturating_add(dollars);
            self.events.push(Event::Paid { aircraft: id, dollars, reason });
        }
    }

    /// Pays and charges for everything that has happened in this tick.
    pub(in crate::sim) fn settle_accounts(&mut self) {
        for index in 0..self.events.len() {
            match self.events[index] {
                Event::Hit { by, victim, .. } if !self.is_wanted_by(by, Quarry::Aircraft(victim)) => {
                    self.judge(by, self.aircraft(victim).camp, (HIT_REWARD, Payment::Hit), FRIENDLY_HIT_FINE)
                }
                Event::Hit { by, .. } => self.pay(by, HIT_REWARD, Payment::Hit),
                Event::TargetHit { by, target, .. } => {
                    self.judge(by, self.target(target).camp, (HIT_REWARD, Payment::Hit), FRIENDLY_HIT_FINE / 4)
                }
                Event::Lost { aircraft, cause: LossCause::ShotDown, by: Some(by) } => {
                    let fine = if self.claim(by, Quarry::Aircraft(aircraft)) { 0 } else { AIRCRAFT_REWARD };
                    self.judge(by, self.aircraft(aircraft).camp, (AIRCRAFT_REWARD, Payment::Kill), fine);
                }
                Event::TargetDestroyed { by, target } => {
                    let (camp, reward) = (self.target(target).camp, self.target(target).spec.reward);
                    self.judge(by, camp, (reward, Payment::Kill), reward);
                    self.claim(by, Quarry::Target(target));
                }
                Event::BombBurst { by, at, .. } => self.protect_cows(by, at, 25.0),
                Event::Landed { aircraft } if self.landed_well(aircraft) => {
                    self.pay(aircraft, if self.rules.war { WAR_LANDING_BONUS } else { LANDING_BONUS }, Payment::Landing)
                }
                _ => {}
            }
        }
    }

    fn judge(&mut self, by: AircraftId, victims: Camp, (reward, reason): (i32, Payment), fine: i32) {
        if self.are_enemies(victims, self.aircraft(by).camp) {
            self.pay(by, self.rules.piecework(reward), reason)
        } else {
            self.pay(by, -fine, Payment::FriendlyFire)
        }
    }

    /// Cows come to no harm, but their owners sue.
    pub(in crate::sim) fn protect_cows(&mut self, by: AircraftId, at: Vec3, reach: f32) {
        let among = || self.country.pastures.iter().any(|it| it.distance(at.truncate()) < Country::PASTURE_M + reach);
        if self.rules.money && self.tick >= self.aircraft(by).sued_until && among() {
            self.aircraft[by.index()].sued_until = self.tick + LAWSUIT_TICKS;
            self.pay(by, -COW_FINE, Payment::Cows);
        }
    }
}
