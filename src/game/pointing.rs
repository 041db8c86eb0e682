//! What the autopilot is asked for, when a person points where to go.
//!
//! A bot takes the quickest way to any direction, which for one below the nose is to roll over and pull. A person who
//! lowers the mouse a little means no such thing, least of all near the ground.

use glam::Vec3;

use crate::math::{GRAVITY, angle_between, direction_of, heading_of, lerp, ramp, trig};
use crate::pilot::autopilot::{FLAT_OUT, Goal, NOSE_GAIN, track};
use crate::sim::Aircraft;

/// In radians. The nose is pushed down to an aim that is within the first, and is asked for the second at a time.
const PUSHED: (f32, f32) = (0.5, 0.1);
/// With less height than this in a few seconds, the aircraft is never rolled over.
const LOW_M: f32 = 160.0;
/// With wheels down below this, a slow aircraft is taking off or landing.
const SKIMMING_M: f32 = 30.0;
/// On the wheels' level, and for each metre above it, in m/s.
const FASTEST_SINK: (f32, f32) = (0.9, 0.28);

/// `drift` is how fast the aim moves, and `height` is that of the wheels above the ground.
pub fn goal_for(own: &Aircraft, (aim, drift): (Vec3, Vec3), throttle: f32, height: f32) -> Goal {
    let skimming = own.gear > 0.5 && height < SKIMMING_M && own.airspeed() < 2.0 * own.stall_speed();
    if own.on_ground {
        Goal::Roll { heading: heading_of(aim.truncate()), speed: if throttle > 0.5 { FLAT_OUT } else { 1.0 } }
    } else if own.is_set_to_land() || skimming {
        gentle_path(own, aim, height)
    } else {
        let (direction, drift) = without_rolling_over(own, (aim, drift), height);
        Goal::Point { direction, drift, speed: FLAT_OUT, nerve: 0.97 }
    }
}

/// The path goes to the aim, whatever the wind and the angle of the nose, and flattens out over the ground.
fn gentle_path(own: &Aircraft, aim: Vec3, height: f32) -> Goal {
    let speed = own.velocity.length().max(10.0);
    // A wing tip must not be the first to touch.
    let most_turn = lerp(0.15, 1.0, ramp(2.0, SKIMMING_M, height)) * GRAVITY / speed;
    let turn = trig::wrap(heading_of(aim.truncate()) - track(own)).clamp(-most_turn, most_turn);
    let least = (-(FASTEST_SINK.0 + FASTEST_SINK.1 * height)).max(own.velocity.z - 2.5) / speed;
    let slope = aim.z.min(ramp(1.0, 1.6, own.airspeed() / own.stall_speed()) * 0.4).max(least);
    Goal::Slope { heading: track(own) + turn, slope: slope.clamp(-0.9, 0.9), speed: FLAT_OUT, load: 2.0 }
}

fn without_rolling_over(own: &Aircraft, (aim, drift): (Vec3, Vec3), height: f32) -> (Vec3, Vec3) {
    let nose = own.pose.forward();
    let near = angle_between(nose, aim) < PUSHED.0 && own.pose.up().z > 0.5;
    let low = height + 2.0 * own.velocity.z.min(0.0) < LOW_M;
    if !(near || low) || nose.z < -0.95 {
        return (aim, drift);
    }
    // An aim that is sinking uses up some of the push by itself.
    let sinking = (-drift.z / NOSE_GAIN).clamp(0.0, PUSHED.1);
    let (rise, run) = trig::sin_cos(trig::asin(nose.z.min(1.0)) - PUSHED.1 + sinking);
    let direction = if aim.z < rise { (direction_of(heading_of(aim.truncate())) * run).extend(rise) } else { aim };
    (direction, drift.with_z(drift.z.max(-NOSE_GAIN * PUSHED.1)))
}
