//! What the game needs of the desktop and winit does not offer: the keyboard's layout, keeping the screen awake, and
//! whether the window is on the screen at all.

#[cfg(not(target_os = "linux"))]
mod other;
#[cfg(target_os = "linux")]
mod wayland;
#[cfg(target_os = "linux")]
pub mod x11;

use std::sync::Arc;

use winit::window::Window;

use crate::input::Legends;

/// Each of these is called a few times a second. None is worth ending the game for, so failures are passed over.
pub trait Desktop {
    /// Gives nothing if the layout cannot be read.
    fn legends(&mut self) -> Option<Legends>;

    fn keep_awake(&mut self, awake: bool);

    /// Whether the window is minimised, or on a workspace that is not shown.
    fn is_put_away(&self) -> bool;
}

#[cfg(target_os = "linux")]
pub fn connect(window: &Arc<Window>) -> Option<Box<dyn Desktop>> {
    match x11::X11::connect(window) {
        Some(x11) => Some(Box::new(x11)),
        None => Some(Box::new(wayland::Wayland::connect(window)?)),
    }
}

#[cfg(not(target_os = "linux"))]
pub fn connect(window: &Arc<Window>) -> Option<Box<dyn Desktop>> {
    Some(Box::new(other::Other::new(window)))
}

/// XKB numbers the keys from this far above the kernel's codes.
#[cfg(target_os = "linux")]
const XKB_OFFSET: u32 = 8;

/// What is printed on a key that has this keysym.
#[cfg(target_os = "linux")]
fn printed(keysym: u32) -> Option<char> {
    use xkeysym::key;
    match keysym {
        key::dead_grave => Some('`'),
        key::dead_acute => Some('´'),
        key::dead_circumflex => Some('^'),
        key::dead_tilde => Some('~'),
        key::dead_diaeresis => Some('¨'),
        key::dead_cedilla => Some('¸'),
        _ => xkeysym::Keysym::new(keysym).key_char(),
    }
}
