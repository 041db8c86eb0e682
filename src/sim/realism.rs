//! How much the flight model forgives, and the state that only the unforgiving one has.

use serde::Serialize;
use strum::{IntoStaticStr, VariantArray};

/// Which flight model a battle has. It is the same for every aircraft in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Realism {
    /// The stick cannot overstress the aircraft or spin it.
    #[default]
    Arcade,
    /// The stick has its whole travel, the propeller twists, and the airframe and the pilot have limits.
    Full,
}

impl Realism {
    pub(crate) const ALL: &[Self] = Self::VARIANTS;

    pub(crate) fn name(self) -> &'static str {
        self.into()
    }
}

/// What hard flying has done. Both figures stay at 0 with [`Realism::Arcade`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Strain {
    /// How far a spin has developed, from -1 (to the left) to 1 (to the right).
    pub autorotation: f32,
    /// The pilot's sight greys out as this rises to 1, and reddens as it falls to -1. Beyond 1 the pilot has fainted.
    pub blackout: f32,
}
