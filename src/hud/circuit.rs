//! The way down for a person: from anywhere, the next place to fly to.
//!
//! It is worked out afresh from where the aircraft is and where it is going, so a pilot who strays is simply led
//! on from there. The circuit is on whichever side the aircraft is.
//!
//! ```text
//!     +---<--------- downwind ---------<---------+
//!   base                                     go-around
//!     +--->--- final --->--- ===== runway =====>-+
//! ```

use glam::{Vec2, Vec3, vec2};

use crate::pilot::circuit::GLIDE_SLOPE;
use crate::pilot::pattern::AIM_POINT;
use crate::sim::Aircraft;
use crate::terrain::{Airfield, Terrain};

const CIRCUIT_HEIGHT_M: f32 = 230.0;
/// Wide enough for a gentle turn onto the centre line.
const DOWNWIND_M: f32 = 800.0;
/// These three are metres short of the place to touch down.
const BASE_TURN_M: f32 = 2400.0;
const ENTRY_M: f32 = 2700.0;
const LONGEST_FINAL_M: f32 = 5000.0;
/// An aircraft that is still flying this far past that place has too little runway left.
const LAST_CHANCE_M: f32 = 560.0;
const LOOK_AHEAD_M: f32 = 450.0;
const SAFE_TO_TURN_M: f32 = 90.0;
const FLARE_M: f32 = 8.0;
const HILL_CLEARANCE_M: f32 = 110.0;
const STEEPEST_CLIMB: f32 = 0.25;
const STEEPEST_DESCENT: f32 = 0.22;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Leg {
    Downwind,
    Base,
    Final,
    Flare,
    Rollout,
    GoAround,
}

#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub leg: Leg,
    pub place: Vec3,
    /// The distance along the circuit to the place to touch down.
    pub to_go_m: f32,
}

/// How far short of the place to touch down.
pub fn way_out(field: &Airfield, place: Vec3) -> f32 {
    AIM_POINT - field.to_plan(place.truncate()).x
}

pub fn on_path(field: &Airfield, out: f32) -> Vec3 {
    field.to_world(Vec2::X * (AIM_POINT - out)) + Vec3::Z * (GLIDE_SLOPE * out)
}

/// The height is above the airfield. Far out, the path may be joined from the circuit's height below it.
pub fn least_height(out: f32) -> f32 {
    (GLIDE_SLOPE * out).min(CIRCUIT_HEIGHT_M)
}

fn leg_of(own: &Aircraft, field: &Airfield) -> Leg {
    let (out, aside) = (way_out(field, own.pose.position), field.to_plan(own.pose.position.truncate()).y.abs());
    let height = own.pose.position.z + own.frame.spec.gear.main_wheel.z - field.centre.z;
    let inbound = own.velocity.truncate().normalize_or_zero().dot(field.along());
    let is_lined_up = inbound > 0.6 && aside < 150.0 + 0.3 * out.max(0.0);
    let is_astray = height > 20.0 + 0.2 * (out + 300.0).max(0.0) || aside > 40.0 + 0.3 * out.max(0.0);
    // Nobody is asked to turn away while still skimming the airfield.
    let is_skimming = height < SAFE_TO_TURN_M && field.distance_from(own.pose.position.truncate()) < 1000.0;
    let is_spoiled = out < 1000.0 && is_astray || out < -LAST_CHANCE_M && height > 2.0;
    if own.on_ground {
        Leg::Rollout
    } else if !is_lined_up || is_spoiled || out > LONGEST_FINAL_M {
        if is_skimming && inbound > 0.0 {
            Leg::GoAround
        } else if out > BASE_TURN_M || inbound > 0.0 && out > 1200.0 + aside {
            Leg::Base
        } else {
            Leg::Downwind
        }
    } else if height < FLARE_M && out < 100.0 {
        Leg::Flare
    } else {
        Leg::Final
    }
}

pub fn next_step(terrain: &Terrain, own: &Aircraft, field: &Airfield) -> Step {
    let (from, leg) = (own.pose.position, leg_of(own, field));
    let (out, plan) = (way_out(field, from), field.to_plan(from.truncate()));
    let at = |out: f32, left: f32, height: f32| field.to_world(vec2(AIM_POINT - out, left)) + Vec3::Z * height;
    let on_centre_line =
        |out: f32| at(out, 0.0, (from.z - field.centre.z).min(GLIDE_SLOPE * out).max(least_height(out)));
    let place = match leg {
        Leg::Downwind => at(BASE_TURN_M + 500.0, DOWNWIND_M.copysign(plan.y), CIRCUIT_HEIGHT_M),
        Leg::Base => on_centre_line((out - 700.0).max(1500.0 + plan.y.abs()).min(ENTRY_M)),
        // The further off the line, the further ahead it is joined.
        Leg::Final => on_centre_line(out - LOOK_AHEAD_M - 0.6 * plan.y.abs()),
        // Just under the runway, so that the wheels do meet it.
        Leg::Flare => at(out - 300.0, 0.0, -4.0),
        Leg::Rollout => at(out - 200.0, 0.0, 0.0),
        Leg::GoAround => at(out - 1200.0, 0.0, CIRCUIT_HEIGHT_M),
    };
    let (to_go_m, clearance) = match leg {
        Leg::Downwind | Leg::Base => {
            (place.truncate().distance(from.truncate()) + way_out(field, place), HILL_CLEARANCE_M)
        }
        _ => (out.max(0.0), 0.5 * least_height(way_out(field, place))),
    };
    let is_low_on_purpose = matches!(leg, Leg::Flare | Leg::Rollout) || leg == Leg::Final && out < 1500.0;
    Step { leg, to_go_m, place: if is_low_on_purpose { place } else { flyable(terrain, from, place, clearance) } }
}

/// The place, raised so that flying straight at it clears the land, and is neither a dive nor a stall.
fn flyable(terrain: &Terrain, from: Vec3, place: Vec3, clearance: f32) -> Vec3 {
    let (along, range) = (place - from).truncate().normalize_and_length();
    let slope_over = |metres: f32| (terrain.height(from.truncate() + along * metres) + clearance - from.z) / metres;
    let over_the_land = (2..=(range.min(5000.0) / 125.0) as u32).map(|it| slope_over(125.0 * it as f32));
    let slope = over_the_land.fold((place.z - from.z) / range.max(1.0), f32::max);
    place.with_z(from.z + range * slope.clamp(-STEEPEST_DESCENT, STEEPEST_CLIMB))
}
