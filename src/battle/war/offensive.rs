//! Where a staff sends its tanks.
//!
//! It picks one objective, the site that is worth most for the least fighting, and gathers its reserves next to it.
//! Any garrison that is strong enough attacks what faces it, and a site that is attacked draws the reserves first.

use std::collections::VecDeque;

use serde::Serialize;

use super::{War, diplomacy};
use crate::sim::{Camp, Dispatch, SiteId, Situation, Theatre, World};

/// An attack needs this many tanks for each defender, and this many more.
const ODDS: (f32, usize) = (1.1, 3);
/// A site that faces an enemy keeps this many.
const PICKET: usize = 2;
/// These multiply the worth of an airfield, of a site of the leader's, and of the objective that is in hand.
const AIRFIELD: f32 = 2.0;
const LEADER: f32 = 1.4;
const RESOLVE: f32 = 1.7;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Objective {
    /// The reserves gather here.
    pub from: SiteId,
    pub site: SiteId,
}

/// One camp's count of the tanks at each site or bound for it.
pub struct Census {
    own: [usize; SiteId::COUNT],
    hostile: [usize; SiteId::COUNT],
    /// The camp's own that have arrived, by their places in the theatre's list.
    idle: [Vec<usize>; SiteId::COUNT],
}

impl Census {
    fn of(camp: Camp, world: &World, theatre: &Theatre) -> Self {
        let mut census = Self { own: [0; SiteId::COUNT], hostile: [0; SiteId::COUNT], idle: Default::default() };
        for (number, unit) in theatre.tanks.iter().enumerate() {
            let (tank, post) = (world.target(unit.vehicle), unit.post.index());
            if tank.stands() && tank.camp == camp {
                census.own[post] += 1;
                census.idle[post].extend(world.has_arrived(unit).then_some(number));
            } else if tank.stands() && world.are_enemies(tank.camp, camp) {
                census.hostile[post] += 1;
            }
        }
        census
    }

    /// Sends all that are idle at a site, but for `kept`.
    fn send(&mut self, (from, to): (SiteId, SiteId), kept: usize, world: &mut World, theatre: &mut Theatre) {
        for number in self.idle[from.index()].split_off(kept.min(self.idle[from.index()].len())) {
            world.march(&mut theatre.tanks[number], to);
            self.own[from.index()] -= 1;
            self.own[to.index()] += 1;
        }
    }
}

impl War {
    pub(super) fn move_tanks(&mut self, camp: Camp, world: &mut World) {
        world.with_theatre(|world, theatre| {
            let mut census = Census::of(camp, world, theatre);
            let front = self.front_of(camp, &census, world, theatre);
            self.objectives[camp.index()] = front.first().map(|it| it.1);
            for &(_, Objective { from, site }) in &front {
                let faces_more = front.iter().any(|(_, it)| it.from == from && it.site != site);
                let kept = census.hostile[from.index()] + usize::from(faces_more);
                let (spare, sent) = (census.idle[from.index()].len().saturating_sub(kept), census.own[site.index()]);
                if spare >= 2 && spare + sent >= (ODDS.0 * census.hostile[site.index()] as f32) as usize + ODDS.1 {
                    census.send((from, site), kept, world, theatre);
                    if sent == 0 {
                        theatre.report(world.tick, Dispatch::Offensive { by: camp, site });
                    }
                }
            }
            for site in world.holders.sites_of(camp).collect::<Vec<_>>() {
                let is_in_need = |it: SiteId| census.hostile[it.index()] > census.own[it.index()];
                let needy =
                    roads_from(site, world, theatre).find(|&it| world.holders.of_site(it) == camp && is_in_need(it));
                // Reserves that are far from the objective make do with a lesser one.
                let appeal = |&(worth, it): &(f32, Objective)| {
                    way_to(site, it.from, world, theatre).map(|(next, links)| (worth / (3 + links) as f32, next))
                };
                let next = needy.or_else(|| {
                    front
                        .iter()
                        .filter_map(appeal)
                        .max_by(|a, b| a.0.total_cmp(&b.0))
                        .map(|it| it.1)
                        .filter(|&it| it != site)
                });
                let picket = if front.iter().any(|it| it.1.from == site) { PICKET } else { 0 };
                if let Some(next) = next {
                    census.send((site, next), picket.max(2 * census.hostile[site.index()]), world, theatre);
                }
            }
        });
    }

    /// Lists the attacks that a camp could make, each with its worth, and the best first.
    fn front_of(&self, camp: Camp, census: &Census, world: &World, theatre: &Theatre) -> Vec<(f32, Objective)> {
        let (leader, mut front) = (diplomacy::leader(world), Vec::new());
        for from in world.holders.sites_of(camp) {
            for site in
                roads_from(from, world, theatre).filter(|&it| world.are_enemies(world.holders.of_site(it), camp))
            {
                let objective = Objective { from, site };
                let factors = [
                    (site.airfield().is_some(), AIRFIELD),
                    (Some(world.holders.of_site(site)) == leader, LEADER),
                    (self.objectives[camp.index()] == Some(objective), RESOLVE),
                ];
                let worth: f32 = factors.iter().filter(|it| it.0).map(|it| it.1).product();
                let (odds, range_m) = (
                    (census.own[from.index()] + 8) as f32 / (census.hostile[site.index()] + 6) as f32,
                    world.country.site(from).distance(world.country.site(site)),
                );
                front.push((worth * odds / (range_m + 5000.0), objective));
            }
        }
        front.sort_by(|a, b| b.0.total_cmp(&a.0));
        front
    }
}

/// Lists the sites that can be driven to from this one.
fn roads_from<'a>(site: SiteId, world: &'a World, theatre: &'a Theatre) -> impl Iterator<Item = SiteId> + 'a {
    world.country.links_of(site).filter(|it| theatre.is_passable(it.0, world)).map(|it| it.1)
}

/// Finds the way of fewest links through a camp's own land, and returns its next site and its length.
fn way_to(from: SiteId, to: SiteId, world: &World, theatre: &Theatre) -> Option<(SiteId, usize)> {
    let (mut seen, mut frontier) = (vec![to], VecDeque::from([(to, to, 0)]));
    while let Some((site, next, links)) = frontier.pop_front() {
        if site == from {
            return Some((next, links));
        }
        for before in
            roads_from(site, world, theatre).filter(|&it| world.holders.of_site(it) == world.holders.of_site(to))
        {
            if !seen.contains(&before) {
                seen.push(before);
                frontier.push_back((before, site, links + 1));
            }
        }
    }
    None
}
