//! Sites changing hands, and camps giving up.

use super::{Dispatch, Theatre, Unit};
use crate::sim::{Camp, SiteId, Situation, Target, TargetKind, World};

/// A site is not taken while one of its holder's tanks is this near.
const DEFENDED_M: f32 = 420.0;

/// Tanks this near to an airfield may be on it by the time that an aircraft has landed.
const SIEGE_M: f32 = 1900.0;

impl World {
    pub fn is_besieged(&self, field: &crate::terrain::Airfield, camp: Camp) -> bool {
        let is_near = |(_, tank): (&Unit, &Target)| {
            self.are_enemies(tank.camp, camp) && tank.place().distance(field.centre.truncate()) < SIEGE_M
        };
        self.theatre.as_ref().is_some_and(|it| it.standing(self).any(is_near))
    }

    pub(super) fn take_sites(&mut self, theatre: &mut Theatre) {
        let is_taking = |&(unit, tank): &(&Unit, &Target)| {
            let (holder, place) = (self.holders.of_site(unit.post), self.country.site(unit.post));
            let is_defended =
                || theatre.standing(self).any(|(_, it)| it.camp == holder && it.place().distance(place) < DEFENDED_M);
            self.are_enemies(tank.camp, holder) && self.has_arrived(unit) && !is_defended()
        };
        let Some((site, by)) = theatre.standing(self).find(is_taking).map(|(unit, tank)| (unit.post, tank.camp)) else {
            return;
        };
        let from = self.holders.of_site(site);
        self.hand_over(theatre, site, by);
        theatre.captures += u32::from(site.airfield().is_some());
        theatre.report(self.tick, Dispatch::Captured { by, site, from });
        if self.holders.airfields_of(from) == 0 {
            self.surrender(theatre, from, by);
        }
        self.refill_vehicle_grid();
    }

    /// Whatever cannot drive away goes with the site.
    fn hand_over(&mut self, theatre: &mut Theatre, site: SiteId, camp: Camp) {
        self.holders.0[site.index()] = camp;
        for target in self.targets.iter_mut().filter(|it| it.kind.is_building() || it.kind == TargetKind::Flak) {
            if self.country.site_at(&self.terrain, target.place()) == site {
                target.camp = camp;
            }
        }
        for works in theatre.works.iter_mut().filter(|it| it.site == site) {
            works.job = None;
        }
        for convoy in theatre.convoys.iter_mut().filter(|it| it.base == site) {
            (self.targets[convoy.unit.vehicle.index()].camp, convoy.since) = (camp, self.tick);
        }
    }

    /// A camp with no airfield leaves all that it has to the one that took the last.
    fn surrender(&mut self, theatre: &mut Theatre, camp: Camp, to: Camp) {
        for site in self.holders.sites_of(camp).collect::<Vec<_>>() {
            self.hand_over(theatre, site, to);
        }
        for target in self.targets.iter_mut().filter(|it| it.camp == camp) {
            target.camp = to;
        }
        for other in Camp::ALL {
            self.truces.set(camp, other, false);
        }
        self.bounties.retain(|it| it.camp != camp);
        theatre.stores[to.index()].supplies += std::mem::take(&mut theatre.stores[camp.index()]).supplies;
        theatre.report(self.tick, Dispatch::Surrendered { by: camp, to });
    }
}
