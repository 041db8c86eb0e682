//! Sticks, throttles and pedals.

use std::sync::Arc;

use strum::IntoStaticStr;

/// What an analogue axis can work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Axis {
    /// Right is positive.
    Roll,
    /// Pulling back is positive.
    Pitch,
    Rudder,
    /// The throttle runs from -1 (closed) to 1.
    Throttle,
    LookAcross,
    /// Down is positive.
    LookDown,
}

/// One axis of one device.
#[derive(Clone, Debug, PartialEq)]
pub struct Source {
    pub device: Arc<str>,
    pub number: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct AxisSetting {
    /// With none, it is whichever axis of any device is usually for this.
    pub source: Option<Source>,
    /// The share of the travel, each side of the middle, that does nothing; for a throttle, at each end.
    pub dead_zone: f32,
    /// The curve runs from 0 (straight) to 1 (a cube, gentle near the middle).
    pub curve: f32,
    pub inverted: bool,
}

impl Axis {
    pub const ALL: [Self; 6] =
        [Self::Roll, Self::Pitch, Self::Rudder, Self::Throttle, Self::LookAcross, Self::LookDown];

    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl AxisSetting {
    pub const MAX_DEAD_ZONE: f32 = 0.5;

    pub fn usual(axis: Axis) -> Self {
        let (dead_zone, curve) = match axis {
            Axis::Throttle => (0.04, 0.0),
            Axis::LookAcross | Axis::LookDown => (0.2, 0.3),
            _ => (0.1, 0.5),
        };
        Self { source: None, dead_zone, curve, inverted: false }
    }

    /// Both are from -1 to 1, and the ends are always reached.
    pub fn shape(&self, axis: Axis, raw: f32) -> f32 {
        let idle = if axis == Axis::Throttle { 0.0 } else { self.dead_zone };
        let travel = ((raw.abs() - idle) / (1.0 - self.dead_zone)).clamp(0.0, 1.0);
        let shaped = (travel * (1.0 - self.curve + self.curve * travel * travel)).copysign(raw);
        if self.inverted { -shaped } else { shaped }
    }
}
