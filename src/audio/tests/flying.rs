//! What a pilot hears of their own aircraft, and of the game.

use super::measure::decibels;
use super::*;
use crate::sim::{Life, LossCause};
use crate::view::Cue;

const OTHER: AircraftId = AircraftId(1);

fn engine_off() -> Studio {
    Studio { volumes: NO_ENGINES, ..Studio::new().aboard(AircraftType::Corsair) }
}

/// Leaves in only the named sounds.
fn hearing_only(names: &[&str]) -> Studio {
    let mut bank = Bank::built_in();
    for clip in bank.clips.iter_mut().filter(|clip| !names.iter().any(|name| clip.name.starts_with(name))) {
        clip.recording.samples.fill(0);
    }
    let mut device = Studio::loopback();
    device.load(&bank);
    let output = Output::Open(Box::new(Mixer::new(device)));
    Studio::of(Audio { bank, output, ..Audio::on(Studio::loopback(), None).0 }).aboard(AircraftType::Corsair)
}

fn pitches_of_hits(mut studio: Studio, pitch: impl Fn(Tape) -> f32) -> Vec<f32> {
    let strike = |_| {
        studio.events.push(Event::Hit { by: OTHER, victim: ME, at: HERE });
        pitch(studio.record(1.8).between(0.02, 0.2))
    };
    (0..24).map(strike).collect()
}

#[test]
#[ignore = "needs OpenAL"]
fn no_two_hits_in_a_row_ring_alike() {
    let semitones = |a: f32, b: f32| 12.0 * (a / b).log2().abs();
    let ends = |all: &[f32]| all.iter().fold((f32::MAX, 0.0_f32), |(low, high), &it| (low.min(it), high.max(it)));
    let (low, high) = ends(&pitches_of_hits(engine_off(), |tape| tape.strongest_hz(250.0, 1000.0)));
    println!("the pot rings from {low:.0} to {high:.0} Hz: {:.1} semitones", semitones(low, high));
    assert!(semitones(low, high) > 12.0);

    let tone = Studio { volumes: NO_ENGINES, ..Studio::with_tones(&["hit"]).aboard(AircraftType::Corsair) };
    let pitches = pitches_of_hits(tone, |tape| tape.brightness_hz() / 1000.0);
    let ((low, high), [least, most]) = (ends(&pitches), specs()[sounds::Sound::Hit as usize].pitch);
    let closest = pitches.windows(2).map(|pair| semitones(pair[0], pair[1])).fold(f32::MAX, f32::min);
    println!("pitches from {low:.2} to {high:.2}; neighbours at least {closest:.1} semitones apart");
    assert!(low > least - 0.01 && high < most + 0.01 && closest > 2.0);
}

#[test]
#[ignore = "needs OpenAL"]
fn own_guns_start_in_the_same_frame_and_stop_within_two() {
    for &kind in AircraftType::ALL {
        let mut studio = hearing_only(&["guns"]).aboard(kind);
        assert!(studio.record(0.1).is_silent());
        studio.me().controls.fire = true;
        let burst = studio.record(1.5);
        studio.me().controls.fire = false;
        let mut after = studio.record(0.2);
        after.0.reverse();
        let (start_s, stop_s) = (burst.onset_s().unwrap(), 0.2 - after.onset_s().unwrap());
        println!("{kind:?}: guns start in {:.1} ms and are silent in {:.1} ms", 1000.0 * start_s, 1000.0 * stop_s);
        assert!(burst.between(0.0, TICK_S).peak() > 0.5 * burst.peak() && burst.after(1.3).rms() > 0.02);
        assert!(stop_s < 2.0 * TICK_S + 0.002);
        studio.events.push(Event::Fired { by: ME });
        assert!(studio.record(0.1).peak() > 0.1, "a tap between two frames");
    }
}

#[test]
#[ignore = "needs OpenAL"]
fn each_engine_has_its_own_note_and_follows_the_throttle() {
    let mut notes = Vec::new();
    for &kind in AircraftType::ALL {
        let mut studio = hearing_only(&["engine", "idle"]).aboard(kind);
        let [idle, half, full] = [0.0, 0.5, 1.0].map(|power| {
            studio.me().power = power;
            studio.record(1.2).after(0.2)
        });
        let levels = [&idle, &half, &full].map(|tape| decibels(tape.rms()));
        println!("{kind:?} at idle, half and full power: {levels:.1?} dB");
        assert!(levels[1] > levels[0] + 1.0 && levels[2] > levels[1] + 2.0);
        notes.push(studio.record(1.0).strongest_hz(40.0, 600.0));
    }
    notes.sort_by(f32::total_cmp);
    assert!(notes.windows(2).all(|pair| pair[1] > 1.02 * pair[0]), "{notes:?}");
}

#[test]
#[ignore = "needs OpenAL"]
fn revs_rise_with_power_and_in_a_dive() {
    let mut studio = Studio { volumes: ENGINES_ONLY, ..Studio::with_tones(&["engine"]).aboard(AircraftType::Corsair) };
    let notes = [(0.6, 60.0), (1.0, 60.0), (1.0, 160.0)].map(|(power, speed)| {
        (studio.me().power, studio.me().velocity) = (power, Vec3::X * speed);
        studio.record(0.4).after(0.2).strongest_hz(500.0, 1500.0)
    });
    assert!(notes.windows(2).all(|pair| pair[1] > 1.1 * pair[0]), "{notes:?}");
}

#[test]
#[ignore = "needs OpenAL"]
fn a_damaged_engine_misses_and_coughs() {
    let run = |names, damage| {
        let mut studio = hearing_only(names);
        studio.me().damage.airframe = damage;
        studio.record(4.0).after(0.2)
    };
    let weakest = |tape: Tape| {
        let moments = (0..70).map(|it| tape.between(0.05 * it as f32, 0.05 * (it + 1) as f32).rms());
        moments.fold(f32::MAX, f32::min) / tape.rms()
    };
    assert!(weakest(run(&["engine"], 0.0)) > 0.7 && weakest(run(&["engine"], 0.8)) < 0.4);
    assert!(run(&["cough"], 0.0).is_silent() && run(&["cough"], 0.8).peak() > 0.05);
}

#[test]
#[ignore = "needs OpenAL"]
fn the_wind_rises_with_speed() {
    let mut studio = engine_off();
    assert!(studio.record(0.2).is_silent());
    let [slow, fast] = [40.0, 130.0].map(|speed| {
        studio.me().velocity = Vec3::X * speed;
        studio.record(1.0).after(0.2)
    });
    assert!(fast.rms() > 4.0 * slow.rms() && fast.brightness_hz() > 1.3 * slow.brightness_hz());
}

#[test]
#[ignore = "needs OpenAL"]
fn gear_and_flaps_whirr_while_they_move_and_lock_once() {
    type Part = fn(&mut Aircraft) -> &mut f32;
    let parts: [(&str, Part); 2] = [("gear_motor", |it| &mut it.gear), ("flap_motor", |it| &mut it.flaps)];
    for (motor, part) in parts {
        let lower = |name| {
            let mut frame = 0;
            hearing_only(&[name]).record_with(2.0, |studio| {
                studio.coast();
                frame += 1;
                // Only every second frame has a tick in it.
                *part(studio.me()) = ((frame / 2) as f32 / 30.0).min(1.0);
            })
        };
        let (motor, lock) = (lower(motor), lower("lock"));
        assert!(motor.between(0.2, 1.0).rms() > 0.005 && motor.after(1.15).is_silent());
        assert!((1.0..1.1).contains(&lock.onset_s().unwrap()) && lock.after(1.6).is_silent());
    }
}

#[test]
#[ignore = "needs OpenAL"]
fn only_a_close_bullet_of_anothers_is_a_near_miss() {
    let mut battle = Battle::new(&Setup::new(Mode::KillEmAll, 1));
    while battle.world.bullets.is_empty() {
        battle.step();
    }
    let pass = |by, left_m: f32| {
        let (mut studio, mut bullet) = (engine_off(), Snapshot::of(&battle).bullets[0]);
        (bullet.position, bullet.velocity) = (HERE + vec3(-140.0, left_m, 0.0), Vec3::X * 700.0);
        (bullet.by, bullet.age_s) = (crate::sim::Shooter::Aircraft(by), 0.5);
        studio.snapshot.bullets.push(bullet);
        studio.record(0.6)
    };
    let close = pass(OTHER, 8.0);
    assert!((close.onset_s().unwrap() - 0.2).abs() < 0.03 && close.sides()[0] > 2.0 * close.sides()[1]);
    assert!(pass(OTHER, 40.0).is_silent() && pass(ME, 8.0).is_silent());
}

#[test]
#[ignore = "needs OpenAL"]
fn everything_else_is_heard_when_it_should_be_and_not_before() {
    const NEAR: Vec3 = vec3(40.0, 0.0, 500.0);
    /// Wrecks an aircraft on the ground, with the fires that the picture makes of it.
    fn wreck(studio: &mut Studio, cause: LossCause, velocity: Vec3) {
        let (at, mut scene) =
            (NEAR.with_z(4.0), crate::scene::Scene::new(&studio.snapshot, crate::assets::TimeOfDay::Day));
        (studio.me().pose.position.z, studio.camera.pose.position.z) = (20.0, 20.0);
        studio.snapshot.events =
            vec![Event::Lost { aircraft: ME, cause, by: None }, Event::Wrecked { aircraft: ME, at, velocity }];
        scene.observe(&studio.snapshot);
        (studio.events, studio.blazes) = (std::mem::take(&mut studio.snapshot.events), scene.blazes().to_vec());
    }
    fn land(studio: &mut Studio) {
        (studio.me().on_ground, studio.me().velocity) = (true, Vec3::X * 35.0);
    }
    fn drop_bomb(studio: &mut Studio) {
        let mut battle = Battle::new(&Setup::new(Mode::KillEmAll, 1));
        let aircraft = battle.world.aircraft.iter_mut().find(|it| it.kind == AircraftType::Corsair).unwrap();
        (aircraft.bombs, aircraft.controls.bomb) = (1, true);
        let bomb = crate::sim::bombs::release(aircraft);
        battle.world.bombs.extend(bomb);
        studio.snapshot.bombs = Snapshot::of(&battle).bombs;
        (studio.snapshot.bombs[0].position, studio.snapshot.bombs[0].velocity) = (NEAR, Vec3::NEG_Z * 50.0);
    }
    type Cause = fn(&mut Studio);
    let causes: &[(&str, Cause)] = &[
        ("buffet", |it| it.buffet = 0.8),
        ("stall_warning", |it| it.warning = Some(Warning::Stall)),
        ("pull_up_warning", |it| it.warning = Some(Warning::PullUp)),
        ("tyre_chirp", land),
        ("touchdown", land),
        ("rolling", land),
        ("ricochet", |it| it.events.push(Event::Ricochet { at: NEAR, water: false })),
        ("plop", |it| it.events.push(Event::Ricochet { at: NEAR, water: true })),
        ("bomb_release", |it| it.events.push(Event::BombDropped { by: ME })),
        ("bomb_whistle", drop_bomb),
        ("bomb_blast", |it| it.events.push(Event::BombBurst { by: ME, at: NEAR, water: false, on_target: false })),
        ("splash", |it| it.events.push(Event::BombBurst { by: ME, at: NEAR, water: true, on_target: false })),
        ("bang", |it| it.events.push(Event::Lost { aircraft: ME, cause: LossCause::ShotDown, by: None })),
        ("fire", |it| it.me().life = Life::Falling),
        ("fire", |it| it.me().damage.fire_s = 1.0),
        ("scrape", |it| wreck(it, LossCause::ShotDown, Vec3::X * 40.0)),
        ("fire", |it| wreck(it, LossCause::Crashed, Vec3::NEG_Z * 80.0)),
        ("explosion", |it| wreck(it, LossCause::Collision, Vec3::X * 80.0)),
        ("scrape", |it| wreck(it, LossCause::Crashed, vec3(40.0, 0.0, -2.0))),
        ("tank_gun", |it| it.events.push(ground_fire(NEAR, true))),
        ("ground_gun", |it| it.events.push(ground_fire(NEAR, false))),
        ("hit_", |it| it.events.push(struck(HERE))),
        ("radio", |it| it.cues.push(Cue::Radio)),
        ("cash", |it| it.cues.push(Cue::Cash)),
        ("cost", |it| it.cues.push(Cue::Cost)),
        ("applause", |it| it.cues.push(Cue::Applause)),
        ("hit_confirmed", |it| it.cues.push(Cue::HitConfirmed)),
        ("menu_move", |it| it.cues.push(Cue::MenuMove)),
        ("menu_choose", |it| it.cues.push(Cue::MenuChoose)),
        ("menu_knock", |it| it.cues.push(Cue::MenuKnock(0.7))),
    ];
    let heard = |name: &str, cause: Cause| {
        let mut studio = hearing_only(&[name]);
        assert!(studio.record(0.4).is_silent(), "{name}");
        cause(&mut studio);
        studio.record(0.5).peak()
    };
    for &(name, cause) in causes {
        assert!(heard(name, cause) > 0.02, "{name}");
    }
    let aloft = |it: &mut Studio| it.events.push(Event::Wrecked { aircraft: ME, at: NEAR, velocity: Vec3::X * 80.0 });
    assert_eq!(heard("scrape", aloft), 0.0);
    assert_eq!(heard("scrape", |it| wreck(it, LossCause::Crashed, vec3(40.0, 0.0, -40.0))), 0.0);

    let mut meadow = Studio { cows: vec![NEAR; 6], ..hearing_only(&["moo"]) };
    assert!(meadow.record(30.0).peak() > 0.02);
}
