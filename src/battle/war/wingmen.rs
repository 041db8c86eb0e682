//! A mercenary's hired wingmen. They fly the same type as their employer, learn as they go, and can be killed.

use rand::RngExt;

use super::mercenary::line_up;
use super::squadrons::free_stand;
use super::{Forces, Seat, War};
use crate::assets::Kit;
use crate::pilot::{Errand, Orders, WingOrder};
use crate::sim::{Aircraft, AircraftId, Event, Life, LossCause, Payment, Situation, World};

/// This is the chance that a wingman does not get out.
const KILLED: f64 = 0.5;

impl War {
    /// Pays the first `count` wingmen, and puts their aircraft by their employer's.
    pub(super) fn call_wingmen(&mut self, number: usize, count: usize, forces: &mut Forces) {
        let (mercenary, world) = (&mut self.mercenaries[number], &mut *forces.world);
        let (leader, mut called) = (mercenary.aircraft, 0);
        let (kind, kit) = (mercenary.career.kind, Kit { load: mercenary.career.kit.load, ..Kit::default() });
        for (place, wingman) in mercenary.career.wingmen.iter().take(count).enumerate() {
            let id = mercenary.crew.get(place).copied().unwrap_or(AircraftId(world.aircraft.len() as u32));
            let old = world.aircraft.get(id.index()).map(|it| (it.life, it.pilot, it.realism));
            let Some((ground, heading)) = world.home_under(world.aircraft(leader)).and_then(|it| free_stand(it, world))
            else {
                break;
            };
            let new = Aircraft {
                kit,
                ..Aircraft::parked(id, mercenary.camp, &kit.fitted_to(world.content.airframe(kind)), ground, heading)
            };
            match old {
                None => {
                    self.seats.push(Seat { kind, ace: None, is_private: true, job: None });
                    forces.controllers.add(wingman.skill(), Orders::Land);
                    mercenary.crew.push(id);
                    world.send_in(new);
                    forces.roster.admit_newcomers(world);
                }
                Some((Life::Gone { .. }, ..)) => world.send_in(new),
                // One that is still in the circuit is not waited for.
                Some((Life::Alive, pilot, realism)) => world.aircraft[id.index()] = Aircraft { pilot, realism, ..new },
                Some((Life::Falling, ..)) => break,
            }
            world.index_aircraft();
            line_up(id, place + 1, leader, world);
            forces.roster[world.aircraft(id).pilot].name.clone_from(&wingman.name);
            forces.controllers.give_to_bot(id, wingman.skill(), Orders::Land);
            forces.controllers.assign(id, Orders::Hunt, Errand::Escort(vec![leader]));
            world.pay(leader, -wingman.wage(), Payment::Wages);
            called += 1;
        }
        forces.controllers.form_flight(&[&[leader], &mercenary.crew[..called]].concat(), WingOrder::Engage);
        if let Some(sortie) = &mut mercenary.sortie {
            sortie.wingmen = called;
        }
    }

    /// Call this once a second. They share a strike once their leader is up, and go home when the sortie ends.
    pub(super) fn lead_wingmen(&self, number: usize, forces: &mut Forces) {
        let (mercenary, world) = (&self.mercenaries[number], &*forces.world);
        let leader = world.aircraft(mercenary.aircraft);
        let is_homing = matches!(leader.controls.radio, crate::sim::Radio::Inbound(..));
        let is_out = leader.is_alive()
            && !is_homing
            && mercenary.sortie.as_ref().is_some_and(|it| !it.has_flown || leader.in_flight);
        for &id in &mercenary.crew {
            let Some(bot) = forces.controllers.bot(id) else { continue };
            let (own, is_called) = (world.aircraft(id), mercenary.flight().contains(&id) && is_out);
            let has_left = bot.flight.members.is_empty() || bot.is_homeward();
            match mercenary.job().filter(|it| it.kind.is_a_strike() && leader.in_flight) {
                _ if (!is_called || has_left) && !own.in_flight => bot.keep_to((Orders::Land, Errand::None)),
                _ if !is_called || has_left => bot.recall(),
                Some(job) => bot.keep_to((Orders::Raid, Errand::Destroy(job.quarries.clone()))),
                None => bot.keep_to((Orders::Hunt, Errand::Escort(vec![leader.id]))),
            }
        }
    }

    pub(super) fn follow_wingmen(&mut self, number: usize, world: &World) {
        let mercenary = &mut self.mercenaries[number];
        for &event in &world.events {
            let Event::Lost { aircraft, cause, by } = event else { continue };
            let place_of =
                |id| mercenary.crew.iter().take(mercenary.career.wingmen.len()).position(|&it| Some(it) == id);
            let (killer, lost) = (place_of(by).filter(|_| cause == LossCause::ShotDown), place_of(Some(aircraft)));
            if let Some(place) = killer {
                mercenary.career.wingmen[place].kills += 1;
            }
            if let Some(place) = lost.filter(|_| self.random.random_bool(KILLED)) {
                // The empty seat goes to the end, for whoever is hired next.
                let name = mercenary.career.wingmen.remove(place).name;
                mercenary.crew[place..].rotate_left(1);
                if let Some(sortie) = mercenary.sortie.as_mut().or(mercenary.report.as_mut().map(|it| &mut it.sortie)) {
                    sortie.wingmen -= usize::from(place < sortie.wingmen);
                    sortie.fallen.push(name);
                }
            }
        }
    }
}
