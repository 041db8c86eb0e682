//! Not flying into other aircraft, or into zeppelins.

use glam::Vec3;

use super::Observation;
use super::autopilot::{FLAT_OUT, Goal};
use crate::math::{direction_of, time_of_closest_approach};
use crate::sim::{AircraftId, Camps, Passage};

/// This covers the fastest approach to a zeppelin.
const LOOKOUT_M: f32 = 600.0;
const WARNING_S: f32 = 1.75;
const LAST_MOMENT_S: f32 = 0.7;
/// An aircraft whose nose is outside this cosine of the pilot, and is being pulled further off, is giving way.
const GIVING_WAY: f32 = 0.99;
const SAFE_MISS_M: f32 = 22.0;
const SWERVE: f32 = 0.33;
const ZEPPELIN_WARNING_S: f32 = 2.6;
const ZEPPELIN_MISS_M: f32 = 62.0;

/// A swerve away from the soonest near miss, if one is coming. With the aircraft that it has `dared`, the pilot leaves it until that many seconds before.
pub fn avoid(seen: &Observation, dared: Option<(AircraftId, f32)>) -> Option<Goal> {
    avoid_zeppelins(seen).or_else(|| avoid_aircraft(seen, dared))
}

fn avoid_zeppelins(seen: &Observation) -> Option<Goal> {
    let own = seen.own();
    seen.zeppelins_within(LOOKOUT_M).find_map(|ship| {
        let (offset, drift) = (ship.position - own.pose.position, ship.velocity - own.velocity);
        let when = time_of_closest_approach(offset, drift, ZEPPELIN_WARNING_S);
        let miss = offset + drift * when;
        let away = (20.0 * own.pose.up() - miss).reject_from(drift).normalize_or(Vec3::Z);
        let direction = (own.velocity.normalize_or(Vec3::X) + 0.6 * away).normalize();
        (when > 0.0 && miss.length() < ZEPPELIN_MISS_M).then_some(Goal::Point {
            direction,
            drift: Vec3::ZERO,
            speed: FLAT_OUT,
            nerve: 0.97,
        })
    })
}

fn avoid_aircraft(seen: &Observation, dared: Option<(AircraftId, f32)>) -> Option<Goal> {
    let own = seen.own();
    let path = Passage { position: own.pose.position, velocity: own.velocity, seconds: WARNING_S, miss_m: SAFE_MISS_M };
    let conflicts = seen.contacts_on(Camps::ALL, path).filter(|other| !other.on_ground()).filter_map(|other| {
        let (offset, drift) = (other.position() - own.pose.position, other.velocity() - own.velocity);
        let gives_way =
            other.pose().forward().dot(-offset) < GIVING_WAY * offset.length() && other.pose().up().dot(offset) > 0.0;
        let (warning_s, safe_m) = match (dared.filter(|it| it.0 == other.id()), gives_way) {
            (None, _) => (WARNING_S, SAFE_MISS_M),
            (Some((_, seconds)), false) => (seconds, SAFE_MISS_M),
            (Some((_, seconds)), true) => {
                (seconds.min(LAST_MOMENT_S), 0.5 * (own.frame.spec.wing.span_m + other.frame().spec.wing.span_m))
            }
        };
        let when = time_of_closest_approach(offset, drift, warning_s);
        let miss = offset + drift * when;
        (miss.length_squared() < safe_m * safe_m && when > 0.0).then_some((when, miss, drift, other))
    });
    let (_, miss, drift, other) = conflicts.min_by(|a, b| a.0.total_cmp(&b.0))?;
    // Every term changes sign when the two pilots change places, so they go opposite ways. The last
    // two settle a dead-centre approach, in favour of pulling, which is quicker than rolling.
    // The one that goes over gains by it. So that goes by which way it is flying, against a bearing of the pair's own,
    // and favours no seat and no camp.
    let bearing = direction_of((own.id.index() + other.id().index()) as f32);
    let goes_over = bearing.dot(drift.truncate()).signum();
    let tops = (own.pose.up() + other.pose().up()) * goes_over + (own.pose.up() - other.pose().up());
    let away = (3.0 * tops - miss).reject_from(drift);
    let path = own.velocity.normalize_or(own.pose.forward());
    let away = away.reject_from_normalized(path).normalize_or(own.pose.up());
    let swerve = SWERVE * if away.dot(own.pose.up()) > 0.0 { 1.5 } else { 0.6 };
    Some(Goal::Point { direction: (path + away * swerve).normalize(), drift: Vec3::ZERO, speed: FLAT_OUT, nerve: 0.97 })
}
