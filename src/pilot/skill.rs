//! How built-in pilots differ: in awareness, reaction, aim and tactics. Their aircraft do not.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

/// How good a built-in pilot is.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, IntoStaticStr, VariantArray,
)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Skill {
    /// Seldom looks behind, leads too little and only ever turns.
    Rookie,
    /// Knows the tactics, and makes mistakes.
    #[default]
    Veteran,
    /// Misses little, with eyes or guns.
    Ace,
}

#[derive(Debug)]
pub struct Traits {
    /// An attacker further behind than this goes unseen.
    pub rear_sight_m: f32,
    /// The mean time to notice an attacker in sight.
    pub notice_s: f32,
    /// Between two looks at the target; in between, it is assumed to carry on as it was.
    pub glance_ticks: u64,
    /// How far the aim wanders, in radians.
    pub aim_error: f32,
    /// How much of the target's turn goes into the lead.
    pub reads_turn: f32,
    pub opens_fire_m: f32,
    pub bomb_error_m: f32,
    /// The share of the wing's greatest lift that the pilot dares to use.
    pub nerve: f32,
    /// Whether the pilot uses lag pursuit, jinks, and dives and climbs against a better turner.
    pub schooled: bool,
}

impl Skill {
    /// Every skill, from the weakest to the strongest.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// As `--skill` takes it.
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub(super) fn traits(self) -> &'static Traits {
        match self {
            Self::Rookie => &Traits {
                rear_sight_m: 220.0,
                notice_s: 4.0,
                glance_ticks: 24,
                aim_error: 0.04,
                reads_turn: 0.0,
                opens_fire_m: 330.0,
                bomb_error_m: 24.0,
                nerve: 0.8,
                schooled: false,
            },
            Self::Veteran => &Traits {
                rear_sight_m: 380.0,
                notice_s: 1.6,
                glance_ticks: 12,
                aim_error: 0.022,
                reads_turn: 0.7,
                opens_fire_m: 300.0,
                bomb_error_m: 14.0,
                nerve: 0.88,
                schooled: true,
            },
            Self::Ace => &Traits {
                rear_sight_m: 550.0,
                notice_s: 0.4,
                glance_ticks: 3,
                aim_error: 0.008,
                reads_turn: 1.0,
                opens_fire_m: 380.0,
                bomb_error_m: 6.0,
                nerve: 0.96,
                schooled: true,
            },
        }
    }
}
