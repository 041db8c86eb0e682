//! Notices when the system's sound devices change, which OpenAL does not follow by itself.
//!
//! Listing the devices asks the sound server and can take longer than a frame, so it has a thread of its own.

use std::ffi::CStr;
use std::ptr::null_mut;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::library::{Core, OpenAl};
use super::text_at;
use crate::audio::device::Change;

const LOOK_EVERY: Duration = Duration::from_secs(2);
const ALC_DEFAULT_ALL_DEVICES_SPECIFIER: i32 = 0x1012;
const ALC_ALL_DEVICES_SPECIFIER: i32 = 0x1013;

pub struct Watcher {
    changes: Receiver<Change>,
    /// The thread ends when the sender is dropped.
    thread: Option<(Sender<()>, JoinHandle<()>)>,
}

/// The default device's name, and how many devices there are.
fn look(al: &Core) -> (String, usize) {
    // SAFETY: no device is needed for these. The list is of strings that each end in a zero, up to an empty one, and
    // it lasts until it is asked for again, which only this thread does.
    unsafe {
        // Asking for the list is also what brings the default up to date.
        let (mut name, mut count) = ((al.alcGetString)(null_mut(), ALC_ALL_DEVICES_SPECIFIER), 0);
        while !name.is_null() && *name != 0 {
            name = name.add(CStr::from_ptr(name).count_bytes() + 1);
            count += 1;
        }
        (text_at((al.alcGetString)(null_mut(), ALC_DEFAULT_ALL_DEVICES_SPECIFIER)), count)
    }
}

impl Watcher {
    /// Fails if there is no OpenAL.
    pub fn start() -> Result<Self, String> {
        let al = &OpenAl::shared()?.core;
        let ((report, changes), (stop, stopped)) = (channel(), channel());
        let mut before = look(al);
        let thread = thread::spawn(move || {
            while stopped.recv_timeout(LOOK_EVERY) == Err(RecvTimeoutError::Timeout) {
                let now = look(al);
                if now != before {
                    // Nobody listens once the game is ending.
                    let _ = report.send(if now.0 == before.0 { Change::List } else { Change::Default });
                }
                before = now;
            }
        });
        Ok(Self { changes, thread: Some((stop, thread)) })
    }

    /// The greatest since the last call.
    pub fn change(&self) -> Option<Change> {
        self.changes.try_iter().max()
    }
}

impl Drop for Watcher {
    /// OpenAL frees its lists as the process ends, so the thread must not be in the middle of a look.
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.thread.take() {
            drop(stop);
            let _ = thread.join();
        }
    }
}
