//! What the game asks to be heard, beyond the events of the simulation.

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
    pub music: f32,
}

impl Default for Volumes {
    fn default() -> Self {
        Self { master: 1.0, engines: 1.0, effects: 1.0, interface: 1.0, music: 1.0 }
    }
}
