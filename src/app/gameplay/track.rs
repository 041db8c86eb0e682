//! Where the player has flown, for the debriefing to draw.

use glam::Vec2;

use crate::sim::Situation;
use crate::view::Snapshot;

const APART_M: f32 = 60.0;
/// With more points than this, every other one is dropped.
const MOST_POINTS: usize = 1500;

/// Call this after each tick. In a war the track is of one sortie, and begins again with each take-off.
pub fn extend(track: &mut Vec<Vec2>, before: &Snapshot, now: &Snapshot) {
    let Some(own) = now.flown.map(|id| now.aircraft(id)) else { return };
    let (place, was) = (own.pose.position.truncate(), before.flown.map(|id| before.aircraft(id)));
    if was.is_none_or(|it| now.is_war() && own.in_flight && !it.in_flight) {
        track.clear();
    }
    if own.in_flight && track.last().is_none_or(|it| it.distance(place) > APART_M) {
        track.push(place);
    }
    if track.len() > MOST_POINTS {
        *track = track.iter().copied().step_by(2).collect();
    }
}
