//! X servers that are not like the usual one.

use crate::desk::{Desk, FLIGHT, errors, wait_for};

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn screens_of_16_and_30_bits_show_the_sky_in_blue() {
    for depth in [16, 30] {
        let (home, screen) = (tempfile::tempdir().unwrap(), format!("-screen 0 800x600x{depth}"));
        // An odd width makes the rows of a 16-bit picture need padding.
        let desk = Desk::launch(home.path(), &screen, &FLIGHT.replace("400", "401"), |_| ()).focus();
        wait_for("sky over land", || (0.2..0.6).contains(&desk.sky()));
        assert!(!errors(home.path()).contains("panic"), "{}", errors(home.path()));
    }
}

#[test]
#[ignore = "needs Xvfb and Mesa's Vulkan drivers"]
fn a_presenter_that_cannot_start_says_what_to_try() {
    let home = tempfile::tempdir().unwrap();
    let mut desk = Desk::launch(home.path(), "-screen 0 800x600x30", &format!("{FLIGHT} --presenter pixels"), |_| ());
    assert_eq!(desk.game.exit_code(), Some(1));
    let errors = errors(home.path());
    assert!(errors.contains("try --presenter softbuffer") && !errors.contains("panic"), "{errors}");
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn a_frame_too_large_for_one_request_is_shown_without_shared_memory() {
    let home = tempfile::tempdir().unwrap();
    let flags = FLIGHT.replace("--x 400 --y 300", "--x 2600 --y 1700");
    let desk = Desk::launch(home.path(), "-screen 0 2600x1700x24 -extension MIT-SHM", &flags, |_| ()).focus();
    wait_for("the frame's last row", || desk.picture().2.last_chunk() != Some(&[0; 3]));
}
