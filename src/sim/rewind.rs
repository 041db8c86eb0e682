//! Lag compensation: a player on a network aims at where the others were, so their rounds are tried against that.

use std::collections::VecDeque;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::ids::AircraftId;
use crate::math::Pose;

/// A tick is several metres of flight, so the time is finer than that.
const STEPS_PER_TICK: u8 = 8;

/// How far in the past a pilot sees the others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rewind(u8);

/// Every aircraft's pose and velocity in the last ticks, the latest first.
#[derive(Debug, Default)]
pub struct History(VecDeque<Vec<(Pose, Vec3)>>);

impl Rewind {
    pub const NONE: Self = Self(0);
    /// Beyond half a second, being hit by one's own past is worse than missing.
    pub const MOST_TICKS: f32 = 30.0;

    pub fn of(ticks: f32) -> Self {
        Self((ticks.clamp(0.0, Self::MOST_TICKS) * f32::from(STEPS_PER_TICK)).round() as u8)
    }

    pub fn ticks(self) -> f32 {
        (f32::from(self.0) / f32::from(STEPS_PER_TICK)).min(Self::MOST_TICKS)
    }

    #[inline]
    pub fn is_none(self) -> bool {
        self == Self::NONE
    }
}

impl History {
    pub(super) fn note(&mut self, now: impl Iterator<Item = (Pose, Vec3)>) {
        self.0.truncate(Rewind::MOST_TICKS as usize + 1);
        self.0.push_front(now.collect());
    }

    /// Gives nothing for an aircraft that had not arrived yet.
    pub(super) fn of(&self, id: AircraftId, rewind: Rewind) -> Option<(Pose, Vec3)> {
        let at = |ticks_ago: usize| self.0.get(ticks_ago)?.get(id.index());
        let ticks = rewind.ticks();
        let (later, velocity) = at(ticks as usize)?;
        let earlier = at(ticks as usize + 1).map_or(later, |it| &it.0);
        Some((later.lerp(earlier, ticks.fract()), *velocity))
    }
}
