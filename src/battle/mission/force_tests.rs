//! Where forces start, and how they keep to their orders.

use std::sync::Arc;

use glam::{Vec3, vec2};
use rand::RngExt;

use super::*;
use crate::assets::Content;
use crate::battle::{Battle, Setup};
use crate::math::{Stream, random_stream};
use crate::sim::{Event, Quarry, Situation, Target};

/// The player waits on a runway, and `places` start on line 5.
fn mission(places: &str, rest: &str) -> Mission {
    let text = format!(
        "title = 'T'\nbriefing = 'B'\nplayer = {{ type = 'corsair', at = 'home' }}\n[places]\n{places}\n\
        home = {{ airfield = 1 }}\n{rest}\n[[objectives]]\ntext = 'Wait.'\nuntil = 'time > 9000'"
    );
    reader::read(&Content::built_in(), "t", &text).unwrap()
}

fn begun(mission: Mission) -> Battle {
    Battle::new(&Setup::of_mission(Arc::new(mission), 1))
}

fn fly(battle: &mut Battle, seconds: f64, mut watch: impl FnMut(&Battle)) {
    while battle.seconds() < seconds && !battle.is_over() {
        battle.step();
        watch(battle);
    }
}

fn positions(battle: &Battle, force: usize) -> Vec<Vec3> {
    battle.script().unwrap().standing(ForceId(force), &battle.world).map(|it| it.1).collect()
}

#[test]
fn forces_at_one_place_start_apart_and_on_land() {
    let (world, mut random) =
        (mission("", "").world(&Content::built_in(), 0, Default::default()), random_stream(1, Stream::Effects));
    let anywhere = std::iter::repeat_with(|| vec2(random.random_range(-15e3..15e3), random.random_range(-15e3..15e3)));
    let is_wet = |at| world.terrain.surface(at).water;
    let shores = anywhere.filter(|&at| !is_wet(at) && is_wet(at - Vec2::X * 100.0));
    for at in shores.take(4) {
        let mut battle = begun(mission(
            &format!("shore = {{ at = {at} }}"),
            "[forces]
            early = { type = 'spitflame', count = 3, at = 'shore', orders = 'hold' }
            ships = { type = 'zeppelin', count = 2, at = 'shore', peaceful = true }
            tanks = { type = 'tank', count = 12, at = 'shore', heading = 90, peaceful = true }
            depots = { type = 'depot', count = 6, at = 'shore', heading = 270 }
            guards = { type = 'corsair', count = 2, at = 'shore', orders = 'escort', target = 'ships', peaceful = true }
            [[triggers]]
            on = { time = 0.1 }
            do = [{ spawn = 'tanks' }, { spawn = 'ships' }, { spawn = 'depots' }]",
        ));
        fly(&mut battle, 0.2, |_| ());
        let members = battle.script().unwrap().rolls.iter().flat_map(|it| &it.members);
        let targets: Vec<&Target> = members
            .filter_map(|it| if let Quarry::Target(id) = it { Some(battle.world.target(*id)) } else { None })
            .collect();
        assert_eq!(targets.len(), 40);
        for target in &targets {
            assert!(target.kind == TargetKind::Zeppelin || !is_wet(target.place()), "{target:?}");
            let room = |it: &Target| (target.spec.size_m + it.spec.size_m).max_element() / 2.0;
            assert!(targets.iter().all(|it| it.id == target.id || it.position.distance(target.position) > room(it)));
        }
        fly(&mut battle, 15.0, |_| ());
        assert_eq!(battle.world.living().count(), 6, "at {at}");
    }
}

#[test]
fn a_low_start_among_mountains_is_survived_and_check_says_that_it_was_lifted() {
    let (world, mut random) =
        (mission("", "").world(&Content::built_in(), 0, Default::default()), random_stream(2, Stream::Effects));
    let (mut places, mut forces, mut taken) = (String::new(), String::new(), Vec::<Vec2>::new());
    while taken.len() < 24 {
        let at = vec2(random.random_range(-14e3..14e3), random.random_range(-14e3..14e3));
        if world.terrain.ceiling(at) > world.terrain.height(at) + 400.0
            && taken.iter().all(|it| it.distance(at) > 900.0)
        {
            let (number, heading) = (taken.len(), random.random_range(0..360));
            let kind = AircraftType::ALL[number % 6].file_stem();
            places += &format!("p{number} = {{ at = {at}, height = 20 }}\n");
            forces += &format!(
                "[forces.f{number}]\ntype = '{kind}'\ncount = 3\nat = 'p{number}'\nheading = {heading}\norders = 'hold'\n"
            );
            taken.push(at);
        }
    }
    let mission = mission(&places, &forces);
    assert!(
        Script::warnings_on_the_ground(&Content::built_in(), &mission).iter().any(|it| it.message.contains("m higher"))
    );
    let mut battle = begun(mission);
    fly(&mut battle, 30.0, |_| ());
    assert_eq!(battle.score(|_| true).losses.crashed, 0);
}

#[test]
fn stands_are_counted_over_all_forces_and_a_route_through_water_names_its_waypoint() {
    let squadron = |name, count| format!("[forces.{name}]\ntype = 'corsair'\ncount = {count}\nat = 'home'\n");
    let faults = |count| {
        Script::faults_on_the_ground(&Content::built_in(), &mission("", &(squadron("a", 10) + &squadron("b", count))))
    };
    assert!(faults(6).is_empty() && faults(7)[0].message.contains("17 aircraft"));
    let places = "near = { airfield = 1, at = [300, 0] }\nOcean = { at = [16000, 16000] }";
    let warnings = |route| {
        let tanks = format!("[forces.a]\ntype = 'tank'\nat = 'home'\norders = 'travel'\nroute = {route}");
        Script::warnings_on_the_ground(&Content::built_in(), &mission(places, &tanks))
    };
    assert!(warnings("['near']").is_empty() && warnings("['near', 'ocean']")[0].message.contains("\"Ocean\""));
}

#[test]
fn the_built_in_missions_have_no_faults_and_no_warnings() {
    for mission in all_built_in() {
        let found = [
            Script::faults_on_the_ground(&Content::built_in(), mission),
            Script::warnings_on_the_ground(&Content::built_in(), mission),
        ]
        .concat();
        assert_eq!(found, [], "{}", mission.name);
    }
}

#[test]
fn an_escort_stays_with_a_charge_of_any_kind_and_speed() {
    let places = "from = { airfield = 1, at = [1500, 0] }\nto = { airfield = 7 }\nback = { airfield = 2 }";
    for (charge, escort) in
        [("zeppelin", "corsair"), ("tank", "moshito"), ("snophill", "moshito"), ("moshito", "snophill")]
    {
        let mut battle = begun(mission(
            places,
            &format!(
                "[forces]
                charge = {{ type = '{charge}', camp = 1, at = 'from', orders = 'patrol', route = ['to', 'back'], peaceful = true }}
                escort = {{ type = '{escort}', camp = 1, count = 2, at = 'from', orders = 'escort', target = 'charge' }}"
            ),
        ));
        fly(&mut battle, 120.0, |_| ());
        fly(&mut battle, 400.0, |battle| {
            let (leader, escorts) = (positions(battle, 1)[0], positions(battle, 2));
            let gap = escorts.iter().map(|it| (*it - leader).truncate().length()).fold(0.0, f32::max);
            assert!(escorts.len() == 2 && gap < 1500.0, "a {escort} is {gap} m from a {charge}");
        });
    }
}

#[test]
fn a_mission_is_lost_with_the_last_of_a_protected_force_in_its_authors_words_if_it_has_any() {
    let words = Text { english: "Gone.".into(), french: None };
    for (trigger, text) in
        [("", None), ("[[triggers]]\nif = 'pair.alive == 0'\ndo = [{ lose = 'Gone.' }]", Some(words))]
    {
        let rest = "[forces.pair]\ntype = 'corsair'\ncamp = 1\ncount = 2\nat = 'above'\n\
            [[objectives]]\ntext = 'Guard.'\nprotect = 'pair'\nuntil = 'time > 9'\n";
        let mut battle = begun(mission("above = { airfield = 2, height = 900 }", &format!("{rest}{trigger}")));
        for (id, ending) in [(1, None), (2, Some(Ending::Lost(text)))] {
            battle.world.aircraft[id].pose.position.z = -1.0;
            fly(&mut battle, id as f64, |_| ());
            assert_eq!(battle.script().unwrap().ending, ending);
        }
    }
}

#[test]
fn a_pilot_lands_for_fuel_under_any_orders_and_then_goes_on() {
    for orders in ["'hold'", "'travel', route = ['far']", "'patrol', route = ['far', 'near']"] {
        let mut battle = begun(mission(
            "near = { airfield = 5, height = 500 }\nfar = { airfield = 4, height = 500 }",
            &format!(
                "[forces]\ncourier = {{ type = 'bogoplane', at = 'near', peaceful = true, orders = {orders} }}\n\
                [[triggers]]\non = {{ every = 20 }}\ndo = [{{ order = 'courier', to = {orders} }}]"
            ),
        ));
        battle.world.aircraft[1].fuel_kg *= 0.31;
        let (id, mut landings) = (battle.aircraft()[1].id, 0);
        fly(&mut battle, 700.0, |it| {
            landings += usize::from(it.world.events.contains(&Event::Landed { aircraft: id }))
        });
        let courier = &battle.aircraft()[1];
        assert!(landings == 1 && courier.in_flight && courier.fuel_share() > 0.6, "{orders}: {landings}");
    }
}

#[test]
fn a_player_who_is_to_land_starts_facing_the_airfield() {
    for at in ["[-3000, 0]", "[0, 1500]", "[1200, -900]"] {
        let text = format!(
            "title = 'T'\nbriefing = 'B'\nplaces.start = {{ airfield = 1, at = {at}, height = 500 }}\n\
            player = {{ type = 'corsair', at = 'start' }}\nobjectives = [{{ text = 'Land.', land = true }}]"
        );
        let battle = begun(reader::read(&Content::built_in(), "t", &text).unwrap());
        let pose = battle.aircraft()[0].pose;
        let towards = (battle.world.terrain.airfields()[0].centre - pose.position).with_z(0.0).normalize();
        assert!(pose.forward().dot(towards) > 0.999, "from {at}");
    }
}

#[test]
fn a_pilot_of_any_skill_closes_in_on_a_target_that_flies_straight() {
    for skill in crate::pilot::Skill::ALL {
        let text = format!(
            "title = 'T'\nbriefing = 'B'\n[places]\nstart = {{ at = [0, 0], height = 1500 }}\nbehind = {{ at = [0, -700], height = 1500 }}\n\
aside = {{ at = [9000, 0], height = 1500 }}\n[player]\ntype = 'corsair'\nat = 'aside'\n[forces]\n\
hare = {{ type = 'bogoplane', camp = 1, at = 'start', heading = 0, orders = 'hold', armour = 10 }}\n\
hound = {{ type = 'spitflame', at = 'behind', skill = '{}', orders = 'attack', target = 'hare' }}\n\
[[objectives]]\ntext = 'Go.'\nland = true",
            skill.name()
        );
        let mission = read_text(&Content::built_in(), "t".as_ref(), &text).unwrap();
        let mut battle = Battle::new(&Setup::of_mission(mission.into(), 1));
        let is_hound = |it: &crate::sim::Aircraft| it.kind == crate::assets::AircraftType::Spitflame;
        let rounds = [0; 3].map(|_| {
            (0..1200).for_each(|_| _ = battle.step());
            battle.aircraft().iter().find(|it| is_hound(it)).unwrap().rounds
        });
        assert!(
            rounds[2] < rounds[1] || battle.world.living().count() == 2 && battle.score(is_hound).kills == 1,
            "{skill:?}: {rounds:?}"
        );
    }
}
