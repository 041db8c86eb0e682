//! How the autopilot is used, when a person points where to go.
//!
//! A bot takes the quickest way to any direction, which for one below the nose is to roll over and pull. A person who
//! lowers the mouse a little means no such thing, least of all near the ground.

use glam::Vec3;

use super::autopilot::{FLAT_OUT, Goal, NOSE_GAIN, safe_rudder, steer, track};
use crate::math::{GRAVITY, lerp, ramp, trig};
use crate::math::{angle_between, direction_of, heading_of};
use crate::sim::{Aircraft, Command};

/// The angles are in radians. The nose is pushed down to an aim that is within the first, and is asked for the second
/// at a time.
const PUSHED: (f32, f32) = (0.5, 0.1);
/// With less height than this in a few seconds, the aircraft is never rolled over.
const LOW_M: f32 = 160.0;
/// With wheels down below this, a slow aircraft is taking off or landing.
const SKIMMING_M: f32 = 30.0;
/// The fastest sink allowed at the wheels' level, and how much more for each metre above it, in m/s.
const FASTEST_SINK: (f32, f32) = (0.9, 0.28);

/// Only the stick and the rudder count. `drift` is how fast the aim moves, and `height` is the wheels' above the ground.
pub fn steer_to(own: &Aircraft, (aim, drift): (Vec3, Vec3), throttle: f32, height: f32) -> Command {
    let skimming = own.gear > 0.5 && height < SKIMMING_M && own.airspeed() < 2.0 * own.stall_speed();
    if own.on_ground {
        return roll_towards(own, aim, throttle > 0.5);
    } else if own.is_set_to_land() || skimming {
        return steer(own, gentle_path(own, aim, height));
    }
    let pushing = |push: f32| {
        let (direction, drift) = without_rolling_over(own, (aim, drift), height, push);
        steer(own, Goal::Point { direction, drift, speed: FLAT_OUT, nerve: 0.97 })
    };
    // The wings are rolled as if the push left them some lift, or they would turn over to get it back.
    let lifting = (0.7 * GRAVITY / (NOSE_GAIN * own.airspeed().max(1.0))).min(PUSHED.1);
    Command { roll: pushing(lifting).roll, ..pushing(PUSHED.1) }
}

fn roll_towards(own: &Aircraft, aim: Vec3, taking_off: bool) -> Command {
    let (heading, speed) = (heading_of(aim.truncate()), if taking_off { FLAT_OUT } else { 1.0 });
    let command = steer(own, Goal::Roll { heading, speed });
    // A tail wheel steers only while it is pressed to the ground.
    let tail_down = !taking_off && own.airspeed() < own.stall_speed() && own.frame.spec.gear.steering_wheel.x < 0.0;
    // Firmer than a bot's, which is lined up before it touches down.
    let error = trig::wrap(heading - own.pose.heading());
    // A corner is taken no faster than the wheels allow, or the aircraft would tip onto a wing.
    let most = lerp(1.0, safe_rudder(own, own.velocity.length()), ramp(0.15, 0.4, error.abs())).min(1.0);
    let yaw = (8.0 * error + 2.5 * own.spin.z).clamp(-most, most);
    Command { pitch: if tail_down { 1.0 } else { command.pitch }, yaw, ..command }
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

fn without_rolling_over(own: &Aircraft, (aim, drift): (Vec3, Vec3), height: f32, push: f32) -> (Vec3, Vec3) {
    let nose = own.pose.forward();
    let near = angle_between(nose, aim) < PUSHED.0 && own.pose.up().z > -0.3;
    let low = height + 2.0 * own.velocity.z.min(0.0) < LOW_M;
    if !(near || low) || nose.z < -0.95 {
        return (aim, drift);
    }
    // An aim that is sinking uses up some of the push by itself.
    let sinking = (-drift.z / NOSE_GAIN).clamp(0.0, push);
    let (rise, run) = trig::sin_cos(trig::asin(nose.z.min(1.0)) - push + sinking);
    let direction = if aim.z < rise { (direction_of(heading_of(aim.truncate())) * run).extend(rise) } else { aim };
    (direction, drift.with_z(drift.z.max(-NOSE_GAIN * push)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::assets::AircraftType;
    use crate::assets::Airframe;
    use crate::assets::Content;
    use crate::math::Pose;
    use crate::sim::Situation;
    use crate::sim::{AircraftId, Camp, TICKS_PER_S, World};
    use crate::terrain::Terrain;

    /// Returns the steepest bank on the way, and the aircraft at the end.
    fn follow(
        kind: AircraftType,
        (height, stalls): (f32, f32),
        aim: Vec3,
        landing: bool,
        seconds: u32,
    ) -> (f32, Aircraft) {
        let flying = |speed| {
            Aircraft::flying(AircraftId(0), Camp::Rditvu, Airframe::of(kind), Pose::level(Vec3::Z * height, 0.0), speed)
        };
        let own = Aircraft {
            gear: f32::from(landing),
            flaps: f32::from(landing),
            ..flying(stalls * flying(50.0).stall_speed())
        };
        let (mut world, mut steepest) =
            (World::new(Content::built_in(), 1, Terrain::flat().into(), vec![own]), 0.0_f32);
        for _ in 0..seconds * TICKS_PER_S {
            let own = &world.aircraft[0];
            let throttle = if landing { 0.25 * f32::from(world.wheel_height(own) > 3.0) } else { 1.0 };
            let stick = steer_to(own, (aim.normalize(), Vec3::ZERO), throttle, world.wheel_height(own));
            steepest = steepest.max(own.pose.bank().abs().to_degrees());
            world.step(&[Command { throttle, gear: landing, flaps: landing, ..stick }]);
        }
        (steepest, world.aircraft.remove(0))
    }

    #[test]
    fn the_nose_is_pushed_down_to_an_aim_a_little_below_it() {
        for &kind in AircraftType::ALL {
            let aim = Vec3::new(0.01, 1.0, -0.35);
            let (steepest, own) = follow(kind, (900.0, 2.8), aim, false, 3);
            assert!(steepest < 90.0 && angle_between(own.pose.forward(), aim) < 0.03, "{kind:?} banked {steepest}");
        }
    }

    #[test]
    fn on_the_wheels_the_nose_settles_on_the_aim_in_a_crosswind_braked_or_not() {
        for (&kind, brakes) in AircraftType::ALL.iter().flat_map(|kind| [(kind, true), (kind, false)]) {
            let parked = Aircraft::parked(AircraftId(0), Camp::Rditvu, Airframe::of(kind), Vec3::Z * 3.0, 0.0);
            let own = Aircraft { velocity: Vec3::Y * 0.9 * parked.stall_speed(), ..parked };
            let (mut world, mut errors) =
                (World::new(Content::built_in(), 1, Terrain::flat().into(), vec![own]), Vec::new());
            world.wind = Vec3::NEG_X * 4.0;
            for _ in 0..6 * TICKS_PER_S {
                let own = &world.aircraft[0];
                let stick = steer_to(own, (direction_of(0.1).extend(0.0), Vec3::ZERO), 0.0, 0.0);
                errors.push((own.pose.heading() - 0.1).to_degrees());
                world.step(&[Command { throttle: 0.0, brakes, ..stick }]);
            }
            assert!(errors[2 * TICKS_PER_S as usize..].iter().all(|it| it.abs() < 3.0), "{kind:?}, brakes {brakes}");
        }
    }

    #[test]
    fn no_corner_that_the_mouse_asks_for_tips_a_taxiing_aircraft_over() {
        for (&kind, speed) in AircraftType::ALL.iter().flat_map(|kind| [(kind, 7.0), (kind, 14.0)]) {
            let parked = Aircraft::parked(AircraftId(0), Camp::Rditvu, Airframe::of(kind), Vec3::Z * 3.0, 0.0);
            let mut world = World::new(
                Content::built_in(),
                1,
                Terrain::flat().into(),
                vec![Aircraft { velocity: Vec3::Y * speed, ..parked }],
            );
            world.wind = Vec3::NEG_X * 4.0;
            for _ in 0..6 * TICKS_PER_S {
                let stick = steer_to(&world.aircraft[0], (direction_of(2.8).extend(0.0), Vec3::ZERO), 0.2, 0.0);
                world.step(&[Command { throttle: 0.2, brakes: false, ..stick }]);
            }
            assert!(world.aircraft[0].is_alive(), "{kind:?} at {speed} m/s");
        }
    }

    #[test]
    fn with_gear_and_flaps_an_aim_at_the_ground_is_a_landing() {
        for (&kind, aside) in AircraftType::ALL.iter().flat_map(|kind| [(kind, 0.0), (kind, 0.8)]) {
            let (steepest, own) = follow(kind, (60.0, 1.3), Vec3::new(aside, 1.0, -0.12), true, 40);
            assert!(steepest < 55.0 && own.is_alive() && own.on_ground, "{kind:?} banked {steepest}");
        }
    }
}
