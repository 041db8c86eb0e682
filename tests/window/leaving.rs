//! The ways out that the player is not asked about.

use std::fs;
use std::path::Path;
use std::process::Stdio;

use crate::common::fachoda;
use crate::desk::{Desk, FLIGHT, SCREEN, errors};

#[track_caller]
fn assert_saved(home: &Path, how: &str) {
    let saves: Vec<_> = fs::read_dir(home.join("fachoda/saves")).into_iter().flatten().flatten().collect();
    let whole = saves.iter().all(|it| fachoda("check").arg(it.path()).output().unwrap().status.success());
    assert!(!saves.is_empty() && whole, "{how}: {saves:?} {}", errors(home));
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn a_signal_saves_the_game_however_often_it_comes_and_with_nobody_to_tell() {
    for signal in ["HUP", "TERM", "QUIT"] {
        let home = tempfile::tempdir().unwrap();
        let flags = FLIGHT.replace("--drone 0", "--drone 90").replace("--nosound", "--presenter softbuffer");
        let mut desk = Desk::launch(home.path(), SCREEN, &flags, |game| _ = game.stderr(Stdio::piped()));
        drop(desk.game.0.stderr.take());
        let mut desk = desk.focus();
        desk.wait_for_frames(3);
        desk.game.signal(signal, 30);
        assert_eq!(desk.game.exit_code(), Some(0), "{signal}");
        assert_saved(home.path(), signal);
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and Mesa's Vulkan drivers"]
fn losing_the_display_or_the_window_saves_the_game() {
    for presenter in ["softbuffer", "pixels"] {
        for how in ["the server ends", "windowkill", "windowclose"] {
            let home = tempfile::tempdir().unwrap();
            let mut desk = Desk::open(home.path(), &format!("{FLIGHT} --presenter {presenter}"));
            desk.wait_for_frames(3);
            if how == "the server ends" {
                desk.server.0.kill().unwrap();
            } else {
                desk.on_window(how);
            }
            let code = desk.game.exit_code();
            assert!(code == Some(1) || (how == "windowclose" && code == Some(0)), "{presenter}, {how}: {code:?}");
            assert_saved(home.path(), &format!("{presenter}, {how}"));
        }
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn a_save_that_fails_makes_the_exit_code_1() {
    let home = tempfile::tempdir().unwrap();
    fs::create_dir(home.path().join("fachoda")).unwrap();
    fs::write(home.path().join("fachoda/saves"), "not a folder").unwrap();
    let mut desk = Desk::flying(home.path(), "");
    desk.game.signal("TERM", 1);
    assert_eq!(desk.game.exit_code(), Some(1));
    assert!(errors(home.path()).contains("saves"), "{}", errors(home.path()));
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn a_game_that_hangs_on_a_frozen_display_can_still_be_stopped() {
    let home = tempfile::tempdir().unwrap();
    let mut desk = Desk::flying(home.path(), "");
    desk.server.signal("STOP", 1);
    desk.game.signal("TERM", 1);
    assert_eq!(desk.game.exit_code(), Some(1));
    assert!(errors(home.path()).contains("hung"), "{}", errors(home.path()));
}
