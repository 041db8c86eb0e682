//! The parts of aerobatic figures, for a built-in pilot who takes a lesson.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::autopilot::{FLAT_OUT, Goal, steer, track};
use crate::sim::{Aircraft, Command};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Figure {
    Dive,
    Climb,
    Level,
    Loop,
    Roll,
    Stall,
    Spin,
}

impl Figure {
    pub const ALL: &[Self] = Self::VARIANTS;

    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The autopilot recovers from a spin by itself, so any figure that it flies ends one.
    pub(super) fn command(self, own: &Aircraft) -> Command {
        let hold = |slope, speed| steer(own, Goal::Slope { heading: track(own), slope, speed, load: 3.0 });
        match self {
            Self::Dive => hold(-0.3, FLAT_OUT),
            Self::Climb => hold(0.2, FLAT_OUT),
            Self::Level => hold(0.05, FLAT_OUT),
            Self::Stall => hold(0.2, 0.0),
            Self::Loop => Command { pitch: 0.4, throttle: 1.0, ..Command::default() },
            Self::Roll => Command { roll: 1.0, throttle: 1.0, ..Command::default() },
            Self::Spin => Command { pitch: 1.0, yaw: -1.0, ..Command::default() },
        }
    }
}
