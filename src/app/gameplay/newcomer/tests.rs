use std::f32::consts::{FRAC_PI_2, TAU};

use glam::vec2;
use rand::RngExt;
use rayon::prelude::*;

use super::*;
use crate::app::gameplay::Options;
use crate::assets::{AircraftType, Airframe};
use crate::battle::mission::{self, Ending};
use crate::battle::{Mode, Setup};
use crate::math::direction_of;
use crate::sim::{Aircraft, AircraftId, Camp, Situation};
use crate::terrain::Airfield;

fn mission(name: &str, seed: u64) -> Gameplay {
    Gameplay::new(&Options::new(Setup::of_mission(mission::built_in(name), seed)))
}

fn alone_in_the_campaign(kind: AircraftType, seed: u64) -> Gameplay {
    let player = Some((Camp::Rditvu, kind));
    Gameplay::new(&Options::new(Setup { drones: 0, tanks: 0, player, ..Setup::new(Mode::Campaign, seed) }))
}

fn own(game: &Gameplay) -> &Aircraft {
    game.battle().world.aircraft(game.pilot().aircraft)
}

/// With `FACHODA_TRACE` set, it prints what the screen said each second.
fn trace(game: &Gameplay, screen: &Screen) -> bool {
    if game.battle().world.tick % 60 < 3 && std::env::var_os("FACHODA_TRACE").is_some() {
        let (own, seconds) = (own(game), game.battle().seconds());
        let field = game.battle().world.terrain.airfield(game.pilot().home.unwrap());
        let (plan, power) = (field.to_plan(own.pose.position.truncate()), own.controls.throttle);
        let marks: Vec<_> = screen.markers.iter().take(1).map(|it| (it.mark, it.range_m)).collect();
        println!(
            "{seconds:.0} s {plan:.0} {} m {} km/h {power:.1} {marks:?} {}",
            screen.height_m, screen.speed_kmh, screen.said
        );
    }
    false
}

fn wins(name: &str, seed: u64) -> bool {
    let game = Newcomer::new(mission(name, seed), seed).play(1200.0, trace);
    matches!(game.battle().script().unwrap().ending, Some(Ending::Won(_)))
}

#[test]
fn doing_what_the_screen_says_passes_the_school_and_the_first_contract() {
    let lost = ["take-off", "landing", "gunnery", "bombing", "intercept"].map(|name| (!wins(name, 1)).then_some(name));
    assert_eq!(lost, [None; 5]);
}

#[test]
fn the_landing_lesson_starts_lined_up_with_the_airfield_that_it_leads_to_and_is_graded() {
    let game = mission("landing", 1);
    let field = game.battle().world.terrain.airfield(game.pilot().home.unwrap());
    let to_the_runway = (field.centre - own(&game).pose.position).truncate().normalize();
    assert!(
        to_the_runway.dot(field.along()) > 0.999 && own(&game).pose.forward().truncate().dot(field.along()) > 0.999
    );
    let game = Newcomer::new(game, 1).play(300.0, |_, screen| screen.says("PULL UP") || screen.says("STALL"));
    let landing = game.pilot().landing.unwrap();
    assert!(landing.stopped_at.is_some() && landing.stars() > 1, "{landing:?}");
}

/// With nothing to fire, it is led home from a place and a heading of the seed's choosing.
fn is_led_down(seed: u64) -> bool {
    let (kind, mut random) = (AircraftType::ALL[seed as usize % 6], Random::seed_from_u64(seed));
    let mut game = alone_in_the_campaign(kind, seed);
    let terrain = &game.battle().world.terrain;
    let offset = direction_of(random.random_range(0.0..TAU)) * random.random_range(0.0..5000.0);
    let place = terrain.airfields()[seed as usize % 3].centre.truncate() + offset;
    let pose = Pose::level(
        place.extend(terrain.ceiling(place) + random.random_range(100.0..500.0)),
        random.random_range(0.0..TAU),
    );
    let flying = Aircraft::flying(
        AircraftId(0),
        Camp::Rditvu,
        Airframe::of(kind),
        pose,
        Airframe::of(kind).spec.handling.cruise_mps,
    );
    game.battle_mut().world.aircraft[0] = Aircraft { rounds: 0, ..flying };
    let mut newcomer = Newcomer::new(game, seed);
    // It is offered the autopilot, and declines.
    newcomer.mind.pressed.push((Control::GoHome, f32::MAX));
    let game = newcomer.play(700.0, |game, screen| trace(game, screen) || !own(game).in_flight);
    let landing = game.pilot().landing;
    println!("seed {seed}, {kind:?}, {:.0} s: {landing:?}", game.battle().seconds());
    own(&game).is_alive() && landing.is_some_and(|it| it.stopped_at.is_some() && it.on_the_runway)
}

#[test]
fn the_marker_leads_any_aircraft_from_anywhere_to_a_stop_on_the_runway() {
    assert_eq!(Vec::from_iter((1..=6).filter(|&it| !is_led_down(it))), [0; 0]);
}

#[test]
fn from_a_stand_or_the_far_end_the_screen_leads_to_a_take_off_along_the_runway() {
    let starts = [
        (Airfield::stand(0), FRAC_PI_2),
        (Airfield::stand(15), FRAC_PI_2),
        (vec2(330.0, 5.0), 0.0),
        (vec2(-300.0, 0.0), 3.0),
    ];
    for (seed, &kind) in AircraftType::ALL.iter().enumerate() {
        let ((plan, turn), mut game) = (starts[seed % 4], alone_in_the_campaign(kind, 1));
        let field = game.battle().world.terrain.airfields()[0].clone();
        game.battle_mut().world.aircraft[0] = Aircraft::parked(
            AircraftId(0),
            Camp::Rditvu,
            Airframe::of(kind),
            field.to_world(plan),
            field.heading + turn,
        );
        let game = Newcomer::new(game, 1).play(200.0, |game, screen| {
            let is_off_the_runway = !field.runway_holds(own(game).pose.position.truncate());
            assert!(!(is_off_the_runway && own(game).on_ground && screen.speed_kmh > 80.0), "{kind:?} from {plan}");
            trace(game, screen) || own(game).in_flight
        });
        assert!(
            own(&game).in_flight && own(&game).velocity.truncate().normalize().dot(field.along()) > 0.95,
            "{kind:?} from {plan}"
        );
    }
}

#[test]
fn the_first_gunnery_target_stays_before_a_pupil_who_touches_nothing() {
    let (mut game, mut frame) = (mission("gunnery", 1), Frame::new(1280, 720));
    game.renderer.paints = false;
    while game.battle().seconds() < 15.0 {
        game.advance(0.1, &Held::default());
        let screen = Screen::of(&mut game, &mut frame);
        let off =
            angle_between(screen.marker(Mark::Enemy).unwrap().towards, screen.marker(Mark::Cross).unwrap().towards);
        assert!(off < 0.2, "{off} radians off at {} s", game.battle().seconds());
    }
}

#[test]
fn a_pilot_on_the_way_home_is_told_to_take_over_before_an_enemy_opens_fire() {
    let player = Some(Default::default());
    let mut game =
        Gameplay::new(&Options::new(Setup { drones: 1, tanks: 0, player, ..Setup::new(Mode::KillEmAll, 1) }));
    let (mut frame, behind) = (Frame::new(1280, 720), own(&game).pose.to_world(Vec3::NEG_X * 1500.0));
    game.renderer.paints = false;
    game.act(Control::GoHome);
    let (pose, velocity) = (Pose { position: behind, ..own(&game).pose }, own(&game).velocity);
    let enemy = &mut game.battle_mut().world.aircraft[0];
    (enemy.pose, enemy.velocity) = (pose, velocity);
    while !Screen::of(&mut game, &mut frame).says("UNDER ATTACK") {
        assert!(game.battle().score(|_| true).shots == 0 && game.battle().seconds() < 120.0);
        game.advance(0.1, &Held::default());
    }
    assert!(game.battle().seconds() > 1.0);
}

#[test]
fn the_marker_of_a_hoop_is_in_its_middle() {
    let mut hoops_seen = 0;
    Newcomer::new(mission("take-off", 1), 1).play(300.0, |game, screen| {
        let script = game.battle().script().unwrap();
        if let (Some(marker), Some(mission::Aim::Reach(hoop))) =
            (screen.marker(Mark::Waypoint), script.present().unwrap().aim)
        {
            let to_the_hoop = script.area(hoop).centre - game.renderer.shown.as_ref().unwrap().1.pose.position;
            if angle_between(to_the_hoop, screen.ahead) < 0.3 {
                assert!(angle_between(to_the_hoop, marker.towards) < 0.002);
                hoops_seen += 1;
            }
        }
        false
    });
    assert!(hoops_seen > 100);
}

#[test]
fn on_a_bombing_run_the_aircraft_never_hides_the_target() {
    let mut frames = 0;
    Newcomer::new(mission("bombing", 1), 1).play(300.0, |game, screen| {
        let (eye, own) = (game.renderer.shown.as_ref().unwrap().1.pose.position, own(game));
        if let Some(target) = screen.marker(Mark::Quarry).filter(|it| it.range_m < Some(1800.0)) {
            let nearest = (own.pose.position - eye).reject_from_normalized(target.towards).length();
            assert!(nearest > own.frame.spec.wing.span_m / 2.0, "{nearest} m at {:?}", target.range_m);
            frames += 1;
        }
        own.bombs < 2
    });
    assert!(frames > 50);
}

#[test]
#[ignore = "it measures, and takes minutes"]
fn long_newcomer_flies_every_mission() {
    let mut chapters = [(0, 0); 5];
    for mission in mission::all_built_in().iter().filter(|it| it.name != "aerobatics") {
        let won = (7001..=7020).into_par_iter().filter(|&seed| wins(&mission.name, seed)).count();
        println!("{}: {won} wins in 20", mission.name);
        let chapter = &mut chapters[mission.chapter as usize];
        *chapter = (chapter.0 + won, chapter.1 + 20);
    }
    let shares = chapters.map(|(won, flown)| 100 * won / flown);
    println!("from the school to the last chapter, in percent: {shares:?}");
    assert!(shares.is_sorted_by(|a, b| a > b));
}

#[test]
#[ignore = "it measures, and takes minutes"]
fn long_newcomer_lands_and_campaigns() {
    let seeds = || (7001..=7020).into_par_iter();
    let landings = seeds().filter(|&seed| is_led_down(seed)).count();
    let campaign = |seed| {
        let game = Gameplay::new(&Options::new(Setup {
            player: Some(Default::default()),
            ..Setup::new(Mode::Campaign, seed)
        }));
        Newcomer::new(game, seed).play(3600.0, trace).battle().seconds() as u32 / 60
    };
    let mut minutes: Vec<_> = seeds().map(campaign).collect();
    minutes.sort();
    println!("landings from anywhere: {landings} in 20\nthe campaign, in minutes up to 60: {minutes:?}");
    assert!(landings > 10);
}
