//! The kinds of weather that a battle can be fought in.

use serde::Serialize;
use strum::{IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Weather {
    Clear,
    #[default]
    Cloudy,
    Overcast,
    Rain,
    Storm,
    Fog,
}

impl Weather {
    pub const ALL: &[Self] = Self::VARIANTS;

    pub fn name(self) -> &'static str {
        self.into()
    }
}
