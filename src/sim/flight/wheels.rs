//! Sprung wheels with brakes and steering.
//!
//! Tyres grip by impulses that stop their sliding, up to what friction allows. Unlike a force in
//! proportion to the slide, that holds a braked aircraft quite still.

use glam::Vec3;

use crate::assets::Airframe;
use crate::math::{GRAVITY, trig};
use crate::sim::{Aircraft, TICK_S};
use crate::terrain::Terrain;

const SIDE_GRIP: f32 = 0.7;
const ROLLING_RESISTANCE: f32 = 0.03;
const SPRING_DAMPING: f32 = 0.9;
const GRIP_PASSES: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Touch {
    Clear,
    Rolling,
    Crash,
}

/// One direction in which one tyre resists sliding, in body axes.
#[derive(Clone, Copy, Default)]
struct Grip {
    arm: Vec3,
    direction: Vec3,
    limit: f32,
    given: f32,
}

/// Lets the ground push on the aircraft for one tick.
pub fn touch_ground(aircraft: &mut Aircraft, terrain: &Terrain) -> Touch {
    let (pose, frame) = (aircraft.pose, &aircraft.frame);
    if terrain.clearance(pose.position) > 2.0 * frame.radius {
        return Touch::Clear;
    }
    if frame.hard_points.iter().any(|&point| terrain.is_under(pose.to_world(point))) {
        return Touch::Crash;
    }
    if aircraft.gear < 1.0 {
        return Touch::Clear;
    }
    let mut body = Body::of(aircraft);
    let before = body;
    let mut grips = [Grip::default(); 6];
    let mut touch = Touch::Clear;
    for (wheel, arm) in frame.wheels().into_iter().enumerate() {
        let tyre = pose.to_world(arm);
        let surface = terrain.surface(tyre.truncate());
        let squeeze = (surface.height - tyre.z) * surface.normal.z;
        if squeeze <= 0.0 {
            continue;
        }
        let normal = pose.attitude.conjugate() * surface.normal;
        let sink = -before.speed_of(arm, normal);
        if surface.water || sink > frame.spec.gear.max_sink_mps + 2.0 * f32::from(wheel == 2) {
            return Touch::Crash;
        }
        touch = Touch::Rolling;
        let support = spring_impulse(frame, wheel, squeeze, sink);
        body.push(arm, normal, support);
        let (heading, drag) = tyre_setting(aircraft, wheel);
        let across = normal.cross(heading).normalize_or_zero();
        grips[2 * wheel] = Grip { arm, direction: across, limit: SIDE_GRIP * support, given: 0.0 };
        grips[2 * wheel + 1] = Grip { arm, direction: across.cross(normal), limit: drag * support, given: 0.0 };
    }
    if touch == Touch::Rolling {
        for _ in 0..GRIP_PASSES {
            for grip in grips.iter_mut() {
                body.resist(grip);
            }
        }
        (aircraft.velocity, aircraft.spin) = (pose.attitude * body.velocity, body.spin);
    }
    touch
}

/// The impulse is per kilogram of aircraft. Each spring is as stiff as its share of the weight needs.
fn spring_impulse(frame: &Airframe, wheel: usize, squeeze: f32, sink: f32) -> f32 {
    let gear = &frame.spec.gear;
    let steering_share = gear.main_wheel.x / (gear.main_wheel.x - gear.steering_wheel.x);
    let share = if wheel == 2 { steering_share } else { (1.0 - steering_share) / 2.0 };
    let stiffness = GRAVITY / gear.travel_m;
    (share * (stiffness * squeeze + 2.0 * SPRING_DAMPING * stiffness.sqrt() * sink) * TICK_S).max(0.0)
}

/// The way that a tyre points, and the friction along it.
fn tyre_setting(aircraft: &Aircraft, wheel: usize) -> (Vec3, f32) {
    let gear = &aircraft.frame.spec.gear;
    if wheel < 2 {
        return (Vec3::X, if aircraft.controls.brakes { gear.brake_grip } else { ROLLING_RESISTANCE });
    }
    let lock = aircraft.frame.steering_lock(aircraft.velocity.length_squared());
    let (left, forward) = trig::sin_cos(-aircraft.controls.yaw * lock * gear.steering_wheel.x.signum());
    (Vec3::new(forward, left, 0.0), ROLLING_RESISTANCE)
}

/// A rigid body of one kilogram, in its own axes.
#[derive(Clone, Copy)]
struct Body {
    velocity: Vec3,
    spin: Vec3,
    gyration: Vec3,
}

impl Body {
    fn of(aircraft: &Aircraft) -> Self {
        let velocity = aircraft.pose.attitude.conjugate() * aircraft.velocity;
        Self { velocity, spin: aircraft.spin, gyration: aircraft.frame.gyration }
    }

    fn speed_of(&self, arm: Vec3, direction: Vec3) -> f32 {
        (self.velocity + self.spin.cross(arm)).dot(direction)
    }

    fn push(&mut self, arm: Vec3, direction: Vec3, impulse: f32) {
        self.velocity += direction * impulse;
        self.spin += arm.cross(direction) * impulse / self.gyration;
    }

    fn resist(&mut self, grip: &mut Grip) {
        let lever = grip.arm.cross(grip.direction);
        let needed = -self.speed_of(grip.arm, grip.direction) / (1.0 + lever.dot(lever / self.gyration));
        let total = (grip.given + needed).clamp(-grip.limit, grip.limit);
        self.push(grip.arm, grip.direction, total - grip.given);
        grip.given = total;
    }
}
