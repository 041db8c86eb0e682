//! The real window, on a display of its own, driven with real key presses. `scripts/test` runs these.

#![cfg(all(feature = "window", target_os = "linux"))]

#[path = "../common/mod.rs"]
mod common;
mod desk;
mod input;
mod leaving;
mod resting;
mod screens;

use common::fachoda;
use desk::{Desk, wait_for};

fn from_the_menu_to_a_resumed_game(presenter: &str) {
    let home = tempfile::tempdir().unwrap();
    let flags = format!("--drone 0 --tank 0 --seed 1 x 400 y 300 --nosound --presenter {presenter}");
    let desk = Desk::open(home.path(), &flags);
    desk.wait_for_title("Fachoda: menu");
    desk.xdotool(&format!("mousemove --window {} 124 82 click 1", desk.window));
    desk.wait_for_title("Fachoda: seed 1");
    wait_for("sky over land", || (0.2..0.6).contains(&desk.sky()));

    wait_for("the mouse to raise the nose", || {
        desk.xdotool("mousemove_relative -- 0 -25");
        desk.sky() > 0.75
    });
    desk.press_for("p", "seed 1, autopilot");
    wait_for("the autopilot to level off", || desk.sky() < 0.6);

    desk.press_for("Escape", "seed 1, paused");
    wait_for("the picture to stand still", || desk.picture() == desk.picture());
    // Many sizes, so that some arrive in the middle of a frame.
    for width in (401..=701).step_by(20) {
        desk.xdotool(&format!("windowsize {} {width} 333", desk.window));
    }
    wait_for("the picture to fill the new size", || {
        let (width, height, bytes) = desk.picture();
        (width, height) == (701, 333) && bytes.last_chunk() != Some(&[0; 3])
    });

    let has_save = |name: &str| home.path().join("fachoda/saves").join(name).exists();
    desk.xdotool("key Down Return");
    wait_for("the save", || has_save("saved.save"));
    let _ = std::fs::remove_file(home.path().join("fachoda/saves/battle-auto.save"));
    desk.quit();
    assert!(has_save("battle-auto.save"), "quitting saves too");

    let desk = Desk::open(home.path(), &flags.replace("seed 1", "seed 9"));
    desk.wait_for_title("Fachoda: menu");
    desk.press_for("Right Up Return", "Continue");
    desk.press_for("Return", "seed 1, paused");
    desk.press_for("Return", "seed 1, autopilot");
    desk.press_for("F12 y", "seed 1, battle over");
    desk.quit();
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn window_through_softbuffer_when_there_is_no_graphics_card() {
    from_the_menu_to_a_resumed_game("auto");
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and Mesa's Vulkan drivers"]
fn window_through_pixels() {
    from_the_menu_to_a_resumed_game("pixels");
}

#[test]
#[ignore = "needs Xvfb, xdotool and OpenAL"]
fn the_window_is_heard_and_plays_on_with_no_sound_device() {
    let home = tempfile::tempdir().unwrap();
    let (tape, play) = (home.path().join("tape.wav"), |long_enough: &dyn Fn() -> bool| {
        let desk = Desk::open(home.path(), "-killemAll drone 8 x 320 y 240 seed 1");
        wait_for("some sound", long_enough);
        desk.press_for("Escape", "seed 1, paused");
        desk.quit();
        let errors = std::fs::read_to_string(home.path().join("errors")).unwrap();
        errors.lines().filter(|it| it.starts_with("fachoda:")).map(str::to_owned).collect::<Vec<_>>()
    });
    let errors = play(&|| true);
    assert!(errors.len() == 1 && errors[0].contains("sound"), "{errors:?}");

    let settings = format!("[general]\nsample-type = int16\nchannels = stereo\n[wave]\nfile = {}\n", tape.display());
    std::fs::write(home.path().join("openal"), settings).unwrap();
    // The file's own header is finished only as the game ends.
    let samples = || -> Vec<f32> {
        let bytes = std::fs::read(&tape).unwrap_or_default();
        bytes.as_chunks().0.iter().skip(100).map(|&it| f32::from(i16::from_le_bytes(it)) / 32768.0).collect()
    };
    assert_eq!(play(&|| samples().iter().filter(|it| it.abs() > 0.02).count() > 100_000), [""; 0]);
    let peak = samples().into_iter().map(f32::abs).fold(0.0, f32::max);
    assert!((0.05..0.99).contains(&peak), "{peak}");
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn ctrl_c_saves_the_game_and_finishes_its_recording_which_then_plays() {
    let home = tempfile::tempdir().unwrap();
    let recording = home.path().join("a.rec");
    let flags =
        format!("--killemall --seed 3 --x 400 --nosound --presenter softbuffer --record {}", recording.display());
    let mut desk = Desk::open(home.path(), &flags);
    wait_for("the recording", || recording.exists());
    desk.game.signal("INT", 1);
    assert_eq!(desk.game.exit_code(), Some(0));
    for file in ["a.rec", "fachoda/recordings/last-flight.rec", "fachoda/saves/battle-auto.save"] {
        assert!(fachoda("check").arg(home.path().join(file)).status().unwrap().success(), "{file}");
    }
    let desk =
        Desk::open(home.path(), &format!("replay {} --x 400 --nosound --presenter softbuffer", recording.display()));
    desk.wait_for_title("Fachoda: seed 3, replay");
    wait_for("the sky", || desk.sky() > 0.1);
    desk.press_for("Escape", "seed 3, paused");
    desk.quit();
}
