//! Side, distance, Doppler and delay.

use super::measure::decibels;
use super::*;

/// One aircraft's engine, as a tone.
fn engine_at(offset: Vec3, velocity: Vec3) -> Studio {
    let mut studio = Studio::with_tones(&["engine"]);
    studio.snapshot.aircraft = vec![aircraft(AircraftType::Corsair, HERE + offset, velocity)];
    studio.volumes = ENGINES_ONLY;
    studio
}

#[test]
#[ignore = "needs OpenAL"]
fn a_sound_comes_from_its_own_side_whichever_way_the_camera_faces() {
    let balance = |offset, heading: f32| {
        let mut studio = engine_at(offset, Vec3::ZERO);
        studio.camera.pose = Pose::level(HERE, heading.to_radians());
        let [left, right] = studio.record(0.3).sides();
        decibels(left / right)
    };
    let north = Vec3::Y * 100.0;
    let [left, right, ahead] = [90.0, 270.0, 0.0].map(|heading| balance(north, heading));
    println!("left over right: {left:.1} dB on the left, {right:.1} dB on the right, {ahead:.1} dB ahead");
    assert!((12.0..30.0).contains(&left) && (12.0..30.0).contains(&-right) && ahead.abs() < 1.0);
}

#[test]
#[ignore = "needs OpenAL"]
fn a_sound_loses_six_decibels_with_each_doubling_of_distance() {
    let tape = |metres: f32| engine_at(Vec3::X * metres, Vec3::ZERO).record(0.4).after(0.2);
    let levels = [100.0, 200.0, 400.0].map(|metres| decibels(tape(metres).rms()));
    println!("at 100, 200 and 400 m: {levels:.1?} dB");
    assert!(levels.windows(2).all(|pair| (pair[0] - pair[1] - 6.0).abs() < 0.5));
    assert!(tape(2000.0).is_silent());
}

#[test]
#[ignore = "needs OpenAL"]
fn a_passing_aircraft_drops_in_pitch_by_dopplers_formula() {
    let tape = engine_at(vec3(-200.0, 5.0, 0.0), Vec3::X * 100.0).record(4.0);
    let [coming, going] = [0.5, 3.3].map(|at_s| tape.between(at_s, at_s + 0.2).brightness_hz());
    println!("coming {coming:.0} Hz, going {going:.0} Hz: {:.3} for {:.3}", coming / going, 440.0 / 240.0);
    assert!((coming / going - 440.0 / 240.0).abs() < 0.02);
}

#[test]
#[ignore = "needs OpenAL"]
fn a_moving_camera_hears_its_own_doppler_but_a_cut_has_none() {
    let mut studio = engine_at(Vec3::X * 400.0, Vec3::ZERO);
    let still = studio.record(0.4).after(0.2).brightness_hz();
    let mut fly = |step: Vec3| {
        let moving = |studio: &mut Studio| {
            studio.coast();
            studio.camera.pose.position += step;
        };
        studio.record_with(0.8, moving).after(0.6).brightness_hz() / still
    };
    assert!((fly(Vec3::X * 68.0 * TICK_S) - 1.2).abs() < 0.01);
    assert!((fly(Vec3::ZERO) - 1.0).abs() < 0.01);
    for metres in [300.0, -200.0, 250.0] {
        studio.camera.pose.position.x = metres;
        let pitch = studio.record(2.0 * TICK_S).brightness_hz() / still;
        assert!((pitch - 1.0).abs() < 0.03, "{pitch}");
    }
}

#[test]
#[ignore = "needs OpenAL"]
fn neither_speed_nor_time_acceleration_makes_a_screech() {
    let pitch = |speed: f32, time_scale| {
        let mut studio = engine_at(Vec3::X * 900.0, Vec3::NEG_X * speed);
        studio.time_scale = time_scale;
        studio.record(0.4).after(0.2).brightness_hz()
    };
    assert!((pitch(100.0, 8.0) / pitch(100.0, 1.0) - 1.0).abs() < 0.01);
    for speed in [339.0, 340.0, 700.0] {
        assert!((1500.0..2100.0).contains(&pitch(speed, 1.0)));
    }
}

#[test]
#[ignore = "needs OpenAL"]
fn far_explosions_come_late_and_dull() {
    let heard = |metres: f32, time_scale| {
        let mut studio = Studio::new();
        studio.time_scale = time_scale;
        studio.record(0.1);
        studio.events.push(blast_at(HERE + Vec3::X * metres));
        let tape = studio.record(metres / 340.0 + 0.4);
        let onset_s = tape.onset_s().unwrap();
        (onset_s, tape.between(onset_s, onset_s + 0.3).brightness_hz())
    };
    let [near, middle, far] = [5.0, 680.0, 2040.0].map(|metres| heard(metres, 1.0));
    println!("onset in s and brightness in Hz at 5, 680 and 2040 m: {near:.3?} {middle:.3?} {far:.3?}");
    assert!(near.0 < TICK_S && (middle.0 - 2.0).abs() < 0.04 && (far.0 - 6.0).abs() < 0.04);
    assert!(far.1 < 0.6 * near.1);
    assert!((heard(2040.0, 8.0).0 - 0.75).abs() < 0.04);
}

#[test]
#[ignore = "needs OpenAL"]
fn a_pause_holds_a_wave_in_the_air_and_a_new_battle_forgets_it() {
    let mut studio = Studio::new();
    studio.events.push(blast_at(HERE + Vec3::X * 340.0));
    assert!(studio.record(0.5).is_silent());
    studio.paused = true;
    assert!(studio.record(2.0).is_silent());
    studio.paused = false;
    assert!((studio.record(1.0).onset_s().unwrap() - 0.5).abs() < 0.04);

    studio.events.push(blast_at(HERE + Vec3::X * 340.0));
    studio.record(0.2);
    studio.snapshot.seconds = 0.0;
    assert!(studio.record(2.0).after(0.05).is_silent());
}

#[test]
#[ignore = "needs OpenAL"]
fn a_camera_that_cuts_to_where_a_wave_has_passed_does_not_hear_it() {
    let (mut studio, at) = (Studio::new(), HERE + Vec3::X * 2000.0);
    studio.events.push(blast_at(at));
    studio.record(3.0);
    studio.camera = camera_at(at);
    assert!(studio.record(1.0).is_silent());
}

#[test]
#[ignore = "needs OpenAL"]
fn the_cockpit_is_duller_than_outside_and_keeps_the_world_out() {
    let heard = |inside: bool, volumes, event: Option<Event>| {
        let mut studio = Studio::new().aboard(AircraftType::Spitflame);
        studio.camera.aboard = studio.camera.aboard.filter(|_| inside);
        studio.volumes = volumes;
        studio.events.extend(event);
        studio.record(1.0)
    };
    let [inside, outside] = [true, false].map(|inside| heard(inside, ENGINES_ONLY, None).brightness_hz());
    let gun = Some(ground_fire(HERE + Vec3::X * 150.0, true));
    let shut_out = decibels(heard(true, NO_ENGINES, gun).rms() / heard(false, NO_ENGINES, gun).rms());
    println!("engine's brightness {inside:.0} Hz inside and {outside:.0} Hz outside; a gun is {shut_out:.1} dB inside");
    assert!(inside < 0.8 * outside && shut_out < -4.0);
}
