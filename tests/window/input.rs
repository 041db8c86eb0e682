//! Keyboards and pointers that are not like the usual ones.

use std::thread::sleep;
use std::time::Duration;

use crate::desk::{Desk, FLIGHT, look_alike, wait_for};

/// As a VNC server does. xdotool warps the pointer instead, which makes no raw report.
const MOVE_TO: &str = "import ctypes, sys, time
xlib, xtest = ctypes.CDLL('libX11.so.6'), ctypes.CDLL('libXtst.so.6')
xlib.XOpenDisplay.restype = ctypes.c_void_p
display = ctypes.c_void_p(xlib.XOpenDisplay(None))
for y in range(int(sys.argv[1]), int(sys.argv[2]), -10):
    xtest.XTestFakeMotionEvent(display, -1, 200, y, 0)
    xlib.XSync(display, 0)
    time.sleep(0.02)";

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and Python"]
fn an_absolute_pointer_steers_the_way_that_it_moves() {
    let home = tempfile::tempdir().unwrap();
    let desk = Desk::open(home.path(), &FLIGHT.replace("--y 300", "--y 560"));
    desk.wait_for_frames(5);
    assert!(desk.sky() < 0.6);
    desk.run("python3", ["-c", MOVE_TO, "550", "540"]);
    desk.wait_for_frames(2);
    desk.run("python3", ["-c", MOVE_TO, "540", "100"]);
    let mut least = f32::MAX;
    wait_for("the nose to rise", || {
        let sky = desk.sky();
        least = least.min(sky);
        sky > 0.75
    });
    assert!(least > 0.2, "it dived first: {least}");
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and setxkbmap"]
fn keys_are_named_from_the_layout_before_any_is_pressed_and_caps_lock_can_be_escape() {
    let home = tempfile::tempdir().unwrap();
    let desk = Desk::open(home.path(), &FLIGHT.replace("--x 400 --y 300", "--x 800 --y 600"));
    desk.wait_for_frames(3);
    desk.xdotool("key h");
    let mut lists = vec![desk.still_picture()];
    for layout in ["fr", "dvorak"] {
        desk.run("setxkbmap", [layout]);
        wait_for(layout, || lists.iter().all(|it| !look_alike(it, &desk.picture())));
        lists.push(desk.still_picture());
    }
    desk.run("setxkbmap", ["us", "-option", "caps:escape"]);
    wait_for("the first list again", || look_alike(&desk.picture(), &lists[0]));
    // That is Caps Lock's keycode. The first press closes the list.
    desk.press_for("66 66", "seed 1, paused");
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and xset"]
fn a_key_that_is_held_as_the_focus_returns_answers_nothing() {
    let home = tempfile::tempdir().unwrap();
    let desk = Desk::flying(home.path(), "");
    let root = desk.xdotool("search --maxdepth 0 --name ^$");
    desk.xdotool(&format!("windowfocus {root} mousemove 700 500"));
    desk.wait_for_title("Fachoda: seed 1, paused");
    desk.xdotool("mousemove 700 500 keydown y");
    desk.on_window("windowfocus --sync");
    // The server starts to repeat a key after 660 ms.
    sleep(Duration::from_millis(1500));
    desk.xdotool("keyup y");
    desk.run("xset", ["r", "off"]);
    desk.press_for("Escape", "seed 1");
    desk.xdotool(&format!("windowfocus {root}"));
    desk.wait_for_title("Fachoda: seed 1, paused");

    // A key that goes down just after the focus comes is down already when the game asks, and is a real press.
    desk.game.signal("STOP", 1);
    desk.xdotool(&format!("windowfocus {} keydown Escape", desk.window));
    desk.game.signal("CONT", 1);
    desk.xdotool("sleep 0.1 keyup Escape");
    desk.wait_for_title("Fachoda: seed 1");
}
