//! The repertoire. A manoeuvre is a direction to point the nose in for a while, after which the pilot goes for the enemy.
//!
//! Each is a blend of three directions: the aim at the enemy, one that is fixed in the sky, and one that turns with the
//! aircraft. So all are flown by the same few lines, in the pilot's head and in earnest.

use glam::Vec3;
use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::point_mass::Figures;
use crate::math::{Random, in_ball};
use crate::pilot::Activity;
use crate::pilot::autopilot::FLAT_OUT;
use crate::pilot::gunnery::Sight;
use crate::sim::Aircraft;

/// An enemy with its nose within this cosine, and this near, is a threat.
const THREAT: (f32, f32) = (0.75, 1300.0);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Manoeuvre {
    pub name: Activity,
    /// The weight of the aim at the enemy.
    pub pursuit: f32,
    pub bias: Vec3,
    /// It rolls as it pulls, to the left or the right by this sign.
    pub corkscrew: f32,
    pub seconds: f32,
    /// These two go on after its time is up.
    pub speed: f32,
    pub flaps: bool,
}

/// How the fight stands, which decides the manoeuvres that are worth a thought.
pub struct Geometry {
    path: Vec3,
    level: Vec3,
    top: Vec3,
    /// The unit vectors towards the enemy, and along its path.
    line: Vec3,
    enemy_path: Vec3,
    is_ahead: bool,
    is_threatened: bool,
    stalls: f32,
    stall_mps: f32,
    corner_mps: f32,
    room_below: f32,
}

impl Geometry {
    pub fn new(own: &Aircraft, figures: &Figures, sight: &Sight, floor: f32) -> Self {
        let (line, range) = (sight.position - own.pose.position).normalize_and_length();
        let path = own.velocity.normalize_or(own.pose.forward());
        Self {
            path,
            level: path.with_z(0.0).normalize_or(own.pose.up()),
            top: own.pose.up(),
            line,
            enemy_path: sight.velocity.normalize_or_zero(),
            is_ahead: path.dot(line) > 0.0,
            is_threatened: range < THREAT.1 && (sight.attitude * Vec3::X).dot(-line) > THREAT.0,
            stalls: own.airspeed() / figures.stall_mps,
            stall_mps: figures.stall_mps,
            corner_mps: figures.corner_mps(),
            room_below: own.pose.position.z - floor,
        }
    }

    fn repertoire(&self) -> &'static [Activity] {
        use Activity::*;
        match (self.is_threatened, self.is_ahead) {
            (true, true) => &[Sidestepping, Sidestepping, Sidestepping, Jinking, BarrelRoll, HighYoYo, LowYoYo, Diving],
            (true, false) => {
                &[Breaking, Breaking, Jinking, Jinking, BarrelRoll, Reversing, SplitS, Looping, Extending, Zooming]
            }
            (false, true) => &[HighYoYo, HighYoYo, LowYoYo, LowYoYo, Lagging, Lagging, Zooming, Looping, Extending],
            (false, false) => &[HighYoYo, LowYoYo, Looping, SplitS, Reversing, Zooming, Diving, Extending],
        }
    }
}

impl Manoeuvre {
    pub const PURSUIT: Self = Self {
        name: Activity::Attacking,
        pursuit: 1.0,
        bias: Vec3::ZERO,
        corkscrew: 0.0,
        seconds: 0.0,
        speed: FLAT_OUT,
        flaps: false,
    };

    /// Picks a setting of the throttle and the flaps.
    pub fn paced(self, geometry: &Geometry, random: &mut Random) -> Self {
        let (speed, flaps) = match random.random_range(0..8) {
            0..3 => (FLAT_OUT, false),
            3 | 4 => (FLAT_OUT, true),
            5 => (geometry.corner_mps, false),
            6 => (0.85 * geometry.corner_mps, true),
            _ => (1.3 * geometry.stall_mps, true),
        };
        Self { speed, flaps, ..self }
    }

    /// Picks one that suits the geometry, in one of its many forms.
    pub fn any(geometry: &Geometry, random: &mut Random) -> Self {
        let Geometry { path, level, top, line, enemy_path, .. } = *geometry;
        let repertoire = geometry.repertoire();
        let (size, longer) = (random.random::<f32>(), random.random::<f32>());
        let aside = in_ball(random).reject_from_normalized(line).normalize_or(top);
        let inward = line.reject_from_normalized(path).normalize_or(top);
        let name = match repertoire[random.random_range(0..repertoire.len())] {
            Activity::Looping if geometry.stalls < 1.7 => Activity::LowYoYo,
            Activity::SplitS | Activity::Diving if geometry.room_below < 250.0 => Activity::HighYoYo,
            name => name,
        };
        let (pursuit, bias, (least_s, most_s)) = match name {
            Activity::HighYoYo => (1.0, Vec3::Z * (0.3 + 1.2 * size), (1.0, 4.0)),
            Activity::LowYoYo => (1.0, Vec3::NEG_Z * (0.3 + size), (1.0, 3.5)),
            Activity::Lagging => (1.0, -enemy_path * (0.25 + 0.6 * size), (0.8, 3.0)),
            Activity::Sidestepping => (
                1.0,
                (aside + top * 1.5 * aside.dot(top).signum()).normalize() * (0.06 + 0.7 * size * size),
                (0.2, 0.6 + 3.0 * size),
            ),
            Activity::Looping => (0.2, Vec3::Z - level * 1.5 * size, (2.5, 5.5)),
            Activity::SplitS => (0.2, Vec3::NEG_Z - level * 1.5 * size, (2.0, 4.5)),
            Activity::Zooming => (0.0, level + Vec3::Z * (0.4 + 1.4 * size), (2.0, 6.0)),
            Activity::Diving => (0.2, level - Vec3::Z * (0.3 + 0.7 * size), (1.5, 5.0)),
            Activity::Extending => (0.0, level + Vec3::Z * (0.4 * size - 0.25) - 0.5 * line, (3.0, 8.0)),
            // Out of the attacker's plane, which holds the line to it and the aircraft's own path.
            Activity::Breaking => (0.0, inward + path.cross(inward) * (3.0 * size - 1.5), (1.0, 3.0)),
            Activity::Jinking => (0.0, aside.reject_from_normalized(path).normalize_or(top) + path * size, (0.6, 1.6)),
            Activity::Reversing => (0.0, -inward.with_z(0.0) + Vec3::Z * (size - 0.3), (1.2, 3.5)),
            _ => (0.0, Vec3::ZERO, (1.2, 3.5)),
        };
        let corkscrew = if name == Activity::BarrelRoll { (0.5 + longer).copysign(size - 0.5) } else { 0.0 };
        let manoeuvre =
            Self { name, pursuit, bias, corkscrew, seconds: least_s + (most_s - least_s) * longer, ..Self::PURSUIT };
        if matches!(name, Activity::Extending | Activity::Zooming) {
            manoeuvre
        } else {
            manoeuvre.paced(geometry, random)
        }
    }

    /// Gives a form of it that is a little different.
    pub fn varied(self, geometry: &Geometry, random: &mut Random) -> Self {
        if self.seconds <= 0.0 || random.random_bool(0.25) {
            return self.paced(geometry, random);
        }
        let bias = self.bias + in_ball(random) * 0.35 * self.bias.length();
        Self { bias, seconds: self.seconds * random.random_range(0.5..1.5) + 0.1, ..self }
    }

    /// Plain pursuit stays as it is.
    pub fn lengthened(self, seconds: f32) -> Self {
        Self { seconds: if self.seconds > 0.0 { self.seconds + seconds } else { 0.0 }, ..self }
    }

    /// What is left of it after this long.
    pub fn after(self, seconds: f32) -> Self {
        if self.seconds > seconds {
            Self { seconds: self.seconds - seconds, ..self }
        } else {
            Self { speed: self.speed, flaps: self.flaps, ..Self::PURSUIT }
        }
    }
}
