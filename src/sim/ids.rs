//! Names for the things in a battle.

use serde::{Deserialize, Serialize};

/// One of the four sides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Camp {
    /// Camp 1, in the north-east.
    #[default]
    Rditvu,
    /// Camp 2, in the south-east.
    LowWanana,
    /// Camp 3, in the south-west.
    SierraFreedom,
    /// Camp 4, in the north-west.
    Almouchy,
}

impl Camp {
    /// In the order of `--camp 1` to `--camp 4`.
    pub const ALL: [Self; 4] = [Self::Rditvu, Self::LowWanana, Self::SierraFreedom, Self::Almouchy];

    /// Its place in [`Self::ALL`].
    pub fn index(self) -> usize {
        self as usize
    }

    /// As players read it.
    pub fn name(self) -> &'static str {
        ["R.D.I.T.V.U.", "Low-Wanana", "Sierra-Freedom", "Almouchy"][self.index()]
    }

    /// The camp that holds an airfield.
    pub fn of(airfield: &crate::terrain::Airfield) -> Self {
        Self::ALL[airfield.quarter()]
    }
}

/// Names an aircraft. A replacement for a lost one takes over its id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct AircraftId(pub(crate) u32);

impl AircraftId {
    /// Ids count up from 0 without gaps.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Names a building, tank or zeppelin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct TargetId(pub(crate) u32);

impl TargetId {
    /// Ids count up from 0 without gaps.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

crate::census::counted_ids!(AircraftId, TargetId);

/// Who fired a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Shooter {
    Aircraft(AircraftId),
    Ground(TargetId),
}
