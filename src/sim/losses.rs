//! How an aircraft is harmed, lost and at last wrecked.

use rand::RngExt;

use super::aircraft::Life;
use super::command::Command;
use super::damage::{Damage, Part};
use super::event::{Event, LossCause};
use super::ids::{AircraftId, Shooter};
use super::situation::Situation;
use super::world::World;

/// The share of aircraft shot down that blow up at once, and do not fall burning.
const BLOWN_UP_SHARE: f64 = 0.25;

impl World {
    /// `hits` is in machine-gun hits.
    pub(super) fn harm(&mut self, victim: AircraftId, part: Part, hits: f32, by: Shooter) {
        if self.is_replica {
            return;
        }
        let aircraft = &mut self.aircraft[victim.index()];
        let harm = hits / (aircraft.frame.spec.body.toughness * aircraft.armour);
        aircraft.damage.suffer(part, harm, by, &mut self.chances.damage);
        self.lose_if_done_for(victim);
    }

    pub(super) fn lose_if_done_for(&mut self, victim: AircraftId) {
        let damage = self.aircraft(victim).damage;
        if damage.worst() >= 1.0 {
            let (cause, by) = damage.blame(victim);
            self.lose(victim, cause, by);
        }
    }

    pub(super) fn lose(&mut self, id: AircraftId, cause: LossCause, by: Option<AircraftId>) {
        let aircraft = &mut self.aircraft[id.index()];
        if !aircraft.is_alive() {
            return;
        }
        aircraft.life = Life::Falling;
        // A steady roll cancels the lift out, so a wreck corkscrews down.
        let roll = 0.7_f32.copysign(aircraft.damage.roll_bias() + 0.001 * aircraft.spin.x);
        aircraft.controls = Command { roll, pitch: 0.12, ..Command::default() };
        self.events.push(Event::Lost { aircraft: id, cause, by });
        if cause == LossCause::Collision || self.chances.damage.random_bool(BLOWN_UP_SHARE) {
            self.wreck(id);
        }
    }

    /// Its pilot leaves it. In the air it falls, and on the ground it is carted off.
    pub fn abandon(&mut self, id: AircraftId) {
        let aircraft = self.aircraft(id);
        let (cause, by) = match aircraft.damage.worst() {
            0.0 if aircraft.fuel_kg == 0.0 => (LossCause::OutOfFuel, None),
            0.0 => (LossCause::Crashed, None),
            _ => aircraft.damage.blame(id),
        };
        if aircraft.is_alive() && aircraft.on_ground {
            self.aircraft[id.index()].life = Life::Gone { since: self.tick };
            self.events.push(Event::Lost { aircraft: id, cause, by });
        }
        self.lose(id, cause, by);
    }

    pub(super) fn wreck(&mut self, id: AircraftId) {
        let aircraft = &mut self.aircraft[id.index()];
        if aircraft.life == Life::Falling {
            aircraft.life = Life::Gone { since: self.tick };
            self.events.push(Event::Wrecked { aircraft: id, at: aircraft.pose.position, velocity: aircraft.velocity });
        }
    }
}

impl Damage {
    /// What the loss of the aircraft `own` from this damage counts as, and who has the credit.
    pub(super) fn blame(&self, own: AircraftId) -> (LossCause, Option<AircraftId>) {
        match self.by {
            // Nobody shot down an aircraft that flew into the burst of its own bomb.
            Some(by) if by == own => (LossCause::Crashed, None),
            by => (if self.from_ground { LossCause::GroundFire } else { LossCause::ShotDown }, by),
        }
    }
}
