//! When and where lightning strikes. It harms nobody, and the picture and the sound must agree on it.

use glam::{Vec2, Vec3, vec2};

use super::Snapshot;
use crate::math::{ramp, unit_hash};

/// A storm has a strike in each period, somewhere in each square of this size.
const PERIOD_S: f64 = 7.0;
const SQUARE_M: f32 = 7000.0;

#[derive(Clone, Copy, Debug)]
pub struct Lightning {
    /// No other strike has it.
    pub number: i32,
    pub ground: Vec3,
    pub age_s: f32,
}

impl Lightning {
    /// Lists the last few strikes, the latest first, each where it was nearest to a place.
    pub fn recent(snapshot: &Snapshot, near: Vec2) -> impl Iterator<Item = Self> {
        let (latest, thunder) = ((snapshot.seconds / PERIOD_S) as i32, snapshot.conditions().thunder);
        (latest.saturating_sub(3)..=latest).rev().filter_map(move |number| {
            let [x, y, when, chance] = [0, 1, 2, 3].map(|it| unit_hash(snapshot.country().seed as u32, number, it));
            let age_s = (snapshot.seconds - (f64::from(number) + 0.7 * f64::from(when)) * PERIOD_S) as f32;
            let place = ((near / SQUARE_M - vec2(x, y)).round() + vec2(x, y)) * SQUARE_M;
            (age_s >= 0.0 && chance < thunder).then(|| Self {
                number,
                ground: place.extend(snapshot.terrain().height(place)),
                age_s,
            })
        })
    }

    /// It runs from 0 to 1. A strike flashes twice.
    pub fn brightness(&self) -> f32 {
        ramp(0.16, 0.04, self.age_s).max(0.7 * ramp(0.18, 0.2, self.age_s) * ramp(0.55, 0.22, self.age_s))
    }
}
