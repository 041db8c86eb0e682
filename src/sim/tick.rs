//! The order of one tick: a pure move, then a settlement.
//!
//! First every aircraft moves, knowing nothing of the others. Then all that is shared is settled, always in the order
//! of ids: trades and service, hits, collisions, new shots, the ground war, and money. Only the settlement draws on
//! the random streams, so the result does not depend on the order of the moves. Most aircraft leave nothing to settle,
//! and are not looked at again.

use super::collisions::is_clear_of_the_ground;
use super::command::{Command, Radio};
use super::event::{Event, LossCause};
use super::flight::{self, Flown, Outdoors};
use super::ids::AircraftId;
use super::situation::Situation;
use super::threads::{BATCH, share};
use super::tracks::SURVEY_TICKS;
use super::world::World;
use super::{Aircraft, Arena, TICK_S, bombs, guns};
use crate::math::lanes::Level;

/// A call on the radio takes up to this long to be heard, and holds for as long.
const CALL_TICKS: u64 = 24;

impl World {
    /// `commands` are in the order of aircraft ids.
    pub fn step(&mut self, commands: &[Command]) -> &[Event] {
        self.events.clear();
        self.events.append(&mut self.postponed);
        self.tick += 1;
        self.renew_conditions();
        let unsettled = self.move_aircraft(commands);
        if let Some(history) = &mut self.history {
            history.note(self.aircraft.iter().map(|it| (it.pose, it.velocity)));
        }
        self.settle(&unsettled);
        &self.events
    }

    /// Returns those that leave something to settle, in the order of their ids.
    fn move_aircraft(&mut self, commands: &[Command]) -> Vec<(AircraftId, Flown)> {
        let (census, has_arena, skyline) = (self.census(), self.rules.arena.is_some(), &self.skyline);
        let Self { terrain, conditions, wind, tick, .. } = self;
        let outdoors = Outdoors { terrain, conditions, breeze: *wind, tick: *tick, level: Level::new() };

        share(self.aircraft.chunks_mut(BATCH).zip(commands.chunks(BATCH)), |(aircraft, commands), unsettled| {
            let first = unsettled.len();
            flight::advance(
                aircraft,
                commands,
                &outdoors,
                #[inline(always)]
                |own, flown| {
                    // A user's pilot may have kept an id from another battle.
                    if !census.understands(own.controls.radio) {
                        own.controls.radio = Radio::Quiet;
                    }
                    own.controls.warning = own.controls.warning.filter(|it| it.index() < census.aircraft);
                    if has_arena | concerns_others(own, &flown) | !is_clear_of_the_ground(own, flown.headroom, skyline)
                    {
                        unsettled.push((own.id, flown));
                    }
                },
            );
            unsettled[first..].sort_unstable_by_key(|it| it.0);
        })
    }

    fn settle(&mut self, unsettled: &[(AircraftId, Flown)]) {
        for (id, flown) in unsettled {
            if self.aircraft(*id).is_alive() {
                self.settle_flight(*id, flown);
            } else if flown.crashed {
                self.wreck(*id);
            }
        }
        if self.tick.is_multiple_of(SURVEY_TICKS) {
            self.survey_aircraft();
        } else {
            self.tracks.follow(&self.aircraft);
        }
        if self.tick.is_multiple_of(CALL_TICKS) {
            self.relay_calls();
        }
        self.move_bullets();
        self.move_bombs();
        self.collide(unsettled);
        for &(id, _) in unsettled {
            self.use_weapons(id);
            self.man_rear_gun(id);
        }
        self.run_ground_war();
        self.run_theatre();
        if self.rules.money {
            self.settle_accounts();
            self.run_radio();
        }
    }

    fn settle_flight(&mut self, id: AircraftId, flown: &Flown) {
        let own = &mut self.aircraft[id.index()];
        let (wants_trade, is_scuttled) = (own.controls.trade && !own.just_bought, own.controls.scuttle);
        let has_left =
            self.rules.arena.is_some_and(|it| own.on_ground || it.margin(own.pose.position, self.tick) < 0.0);
        own.outside_s = if has_left { own.outside_s + TICK_S } else { 0.0 };
        let is_disqualified = own.outside_s > Arena::GRACE_S;
        if let Some(milestone) = flown.milestone {
            self.events.push(milestone);
        }
        if flown.harmed {
            self.lose_if_done_for(id);
        }
        if wants_trade && !flown.crashed && self.aircraft(id).is_alive() {
            self.trade(id);
        }
        if flown.crashed || is_scuttled || is_disqualified || self.service(id) {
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

    fn use_weapons(&mut self, id: AircraftId) {
        let Some(aircraft) = Some(&mut self.aircraft[id.index()]).filter(|it| it.is_alive()) else { return };
        if let Some(bullet) = guns::fire(aircraft, &mut self.chances.guns) {
            self.bullets.push(bullet);
            self.events.push(Event::Fired { by: id });
        }
        if let Some(bomb) = bombs::release(aircraft) {
            self.bombs.push(bomb);
            self.events.push(Event::BombDropped { by: id });
        }
    }
}

#[inline(always)]
fn concerns_others(own: &Aircraft, flown: &Flown) -> bool {
    let Command { fire, bomb, trade, scuttle, .. } = own.controls;
    (fire | bomb | trade | scuttle | flown.crashed | flown.harmed | flown.milestone.is_some())
        | (own.standing_ticks > 0)
        | (own.gunner_rounds > 0)
}
