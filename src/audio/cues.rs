//! What the game asks to be heard, beyond the events of the simulation.

use glam::Vec3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    Radio,
    Cash,
    Cost,
    Applause,
    HitConfirmed,
    MenuMove,
    MenuChoose,
    /// Two discs of the menu collided, with a strength from 0 to 1.
    MenuKnock(f32),
    TankGun(Vec3),
    /// One machine-gun round from a tank or a zeppelin.
    GroundGun(Vec3),
    /// Of a tank, a building or a zeppelin: from 3 to 40 m across.
    Explosion {
        at: Vec3,
        size_m: f32,
    },
    /// Ground fire hit the subject.
    Struck(Vec3),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Warning {
    Stall,
    PullUp,
}

/// Each from 0 to 1, as a slider shows it: the gain is its square.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Volumes {
    pub master: f32,
    pub engines: f32,
    pub effects: f32,
    pub interface: f32,
}

impl Default for Volumes {
    fn default() -> Self {
        Self { master: 1.0, engines: 1.0, effects: 1.0, interface: 1.0 }
    }
}
