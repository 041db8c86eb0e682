//! Seats for people who come and go while a battle is flown.

use super::war::War;
use super::{Battle, Plan, Role, Score};
use crate::assets::AircraftType;
use crate::pilot::Orders;
use crate::sim::{Aircraft, AircraftId, Camp, PilotId, Situation};

impl Battle {
    /// Finds a nameless bot who has no aircraft, or else enrols one. So the roster does not grow with every visit.
    pub(crate) fn spare_pilot(&mut self) -> PilotId {
        let mut is_spare: Vec<bool> =
            self.roster.0.iter().map(|it| it.role == Role::Bot && it.name.is_empty()).collect();
        for aircraft in &self.world.aircraft {
            is_spare[aircraft.pilot.index()] = false;
        }
        is_spare.iter().position(|&it| it).map_or_else(|| self.enrol(), |it| PilotId(it as u32))
    }

    /// Whether a newcomer may ask to fly for a camp.
    pub(crate) fn is_recruiting(&self, camp: Camp) -> bool {
        !self.is_over()
            && match &self.plan {
                Plan::Open(_) => {
                    self.setup.respawn || self.free_aircraft(camp).next().is_some() || self.has_no_bot(camp)
                }
                Plan::Mission(script) => script.mission.player().0 == camp,
                Plan::War(_) => self.world.holders.airfields_of(camp) > 0,
                Plan::Duel => false,
            }
    }

    fn free_aircraft(&self, camp: Camp) -> impl Iterator<Item = &Aircraft> {
        self.world.living().filter(move |it| it.camp == camp && self.pilot_of(it.id).role == Role::Bot)
    }

    /// Only then does a camp get one more aircraft, or a beaten one could come back for ever.
    fn has_no_bot(&self, camp: Camp) -> bool {
        self.aircraft().iter().all(|it| it.camp != camp || self.pilot_of(it.id).role != Role::Bot)
    }

    /// Makes a bot's aircraft ready for a newcomer, between two ticks. There may be none just now. A mission and a war
    /// choose the type themselves.
    pub(crate) fn make_room(&mut self, camp: Camp, kind: Option<AircraftType>) -> Option<AircraftId> {
        if !self.is_recruiting(camp) {
            return None;
        }
        let (told, mut seat) = (self.world.events.len(), None);
        match &mut self.plan {
            Plan::Mission(script) => {
                let mut flight = script.flight(&self.world);
                seat = flight.find(|it| self.roster[it.pilot].role == Role::Bot).map(|it| it.id);
                drop(flight);
                seat = seat.or_else(|| script.reinforce(&mut self.world, &mut self.controllers));
            }
            Plan::War(_) => self.with_war(|war, forces| seat = War::make_room(war, camp, forces)),
            Plan::Open(_) | Plan::Duel => seat = self.make_room_in_the_open(camp, kind),
        }
        self.world.postpone_events_from(told);
        self.world.index_aircraft();
        self.roster.admit_newcomers(&self.world);
        self.scores.resize(self.world.aircraft.len(), Score::FRESH);
        seat
    }

    fn make_room_in_the_open(&mut self, camp: Camp, kind: Option<AircraftType>) -> Option<AircraftId> {
        let unfitness = |it: &&Aircraft| {
            let is_low = !it.on_ground && self.world.terrain.clearance(it.pose.position + 4.0 * it.velocity) < 100.0;
            (is_low, (4.0 * it.damage.worst()) as u8, kind.is_some_and(|kind| kind != it.kind), it.rounds == 0)
        };
        let (free, has_no_bot) =
            (self.free_aircraft(camp).min_by_key(unfitness).map(|it| it.id), self.has_no_bot(camp));
        let Plan::Open(deployment) = &mut self.plan else { return None };
        if let Some(id) = free {
            if let Some(kind) = kind.filter(|&it| it != self.world.aircraft(id).kind) {
                deployment.seats[id.index()].kind = kind;
                self.world.convert(id, kind);
            }
            return free;
        }
        let aircraft = has_no_bot.then(|| deployment.add(camp, kind.unwrap_or_default(), &self.world))??;
        let id = aircraft.id;
        self.contested |= self.world.aircraft.iter().any(|it| it.camp != camp);
        self.controllers.add(self.setup.skill_of(camp), Orders::Hold);
        self.world.send_in(aircraft);
        Some(id)
    }
}
