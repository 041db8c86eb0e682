//! What follows from an aircraft type's figures: its lift curve, drag polar, thrust and inertia.

use glam::{Quat, Vec3, vec3};
use serde::{Serialize, Serializer};

use super::{AircraftSpec, AircraftType, STALL_ROUNDING};
use crate::math::{Pose, SEA_LEVEL_DENSITY, lerp, ramp, smoothstep, square, trig};

/// Radians past the peak by which the wing acts as a flat plate.
const STALL_DEPTH: f32 = 0.3;
/// Controls that were made for more than this many times the stalling speed would be too limp to land with.
const MAX_HANDLING_STALLS: f32 = 3.0;
/// An airframe is made for this many times its top speed in level flight.
const NEVER_EXCEED: f32 = 1.2;
/// The body is full size on legs this long, and shrinks with shorter ones.
const USUAL_LEGS_M: f32 = 1.5;

/// A type of aircraft: the figures of its file, and what follows from them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Airframe {
    /// Which type it is.
    pub kind: AircraftType,
    /// The figures of its file.
    pub spec: AircraftSpec,
    /// With full realism, it breaks up above this indicated airspeed.
    pub never_exceed_mps: f32,
    /// The angle of attack of greatest lift.
    pub stall_angle: f32,
    /// The stalling speed at sea level, with a full tank, no bombs and no flaps.
    pub stall_mps: f32,
    /// The speed at which the figures of its handling hold.
    pub handling_mps: f32,
    /// The share of its weight that a pilot allows for drag in a climb.
    pub climb_drag: f32,
    /// Induced drag per lift coefficient squared.
    pub induced_drag: f32,
    /// Moments of inertia per kilogram, about the body's axes.
    pub(crate) gyration: Vec3,
    /// Holds the whole aircraft.
    pub radius: f32,
    /// Nose, tail, belly, canopy and wing tips: none of these may touch the ground.
    pub(crate) hard_points: [Vec3; 6],
}

/// The density is within 1% of the standard atmosphere's up to 5 km.
#[inline]
pub fn air_density(height: f32) -> f32 {
    let scaled = crate::math::larger(height, 0.0) / 10_000.0;
    SEA_LEVEL_DENSITY / (1.0 + scaled * (0.96 + 0.72 * scaled))
}

fn stall_mps(spec: &AircraftSpec) -> f32 {
    spec.wing.stall_speed(spec.body.empty_kg + spec.engine.fuel_kg, SEA_LEVEL_DENSITY, 0.0)
}

pub(super) fn handling_mps(spec: &AircraftSpec) -> f32 {
    spec.handling.cruise_mps.min(MAX_HANDLING_STALLS * stall_mps(spec))
}

impl Airframe {
    pub(super) fn new(kind: AircraftType, spec: AircraftSpec) -> Self {
        let (span, length) = (spec.wing.span_m, spec.body.length_m);
        // Springs on long arms would shake a small body to pieces, so it counts as long and wide enough for its wheels.
        let (wheelbase, track) =
            ((spec.gear.main_wheel.x - spec.gear.steering_wheel.x).abs(), 2.0 * spec.gear.main_wheel.y);
        let (roll, pitch) = (square(0.14 * span.max(2.0 * track)), square(0.22 * length.max(1.2 * wheelbase)));

        let induced_drag = spec.wing.induced_drag();
        let top_mps =
            libm::cbrtf(2.0 * spec.engine.watts() / (SEA_LEVEL_DENSITY * spec.wing.area_m2 * spec.drag.parasite));
        let climb_lift = spec.wing.max_lift(0.0) / square(1.5);
        Self {
            stall_angle: spec.wing.stall_deg.to_radians(),
            stall_mps: stall_mps(&spec),
            handling_mps: handling_mps(&spec),
            never_exceed_mps: NEVER_EXCEED * top_mps,
            climb_drag: (spec.drag.parasite / climb_lift + induced_drag * climb_lift).max(0.14),
            induced_drag,
            gyration: vec3(roll, pitch, 0.9 * (roll + pitch)),
            radius: 0.6 * span.max(length),
            hard_points: hard_points(&spec),
            kind,
            spec,
        }
    }

    /// Lift and drag coefficients of the wing alone, and how deeply it is stalled, within 0..=1.
    #[inline(always)]
    pub(crate) fn wing(&self, attack: f32, flaps: f32) -> (f32, f32, f32) {
        let wing = &self.spec.wing;
        let bend = (attack.abs() - self.stall_angle + STALL_ROUNDING).clamp(0.0, STALL_ROUNDING);
        let useful = (crate::math::smaller(attack.abs(), self.stall_angle) - square(bend) / (2.0 * STALL_ROUNDING))
            .copysign(attack);
        let lift = self.lift_at_zero(flaps) + wing.lift_slope * useful;
        let drag = self.induced_drag * square(lift);
        if attack.abs() <= self.stall_angle {
            return (lift, drag, 0.0);
        }
        let stalled = smoothstep(0.0, STALL_DEPTH, attack.abs() - self.stall_angle);
        let (sine, cosine) = trig::sin_cos(attack);
        (lerp(lift, 1.9 * sine * cosine, stalled), lerp(drag, 1.4 * square(sine), stalled), stalled)
    }

    #[inline]
    pub(crate) fn lift_at_zero(&self, flaps: f32) -> f32 {
        self.spec.wing.lift_at_zero + flaps * self.spec.wing.flap_lift
    }

    /// The angle of attack for a lift coefficient, on the straight part of the curve.
    #[inline]
    pub fn attack_for(&self, lift: f32, flaps: f32) -> f32 {
        (lift - self.lift_at_zero(flaps)) / self.spec.wing.lift_slope
    }

    /// How far the wheel can be steered at this speed, in radians. Full lock at speed would trip the aircraft over a
    /// wing tip.
    #[inline]
    pub fn steering_lock(&self, speed_squared: f32) -> f32 {
        self.spec.gear.steer_deg.to_radians() / (1.0 + 30.0 * ramp(25.0, 900.0, speed_squared))
    }

    /// Stands it on its wheels, with the springs at the length that its weight gives them.
    pub(crate) fn resting_pose(&self, ground: Vec3, heading: f32) -> Pose {
        let [main, _, steering] = self.wheels();
        let nose_up = trig::atan2(steering.z - main.z, (main.x - steering.x).abs());
        let attitude = Pose::level(ground, heading).attitude * Quat::from_rotation_y(-nose_up);
        Pose { position: ground - Vec3::Z * ((attitude * main).z + self.spec.gear.travel_m), attitude }
    }

    /// Where the tyres touch the ground: left, right, and the one that steers.
    pub(crate) fn wheels(&self) -> [Vec3; 3] {
        let gear = &self.spec.gear;
        [gear.main_wheel, gear.main_wheel * vec3(1.0, -1.0, 1.0), gear.steering_wheel]
    }
}

/// Whatever its wheels and its length, each is clear of the ground in every attitude of a take-off and a landing.
fn hard_points(spec: &AircraftSpec) -> [Vec3; 6] {
    let (half_span, length, gear) = (spec.wing.span_m / 2.0, spec.body.length_m, &spec.gear);
    let (main, steering) = (gear.main_wheel, gear.steering_wheel);
    let size = (-main.z / USUAL_LEGS_M).min(1.0);
    // The slope of the ground along the body, with the tail as low and as high as it goes.
    let resting = (main.z - steering.z) / (main.x - steering.x);
    let tail_down = if steering.x < 0.0 { resting } else { -trig::tan(0.9 * spec.wing.stall_deg.to_radians()) };
    let lifted = |at: Vec3| {
        let ground = (tail_down * (at.x - main.x)).max(resting.max(0.1) * (at.x - main.x)) + 0.08 * at.y.abs();
        at.with_z((at.z * size).max(main.z + ground + gear.travel_m + 0.45 * size))
    };
    [
        vec3(0.35 * length, 0.0, -0.5),
        vec3(-0.6 * length, 0.0, 0.3),
        vec3(0.0, 0.0, -0.6),
        vec3(0.0, 0.0, 1.1),
        vec3(0.0, half_span, 0.0),
        vec3(0.0, -half_span, 0.0),
    ]
    .map(lifted)
}

/// The state hash takes an airframe's type. Its figures are content, and not state.
impl Serialize for Airframe {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.kind.serialize(serializer)
    }
}

#[cfg(test)]
mod built_in {
    use std::sync::{Arc, LazyLock};

    use crate::assets::{AircraftType, Airframe, Content};

    impl AircraftType {
        pub(crate) fn file_stem(self) -> &'static str {
            Self::STEMS[self.index()]
        }
    }

    impl Content {
        pub fn specs(&self) -> Vec<crate::assets::AircraftSpec> {
            self.airframes.iter().map(|it| it.spec.clone()).collect()
        }
    }

    impl Airframe {
        pub(crate) fn of(kind: AircraftType) -> &'static Arc<Self> {
            static BUILT_IN: LazyLock<Arc<Content>> = LazyLock::new(Content::built_in);
            BUILT_IN.airframe(kind)
        }
    }
}
