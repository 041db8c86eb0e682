//! Gun passes on a tank, a building or a zeppelin.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::Observation;
use super::autopilot::{FLAT_OUT, Goal, track};
use super::gunnery::lead;
use super::navigation::{lowest_height, safe_height};
use crate::assets::{RAIL_TILT, ROCKET_MPS};
use crate::math::{GRAVITY, angle_between, heading_of, square, trig};
use crate::sim::{Aircraft, Target, TargetKind};

/// A pass begins this far out and this high, which makes a shallow dive.
const ENTRY_M: (f32, f32) = (1000.0, 230.0);
const RUN_IN_M: f32 = 3500.0;
const OPENS_FIRE_M: f32 = 600.0;
const BREAKS_OFF_M: f32 = 250.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Strafe {
    #[default]
    Closing,
    Diving,
    /// On this heading, until there is room for another pass.
    Leaving(f32),
}

impl Strafe {
    /// This tick's goal and trigger. `error` is how far off the pilot's aim is, in metres.
    pub fn fly(&mut self, seen: &Observation, target: &Target, error: Vec3) -> (Goal, bool) {
        let (own, floats) = (seen.own(), target.kind == TargetKind::Zeppelin);
        let (aim, cruise) = (target.middle() + error, own.frame.spec.handling.cruise_mps);
        let offset = aim - own.pose.position;
        let (range, off_course) = (offset.length(), trig::wrap(heading_of(offset.truncate()) - track(own)).abs());
        let line = if seen.has_rockets() && own.bombs > 0 {
            rocket_lead(own, aim, target.velocity)
        } else {
            lead(own, aim, target.velocity, Vec3::ZERO)
        };
        let off_aim = angle_between(own.pose.forward(), line);
        *self = match *self {
            Self::Closing if range < ENTRY_M.0 && off_course < 0.35 && line.z > -0.55 && line.z < 0.3 => Self::Diving,
            Self::Closing | Self::Diving if range < BREAKS_OFF_M || (off_aim > 0.7 && range < OPENS_FIRE_M) => {
                Self::Leaving(track(own) + if floats { 0.9 } else { 0.0 })
            }
            Self::Diving if range > 1.2 * ENTRY_M.0 => Self::Closing,
            Self::Leaving(_) if offset.truncate().length() > (1.1 * ENTRY_M.0).max(-3.0 * offset.z) => Self::Closing,
            stage => stage,
        };
        let height = if floats {
            (aim.z + 70.0).max(safe_height(seen))
        } else {
            // Among hills, a height that clears them all would make the dive too steep.
            let is_running_in = *self == Self::Closing && range < RUN_IN_M && off_course < 0.6;
            let floor =
                if is_running_in { lowest_height(seen, aim.truncate()) + 50.0 } else { safe_height(seen) - 90.0 };
            (aim.z + ENTRY_M.1).max(floor)
        };
        match *self {
            Self::Closing => (Goal::towards(own, aim.truncate(), height, 1.1 * cruise), false),
            Self::Leaving(heading) => (Goal::Course { heading, height, speed: FLAT_OUT }, false),
            Self::Diving => {
                let drift = (target.velocity - own.velocity).reject_from(offset) / range;
                let on_it = off_aim * range < 1.0 + target.spec.size_m.min_element() / 2.0;
                (Goal::Point { direction: line, drift, speed: cruise, nerve: 0.9 }, on_it && range < OPENS_FIRE_M)
            }
        }
    }
}

/// The way to point the nose so that a rocket meets something that moves steadily.
fn rocket_lead(own: &Aircraft, at: Vec3, velocity: Vec3) -> Vec3 {
    let offset = at - own.pose.position;
    let seconds = offset.length() / (ROCKET_MPS + own.velocity.length());
    let rail =
        (offset + (velocity - own.velocity) * seconds + Vec3::Z * 0.5 * GRAVITY * square(seconds)).normalize_or_zero();
    (rail - own.pose.attitude * Vec3::Z * RAIL_TILT).normalize_or_zero()
}
