//! The hours that the game can be played at.

use serde::Serialize;
use strum::{IntoStaticStr, VariantArray};

/// It changes the picture and nothing else.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum TimeOfDay {
    /// A low, pale sun in the east.
    Dawn,
    /// The middle of the afternoon.
    #[default]
    Day,
    /// A low, red sun in the west.
    Dusk,
    /// Moon, stars and lamps.
    Night,
}

impl TimeOfDay {
    /// Every time, in the order of the day.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// As `--time` takes it.
    pub fn name(self) -> &'static str {
        self.into()
    }
}
