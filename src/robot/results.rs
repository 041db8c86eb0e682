//! What a robot is told of how it is doing: its events as they happen, and the outcome at the end.

use serde::Serialize;

use crate::session::{Conclusion, Tally};
use crate::sim::{AircraftId, Event, LossCause, Quarry, Situation, World};

/// One entry of `events`. `id` is the robot's own aircraft, and the other party is an `aircraft` or a `target`.
#[derive(Serialize)]
pub struct Told {
    kind: &'static str,
    tick: u64,
    id: u32,
    aircraft: Option<u32>,
    target: Option<u32>,
    friend: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    cause: Option<String>,
}

#[derive(Serialize)]
struct LastLine<'a> {
    outcome: Conclusion,
    tick: u64,
    seconds: f64,
    events: &'a [Told],
    score: Tally,
}

/// Adds the last tick's events that concern these aircraft, which are in order.
pub fn gather(world: &World, seats: &[AircraftId], events: &mut Vec<Told>) {
    let mut tell = |kind, id: AircraftId, other: Option<Quarry>, cause: Option<LossCause>| {
        if seats.binary_search(&id).is_ok() {
            events.push(Told {
                kind,
                tick: world.tick,
                id: id.0,
                aircraft: if let Some(Quarry::Aircraft(it)) = other { Some(it.0) } else { None },
                target: if let Some(Quarry::Target(it)) = other { Some(it.0) } else { None },
                friend: other.is_some_and(|it| world.camp_of(it) == world.aircraft(id).camp),
                cause: cause.map(|it| it.name().replace(' ', "_")),
            });
        }
    };
    for &event in &world.events {
        match event {
            Event::Hit { by, victim, .. } => {
                tell("hit", by, Some(Quarry::Aircraft(victim)), None);
                tell("damage", victim, Some(Quarry::Aircraft(by)), None);
            }
            Event::GroundHit { by, victim, .. } => tell("damage", victim, Some(Quarry::Target(by)), None),
            Event::TargetHit { by, target, .. } => tell("hit", by, Some(Quarry::Target(target)), None),
            Event::TargetDestroyed { by, target } => tell("kill", by, Some(Quarry::Target(target)), None),
            Event::Lost { aircraft, cause, by } => {
                if let Some(by) = by.filter(|_| cause == LossCause::ShotDown) {
                    tell("kill", by, Some(Quarry::Aircraft(aircraft)), None);
                }
                tell("loss", aircraft, by.map(Quarry::Aircraft), Some(cause));
            }
            _ => {}
        }
    }
}

pub fn last_line(world: &World, outcome: Conclusion, score: Tally, events: &[Told]) -> Vec<u8> {
    serde_json::to_vec(&LastLine { outcome, tick: world.tick, seconds: world.seconds(), events, score })
        .unwrap_or_default()
}
