//! Names for the things in a battle.

use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

/// One of the four sides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, IntoStaticStr)]
pub enum Camp {
    /// Camp 1, in the north-east.
    #[default]
    #[strum(serialize = "R.D.I.T.V.U.")]
    Rditvu,
    /// Camp 2, in the south-east.
    #[strum(serialize = "Low-Wanana")]
    LowWanana,
    /// Camp 3, in the south-west.
    #[strum(serialize = "Sierra-Freedom")]
    SierraFreedom,
    /// Camp 4, in the north-west.
    Almouchy,
}

impl Camp {
    /// Every camp, in the order of `--camp 1` to `--camp 4`.
    pub const ALL: [Self; 4] = [Self::Rditvu, Self::LowWanana, Self::SierraFreedom, Self::Almouchy];

    /// Its place in [`Self::ALL`].
    pub fn index(self) -> usize {
        self as usize
    }

    /// As players read it.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Lists every two camps once.
    pub(crate) fn pairs() -> impl Iterator<Item = (Self, Self)> {
        Self::ALL
            .into_iter()
            .flat_map(|one| Self::ALL.into_iter().filter(move |&other| one < other).map(move |other| (one, other)))
    }

    /// The camp in whose quarter an airfield lies. [`Holders`](super::Holders) says who has it now.
    pub(crate) fn native_to(airfield: &crate::terrain::Airfield) -> Self {
        Self::ALL[airfield.quarter()]
    }
}

/// Names an aircraft. A replacement for a lost one takes over its id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct AircraftId(pub(crate) u32);

impl AircraftId {
    /// Ids count up from 0 without gaps.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Names a building, tank or zeppelin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct TargetId(pub(crate) u32);

impl TargetId {
    /// Ids count up from 0 without gaps.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Who fired a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Shooter {
    Aircraft(AircraftId),
    Ground(TargetId),
}

/// Names a pilot, who may fly one aircraft after another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct PilotId(pub u32);

impl PilotId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Anything that can be destroyed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Quarry {
    /// An aircraft, of any camp.
    Aircraft(AircraftId),
    /// A building, tank or zeppelin.
    Target(TargetId),
}

impl From<Shooter> for Quarry {
    fn from(shooter: Shooter) -> Self {
        match shooter {
            Shooter::Aircraft(id) => Self::Aircraft(id),
            Shooter::Ground(id) => Self::Target(id),
        }
    }
}
