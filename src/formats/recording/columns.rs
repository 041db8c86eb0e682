//! What is recorded of each kind of thing, and how finely. The names, scales and codes here are the format.

use std::sync::Arc;

use glam::Vec3;

use super::Offset;
use super::table::{Column, MAX_ID, Motion, Recorded};
use super::tracker::{Mark, Tracked};
use crate::assets::{Airframe, Content, Kit, Load};
use crate::math::Pose;
use crate::pilot::{Activity, Intent};
use crate::sim::{
    Aircraft, AircraftId, Camp, Life, Lot, Quarry, Radio, Realism, Shooter, Target, TargetId, TargetKind,
};
use crate::terrain::AirfieldId;

pub const PLACE_M: [f64; 2] = [-200_000.0, 200_000.0];
pub const HEIGHT_M: [f64; 2] = [-1000.0, 30_000.0];
pub const SPEED_MPS: [f64; 2] = [-3000.0, 3000.0];
const SHARE: [f64; 2] = [0.0, 1.0];
const SIGNED: [f64; 2] = [-1.0, 1.0];
const MODEST: [f64; 2] = [-50.0, 50.0];

/// A field that is a number.
macro_rules! number {
    ($name:literal, $($field:ident).+, $scale:expr, $limits:expr, $motion:ident) => {
        Column {
            name: $name,
            scale: $scale,
            limits: $limits,
            motion: Motion::$motion,
            get: |it| it.$($field).+ as f64,
            set: |it, value, _| it.$($field).+ = value as _,
        }
    };
}

pub(super) use number;

/// A field that is one of a list, stored as its place in the list. So such a list may only grow at its end.
macro_rules! listed {
    ($name:literal, $($field:ident).+, $all:expr) => {
        code($name, $all.len() - 1, |it| f64::from(it.$($field).+ as u8), |it, at, _| it.$($field).+ = $all[at as usize])
    };
}

const fn code<T>(name: &'static str, most: usize, get: fn(&T) -> f64, set: fn(&mut T, f64, &Content)) -> Column<T> {
    Column { name, scale: 1.0, limits: [0.0, most as f64], motion: Motion::Step, get, set }
}

const fn share<T>(name: &'static str, scale: f64, get: fn(&T) -> f64, set: fn(&mut T, f64, &Content)) -> Column<T> {
    Column { scale, ..code(name, 1, get, set) }
}

/// Aircraft are even, and targets odd.
pub fn code_of(quarry: Quarry) -> u32 {
    match quarry {
        Quarry::Aircraft(id) => 2 * id.0,
        Quarry::Target(id) => 2 * id.0 + 1,
    }
}

pub fn named_by(code: u32) -> Shooter {
    if code.is_multiple_of(2) { Shooter::Aircraft(AircraftId(code / 2)) } else { Shooter::Ground(TargetId(code / 2)) }
}

/// From the lowest bits up, a kit has two for each upgrade's level, two for its load, and then its livery.
const KITS: usize = (Kit::LIVERIES as usize + 1) << 10;

fn code_of_kit(kit: Kit) -> usize {
    kit.levels
        .iter()
        .rfold(usize::from(kit.livery) << 2 | kit.load as usize, |code, &level| code << 2 | usize::from(level))
}

fn kit_named_by(code: usize) -> Kit {
    let load = Load::ALL.get(code >> 8 & 3).copied().unwrap_or_default();
    Kit { load, levels: std::array::from_fn(|it| (code >> (2 * it) & 3) as u8), livery: (code >> 10) as u8 }
}

const FLAG: [bool; 2] = [false, true];
const LIVES: [Life; 3] = [Life::Alive, Life::Falling, Life::Gone { since: 0 }];

fn life_code(aircraft: &Aircraft) -> u8 {
    u8::from(!aircraft.is_alive()) + u8::from(matches!(aircraft.life, Life::Gone { .. }))
}

impl Recorded for Aircraft {
    const COLUMNS: &[Column<Self>] = &[
        code(
            "type",
            255,
            |it| it.kind.index() as f64,
            |it, at, content| {
                let frame = airframe_at(at, content);
                if it.kind != frame.kind {
                    (it.kind, it.frame) = (frame.kind, it.kit.fitted_to(frame));
                }
            },
        ),
        code(
            "kit",
            KITS - 1,
            |it| code_of_kit(it.kit) as f64,
            |it, code, content| {
                let kit = kit_named_by(code as usize);
                if it.kit != kit {
                    (it.kit, it.frame) = (kit, kit.fitted_to(content.airframe(it.kind)));
                }
            },
        ),
        listed!("camp", camp, Camp::ALL),
        code("life", 2, |it| life_code(it).into(), |it, at, _| it.life = LIVES[at as usize]),
        number!("x", pose.position.x, 64.0, PLACE_M, Curve),
        number!("y", pose.position.y, 64.0, PLACE_M, Curve),
        number!("z", pose.position.z, 64.0, HEIGHT_M, Curve),
        number!("attitude_x", pose.attitude.x, 8192.0, SIGNED, Curve),
        number!("attitude_y", pose.attitude.y, 8192.0, SIGNED, Curve),
        number!("attitude_z", pose.attitude.z, 8192.0, SIGNED, Curve),
        number!("attitude_w", pose.attitude.w, 8192.0, SIGNED, Curve),
        number!("velocity_x", velocity.x, 4.0, SPEED_MPS, Curve),
        number!("velocity_y", velocity.y, 4.0, SPEED_MPS, Curve),
        number!("velocity_z", velocity.z, 4.0, SPEED_MPS, Curve),
        number!("spin_x", spin.x, 8.0, MODEST, Line),
        number!("spin_y", spin.y, 8.0, MODEST, Line),
        number!("spin_z", spin.z, 8.0, MODEST, Line),
        number!("airspeed", air.speed, 4.0, [0.0, SPEED_MPS[1]], Line),
        number!("attack", air.attack, 64.0, MODEST, Line),
        number!("load", air.load, 4.0, MODEST, Line),
        number!("pitch", controls.pitch, 12.0, SIGNED, Line),
        number!("roll", controls.roll, 12.0, SIGNED, Line),
        number!("yaw", controls.yaw, 12.0, SIGNED, Line),
        number!("throttle", controls.throttle, 50.0, SHARE, Line),
        number!("power", power, 50.0, SHARE, Line),
        number!("gear", gear, 250.0, SHARE, Line),
        number!("flaps", flaps, 250.0, SHARE, Line),
        listed!("trigger", controls.fire, FLAG),
        listed!("brakes", controls.brakes, FLAG),
        listed!("on_ground", on_ground, FLAG),
        number!("rounds", rounds, 1.0, [0.0, 1e6], Step),
        code(
            "bombs",
            255,
            |it| it.bombs as f64,
            |it, count, _| it.bombs = it.frame.spec.bombs.racks.len().min(count as usize),
        ),
        share(
            "fuel",
            500.0,
            |it| it.fuel_share().into(),
            |it, left, _| it.fuel_kg = left as f32 * it.frame.spec.engine.fuel_kg,
        ),
        share("damage", 100.0, |it| it.damage.worst().into(), |it, worst, _| it.damage.airframe = worst as f32),
        share("on_fire", 1.0, |it| (it.damage.fire_s > 0.0).into(), |it, flag, _| it.damage.fire_s = flag as f32),
        code(
            "attacking",
            MAX_ID as usize,
            |it| if let Radio::Attacking(id) = it.controls.radio { f64::from(id.0 + 1) } else { 0.0 },
            |it, id, _| {
                it.controls.radio =
                    (id as u32).checked_sub(1).map_or(Radio::Quiet, |id| Radio::Attacking(AircraftId(id)))
            },
        ),
        code(
            "landing_at",
            255,
            |it| it.controls.radio.airfield().map_or(0.0, |id| f64::from(id.0 + 1)),
            |it, id, _| {
                if let Some(id) = (id as u8).checked_sub(1) {
                    it.controls.radio = Radio::Landing(AirfieldId(id));
                }
            },
        ),
        listed!("gear_lever", controls.gear, FLAG),
        listed!("flap_lever", controls.flaps, FLAG),
        listed!("in_flight", in_flight, FLAG),
        listed!("serviced", serviced, FLAG),
        code("standing", 1, |it| it.standing_ticks.min(1).into(), |it, flag, _| it.standing_ticks = flag as u32),
        number!("took_off_at", took_off_at, 1.0, [0.0, i32::MAX as f64], Step),
        number!("hardest_sink", hardest_sink, 10.0, MODEST, Step),
        number!("leak", damage.leak, 1500.0, SHARE, Step),
        number!("wound", damage.wound, 100.0, SHARE, Step),
        code(
            "warning",
            MAX_ID as usize,
            |it| it.controls.warning.map_or(0.0, |id| f64::from(id.0 + 1)),
            |it, id, _| it.controls.warning = (id as u32).checked_sub(1).map(AircraftId),
        ),
        listed!("realism", realism, Realism::ALL),
        number!("autorotation", strain.autorotation, 20.0, SIGNED, Line),
        number!("blackout", strain.blackout, 50.0, [-1.0, 2.0], Line),
        number!("outside", outside_s, 2.0, MODEST, Step),
    ];

    fn blank(id: u32, content: &Content) -> Self {
        Self::flying(AircraftId(id), Camp::default(), airframe_at(0.0, content), Pose::level(Vec3::ZERO, 0.0), 0.0)
    }
}

fn airframe_at(place: f64, content: &Content) -> &Arc<Airframe> {
    content.airframes.get(place as usize).unwrap_or(&content.airframes[0])
}

impl Tracked for Aircraft {
    const EVERY: Offset = 6;

    fn mark(&self) -> Mark {
        Mark {
            position: self.pose.position,
            shape: self.kind.index() as u8,
            phase: 2 * life_code(self) + u8::from(self.in_flight),
        }
    }
}

impl Recorded for Intent {
    const COLUMNS: &[Column<Self>] = &[
        listed!("activity", activity, Activity::ALL),
        code(
            "quarry",
            2 * MAX_ID as usize,
            |it| it.quarry.map_or(0.0, |quarry| f64::from(code_of(quarry) + 1)),
            |it, code, _| it.quarry = (code as u32).checked_sub(1).map(|code| named_by(code).into()),
        ),
    ];

    fn blank(_: u32, _: &Content) -> Self {
        Self::default()
    }
}

impl Tracked for Intent {
    const EVERY: Offset = 6;

    fn mark(&self) -> Mark {
        Mark::default()
    }
}

impl Recorded for Target {
    const COLUMNS: &[Column<Self>] = &[
        code(
            "kind",
            TargetKind::ALL.len() - 1,
            |it| f64::from(it.kind as u8),
            |it, at, content| {
                it.kind = TargetKind::ALL[at as usize];
                it.spec = *content.ground.target(it.kind);
            },
        ),
        listed!("camp", camp, Camp::ALL),
        number!("x", position.x, 32.0, PLACE_M, Curve),
        number!("y", position.y, 32.0, PLACE_M, Curve),
        number!("z", position.z, 32.0, HEIGHT_M, Line),
        number!("velocity_x", velocity.x, 2.0, SPEED_MPS, Step),
        number!("velocity_y", velocity.y, 2.0, SPEED_MPS, Step),
        number!("velocity_z", velocity.z, 2.0, SPEED_MPS, Step),
        number!("heading", heading, 256.0, MODEST, Angle),
        number!("aim", aim, 64.0, MODEST, Angle),
        // Rounded down, so that what stands is never taken to have fallen.
        share("harm", 100.0, |it| (f64::from(it.harm) * 100.0).floor() / 100.0, |it, harm, _| it.harm = harm as f32),
        code(
            "changed_at",
            i32::MAX as usize,
            |it| it.changed_at.map_or(0.0, |tick| tick as f64 + 1.0),
            |it, tick, _| it.changed_at = (tick as u64).checked_sub(1),
        ),
    ];

    fn blank(id: u32, content: &Content) -> Self {
        Self::new(&content.ground, TargetId(id), Camp::default(), TargetKind::House, Vec3::ZERO, 0.0)
    }
}

impl Tracked for Target {
    const EVERY: Offset = 15;

    fn mark(&self) -> Mark {
        Mark { position: self.position, shape: self.camp as u8, phase: self.stands().into() }
    }
}

impl Recorded for Lot {
    const COLUMNS: &[Column<Self>] = &[
        code(
            "type",
            255,
            |it| it.frame.kind.index() as f64,
            |it, at, content| it.frame = airframe_at(at, content).clone(),
        ),
        listed!("camp", camp, Camp::ALL),
        number!("x", ground.x, 32.0, PLACE_M, Step),
        number!("y", ground.y, 32.0, PLACE_M, Step),
        number!("z", ground.z, 32.0, HEIGHT_M, Step),
        number!("heading", heading, 256.0, MODEST, Step),
    ];

    fn blank(_: u32, content: &Content) -> Self {
        Self { frame: airframe_at(0.0, content).clone(), camp: Camp::default(), ground: Vec3::ZERO, heading: 0.0 }
    }
}

impl Tracked for Lot {
    const EVERY: Offset = Offset::MAX;

    fn mark(&self) -> Mark {
        Mark { shape: self.frame.kind.index() as u8, ..Mark::default() }
    }
}
