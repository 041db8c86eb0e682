//! The rules on the ground, with no staff to give orders.

use std::collections::BTreeSet;

use super::*;
use crate::assets::Content;
use crate::sim::ids::TargetId;
use crate::sim::{Rules, Shooter};
use crate::terrain::Terrain;

fn theatre(seed: u64, tanks: u32) -> World {
    let rules = Rules { war: true, rebuilding: true, ..Rules::default() };
    let mut world = World::settled(Content::built_in(), seed, Terrain::generate(seed), seed, rules);
    world.open_theatre(tanks, 0);
    world
}

fn run(world: &mut World, seconds: u32) {
    (0..seconds * TICKS_PER_S).for_each(|_| _ = world.step(&[]));
}

fn state(world: &World) -> &Theatre {
    world.theatre.as_ref().unwrap()
}

/// Raises a tank at one site and sends it to the next.
fn attack(world: &mut World, from: SiteId, site: SiteId) -> TargetId {
    world.with_theatre(|world, theatre| {
        world.raise_tank(theatre, from);
        world.march(theatre.tanks.last_mut().unwrap(), site);
    });
    state(world).tanks.last().unwrap().vehicle
}

/// Finds the shortest link between two camps.
fn border(world: &World) -> [SiteId; 2] {
    let links = world.country.links.iter().filter(|it| it.ends[0].native_camp() != it.ends[1].native_camp());
    links.min_by_key(|it| it.points.len()).unwrap().ends
}

fn flatten(world: &mut World, kinds: &[TargetKind]) {
    for target in world.targets.iter_mut().filter(|it| kinds.contains(&it.kind)) {
        target.harm = 1.0;
    }
}

#[test]
fn every_country_is_joined_up_by_road_and_gives_the_camps_equal_shares() {
    for seed in 1..=12 {
        let (world, mut reached) = (theatre(seed, 40), BTreeSet::from([SiteId(0)]));
        for _ in SiteId::all() {
            reached.extend(reached.clone().into_iter().flat_map(|it| world.country.links_of(it)).map(|it| it.1));
        }
        assert_eq!(reached.len(), SiteId::COUNT, "seed {seed}");
        let share = |camp| {
            let tanks = state(&world).standing(&world).filter(|it| it.1.camp == camp).count();
            let works = state(&world).works.iter().filter(|it| it.site.native_camp() == camp).count();
            [world.holders.sites_of(camp).count(), world.holders.airfields_of(camp), works, tanks]
        };
        assert_eq!(Camp::ALL.map(share), [[7, 3, 4, 10]; 4], "seed {seed}");
    }
}

#[test]
fn a_tank_follows_the_road_and_takes_an_empty_site_with_its_buildings() {
    let mut world = theatre(1, 0);
    flatten(&mut world, &[TargetKind::Factory]);
    let [from, site] = border(&world);
    let tank = attack(&mut world, from, site);
    while world.holders.of_site(site) != from.native_camp() {
        run(&mut world, 10);
        let place = world.target(tank).place();
        let road = world.country.links.iter().flat_map(|it| &it.points);
        assert!(world.seconds() < 1200.0 && road.map(|it| it.distance(place) as u32).min() < Some(250));
    }
    let there = world
        .targets
        .iter()
        .filter(|it| it.kind.is_building() && world.country.site_at(&world.terrain, it.place()) == site);
    assert_eq!(there.map(|it| it.camp).collect::<BTreeSet<_>>(), [from.native_camp()].into());
}

#[test]
fn a_truce_turns_a_column_back() {
    let mut world = theatre(1, 0);
    let [from, site] = border(&world);
    attack(&mut world, from, site);
    run(&mut world, 30);
    world.truces.set(from.native_camp(), site.native_camp(), true);
    run(&mut world, 120);
    let unit = state(&world).tanks[0];
    assert!(unit.post == from && world.has_arrived(&unit) && world.holders.of_site(site) == site.native_camp());
}

#[test]
fn a_cut_bridge_turns_a_column_back() {
    let mut world = theatre(1, 0);
    let is_far_along = |&(link, bridge): &(usize, TargetId)| {
        world.target(bridge).place().distance(world.country.links[link].points[0]) > 900.0
    };
    let (link, bridge) = state(&world).bridges.iter().copied().find(is_far_along).unwrap();
    let [from, site] = world.country.links[link].ends;
    attack(&mut world, from, site);
    run(&mut world, 10);
    world.targets[bridge.index()].harm = 1.0;
    run(&mut world, 4);
    assert!(state(&world).tanks[0].post == from && !state(&world).is_passable(link, &world));
}

#[test]
fn a_cratered_runway_is_shut_until_it_is_mended() {
    let mut world = theatre(1, 0);
    let (runway, terrain) = (state(&world).runways[4], world.terrain.clone());
    let shut = |world: &World| {
        terrain.airfields().iter().filter(|it| !world.is_open(it)).map(|it| it.id.0).collect::<Vec<_>>()
    };
    let seconds = 2 * world.target(runway).spec.rebuilt_s;
    world.harm_target(runway, 1e6, Shooter::Ground(runway));
    run(&mut world, seconds - 5);
    assert_eq!(shut(&world), [4]);
    run(&mut world, 10);
    assert_eq!(shut(&world), [0; 0]);
}

#[test]
fn tanks_need_factories_and_factories_need_convoys() {
    let built = |kinds: &[TargetKind]| {
        let mut world = theatre(1, 0);
        world.with_theatre(|_, theatre| (theatre.strength, theatre.stores) = ((150, 0), Default::default()));
        flatten(&mut world, kinds);
        run(&mut world, 900);
        state(&world).tanks.len()
    };
    let (whole, starved) = (built(&[]), built(&[TargetKind::Depot, TargetKind::Ship]));
    assert!(built(&[TargetKind::Factory]) == 0 && 0 < starved && 4 * starved < 3 * whole, "{starved} of {whole}");
}

#[test]
fn a_camp_that_loses_its_last_airfield_leaves_all_it_has_to_the_taker() {
    let mut world = theatre(1, 0);
    let (taker, loser, last) = (Camp::ALL[1], Camp::ALL[0], SiteId(0));
    let from = world.country.links_of(last).min_by_key(|it| world.country.links[it.0].points.len()).unwrap().1;
    for site in [SiteId(1), SiteId(2), from] {
        world.holders.0[site.index()] = taker;
    }
    attack(&mut world, from, last);
    while world.holders.airfields_of(loser) > 0 && world.seconds() < 1200.0 {
        run(&mut world, 10);
    }
    assert_eq!(world.holders.sites_of(loser).count(), 0);
    assert!(world.targets.iter().all(|it| it.camp != loser));
    assert_eq!(state(&world).news.last().unwrap().1, Dispatch::Surrendered { by: loser, to: taker });
}

#[test]
fn late_in_a_war_the_banks_favour_the_camp_whose_mercenaries_have_sold_bonds() {
    let mut world = theatre(1, 0);
    world.tick = 3 * 3600 * u64::from(TICKS_PER_S);
    world.with_theatre(|_, theatre| {
        theatre.strength = (150, 0);
        theatre.stores[2].sell_bonds(100);
    });
    run(&mut world, 300);
    let tanks = Camp::ALL.map(|camp| state(&world).standing(&world).filter(|it| it.1.camp == camp).count());
    assert!(tanks[2] > 8 && tanks[2] == tanks.iter().sum::<usize>(), "{tanks:?}");
}
