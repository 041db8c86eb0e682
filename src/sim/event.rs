//! What happened during a tick, for the picture, the scores and whoever else listens.

use glam::Vec3;
use serde::Serialize;
use strum::IntoStaticStr;

use super::{AircraftId, Bounty, Payment, TargetId};

/// Why an aircraft was lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum LossCause {
    /// Another aircraft's weapons left it unable to fly.
    #[strum(serialize = "shot down")]
    ShotDown,
    /// A tank, a flak gun or a zeppelin left it unable to fly.
    #[strum(serialize = "ground fire")]
    GroundFire,
    /// It met another aircraft, or a zeppelin.
    Collision,
    /// It could still fly, and hit the ground or what stands on it.
    Crashed,
    /// It burned all its fuel and came down away from home.
    #[strum(serialize = "out of fuel")]
    OutOfFuel,
}

impl LossCause {
    pub(crate) fn name(self) -> &'static str {
        self.into()
    }
}

/// Something that happened during one tick.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields are named by their variant's line")]
pub enum Event {
    /// An aircraft fired one round.
    Fired { by: AircraftId },
    /// A bullet struck a living aircraft.
    Hit { by: AircraftId, victim: AircraftId, at: Vec3 },
    /// A bullet struck the ground or the water.
    Ricochet { at: Vec3, water: bool },
    /// An aircraft let go of a bomb.
    BombDropped { by: AircraftId },
    /// A bomb went off, within reach of an enemy target or not.
    BombBurst { by: AircraftId, at: Vec3, water: bool, on_target: bool },
    /// An aircraft brought a target down.
    TargetDestroyed { by: AircraftId, target: TargetId },
    /// An aircraft is out of the battle; `by` shot it down or collided with it.
    Lost { aircraft: AircraftId, cause: LossCause, by: Option<AircraftId> },
    /// An aircraft or its falling wreck blew up, in the air or on hitting the ground.
    Wrecked { aircraft: AircraftId, at: Vec3, velocity: Vec3 },
    /// An aircraft that had been standing is clear of the ground.
    TookOff { aircraft: AircraftId },
    /// An aircraft that had been flying came to a full stop on a runway.
    Landed { aircraft: AircraftId },
    /// A new aircraft took the place of a lost one.
    Replaced { aircraft: AircraftId },
    /// A mission sent in an aircraft with a new id.
    Arrived { aircraft: AircraftId },
    /// An aircraft's bullet struck a standing target.
    TargetHit { by: AircraftId, target: TargetId, at: Vec3 },
    /// A tank, a flak gun or a zeppelin fired one round, from its cannon or its machine gun.
    GroundFired { by: TargetId, at: Vec3, cannon: bool },
    /// Such a round struck a living aircraft.
    GroundHit { by: TargetId, victim: AircraftId, at: Vec3 },
    /// A tank's shell went off.
    ShellBurst { at: Vec3 },
    /// A flak gun's shell went off in the air.
    FlakBurst { at: Vec3 },
    /// A tank or a zeppelin brought a target down.
    TargetShelled { by: TargetId, target: TargetId },
    /// A burning zeppelin reached the ground.
    ZeppelinDown { target: TargetId, at: Vec3 },
    /// A pilot gained or, if `dollars` is negative, lost money.
    Paid { aircraft: AircraftId, dollars: i32, reason: Payment },
    /// A camp's radio made an offer.
    BountyOffered { bounty: Bounty },
    /// An offer was collected, or lapsed.
    BountyClosed { bounty: Bounty, paid_to: Option<AircraftId> },
    /// A pilot swapped aircraft, and kept the id.
    Traded { aircraft: AircraftId },
}
