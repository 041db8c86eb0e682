//! How hard a war or a mission is made for the player.

use serde::Serialize;
use strum::{IntoStaticStr, VariantArray};

use crate::pilot::Skill;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Difficulty {
    Gentle,
    #[default]
    Normal,
    Hard,
}

impl Difficulty {
    pub const ALL: &[Self] = Self::VARIANTS;

    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The skill of an enemy who would usually have this one.
    pub fn enemy(self, usual: Skill) -> Skill {
        usual.shifted(self as isize - 1)
    }

    /// What the damage to the player's aircraft is divided by.
    pub fn armour(self) -> f32 {
        [2.0, 1.0, 0.8][self as usize]
    }
}
