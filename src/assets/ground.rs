//! The figures of buildings, tanks, flak guns and zeppelins, as `data/ground.toml` explains them.

use glam::Vec3;

use super::TargetKind;
use super::files::{Faults, Files};
use super::layers::{Layers, read_layers};

/// The searches for what may touch are made for nothing wider than this, from corner to corner.
pub const WIDEST_TARGET_M: f32 = 88.0;

#[derive(Debug)]
pub struct GroundSpecs {
    /// They are in the order of [`TargetKind::ALL`].
    targets: Vec<TargetSpec>,
    pub tank: VehicleSpec,
    pub zeppelin: VehicleSpec,
    pub flak: VehicleSpec,
    pub lorry: VehicleSpec,
    pub ship: VehicleSpec,
}

/// The figures of a kind of target.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct TargetSpec {
    /// Its length, width and height.
    pub size_m: Vec3,
    /// Nothing else stands this near to it.
    pub(crate) plot_m: f32,
    /// The machine-gun hits that it takes.
    pub toughness: f32,
    /// The dollars for destroying an enemy's.
    pub reward: i32,
    pub(crate) rebuilt_s: u32,
}

#[derive(Debug)]
pub struct VehicleSpec {
    pub speed_mps: f32,
    pub machine_gun: GunSpec,
    pub cannon: Option<GunSpec>,
}

#[derive(Debug)]
pub struct GunSpec {
    pub reach_m: f32,
    pub muzzle_mps: f32,
    pub error_mrad: f32,
    pub damage: f32,
    pub burst: u32,
    pub rounds_per_s: f32,
    pub rest_s: f32,
}

impl GroundSpecs {
    pub fn target(&self, kind: TargetKind) -> &TargetSpec {
        &self.targets[kind as usize]
    }

    pub fn vehicle(&self, kind: TargetKind) -> &VehicleSpec {
        match kind {
            TargetKind::Tank => &self.tank,
            TargetKind::Flak => &self.flak,
            TargetKind::Lorry => &self.lorry,
            TargetKind::Ship => &self.ship,
            _ => &self.zeppelin,
        }
    }

    pub fn read(files: &Files) -> Result<Self, Faults> {
        read_layers(&files.layers("ground.toml"), |file| {
            let targets = file.section("targets");
            Self {
                targets: TargetKind::ALL.iter().map(|&kind| read_target(kind, &targets.section(kind.name()))).collect(),
                tank: read_vehicle(&file.section("tank")),
                zeppelin: read_vehicle(&file.section("zeppelin")),
                flak: read_vehicle(&file.section("flak")),
                lorry: read_vehicle(&file.section("lorry")),
                ship: read_vehicle(&file.section("ship")),
            }
        })
    }
}

fn read_target(kind: TargetKind, target: &Layers) -> TargetSpec {
    let size_m = target.need("size_m").and_then(|node| {
        let fits = |it: &Vec3| it.min_element() >= 1.0 && it.truncate().length() <= WIDEST_TARGET_M;
        Some(node.vector(WIDEST_TARGET_M)?).filter(fits).or_else(|| {
            node.fault(format!(
                "each side must be 1 m or more, and its diagonal on the ground {WIDEST_TARGET_M} m or less"
            ))
        })
    });
    let size_m = size_m.unwrap_or_default();
    TargetSpec {
        size_m,
        plot_m: if kind.is_industry() { 52.0 } else { 0.68 * size_m.max_element() },
        toughness: target.number("toughness", 1.0..=100_000.0),
        reward: target.whole("reward", 0..=100_000) as i32,
        rebuilt_s: target.whole("rebuilt_s", 60..=100_000),
    }
}

fn read_vehicle(vehicle: &Layers) -> VehicleSpec {
    VehicleSpec {
        speed_mps: vehicle.number_or("speed_mps", 0.0..=20.0, 0.0),
        machine_gun: read_gun(&vehicle.section("machine_gun")),
        cannon: vehicle.get("cannon").map(|_| read_gun(&vehicle.section("cannon"))),
    }
}

fn read_gun(gun: &Layers) -> GunSpec {
    GunSpec {
        reach_m: gun.number("reach_m", 0.0..=1200.0),
        muzzle_mps: gun.number("muzzle_mps", 100.0..=1200.0),
        error_mrad: gun.number("error_mrad", 0.0..=200.0),
        damage: gun.number("damage", 0.01..=100.0),
        burst: gun.whole("burst", 1..=1000),
        rounds_per_s: gun.number("rounds_per_s", 0.1..=60.0),
        rest_s: gun.number("rest_s", 0.1..=600.0),
    }
}
