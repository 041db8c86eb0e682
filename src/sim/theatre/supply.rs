//! Supplies, from the depots and the sea to the factories, and what the factories make of them.
//!
//! A convoy's load grows with the time since its last delivery. So a long road brings as much as a short one, and
//! puts more at risk.

use super::{Convoy, Dispatch, Product, Theatre, Unit, Works};
use crate::math::{heading_of, lerp, ramp};
use crate::sim::{Camp, Route, SiteId, Situation, TICKS_PER_S, TargetKind, World};

const MINUTE_TICKS: u64 = 60 * TICKS_PER_S as u64;
/// The supplies that a lorry, a ship and any site bring in a minute.
const LORRY_RATE: u64 = 8;
const SHIP_RATE: u64 = 10;
const SITE_RATE: u32 = 2;
const LONGEST_LOAD_TICKS: u64 = 20 * MINUTE_TICKS;
const OPENING_SUPPLIES: u32 = 300;
const MOST_SUPPLIES: u32 = 600;
/// A war of this many tanks and aircraft gets one from each job, and a larger war gets more.
const USUAL_STRENGTH: (u32, u32) = (150, 32);
/// A camp stops building at this many times the tanks that it began with, for as many sites.
const MOST_TANKS: f32 = 1.4;

/// Between these two minutes the banks tire of the war, and come to lend only to whoever is winning. Building then
/// takes that camp the first of these times as much, and the others the second. Otherwise two equal camps could trade
/// the same villages for ever.
const BANKS_MIN: (u64, u64) = (60, 140);
const BANKS_PRICES: (f32, f32) = (0.5, 3.5);

/// To the banks a site is worth this many bonds, and they count no more bonds than that.
const SITE_BONDS: u32 = 100;
const MOST_BONDS: u32 = 10 * SITE_BONDS;

impl super::Stores {
    pub fn sell_bonds(&mut self, count: u32) {
        self.bonds = (self.bonds + count).min(MOST_BONDS);
    }
}

impl Product {
    /// The supplies and the ticks that it takes.
    fn cost(self) -> (u32, u64) {
        match self {
            Self::Tank => (20, 2 * MINUTE_TICKS),
            Self::Aircraft => (16, MINUTE_TICKS),
        }
    }
}

impl World {
    pub(super) fn start_industry(&mut self, theatre: &mut Theatre) {
        let industry = self.targets.iter().filter(|it| it.kind.is_industry());
        let industry: Vec<_> =
            industry.map(|it| (it.id, it.kind, self.country.site_at(&self.terrain, it.place()))).collect();
        for (id, kind, site) in industry {
            if kind == TargetKind::Factory {
                theatre.works.push(Works { factory: id, site, job: None });
            } else {
                theatre.convoys.push(Convoy {
                    unit: self.raise(TargetKind::Lorry, None, site),
                    base: site,
                    depot: Some(id),
                    since: 0,
                });
            }
        }
        for port in self.country.clone().lanes.iter().map(|it| it.port) {
            theatre.convoys.extend(self.launch_ship(port, None).map(|unit| Convoy {
                unit,
                base: port,
                depot: None,
                since: 0,
            }));
        }
        for stores in &mut theatre.stores {
            stores.supplies = OPENING_SUPPLIES;
        }
    }

    fn launch_ship(&mut self, port: SiteId, sunk: Option<Unit>) -> Option<Unit> {
        let lane = *self.country.lanes.iter().find(|it| it.port == port)?;
        let heading = heading_of(lane.inshore - lane.offshore);
        let vehicle = self.put_vehicle(TargetKind::Ship, sunk.map(|it| it.vehicle), port, lane.offshore, heading);
        self.order_vehicle(vehicle, Route { points: vec![lane.inshore], ..Route::default() }, false, false);
        Some(Unit { vehicle, from: port, post: port })
    }

    pub(super) fn run_convoys(&mut self, theatre: &mut Theatre) {
        if self.tick.is_multiple_of(MINUTE_TICKS) {
            for camp in &self.holders.0 {
                theatre.stores[camp.index()].supplies += SITE_RATE;
            }
        }
        for number in 0..theatre.convoys.len() {
            let mut convoy = theatre.convoys[number];
            let vehicle = self.target(convoy.unit.vehicle);
            let (camp, load) = (vehicle.camp, (self.tick - convoy.since).min(LONGEST_LOAD_TICKS));
            let is_replaced = vehicle
                .changed_at
                .is_some_and(|fell| self.tick > fell + u64::from(2 * vehicle.spec.rebuilt_s * TICKS_PER_S));
            let rate = match convoy.depot {
                _ if !vehicle.stands() && !is_replaced => None,
                depot if !vehicle.stands() => {
                    convoy.unit = match depot {
                        Some(_) => self.raise(TargetKind::Lorry, Some(convoy.unit.vehicle), convoy.base),
                        None => self.launch_ship(convoy.base, Some(convoy.unit)).unwrap_or(convoy.unit),
                    };
                    Some(0)
                }
                Some(depot) if !self.target(depot).stands() => Some(0),
                Some(_) => self.drive_lorry(&mut convoy, theatre),
                None => self.sail(&convoy),
            };
            if let Some(rate) = rate {
                theatre.stores[camp.index()].supplies += (load * rate / MINUTE_TICKS) as u32;
                convoy.since = self.tick;
            }
            theatre.convoys[number] = convoy;
        }
        for stores in &mut theatre.stores {
            stores.supplies = stores.supplies.min(MOST_SUPPLIES);
        }
    }

    /// These two return the rate at which the load is paid, if this is the end of it.
    fn drive_lorry(&mut self, convoy: &mut Convoy, theatre: &Theatre) -> Option<u64> {
        let (unit, camp) = (&mut convoy.unit, self.holders.of_site(convoy.base));
        if !self.has_arrived(unit) {
            return None;
        }
        let links = self
            .country
            .links_of(unit.post)
            .filter(|&(link, site)| self.holders.of_site(site) == camp && theatre.is_passable(link, self));
        let is_out = unit.post != convoy.base;
        // It goes out to a factory if it can, and always comes back.
        let next = links
            .filter(|it| !is_out || it.1 == convoy.base)
            .min_by_key(|&(link, site)| (site.airfield().is_some(), self.country.links[link].points.len()));
        let Some((_, next)) = next else { return Some(0) };
        self.march(unit, next);
        is_out.then_some(LORRY_RATE)
    }

    fn sail(&mut self, convoy: &Convoy) -> Option<u64> {
        let ship = convoy.unit.vehicle;
        let lane =
            *self.country.lanes.iter().find(|it| it.port == convoy.base).filter(|_| self.route_of(ship).is_empty())?;
        self.order_vehicle(ship, Route { points: vec![lane.offshore, lane.inshore], ..Route::default() }, false, false);
        Some(SHIP_RATE)
    }

    pub(super) fn run_factories(&mut self, theatre: &mut Theatre) {
        if self.tick == BANKS_MIN.0 * MINUTE_TICKS {
            theatre.report(self.tick, Dispatch::BanksTire);
        }
        let batches = (
            theatre.strength.0.div_ceil(USUAL_STRENGTH.0).max(1),
            theatre.strength.1.div_ceil(USUAL_STRENGTH.1).max(1),
        );
        for number in 0..theatre.works.len() {
            let Works { factory, site, job } = theatre.works[number];
            let camp = self.holders.of_site(site);
            theatre.works[number].job = match job {
                _ if !self.target(factory).stands() => None,
                Some((_, done_at)) if self.tick < done_at => job,
                Some((Product::Tank, _)) => {
                    for _ in 0..batches.0 {
                        self.raise_tank(theatre, site);
                    }
                    None
                }
                Some((Product::Aircraft, _)) => {
                    theatre.stores[camp.index()].airframes += batches.1;
                    None
                }
                None => self.next_product(theatre, site, batches.1).and_then(|product| {
                    let ((supplies, ticks), prices) = (product.cost(), self.prices_for(camp, theatre));
                    let (supplies, ticks) = ((supplies as f32 * prices) as u32, (ticks as f32 * prices) as u64);
                    let stores = &mut theatre.stores[camp.index()];
                    stores.supplies = stores.supplies.checked_sub(supplies)?;
                    Some((product, self.tick + ticks))
                }),
            };
        }
    }

    /// Returns the camp whose sites and bonds are worth more than any other's, if there is one.
    fn favourite(&self, theatre: &Theatre) -> Option<Camp> {
        let credit =
            |camp: Camp| SITE_BONDS * self.holders.sites_of(camp).count() as u32 + theatre.stores[camp.index()].bonds;
        Camp::ALL.into_iter().find(|&camp| Camp::ALL.iter().all(|&it| it == camp || credit(it) < credit(camp)))
    }

    /// What multiplies the supplies and the time that a camp's factories take.
    fn prices_for(&self, camp: Camp, theatre: &Theatre) -> f32 {
        let impatience = ramp(BANKS_MIN.0 as f32, BANKS_MIN.1 as f32, self.tick as f32 / MINUTE_TICKS as f32);
        lerp(1.0, if self.favourite(theatre) == Some(camp) { BANKS_PRICES.0 } else { BANKS_PRICES.1 }, impatience)
    }

    /// Aircraft come first, for as long as pilots are waiting.
    fn next_product(&self, theatre: &Theatre, site: SiteId, batch: u32) -> Option<Product> {
        let camp = self.holders.of_site(site);
        let (stores, works) =
            (theatre.stores[camp.index()], theatre.works.iter().filter(|it| self.holders.of_site(it.site) == camp));
        let building = works.filter(|it| matches!(it.job, Some((Product::Aircraft, _)))).count() as u32;
        if stores.grounded > stores.airframes + batch * building {
            return Some(Product::Aircraft);
        }
        let for_each_site = (MOST_TANKS * theatre.strength.0 as f32 / SiteId::COUNT as f32).max(2.0);
        let tanks = theatre.standing(self).filter(|it| it.1.camp == camp).count();
        (tanks < (for_each_site * self.holders.sites_of(camp).count() as f32) as usize).then_some(Product::Tank)
    }
}
