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
use std::sync::Arc;

use crate::app::App;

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

/// A second device of the same make gets a number, so that each can have its own job.
fn unique_name<'a>(name: &str, others: impl Iterator<Item = &'a Arc<str>> + Clone) -> Arc<str> {
    let name = name
        .split(|it: char| it.is_whitespace() || it.is_control())
        .filter(|it| !it.is_empty())
        .collect::<Vec<_>>()
        .join(" ");
    let mut names = (1..).map(|number| if number == 1 { name.clone() } else { format!("{name} #{number}") });
    names.find(|name| others.clone().all(|it| **it != **name)).unwrap_or_default().into()
}
