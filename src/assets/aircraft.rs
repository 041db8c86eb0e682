//! An aircraft type's figures, as `data/aircraft/base.toml` explains them.

use glam::Vec3;
use serde::{Deserialize, Serialize};

/// One of the six types of aircraft.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum AircraftType {
    /// A light, forgiving fighter.
    #[default]
    Dewoitine,
    /// A heavy naval fighter.
    Corsair,
    /// The twin, and the fastest.
    Moshito,
    /// Slow and stout, with a cannon.
    Bogoplane,
    /// A racer with guns.
    Spitflame,
    /// The biplane, and the tightest in a turn.
    Snophill,
}

impl AircraftType {
    /// In the order of `--plane 1` to `--plane 6`.
    pub const ALL: &[Self] =
        &[Self::Dewoitine, Self::Corsair, Self::Moshito, Self::Bogoplane, Self::Spitflame, Self::Snophill];

    /// Its place in [`Self::ALL`].
    pub fn index(self) -> usize {
        self as usize
    }

    pub(crate) fn file_stem(self) -> &'static str {
        ["dewoitine", "corsair", "moshito", "bogoplane", "spitflame", "snophill"][self.index()]
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AircraftSpec {
    pub name: String,
    pub price: u32,
    pub body: Body,
    pub wing: Wing,
    pub drag: Drag,
    pub engine: Engine,
    pub handling: Handling,
    pub gear: Gear,
    pub guns: Guns,
    pub bombs: Bombs,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Body {
    pub empty_kg: f32,
    pub length_m: f32,
    pub toughness: f32,
    pub max_g: f32,
    pub min_g: f32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wing {
    pub span_m: f32,
    pub area_m2: f32,
    pub lift_slope: f32,
    pub lift_at_zero: f32,
    pub stall_deg: f32,
    pub efficiency: f32,
    pub flap_lift: f32,
    pub side_force: f32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Drag {
    pub parasite: f32,
    pub gear: f32,
    pub flaps: f32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Engine {
    pub power_kw: f32,
    pub propeller_efficiency: f32,
    pub static_speed_mps: f32,
    pub fuel_kg: f32,
    pub endurance_min: f32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Handling {
    pub cruise_mps: f32,
    pub pitch_hz: f32,
    pub yaw_hz: f32,
    pub damping: f32,
    pub roll_deg_s: f32,
    pub roll_lag_s: f32,
    pub rudder_deg: f32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Gear {
    pub retracts: bool,
    /// Where the left tyre touches the ground, unloaded.
    pub main_wheel: Vec3,
    pub steering_wheel: Vec3,
    pub travel_m: f32,
    pub max_sink_mps: f32,
    pub brake_grip: f32,
    pub steer_deg: f32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Guns {
    pub muzzles: Vec<Vec3>,
    pub rounds: u32,
    pub rounds_per_s: f32,
    pub muzzle_mps: f32,
    pub damage: f32,
    pub spread_mrad: f32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bombs {
    pub racks: Vec<Vec3>,
    pub mass_kg: f32,
    pub drag_m2: f32,
    pub blast_m: f32,
}
