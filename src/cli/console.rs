//! What the host of a server with no display types, and the signals that stop a server or a client.

use std::io::{self, BufRead, Read};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};

use crate::assets::text_file::{decode, plain_line};

pub const HELP: &str = "type who, say TEXT, kick NAME, next or quit";
const LONGEST_LINE: usize = 1000;

#[derive(Debug, PartialEq)]
pub enum Order {
    Who,
    Say(String),
    Kick(String),
    Next,
    Quit,
    Unknown,
}

impl Order {
    /// A blank line is none.
    fn of(line: &str) -> Option<Self> {
        let line = plain_line(line, LONGEST_LINE);
        let (verb, rest) = line.split_once(' ').unwrap_or((&line, ""));
        Some(match (verb.to_lowercase().as_str(), rest) {
            ("", _) => return None,
            ("who", "") => Self::Who,
            ("next", "") => Self::Next,
            ("quit", "") => Self::Quit,
            (_, "") => Self::Unknown,
            ("say", _) => Self::Say(rest.to_owned()),
            ("kick", _) => Self::Kick(rest.to_owned()),
            _ => Self::Unknown,
        })
    }
}

/// Returns a test of whether the process has been asked to stop. Asked twice, it stops at once.
pub fn catch_signals() -> io::Result<impl Fn() -> bool> {
    let is_stopped = Arc::new(AtomicBool::new(false));
    signal_hook::flag::register_conditional_shutdown(SIGINT, 1, is_stopped.clone())?;
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, is_stopped.clone())?;
    }
    Ok(move || is_stopped.load(Ordering::Relaxed))
}

/// The end of the input stops nothing, as a service has none.
pub fn listen() -> mpsc::Receiver<Order> {
    #[cfg(unix)]
    #[allow(unsafe_code, reason = "the binding to signal")]
    // SAFETY: ignoring a signal runs no handler. A server in the background would be stopped for reading its terminal.
    unsafe {
        libc::signal(libc::SIGTTIN, libc::SIG_IGN)
    };
    let (orders, heard) = mpsc::sync_channel(4);
    std::thread::spawn(move || {
        loop {
            let mut line = Vec::new();
            match io::stdin().lock().take(LONGEST_LINE as u64).read_until(b'\n', &mut line) {
                Ok(0) => return,
                Ok(_) => drop(Order::of(&decode(&line)).map(|it| orders.send(it))),
                // It is in the background, and may be brought back.
                Err(_) => std::thread::sleep(Duration::from_secs(1)),
            }
        }
    });
    heard
}
