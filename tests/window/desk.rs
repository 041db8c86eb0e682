//! The game on an X server of its own.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crate::common::{fachoda, read_png};

pub const SCREEN: &str = "-screen 0 800x600x24";
/// A quiet flight in a small window.
pub const FLIGHT: &str = "--killemall --drone 0 --tank 0 --seed 1 --x 400 --y 300 --nosound";

/// Ends its process when the test ends, however it ends.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Desk {
    pub game: Running,
    pub server: Running,
    display: String,
    pub window: String,
}

/// The time is only there to end a hung test.
#[track_caller]
pub fn wait_for(what: &str, mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < Duration::from_secs(90), "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(100));
    }
}

impl Running {
    pub fn signal(&self, name: &str, times: u32) {
        let script = format!("for i in $(seq {times}); do kill -{name} {}; sleep 0.001; done", self.0.id());
        assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
    }

    /// Nothing if a signal ended it.
    #[track_caller]
    pub fn exit_code(&mut self) -> Option<i32> {
        wait_for("the process to end", || self.0.try_wait().unwrap().is_some());
        self.0.wait().unwrap().code()
    }
}

/// Whether two pictures of a paused game show the same. Its camera may have crept by a part of a pixel.
pub fn look_alike(one: &(u32, u32, Vec<u8>), other: &(u32, u32, Vec<u8>)) -> bool {
    one.2.iter().zip(&other.2).filter(|(a, b)| a.abs_diff(**b) > 120).count() < 60
}

/// What the game has written to standard error.
pub fn errors(home: &Path) -> String {
    std::fs::read_to_string(home.join("errors")).unwrap()
}

impl Desk {
    /// The game keeps its files in `home`, and finds OpenAL's settings there. `screen` has Xvfb's flags.
    pub fn launch(home: &Path, screen: &str, flags: &str, prepare: impl FnOnce(&mut Command)) -> Self {
        let mut server = Command::new("Xvfb");
        server.args(["-displayfd", "1", "-nolisten", "tcp", "-noreset"]).args(screen.split(' '));
        // It complains of every display number that is taken.
        server.stdout(Stdio::piped()).stderr(Stdio::null());
        let (mut server, mut number) = (Running(server.spawn().expect("Xvfb is not installed")), String::new());
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        let display = format!(":{}", number.trim());
        let mut game = fachoda(flags);
        game.env("DISPLAY", &display).stderr(std::fs::File::create(home.join("errors")).unwrap());
        game.envs(["HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"].map(|name| (name, home)));
        prepare(game.env("ALSOFT_DRIVERS", "wave").env("ALSOFT_CONF", home.join("openal")));
        Self { game: Running(game.spawn().unwrap()), server, display, window: String::new() }
    }

    pub fn focus(mut self) -> Self {
        wait_for("the window", || {
            self.window = self.xdotool("search --name Fachoda:");
            !self.window.is_empty()
        });
        self.on_window("windowfocus --sync");
        self
    }

    pub fn open(home: &Path, flags: &str) -> Self {
        Self::launch(home, SCREEN, flags, |_| ()).focus()
    }

    /// A second or more into [`FLIGHT`], by when losing the focus pauses it.
    pub fn flying(home: &Path, more_flags: &str) -> Self {
        let desk = Self::open(home, &format!("{FLIGHT} {more_flags}"));
        desk.wait_for_frames(12);
        desk
    }

    pub fn wait_for_frames(&self, count: u32) {
        let (mut last, mut seen) = (self.picture(), 0);
        wait_for("the picture to move", || {
            seen += u32::from(std::mem::replace(&mut last, self.picture()) != last);
            seen == count
        });
    }

    pub fn run<'a>(&self, program: &str, arguments: impl IntoIterator<Item = &'a str>) -> String {
        let output = Command::new(program).args(arguments).env("DISPLAY", &self.display).output();
        let output = output.unwrap_or_else(|_| panic!("{program} is not installed"));
        String::from_utf8_lossy(&output.stdout).trim().to_owned()
    }

    pub fn xdotool(&self, words: &str) -> String {
        self.run("xdotool", words.split(' '))
    }

    pub fn on_window(&self, words: &str) -> String {
        self.xdotool(&format!("{words} {}", self.window))
    }

    pub fn still_picture(&self) -> (u32, u32, Vec<u8>) {
        let mut last = self.picture();
        wait_for("the picture to stand still", || {
            std::thread::sleep(Duration::from_millis(700));
            std::mem::replace(&mut last, self.picture()) == last
        });
        last
    }

    #[track_caller]
    pub fn wait_for_title(&self, title: &str) {
        wait_for(title, || self.xdotool(&format!("getwindowname {}", self.window)) == title);
    }

    pub fn picture(&self) -> (u32, u32, Vec<u8>) {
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

    #[track_caller]
    pub fn press_for(&self, keys: &str, title: &str) {
        self.xdotool(&format!("key {keys}"));
        self.wait_for_title(&format!("Fachoda: {title}"));
    }

    pub fn quit(mut self) {
        self.xdotool("key y");
        assert_eq!(self.game.exit_code(), Some(0));
    }

    /// The share of the picture that is blue sky.
    pub fn sky(&self) -> f32 {
        let bytes = self.picture().2;
        bytes.chunks(3).filter(|it| i32::from(it[2]) > i32::from(it[0]) + 50 && it[2] > 170).count() as f32 * 3.0
            / bytes.len() as f32
    }
}
