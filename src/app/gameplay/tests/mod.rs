mod saves;

use glam::{Vec2, Vec3, vec2};

use super::*;
use crate::assets::controls::Control;
use crate::assets::{AircraftType, Airframe};
use crate::battle::{Battle, Mode, Record, Setup, mission};
use crate::formats::Folders;
use crate::formats::recording::Circumstances;
use crate::hud;
use crate::hud::hints::hint;
use crate::hud::map::MapView;
use crate::input::steering::Mouse;
use crate::platform::disk;
use crate::raster::Frame;
use crate::scene::camera::View;
use crate::session::Player;
use crate::sim::{Aircraft, Camp, Quarry, Situation, TICK_S};
use crate::terrain::Airfield;

fn game(mode: Mode, drones: u32, change: impl FnOnce(&mut Options)) -> Gameplay {
    let player = Some((Camp::LowWanana, AircraftType::Corsair));
    let mut options = Options::new(Setup { drones, tanks: 0, player, ..Setup::new(mode, 1) });
    change(&mut options);
    Gameplay::new(&options)
}

/// Tests reach behind the view, to set a scene and to check on it.
impl Gameplay {
    pub fn battle(&self) -> &Battle {
        self.live().unwrap().battle()
    }

    pub fn battle_mut(&mut self) -> &mut Battle {
        self.live_mut().unwrap().session.parts_mut().0
    }

    pub fn pilot(&self) -> &Player {
        &self.live().unwrap().session.players()[0]
    }

    pub fn pilot_mut(&mut self) -> &mut Player {
        &mut self.live_mut().unwrap().session.parts_mut().1[0]
    }

    pub fn record(&self) -> Record {
        self.battle().roster[self.pilot().pilot].record
    }

    pub fn record_mut(&mut self) -> &mut Record {
        let pilot = self.pilot().pilot;
        &mut self.battle_mut().roster[pilot].record
    }
}

fn draw(gameplay: &mut Gameplay, frame: &mut Frame) {
    gameplay.draw(frame, None, &mut |_| ());
}

fn play(gameplay: &mut Gameplay, seconds: f32, held: Held) {
    (0..(seconds * 20.0) as usize).for_each(|_| gameplay.advance(0.05, &held));
}

fn own(gameplay: &Gameplay) -> &Aircraft {
    gameplay.battle().world.aircraft(gameplay.pilot().aircraft)
}

fn hints(gameplay: &Gameplay, name: &str) -> bool {
    let words = &gameplay.renderer.words;
    hint(gameplay.view(), Mouse::default(), words) == Some(words.say(name))
}

fn dive_into_the_ground(gameplay: &mut Gameplay) {
    let losses = gameplay.record().losses;
    while gameplay.record().losses == losses {
        let push = if own(gameplay).pose.forward().z > -0.8 { -1.0 } else { 0.0 };
        play(gameplay, 0.1, Held { stick: Vec3::Y * push, ..Held::default() });
    }
}

#[test]
fn the_battle_is_the_same_at_any_frame_rate_drawn_or_not() {
    let hashes = [(30.0, false), (144.0, true), (61.3, false)].map(|(rate, drawn)| {
        let (mut gameplay, mut frame) = (game(Mode::KillEmAll, 12, |_| ()), Frame::new(32, 18));
        while gameplay.battle().world.tick < 120 {
            gameplay.advance(1.0 / rate + 1e-6, &Held { stick: Vec3::splat(0.3), trigger: true, ..Held::default() });
            if drawn {
                draw(&mut gameplay, &mut frame);
            }
        }
        gameplay.battle().state_hash()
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
        let mut gameplay = game(Mode::KillEmAll, 40, |options| options.terms.mortal = mortal);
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
fn a_long_stall_is_not_caught_up() {
    let mut gameplay = game(Mode::KillEmAll, 4, |_| ());
    gameplay.advance(3600.0, &Held::default());
    assert!((5..=6).contains(&gameplay.battle().world.tick));
}

#[test]
fn the_players_autopilot_takes_off_bombs_lands_and_rearms() {
    let mut gameplay = game(Mode::Campaign, 0, |_| ());
    gameplay.act(Control::FlySortie);
    while gameplay.battle().score(|_| true).takeoffs < 2 && gameplay.battle().seconds() < 1500.0 {
        play(&mut gameplay, 1.0, Held::default());
    }
    let score = gameplay.battle().score(|_| true);
    assert_eq!((score.takeoffs, score.landings, score.bombs_dropped, own(&gameplay).bombs), (2, 1, 2, 2));
    gameplay.act(Control::GoHome);
    play(&mut gameplay, 420.0, Held::default());
    assert!(gameplay.battle().score(|_| true).landings == 2 && own(&gameplay).velocity == Vec3::ZERO);
}

#[test]
fn full_throttle_alone_gets_a_player_into_the_air_from_the_runway_or_a_stand() {
    for (&kind, from_a_stand) in AircraftType::ALL.iter().flat_map(|kind| [(kind, false), (kind, true)]) {
        let mut gameplay = game(Mode::Campaign, 0, |options| options.setup.player = Some((Camp::Rditvu, kind)));
        if from_a_stand {
            let field = &gameplay.battle().world.terrain.airfields()[0];
            let (ground, heading) = (field.to_world(Airfield::stand(15)), field.heading + std::f32::consts::FRAC_PI_2);
            gameplay.battle_mut().world.aircraft[0] =
                Aircraft::parked(own(&gameplay).id, Camp::Rditvu, Airframe::of(kind), ground, heading);
        }
        play(&mut gameplay, 22.0, Held { throttle: 1.0, ..Held::default() });
        assert!(own(&gameplay).is_alive() && own(&gameplay).in_flight, "{kind:?}");
    }
}

#[test]
fn a_player_who_strays_is_turned_back() {
    let mut gameplay = game(Mode::KillEmAll, 0, |_| ());
    gameplay.battle_mut().world.aircraft[0].pose.position.z = 2000.0;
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
            gameplay.next_view(&[*view]);
            gameplay.overlays.map = (*view == View::Map).then(MapView::default);
            gameplay.overlays.help_open = index == 3;
            gameplay.advance(TICK_S, &Held { scores: index == 2, look: Vec2::ONE, ..Held::default() });
            draw(&mut gameplay, &mut frame);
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
        let (field, id) = (gameplay.battle().world.terrain.airfields()[field].clone(), own(&gameplay).id);
        let parked = Aircraft::parked(
            id,
            Camp::LowWanana,
            Airframe::of(AircraftType::Corsair),
            field.to_world(plan),
            field.heading + turn,
        );
        let rounds = if Camp::native_to(&field) == Camp::LowWanana { parked.rounds } else { 5 };
        gameplay.battle_mut().world.aircraft[0] = Aircraft { rounds, ..parked };
        gameplay.battle_mut().world.crews.iter_mut().for_each(|it| it.peaceful = true);
        gameplay.act(Control::Autopilot);
        play(&mut gameplay, seconds, Held::default());
        assert!(own(&gameplay).in_flight, "from {plan}");
    }
}

#[test]
fn with_no_bombs_the_guns_stay_selected() {
    let mut gameplay = game(Mode::KillEmAll, 0, |_| ());
    gameplay.act(Control::AltWeapon);
    play(&mut gameplay, 1.0, Held { trigger: true, ..Held::default() });
    assert!(own(&gameplay).rounds < 770);
}

#[test]
fn a_spectator_starts_in_the_view_asked_for() {
    let mut gameplay =
        game(Mode::KillEmAll, 4, |options| (options.setup.player, options.view) = (None, Some(View::Overhead)));
    draw(&mut gameplay, &mut Frame::new(8, 8));
    assert_eq!(gameplay.renderer.rig.view, View::Overhead);
}

#[test]
fn in_a_crowd_the_radar_keeps_the_target_and_the_nearest() {
    let mut battle = Battle::new(&Setup { drones: 1500, ..Setup::new(Mode::KillEmAll, 1) });
    battle.world.aircraft.iter_mut().for_each(|it| it.pose.position *= 0.3);
    let (own, target) = (&battle.aircraft()[1400], battle.aircraft()[1499].id);
    let snapshot = Snapshot::of(&battle);
    let blips = hud::blips(&snapshot, own, Some(target));
    let near =
        battle.world.living().filter(|it| it.id != own.id && it.pose.position.distance(own.pose.position) < 400.0);
    assert!(blips.len() == 150 && blips[0].0.id == target);
    assert_eq!(near.map(|it| blips.iter().any(|blip| blip.0.id == it.id)).min(), Some(true));
}

#[test]
fn a_take_over_passes_over_dry_tanks_and_brings_the_camera_back() {
    let mut gameplay = game(Mode::KillEmAll, 8, |_| ());
    let mates: Vec<usize> = (0..8).filter(|&it| gameplay.battle().aircraft()[it].camp == Camp::LowWanana).collect();
    let aircraft = &mut gameplay.battle_mut().world.aircraft;
    (aircraft[mates[0]].fuel_kg, aircraft[mates[1]].damage.tail, aircraft[8].pose.position.z) = (1.0, 0.3, -1.0);
    play(&mut gameplay, 1.0, Held::default());
    gameplay.act(Control::ViewNext);
    play(&mut gameplay, 3.0, Held::default());
    assert_eq!((own(&gameplay).id.index(), gameplay.watching.riding), (mates[1], None));
}

#[test]
fn hurried_time_runs_six_times_as_fast_until_there_is_danger() {
    let mut gameplay = game(Mode::KillEmAll, 8, |_| ());
    gameplay.act(Control::Autopilot);
    gameplay.act(Control::FastTime);
    play(&mut gameplay, 0.5, Held::default());
    assert!((2.9..3.1).contains(&gameplay.battle().seconds()));
    while gameplay.pacer.fast {
        assert!(gameplay.battle().seconds() < 60.0);
        play(&mut gameplay, 0.05, Held::default());
    }
    let range = |it: &Aircraft| it.pose.position.distance(own(&gameplay).pose.position);
    let enemies = gameplay.battle().world.living().filter(|it| it.camp != Camp::LowWanana);
    assert!((1500.0..1600.0).contains(&enemies.map(range).fold(f32::MAX, f32::min)));
    gameplay.act(Control::FastTime);
    assert!(!gameplay.pacer.fast, "nor can it start again there");
}

#[test]
fn easy_pulls_out_of_a_dive_that_is_otherwise_fatal() {
    let losses = [false, true].map(|easy| {
        let mut gameplay = game(Mode::KillEmAll, 0, |options| options.terms.easy = easy);
        for _ in 0..400 {
            let push = if own(&gameplay).pose.forward().z > -0.5 { -0.6 } else { 0.0 };
            play(&mut gameplay, 0.1, Held { analogue: Vec3::Y * push, ..Held::default() });
        }
        gameplay.record().losses
    });
    assert_eq!(losses, [1, 0]);
}

#[test]
fn the_cheat_keys_need_gruge() {
    for gruge in [false, true] {
        let mut gameplay = game(Mode::Campaign, 0, |options| options.terms.gruge = gruge);
        gameplay.act(Control::CheatUp);
        play(&mut gameplay, 1.0, Held::default());
        assert_eq!(own(&gameplay).on_ground, !gruge);
    }
}

#[test]
fn a_campaign_pilot_takes_over_nothing_dearer_and_finds_55_dollars() {
    let mut gameplay = game(Mode::Campaign, 40, |it| it.setup.player = Some((Camp::Rditvu, AircraftType::Bogoplane)));
    let first = own(&gameplay).id;
    gameplay.act(Control::SelfDestruct);
    while own(&gameplay).id == first {
        assert!(gameplay.battle().seconds() < 10.0);
        play(&mut gameplay, 0.05, Held::default());
    }
    assert_eq!((gameplay.player().unwrap().money, own(&gameplay).camp), (55, Camp::Rditvu));
    assert!(own(&gameplay).frame.spec.price <= 2000);
}

#[test]
fn a_loss_in_the_campaign_costs_one_of_the_lives_that_the_screen_counts() {
    let mut gameplay = game(Mode::Campaign, 30, |_| ());
    let lives = |it: &Gameplay| it.pilot().lives_left(it.battle()).unwrap();
    for left in (0..lives(&gameplay)).rev() {
        gameplay.act(Control::SelfDestruct);
        play(&mut gameplay, 4.0, Held::default());
        assert_eq!(lives(&gameplay), left);
    }
    assert!(gameplay.record().losses > 3);
}

#[test]
fn the_first_target_is_within_three_minutes_of_take_off_and_there_is_always_a_task() {
    use crate::battle::campaign::Task;
    for seed in 1..=12 {
        let player = Some((Camp::ALL[seed as usize % 4], AircraftType::default()));
        let mut gameplay = game(Mode::Campaign, 0, |it| (it.setup.seed, it.setup.player) = (seed, player));
        gameplay.act(Control::FlySortie);
        let is_there = |it: &Gameplay| match it.pilot().task.unwrap() {
            Task::Destroy { quarry: Quarry::Target(id), .. } => {
                it.battle().world.target(id).place().distance(own(it).pose.position.truncate()) < 600.0
            }
            _ => false,
        };
        while !is_there(&gameplay) {
            let flown =
                if own(&gameplay).in_flight { gameplay.battle().world.tick - own(&gameplay).took_off_at } else { 0 };
            assert!(flown < 180 * 60 && gameplay.battle().seconds() < 300.0, "seed {seed}");
            play(&mut gameplay, 0.5, Held::default());
        }
    }
}

#[test]
fn a_click_on_the_map_sends_the_autopilot_there() {
    let mut gameplay = game(Mode::KillEmAll, 0, |_| ());
    gameplay.act(Control::Map);
    gameplay.overlays.map.as_mut().unwrap().point(vec2(550.0, 450.0), glam::UVec2::splat(1000));
    gameplay.send_autopilot();
    while !gameplay.pilot().has_arrived() {
        assert!(gameplay.battle().seconds() < 200.0);
        play(&mut gameplay, 0.5, Held::default());
    }
    let north_east = Vec2::splat(0.1 * crate::terrain::HALF_MAP_M);
    assert!(own(&gameplay).pose.position.truncate().distance(north_east) < 600.0);
}

#[test]
fn pointing_at_a_waypoint_with_no_height_is_not_a_dive() {
    let gameplay = Gameplay::new(&Options::new(Setup::of_mission(mission::built_in("intercept"), 1)));
    let guide = crate::hud::guidance::Guide::of(gameplay.view(), gameplay.player().unwrap());
    assert_eq!(guide.unwrap().place().z, own(&gameplay).pose.position.z);
}

#[test]
fn with_respawning_a_pilot_who_traded_down_gets_their_own_seat_back() {
    let mut gameplay = game(Mode::Campaign, 0, |options| options.setup.respawn = true);
    let old = own(&gameplay).clone();
    let cheaper = Aircraft::parked(old.id, old.camp, Airframe::of(AircraftType::Snophill), old.pose.position, 0.0);
    gameplay.battle_mut().world.aircraft[0] = Aircraft { pilot: old.pilot, ..cheaper };
    gameplay.act(Control::SelfDestruct);
    play(&mut gameplay, 12.0, Held::default());
    assert!(gameplay.pilot().is_flying() && own(&gameplay).kind == AircraftType::Corsair);
}

#[test]
fn the_battle_and_the_aim_wait_while_a_player_reads_the_keys() {
    let mut gameplay = game(Mode::KillEmAll, 4, |_| ());
    gameplay.act(Control::Help);
    gameplay.move_mouse(vec2(300.0, 0.0));
    play(&mut gameplay, 1.0, Held::default());
    assert!(gameplay.battle().world.tick == 0 && gameplay.steering.grip.aim.is_none());
    gameplay.act(Control::Help);
    play(&mut gameplay, 1.0, Held::default());
    assert!(gameplay.battle().world.tick > 50);
}

#[test]
fn in_the_campaign_the_autopilot_bombs_what_the_display_marks() {
    for seed in 1..=4 {
        let mut gameplay = game(Mode::Campaign, 0, |it| it.setup.seed = seed);
        let bombs = own(&gameplay).bombs;
        gameplay.act(Control::FlySortie);
        while own(&gameplay).bombs == bombs {
            assert!(gameplay.battle().seconds() < 500.0, "seed {seed}: no bomb was dropped");
            play(&mut gameplay, 0.1, Held::default());
        }
        let marked = gameplay.pilot().task.and_then(|it| it.quarry()).unwrap();
        let (world, own) = (gameplay.view(), own(&gameplay));
        let burst = hud::sights::Burst::of(world, own, own.pose.position);
        let miss = world.position_of(marked).unwrap().distance(burst.place);
        assert!(miss < 100.0, "seed {seed}: {miss} m from the marker");
    }
}

#[test]
fn once_the_autopilot_has_parked_the_hint_is_to_taxi_and_the_throttle_does_it() {
    let mut gameplay = game(Mode::Campaign, 0, |_| ());
    gameplay.act(Control::GoHome);
    play(&mut gameplay, 200.0, Held::default());
    assert!(hints(&gameplay, "hint.taxi"));
    play(&mut gameplay, 3.0, Held { throttle: 1.0, ..Held::default() });
    assert!(own(&gameplay).velocity.length() > 2.0);
}

/// Starts a campaign and puts the player in the air, on the first leg.
fn on_a_sortie(kind: AircraftType) -> Gameplay {
    let mut gameplay = game(Mode::Campaign, 0, |it| it.setup.player = Some((Camp::Rditvu, kind)));
    gameplay.act(Control::FlySortie);
    play(&mut gameplay, 40.0, Held::default());
    assert!(own(&gameplay).in_flight);
    gameplay
}

#[test]
fn with_empty_racks_the_autopilot_goes_straight_home() {
    let mut gameplay = on_a_sortie(AircraftType::Corsair);
    gameplay.battle_mut().world.aircraft[0].bombs = 0;
    play(&mut gameplay, 3.0, Held::default());
    assert!(own(&gameplay).controls.radio.airfield().is_some());
}

#[test]
fn the_player_is_told_to_fire_before_the_autopilot_strafes() {
    let mut gameplay = on_a_sortie(AircraftType::Snophill);
    assert!(!hints(&on_a_sortie(AircraftType::Corsair), "hint.your_guns"), "it has bombs");
    while !gameplay.pilot().levers.fire {
        assert!(gameplay.battle().seconds() < 600.0);
        play(&mut gameplay, 0.05, Held::default());
    }
    assert!(hints(&gameplay, "hint.your_guns"));
}

#[test]
fn a_replay_tells_the_same_news_after_a_seek_as_when_it_plays_there() {
    let (home, mut flown) = (tempfile::tempdir().unwrap(), game(Mode::KillEmAll, 8, |_| ()));
    let path = home.path().join("flight.rec");
    let time = flown.time;
    flown.live_mut().unwrap().record(&disk(), &path, Circumstances { time, most_bytes: None });
    play(&mut flown, 6.0, Held::default());
    flown.act(Control::SelfDestruct);
    play(&mut flown, 2.0, Held::default());
    flown.live_mut().unwrap().session.finish_recording();
    let [mut played, mut sought] = [(); 2].map(|()| Gameplay::watch(&*disk(), &path, &Content::built_in()).unwrap());
    play(&mut played, 7.0, Held::default());
    sought.seek(played.view().tick);
    let [played, sought] = [played, sought].map(|mut it| {
        it.renderer.display.news.cues.clear();
        format!("{:?}", it.renderer.display.news)
    });
    assert!(played.contains("You") && sought == played, "{played}\n{sought}");
}

#[test]
fn a_bomb_and_its_burst_show_in_a_corner_and_then_the_corner_is_given_back() {
    let mut gameplay = Gameplay::new(&Options::new(Setup::of_mission(mission::built_in("bombing"), 1)));
    let (mut frame, mut bare) = (Frame::new(320, 180), Frame::new(320, 180));
    let mut has_inset = |gameplay: &mut Gameplay| {
        draw(gameplay, &mut frame);
        gameplay.draw(&mut bare, Some(&mut |_| ()), &mut |_| ());
        (120 * 320 + 270..).take(10).all(|it| frame.pixels()[it] != bare.pixels()[it])
    };
    assert!(!has_inset(&mut gameplay));
    play(&mut gameplay, 0.1, Held { bomb: true, ..Held::default() });
    while !gameplay.battle().world.bombs.is_empty() {
        assert!(has_inset(&mut gameplay));
        play(&mut gameplay, 0.5, Held::default());
    }
    let mut shown_s = 0.0;
    while has_inset(&mut gameplay) && shown_s < 9.0 {
        gameplay.advance(0.1, &Held::default());
        shown_s += 0.1;
    }
    assert!((2.0..5.0).contains(&shown_s), "{shown_s}");
}
