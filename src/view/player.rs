//! What a player knows of themselves.

use glam::Vec2;
use serde::Serialize;

use super::MercenaryView;
use crate::battle::campaign::Task;
use crate::battle::{Record, Terms};
use crate::pilot::{Autopilot, Landing, WingOrder};
use crate::sim::{AircraftId, Camp, PilotId, Quarry};
use crate::terrain::AirfieldId;

/// The bots who fly on a player's wing.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Wing {
    /// The first is number two.
    pub members: Vec<AircraftId>,
    /// The last order with its tick, and how many took it.
    pub order: Option<(WingOrder, u64)>,
    pub answered: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct PlayerView {
    pub pilot: PilotId,
    /// It is the one that they fly, or the one that they last lost.
    pub aircraft: AircraftId,
    pub camp: Camp,
    pub terms: Terms,
    pub is_flying: bool,
    /// Whether they have been lost for good.
    pub is_out: bool,
    pub money: i32,
    pub profit: i32,
    pub record: Record,
    pub landing: Option<Landing>,
    /// They could take over this many more aircraft. With respawning there is no number.
    pub lives_left: Option<usize>,
    pub bombs_selected: bool,
    pub target: Option<AircraftId>,
    pub flags: Vec<Vec2>,
    pub wing: Wing,
    pub task: Option<Task>,
    pub home: Option<AirfieldId>,
    pub autopilot: Option<Autopilot>,
    pub autopilots_quarry: Option<Quarry>,
    /// Whether the autopilot has got to where it was sent, and is circling there.
    pub has_arrived: bool,
    /// Whether the autopilot has parked, and the crew is done.
    pub is_standing_by: bool,
    /// Only a war has one.
    pub mercenary: Option<MercenaryView>,
}
