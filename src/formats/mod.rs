//! What the game keeps between runs: saves, recordings and records, and the export to Tacview.
//!
//! Each format is a versioned schema, whose types are in `schema` and are not the live ones. Every file is replaced
//! all at once. One that is damaged, or from a newer game, is never written over.

mod packing;
pub mod recording;
pub mod records;
pub mod save;
pub mod schema;
mod storage;

pub use storage::{Draft, Folders, Lock, Pending, Readable, Storage, numbered, numbered_after};

#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
