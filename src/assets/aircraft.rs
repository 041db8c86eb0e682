//! An aircraft type's figures, as `data/aircraft/base.toml` explains them.

#![expect(missing_docs, reason = "each field is a key of an aircraft's file, which `docs/data.md` explains")]

use glam::Vec3;

use super::AircraftType;
use crate::math::{GRAVITY, SEA_LEVEL_DENSITY, square};

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct AircraftSpec {
    pub name: String,
    /// The file's name, without its extension.
    pub stem: String,
    /// The built-in type that it sounds like, and looks like unless it has a model. That is itself, if it is one.
    pub like: AircraftType,
    pub price: u32,
    pub body: Body,
    pub wing: Wing,
    pub drag: Drag,
    pub engine: Engine,
    pub handling: Handling,
    pub gear: Gear,
    pub guns: Guns,
    pub bombs: Bombs,
    pub gunner: Gunner,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Body {
    pub empty_kg: f32,
    pub length_m: f32,
    pub toughness: f32,
    pub max_g: f32,
    pub min_g: f32,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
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

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Drag {
    pub parasite: f32,
    pub gear: f32,
    pub flaps: f32,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Engine {
    pub power_kw: f32,
    pub propeller_efficiency: f32,
    pub static_speed_mps: f32,
    pub fuel_kg: f32,
    pub endurance_min: f32,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Handling {
    pub cruise_mps: f32,
    pub pitch_hz: f32,
    pub yaw_hz: f32,
    pub damping: f32,
    pub roll_deg_s: f32,
    pub roll_lag_s: f32,
    pub rudder_deg: f32,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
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

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Guns {
    pub muzzles: Vec<Vec3>,
    pub rounds: u32,
    pub rounds_per_s: f32,
    pub muzzle_mps: f32,
    pub damage: f32,
    pub spread_mrad: f32,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Bombs {
    pub racks: Vec<Vec3>,
    pub mass_kg: f32,
    pub drag_m2: f32,
    pub blast_m: f32,
}

/// A type with no rounds for one has no rear gunner.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Gunner {
    pub place: Vec3,
    pub rounds: u32,
}

/// The lift curve bends over this many radians before its peak, which is the stall's warning.
pub const STALL_ROUNDING: f32 = 0.05;

impl Wing {
    /// The induced drag per lift coefficient squared.
    pub fn induced_drag(&self) -> f32 {
        self.area_m2 / (std::f32::consts::PI * self.efficiency * square(self.span_m))
    }

    /// The greatest lift coefficient with this much flap. `flaps` is from 0 to 1.
    #[inline]
    pub fn max_lift(&self, flaps: f32) -> f32 {
        self.lift_at_zero
            + flaps * self.flap_lift
            + self.lift_slope * (self.stall_deg.to_radians() - STALL_ROUNDING / 2.0)
    }

    /// The airspeed below which it cannot carry this mass.
    #[inline]
    pub fn stall_speed(&self, mass: f32, density: f32, flaps: f32) -> f32 {
        (2.0 * mass * GRAVITY / (density * self.area_m2 * self.max_lift(flaps))).sqrt()
    }
}

impl Engine {
    /// The watts that reach the air, at sea level.
    #[inline]
    pub fn watts(&self) -> f32 {
        1000.0 * self.power_kw * self.propeller_efficiency
    }

    /// Newtons at full throttle.
    #[inline]
    pub fn thrust(&self, airspeed: f32, density: f32) -> f32 {
        self.watts() * density / SEA_LEVEL_DENSITY / (square(airspeed) + square(self.static_speed_mps)).sqrt()
    }
}
