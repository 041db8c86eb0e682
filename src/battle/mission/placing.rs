//! Finding room for each member of a force, so that none starts in the sea, in a hillside or inside another.

use std::sync::Arc;

use glam::{Vec2, Vec3};

use crate::assets::Airframe;
use crate::math::{Pose, direction_of};
use crate::pilot::GroundGuard;
use crate::sim::{Aircraft, AircraftId, Camp, Situation, TargetKind, World};
use crate::terrain::Terrain;

const LEAST_CLEARANCE_M: f32 = 60.0;
const APART_M: f32 = 40.0;
/// An airship is given this much room to the side, and the second above and below.
const AIRSHIP_ROOM_M: Vec2 = Vec2::new(300.0, 90.0);
/// Forces that share a place in the air are stacked this many deep, and then go side by side.
const LAYERS: usize = 10;
/// A start must still be survivable after this long with no hand on the stick.
const REACTION_S: f32 = 3.0;
const LIFT_STEP_M: f32 = 20.0;
/// No land comes near this.
const HIGHEST_START_M: f32 = 2000.0;
/// Enough to cover a few kilometres around a place.
const SPOTS: usize = 12_000;
const SHORE_STEP_M: f32 = 16.0;

/// Lists spots from `centre` outwards, as a sunflower's seeds lie, with about `gap` between neighbours.
fn spiral(centre: Vec2, gap: f32) -> impl Iterator<Item = Vec2> + Clone {
    (0..SPOTS).map(move |step| centre + direction_of(step as f32 * 2.4) * 0.6 * gap * (step as f32).sqrt())
}

/// Finds the first water on the straight way between two places or, for what `floats`, the first land.
pub fn shore_between(terrain: &Terrain, from: Vec2, to: Vec2, floats: bool) -> Option<Vec2> {
    let steps = (from.distance(to) / SHORE_STEP_M).ceil().max(1.0);
    (0..=steps as usize).map(|step| from.lerp(to, step as f32 / steps)).find(|&at| terrain.surface(at).water != floats)
}

/// `wanted`, or as much higher as an aircraft of this type and heading needs to escape the hills ahead.
pub fn survivable(terrain: &Terrain, wanted: Vec3, flight: Option<(&Arc<Airframe>, f32)>) -> Vec3 {
    let mut at = wanted.with_z(wanted.z.max(terrain.height(wanted.truncate()) + LEAST_CLEARANCE_M));
    let Some((frame, heading)) = flight else { return at };
    let speed = frame.spec.handling.cruise_mps;
    let can_escape = |from: Vec3| {
        let aircraft = Aircraft::flying(AircraftId(0), Camp::default(), frame, Pose::level(from, heading), speed);
        GroundGuard::has_a_way_out(&aircraft.with_bombs(), terrain)
    };
    let ahead = direction_of(heading).extend(0.0) * speed * REACTION_S;
    while at.z < HIGHEST_START_M && ![0.0, 0.5, 1.0].iter().all(|&share| can_escape(at + ahead * share)) {
        at.z += LIFT_STEP_M;
    }
    at
}

/// Finds room at `wanted`, or else above or beside it. `flight` is an aircraft's type and heading, or nothing for an
/// airship.
pub fn in_the_air(world: &World, wanted: Vec3, flight: Option<(&Arc<Airframe>, f32)>) -> Vec3 {
    let aircraft = world.living().map(|it| (it.pose.position, flight.is_none()));
    let airships = world.vehicles().filter(|it| it.kind == TargetKind::Zeppelin && it.stands());
    let others: Vec<(Vec3, bool)> = aircraft.chain(airships.map(|it| (it.position, true))).collect();
    let is_clear = |at: &Vec3| {
        others.iter().all(|&(other, with_an_airship)| match *at - other {
            offset if with_an_airship => {
                offset.z.abs() > AIRSHIP_ROOM_M.y || offset.truncate().length() > AIRSHIP_ROOM_M.x
            }
            offset => offset.length_squared() > APART_M * APART_M,
        })
    };
    let stack = |at: Vec2| {
        let floor = survivable(&world.terrain, at.extend(wanted.z), flight).z;
        (0..LAYERS).map(move |layer| at.extend(floor + 1.5 * APART_M * layer as f32))
    };
    spiral(wanted.truncate(), AIRSHIP_ROOM_M.x).flat_map(stack).find(is_clear).unwrap_or(wanted)
}

/// Takes `wanted` if that is free, and is joined by land to the member `before` it. Or else as near to the force's
/// `place` as there is room.
pub fn on_the_ground(world: &World, kind: TargetKind, wanted: Vec2, before: Vec2, place: Vec2) -> Vec2 {
    let (terrain, reach) = (&world.terrain, world.content.ground.target(kind).size_m.truncate().length() / 2.0);
    let floats = kind == TargetKind::Ship;
    // A tank stands clear of another's turning circle.
    let margin = if kind.is_building() { 2.0 } else { 12.0 };
    let has_room = |at: Vec2| {
        let is_in_its_element =
            [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y].iter().all(|&it| terrain.surface(at + it * reach).water == floats);
        let mut targets = world.targets_near(at, reach + margin).filter(|it| it.kind != TargetKind::Zeppelin);
        let mut parked = world.aircraft_near(at, reach + APART_M).filter(|it| it.on_ground);
        is_in_its_element
            && targets.all(|it| it.place().distance(at) > reach + margin + it.spec.size_m.truncate().length() / 2.0)
            && parked.all(|it| it.pose.position.truncate().distance(at) > reach + it.frame.radius)
    };
    if has_room(wanted) && (floats || shore_between(terrain, before, wanted, false).is_none()) {
        return wanted;
    }
    let mut free = spiral(place, 2.0 * (reach + margin)).filter(|&at| has_room(at));
    let joined = free.clone().take(SPOTS / 20).find(|&at| shore_between(terrain, place, at, floats).is_none());
    joined.or_else(|| free.next()).unwrap_or(place)
}
