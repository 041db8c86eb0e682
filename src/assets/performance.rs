//! Fits an aircraft's figures to its published performance, as `fachoda envelope` measures it.
//!
//! Each published figure decides one or two of the model's. The stall gives the wing's greatest lift. The top speed
//! and the climb are two equations in the parasite drag and the propeller's efficiency, which are solved together.

use super::aircraft::{AircraftSpec, Body, Drag, Engine, STALL_ROUNDING, Wing};
use super::airframe::{air_density, handling_mps};
use super::document::Node;
use super::layers::Layers;
use crate::math::{GRAVITY, SEA_LEVEL_DENSITY, lerp, square, trig};

/// The test flights are at this height.
pub const TEST_HEIGHT_M: f32 = 300.0;
/// A climb is measured this long after it starts from this height.
pub const CLIMB_TEST: (f32, f32) = (25.0, 30.0);
/// A fit that is further off than this share is refused.
const TOLERANCE: f32 = 0.015;

/// Each figure comes with its place in the file.
pub struct Published<'a> {
    stall_mps: Option<(f32, Node<'a>)>,
    top_speed_mps: Option<(f32, Node<'a>)>,
    climb_mps: Option<(f32, Node<'a>)>,
    roll_deg_s: Option<(f32, Node<'a>)>,
}

pub fn read<'a>(performance: &Layers<'a>) -> Published<'a> {
    let figure = |key, range| performance.get(key).and_then(|node: Node<'a>| Some((node.number(range)?, node)));
    Published {
        stall_mps: figure("stall_mps", 5.0..=80.0),
        top_speed_mps: figure("top_speed_mps", 15.0..=250.0),
        climb_mps: figure("climb_mps", 0.5..=80.0),
        roll_deg_s: figure("roll_deg_s", 30.0..=400.0),
    }
}

/// A clean aircraft with full tanks, in steady flight at full throttle.
struct Polar<'a> {
    mass: f32,
    wing: &'a Wing,
    parasite: f32,
    engine: Engine,
}

impl Polar<'_> {
    /// The sine of the climb that it can keep up. The thrust is along the nose, and so carries some of the weight.
    fn slope(&self, speed: f32, height: f32) -> f32 {
        let (wing, density, weight) = (self.wing, air_density(height), self.mass * GRAVITY);
        let (force, thrust) = (0.5 * density * square(speed) * wing.area_m2, self.engine.thrust(speed, density));
        let (mut slope, mut attack) = (0.0_f32, 0.0);
        for _ in 0..6 {
            let (sine, cosine) = trig::sin_cos(attack);
            let lift = (weight * (1.0 - square(slope)).sqrt() - thrust * sine) / force;
            attack = ((lift - wing.lift_at_zero) / wing.lift_slope).clamp(-0.5, 0.5);
            let drag = force * (self.parasite + wing.induced_drag() * square(lift));
            slope = ((thrust * cosine - drag) / weight).clamp(-0.95, 0.95);
        }
        slope
    }

    fn stall(&self) -> f32 {
        self.wing.stall_speed(self.mass, air_density(TEST_HEIGHT_M), 0.0)
    }

    fn top_speed(&self) -> f32 {
        solve((1.4 * self.stall(), 300.0), |speed| -self.slope(speed, TEST_HEIGHT_M))
    }

    fn climb(&self) -> f32 {
        let at = |speed: f32| {
            (0..3).fold(0.0, |climb: f32, _| speed * self.slope(speed, CLIMB_TEST.1 + CLIMB_TEST.0 * climb.max(0.0)))
        };
        (13..=24).map(|tenths| at(self.stall() * tenths as f32 / 10.0)).fold(0.0, f32::max)
    }
}

/// Finds where a rising function is 0, or else the end of the range that is nearer to it.
fn solve((mut low, mut high): (f32, f32), mut function: impl FnMut(f32) -> f32) -> f32 {
    for _ in 0..22 {
        let middle = (low + high) / 2.0;
        *(if function(middle) < 0.0 { &mut low } else { &mut high }) = middle;
    }
    (low + high) / 2.0
}

impl Published<'_> {
    /// Reports each figure that cannot be met.
    pub fn fit(&self, body: &Body, (wing, drag, engine): (&mut Wing, &mut Drag, &mut Engine)) {
        let mass = body.empty_kg + engine.fuel_kg;
        // A figure that is missing or wrong has been reported.
        if body.empty_kg * wing.area_m2 * wing.lift_slope * wing.efficiency * engine.watts() == 0.0 {
            return;
        }
        if let Some((stall, _)) = self.stall_mps {
            let lift = 2.0 * mass * GRAVITY / (air_density(TEST_HEIGHT_M) * wing.area_m2 * square(stall));
            // The angle changes first, and the camber makes up what that cannot.
            wing.stall_deg =
                ((lift - wing.lift_at_zero) / wing.lift_slope + STALL_ROUNDING / 2.0).to_degrees().clamp(10.0, 20.0);
            wing.lift_at_zero = (wing.lift_at_zero + lift - wing.max_lift(0.0)).clamp(0.0, 0.6);
        }
        let mut polar = Polar { mass, wing, parasite: drag.parasite, engine: engine.clone() };
        let fit_drag = |polar: &mut Polar| {
            if let Some((top, _)) = self.top_speed_mps {
                polar.parasite = solve((0.01, 0.2), |parasite| {
                    polar.parasite = parasite;
                    -polar.slope(top, TEST_HEIGHT_M)
                });
            }
        };
        if let Some((climb, _)) = self.climb_mps {
            // From 0 to 1 the propeller gets more efficient. Outside that, it is pitched for speed or for climbing.
            let usual_pitch = polar.engine.static_speed_mps;
            let mut excess = |quality: f32| {
                polar.engine.propeller_efficiency = lerp(0.45, 0.92, quality.clamp(0.0, 1.0));
                polar.engine.static_speed_mps =
                    lerp(lerp(usual_pitch, 80.0, (-quality).max(0.0)), 10.0, (quality - 1.0).max(0.0));
                fit_drag(&mut polar);
                polar.climb() - climb
            };
            let quality = solve((-1.0, 2.0), &mut excess);
            excess(quality);
        }
        fit_drag(&mut polar);
        self.report_misses(&polar);
        (drag.parasite, *engine) = (polar.parasite, polar.engine);
    }

    fn report_misses(&self, polar: &Polar) {
        let together = self.top_speed_mps.is_some() && self.climb_mps.is_some();
        let with = |other: &str| if together { format!("together with {other}, and ") } else { String::new() };
        for (published, nearest, given) in [
            (self.stall_mps, polar.stall(), "with this mass and area_m2".to_owned()),
            (self.top_speed_mps, polar.top_speed(), with("climb_mps") + "with this power_kw and area_m2"),
            (self.climb_mps, polar.climb(), with("top_speed_mps") + "with this power_kw and mass"),
        ] {
            if let Some((wanted, node)) = published.filter(|it| (nearest / it.0 - 1.0).abs() > TOLERANCE) {
                node.fault::<()>(format!(
                    "{} = {wanted} cannot be met {given}: the nearest is {nearest:.1}",
                    node.key()
                ));
            }
        }
    }

    /// The roll is measured at cruising speed, which need not be the speed that the handling is given for.
    pub fn fit_roll(&self, spec: &mut AircraftSpec) {
        if let Some((roll, _)) = self.roll_deg_s {
            let flow =
                spec.handling.cruise_mps * (air_density(TEST_HEIGHT_M) / SEA_LEVEL_DENSITY).sqrt() / handling_mps(spec);
            spec.handling.roll_deg_s = roll / flow.clamp(0.1, 1.1);
        }
    }
}
