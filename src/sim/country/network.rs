//! What a war is fought over: sites, the roads that link them, their bridges and industry, and the sea lanes.
//!
//! A site is an airfield or a village. Two sites are linked if no third lies between them, which gives most sites
//! three or four roads, and so gives a front flanks.

use std::f32::consts::FRAC_PI_2;

use glam::{Vec2, vec2};
use serde::Serialize;

use super::villages::camp_of_village;
use super::{Country, Plan, Road};
use crate::assets::{TargetKind, VILLAGES};
use crate::math::{direction_of, heading_of};
use crate::sim::Camp;
use crate::terrain::{Airfield, AirfieldId, HALF_MAP_M, TILE_M, Terrain, corner_position, tile_at};

const AIRFIELDS: usize = 4 * Airfield::PER_CAMP;
/// A site is between two others if the way through it is less than this many times the straight one.
const DETOUR: f32 = 1.5;
/// Ships stop this far from the shore, and sail a lane that is between these lengths.
const OFFSHORE_M: f32 = 260.0;
const LANE_M: (f32, f32) = (900.0, 3000.0);

/// The airfields come first, with their own numbers, and then the villages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct SiteId(pub u8);

#[derive(Debug, Serialize)]
pub struct Link {
    pub ends: [SiteId; 2],
    /// They run from the first end to the second.
    pub points: Vec<Vec2>,
}

/// A ship goes to and fro here, for whoever holds the port.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Lane {
    pub port: SiteId,
    pub inshore: Vec2,
    pub offshore: Vec2,
}

impl SiteId {
    pub const COUNT: usize = AIRFIELDS + VILLAGES;

    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..Self::COUNT as u8).map(Self)
    }

    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    pub fn airfield(self) -> Option<AirfieldId> {
        (self.index() < AIRFIELDS).then_some(AirfieldId(self.0))
    }

    /// Its place in [`Country::villages`].
    pub fn village(self) -> Option<usize> {
        self.index().checked_sub(AIRFIELDS)
    }

    pub fn native_camp(self) -> Camp {
        self.village().map_or_else(|| Camp::ALL[self.index() / Airfield::PER_CAMP], camp_of_village)
    }
}

impl Link {
    /// Gives nothing if `site` is not one of its ends.
    pub fn beyond(&self, site: SiteId) -> Option<SiteId> {
        self.ends.iter().position(|&it| it == site).map(|end| self.ends[1 - end])
    }
}

impl Country {
    pub fn site(&self, site: SiteId) -> Vec2 {
        self.sites[site.index()]
    }

    /// Finds the site whose ground a place is on.
    pub fn site_at(&self, terrain: &Terrain, place: Vec2) -> SiteId {
        let field = terrain.airfields().iter().find(|it| it.distance_from(place) < TILE_M).map(|it| SiteId(it.id.0));
        let nearest = || SiteId::all().min_by_key(|&it| self.site(it).distance(place) as u32);
        field.or_else(nearest).unwrap_or(SiteId(0))
    }

    /// Lists the links of a site, each as its number and the site beyond.
    pub fn links_of(&self, site: SiteId) -> impl Iterator<Item = (usize, SiteId)> + Clone {
        self.links.iter().enumerate().filter_map(move |(number, it)| Some((number, it.beyond(site)?)))
    }

    pub(super) fn has_a_valid_network(&self) -> bool {
        let is_whole = self.sites.len() == SiteId::COUNT && self.villages.len() == VILLAGES && self.links.len() < 400;
        let is_absent = self.sites.is_empty() && self.links.is_empty() && self.lanes.is_empty();
        (is_whole || is_absent) && self.links.iter().all(|it| !it.points.is_empty())
    }
}

impl Plan<'_> {
    pub(super) fn lay_network(&mut self) {
        let gates = self.terrain.airfields().iter().map(|it| self.gate_of(it));
        let sites: Vec<Vec2> = gates.chain(self.country.villages.iter().map(|it| it.place)).collect();
        let (mut tolls, apart) = (self.tolls(), |a: SiteId, b: SiteId| sites[a.index()].distance(sites[b.index()]));
        for (a, b) in SiteId::all().flat_map(|a| SiteId::all().filter(move |&b| a < b).map(move |b| (a, b))) {
            // The shortest link from any site is always laid, so the network is all in one piece.
            let is_between =
                |c| apart(a, c).max(apart(c, b)) < apart(a, b) && apart(a, c) + apart(c, b) < DETOUR * apart(a, b);
            if !SiteId::all().any(is_between) {
                let mut points = self.lay_road(&mut tolls, sites[a.index()], sites[b.index()]);
                points.push(sites[b.index()]);
                self.country.links.push(Link { ends: [a, b], points });
            }
        }
        self.country.sites = sites;
        self.build_bridges();
        for site in SiteId::all() {
            self.build_industry(site);
        }
        self.country.lanes = Camp::ALL.into_iter().filter_map(|it| self.lane_of(it)).collect();
    }

    /// An airfield's roads end beside it, where the ground is easiest.
    fn gate_of(&self, field: &Airfield) -> Vec2 {
        let plans = [vec2(-170.0, 680.0), vec2(150.0, 680.0), vec2(-450.0, 680.0), vec2(0.0, -520.0)];
        let corners = plans.map(|it| corner_position(tile_at(field.to_world(it).truncate() + TILE_M / 2.0)));
        corners.into_iter().find(|&it| self.terrain.height(it) > Road::DECK_M).unwrap_or(corners[0])
    }

    /// Each link has a bridge that can be cut in the middle of its longest stretch over water.
    fn build_bridges(&mut self) {
        for link in 0..self.country.links.len() {
            let points = &self.country.links[link].points;
            let stretches = points.split(|&it| !self.terrain.surface(it).water);
            let Some(wet) = stretches.max_by_key(|it| it.len()).filter(|it| it.len() > 2) else { continue };
            let (before, at, after) = (wet[wet.len() / 2 - 1], wet[wet.len() / 2], wet[wet.len() / 2 + 1]);
            if self.buildings.iter().all(|it| it.kind != TargetKind::Bridge || it.place().distance(at) > 70.0) {
                self.build(TargetKind::Bridge, Camp::default(), at, heading_of(after - before));
            }
        }
    }

    /// A village has a factory, and an airfield a depot.
    fn build_industry(&mut self, site: SiteId) {
        let (kind, centre) =
            (if site.airfield().is_some() { TargetKind::Depot } else { TargetKind::Factory }, self.country.site(site));
        let plot_m = self.content.ground.target(kind).plot_m;
        let plots = (0..400).map(|step| centre + direction_of(step as f32 * 2.4) * (330.0 + 2.0 * step as f32));
        let mut plots = plots.filter(|&at| {
            self.terrain.has_room_for(at, plot_m)
                && self.taken.is_free(at, plot_m)
                && self.country.site_at(self.terrain, at) == site
        });
        if let Some(at) = plots.clone().find(|&at| self.can_build(at, plot_m / 2.0)).or_else(|| plots.next()) {
            self.build(kind, site.native_camp(), at, heading_of(centre - at));
        }
    }

    /// Finds the stretch of open sea, running straight out, that is nearest to one of a camp's sites.
    fn lane_of(&self, camp: Camp) -> Option<Lane> {
        let lane = |bearing: f32| {
            let outward = direction_of(bearing);
            let edge = (HALF_MAP_M - 200.0) / outward.abs().max_element();
            let at = |inward: f32| outward * (edge - inward);
            let is_sea =
                |at: Vec2| [-60.0, 0.0, 60.0].iter().all(|&it| self.terrain.surface(at + outward.perp() * it).water);
            let sea_m = (0..250).map(|step| 32.0 * step as f32).find(|&it| !is_sea(at(it)))? - OFFSHORE_M;
            let port = self.country.site_at(self.terrain, at(sea_m));
            let lane = Lane { port, inshore: at(sea_m), offshore: at((sea_m - LANE_M.1).max(0.0)) };
            (sea_m > LANE_M.0 && port.native_camp() == camp).then_some(lane)
        };
        let lanes = (1..24).filter_map(|step| lane((camp.index() as f32 + step as f32 / 24.0) * FRAC_PI_2));
        lanes.min_by_key(|it| it.inshore.distance(self.country.site(it.port)) as u32)
    }
}
