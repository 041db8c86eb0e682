//! The one autopilot. Tactics give it a [`Goal`], and it moves the stick, rudder and throttle.
//!
//! It works out the lift that the goal needs, rolls until the wing pulls that way, and reads the
//! flight model backwards to find the stick. So it needs no tuning for a type, a speed or damage.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::math::heading_of;
use crate::math::{GRAVITY, lerp, ramp, square, trig};
use crate::sim::{Aircraft, Authority, Command, Realism, Trim};

/// Each is the rate, per second, at which its error is closed.
const HEADING_GAIN: f32 = 0.8;
const HEIGHT_GAIN: f32 = 0.25;
const CLIMB_GAIN: f32 = 1.4;
const SPEED_GAIN: f32 = 0.7;
const BANK_GAIN: f32 = 4.0;
pub const NOSE_GAIN: f32 = 3.2;
const SPIN_GAIN: f32 = 12.0;
/// The steepest dive towards a lower height, as a sine.
const MAX_DESCENT: f32 = 0.25;
/// The load of an unhurried turn.
const CRUISE_LOAD: f32 = 2.2;

/// A turn on the wheels uses this share of what would tip the aircraft over.
const TIPPING_SHARE: f32 = 0.55;

/// A spin that has developed this far must be stopped before anything else.
const SPINNING: f32 = 0.1;

/// More than any aircraft can reach, so the throttle stays open.
pub const FLAT_OUT: f32 = 1000.0;

/// Headings are radians clockwise from north, of the track over the ground. Speeds are airspeeds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Goal {
    /// Turn to a heading and climb or sink to a height.
    Course { heading: f32, height: f32, speed: f32 },
    /// Hold a slope (the sine of the climb), and turn with whatever is left of `load` g.
    Slope { heading: f32, slope: f32, speed: f32, load: f32 },
    /// Put the nose on a `direction` that moves at `drift` a second, by the quickest way round,
    /// using at most the share `nerve` of the wing's lift.
    Point { direction: Vec3, drift: Vec3, speed: f32, nerve: f32 },
    /// Rolls on the wheels.
    Roll { heading: f32, speed: f32 },
}

impl Goal {
    pub const STAND: Self = Self::Roll { heading: 0.0, speed: 0.0 };

    /// Brakes to a stop, and steers for as long as that takes.
    pub fn roll_out(own: &Aircraft, heading: f32) -> Self {
        Self::Roll { heading, speed: if own.velocity.length() > 4.0 { 0.1 } else { 0.0 } }
    }

    pub fn towards(own: &Aircraft, place: Vec2, height: f32, speed: f32) -> Self {
        Self::Course { heading: heading_of(place - own.pose.position.truncate()), height, speed }
    }
}

pub fn steer(own: &Aircraft, goal: Goal) -> Command {
    let spin = own.strain.autorotation;
    if spin.abs() > SPINNING {
        // This is the standard recovery: power off, opposite rudder and stick forward.
        return Command { yaw: -spin.signum(), pitch: -0.7, ..Command::default() };
    }
    let command = fly_to(own, goal);
    if own.realism == Realism::Arcade {
        return command;
    }
    let trim = Trim::of(own);
    let has_room = own.air.indicated_speed() < fastest_mps(own);
    Command {
        roll: command.roll - trim.roll,
        yaw: command.yaw - trim.yaw,
        throttle: command.throttle * f32::from(has_room),
        ..command
    }
}

/// The most g that the pilot will pull. It eases off as its sight fades.
pub fn bearable_g(own: &Aircraft) -> f32 {
    lerp(own.frame.spec.body.max_g, own.frame.spec.body.max_g.min(4.8), ramp(0.35, 0.7, own.strain.blackout))
}

/// The airspeed that the pilot keeps below.
pub fn fastest_mps(own: &Aircraft) -> f32 {
    if own.realism == Realism::Arcade { FLAT_OUT } else { 0.92 * own.frame.never_exceed_mps }
}

fn fly_to(own: &Aircraft, goal: Goal) -> Command {
    match goal {
        Goal::Course { heading, height, speed } => {
            let wanted = HEIGHT_GAIN * (height - own.pose.position.z) / own.airspeed().max(1.0);
            let slope = wanted.max(-MAX_DESCENT).min(steepest_climb(own, own.airspeed()));
            follow_slope(own, heading, slope, speed, CRUISE_LOAD)
        }
        Goal::Slope { heading, slope, speed, load } => follow_slope(own, heading, slope, speed, load),
        Goal::Point { direction, drift, speed, nerve } => {
            Command { throttle: throttle_for(own, speed), ..point_nose(own, direction, drift, nerve) }
        }
        Goal::Roll { heading, speed } => roll_along(own, heading, speed),
    }
}

/// The heading of the path over the ground.
pub fn track(own: &Aircraft) -> f32 {
    heading_of(own.velocity.truncate())
}

/// The most g that the wing gives at `speed`, or the airframe takes.
pub fn load_available(stall_speed: f32, max_g: f32, speed: f32) -> f32 {
    square(speed / stall_speed).min(max_g)
}

/// The climb is given as a sine. Above the best climbing speed it spends speed on height, and below it wins speed back.
pub fn steepest_climb(own: &Aircraft, speed: f32) -> f32 {
    let stall = own.stall_speed();
    (lasting_climb(own) + 0.55 * (speed / stall - 1.5)).clamp(-0.3, 0.6)
}

/// The sine of the climb that the engine can keep up.
pub fn lasting_climb(own: &Aircraft) -> f32 {
    let power = if own.fuel_kg > 0.0 { own.damage.power_left() } else { 0.0 };
    let thrust = power * own.frame.spec.engine.thrust(1.5 * own.stall_speed(), own.air.density);
    thrust / (own.mass() * GRAVITY) - own.frame.climb_drag
}

fn follow_slope(own: &Aircraft, heading: f32, slope: f32, speed: f32, load: f32) -> Command {
    let ground_speed = own.velocity.length().max(1.0);
    let path = own.velocity / ground_speed;
    let right = path.cross(Vec3::Z).try_normalize().unwrap_or(-own.pose.left());
    let above = right.cross(path);
    let most = 0.9 * load_available(own.stall_speed(), bearable_g(own), own.airspeed());
    let most = GRAVITY * load.min(most).max(1.0);
    let climb_error = trig::asin(slope) - trig::asin(path.z);
    let upward = (GRAVITY * above.z + CLIMB_GAIN * ground_speed * climb_error).clamp(0.25 * GRAVITY, most);
    // Near the stall a gentle turn is still allowed, or a slow aircraft could not steer at all.
    let spare = (square(most) - square(upward)).sqrt().max(0.2 * GRAVITY).min(4.0 * upward);
    let sideways = (HEADING_GAIN * ground_speed * trig::wrap(heading - track(own))).clamp(-spare, spare);
    let (lift, up) = (above * upward + right * sideways, own.pose.up());
    let top = up.reject_from_normalized(path).normalize_or(up);
    let pull = lift.dot(top).min(upward / top.dot(above).max(0.05)).max(0.0);
    let attack = own.frame.attack_for(pull * lift_per_acceleration(own), own.flaps);
    Command {
        pitch: own.air.stick_for(attack.min(attack_limit(own, 0.97))),
        roll: aileron_for(own, trig::atan2(-lift.dot(top.cross(path)), lift.dot(top))),
        throttle: throttle_for(own, speed),
        ..Command::default()
    }
}

fn point_nose(own: &Aircraft, direction: Vec3, drift: Vec3, nerve: f32) -> Command {
    let to_body = own.pose.axes().transpose();
    let wanted = to_body * direction;
    let off = trig::atan2(wanted.with_x(0.0).length(), wanted.x);
    let across = wanted.with_x(0.0).normalize_or(Vec3::Z);
    let swing = across * (NOSE_GAIN * off).min(1.5) + (to_body * drift).with_x(0.0) * ramp(0.8, 0.3, off);
    let lift = swing * own.airspeed() + to_body.z_axis * GRAVITY;
    // A small error is pushed or ruddered out: rolling over for it would spoil the aim.
    let reluctance = 0.3 * own.airspeed() * ramp(0.35, 0.1, off);
    let bank_error = trig::atan2(-lift.y, lift.z + reluctance);

    let (air, authority) = (&own.air, Authority::of(own));
    let offset_for = |wanted_spin: f32, spin: f32, path_spin: f32, damping: f32, stiffness: f32| {
        (SPIN_GAIN * (wanted_spin - spin) + damping * (spin - path_spin)) / stiffness.max(1.0)
    };
    let attack =
        air.attack - offset_for(-swing.z, own.spin.y, air.path_spin.y, authority.damping.y, authority.pitch_stiffness);
    let slip =
        air.slip - offset_for(swing.y, own.spin.z, air.path_spin.z, authority.damping.z, authority.yaw_stiffness);
    let rudder = slip / own.frame.spec.handling.rudder_deg.to_radians();
    Command {
        pitch: air
            .stick_for(attack.min(attack_limit(own, nerve)))
            .max((-0.2 - 0.6 * ramp(0.5, 0.2, off)) * if own.realism == Realism::Arcade { 1.0 } else { 0.6 }),
        roll: aileron_for(own, bank_error),
        yaw: rudder.clamp(-1.0, 1.0) * 0.7 * ramp(0.25, 0.08, off),
        ..Command::default()
    }
}

fn roll_along(own: &Aircraft, heading: f32, speed: f32) -> Command {
    let rolling = own.velocity.dot(own.pose.forward());
    let error = trig::wrap(heading - own.pose.heading());
    let taking_off = speed >= FLAT_OUT;
    let rotate = taking_off && own.airspeed() > 1.1 * own.stall_speed();
    let rudder = if taking_off { f32::MAX } else { safe_rudder(own, rolling) };
    // Brakes that grip hard enough to lift a tail wheel are let off until it drops again.
    let has_tail_wheel = own.frame.spec.gear.steering_wheel.x < 0.0;
    let is_nosing_over = has_tail_wheel && own.pose.forward().z < -0.03 && rolling > 1.0;
    let attack = if rotate {
        0.75 * own.frame.stall_angle
    } else if has_tail_wheel {
        // In a swerve the stick comes back to press down the wheel that steers, unless the wing could still fly.
        let swerve = ramp(0.01, 0.05, error.abs() + 0.5 * own.spin.z.abs());
        lerp(0.03, own.frame.stall_angle, swerve * ramp(1.25, 1.0, own.airspeed() / own.stall_speed()))
    } else {
        0.03
    };
    Command {
        pitch: own.air.stick_for(attack),
        roll: aileron_for(own, -own.pose.bank()),
        yaw: if speed > 0.0 { (3.0 * error + 0.5 * own.spin.z).clamp(-rudder, rudder) } else { 0.0 },
        throttle: if speed > 0.0 {
            (0.06 + 0.15 * (speed - rolling)).clamp(0.0, if taking_off { 1.0 } else { 0.5 })
        } else {
            0.0
        },
        brakes: (speed == 0.0 || rolling > speed + 1.0) && !is_nosing_over,
        gear: true,
        ..Command::default()
    }
}

/// The most rudder that turns it on its wheels at `speed` without tipping it onto a wing.
pub fn safe_rudder(own: &Aircraft, speed: f32) -> f32 {
    let (main, steering) = (own.frame.spec.gear.main_wheel, own.frame.spec.gear.steering_wheel);
    let wheelbase = (main.x - steering.x).abs();
    // It tips about the line from a main wheel to the steering wheel.
    let tipping = GRAVITY * (main.y * (steering.x.abs() / wheelbase) / -main.z - own.pose.bank().abs()).max(0.05);
    trig::atan2(TIPPING_SHARE * tipping * wheelbase, square(speed)) / own.frame.steering_lock(square(speed))
}

/// The lift coefficient that one m/s² takes.
fn lift_per_acceleration(own: &Aircraft) -> f32 {
    own.mass() / (own.air.force_scale * own.damage.lift_left()).max(1.0)
}

fn attack_limit(own: &Aircraft, nerve: f32) -> f32 {
    let lift = own.frame.spec.wing.max_lift(own.flaps).min(bearable_g(own) * GRAVITY * lift_per_acceleration(own));
    own.frame.attack_for(nerve * lift, own.flaps)
}

fn aileron_for(own: &Aircraft, bank_error: f32) -> f32 {
    let rate = BANK_GAIN * bank_error;
    // Asking for more than the rate makes up for the time that the roll takes to build.
    (rate + 0.8 * (rate - own.spin.x)) / Authority::of(own).roll_rate.max(0.1) - own.damage.roll_bias()
}

fn throttle_for(own: &Aircraft, speed: f32) -> f32 {
    let airspeed = own.airspeed().max(1.0);
    let needed = own.air.drag + own.mass() * (GRAVITY * own.velocity.z / airspeed + SPEED_GAIN * (speed - airspeed));
    (needed / (own.frame.spec.engine.thrust(airspeed, own.air.density) * own.damage.power_left())).clamp(0.0, 1.0)
}
