//! Windows and macOS.

use std::sync::Arc;

use winit::window::Window;

use super::Desktop;
use crate::input::Legends;

#[cfg(windows)]
#[allow(unsafe_code, reason = "the binding to Windows")]
mod windows {
    // SAFETY: these take and give only numbers.
    #[link(name = "user32")]
    #[link(name = "kernel32")]
    unsafe extern "system" {
        pub safe fn MapVirtualKeyW(code: u32, mapping: u32) -> u32;
        pub safe fn SetThreadExecutionState(flags: u32) -> u32;
    }
}

pub struct Other {
    window: Arc<Window>,
    /// The system's own program for keeping the screen awake.
    #[cfg(not(windows))]
    caffeinate: Option<std::process::Child>,
}

impl Other {
    pub fn new(window: &Arc<Window>) -> Self {
        Self {
            window: Arc::clone(window),
            #[cfg(not(windows))]
            caffeinate: None,
        }
    }
}

impl Desktop for Other {
    #[cfg(windows)]
    fn legends(&mut self) -> Option<Legends> {
        use windows::MapVirtualKeyW;
        const SCAN_CODE_TO_KEY: u32 = 1;
        const KEY_TO_CHARACTER: u32 = 2;
        // The bits above the character mark a dead key.
        let typed = |code| MapVirtualKeyW(MapVirtualKeyW(code, SCAN_CODE_TO_KEY), KEY_TO_CHARACTER) & 0xffff;
        Some(Legends::read(|code| char::from_u32(typed(code))))
    }

    #[cfg(not(windows))]
    fn legends(&mut self) -> Option<Legends> {
        None
    }

    #[cfg(windows)]
    fn keep_awake(&mut self, awake: bool) {
        const DISPLAY_REQUIRED: u32 = 2;
        if awake {
            windows::SetThreadExecutionState(DISPLAY_REQUIRED);
        }
    }

    #[cfg(not(windows))]
    fn keep_awake(&mut self, awake: bool) {
        if awake && self.caffeinate.is_none() {
            // With -w it ends when the game does.
            let mut command = std::process::Command::new("/usr/bin/caffeinate");
            self.caffeinate = command.args(["-d", "-w", &std::process::id().to_string()]).spawn().ok();
        } else if !awake && let Some(mut child) = self.caffeinate.take() {
            let _ = child.kill().and_then(|()| child.wait());
        }
    }

    fn is_put_away(&self) -> bool {
        self.window.is_minimized() == Some(true)
    }
}
