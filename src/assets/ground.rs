//! The figures of buildings, tanks and zeppelins, as `data/ground.toml` explains them.

use std::collections::BTreeMap;

use glam::Vec3;
use serde::Deserialize;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GroundSpecs {
    pub targets: BTreeMap<String, TargetSpec>,
    pub tank: VehicleSpec,
    pub zeppelin: VehicleSpec,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TargetSpec {
    pub size_m: Vec3,
    pub toughness: f32,
    pub reward: i32,
    pub rebuilt_s: u32,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct VehicleSpec {
    pub speed_mps: f32,
    pub machine_gun: GunSpec,
    pub cannon: Option<GunSpec>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GunSpec {
    pub reach_m: f32,
    pub muzzle_mps: f32,
    pub error_mrad: f32,
    pub damage: f32,
    pub burst: u32,
    pub rounds_per_s: f32,
    pub rest_s: f32,
}
