//! Where the game is played, and what it asks of that place.

use std::path::PathBuf;

use super::gameplay::Options;
use crate::input::{Bindings, Button, Kind};

/// A page leaves these keys to the browser, with whatever is pressed while Ctrl or Alt is held. The usual controls on
/// them all have another.
const BROWSERS_KEYS: [&str; 7] = ["f5", "f11", "f12", "left ctrl", "right ctrl", "left alt", "right alt"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Venue {
    Desktop,
    /// A page cannot quit or host, and its files are out of the player's reach until they are downloaded.
    Browser,
}

#[cfg_attr(not(target_family = "wasm"), allow(dead_code, reason = "a desktop reads only the first two"))]
pub enum Errand {
    Copy(String),
    Paste,
    /// The rest are asked only of a browser.
    CopyLinkTo(Box<Options>),
    CopyInvitationLink(String),
    Download(PathBuf),
    /// It is downloaded, and not kept.
    HandOver(PathBuf),
    PickFile,
}

impl Venue {
    /// Takes the controls off the keys that never reach the game here.
    pub(super) fn reserve_keys(self, keys: &mut Bindings) {
        for key in BROWSERS_KEYS.into_iter().filter(|_| self == Self::Browser) {
            keys.take(Kind::Usual, &Button::Named(key));
        }
    }
}
