//! Who knows what. Pilots' observations and players' views both ask here, so that nobody knows more than the rest.

use glam::{IVec2, Vec2};

use super::aircraft::Aircraft;
use super::command::Radio;
use super::economy::Bounty;
use super::ids::Camp;
use super::situation::Situation;

/// An enemy is on the map within this distance of any friend, or of a friendly airfield.
const SIGHT_M: f32 = 4000.0;
/// One lookout stands for all those in a square this wide, or a large battle would take too long to ask.
const LOOKOUT_CELL_M: f32 = 400.0;

/// Only an aircraft's own camp hears its radio.
#[inline]
pub fn radio_heard(listener: Camp, speaker: &Aircraft) -> Radio {
    if speaker.camp == listener { speaker.controls.radio } else { Radio::Quiet }
}

/// A bounty is known only to the camp that offers it.
pub fn bounties_heard(listener: Camp, bounties: &[Bounty]) -> impl Iterator<Item = &Bounty> {
    bounties.iter().filter(move |it| it.camp == listener)
}

/// The places from which one camp watches the map.
pub struct Lookouts {
    camp: Camp,
    cells: Vec<[i32; 2]>,
}

impl Lookouts {
    pub fn of(camp: Camp, situation: &impl Situation) -> Self {
        let aircraft = situation.living().filter(|it| it.camp == camp).map(|it| it.pose.position);
        let vehicles = situation.vehicles().filter(|it| it.camp == camp && it.stands()).map(|it| it.position);
        let places = aircraft.chain(vehicles).chain(situation.homes(camp).map(|it| it.centre));
        let mut cells: Vec<_> =
            places.map(|it| (it.truncate() / LOOKOUT_CELL_M).round().as_ivec2().to_array()).collect();
        cells.sort_unstable();
        cells.dedup();
        Self { camp, cells }
    }

    /// Whether they know of something of this `camp` at this `place`.
    pub fn know_of(&self, camp: Camp, place: Vec2) -> bool {
        let sees = |&cell: &[i32; 2]| {
            (IVec2::from(cell).as_vec2() * LOOKOUT_CELL_M).distance_squared(place) < SIGHT_M * SIGHT_M
        };
        camp == self.camp || self.cells.iter().any(sees)
    }
}
