//! What a player knows of themselves.

use glam::Vec2;

use crate::battle::campaign::Task;
use crate::battle::{Record, Terms};
use crate::pilot::{Autopilot, Landing};
use crate::sim::{AircraftId, Camp, PilotId, Quarry};
use crate::terrain::AirfieldId;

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
    pub task: Option<Task>,
    pub home: Option<AirfieldId>,
    pub autopilot: Option<Autopilot>,
    pub autopilots_quarry: Option<Quarry>,
    /// Whether the autopilot has got to where it was sent, and is circling there.
    pub has_arrived: bool,
    /// Whether the autopilot has parked, and the crew is done.
    pub is_standing_by: bool,
}
