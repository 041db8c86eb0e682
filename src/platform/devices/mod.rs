//! Gamepads, joysticks, throttles and pedals.
//!
//! Linux goes through evdev, because gilrs there needs libudev to build and ignores a device with no buttons,
//! such as pedals. Other systems go through gilrs.

/// It needs nothing of gilrs itself, so it is tested everywhere.
#[cfg(any(not(target_os = "linux"), feature = "gilrs", test))]
mod gilrs_codes;
#[cfg(all(target_os = "linux", not(feature = "gilrs")))]
mod with_evdev;
#[cfg(any(not(target_os = "linux"), feature = "gilrs"))]
mod with_gilrs;

use std::path::{Path, PathBuf};

use crate::app::App;
use crate::input::unique_name;

#[cfg(all(target_os = "linux", not(feature = "gilrs")))]
pub use with_evdev::Devices;
#[cfg(any(not(target_os = "linux"), feature = "gilrs"))]
pub use with_gilrs::Devices;

/// The path and the text of the player's own list of pads, in SDL's format.
fn own_mappings(config: &Path, app: &mut App) -> (PathBuf, String) {
    let path = config.join("gamecontrollerdb.txt");
    let text = super::disk().read_text(&path).unwrap_or_else(|error| {
        app.notices.complain(format!("cannot read {}: {error}", path.display()));
        None
    });
    (path, text.unwrap_or_default())
}
