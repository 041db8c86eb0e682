//! A checksum says that a file is as it was written, and these that what it says can be drawn.

use glam::Vec3;

use super::columns::{HEIGHT_M, PLACE_M, SPEED_MPS};
use crate::sim::{AircraftId, Event, Quarry, TargetId, World};

pub fn is_a_place(at: Vec3) -> bool {
    at.abs().cmplt(Vec3::new(PLACE_M[1] as f32, PLACE_M[1] as f32, HEIGHT_M[1] as f32)).all()
}

pub fn is_a_velocity(velocity: Vec3) -> bool {
    velocity.abs().cmplt(Vec3::splat(SPEED_MPS[1] as f32)).all()
}

pub fn could_happen(event: Event, world: &World) -> bool {
    use Event::*;
    let flies = |id: AircraftId| world.has(Quarry::Aircraft(id));
    let stands = |id: TargetId| world.has(Quarry::Target(id));
    match event {
        Fired { by } | BombDropped { by } => flies(by),
        TookOff { aircraft }
        | Landed { aircraft }
        | Replaced { aircraft }
        | Arrived { aircraft }
        | Paid { aircraft, .. }
        | Traded { aircraft } => flies(aircraft),
        Hit { by, victim, at } => flies(by) && flies(victim) && is_a_place(at),
        Ricochet { at, .. } | ShellBurst { at } => is_a_place(at),
        BombBurst { by, at, .. } => flies(by) && is_a_place(at),
        TargetDestroyed { by, target } => flies(by) && stands(target),
        Lost { aircraft, by, .. } => flies(aircraft) && by.is_none_or(flies),
        Wrecked { aircraft, at, velocity } => flies(aircraft) && is_a_place(at) && is_a_velocity(velocity),
        TargetHit { by, target, at } => flies(by) && stands(target) && is_a_place(at),
        GroundFired { by: target, at, .. } | ZeppelinDown { target, at } => stands(target) && is_a_place(at),
        GroundHit { by, victim, at } => stands(by) && flies(victim) && is_a_place(at),
        TargetShelled { by, target } => stands(by) && stands(target),
        BountyOffered { bounty } => world.has(bounty.quarry),
        BountyClosed { bounty, paid_to } => world.has(bounty.quarry) && paid_to.is_none_or(flies),
    }
}
