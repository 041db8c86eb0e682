//! Saved games.
//!
//! A file is the line `fachoda save VERSION`, and then one gzip stream, whose checksum shows any damage. The stream
//! holds MessagePack values: a [`Summary`], the game with its whole world, the version of the bots' working memory,
//! and that memory.

mod autosave;
mod files;
mod game;
mod memory;
mod provenance;
mod summary;
mod v1;
mod v2;

pub use autosave::Autosave;
pub use files::{EXTENSION, Encoded, Entry, FORMAT, Opened, files, folder, list};
pub use game::Resumed;
pub use provenance::{Mismatch, Provenance, digest_of};
pub use summary::Kind;
pub use v2::Extras;

#[cfg(test)]
pub use files::Slot;

#[cfg(test)]
mod tests;
