//! The sounds by name, and how `data/sounds.toml` says that each is played.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::Volumes;
use crate::math::{ramp, square};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sound {
    Engine,
    Idle,
    Cabin,
    Cough,
    Guns,
    GunTail,
    GroundGun,
    TankGun,
    Hit,
    NearMiss,
    Ricochet,
    Plop,
    BombRelease,
    BombWhistle,
    BombBlast,
    Splash,
    Bang,
    Explosion,
    Fire,
    Scrape,
    Wind,
    Buffet,
    GearMotor,
    FlapMotor,
    Lock,
    TyreChirp,
    Touchdown,
    Rolling,
    Moo,
    StallWarning,
    PullUpWarning,
    Radio,
    Cash,
    Cost,
    Applause,
    HitConfirmed,
    MenuMove,
    MenuChoose,
    MenuKnock,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Volume {
    Engines,
    #[default]
    Effects,
    Interface,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spec {
    pub files: Vec<String>,
    pub gain: f32,
    #[serde(default = "as_recorded")]
    pub pitch: [f32; 2],
    #[serde(default)]
    pub full_m: f32,
    #[serde(default)]
    pub reach_m: f32,
    #[serde(default)]
    pub gap_s: f32,
    #[serde(default)]
    pub volume: Volume,
}

fn as_recorded() -> [f32; 2] {
    [1.0; 2]
}

/// In the order of [`Sound`].
pub static SPECS: LazyLock<Vec<Spec>> = LazyLock::new(|| {
    // Every test reads these same bytes, so a fault in them never reaches a player.
    let specs: BTreeMap<Sound, Spec> = toml::from_str(include_str!("../../data/sounds.toml"))
        .unwrap_or_else(|error| panic!("data/sounds.toml: {error}"));
    assert_eq!(specs.len(), Sound::COUNT, "data/sounds.toml lacks a sound");
    specs.into_values().collect()
});

impl Sound {
    pub const COUNT: usize = Self::MenuKnock as usize + 1;

    pub fn spec(self) -> &'static Spec {
        &SPECS[self as usize]
    }
}

impl Spec {
    /// The share of its pressure that is left at a distance.
    pub fn carries(&self, distance_m: f32) -> f32 {
        (self.full_m / distance_m).min(1.0) * ramp(self.reach_m, 0.5 * self.reach_m, distance_m)
    }
}

impl Volume {
    pub fn gain(self, volumes: &Volumes) -> f32 {
        slider_gain(match self {
            Self::Engines => volumes.engines,
            Self::Effects => volumes.effects,
            Self::Interface => volumes.interface,
        })
    }
}

/// Squared, so that a slider's travel sounds even.
pub fn slider_gain(setting: f32) -> f32 {
    if setting > 0.0 { square(setting.min(1.0)) } else { 0.0 }
}
