//! What a pilot is trying to do, for those who watch.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use crate::sim::{Quarry, Radio};

/// Recordings store each as its place in this list, so a new one goes at the end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Activity {
    #[default]
    Unknown,
    Player,
    Robot,
    Parking,
    Taxiing,
    TakingOff,
    GoingHome,
    Landing,
    Patrolling,
    Following,
    Raiding,
    Attacking,
    Breaking,
    Jinking,
    Extending,
    PullingOut,
    Swerving,
    HighYoYo,
    LowYoYo,
    Lagging,
    Sidestepping,
    Looping,
    SplitS,
    Zooming,
    Diving,
    Reversing,
    BarrelRoll,
    Bracketing,
    Searching,
    Scrambling,
}

impl Activity {
    pub const ALL: &[Self] = Self::VARIANTS;

    pub fn name(self) -> &'static str {
        self.into()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Intent {
    pub activity: Activity,
    /// What it is after, follows or turns from.
    pub quarry: Option<Quarry>,
}

impl From<Activity> for Intent {
    fn from(activity: Activity) -> Self {
        Self { activity, quarry: None }
    }
}

impl From<Radio> for Intent {
    fn from(radio: Radio) -> Self {
        let (activity, quarry) = match radio {
            Radio::Quiet => (Activity::Patrolling, None),
            Radio::Attacking(id) => (Activity::Attacking, Some(Quarry::Aircraft(id))),
            Radio::Raiding(id) => (Activity::Raiding, Some(Quarry::Target(id))),
            Radio::Following(id) => (Activity::Following, Some(Quarry::Aircraft(id))),
            Radio::Inbound(..) => (Activity::GoingHome, None),
            Radio::Landing(_) => (Activity::Landing, None),
            Radio::Parking(..) => (Activity::Parking, None),
            Radio::Leaving(_) => (Activity::Taxiing, None),
            Radio::TakingOff(_) => (Activity::TakingOff, None),
        };
        Self { activity, quarry }
    }
}
