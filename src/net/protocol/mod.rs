//! All that a client and a server say to each other, in postcard's encoding.
//!
//! The types are the format, as those of saves are, and whatever names a thing is checked as it is loaded. Raise
//! [`VERSION`] with any change to them, to the rows, or to the flight model.

mod down;
mod up;

use anyhow::{Result, anyhow};
use serde::Serialize;
use serde::de::DeserializeOwned;

pub use down::{Census, Header, Part, Refusal, Seat, Shot, Tidings, Update, Welcome};
pub use up::{Deed, Hello, Input, Inputs, Introduction, Release, Request};

use crate::assets::Content;
use crate::formats::save::Provenance;

pub const VERSION: u32 = 1;
/// A snapshot is sent once in this many ticks.
pub const SNAPSHOT_TICKS: u64 = 3;
/// A client acknowledges its newest snapshot, and each of this many before it.
pub const ACKNOWLEDGED: u64 = 32;
pub const LONGEST_CHAT: usize = 160;
/// These two are in bytes. Only a hello that lists hundreds of aircraft comes near the first.
pub const LONGEST_REQUEST: usize = 16 << 10;
pub const LONGEST_TIDINGS: usize = 1 << 20;

pub fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(message).expect("every message has a known length")
}

/// Returns the bytes that follow it too.
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<(T, &[u8])> {
    postcard::take_from_bytes(bytes).map_err(|error| anyhow!("a message is garbled ({error})"))
}

/// Lists the user's files that change how things fly and fight, each with its digest.
pub fn figures_of(content: &Content) -> Vec<(String, u64)> {
    Provenance::of(content, |_| true).files
}
