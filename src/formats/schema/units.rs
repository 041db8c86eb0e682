//! Stored aircraft, ground units and projectiles.

use anyhow::Result;
use glam::Vec3;

use super::{Place, Schema, Scope, Speed};
use crate::{assets, math, sim};

stored_enum! { Camp for sim::Camp { Rditvu, LowWanana, SierraFreedom, Almouchy } }

stored_enum! { Quarry for sim::Quarry { Aircraft(id: u32), Target(id: u32) } }

stored_enum! { Shooter for sim::Shooter { Aircraft(id: u32), Ground(id: u32) } }

stored_struct! { Pose for math::Pose { position: Place, attitude: [f32; 4] } }

stored_enum! { Life for sim::Life { Alive, Falling, Gone { since: u64 } } }

stored_struct! {
    /// Its pilot is stored by the world. Version 1 has none of the fields that have a default, here or elsewhere.
    Aircraft for sim::Aircraft {
        id: u32, camp: Camp, kind: String, pose: Pose, velocity: Speed, spin: Speed, fuel_kg: f32, rounds: u32,
        bombs: usize, gear: f32, flaps: f32, power: f32, on_ground: bool, damage: Damage, controls: Command,
        armour: f32, life: Life, air: Air, in_flight: bool, standing_ticks: u32, serviced: bool, took_off_at: u64,
        hardest_sink: f32, sued_until: u64, gun_wait_s: f32, bomb_wait_s: f32, just_bought: bool,
        #[serde(default)] realism: Realism, #[serde(default)] strain: Strain, #[serde(default)] outside_s: f32,
        #[serde(default)] gunner_rounds: u32, #[serde(default)] gunner_wait_s: f32,
        #[serde(default)] kit: Kit,
    }
    with |scope| { frame: assets::Kit::fitted_to(&kit, scope.content.airframe(kind)), pilot: sim::PilotId(0), is_plotted: false }
    if |it| it.armour > 0.0 && it.velocity.length() < 1000.0
}

stored_enum! { #[derive(Default)] Realism for sim::Realism { #[default] Arcade, Full } }

stored_struct! {
    #[derive(Default)]
    Strain for sim::Strain { autorotation: f32, blackout: f32 }
    if |it| it.autorotation.abs() <= 1.0 && it.blackout.abs() <= 2.0
}

stored_struct! {
    Air for sim::Air {
        direction: [f32; 3], speed: f32, density: f32, attack: f32, slip: f32, force_scale: f32, flow: f32,
        path_spin: [f32; 3], load: f32, drag: f32, elevator: [f32; 3],
    }
}

impl Schema<[f32; 3]> for [f32; 3] {
    fn store(live: &[f32; 3], _: &assets::Content) -> Self {
        *live
    }

    fn load(self, scope: &Scope) -> Result<[f32; 3]> {
        Schema::<Vec3>::load(self, scope).map(Vec3::into)
    }
}

stored_struct! {
    Damage for sim::Damage {
        airframe: f32, engine: f32, left_wing: f32, right_wing: f32, tail: f32, leak: f32, wound: f32, fire_s: f32,
        by: Option<u32>, from_ground: bool,
    }
}

stored_struct! {
    Command for sim::Command {
        pitch: f32, roll: f32, yaw: f32, throttle: f32, gear: bool, flaps: bool, brakes: bool, fire: bool, bomb: bool,
        trade: bool, scuttle: bool, radio: Radio, lot: Option<u8>, #[serde(default)] warning: Option<u32>,
    }
    with |_scope| { rewind: Default::default() }
}

stored_enum! {
    Radio for sim::Radio {
        Quiet, Attacking(id: u32), Raiding(id: u32), Following(id: u32), Inbound(field: u8, since: u64),
        Landing(field: u8), Parking(field: u8, stand: usize), Leaving(field: u8), TakingOff(field: u8),
    }
}

stored_struct! {
    Lot for sim::Lot { #[serde(rename = "kind")] frame: String, camp: Camp, ground: Place, heading: f32 }
}

stored_enum! {
    TargetKind for assets::TargetKind {
        Factory, Depot, Hangar, Tower, Church, Windmill, Farm, TownHouse, House, Tank, Zeppelin, Flak,
        Lorry, Ship, Bridge, Runway,
    }
}

stored_struct! {
    Target for sim::Target {
        id: u32, camp: Camp, kind: TargetKind, position: Place, velocity: Speed, heading: f32, aim: f32, harm: f32,
        changed_at: Option<u64>,
    }
    with |scope| { spec: *scope.content.ground.target(kind) }
}

stored_struct! {
    Crew for sim::Crew {
        vehicle: u32, home: Place, route: Route, advances: bool, foe: Option<Foe>, machine_gun: Gun, cannon: Gun,
        peaceful: bool,
    }
}

stored_struct! { Route for sim::Route { points: Vec<[f32; 2]>, repeats: bool, #[serde(default)] by_road: bool } }

stored_enum! { Foe for sim::Foe { Air(id: u32), Ground(id: u32) } }

stored_struct! { Gun for sim::Gun { ready_at: u64, fired: u32 } }

stored_struct! {
    Bullet for sim::Bullet { position: Place, velocity: Speed, age_s: f32, by: Shooter, damage: f32, outlook: Outlook }
    with |_scope| { rewind: Default::default() }
}

stored_struct! { Outlook for sim::Outlook { ticks: u8, aircraft: bool, ground: bool } }

stored_struct! {
    Bomb for sim::Bomb { position: Place, velocity: Speed, by: u32, blast_m: f32, #[serde(default)] is_rocket: bool }
}
stored_enum! { #[derive(Default)] Load for assets::Load { #[default] Bombs, Rockets, Fuel } }
stored_struct! { Kit for assets::Kit { load: Load, levels: Vec<u8>, livery: u8 } if |it| it.is_valid() }

impl Default for Kit {
    fn default() -> Self {
        Self { load: Load::default(), levels: vec![0; assets::Upgrade::ALL.len()], livery: 0 }
    }
}

stored_struct! { Bounty for sim::Bounty { camp: Camp, quarry: Quarry, dollars: i32, offered_at: u64 } }
