//! Tanks and lorries on the roads, and their places at a site.

use glam::Vec2;

use super::{Theatre, Unit};
use crate::math::{direction_of, heading_of};
use crate::sim::{Route, SiteId, Situation, Target, TargetId, TargetKind, World};

/// A unit this near to its post has arrived.
const ARRIVED_M: f32 = 240.0;
/// A wreck lies for this many ticks before its id goes to a new tank.
const WRECK_TICKS: u64 = 5400;
/// A unit this near to a bridge is on it.
const BRIDGE_M: f32 = 80.0;

impl Theatre {
    /// Whether all the bridges of a link stand.
    pub fn is_passable(&self, link: usize, world: &World) -> bool {
        self.bridges.iter().all(|&(number, bridge)| number != link || world.target(bridge).stands())
    }

    /// Lists the tanks that have not fallen.
    pub fn standing<'a>(&'a self, world: &'a World) -> impl Iterator<Item = (&'a Unit, &'a Target)> + Clone {
        self.tanks.iter().map(|it| (it, world.target(it.vehicle))).filter(|it| it.1.stands())
    }
}

impl World {
    pub fn has_arrived(&self, unit: &Unit) -> bool {
        self.target(unit.vehicle).place().distance(self.country.site(unit.post)) < ARRIVED_M
    }

    /// Sends a unit along the link from its post to a neighbouring site. It joins the road where that is nearest, so
    /// the same call turns a marching unit back.
    pub fn march(&mut self, unit: &mut Unit, to: SiteId) {
        let (country, place) = (&self.country, self.target(unit.vehicle).place());
        let Some(link) = country.links.iter().find(|it| it.beyond(unit.post) == Some(to)) else { return };
        let mut points = link.points.clone();
        if link.ends[0] == to {
            points.reverse();
        }
        let nearest = (0..points.len()).min_by_key(|&it| points[it].distance(place) as u32).unwrap_or(0);
        let ahead = points[nearest..].iter().copied().skip(2).step_by(2);
        let mut points: Vec<Vec2> = ahead.filter(|it| it.distance(country.site(to)) > 130.0).collect();
        points.push(self.station_at(to, unit.vehicle));
        self.order_vehicle(unit.vehicle, Route { points, repeats: false, by_road: true }, false, false);
        (unit.from, unit.post) = (unit.post, to);
    }

    /// Finds dry ground by a site where nothing stands, and where no other vehicle is going.
    fn station_at(&self, site: SiteId, vehicle: TargetId) -> Vec2 {
        let centre = self.country.site(site);
        let goals = self.crews.iter().filter(|it| it.vehicle != vehicle && self.target(it.vehicle).stands());
        let goals = goals.map(|it| it.route.points.last().copied().unwrap_or(self.target(it.vehicle).place()));
        let taken: Vec<Vec2> = goals.filter(|it| it.distance(centre) < ARRIVED_M).take(100).collect();
        let is_free = |&at: &Vec2| {
            let mut buildings = self.targets_near(at, 20.0).filter(|it| it.kind.is_building());
            taken.iter().all(|it| it.distance(at) > 26.0)
                && !self.terrain.surface(at).water
                && buildings.all(|it| it.place().distance(at) > it.spec.plot_m + 7.0)
        };
        let mut spots = (0..160).map(|step| centre + direction_of(step as f32 * 2.4) * (40.0 + step as f32));
        spots.find(is_free).unwrap_or(centre + direction_of(vehicle.0 as f32 * 2.4) * (vehicle.0 % 200) as f32)
    }

    /// A new tank rolls out at a site, for the camp that holds it.
    pub(super) fn raise_tank(&mut self, theatre: &mut Theatre, site: SiteId) {
        let is_cleared = |it: &Target| !it.stands() && it.changed_at.is_some_and(|fell| fell + WRECK_TICKS < self.tick);
        let spare = theatre.tanks.iter().position(|it| is_cleared(self.target(it.vehicle)));
        let vehicle = spare.map(|it| theatre.tanks.swap_remove(it).vehicle);
        theatre.tanks.push(self.raise(TargetKind::Tank, vehicle, site));
    }

    /// `vehicle` is a fallen one of this kind, whose id it takes.
    pub(super) fn raise(&mut self, kind: TargetKind, vehicle: Option<TargetId>, site: SiteId) -> Unit {
        let place = self.station_at(site, vehicle.unwrap_or(TargetId(self.targets.len() as u32)));
        let heading = heading_of(place - self.country.site(site));
        Unit { vehicle: self.put_vehicle(kind, vehicle, site, place, heading), from: site, post: site }
    }

    pub(super) fn put_vehicle(
        &mut self,
        kind: TargetKind,
        vehicle: Option<TargetId>,
        site: SiteId,
        place: Vec2,
        heading: f32,
    ) -> TargetId {
        let (camp, position) = (self.holders.of_site(site), place.extend(self.terrain.height(place)));
        let Some(id) = vehicle else { return self.enlist(camp, kind, position, heading) };
        let new = Target::new(&self.content.ground, id, camp, kind, position, heading);
        self.targets[id.index()] = Target { changed_at: Some(self.tick), ..new };
        self.order_vehicle(id, Route::default(), false, false);
        id
    }

    /// Units turn back from a bridge that is down, and from a site that a truce protects. One that is at such a site
    /// already is taken on by its holder.
    pub(super) fn turn_back_the_barred(&mut self, theatre: &mut Theatre) {
        let fallen = theatre.bridges.iter().map(|it| self.target(it.1)).filter(|it| !it.stands());
        let gaps: Vec<Vec2> = fallen.map(Target::place).collect();
        let lorries = theatre.convoys.iter_mut().filter(|it| it.depot.is_some()).map(|it| &mut it.unit);
        for unit in theatre.tanks.iter_mut().chain(lorries) {
            let vehicle = self.target(unit.vehicle);
            let is_barred = |site| {
                let holder = self.holders.of_site(site);
                holder != vehicle.camp && (vehicle.kind == TargetKind::Lorry || !self.are_enemies(holder, vehicle.camp))
            };
            let meets = |gap: &Vec2| {
                vehicle.place().distance(*gap) > 1.5 * BRIDGE_M
                    && self.route_of(unit.vehicle).iter().any(|it| it.distance(*gap) < BRIDGE_M)
            };
            if !vehicle.stands() {
                continue;
            }
            if is_barred(unit.post) && !is_barred(unit.from) || gaps.iter().any(meets) {
                self.march(unit, unit.from);
            } else if is_barred(unit.post) && self.has_arrived(unit) {
                self.targets[unit.vehicle.index()].camp = self.holders.of_site(unit.post);
                self.refill_vehicle_grid();
            }
        }
    }

    pub(super) fn route_of(&self, vehicle: TargetId) -> &[Vec2] {
        self.crews.binary_search_by_key(&vehicle, |it| it.vehicle).map_or(&[], |it| &self.crews[it].route.points)
    }
}
