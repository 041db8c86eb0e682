//! Where the game is played, and what it asks of that place.

use std::path::PathBuf;

use super::gameplay::Options;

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
