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

pub use autosave::Autosave;
pub use files::{Encoded, Entry, FORMAT, Opened, files, list};
pub use game::{Extras, Resumed};
pub use provenance::{Mismatch, Provenance, digest_of};
pub use summary::Kind;

#[cfg(test)]
mod tests;
