//! The size of the circuit that a type flies, and how fast it taxis.
//!
//! A fast aircraft cannot turn within the usual circuit, as a turn's radius grows with the square of the speed. A
//! slow one would take so long round it that the airfield would be closed to everyone else.

use crate::assets::Airframe;
use crate::math::{lerp, square};

/// The glide path meets the runway this far along it.
pub const AIM_POINT: f32 = -400.0;
/// The usual circuit suits every stalling speed between these.
const USUAL_STALLS_MPS: [f32; 2] = [19.0, 37.0];
/// Any smaller, and it would be flown among the hangars and the trees.
const SMALLEST: f32 = 0.4;
/// A little short of the first exit.
const FURTHEST_AIM: f32 = 60.0;
/// How much further the fastest type floats before it touches down.
const FLOAT_M: f32 = 130.0;

#[derive(Clone, Copy, Debug)]
pub struct Pattern {
    /// What the usual circuit's distances and heights are multiplied by.
    pub scale: f32,
    stall_mps: f32,
}

impl Pattern {
    pub fn of(frame: &Airframe) -> Self {
        let ([slow, fast], stall_mps) = (USUAL_STALLS_MPS, frame.stall_mps);
        let scale = (stall_mps / slow).clamp(SMALLEST, 1.0) * square((stall_mps / fast).max(1.0));
        Self { scale, stall_mps }
    }

    /// Whether others would catch it up on the approach or the climb out, and so must leave it the runway for longer.
    pub fn is_slow(self) -> bool {
        self.scale < 1.0
    }

    /// The glide path meets the runway this far along it. A slow aircraft lands long, to be off the runway sooner, and
    /// a fast one aims short, as it floats further and needs all the runway to stop.
    pub fn aim_point(self) -> f32 {
        if self.is_slow() {
            lerp(FURTHEST_AIM, AIM_POINT, square(self.scale))
        } else {
            AIM_POINT - FLOAT_M * (self.scale - 1.0)
        }
    }

    /// The downwind leg ends this far along the runway.
    pub fn base_turn(self) -> f32 {
        self.aim_point() - 1350.0 * self.scale
    }

    /// The downwind leg runs this far to the right of the runway, away from the stands.
    pub fn downwind_m(self) -> f32 {
        520.0 * self.scale
    }

    pub fn height_m(self) -> f32 {
        150.0 * self.scale
    }

    /// The radius of the holding circle overhead.
    pub fn stack_radius_m(self) -> f32 {
        520.0 * self.scale
    }

    pub fn stack_floor_m(self) -> f32 {
        self.height_m() + 130.0 * self.scale.min(1.0)
    }

    /// A take-off is over at this height above the ground.
    pub fn climb_out_m(self) -> f32 {
        (110.0 * self.scale).clamp(60.0, 110.0)
    }

    /// Any faster, and a gust would lift it off its wheels.
    pub fn fastest_taxi_mps(self) -> f32 {
        self.stall_mps * (0.8 * self.scale).max(0.45)
    }
}
