//! What one viewer may know, as plain data. The picture, the display and the sound read this and nothing else.
//!
//! A [`Snapshot`] is one tick. It shares a [`Setting`], the part that lasts, with every other tick of its battle. It
//! comes from a live session or from a recording, and nothing that shows it can tell which.

mod board;
mod cue;
mod destruction;
mod lightning;
mod people;
mod player;
mod setting;
mod snapshot;
mod war;

pub use board::{AimView, Board, ForceView, MissionView};
pub use cue::Cue;
pub use destruction::{Blaze, Grave, blast_m};
pub use lightning::Lightning;
pub use people::{Lobby, Person, Talk, Verdict};
pub use player::{PlayerView, Wing};
pub use setting::{Contest, Setting};
pub use snapshot::{Snapshot, camp_scores};
pub use war::{Attack, MercenaryView, WarView};
