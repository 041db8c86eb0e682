//! What pilots see, how flights keep together and obey, and how bombers and airfields defend themselves.

use std::sync::Arc;

use glam::{Vec3, vec3};
use rayon::prelude::*;

use crate::assets::{AircraftType, Airframe, Content, TargetKind};
use crate::battle::{Battle, Mode, Setup, mission};
use crate::math::Pose;
use crate::pilot::autopilot::{Goal, steer};
use crate::pilot::{Activity, Autopilot, Bot, Observation, Orders, Pilot, Skill, WingOrder};
use crate::session::{Action, Session};
use crate::sim::{Aircraft, AircraftId, Camp, Command, Event, Quarry, Radio, Sensing, Situation, World};
use crate::terrain::Terrain;

const ENEMY: Camp = Camp::Almouchy;
const HERE: Vec3 = vec3(0.0, 0.0, 800.0);

/// Each flies north, and the first is the observer.
fn world(terrain: Terrain, others: &[(Camp, Vec3)], own: Vec3) -> World {
    let flying = |(id, (camp, at))| {
        Aircraft::flying(AircraftId(id), camp, Airframe::of(AircraftType::Spitflame), Pose::level(at, 0.0), 90.0)
    };
    let aircraft = (0..).zip([(Camp::Rditvu, own)].into_iter().chain(others.iter().copied())).map(flying).collect();
    World::new(Content::built_in(), 1, terrain.into(), aircraft)
}

fn knows(world: &World) -> bool {
    Observation::new(world, AircraftId(0)).contact(AircraftId(1)).is_some()
}

fn battle_of(text: &str, seed: u64) -> Battle {
    let text = format!("title = 'Trial'\nbriefing = 'Trial'\n{text}");
    let mission = mission::read_text(&Content::built_in(), "trial.toml".as_ref(), &text).unwrap();
    Battle::new(&Setup { player: None, skill: Skill::Legend, ..Setup::of_mission(Arc::new(mission), seed) })
}

#[test]
fn an_enemy_is_seen_by_range_and_aspect_and_not_from_low_behind() {
    for (offset, is_seen) in [
        (vec3(4500.0, 0.0, 0.0), true),
        (vec3(5500.0, 0.0, 0.0), false),
        (vec3(0.0, 3200.0, 0.0), true),
        (vec3(0.0, 4500.0, 0.0), false),
        (vec3(0.0, -400.0, 60.0), true),
        (vec3(0.0, -400.0, -120.0), false),
        (vec3(400.0, -100.0, -300.0), true),
    ] {
        let seen_as = |camp| knows(&world(Terrain::flat(), &[(camp, HERE + offset)], HERE));
        assert_eq!((seen_as(ENEMY), seen_as(Camp::Rditvu)), (is_seen, true), "{offset}");
    }
}

#[test]
fn tracers_a_friends_call_or_perfect_sensing_give_a_stalker_away() {
    let stalked = || {
        world(
            Terrain::flat(),
            &[(ENEMY, HERE + vec3(0.0, -400.0, -120.0)), (Camp::Rditvu, HERE + vec3(300.0, -900.0, 0.0))],
            HERE,
        )
    };
    let tells = |change: fn(&mut World)| {
        let mut world = stalked();
        change(&mut world);
        world.index_aircraft();
        knows(&world)
    };
    assert!(
        tells(|it| it.aircraft[1].controls.fire = true)
            && tells(|it| it.aircraft[2].controls.warning = Some(AircraftId(1)))
    );
    // Nobody can call what they do not see.
    assert!(!tells(|it| it.aircraft[0].controls.radio = Radio::Attacking(AircraftId(1))));
    for (sensing, is_known) in [(Sensing::Perfect, true), (Sensing::Pilot, false)] {
        let mut world = stalked();
        world.rules.sensing = sensing;
        let seen = Observation::of_guest(&world, AircraftId(0));
        assert_eq!(seen.enemies_within(1000.0).count() == 1, is_known);
        assert_eq!(
            seen.position_of(Quarry::Aircraft(AircraftId(1))) == Some(world.aircraft[1].pose.position),
            is_known
        );
    }
}

#[test]
fn hills_and_clouds_hide() {
    let land = Terrain::generate(2);
    let peak = crate::terrain::all_tiles()
        .map(crate::terrain::corner_position)
        .max_by_key(|&it| land.height(it) as u32)
        .unwrap();
    let cloud = &world(Terrain::flat(), &[], HERE).clouds.all[0].puffs[1].0.clone();
    for (terrain, middle) in [
        (Terrain::generate as fn(u64) -> Terrain, peak.extend(land.height(peak) - 40.0)),
        (|_| Terrain::flat(), *cloud),
    ] {
        let across = |rise: f32| {
            knows(&world(terrain(2), &[(ENEMY, middle + vec3(1200.0, 0.0, rise))], middle + vec3(-1200.0, 0.0, rise)))
        };
        assert!(!across(0.0) && across(2500.0), "{middle}");
    }
}

#[test]
fn a_pilot_goes_on_after_a_lost_contact_for_a_while() {
    let (mut world, mut bot) =
        (world(Terrain::flat(), &[(ENEMY, HERE + Vec3::Y * 2500.0)], HERE), Bot::new(Skill::Ace, Orders::Hunt, 1, 0));
    bot.fight_at_once();
    let mut after = |seconds: f64, world: &mut World| {
        while world.seconds() < seconds {
            let command = bot.fly(&Observation::new(world, AircraftId(0)));
            world.step(&[command, Command { throttle: 1.0, ..Command::default() }]);
        }
        (bot.intent(Radio::Quiet).activity, world.aircraft[0].velocity.normalize().y > 0.9)
    };
    assert_eq!(after(3.0, &mut world), (Activity::Attacking, true));
    world.aircraft[1].pose.position.x += 9000.0;
    assert_eq!(after(12.0, &mut world), (Activity::Searching, true));
    assert_eq!(after(25.0, &mut world).0, Activity::Patrolling);
}

const RAID: &str = "world.seed = 5\nplaces = { far = { at = [9000, 9000], height = 2500 }, start = { at = [-9000, -9000], height = 900 }, works = { at = [0, 0] } }\n\
    player = { type = 'snophill', at = 'far' }\nobjectives = [{ text = 'Wait', until = 'time > 900' }]\n\
    forces.factory = { type = 'factory', camp = 1, at = 'works' }\n\
    forces.bombers = { type = 'moshito', count = 4, at = 'start', orders = 'bomb', target = 'factory' }\n\
    forces.escort = { type = 'corsair', count = 2, at = 'start', orders = 'escort', target = 'bombers' }";

#[test]
fn bombers_hold_formation_with_their_escort_and_still_hit_the_target() {
    let mut battle = battle_of(RAID, 1);
    let spread = |battle: &Battle, ids: std::ops::Range<usize>| {
        let leader = battle.aircraft()[1].pose.position;
        battle.aircraft()[ids].iter().map(|it| it.pose.position.distance(leader)).fold(0.0, f32::max)
    };
    while battle.score(|_| true).bombs_on_target == 0 {
        battle.step();
        assert!(battle.seconds() < 400.0 && battle.score(|_| true).losses.total() == 0);
        assert!(
            !(70.0..90.0).contains(&battle.seconds()) || spread(&battle, 2..5) < 160.0 && spread(&battle, 5..7) < 500.0
        );
    }
}

#[test]
fn a_gunner_fires_behind_and_not_ahead_or_below_or_in_a_fighter() {
    let hits = |offset: Vec3, is_a_bomber: bool| {
        let mut world = world(Terrain::flat(), &[(ENEMY, HERE + offset)], HERE);
        let moshito = Aircraft::flying(
            AircraftId(0),
            Camp::Rditvu,
            Airframe::of(AircraftType::Moshito),
            Pose::level(HERE, 0.0),
            90.0,
        );
        world.aircraft[0] = if is_a_bomber { moshito.with_bombs() } else { moshito };
        let mut hits = 0;
        while world.seconds() < 15.0 {
            let hold =
                |it: &Aircraft| steer(it, Goal::Course { heading: 0.0, height: it.pose.position.z, speed: 90.0 });
            let commands: Vec<_> = world.aircraft.iter().map(hold).collect();
            hits += world.step(&commands).iter().filter(|it| matches!(it, Event::Hit { .. })).count();
        }
        hits
    };
    let astern = vec3(0.0, -120.0, 10.0);
    assert!(hits(astern, true) > 2);
    assert_eq!([hits(astern, false), hits(-astern, true), hits(astern.with_z(-70.0), true)], [0; 3]);
}

#[test]
fn flak_hits_a_straight_course_more_than_a_weave_and_stops_when_it_is_destroyed() {
    let harm = |weave: f32, is_silenced: bool| {
        let mut total = 0.0;
        for seed in 0..12 {
            let mut world = world(Terrain::flat(), &[], vec3(-100.0, -2000.0, 750.0));
            world.chances.ground = crate::math::random_stream(seed, crate::math::Stream::GroundWar);
            world.site_flak(|_| Some(ENEMY));
            world.aircraft[0].armour = 20.0;
            world.targets.iter_mut().for_each(|it| it.harm = f32::from(is_silenced));
            let mut bursts = 0;
            while world.seconds() < 40.0 {
                let heading = weave * (world.tick / 150 % 2) as f32 - weave / 2.0;
                let command = steer(&world.aircraft[0], Goal::Slope { heading, slope: 0.0, speed: 100.0, load: 5.0 });
                bursts += world.step(&[command]).iter().filter(|it| matches!(it, Event::FlakBurst { .. })).count();
            }
            assert_eq!(bursts > 10, !is_silenced);
            total += world.aircraft[0].damage.airframe;
        }
        total
    };
    let (straight, weaving) = (harm(0.0, false), harm(1.6, false));
    assert!(weaving < 0.85 * straight && harm(0.0, true) == 0.0, "{weaving} against {straight}");
}

const SIX: &str = "places = { field = { airfield = 5 }, over = { airfield = 5, at = [-2500, 0], height = 500 } }\n\
    player = { type = 'spitflame', at = 'over' }\nobjectives = [{ text = 'Kill', destroy = 'six' }]\n\
    forces.six = { type = 'spitflame', count = 6, skill = 'ace', at = 'field' }\n";

#[test]
fn one_attacker_does_not_destroy_six_aces_on_their_own_airfield() {
    let wins = (1..=8).into_par_iter().filter(|&seed| {
        let mut battle = battle_of(SIX, seed);
        while !battle.is_over() && battle.seconds() < 300.0 {
            battle.step();
        }
        battle.aircraft()[1..].iter().all(|it| !it.is_alive())
    });
    assert!(wins.count() <= 1);
}

#[test]
fn a_mission_has_flak_where_aircraft_start_unless_it_says_otherwise() {
    let guns = |more: &str| {
        battle_of(&format!("{SIX}{more}"), 1).targets().iter().filter(|it| it.kind == TargetKind::Flak).count()
    };
    assert_eq!([guns(""), guns("world.flak = false"), guns("world.flak = true")], [4, 0, 48]);
}

#[test]
fn a_scramble_gets_a_squadron_up_sooner_and_whole() {
    let all_up_after = |enemy_at: f32| {
        let mut battle = battle_of(&format!("{SIX}world.flak = false"), 1);
        let place = battle.aircraft()[1].pose.position + vec3(0.0, enemy_at, 900.0);
        while !battle.aircraft()[1..].iter().all(|it| it.in_flight) {
            battle.world.aircraft[0].pose.position = place;
            battle.world.aircraft[0].velocity = Vec3::X * 80.0;
            battle.controllers.set_command(AircraftId(0), Command::default());
            battle.step();
            assert!(battle.seconds() < 600.0 && battle.aircraft()[1..].iter().all(Aircraft::is_alive));
        }
        battle.seconds()
    };
    let (alarmed, at_peace) = (all_up_after(2000.0), all_up_after(9000.0));
    assert!(alarmed < 0.7 * at_peace, "{alarmed} s against {at_peace} s");
}

#[test]
fn wingmen_form_up_attack_what_they_are_told_and_go_home() {
    let setup = Setup {
        drones: 8,
        tanks: 0,
        player: Some((Camp::Rditvu, AircraftType::Dewoitine)),
        ..Setup::new(Mode::KillEmAll, 3)
    };
    let mut session = Session::new(Battle::new(&setup));
    let own = session.battle().player().unwrap();
    let pilot = session.join(own, "Odile", Default::default()).unwrap();
    let world = &mut session.parts_mut().0.world;
    let enemy = world.aircraft.iter().find(|it| it.camp == ENEMY).unwrap().id;
    for other in world.aircraft.iter_mut().filter(|it| it.camp != Camp::Rditvu) {
        other.rounds = 0;
        other.armour = 1000.0;
    }
    session.act(pilot, Action::SetAutopilot(Some(Autopilot::Hold)));
    let mut after = |order, seconds: u32| {
        session.act(pilot, Action::Order(order));
        let wingmen = session.player(pilot).unwrap().wing.members.clone();
        (0..60 * seconds).for_each(|_| session.step());
        let world = &session.battle().world;
        let state = |&id| {
            (
                world.aircraft(id).controls.radio,
                world.aircraft(id).pose.position.distance(world.aircraft(own).pose.position),
            )
        };
        assert_eq!(wingmen.len(), 2);
        wingmen.iter().map(state).collect::<Vec<_>>()
    };
    let attacking = after(WingOrder::Attack(Quarry::Aircraft(enemy)), 12);
    assert!(attacking.iter().all(|it| it.0 == Radio::Attacking(enemy)), "{attacking:?}");
    let formed = after(WingOrder::FormUp, 90);
    assert!(
        formed.iter().all(|it| it.0 == Radio::Following(own)) && formed.iter().any(|it| it.1 < 200.0),
        "{formed:?}"
    );
    assert!(after(WingOrder::GoHome, 3).iter().all(|it| it.0.airfield().is_some()));
    assert!(session.player(pilot).unwrap().wing.members.is_empty());
}

#[test]
fn in_a_battle_flights_follow_bracket_warn_and_use_the_whole_repertoire() {
    let mut battle = Battle::new(&Setup { drones: 72, skill: Skill::Rookie, ..Setup::new(Mode::KillEmAll, 6) });
    let (mut seen, mut warned) = (std::collections::BTreeSet::new(), false);
    while battle.seconds() < 90.0 {
        battle.step();
        seen.extend(battle.world.living().map(|it| battle.intent(it.id).activity.name()));
        warned |= battle.world.living().any(|it| it.controls.warning.is_some());
    }
    let wanted = "following bracketing high_yo_yo low_yo_yo lagging sidestepping looping split_s zooming diving reversing barrel_roll breaking";
    assert!(warned && wanted.split(' ').all(|it| seen.contains(it)), "{seen:?}");
}
