//! Whole battles, and what a game does to its sound.

use rand::{RngExt, SeedableRng};

use super::measure::decibels;
use super::*;
use crate::audio::mixer::VOICES;
use crate::math::{Random, in_ball};
use crate::sim::{Command, Situation};
use crate::view::Cue;

fn battle(drones: u32, seconds: f64) -> Battle {
    let mut battle = Battle::new(&Setup { drones, ..Setup::new(Mode::KillEmAll, 3) });
    while battle.seconds() < seconds {
        battle.step();
    }
    battle
}

/// Steps the battle and listens to it. When the subject is gone, the camera cuts to someone who is being hit.
fn follow(studio: &mut Studio, battle: &mut Battle, inside: bool) {
    for _ in 0..studio.time_scale as usize {
        studio.events.extend(battle.step());
    }
    studio.snapshot = Snapshot::of(battle);
    let hit = studio.events.iter().find_map(|it| if let Event::Hit { victim, .. } = *it { Some(victim) } else { None });
    let id = studio.subject.filter(|&id| studio.snapshot.aircraft(id).shows()).or(hit).unwrap_or(ME);
    let pose = studio.snapshot.aircraft(id).pose;
    studio.subject = Some(id);
    studio.camera = Camera::outside(Pose { position: pose.to_world(vec3(-17.0, 0.0, 5.0)), ..pose }, 1.0);
    if inside {
        (studio.camera.pose, studio.camera.aboard) = (pose, Some((id, Pose::default())));
    }
}

/// Returns the most voices that it used.
fn check_battle(name: &str, drones: u32, seconds: f32, time_scale: f32, inside: bool) -> usize {
    let (mut studio, mut battle, mut voices) = (Studio { time_scale, ..Studio::new() }, battle(drones, 8.0), 0);
    let tape = studio.record_with(seconds, |studio| {
        voices = studio.mixer().voices_held().max(voices);
        follow(studio, &mut battle, inside);
    });
    tape.keep(name);
    println!("{name}: peak {:.1} dB, mean {:.1} dB, {voices} voices", decibels(tape.peak()), decibels(tape.rms()));
    assert!(tape.peak() < 1.0 && tape.rms() > 0.03 && voices <= VOICES);
    voices
}

#[test]
#[ignore = "needs OpenAL"]
fn a_minute_of_ninety_drones_does_not_clip() {
    check_battle("cockpit", 90, 60.0, 1.0, true);
    check_battle("chase", 90, 60.0, 1.0, false);
    check_battle("accelerated", 90, 8.0, 8.0, false);
}

#[test]
#[ignore = "needs OpenAL"]
fn a_thousand_aircraft_share_the_voices_and_do_not_clip() {
    assert_eq!(check_battle("thousand", 1000, 15.0, 1.0, false), VOICES);
}

#[test]
#[ignore = "needs OpenAL"]
fn a_crowd_firing_and_exploding_at_arms_length_does_not_clip() {
    let (mut studio, mut random) = (Studio::new(), Random::seed_from_u64(1));
    let mut near = move || HERE + Vec3::Y * 25.0 + in_ball(&mut random) * 20.0;
    let firing = |id| Aircraft {
        id: AircraftId(id),
        controls: Command { fire: true, ..Command::default() },
        ..aircraft(AircraftType::Corsair, near(), Vec3::ZERO)
    };
    studio.snapshot.aircraft = (0..1000).map(firing).collect();
    let tape = studio.record_with(3.0, |studio| {
        studio.coast();
        studio.events.extend((0..200).map(|_| blast_at(near())));
    });
    println!("crowd: peak {:.1} dB, mean {:.1} dB", decibels(tape.peak()), decibels(tape.rms()));
    assert!(tape.peak() < 1.0 && tape.rms() > 0.03);
}

#[test]
#[ignore = "needs OpenAL"]
fn the_nearest_aircraft_is_heard_over_any_number_of_far_ones() {
    let mut studio = Studio::with_tones(&["engine_snophill"]);
    let far = aircraft(AircraftType::Corsair, HERE + Vec3::X * 700.0, Vec3::ZERO);
    studio.snapshot.aircraft = (0..500).map(|id| Aircraft { id: AircraftId(id), ..far.clone() }).collect();
    assert!(studio.record(0.4).strongest_hz(50.0, 1200.0) < 700.0);
    let near = aircraft(AircraftType::Snophill, HERE + Vec3::X * 40.0, Vec3::ZERO);
    studio.snapshot.aircraft.push(Aircraft { id: AircraftId(500), ..near });
    assert!((studio.record(0.3).strongest_hz(50.0, 1200.0) - 880.0).abs() < 30.0);
}

#[test]
#[ignore = "needs OpenAL"]
fn a_pause_silences_the_world_but_not_the_menu_and_nothing_outlives_a_battle() {
    let (mut studio, mut battle) = (Studio { warning: Some(Warning::Stall), ..Studio::new() }, battle(90, 15.0));
    let before = studio.record_with(2.0, |studio| follow(studio, &mut battle, true)).rms();
    studio.paused = true;
    assert!(studio.record(0.5).after(0.05).is_silent());
    studio.cues.push(Cue::MenuChoose);
    studio.events.push(ground_fire(studio.camera.pose.position, true));
    let menu = studio.record_with(1.0, |_| {});
    assert!(menu.peak() > 0.05 && menu.after(0.5).is_silent());
    studio.paused = false;
    assert!(studio.record_with(0.5, |studio| follow(studio, &mut battle, true)).rms() > 0.5 * before);

    (studio.snapshot, studio.warning) = (Snapshot::over_flat_land(), None);
    studio.events.push(Event::Hit { by: ME, victim: AircraftId(80), at: HERE });
    assert!(studio.record_with(0.5, |_| {}).after(0.05).is_silent());
    assert_eq!(studio.mixer().voices_held(), 0);
}

#[test]
#[ignore = "needs OpenAL"]
fn loops_start_and_stop_without_a_click() {
    let mut studio = Studio::with_tones(&["engine"]);
    studio.snapshot.aircraft = vec![aircraft(AircraftType::Corsair, HERE + Vec3::X * 30.0, Vec3::ZERO)];
    let mut frame = 0;
    let tape = studio.record_with(3.0, |studio| {
        studio.coast();
        frame += 1;
        studio.paused = frame % 23 > 14;
    });
    // A tone's slope changes no faster than the square of its frequency allows.
    let bend = tape.0.windows(3).map(|it| (it[0][0] - 2.0 * it[1][0] + it[2][0]).abs()).fold(0.0, f32::max);
    let smooth = tape.peak() * (std::f32::consts::TAU * 900.0 / LOOPBACK_RATE as f32).powi(2);
    assert!(smooth > 0.0 && bend < 2.0 * smooth, "{bend} against {smooth}");
}

#[test]
#[ignore = "needs OpenAL"]
fn each_volume_governs_its_own_sounds() {
    let level = |volumes, cause: fn(&mut Studio)| {
        let mut studio = Studio { volumes, ..Studio::new().aboard(AircraftType::Corsair) };
        cause(&mut studio);
        studio.record(0.3).rms()
    };
    let half = level(Volumes { master: 0.5, ..ENGINES_ONLY }, |_| ()) / level(ENGINES_ONLY, |_| ());
    assert!((half - 0.25).abs() < 0.01);
    let [effects, interface] = [Volumes { interface: 0.0, ..NO_ENGINES }, Volumes { effects: 0.0, ..NO_ENGINES }];
    let [hit, cash]: [fn(&mut Studio); 2] = [|it| it.events.push(struck(HERE)), |it| it.cues.push(Cue::Cash)];
    assert!(level(effects, hit) > 0.01 && level(interface, cash) > 0.01);
    assert_eq!((level(effects, cash), level(interface, hit)), (0.0, 0.0));
}

#[test]
#[ignore = "needs OpenAL"]
fn nonsense_is_neither_sent_to_openal_nor_remembered() {
    let (mut studio, mut battle, mut random) = (Studio::new(), battle(30, 12.0), Random::seed_from_u64(2));
    let tape = studio.record_with(6.0, |studio| {
        (studio.buffet, studio.volumes) = Default::default();
        follow(studio, &mut battle, random.random());
        let odd = [f32::NAN, f32::INFINITY, -1e30, 0.0][random.random_range(0..4)];
        let (place, own) = (Vec3::splat(odd), studio.subject.unwrap().index());
        match random.random_range(0..9) {
            0 => studio.camera.pose.position = place,
            1 => studio.camera.pose.attitude *= odd,
            2 => studio.snapshot.aircraft[own].velocity = place,
            3 => studio.snapshot.aircraft[own].power = odd,
            4 => studio.snapshot.seconds = odd.into(),
            5 => studio.snapshot.aircraft.truncate(own),
            6 => (studio.buffet, studio.volumes.master) = (odd, odd),
            _ => {
                studio.cues.push(Cue::MenuKnock(odd));
                studio.events.extend([struck(place), blast_at(place)]);
            }
        }
    });
    assert!(tape.peak() < 1.0);
    (studio.buffet, studio.volumes) = Default::default();
    assert!(studio.record_with(1.0, |studio| follow(studio, &mut battle, true)).rms() > 0.02);
}
