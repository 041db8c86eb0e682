//! The campaign's money: rewards and fines, bounties, the ground crew's bills, and trading aircraft.
//!
//! Money belongs to a pilot and not to an aircraft. Every change to it is an [`Event::Paid`](super::Event::Paid).

mod bounties;
mod ground_crew;
mod market;
mod money;

use std::sync::Arc;

use glam::Vec3;
use serde::Serialize;
use strum::IntoStaticStr;

use super::aircraft::Aircraft;
use super::ids::{Camp, Quarry};
use crate::assets::Airframe;
use crate::math::Pose;

/// A pilot starts with this many dollars.
pub const STARTING_MONEY: i32 = 2000;

/// Why money changed hands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Payment {
    /// A bullet struck an enemy.
    Hit,
    /// An enemy aircraft or target fell.
    Kill,
    /// A friend, or something of the pilot's own camp, was hit or fell.
    FriendlyFire,
    /// See [`Bounty`].
    Bounty,
    /// A good landing at home.
    Landing,
    /// Bullets or bombs came down among cows, which may not be hurt.
    Cows,
    /// The tank was filled.
    Fuel,
    /// Damage was mended.
    Repairs,
    /// The guns were loaded.
    Bullets,
    /// The racks were loaded.
    Bombs,
    /// The aircraft was exchanged for another.
    Trade,
    /// In a war, a contract was flown, or another camp paid for a signature.
    Contract,
    /// In a war, a wingman was hired or paid.
    Wages,
    /// In a war, the pilot was fetched back, or bought back.
    Ransom,
}

/// An offer on the campaign's radio. It lapses after fifteen minutes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Bounty {
    /// Who pays, and whose pilots may collect.
    pub camp: Camp,
    /// What must be destroyed. It may be of the camp that pays.
    pub quarry: Quarry,
    /// The bounty is paid on top of the usual reward.
    pub dollars: i32,
    pub(crate) offered_at: u64,
}

/// An unused aircraft that is for sale in front of the hangars.
#[derive(Clone, Debug, Serialize)]
pub struct Lot {
    pub frame: Arc<Airframe>,
    pub camp: Camp,
    pub ground: Vec3,
    pub heading: f32,
}

impl Lot {
    pub fn pose(&self) -> Pose {
        self.frame.resting_pose(self.ground, self.heading)
    }

    /// What a pilot pays to swap `own` for it; negative for a cheaper one.
    pub fn price_for(&self, own: &Aircraft) -> i32 {
        self.frame.spec.price as i32 - own.frame.spec.price as i32 + own.repair_bill()
    }

    pub fn is_affordable(&self, own: &Aircraft, money: i32) -> bool {
        self.price_for(own) <= money.max(0)
    }
}
