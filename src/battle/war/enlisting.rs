//! Mercenaries who come and go in the middle of a war, as a server's do. Each takes a seat from the staff, and gives it back.

use super::squadrons::stand_near;
use super::{Absence, Forces, Mercenary, Seat, War};
use crate::assets::AircraftType;
use crate::battle::Role;
use crate::pilot::Orders;
use crate::sim::{Aircraft, AircraftId, Camp, Life, PilotId, Situation};

impl War {
    /// Stands an aircraft at a camp's front, in the seat of the pilot who will be missed least. It needs a free stand.
    pub(in crate::battle) fn make_room(&mut self, camp: Camp, forces: &mut Forces) -> Option<AircraftId> {
        let world = &mut *forces.world;
        let (ground, heading) = stand_near(world.front_of(camp)?.0.centre.truncate(), camp, world)?;
        let is_staff = |it: &&Aircraft| {
            let seat = &self.seats[it.id.index()];
            it.camp == camp && !seat.is_private && seat.ace.is_none() && forces.roster[it.pilot].role == Role::Bot
        };
        let staff = world.aircraft.iter().filter(is_staff).filter(|it| it.life != Life::Falling);
        let old = staff.min_by_key(|it| (it.in_flight && it.is_alive(), !it.is_alive())).cloned();
        let (id, kind) =
            (old.as_ref().map_or(AircraftId(world.aircraft.len() as u32), |it| it.id), AircraftType::default());
        let new = Aircraft::parked(id, camp, world.content.airframe(kind), ground, heading);
        let new = Aircraft { armour: forces.setup.difficulty.armour(), ..new };
        match old {
            Some(old) if old.is_alive() => {
                world.aircraft[id.index()] = Aircraft { pilot: old.pilot, realism: old.realism, ..new }
            }
            Some(_) => world.send_in(new),
            None => {
                self.seats.push(Seat { kind, ace: None, is_private: true, job: None });
                forces.controllers.add(forces.setup.skill_of(camp), Orders::Land);
                world.send_in(new);
            }
        }
        Some(id)
    }

    /// Gives a mercenary who is back the seats that their wingmen had, or each visit would add aircraft to the war.
    pub fn recall_crew(&mut self, id: AircraftId, crew: &[AircraftId], forces: &mut Forces) {
        let Some(mercenary) = self.mercenaries.iter_mut().find(|it| it.aircraft == id) else { return };
        for &id in crew {
            let (seat, camp) = (&mut self.seats[id.index()], forces.world.aircraft(id).camp);
            if !seat.is_private && camp == mercenary.camp {
                (seat.is_private, seat.job) = (true, None);
                mercenary.crew.push(id);
            }
        }
    }

    /// Settles a mercenary's sortie as it stands, and gives their seats to the staff.
    pub fn resign(&mut self, pilot: PilotId, forces: &mut Forces) -> Option<Mercenary> {
        let mut mercenary = self.mercenaries.remove(self.mercenaries.iter().position(|it| it.pilot == pilot)?);
        let world = &mut *forces.world;
        mercenary.sortie.take_if(|it| !it.has_flown);
        let just_lost = Absence { lost_at: world.tick, has_left: false, fate: None, dollars: 0, until: 0 };
        match mercenary.absence.unwrap_or(just_lost) {
            _ if mercenary.is_out => return Some(mercenary),
            // Leaving is no way out of the bill.
            absence if absence.fate.is_none() && !world.aircraft(mercenary.aircraft).is_alive() => {
                mercenary.meet_fate(absence, forces.setup.difficulty, world)
            }
            _ => mercenary.close_sortie(world),
        }
        for id in mercenary.crew.iter().chain([&mercenary.aircraft]) {
            self.seats[id.index()].is_private = false;
        }
        Some(mercenary)
    }

    /// Has whoever is down come back by this tick at the latest.
    pub fn shorten_absences(&mut self, until: u64) {
        for absence in self.mercenaries.iter_mut().filter_map(|it| it.absence.as_mut()) {
            absence.until = absence.until.min(until);
        }
    }
}
