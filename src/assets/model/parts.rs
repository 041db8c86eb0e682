//! A model as its file gives it. `docs/models.md` explains each field.

use glam::{Affine3A, EulerRot, Quat, Vec2, Vec3};
use serde::Deserialize;

use super::Joint;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ModelFile {
    #[serde(default)]
    pub eye: Vec3,
    pub cockpit: Option<String>,
    pub parts: Vec<Part>,
}

/// It has exactly one of the shapes from `loft` to `model`.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Part {
    /// Each is x, the height of its middle, half its width and half its height.
    pub loft: Option<Vec<[f32; 4]>>,
    /// Each is a height and a radius.
    pub lathe: Option<Vec<[f32; 2]>>,
    /// Each is y, the x and z of the leading edge, the chord and the thickness.
    pub wing: Option<Vec<[f32; 5]>>,
    pub block: Option<Vec3>,
    pub ball: Option<Vec3>,
    pub rod: Option<Vec<Vec3>>,
    pub plate: Option<Vec<Vec3>>,
    pub model: Option<String>,

    pub paint: String,
    pub bands: Vec<String>,
    pub belly: Option<String>,
    pub chequer: Option<String>,
    pub sides: Option<usize>,
    pub faceted: bool,
    pub radius: Option<f32>,
    pub taper: Option<Vec2>,
    pub controls: Vec<Control>,
    pub roundel: Option<f32>,

    pub at: Vec3,
    pub turn: Vec3,
    pub scale: Option<f32>,
    pub mirror: bool,
    pub outside_only: bool,
    pub moves: Option<Moves>,
}

/// What makes a piece move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Motion {
    Aileron,
    Elevator,
    Rudder,
    Flap,
    Gear,
    /// Blades, which show while they turn slowly.
    Propeller,
    /// The blur that takes their place.
    Blur,
    /// Sails, turrets and windsocks: the scene says how far.
    Swivel,
}

/// The trailing edge of one stretch of a wing.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Control {
    pub by: Motion,
    /// The first and last station, counted from 0.
    pub stations: [usize; 2],
    pub paint: Option<String>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Moves {
    by: Motion,
    about: Option<Vec3>,
    /// Degrees about each axis.
    turn: Vec3,
}

impl Motion {
    pub fn is_control(self) -> bool {
        matches!(self, Self::Aileron | Self::Elevator | Self::Rudder | Self::Flap)
    }
}

impl Moves {
    pub fn joint(&self, part_at: Vec3) -> Joint {
        Joint { motion: self.by, pivot: self.about.unwrap_or(part_at), turn: self.turn.map(f32::to_radians) }
    }
}

impl Part {
    pub fn placement(&self) -> Affine3A {
        let turn = self.turn.map(f32::to_radians);
        let rotation = Quat::from_euler(EulerRot::ZYX, turn.z, turn.y, turn.x);
        Affine3A::from_scale_rotation_translation(Vec3::splat(self.scale.unwrap_or(1.0)), rotation, self.at)
    }
}
