//! What the page and the game say to each other. `bindings/web/page/messages.d.ts` has the same in TypeScript.
#![allow(missing_docs, reason = "only `bindings/web` uses these")]

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Start {
    /// It is the address without its query and its hash.
    pub page: String,
    pub flags: Vec<(String, String)>,
    /// These are all that is stored, in the order of their paths and offsets.
    pub pieces: Vec<Piece>,
    /// It becomes the player's key, if they have none yet.
    pub secret: [u8; 32],
    /// It is a random whole number.
    pub chance: f64,
    pub prefers_french: bool,
    pub has_transport: bool,
}

/// A recording grows, so a file is stored in pieces. The first of them replaces the whole file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Piece {
    pub path: PathBuf,
    pub offset: u32,
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
    /// It is in milliseconds since 1970.
    pub written_ms: f64,
}

/// The size is in the screen's own pixels, of which `density` go to one of the page's.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    pub width: u32,
    pub height: u32,
    pub density: f32,
}

#[derive(Debug, Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Gesture {
    /// `code` names the key's place, and `key` is what it types.
    Key {
        code: String,
        key: String,
        is_down: bool,
        is_repeat: bool,
        is_shifted: bool,
    },
    Button {
        button: u8,
        is_down: bool,
    },
    /// These are shares of the window.
    Pointer {
        x: f32,
        y: f32,
    },
    Motion {
        right: f32,
        down: f32,
    },
    Wheel {
        down: f32,
        is_in_lines: bool,
    },
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Pad {
    pub index: u32,
    pub name: String,
    /// Whether the browser has laid it out as the standard gamepad.
    pub is_standard: bool,
    pub buttons: Vec<bool>,
    pub axes: Vec<f32>,
}

#[derive(Debug, Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum WireNews {
    Datagram {
        #[serde(with = "serde_bytes")]
        bytes: Vec<u8>,
    },
    Stream {
        #[serde(with = "serde_bytes")]
        bytes: Vec<u8>,
    },
    Unreached,
    Closed,
}

#[derive(Debug, Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Event {
    Hand {
        gesture: Gesture,
    },
    Pads {
        pads: Vec<Pad>,
    },
    /// The browser has let go of the pointer, unasked.
    PointerFreed,
    Focus {
        focused: bool,
    },
    Resized,
    FullScreen {
        is_on: bool,
    },
    Hidden,
    /// Nothing follows this but the taking of requests.
    Leaving,
    Pasted {
        text: String,
    },
    NoClipboard {
        reason: String,
    },
    Dropped {
        name: String,
        #[serde(with = "serde_bytes")]
        bytes: Vec<u8>,
    },
    NotStored {
        paths: Vec<PathBuf>,
        is_full: bool,
    },
    Sounds {
        #[serde(with = "serde_bytes")]
        zip: Vec<u8>,
    },
    NoSounds {
        reason: String,
    },
    Wire {
        wire: u32,
        news: WireNews,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Request {
    Show {
        title: String,
        wants_mouse: bool,
        fullscreen: bool,
        is_french: bool,
    },
    /// All of it is done or none.
    Store {
        removed: Vec<PathBuf>,
        pieces: Vec<Piece>,
    },
    Copy {
        text: String,
    },
    Paste,
    PickFile,
    Download {
        name: String,
        #[serde(with = "serde_bytes")]
        bytes: Vec<u8>,
    },
    Connect {
        wire: u32,
        url: String,
        #[serde(with = "serde_bytes")]
        fingerprint: Vec<u8>,
    },
    Send {
        wire: u32,
        is_datagram: bool,
        #[serde(with = "serde_bytes")]
        bytes: Vec<u8>,
    },
    HangUp {
        wire: u32,
    },
}
