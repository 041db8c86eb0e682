//! What aircraft and crews let fly. The state of each projectile is here, and its rules are in a file of its own.

pub mod bombs;
mod gunner;
pub mod guns;
mod outlook;

use glam::Vec3;
use serde::Serialize;

use super::ids::{AircraftId, Shooter};
use super::rewind::Rewind;

/// Its first eight numbers are in this order so that it moves as two vectors of four.
#[derive(Clone, Copy, Debug, Serialize)]
#[repr(C)]
pub struct Bullet {
    pub position: Vec3,
    pub age_s: f32,
    pub velocity: Vec3,
    pub damage: f32,
    pub by: Shooter,
    pub outlook: Outlook,
    pub rewind: Rewind,
}

/// What a bullet may meet in its next few ticks. Most meet nothing, and need only be moved.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Outlook {
    pub ticks: u8,
    pub aircraft: bool,
    pub ground: bool,
}

/// It is dense and slow enough for the air to make no difference to it.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Bomb {
    pub position: Vec3,
    pub velocity: Vec3,
    pub by: AircraftId,
    pub blast_m: f32,
    /// A rocket burns out at once, and then falls as a bomb does.
    pub is_rocket: bool,
}
