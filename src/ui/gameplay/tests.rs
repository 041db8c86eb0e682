use glam::{Vec2, Vec3, vec2};

use super::gameplay::{Action, Gameplay, Options};
use super::steering::{Held, Mouse};
use crate::assets::AircraftType;
use crate::game::{Battle, Mode, Setup};
use crate::pilot::Orders;
use crate::raster::Frame;
use crate::scene::TimeOfDay;
use crate::scene::camera::View;
use crate::sim::{Aircraft, Camp, TICK_S};
use crate::terrain::Airfield;

fn game(mode: Mode, drones: u32, change: impl FnOnce(&mut Options)) -> Gameplay {
    let setup = Setup { drones, player: Some((Camp::LowWanana, AircraftType::Corsair)), ..Setup::new(mode, 1) };
    let mut options = Options { setup, time: TimeOfDay::Day, mortal: false, mouse: Mouse::Aim, view: None };
    change(&mut options);
    Gameplay::new(options)
}

fn play(gameplay: &mut Gameplay, seconds: f32, held: Held) {
    (0..(seconds * 20.0) as usize).for_each(|_| gameplay.advance(0.05, &held));
}

fn own(gameplay: &Gameplay) -> &Aircraft {
    gameplay.battle.world.aircraft(gameplay.player.as_ref().unwrap().aircraft)
}

fn dive_into_the_ground(gameplay: &mut Gameplay) {
    let losses = gameplay.player.as_ref().unwrap().losses;
    while gameplay.player.as_ref().unwrap().losses == losses {
        let push = if own(gameplay).pose.forward().z > -0.8 { -1.0 } else { 0.0 };
        play(gameplay, 0.1, Held { stick: Vec3::Y * push, ..Held::default() });
    }
}

#[test]
fn the_battle_is_the_same_at_any_frame_rate_drawn_or_not() {
    let hashes = [(30.0, false), (144.0, true), (61.3, false)].map(|(rate, drawn)| {
        let (mut gameplay, mut frame) = (game(Mode::KillEmAll, 12, |_| ()), Frame::new(32, 18));
        while gameplay.battle.world.tick < 120 {
            gameplay.advance(1.0 / rate + 1e-6, &Held { stick: Vec3::splat(0.3), trigger: true, ..Held::default() });
            if drawn {
                gameplay.draw(&mut frame);
            }
        }
        gameplay.battle.state_hash()
    });
    assert_eq!(hashes, [hashes[0]; 3]);
}

#[test]
fn the_nose_follows_the_mouse_and_the_keys_take_over_from_it() {
    let mut gameplay = game(Mode::KillEmAll, 0, |_| ());
    let before = own(&gameplay).pose.heading();
    (0..4).for_each(|_| gameplay.move_mouse(vec2(125.0, -20.0)));
    play(&mut gameplay, 8.0, Held::default());
    let pose = own(&gameplay).pose;
    assert!(
        (crate::math::trig::wrap(pose.heading() - before) - 0.9).abs() < 0.03
            && pose.forward().z > 0.08
            && pose.bank().abs() < 0.1,
        "{pose:?}"
    );
    play(&mut gameplay, 0.6, Held { stick: Vec3::NEG_X, ..Held::default() });
    play(&mut gameplay, 1.0, Held::default());
    assert!(own(&gameplay).pose.bank() < -0.7);
}

#[test]
fn a_lost_player_takes_over_a_team_mate_unless_mortal() {
    for mortal in [false, true] {
        let mut gameplay = game(Mode::KillEmAll, 40, |options| options.mortal = mortal);
        let first = own(&gameplay).id;
        dive_into_the_ground(&mut gameplay);
        play(&mut gameplay, 6.5, Held::default());
        assert_eq!(
            (own(&gameplay).id != first, gameplay.shows_result(), own(&gameplay).camp),
            (!mortal, mortal, Camp::LowWanana)
        );
    }
}

#[test]
fn a_battle_ends_on_a_result_screen_from_which_another_starts() {
    let mut gameplay = game(Mode::KillEmAll, 1, |_| ());
    gameplay.act(Action::Quit);
    gameplay.act(Action::NewBattle);
    assert!(!gameplay.quitting && gameplay.title() == "Fachoda: seed 1", "neither works in flight");
    dive_into_the_ground(&mut gameplay);
    play(&mut gameplay, 3.0, Held::default());
    assert!(gameplay.shows_result() && !gameplay.wants_mouse());
    gameplay.act(Action::NewBattle);
    assert!(gameplay.title() == "Fachoda: seed 2" && own(&gameplay).is_alive());
}

#[test]
fn pause_stops_the_battle() {
    let mut gameplay = game(Mode::KillEmAll, 4, |_| ());
    gameplay.act(Action::Pause);
    play(&mut gameplay, 1.0, Held::default());
    assert_eq!(gameplay.battle.world.tick, 0);
    gameplay.act(Action::Pause);
    gameplay.advance(3600.0, &Held::default());
    assert!((5..=6).contains(&gameplay.battle.world.tick), "a long stall is not caught up");
}

#[test]
fn the_players_autopilot_takes_off_bombs_lands_and_rearms() {
    let mut gameplay = game(Mode::Campaign, 0, |_| ());
    gameplay.act(Action::Autopilot(None));
    while gameplay.battle.score(|_| true).takeoffs < 2 && gameplay.battle.seconds() < 1500.0 {
        play(&mut gameplay, 1.0, Held::default());
    }
    let score = gameplay.battle.score(|_| true);
    assert_eq!((score.takeoffs, score.landings, score.bombs_dropped, own(&gameplay).bombs), (2, 1, 2, 2));
    gameplay.act(Action::Autopilot(Some(Orders::Land)));
    play(&mut gameplay, 420.0, Held::default());
    assert!(gameplay.battle.score(|_| true).landings == 2 && own(&gameplay).velocity == Vec3::ZERO);
}

#[test]
fn full_throttle_alone_gets_a_player_into_the_air() {
    for &kind in AircraftType::ALL {
        let mut gameplay = game(Mode::Campaign, 0, |options| options.setup.player = Some((Camp::Rditvu, kind)));
        play(&mut gameplay, 22.0, Held { throttle: 1.0, ..Held::default() });
        assert!(own(&gameplay).is_alive() && own(&gameplay).in_flight, "{kind:?}");
    }
}

#[test]
fn a_player_who_strays_is_turned_back() {
    let mut gameplay = game(Mode::KillEmAll, 0, |_| ());
    gameplay.battle.world.aircraft[0].pose.position.z = 2000.0;
    gameplay.move_mouse(Vec2::X);
    play(&mut gameplay, 400.0, Held::default());
    assert!(own(&gameplay).is_alive() && own(&gameplay).pose.position.abs().max_element() < 19_000.0);
}

#[test]
fn every_view_and_board_draws_at_any_size() {
    let mut gameplay = game(Mode::KillEmAll, 20, |options| options.time = TimeOfDay::Night);
    play(&mut gameplay, 25.0, Held { trigger: true, ..Held::default() });
    for (index, (width, height)) in [(1, 1), (3, 700), (700, 2), (17, 33), (320, 240)].into_iter().enumerate() {
        for view in View::ALL {
            let mut frame = Frame::new(width, height);
            gameplay.act(Action::Views(std::slice::from_ref(view)));
            gameplay.paused = index == 3;
            gameplay.advance(TICK_S, &Held { scores: index == 2, look: Vec2::ONE, ..Held::default() });
            gameplay.draw(&mut frame);
            assert!(frame.pixels().iter().any(|&it| it != 0), "{view:?} at {width}x{height}");
        }
    }
}

#[test]
fn the_autopilot_takes_off_from_a_runway_or_from_an_enemys_stand() {
    for (field, plan, turn, seconds) in
        [(3, vec2(-300.0, 0.0), 0.0, 25.0), (9, Airfield::stand(2), 1.57, 90.0), (9, vec2(300.0, 0.0), 0.0, 200.0)]
    {
        let mut gameplay = game(Mode::Campaign, 0, |_| ());
        let (field, id) = (gameplay.battle.world.terrain.airfields()[field].clone(), own(&gameplay).id);
        let parked =
            Aircraft::parked(id, Camp::LowWanana, AircraftType::Corsair, field.to_world(plan), field.heading + turn);
        let rounds = if Camp::of(&field) == Camp::LowWanana { parked.rounds } else { 5 };
        gameplay.battle.world.aircraft[0] = Aircraft { rounds, ..parked };
        gameplay.act(Action::Autopilot(Some(Orders::Hold)));
        play(&mut gameplay, seconds, Held::default());
        assert!(own(&gameplay).in_flight, "from {plan}");
    }
}

#[test]
fn with_no_bombs_the_guns_stay_selected() {
    let mut gameplay = game(Mode::KillEmAll, 0, |_| ());
    gameplay.act(Action::SwapWeapon);
    play(&mut gameplay, 1.0, Held { trigger: true, ..Held::default() });
    assert!(own(&gameplay).rounds < 770);
}

#[test]
fn a_spectator_starts_in_the_view_asked_for() {
    let mut gameplay =
        game(Mode::KillEmAll, 4, |options| (options.setup.player, options.view) = (None, Some(View::Overhead)));
    gameplay.draw(&mut Frame::new(8, 8));
    assert_eq!(gameplay.renderer.rig.view, View::Overhead);
}

#[test]
fn in_a_crowd_the_radar_keeps_the_target_and_the_nearest() {
    let battle = Battle::new(&Setup { drones: 1500, ..Setup::new(Mode::KillEmAll, 1) });
    let (own, target) = (&battle.aircraft()[1400], battle.aircraft()[1499].id);
    let blips = super::hud::blips(&battle.world, own, Some(target));
    let near =
        battle.world.living().filter(|it| it.id != own.id && it.pose.position.distance(own.pose.position) < 400.0);
    assert!(blips.len() == 150 && blips[0].0.id == target);
    assert_eq!(near.map(|it| blips.iter().any(|blip| blip.0.id == it.id)).min(), Some(true));
}

#[test]
fn a_take_over_passes_over_dry_tanks_and_brings_the_camera_back() {
    let mut gameplay = game(Mode::KillEmAll, 8, |_| ());
    let mates: Vec<usize> = (0..8).filter(|&it| gameplay.battle.aircraft()[it].camp == Camp::LowWanana).collect();
    let aircraft = &mut gameplay.battle.world.aircraft;
    (aircraft[mates[0]].fuel_kg, aircraft[mates[1]].damage.tail, aircraft[8].pose.position.z) = (1.0, 0.3, -1.0);
    play(&mut gameplay, 1.0, Held::default());
    gameplay.act(Action::WatchOther(1));
    play(&mut gameplay, 3.0, Held::default());
    assert_eq!((own(&gameplay).id.index(), gameplay.riding), (mates[1], None));
}
