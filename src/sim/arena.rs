//! The arena of a duel, which closes in so that running away loses.

use glam::Vec3;
use serde::Serialize;

use super::TICK_S;
use crate::math::{lerp, ramp};

/// The radius shrinks from the first of these to the second, over this long.
const RADIUS_M: (f32, f32) = (4000.0, 1300.0);
const CLOSING_S: f32 = 240.0;

/// A cylinder about the middle of the map. An aircraft that stays out of it, or on the ground, is lost.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Arena {
    /// The height of its top above the sea, in metres.
    pub ceiling: f32,
}

impl Arena {
    /// An aircraft may stay out for this many seconds at a time.
    pub const GRACE_S: f32 = 12.0;

    /// Its radius at a tick, in metres.
    pub fn radius(&self, tick: u64) -> f32 {
        lerp(RADIUS_M.0, RADIUS_M.1, ramp(0.0, CLOSING_S, tick as f32 * TICK_S))
    }

    /// How far inside it a place is, in metres. That is negative outside.
    pub fn margin(&self, place: Vec3, tick: u64) -> f32 {
        (self.radius(tick) - place.truncate().length()).min(self.ceiling - place.z)
    }
}
