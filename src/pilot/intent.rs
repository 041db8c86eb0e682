//! What a pilot is trying to do, for those who watch.

use crate::sim::{Quarry, Radio};

macro_rules! activities {
    ($($variant:ident $name:literal),* $(,)?) => {
        /// Recordings store each as its place in this list, so a new one goes at the end.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub enum Activity {
            #[default]
            $($variant),*
        }

        impl Activity {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// As texts name it.
            pub fn name(self) -> &'static str {
                [$($name),*][self as usize]
            }
        }
    };
}

activities! {
    Unknown "unknown", Player "player", Robot "robot",
    Parking "parking", Taxiing "taxiing", TakingOff "taking_off", GoingHome "going_home", Landing "landing",
    Patrolling "patrolling", Following "following", Raiding "raiding",
    Attacking "attacking", Breaking "breaking", Jinking "jinking", Extending "extending",
    PullingOut "pulling_out", Swerving "swerving",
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
