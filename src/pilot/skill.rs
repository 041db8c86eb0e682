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
    /// Seldom looks behind, leads too little, and is slow to change its mind.
    Rookie,
    /// Knows the tactics, and makes mistakes.
    #[default]
    Veteran,
    /// Misses little, with eyes or guns.
    Ace,
    /// Has no failing but what it cannot see.
    Legend,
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
    /// It goes on looking for a lost target for this long.
    pub memory_s: f32,
    /// It lets go of the trigger for this many ticks in every 80.
    pub pause_ticks: u64,
    /// It thinks over its manoeuvre this often, and this far ahead.
    pub plan_s: f32,
    pub foresight_s: f32,
    /// The deviation of its error in judging a manoeuvre, in kills.
    pub misjudgement: f32,
    /// The share of a legend's care not to be hit that it takes.
    pub caution: f32,
    /// How well it resists being drawn into a turning fight with a better turner, from 0 to 1.
    pub discipline: f32,
    /// It climbs this far above an enemy before the merge.
    pub perch_m: f32,
}

impl Skill {
    /// Every skill, from the weakest to the strongest.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// As `--skill` takes it.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The skill that is this many steps better, as far as there is one.
    pub(crate) fn shifted(self, steps: isize) -> Self {
        Self::ALL[(self as usize).saturating_add_signed(steps).min(Self::ALL.len() - 1)]
    }

    pub(super) fn traits(self) -> &'static Traits {
        match self {
            Self::Rookie => &Traits {
                rear_sight_m: 220.0,
                notice_s: 4.0,
                glance_ticks: 24,
                memory_s: 5.0,
                aim_error: 0.05,
                reads_turn: 0.0,
                opens_fire_m: 330.0,
                pause_ticks: 35,
                bomb_error_m: 24.0,
                nerve: 0.66,
                plan_s: 3.0,
                foresight_s: 3.0,
                misjudgement: 0.08,
                caution: 0.1,
                discipline: 0.0,
                perch_m: 0.0,
            },
            Self::Veteran => &Traits {
                rear_sight_m: 380.0,
                notice_s: 1.6,
                glance_ticks: 12,
                memory_s: 10.0,
                aim_error: 0.022,
                reads_turn: 0.7,
                opens_fire_m: 300.0,
                pause_ticks: 35,
                bomb_error_m: 14.0,
                nerve: 0.85,
                plan_s: 1.5,
                foresight_s: 4.0,
                misjudgement: 0.05,
                caution: 0.35,
                discipline: 0.1,
                perch_m: 120.0,
            },
            Self::Ace => &Traits {
                rear_sight_m: 550.0,
                notice_s: 0.4,
                glance_ticks: 6,
                memory_s: 15.0,
                aim_error: 0.01,
                reads_turn: 1.0,
                opens_fire_m: 380.0,
                pause_ticks: 35,
                bomb_error_m: 6.0,
                nerve: 0.92,
                plan_s: 0.8,
                foresight_s: 5.0,
                misjudgement: 0.025,
                caution: 0.65,
                discipline: 0.15,
                perch_m: 150.0,
            },
            Self::Legend => &Traits {
                rear_sight_m: 600.0,
                notice_s: 0.1,
                glance_ticks: 3,
                memory_s: 25.0,
                aim_error: 0.0,
                reads_turn: 1.0,
                opens_fire_m: 1300.0,
                pause_ticks: 0,
                bomb_error_m: 3.0,
                nerve: 1.04,
                plan_s: 0.1,
                foresight_s: 8.0,
                misjudgement: 0.0,
                caution: 1.0,
                discipline: 1.0,
                perch_m: 250.0,
            },
        }
    }
}
