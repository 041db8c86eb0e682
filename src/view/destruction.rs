//! What is left of things that are destroyed. The picture and the sound must agree on it.

use glam::Vec3;

use crate::sim::Target;
use crate::terrain::Terrain;

/// Something that burns on the ground.
#[derive(Clone, Copy, Debug)]
pub struct Blaze {
    pub at: Vec3,
    pub size_m: f32,
    pub until: f64,
}

/// Where a wreck comes to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grave {
    Air,
    Land,
    Water,
}

impl Grave {
    pub fn at(place: Vec3, terrain: &Terrain) -> Self {
        match terrain.surface(place.truncate()) {
            ground if place.z >= ground.height + 12.0 => Self::Air,
            ground if ground.water => Self::Water,
            _ => Self::Land,
        }
    }
}

/// The size of the explosion in which a target falls.
pub fn blast_m(target: &Target) -> f32 {
    (3.0 + 0.38 * target.spec.size_m.x).min(26.0)
}
