//! The sounds by name, and how `data/sounds.toml` says that each is played.

use std::collections::BTreeMap;

use strum::VariantNames;

use super::Volumes;
use crate::assets::document::Node;
use crate::assets::files::{Faults, Files};
use crate::assets::layers::{Layers, read_layers};
use crate::math::{ramp, square};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, VariantNames)]
#[strum(serialize_all = "snake_case")]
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
    Lark,
    Gale,
    Rain,
    Thunder,
    Foghorn,
    Theme,
    Victory,
    Defeat,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Volume {
    Engines,
    #[default]
    Effects,
    Interface,
    Music,
}

#[derive(Debug)]
pub struct Spec {
    pub files: Vec<String>,
    pub gain: f32,
    pub pitch: [f32; 2],
    pub full_m: f32,
    pub reach_m: f32,
    pub gap_s: f32,
    pub volume: Volume,
}

/// They are in the order of [`Sound`].
pub fn read_specs(files: &Files, recordings: &BTreeMap<&str, &[u8]>) -> Result<Vec<Spec>, Faults> {
    let stems: Vec<&str> = recordings.keys().copied().collect();
    read_layers(&files.layers("sounds.toml"), |file| {
        Sound::VARIANTS.iter().map(|name| read_spec(&file.section(name), &stems)).collect()
    })
}

fn read_spec(sound: &Layers, stems: &[&str]) -> Spec {
    let file = |it: &Node| Some(stems[it.name_among("built-in sound", stems.iter().copied())?].to_owned());
    let volumes = [Volume::Engines, Volume::Effects, Volume::Interface, Volume::Music];
    let volume = sound
        .get("volume")
        .and_then(|it| it.name_among("volume", ["engines", "effects", "interface", "music"].into_iter()));
    let pitch = sound.get("pitch").and_then(|it| it.each(2..=2, |it| it.number(0.25..=4.0))).unwrap_or(vec![1.0; 2]);
    Spec {
        files: sound.need("files").and_then(|it| it.each(1..=8, file)).unwrap_or_default(),
        gain: sound.number("gain", 0.0..=1.0),
        pitch: [pitch[0].min(pitch[1]), pitch[0].max(pitch[1])],
        full_m: sound.number_or("full_m", 1.0..=10_000.0, 0.0),
        reach_m: sound.number_or("reach_m", 1.0..=20_000.0, 0.0),
        gap_s: sound.number_or("gap_s", 0.0..=60.0, 0.0),
        volume: volume.map(|it| volumes[it]).unwrap_or_default(),
    }
}

impl Sound {
    pub const COUNT: usize = Sound::VARIANTS.len();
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
            Self::Music => volumes.music,
        })
    }
}

/// Squared, so that a slider's travel sounds even.
pub fn slider_gain(setting: f32) -> f32 {
    if setting > 0.0 { square(setting.min(1.0)) } else { 0.0 }
}
