//! A game that is paused or cannot be seen.

use std::thread::sleep;
use std::time::Duration;

use crate::desk::{Desk, look_alike, wait_for};

/// Waits for two seconds in which all its threads use under a twentieth of a core. A busy machine only makes that easier.
#[track_caller]
fn wait_for_rest(desk: &Desk) {
    let hundredths = || -> u64 {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", desk.game.0.id())).unwrap();
        stat.split(' ').skip(13).take(2).map(|it| it.parse::<u64>().unwrap()).sum()
    };
    wait_for("the game to rest", || {
        let before = hundredths();
        sleep(Duration::from_secs(2));
        hundredths() - before < 10
    });
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn hiding_a_flight_pauses_it_and_a_paused_picture_is_painted_only_when_it_must_be() {
    let home = tempfile::tempdir().unwrap();
    let desk = Desk::flying(home.path(), "");
    desk.on_window("windowunmap --sync");
    desk.wait_for_title("Fachoda: seed 1, paused");
    // Over the menu, the pointer would choose a line each time that the window came back.
    desk.xdotool("mousemove 700 500");
    desk.on_window("windowmap --sync");
    wait_for("the picture to come back", || desk.picture().2.iter().any(|&it| it > 200));
    let paused = desk.still_picture();
    wait_for_rest(&desk);

    desk.on_window("windowunmap --sync");
    desk.on_window("windowmap --sync");
    wait_for("the same picture to come back", || look_alike(&desk.picture(), &paused));
    desk.on_window("windowfocus --sync");
    let paused = desk.still_picture();
    wait_for_rest(&desk);
    desk.xdotool("key Down");
    wait_for("the key to show", || desk.picture() != paused);
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn a_spectators_battle_and_the_menus_wait_while_they_are_hidden() {
    for flags in ["--spectate --drone 90", ""] {
        let home = tempfile::tempdir().unwrap();
        let desk = Desk::open(home.path(), &format!("--x 400 --seed 1 {flags}"));
        desk.on_window("windowunmap --sync");
        wait_for_rest(&desk);
        desk.on_window("windowmap --sync");
        desk.wait_for_frames(3);
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and xprintidle"]
fn the_screen_is_kept_awake_in_flight_and_may_sleep_in_a_pause() {
    let home = tempfile::tempdir().unwrap();
    let desk = Desk::flying(home.path(), "");
    let idle_ms = || desk.run("xprintidle", []).parse::<u64>().unwrap();
    let mut before = idle_ms();
    wait_for("the idle timer to be put back", || std::mem::replace(&mut before, idle_ms()) > before);
    desk.press_for("Escape", "seed 1, paused");
    wait_for("the idle timer to run on", || idle_ms() > 2000);
}
