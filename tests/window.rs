//! The real window, on a display of its own, driven with real key presses. `scripts/test` runs these.

#![cfg(all(feature = "window", target_os = "linux"))]

mod common;

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use common::{fachoda, read_png};

/// Ends its process when the test ends, however it ends.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

struct Desk {
    game: Running,
    _server: Running,
    display: String,
    window: String,
}

/// The time is only there to end a hung test.
#[track_caller]
fn wait_for(what: &str, mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < Duration::from_secs(90), "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(100));
    }
}

impl Desk {
    fn open(flags: &str) -> Self {
        let mut server = Command::new("Xvfb");
        server
            .args(["-displayfd", "1", "-screen", "0", "800x600x24", "-nolisten", "tcp", "-noreset"])
            .stdout(Stdio::piped());
        let (mut server, mut number) = (Running(server.spawn().expect("Xvfb is not installed")), String::new());
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        let display = format!(":{}", number.trim());
        let game = Running(fachoda(flags).env("DISPLAY", &display).spawn().unwrap());
        let mut desk = Self { game, _server: server, display, window: String::new() };
        wait_for("the window", || {
            desk.window = desk.xdotool("search --name Fachoda:");
            !desk.window.is_empty()
        });
        desk.xdotool(&format!("windowfocus --sync {}", desk.window));
        desk
    }

    fn xdotool(&self, words: &str) -> String {
        let output = Command::new("xdotool")
            .args(words.split(' '))
            .env("DISPLAY", &self.display)
            .output()
            .expect("xdotool is not installed");
        String::from_utf8_lossy(&output.stdout).trim().to_owned()
    }

    #[track_caller]
    fn wait_for_title(&self, title: &str) {
        wait_for(title, || self.xdotool(&format!("getwindowname {}", self.window)) == title);
    }

    fn picture(&self) -> (u32, u32, Vec<u8>) {
        let file = tempfile::NamedTempFile::new().unwrap();
        let target = format!("png24:{}", file.path().display());
        assert!(
            Command::new("import")
                .args(["-silent", "-window", &self.window, &target])
                .env("DISPLAY", &self.display)
                .status()
                .unwrap()
                .success()
        );
        read_png(file.path())
    }

    /// The share of the picture that is blue sky.
    fn sky(&self) -> f32 {
        let bytes = self.picture().2;
        bytes.chunks(3).filter(|it| i32::from(it[2]) > i32::from(it[0]) + 50 && it[2] > 170).count() as f32 * 3.0
            / bytes.len() as f32
    }
}

fn fly_pause_resize_and_quit(presenter: &str) {
    let mut desk = Desk::open(&format!("--killemall --drone 0 --seed 1 x 400 y 300 --presenter {presenter}"));
    wait_for("sky over land", || (0.2..0.6).contains(&desk.sky()));

    wait_for("the mouse to raise the nose", || {
        desk.xdotool("mousemove_relative -- 0 -25");
        desk.sky() > 0.75
    });
    desk.xdotool("key p");
    desk.wait_for_title("Fachoda: seed 1, autopilot");
    wait_for("the autopilot to level off", || desk.sky() < 0.6);

    desk.xdotool("key Escape");
    desk.wait_for_title("Fachoda: seed 1, paused");
    wait_for("the picture to stand still", || desk.picture() == desk.picture());
    // Many sizes, so that some arrive in the middle of a frame.
    for width in (401..=701).step_by(20) {
        desk.xdotool(&format!("windowsize {} {width} 333", desk.window));
    }
    wait_for("the picture to fill the new size", || {
        let (width, height, bytes) = desk.picture();
        (width, height) == (701, 333) && bytes.last_chunk() != Some(&[0; 3])
    });

    desk.xdotool("key Return");
    desk.wait_for_title("Fachoda: seed 2");
    // Rolling with the throttle closed brings the aircraft down.
    desk.xdotool("key x keydown z keydown d keydown w");
    desk.wait_for_title("Fachoda: seed 2, battle over");
    desk.xdotool("keyup w keyup d keyup z key y");
    wait_for("the game to end", || desk.game.0.try_wait().unwrap().is_some());
    assert!(desk.game.0.wait().unwrap().success());
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn window_through_softbuffer_when_there_is_no_graphics_card() {
    fly_pause_resize_and_quit("auto");
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and Mesa's Vulkan drivers"]
fn window_through_pixels() {
    fly_pause_resize_and_quit("pixels");
}
