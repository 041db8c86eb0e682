//! The unused aircraft in front of each airfield's hangars, and trading for them.

use std::f32::consts::FRAC_PI_2;

use serde::{Deserialize, Serialize};

use super::{Aircraft, AircraftId, Camp, Event, Payment, World, wheels};
use crate::assets::{AircraftType, Airframe};
use crate::math::Pose;
use crate::terrain::Airfield;

/// From the stands, the nearest one can be had.
const REACH_M: f32 = 95.0;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Lot {
    pub kind: AircraftType,
    pub camp: Camp,
    pub ground: glam::Vec3,
    pub heading: f32,
}

impl Lot {
    pub fn pose(&self) -> Pose {
        wheels::resting_pose(Airframe::of(self.kind), self.ground, self.heading)
    }

    /// What a pilot pays to swap `own` for it; negative for a cheaper one.
    pub fn price_for(&self, own: &Aircraft) -> i32 {
        Airframe::of(self.kind).spec.price as i32 - own.frame.spec.price as i32 + own.repair_bill()
    }

    pub fn is_within_means_of(&self, own: &Aircraft) -> bool {
        self.price_for(own) <= own.money.max(0)
    }
}

impl World {
    /// Six at every airfield. If there are more types than that, the airfields differ.
    pub fn stock_market(&mut self) {
        let lots = |field: &Airfield| {
            let (camp, heading) = (Camp::of(field), field.heading + FRAC_PI_2);
            let places = Airfield::LOTS.map(|plan| field.to_world(plan));
            let types = AircraftType::every();
            types
                .iter()
                .cycle()
                .skip(field.id.index() * (types.len() - places.len()))
                .zip(places)
                .map(move |(&kind, ground)| Lot { kind, camp, ground, heading })
        };
        self.lots = self.terrain.airfields().iter().flat_map(lots).collect();
    }

    /// The nearest lot of another type, if the aircraft stands by one at home.
    pub fn lot_by(&self, own: &Aircraft) -> Option<usize> {
        let distance = |lot: usize| self.lots[lot].ground.distance(own.pose.position);
        let offered =
            (0..self.lots.len()).filter(|&it| self.lots[it].camp == own.camp && self.lots[it].kind != own.kind);
        offered.filter(|&it| own.standing_ticks > 0 && distance(it) < REACH_M).min_by_key(|&it| distance(it) as u32)
    }

    /// Those of other types on the home airfield where the aircraft stands.
    pub fn lots_for<'a>(&'a self, own: &'a Aircraft) -> impl Iterator<Item = usize> + 'a {
        let field = self.home_under(own).filter(|_| own.standing_ticks > 0);
        let is_here = move |lot: &Lot| field.is_some_and(|it| it.distance_from(lot.ground.truncate()) == 0.0);
        (0..self.lots.len()).filter(move |&it| is_here(&self.lots[it]) && self.lots[it].kind != own.kind)
    }

    /// Fuel and weapons move across, as far as they fit.
    pub(super) fn trade(&mut self, id: AircraftId) {
        let old = self.aircraft(id).clone();
        let wanted = match old.controls.lot {
            Some(chosen) => self.lots_for(&old).find(|&it| it == usize::from(chosen)),
            None => self.lot_by(&old),
        };
        let Some(lot) = wanted.filter(|&it| self.lots[it].is_within_means_of(&old)) else {
            return;
        };
        let (price, kind) = (self.lots[lot].price_for(&old), std::mem::replace(&mut self.lots[lot].kind, old.kind));
        let ground = old.pose.position.with_z(self.lots[lot].ground.z);
        let new = Aircraft::parked(id, old.camp, kind, ground, old.pose.heading());
        self.aircraft[id.index()] = Aircraft {
            fuel_kg: new.fuel_kg * old.fuel_share(),
            rounds: new.rounds.min(old.rounds),
            bombs: new.bombs.min(old.bombs),
            money: old.money,
            armour: old.armour,
            controls: old.controls,
            serviced: false,
            just_bought: true,
            ..new
        };
        self.events.push(Event::Traded { aircraft: id });
        self.pay(id, -price, Payment::Trade);
    }
}
