//! What a viewer may know.

pub mod snapshot;

pub use snapshot::{AircraftView, Snapshot};
