//! The order of one tick: a pure move, then a settlement.
//!
//! First every aircraft moves, knowing nothing of the others. Then all that is shared is settled, always in the order
//! of ids: trades and service, hits, collisions, new shots, the ground war, and money. Only the settlement draws on
//! the random streams, so the result does not depend on the order of the moves.

use super::command::{Command, Radio};
use super::event::{Event, LossCause};
use super::flight::{self, Flown};
use super::ids::AircraftId;
use super::situation::Situation;
use super::world::{SURVEY_TICKS, World};
use super::{Aircraft, Arena, TICK_S, bombs, guns};

impl World {
    /// `commands` are in the order of aircraft ids.
    pub fn step(&mut self, commands: &[Command]) -> &[Event] {
        self.events.clear();
        self.events.append(&mut self.postponed);
        self.tick += 1;
        self.renew_conditions();
        let (conditions, terrain) = (&self.conditions, &self.terrain);
        let wind_around = |aircraft: &Aircraft| {
            if conditions.is_steady() || aircraft.standing_ticks > 0 {
                return conditions.wind(self.wind, 0.0);
            }
            let (at, height) = (aircraft.pose.position, terrain.clearance(aircraft.pose.position));
            conditions.wind(self.wind, height) + conditions.gust(at, height, self.tick)
        };
        let advance = |(aircraft, command): (&mut Aircraft, _)| {
            flight::advance(aircraft, command, terrain, wind_around(aircraft), self.tick)
        };
        let flown: Vec<Flown> = self.aircraft.iter_mut().zip(commands).map(advance).collect();
        self.settle(&flown);
        &self.events
    }

    pub(super) fn settle(&mut self, flown: &[Flown]) {
        for (id, flown) in (0..).map(AircraftId).zip(flown) {
            if self.aircraft(id).is_alive() {
                self.settle_flight(id, flown);
            } else if flown.crashed {
                self.wreck(id);
            }
        }
        if self.tick.is_multiple_of(SURVEY_TICKS) {
            self.index_aircraft();
        }
        self.move_bullets();
        self.move_bombs();
        self.collide();
        self.use_weapons();
        self.man_rear_guns();
        self.run_ground_war();
        self.run_theatre();
        if self.rules.money {
            self.settle_accounts();
            self.run_radio();
        }
    }

    fn settle_flight(&mut self, id: AircraftId, flown: &Flown) {
        // A user's pilot may have kept an id from another battle.
        if !self.understands(self.aircraft(id).controls.radio) {
            self.aircraft[id.index()].controls.radio = Radio::Quiet;
        }
        let (count, own) = (self.aircraft.len(), &mut self.aircraft[id.index()]);
        own.controls.warning = own.controls.warning.filter(|it| it.index() < count);
        let has_left =
            self.rules.arena.is_some_and(|it| own.on_ground || it.margin(own.pose.position, self.tick) < 0.0);
        own.outside_s = if has_left { own.outside_s + TICK_S } else { 0.0 };
        let is_disqualified = own.outside_s > Arena::GRACE_S;
        self.events.extend(flown.milestone);
        if flown.harmed {
            self.lose_if_done_for(id);
        }
        if flown.wants_trade && !flown.crashed && self.aircraft(id).is_alive() {
            self.trade(id);
        }
        if flown.crashed || flown.scuttled || is_disqualified || self.service(id) {
            let aircraft = self.aircraft(id);
            let (cause, by) = match (aircraft.fuel_kg == 0.0, aircraft.damage.leak > 0.0) {
                (true, true) => aircraft.damage.blame(id),
                (true, false) => (LossCause::OutOfFuel, None),
                (false, _) => (LossCause::Crashed, None),
            };
            self.lose(id, cause, by);
            self.wreck(id);
        }
    }

    fn use_weapons(&mut self) {
        for aircraft in self.aircraft.iter_mut().filter(|aircraft| aircraft.is_alive()) {
            if let Some(bullet) = guns::fire(aircraft, &mut self.chances.guns) {
                self.bullets.push(bullet);
                self.events.push(Event::Fired { by: aircraft.id });
            }
            if let Some(bomb) = bombs::release(aircraft) {
                self.bombs.push(bomb);
                self.events.push(Event::BombDropped { by: aircraft.id });
            }
        }
    }
}
