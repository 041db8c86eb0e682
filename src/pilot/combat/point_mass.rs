//! An aircraft as a pilot flies it in its head: a point with a wing, which rolls and pulls towards a direction.
//!
//! It keeps what decides a fight: the lift and the drag at each speed, the time that a roll takes, and the angle between
//! the nose and the path. So a step may last a third of a second, and costs a small part of one of the real model's.

use glam::Vec3;

use crate::assets::{Airframe, air_density};
use crate::math::lanes::*;
use crate::math::{GRAVITY, SEA_LEVEL_DENSITY, square};
use crate::pilot::autopilot::{NOSE_GAIN, bearable_g};
use crate::pilot::gunnery::Sight;
use crate::sim::{Aircraft, Authority};

/// The flaps travel this share of their way in a second.
const FLAP_RATE: f32 = 0.4;
/// The last step's roll counts for this much against what is asked for now.
const ROLL_INERTIA: f32 = 0.6;

/// What does not change within a few seconds. Forces are per kilogram.
#[derive(Clone, Copy, Debug)]
pub struct Figures {
    /// The acceleration for each unit of lift coefficient and of speed squared.
    pressure: f32,
    most_lift: f32,
    most_accel: f32,
    lift_at_zero: f32,
    flap_lift: f32,
    attack_per_lift: f32,
    parasite: f32,
    induced: f32,
    flap_drag: f32,
    power: f32,
    static_speed_squared: f32,
    /// The rate of roll, and the rate at which the lift answers the stick, for each m/s of speed.
    roll_per_speed: f32,
    pitch_per_speed: f32,
    handling_mps: f32,
    pub stall_mps: f32,
    pub muzzle_mps: f32,
    /// The machine-gun hits that it deals in a second, and that it can take.
    pub firepower: f32,
    pub toughness: f32,
}

/// How an aircraft moves now, which is where all its futures start.
#[derive(Clone, Copy, Debug)]
pub struct Motion {
    position: Vec3,
    velocity: Vec3,
    up: Vec3,
    turning: Vec3,
}

/// One side of a fight, as it is now.
#[derive(Clone, Copy, Debug)]
pub struct Fighter {
    pub figures: Figures,
    motion: Motion,
    lift: f32,
    flaps: f32,
    rolling: f32,
}

#[derive(Clone, Copy)]
pub struct PointMass<S: Simd> {
    pub position: Vectors<S>,
    /// The unit vectors along its velocity, and along its lift.
    pub path: Vectors<S>,
    pub top: Vectors<S>,
    pub speed: Lanes<S>,
    /// The lift coefficient.
    lift: Lanes<S>,
    flaps: Lanes<S>,
    /// Its rate of roll, to the left.
    rolling: Lanes<S>,
    /// The acceleration that bends its path.
    pub turning: Vectors<S>,
}

/// What the pilot asks for during one step.
pub struct Wish<S: Simd> {
    pub direction: Vectors<S>,
    pub speed: Lanes<S>,
    pub flaps: Lanes<S>,
}

impl Figures {
    fn new(frame: &Airframe, mass: f32, height: f32, nerve: f32) -> Self {
        let (spec, density) = (&frame.spec, air_density(height));
        Self {
            pressure: 0.5 * density * spec.wing.area_m2 / mass,
            most_lift: nerve.min(1.0) * spec.wing.max_lift(0.0),
            most_accel: nerve.min(1.0) * spec.body.max_g * GRAVITY,
            lift_at_zero: spec.wing.lift_at_zero,
            flap_lift: spec.wing.flap_lift,
            attack_per_lift: 1.0 / spec.wing.lift_slope,
            parasite: spec.drag.parasite,
            induced: frame.induced_drag,
            flap_drag: spec.drag.flaps,
            power: spec.engine.watts() * density / SEA_LEVEL_DENSITY / mass,
            static_speed_squared: square(spec.engine.static_speed_mps),
            roll_per_speed: 0.9 * spec.handling.roll_deg_s.to_radians() / frame.handling_mps,
            pitch_per_speed: 3.3 * spec.handling.pitch_hz / frame.handling_mps,
            handling_mps: frame.handling_mps,
            stall_mps: spec.wing.stall_speed(mass, density, 0.0),
            muzzle_mps: spec.guns.muzzle_mps,
            firepower: spec.guns.damage * spec.guns.rounds_per_s * spec.guns.muzzles.len() as f32,
            toughness: spec.body.toughness,
        }
    }

    /// A pilot knows its own load and damage. `nerve` is the share of the wing's lift that it dares to use.
    pub fn of_own(own: &Aircraft, nerve: f32) -> Self {
        let whole = Self::new(&own.frame, own.mass(), own.pose.position.z, nerve);
        Self {
            most_lift: whole.most_lift * own.damage.lift_left(),
            most_accel: nerve.min(1.0) * bearable_g(own) * GRAVITY,
            parasite: whole.parasite * own.damage.drag_factor(),
            power: whole.power * own.damage.power_left(),
            roll_per_speed: 0.9 * Authority::of(own).roll_rate / own.airspeed().clamp(1.0, 1.1 * whole.handling_mps),
            firepower: if own.rounds > 0 { whole.firepower } else { 0.0 },
            ..whole
        }
    }

    /// Of an enemy it knows only the type.
    pub fn of_type(frame: &Airframe, height: f32) -> Self {
        Self::new(frame, frame.spec.body.empty_kg + 0.9 * frame.spec.engine.fuel_kg, height, 1.0)
    }

    /// The speed at which it turns fastest: the slowest at which the wing can give all the g that is allowed.
    pub fn corner_mps(&self) -> f32 {
        (self.most_accel / (self.pressure * self.most_lift)).sqrt()
    }

    /// The fastest that it can turn at each speed, in radians a second.
    #[inline(always)]
    pub fn turn_rate<S: Simd>(&self, speed: Lanes<S>) -> Lanes<S> {
        (speed * (self.pressure * self.most_lift)).min(self.most_accel / speed)
    }
}

impl Motion {
    pub fn of_own(own: &Aircraft) -> Self {
        Self { position: own.pose.position, velocity: own.velocity, up: own.pose.up(), turning: own.turning() }
    }

    pub fn of_enemy(sight: &Sight) -> Self {
        let Sight { position, velocity, acceleration, attitude, .. } = *sight;
        let turning = acceleration - velocity * (acceleration.dot(velocity) / (velocity.length_squared() + 1e-6));
        Self { position, velocity, up: attitude * Vec3::Z, turning }
    }
}

impl Fighter {
    pub fn of_own(own: &Aircraft, figures: Figures) -> Self {
        let lift = own.air.load * GRAVITY / (figures.pressure * own.velocity.length_squared().max(100.0));
        Self { figures, motion: Motion::of_own(own), lift, flaps: own.flaps, rolling: -own.spin.x }
    }

    /// An enemy that turns harder than its angle of attack accounts for has its flaps down.
    pub fn of_enemy(sight: &Sight, figures: Figures) -> Self {
        let (motion, path) = (Motion::of_enemy(sight), sight.velocity.normalize_or(Vec3::X));
        let felt =
            (motion.turning + GRAVITY * Vec3::Z).dot(motion.up.reject_from_normalized(path).normalize_or(motion.up));
        let lift = (felt / (figures.pressure * sight.velocity.length_squared().max(100.0))).clamp(-1.0, 2.0);
        let clean = figures.lift_at_zero - path.dot(motion.up) / figures.attack_per_lift;
        let flaps = ((lift - clean) / figures.flap_lift.max(0.1)).clamp(0.0, 1.0);
        Self { figures, motion, lift, flaps, rolling: 0.0 }
    }
}

impl<S: Simd> PointMass<S> {
    /// It has no lift, flaps or roll, which only a step needs.
    #[inline(always)]
    pub fn moving(simd: S, motion: &Motion) -> Self {
        let (velocity, none) = (Vectors::all(simd, motion.velocity + Vec3::X * 1e-6), all(simd, 0.0));
        let path = velocity.normalize();
        Self {
            position: Vectors::all(simd, motion.position),
            path,
            top: Vectors::all(simd, motion.up).reject_from(path).normalize(),
            speed: velocity.length().max(10.0),
            lift: none,
            flaps: none,
            rolling: none,
            turning: Vectors::all(simd, motion.turning),
        }
    }

    #[inline(always)]
    pub fn of(simd: S, Fighter { motion, lift, flaps, rolling, .. }: &Fighter) -> Self {
        Self {
            lift: all(simd, *lift),
            flaps: all(simd, *flaps),
            rolling: all(simd, *rolling),
            ..Self::moving(simd, motion)
        }
    }

    #[inline(always)]
    pub fn velocity(&self) -> Vectors<S> {
        self.path * self.speed
    }

    #[inline(always)]
    pub fn flaps(&self) -> Lanes<S> {
        self.flaps
    }

    #[inline(always)]
    pub fn nose(&self, figures: &Figures) -> Vectors<S> {
        let attack = (self.lift - figures.lift_at_zero - self.flaps * figures.flap_lift) * figures.attack_per_lift;
        self.path * (1.0 - attack * attack * 0.5) + self.top * attack
    }

    /// The height that it would reach if all its speed were spent.
    #[inline(always)]
    pub fn energy_height(&self) -> Lanes<S> {
        self.position.z + self.speed * self.speed * (0.5 / GRAVITY)
    }

    /// Steers as the autopilot does: it rolls until the wing pulls the way that is wanted, and pulls what it can.
    #[inline(always)]
    pub fn advance(&mut self, figures: &Figures, nose: Vectors<S>, wish: &Wish<S>, step_s: f32) {
        let cosine = wish.direction.dot(nose);
        let across = (wish.direction - nose * cosine + self.top * (1e-3)).normalize();
        let off = (2.0 - 2.0 * cosine).max(0.0).sqrt();
        let swing = (off * NOSE_GAIN.min(1.0 / step_s)).min(1.5);
        let needed = (across * (swing * self.speed)).raised(GRAVITY);

        // The angle is near enough to the ratio of the parts for a step that the rate of roll cuts short.
        let (side, flow) = (self.path.cross(self.top), self.speed.min(1.1 * figures.handling_mps));
        let reluctance = self.speed * ((0.35 - off) * 1.2).max(0.0).min(0.3);
        let (sideways, upward) = (needed.dot(side), needed.dot(self.top) + reluctance);
        let most = flow * (figures.roll_per_speed * step_s);
        let wanted = (sideways / upward.max(0.1)).min(most).max(-most);
        let roll = (wanted + self.rolling * step_s * ROLL_INERTIA) * (1.0 / (1.0 + ROLL_INERTIA));
        let top = (self.top + side * (roll * (1.0 + roll * roll * (1.0 / 3.0)))).normalize();
        self.rolling = roll * (1.0 / step_s);

        self.flaps += (wish.flaps - self.flaps).max(-FLAP_RATE * step_s).min(FLAP_RATE * step_s);
        let force = self.speed * self.speed * figures.pressure;
        let per_force = 1.0 / force;
        let most = (figures.most_lift + self.flaps * (0.95 * figures.flap_lift)).min(per_force * figures.most_accel);
        let least = either(off.simd_gt(0.35), off * 0.0, -0.4);
        // More lift swings the nose at once, by its angle of attack, as well as by bending the path.
        let inertia = self.speed * per_force * (figures.attack_per_lift / step_s);
        let wanted = ((needed.dot(self.top) * per_force + self.lift * inertia) / (1.0 + inertia)).min(most).max(least);
        let change = (wanted - self.lift) * (flow * (figures.pitch_per_speed * step_s)).min(1.0);
        let lift = self.lift + change * 0.5;
        self.lift += change;

        let drag = force * (figures.parasite + lift * lift * figures.induced + self.flaps * figures.flap_drag);
        let coasting = -drag - self.path.z * GRAVITY;
        let full = figures.power / (self.speed * self.speed + figures.static_speed_squared).sqrt();
        let thrust = ((wish.speed - self.speed) * 0.7 - coasting).max(0.0).min(full);
        let turning = ((self.top + top) * (lift * force * 0.5)).raised(-GRAVITY).reject_from(self.path);

        // The rudder takes out what is left of a small error to one side.
        let skid = side * (sideways * ((0.25 - off) * 2.0).max(0.0).min(0.4));
        let before = self.velocity();
        self.path = (self.path + (turning + skid) * (step_s / self.speed)).normalize();
        self.speed = (self.speed + (thrust + coasting) * step_s).max(10.0);
        self.position = self.position + (before + self.velocity()) * (0.5 * step_s);
        self.top = top.reject_from(self.path).normalize();
        self.turning = turning;
    }
}

#[cfg(test)]
mod tests {
    use glam::vec3;

    use super::*;
    use crate::assets::AircraftType;
    use crate::lab::envelope::TestFlight;
    use crate::math::angle_between;
    use crate::pilot::autopilot::{FLAT_OUT, Goal, steer};
    use crate::sim::Command;

    #[test]
    fn the_point_mass_turns_as_the_flight_model_does() {
        dispatch!(Level::baseline(), simd => compare_turns(simd));
    }

    fn compare_turns<S: Simd>(simd: S) {
        let ways = [
            vec3(1.0, -1.0, 0.0),
            vec3(0.2, 0.3, -1.0),
            vec3(-0.5, 0.0, 1.0),
            vec3(0.1, 1.0, 0.1),
            vec3(0.0, 1.0, -0.2),
        ];
        for (&kind, way) in AircraftType::ALL.iter().flat_map(|kind| ways.map(|way| (kind, way.normalize()))) {
            for flaps in [false, true] {
                let frame = Airframe::of(kind);
                let mut flight = TestFlight::level(frame, 1500.0, frame.spec.handling.cruise_mps);
                let figures =
                    Figures::of_own(flight.fly(0.5, |_| Command { throttle: 0.7, ..Command::default() }), 1.0);
                let mut mass = PointMass::of(simd, &Fighter::of_own(flight.aircraft(), figures));
                let wish = Wish {
                    direction: Vectors::all(simd, way),
                    speed: all(simd, FLAT_OUT),
                    flaps: all(simd, flaps.into()),
                };
                let goal = Goal::Point { direction: way, drift: Vec3::ZERO, speed: FLAT_OUT, nerve: 1.0 };
                for _ in 0..16 {
                    mass.advance(&figures, mass.nose(&figures), &wish, 0.25);
                    let real = flight.fly(0.25, |own| Command { flaps, ..steer(own, goal) });
                    let off = angle_between(real.pose.forward(), mass.nose(&figures).lane(0));
                    let apart = real.pose.position.distance(mass.position.lane(0));
                    assert!(off < 0.3 && apart < 30.0, "{kind:?} towards {way}: {off} rad and {apart} m off");
                }
            }
        }
    }
}
