//! The unused aircraft in front of each airfield's hangars, and trading for them.

use std::f32::consts::FRAC_PI_2;

use super::Lot;
use crate::sim::situation::Situation;
use crate::sim::{Aircraft, AircraftId, Event, Payment, World};
use crate::terrain::Airfield;

impl World {
    /// Six at every airfield. If there are more types than that, the airfields differ.
    pub fn stock_market(&mut self) {
        let lots = |field: &Airfield| {
            let (camp, heading) = (self.holders.of(field), field.heading + FRAC_PI_2);
            let places = Airfield::LOTS.map(|plan| field.to_world(plan));
            let types = &self.content.airframes;
            types
                .iter()
                .cycle()
                .skip(field.id.index() * (types.len() - places.len()))
                .zip(places)
                .map(move |(frame, ground)| Lot { frame: frame.clone(), camp, ground, heading })
        };
        self.lots = self.terrain.airfields().iter().flat_map(lots).collect();
    }

    /// Fuel and weapons move across, as far as they fit.
    pub(in crate::sim) fn trade(&mut self, id: AircraftId) {
        let old = self.aircraft(id).clone();
        let wanted = match old.controls.lot {
            Some(chosen) => self.lots_for(&old).find(|&it| it == usize::from(chosen)),
            None => self.lot_by(&old),
        };
        let Some(lot) = wanted.filter(|&it| self.lots[it].is_affordable(&old, self.money_of(&old))) else {
            return;
        };
        let price = self.lots[lot].price_for(&old);
        let frame = std::mem::replace(&mut self.lots[lot].frame, old.frame.clone());
        let ground = old.pose.position.with_z(self.lots[lot].ground.z);
        let new = Aircraft::parked(id, old.camp, &frame, ground, old.pose.heading());
        self.aircraft[id.index()] = Aircraft {
            fuel_kg: new.fuel_kg * old.fuel_share(),
            rounds: new.rounds.min(old.rounds),
            bombs: new.bombs.min(old.bombs),
            pilot: old.pilot,
            armour: old.armour,
            realism: old.realism,
            controls: old.controls,
            serviced: false,
            just_bought: true,
            ..new
        };
        self.events.push(Event::Traded { aircraft: id });
        self.pay(id, -price, Payment::Trade);
    }
}
