//! The four countries that a battle can be fought in.

use serde::Serialize;
use strum::{IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Biome {
    #[default]
    Island,
    Desert,
    Alpine,
    Archipelago,
}

impl Biome {
    pub const ALL: &[Self] = Self::VARIANTS;

    /// `--country` takes this name.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// A career's next war is fought there.
    pub fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % Self::ALL.len()]
    }
}
