//! Every way out of the game saves it first.
//!
//! A signal only asks the event loop to end, however often it comes, so it cannot cut a save short. A watchdog then
//! ends a game that does not answer. Xlib is the exception: when the display goes it ends the process from inside
//! whichever call noticed, so the game is saved from there.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};

use super::warn;
use crate::app::App;

/// The loop has this long to notice that it should end, and again for the window to close after the save.
const HUNG_AFTER: Duration = Duration::from_secs(10);
/// The save itself has longer, as a slow disk may hold it up.
const SAVE_HUNG_AFTER: Duration = Duration::from_secs(120);

static REQUESTED: AtomicBool = AtomicBool::new(false);
static SAVING: AtomicBool = AtomicBool::new(false);

pub fn is_requested() -> bool {
    REQUESTED.load(Ordering::SeqCst)
}

fn request() {
    if !REQUESTED.swap(true, Ordering::SeqCst) {
        thread::spawn(watchdog);
    }
}

fn watchdog() {
    let (mut saving, mut since) = (false, Instant::now());
    while since.elapsed() < if saving { SAVE_HUNG_AFTER } else { HUNG_AFTER } {
        thread::sleep(Duration::from_millis(50));
        if saving != SAVING.load(Ordering::SeqCst) {
            (saving, since) = (!saving, Instant::now());
        }
    }
    // Standard error may be the very thing that is stuck.
    thread::spawn(|| warn("the game has hung, and is ended as it stands"));
    thread::sleep(Duration::from_millis(200));
    // The libraries' own exit handlers might wait for whatever is hung.
    signal_hook::low_level::exit(1);
}

/// Turns a panic into an error.
pub fn catch_panic<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Err(anyhow!("{}", text.unwrap_or("a panic").split_whitespace().collect::<Vec<_>>().join(" ")))
    })
}

/// Saves the game, and leaves the process a limited time to end.
pub fn save(app: &RefCell<App>) -> Result<()> {
    SAVING.store(true, Ordering::SeqCst);
    request();
    let saved = catch_panic(|| app.try_borrow_mut()?.shut_down());
    SAVING.store(false, Ordering::SeqCst);
    if let Ok(mut app) = app.try_borrow_mut() {
        for complaint in app.notices.complaints.drain(..) {
            warn(&complaint);
        }
    }
    saved
}

#[cfg(unix)]
pub fn catch_signals() -> std::io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    thread::spawn(move || {
        for _ in &mut signals {
            request();
        }
    });
    Ok(())
}

#[cfg(windows)]
#[allow(unsafe_code, reason = "the binding to the console's control handler")]
pub fn catch_signals() -> std::io::Result<()> {
    use windows_sys::Win32::System::Console::SetConsoleCtrlHandler;

    /// When the console is closed, Windows ends the process as soon as this returns. It has its own thread.
    extern "system" fn on_control(_: u32) -> i32 {
        request();
        loop {
            thread::park();
        }
    }
    // SAFETY: the handler has the signature that Windows expects, and lasts as long as the process.
    if unsafe { SetConsoleCtrlHandler(Some(on_control), 1) } == 0 {
        Err(std::io::Error::last_os_error())
    } else {
        Ok(())
    }
}

/// The app must not be borrowed during any call to the window.
#[cfg(target_os = "linux")]
#[allow(unsafe_code, reason = "the binding to Xlib's I/O error handler")]
pub fn catch_lost_display(app: &std::rc::Rc<RefCell<App>>) {
    use std::rc::{Rc, Weak};
    use x11_dl::xlib::{Display, Xlib};

    thread_local! {
        static APP: RefCell<Option<Weak<RefCell<App>>>> = const { RefCell::new(None) };
    }
    /// Xlib ends the process if this returns.
    extern "C" fn on_lost(_: *mut Display) -> std::ffi::c_int {
        let Some(app) = APP.take() else {
            // This is a driver's thread. The game's own will save it.
            request();
            loop {
                thread::park();
            }
        };
        let saved = app.upgrade().map_or(Ok(()), |app| save(&app));
        warn("the display was lost");
        if let Err(error) = saved {
            warn(&format!("{error:#}"));
        }
        // A driver's exit handlers would call Xlib again.
        signal_hook::low_level::exit(1)
    }
    APP.set(Some(Rc::downgrade(app)));
    if let Ok(xlib) = Xlib::open() {
        // SAFETY: the handler has the signature that Xlib expects, and lasts as long as the process.
        unsafe { (xlib.XSetIOErrorHandler)(Some(on_lost)) };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_an_error_of_one_line() {
        let lost = catch_panic::<()>(|| panic!("wgpu error:\n  device {} is lost", std::hint::black_box(1)));
        assert_eq!(lost.unwrap_err().to_string(), "wgpu error: device 1 is lost");
        assert_eq!(catch_panic::<()>(|| panic!("plain")).unwrap_err().to_string(), "plain");
    }
}
