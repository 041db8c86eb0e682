//! All that a pilot of any kind can do to the world.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::rewind::Rewind;
use super::{AircraftId, TargetId};
use crate::terrain::AirfieldId;

/// The controls for one tick. Values out of range are clamped, and NaN counts as 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Command {
    /// The elevator runs from -1 (push) to 1 (pull).
    pub pitch: f32,
    /// The ailerons run from -1 (left) to 1 (right).
    pub roll: f32,
    /// Rudder and ground steering, from -1 (left) to 1 (right).
    pub yaw: f32,
    /// The throttle runs from 0 to 1.
    pub throttle: f32,
    /// Lowers the gear. It stays down while the aircraft stands on it.
    pub gear: bool,
    /// Lowers the flaps.
    pub flaps: bool,
    /// Holds the wheel brakes.
    pub brakes: bool,
    /// Fires the guns.
    pub fire: bool,
    /// Drops bombs, one after another while held.
    pub bomb: bool,
    /// In the campaign, swaps the aircraft for the unused one that it stands by, if the pilot can pay. Held, it
    /// does so once, as soon as it can.
    pub trade: bool,
    /// Blows the aircraft up.
    pub scuttle: bool,
    /// Tells the pilot's own camp what it is doing.
    pub radio: Radio,
    /// Calls out an enemy that threatens a friend, for as long as it is held.
    pub warning: Option<AircraftId>,
    /// Which of the world's lots a trade is for, if not the one that it stands by.
    pub(crate) lot: Option<u8>,
    /// The pilot sees the others this far in the past, over a network.
    #[serde(skip)]
    pub(crate) rewind: Rewind,
}

/// What a pilot says it is doing. Only its own camp hears.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Radio {
    /// There is nothing to report.
    #[default]
    Quiet,
    /// Going after this aircraft.
    Attacking(AircraftId),
    /// Leading a raid on this target, or flying it alone.
    Raiding(TargetId),
    /// It flies on the wing of this friend.
    Following(AircraftId),
    /// Waiting for a turn to land, since this tick.
    Inbound(AirfieldId, u64),
    /// Flying the circuit and the approach.
    Landing(AirfieldId),
    /// Taxiing to the stand with this number, or parked on it.
    Parking(AirfieldId, usize),
    /// Taxiing to the runway.
    Leaving(AirfieldId),
    /// It is taking the runway.
    TakingOff(AirfieldId),
}

impl Radio {
    /// Where the pilot means to land.
    pub(crate) fn airfield(self) -> Option<AirfieldId> {
        if let Self::Inbound(field, _) | Self::Landing(field) = self { Some(field) } else { None }
    }
}

impl Command {
    /// Returns roll, pitch and yaw.
    pub(crate) fn stick(&self) -> Vec3 {
        Vec3::new(self.roll, self.pitch, self.yaw)
    }

    #[inline]
    pub(crate) fn within_limits(self) -> Self {
        let limit = |value: f32, low: f32| crate::math::within(if value.is_nan() { 0.0 } else { value }, low, 1.0);
        Self {
            pitch: limit(self.pitch, -1.0),
            roll: limit(self.roll, -1.0),
            yaw: limit(self.yaw, -1.0),
            throttle: limit(self.throttle, 0.0),
            ..self
        }
    }
}
