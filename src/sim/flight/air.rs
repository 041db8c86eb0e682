//! The air as one aircraft meets it, and what the elevator can ask of it.

use glam::Vec3;
use serde::Serialize;

use crate::math::{SEA_LEVEL_DENSITY, lerp, ramp};

/// The air as an aircraft meets it.
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Air {
    /// The way that the aircraft moves through it, in body axes.
    pub direction: Vec3,
    /// The airspeed, in m/s.
    pub speed: f32,
    /// The density, in kg/m³.
    pub density: f32,
    /// The angle of attack, in radians.
    pub attack: f32,
    /// Slip is positive when sliding to the left, with the nose right of the path.
    pub slip: f32,
    /// Newtons per unit of lift coefficient.
    pub force_scale: f32,
    /// The flow over the controls, relative to that at cruising speed.
    pub flow: f32,
    /// The spin that would keep the nose along the curving path.
    pub path_spin: Vec3,
    /// The load factor is lift over weight.
    pub load: f32,
    /// The drag is in newtons.
    pub drag: f32,
    /// The angles of attack that full forward, centred and full back stick ask for.
    pub elevator: [f32; 3],
}

impl Air {
    /// The speed that would give the same forces at sea level.
    pub fn indicated_speed(&self) -> f32 {
        self.speed * (self.density / SEA_LEVEL_DENSITY).sqrt()
    }

    /// The angle of attack that the elevator asks for, with the stick here.
    pub fn attack_asked_by(&self, stick: f32) -> f32 {
        let [push, centre, pull] = self.elevator;
        lerp(centre, if stick > 0.0 { pull } else { push }, stick.abs())
    }

    /// The reverse of [`Self::attack_asked_by`].
    pub fn stick_for(&self, attack: f32) -> f32 {
        let [push, centre, pull] = self.elevator;
        if attack > centre { ramp(centre, pull, attack) } else { -ramp(centre, push, attack) }
    }
}
