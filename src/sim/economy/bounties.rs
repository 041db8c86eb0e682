//! The prices that each camp's radio puts on things. Any pilot of that camp may collect.

use rand::RngExt;

use super::Bounty;
use crate::sim::situation::Situation;
use crate::sim::{AircraftId, Camp, Event, Payment, Quarry, TICKS_PER_S, Target, TargetKind, World};
use crate::terrain::Airfield;

const OPEN_PER_CAMP: usize = 3;
/// Each camp thinks of a new offer this often.
const OFFER_TICKS: u64 = 45 * TICKS_PER_S as u64;
const LASTS_TICKS: u64 = 900 * TICKS_PER_S as u64;

impl World {
    /// The camp's airfield that is nearest to an enemy's factory or depot, and that target.
    pub fn front_of(&self, camp: Camp) -> Option<(&Airfield, &Target)> {
        let fields = self.homes(camp);
        let industry = || self.targets.iter().filter(|it| it.kind.is_industry() && self.are_enemies(it.camp, camp));
        let pairs = fields.flat_map(|field| industry().map(move |target| (field, target)));
        pairs.min_by_key(|(field, target)| field.centre.distance(target.position) as u32)
    }

    pub(in crate::sim) fn is_wanted_by(&self, hunter: AircraftId, quarry: Quarry) -> bool {
        self.bounties.iter().any(|it| it.quarry == quarry && it.camp == self.aircraft(hunter).camp)
    }

    /// Returns whether there was a bounty to pay.
    pub(in crate::sim) fn claim(&mut self, by: AircraftId, quarry: Quarry) -> bool {
        let camp = self.aircraft(by).camp;
        let Some(index) = self.bounties.iter().position(|it| it.quarry == quarry && it.camp == camp) else {
            return false;
        };
        let bounty = self.bounties.remove(index);
        self.events.push(Event::BountyClosed { bounty, paid_to: Some(by) });
        self.pay(by, bounty.dollars, Payment::Bounty);
        true
    }

    pub(in crate::sim) fn run_radio(&mut self) {
        let lapsed = |it: &Bounty| {
            let has_changed_hands =
                matches!(it.quarry, Quarry::Target(id) if !self.are_enemies(self.target(id).camp, it.camp));
            self.position_of(it.quarry).is_none() || has_changed_hands || self.tick > it.offered_at + LASTS_TICKS
        };
        if let Some(index) = self.bounties.iter().position(lapsed) {
            self.events.push(Event::BountyClosed { bounty: self.bounties.remove(index), paid_to: None });
        }
        for camp in Camp::ALL.into_iter().filter(|_| self.tick % OFFER_TICKS == 1).collect::<Vec<_>>() {
            let open = || self.bounties.iter().filter(|it| it.camp == camp);
            if open().count() < OPEN_PER_CAMP
                && let Some((quarry, least)) = self.choose_quarry(camp)
            {
                let dollars = least + 100 * self.chances.radio.random_range(0..=10);
                let dollars = self.rules.piecework(dollars);
                let bounty = Bounty { camp, quarry, dollars, offered_at: self.tick };
                self.bounties.push(bounty);
                self.events.push(Event::BountyOffered { bounty });
            }
        }
    }

    /// Also gives the least that the quarry is worth. The first is the nearest to the front.
    fn choose_quarry(&mut self, camp: Camp) -> Option<(Quarry, i32)> {
        let (field, nearest) = self.front_of(camp).map(|(field, target)| (field.centre, target.id))?;
        if self.tick == 1 {
            return Some((Quarry::Target(nearest), 1000));
        }
        let draw = self.chances.radio.random_range(0..20);
        let targets = |wanted: fn(TargetKind) -> bool| {
            self.targets
                .iter()
                .filter(|it| wanted(it.kind) && self.are_enemies(it.camp, camp) && it.harm == 0.0)
                .map(|it| Quarry::Target(it.id))
                .collect()
        };
        let aircraft = |own: bool| {
            self.aircraft
                .iter()
                .filter(|it| (if own { it.camp == camp } else { self.are_enemies(it.camp, camp) }) && !it.on_ground)
                .map(|it| Quarry::Aircraft(it.id))
                .collect()
        };
        let (candidates, least): (Vec<Quarry>, _) = match draw {
            0..8 => (targets(|it| it.is_industry() || matches!(it, TargetKind::Church | TargetKind::Windmill)), 1000),
            8..14 => (targets(|it| it == TargetKind::Tank), 1500),
            14 => (targets(|it| it == TargetKind::Zeppelin), 2000),
            15..19 => (aircraft(false), 2000),
            _ => (aircraft(true), 4000),
        };
        let mut near: Vec<(u32, Quarry)> = (candidates.into_iter())
            .filter(|&quarry| self.bounties.iter().all(|it| (it.camp, it.quarry) != (camp, quarry)))
            .filter_map(|quarry| Some((self.position_of(quarry)?.distance(field) as u32, quarry)))
            .collect();
        near.sort_by_key(|it| it.0);
        let pick = self.chances.radio.random_range(0..near.len().clamp(1, 8) as u32);
        near.get(pick as usize).map(|it| (it.1, least))
    }
}
