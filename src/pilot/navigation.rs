//! Getting about: safe heights, lines over the ground, and a place on a leader's wing.

use std::f32::consts::FRAC_PI_2;

use glam::Vec2;

use super::autopilot::{Goal, track};
use super::{Contact, Observation};
use crate::math::{direction_of, heading_of, lerp, ramp, trig};
use crate::sim::{Aircraft, Radio};
use crate::terrain::HALF_MAP_M;

/// A pilot further than this from the middle, on either axis, is turned back.
pub const BOUNDARY_M: f32 = HALF_MAP_M + 1500.0;
/// Nobody climbs above this to gain height on an enemy, or the two would climb for ever.
pub const FIGHT_CEILING_M: f32 = 2200.0;
const ARENA_MARGIN_M: f32 = 450.0;
const CRUISE_CLEARANCE_M: f32 = 160.0;
/// An airfield's guns reach about this far from its middle.
const FLAK_M: f32 = 1600.0;
/// A pilot on a low route keeps this clear of the ground, and counts on climbing this fast.
const HEDGE_CLEARANCE_M: f32 = 55.0;
const HEDGE_CLIMB_MPS: f32 = 7.0;
/// A leader hears an escort from this far.
const ESCORT_CALL_M: f32 = 8000.0;
/// Even the cleanest type slows this quickly with its throttle closed.
const COASTING_MPS2: f32 = 0.3;
/// A wingman flies behind and to the right of the leader.
const WING_STATION: Vec2 = Vec2::new(-40.0, -45.0);

/// The height clears all the land around, and for some way ahead.
pub fn safe_height(seen: &Observation) -> f32 {
    let (place, velocity) = (seen.own().pose.position.truncate(), seen.own().velocity.truncate());
    seen.terrain().ceiling(place).max(seen.terrain().ceiling(place + velocity * 15.0)) + CRUISE_CLEARANCE_M
}

/// The height follows the ground, straight ahead and on the way to a place, as closely as a steady climb allows.
pub fn lowest_height(seen: &Observation, towards: Vec2) -> f32 {
    let (place, velocity) = (seen.own().pose.position.truncate(), seen.own().velocity.truncate());
    let ways = [velocity, (towards - place).normalize_or_zero() * velocity.length()];
    let needed = |way: Vec2, seconds: f32| {
        seen.terrain().height(place + way * seconds) - HEDGE_CLIMB_MPS * (seconds - 5.0).max(0.0)
    };
    ways.into_iter().flat_map(|way| (0..8).map(move |step| needed(way, 2.0 * step as f32))).fold(0.0, f32::max)
        + HEDGE_CLEARANCE_M
}

pub fn cruise_to(seen: &Observation, place: Vec2, speed: f32) -> Goal {
    Goal::towards(seen.own(), round_the_flak(seen, place), safe_height(seen), speed)
}

/// Returns a place to steer for that keeps clear of the enemy's airfields on the way to another.
pub fn round_the_flak(seen: &Observation, place: Vec2) -> Vec2 {
    let own = seen.own().pose.position.truncate();
    let (along, range) = (place - own).normalize_and_length();
    let hostile = seen
        .terrain()
        .airfields()
        .iter()
        .filter(|it| seen.is_at_war_with(seen.holder_of(it)))
        .map(|it| it.centre.truncate());
    let is_in_the_way = |field: &Vec2| {
        let (ahead, aside) = (along.dot(*field - own), along.perp_dot(*field - own));
        (0.0..range.min(3.0 * FLAK_M)).contains(&ahead) && aside.abs() < FLAK_M && field.distance(place) > FLAK_M
    };
    let Some(field) = hostile.filter(is_in_the_way).min_by_key(|it| it.distance(own) as u32) else { return place };
    field - (field - own).normalize_or_zero().perp() * 1.2 * FLAK_M.copysign(along.perp_dot(field - own))
}

/// Brings a place well inside the arena, if there is one.
pub fn keep_in(seen: &Observation, place: Vec2) -> Vec2 {
    seen.arena().map_or(place, |it| place.clamp_length_max(it.radius(seen.tick()) - ARENA_MARGIN_M))
}

pub fn is_out_of_bounds(place: Vec2) -> bool {
    place.abs().max_element() > BOUNDARY_M
}

/// The heading that joins and follows a line, from `left` metres to the left of it.
pub fn along_line(line_heading: f32, left: f32, look_ahead: f32) -> f32 {
    line_heading + trig::atan2(left, look_ahead)
}

/// The heading that joins and follows a circle, clockwise.
pub fn around(own: &Aircraft, centre: Vec2, radius: f32) -> f32 {
    let inward = centre - own.pose.position.truncate();
    along_line(heading_of(inward) - FRAC_PI_2, inward.length() - radius, 0.6 * radius) + own.airspeed() / radius
}

/// A speed that both aircraft can keep, with some in hand for the wingman.
pub fn pair_speed(own: &Aircraft, wingman: &Contact) -> f32 {
    let cruise = own.frame.spec.handling.cruise_mps.min(wingman.frame().spec.handling.cruise_mps);
    let lagging = wingman.position().distance(own.pose.position) > 300.0;
    (cruise * if lagging { 0.8 } else { 1.0 }).max(1.45 * own.stall_speed())
}

/// The fastest that a leader may fly without leaving behind those who follow it, if it is the faster type.
pub fn pace_for_escorts(seen: &Observation) -> Option<f32> {
    let own = seen.own();
    let escorts = seen.friends_within(ESCORT_CALL_M).filter(|it| it.radio() == Radio::Following(own.id));
    let pace = |escort: Contact| {
        let lag = (own.pose.position - escort.position()).dot(own.pose.forward());
        escort.frame().spec.handling.cruise_mps * lerp(1.0, 0.75, ramp(400.0, 1000.0, lag))
    };
    Some(escorts.map(pace).reduce(f32::min)?.max(1.35 * own.stall_speed()))
}

/// `rank` counts outwards from 1, the wingman.
pub fn keep_station(seen: &Observation, leader: &Contact, rank: f32) -> Goal {
    keep_place(seen, leader, WING_STATION * rank)
}

/// `station` is ahead of the leader and to its left.
pub fn keep_place(seen: &Observation, leader: &Contact, station: Vec2) -> Goal {
    let own = seen.own();
    let along = leader.velocity().truncate().try_normalize().unwrap_or_else(|| direction_of(track(own)));
    let error = (leader.position() - own.pose.position).truncate() + along.rotate(station);
    let wanted = leader.velocity().truncate() + 0.15 * error;
    let height =
        if error.length() < 500.0 { leader.position().z + 3.0 * leader.velocity().z } else { safe_height(seen) };
    let speed = (wanted - seen.wind().truncate()).length().max(1.4 * own.stall_speed());
    Goal::Course { heading: heading_of(wanted), height: height + 8.0, speed }
}

/// As [`keep_station`], for a type that may be far faster than its leader. With no air brakes, it must close no
/// faster than it can coast down from, or it would overshoot again and again.
pub fn join_gently(seen: &Observation, leader: &Contact, rank: f32) -> Goal {
    let (own, mut goal) = (seen.own(), keep_station(seen, leader, rank));
    let offset = leader.position() - own.pose.position;
    let room = if offset.dot(leader.velocity()) > 0.0 { offset.length() } else { 0.0 };
    let fastest = (leader.velocity() - seen.wind()).length() + (2.0 * COASTING_MPS2 * room).sqrt();
    if let Goal::Course { speed, .. } = &mut goal {
        *speed = speed.min(fastest.max(1.35 * own.stall_speed()));
    }
    goal
}
