//! The rules of a war on the ground: columns that march and take sites, and the industry and supply behind them.
//!
//! ```text
//! depot -> lorry -+                     +-> tanks -> columns -> villages and airfields
//!                 +-> supplies -> factory
//!          ship --+                     +-> aircraft
//! ```
//!
//! Nothing here decides anything. A camp's staff, in `battle`, says where its tanks go.

mod capture;
mod marching;
mod state;
mod supply;

use super::{Camp, Closures, Event, SiteId, Situation, TICK_S, TICKS_PER_S, TargetKind, World};
use crate::math::approach;
pub use state::{Convoy, Dispatch, Product, Stores, Theatre, Unit, Works};

/// The theatre moves on this often.
const TURN_TICKS: u64 = 2 * TICKS_PER_S as u64;

/// On a cratered runway, wheels lose this many m/s each second, down to the second figure.
const CRATERS: (f32, f32) = (9.0, 8.0);

impl World {
    /// Gives each site to its camp, with its garrison, and sets industry going.
    pub fn open_theatre(&mut self, tanks: u32, aircraft: u32) {
        let mut theatre = Theatre { strength: (tanks, aircraft), ..Theatre::default() };
        self.holders.0 = SiteId::all().map(SiteId::native_camp).collect();
        self.site_flak(|field| Some(Camp::native_to(field)));
        for field in self.terrain.clone().airfields() {
            theatre.runways.push(self.enlist(Camp::native_to(field), TargetKind::Runway, field.centre, field.heading));
        }
        for target in &mut self.targets {
            target.camp = self.country.site_at(&self.terrain, target.place()).native_camp();
        }
        for (number, link) in self.country.links.iter().enumerate() {
            let bridges = self.targets.iter().filter(|it| it.kind == TargetKind::Bridge);
            let crossed = bridges.filter(|it| link.points.iter().any(|at| at.distance(it.place()) < 80.0));
            theatre.bridges.extend(crossed.map(|it| (number, it.id)));
        }
        self.start_industry(&mut theatre);
        for camp in Camp::ALL {
            let sites: Vec<SiteId> = self.holders.sites_of(camp).collect();
            for &site in sites.iter().rev().cycle().take(tanks as usize / 4) {
                self.raise_tank(&mut theatre, site);
            }
        }
        self.index_targets();
        self.theatre = Some(theatre);
    }

    /// Lends the theatre out, so that it can be changed along with the world. It does nothing if there is no war.
    pub fn with_theatre(&mut self, change: impl FnOnce(&mut Self, &mut Theatre)) {
        if let Some(mut theatre) = self.theatre.take() {
            change(self, &mut theatre);
            self.theatre = Some(theatre);
        }
    }

    #[inline]
    pub(super) fn run_theatre(&mut self) {
        if self.rules.war {
            self.with_theatre(|world, theatre| {
                world.mind_the_runways(theatre);
                if world.tick.is_multiple_of(TURN_TICKS) {
                    world.turn_back_the_barred(theatre);
                    world.take_sites(theatre);
                    world.run_convoys(theatre);
                    world.run_factories(theatre);
                }
            });
        }
    }

    fn mind_the_runways(&mut self, theatre: &mut Theatre) {
        for &event in &self.events {
            let Event::TargetDestroyed { target, .. } = event else { continue };
            let site = self.country.site_at(&self.terrain, self.target(target).place());
            match self.target(target).kind {
                TargetKind::Runway => theatre.report(self.tick, Dispatch::RunwayShut { site }),
                TargetKind::Bridge => theatre.report(self.tick, Dispatch::BridgeCut { site }),
                _ => {}
            }
        }
        let cratered = theatre.runways.iter().enumerate().filter(|it| !self.target(*it.1).stands());
        self.closures = Closures(cratered.map(|it| 1 << it.0).sum());
        for field in self.terrain.airfields().iter().filter(|it| self.closures.has(it.id)) {
            for aircraft in
                self.aircraft.iter_mut().filter(|it| it.on_ground && field.runway_holds(it.pose.position.truncate()))
            {
                let speed = aircraft.velocity.length();
                if speed > CRATERS.1 {
                    aircraft.velocity *= approach(speed, CRATERS.1, CRATERS.0 * TICK_S) / speed;
                }
            }
        }
    }
}

#[cfg(test)]
mod tests;
