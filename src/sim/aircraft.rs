//! One aircraft's state, and the systems that need no more than that: engine, fuel, gear and flaps.

use std::sync::Arc;

use glam::Vec3;
use serde::Serialize;

use super::command::Radio;
use super::flight::Air;
use super::ids::PilotId;
use super::{AircraftId, Camp, Command, Damage, Realism, Strain, TICK_S};
use crate::assets::{AircraftType, Airframe, Kit, Load, RAIL_TILT, ROCKET_MPS};
use crate::math::{Pose, approach, larger};

const SPOOL_S: f32 = 0.8;
const GEAR_TRAVEL_S: f32 = 3.0;
const FLAP_TRAVEL_S: f32 = 2.5;
/// The share of full fuel flow that an idling engine takes.
const IDLE_FLOW: f32 = 0.08;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Life {
    Alive,
    /// Lost, and still on its way down.
    Falling,
    Gone {
        since: u64,
    },
}

/// An aircraft as its own pilot knows it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Aircraft {
    /// Its name in events and on the radio.
    pub id: AircraftId,
    /// The camp that it fights for.
    pub camp: Camp,
    /// The type of aircraft.
    pub kind: AircraftType,
    /// Where it is and how it lies.
    pub pose: Pose,
    /// Its velocity over the ground, in m/s.
    pub velocity: Vec3,
    /// Radians a second about its own forward, left and up axes.
    pub spin: Vec3,
    /// What is left in the tank.
    pub fuel_kg: f32,
    /// What is left for the guns.
    pub rounds: u32,
    /// What is left on the racks.
    pub bombs: usize,
    /// The gear runs from 0 (up) to 1 (down and locked).
    pub gear: f32,
    /// The flaps run from 0 (up) to 1 (down).
    pub flaps: f32,
    /// The share of full power that the engine gives now.
    pub power: f32,
    /// Whether a wheel touches the ground.
    pub on_ground: bool,
    /// What weapons have done to it.
    pub damage: Damage,
    /// The last command that it was given.
    pub controls: Command,
    /// Its type's figures.
    pub frame: Arc<Airframe>,
    /// The air as it meets it.
    pub air: Air,
    /// The flight model of its battle.
    pub realism: Realism,
    /// What hard flying has done.
    pub strain: Strain,
    /// Whether it is between a take-off and the next full stop.
    pub in_flight: bool,
    /// Whether the ground crew has done all that it will since the last flight.
    pub serviced: bool,
    /// How long it has been out of the battle's [`Arena`](super::Arena), in seconds.
    pub outside_s: f32,
    pub(crate) pilot: PilotId,
    /// It is already in the figures of `frame`.
    pub(crate) kit: Kit,

    /// Divides the harm that it takes. It is 1 unless a player or a mission asks otherwise.
    pub(crate) armour: f32,
    pub(crate) life: Life,

    pub(crate) standing_ticks: u32,

    pub(crate) took_off_at: u64,
    /// The hardest touchdown since its take-off, in m/s.
    pub hardest_sink: f32,
    pub(crate) sued_until: u64,
    pub(crate) gun_wait_s: f32,
    pub(crate) bomb_wait_s: f32,
    /// A gunner comes aboard with the bombs, and has these rounds left.
    pub(crate) gunner_rounds: u32,
    pub(crate) gunner_wait_s: f32,
    /// Whether it was bought by the command that is still held, which would otherwise swap it back.
    pub(crate) just_bought: bool,
    /// A server has told only where ground observers put it, so there is nothing to see or to hear.
    #[serde(skip)]
    pub(crate) is_plotted: bool,
}

impl Aircraft {
    /// Makes an aircraft that flies at `speed` along its nose, with a full tank, full guns and no bombs.
    pub(crate) fn flying(id: AircraftId, camp: Camp, frame: &Arc<Airframe>, pose: Pose, speed: f32) -> Self {
        let mut aircraft = Self {
            id,
            camp,
            kind: frame.kind,
            pose,
            velocity: pose.forward() * speed,
            spin: Vec3::ZERO,
            fuel_kg: frame.spec.engine.fuel_kg,
            rounds: frame.spec.guns.rounds,
            bombs: 0,
            gear: f32::from(!frame.spec.gear.retracts),
            flaps: 0.0,
            power: 1.0,
            on_ground: false,
            damage: Damage::default(),
            controls: Command { throttle: 1.0, ..Command::default() },
            frame: frame.clone(),
            life: Life::Alive,
            air: Air::default(),
            in_flight: true,
            pilot: PilotId(id.0),
            kit: Kit::default(),
            armour: 1.0,
            standing_ticks: 0,
            serviced: false,
            took_off_at: 0,
            hardest_sink: 0.0,
            sued_until: 0,
            gun_wait_s: 0.0,
            bomb_wait_s: 0.0,
            gunner_rounds: 0,
            gunner_wait_s: 0.0,
            outside_s: 0.0,
            realism: Realism::default(),
            strain: Strain::default(),
            just_bought: false,
            is_plotted: false,
        };
        aircraft.meet_air(Vec3::ZERO);
        aircraft
    }

    /// Standing on level `ground` with its brakes on, fully armed.
    pub(crate) fn parked(id: AircraftId, camp: Camp, frame: &Arc<Airframe>, ground: Vec3, heading: f32) -> Self {
        let pose = frame.resting_pose(ground, heading);
        Self {
            gear: 1.0,
            power: 0.0,
            on_ground: true,
            in_flight: false,
            serviced: true,
            controls: Command { gear: true, brakes: true, ..Command::default() },
            ..Self::flying(id, camp, frame, pose, 0.0).with_bombs()
        }
    }

    pub(crate) fn with_bombs(self) -> Self {
        Self { bombs: self.frame.spec.bombs.racks.len(), gunner_rounds: self.frame.spec.gunner.rounds, ..self }
    }

    /// The velocity with which a bomb or a rocket would leave it.
    pub(crate) fn release_velocity(&self) -> Vec3 {
        let rail = self.pose.attitude * Vec3::new(1.0, 0.0, RAIL_TILT);
        self.velocity + rail * if self.kit.load == Load::Rockets { ROCKET_MPS } else { 0.0 }
    }

    /// Throws out what it cannot hold. A data folder may have changed its figures since it was saved.
    pub(crate) fn fit_stores(&mut self) {
        let spec = &self.frame.spec;
        self.bombs = self.bombs.min(spec.bombs.racks.len());
        self.rounds = self.rounds.min(spec.guns.rounds);
        self.fuel_kg = self.fuel_kg.min(spec.engine.fuel_kg);
    }

    /// Whether it is still in the battle.
    pub fn is_alive(&self) -> bool {
        self.life == Life::Alive
    }

    /// Whether it flies or falls, and so is there to be seen.
    pub(crate) fn shows(&self) -> bool {
        !matches!(self.life, Life::Gone { .. }) && !self.is_plotted
    }

    pub(crate) fn is_firing(&self) -> bool {
        self.controls.fire && self.rounds > 0
    }

    /// Whom its pilot has called an attack on.
    pub(crate) fn attacking(&self) -> Option<AircraftId> {
        if let Radio::Attacking(id) = self.controls.radio { Some(id) } else { None }
    }

    pub(crate) fn is_stalling(&self) -> bool {
        !self.on_ground && (self.air.attack > self.frame.stall_angle || self.airspeed() < self.stall_speed())
    }

    /// Its speed through the air, in m/s.
    pub fn airspeed(&self) -> f32 {
        self.air.speed
    }

    /// Whether its gear and its flaps are down.
    pub fn is_set_to_land(&self) -> bool {
        self.gear > 0.5 && self.flaps > 0.5
    }

    /// The acceleration that bends its path.
    pub fn turning(&self) -> Vec3 {
        (self.pose.attitude * self.air.path_spin).cross(self.velocity)
    }

    /// Its mass with fuel and bombs, in kilograms.
    pub fn mass(&self) -> f32 {
        self.frame.spec.body.empty_kg + self.fuel_kg + self.bombs as u8 as f32 * self.frame.spec.bombs.mass_kg
    }

    /// The airspeed below which it cannot fly level, as it is now.
    pub fn stall_speed(&self) -> f32 {
        self.frame.spec.wing.stall_speed(self.mass() / self.damage.lift_left(), self.air.density, self.flaps)
    }

    /// The fuel that is left, from 0 (dry) to 1 (full).
    pub fn fuel_share(&self) -> f32 {
        self.fuel_kg / self.frame.spec.engine.fuel_kg
    }

    #[inline]
    pub(super) fn run_systems(&mut self) {
        let spec = &self.frame.spec;
        let running = self.fuel_kg > 0.0;
        let wanted = if running { self.controls.throttle * self.damage.power_left() } else { 0.0 };
        self.power = approach(self.power, wanted, TICK_S / SPOOL_S);
        let flow = larger(self.power, IDLE_FLOW) / (60.0 * spec.engine.endurance_min) + self.damage.leak;
        self.fuel_kg = larger(self.fuel_kg - flow * spec.engine.fuel_kg * TICK_S, 0.0);
        self.gun_wait_s = larger(self.gun_wait_s - TICK_S, -TICK_S);
        self.bomb_wait_s = larger(self.bomb_wait_s - TICK_S, 0.0);
        let gear_down = self.controls.gear || self.on_ground || !spec.gear.retracts;
        // Gear and flaps seldom move.
        for (part, down, travel_s) in
            [(&mut self.gear, gear_down, GEAR_TRAVEL_S), (&mut self.flaps, self.controls.flaps, FLAP_TRAVEL_S)]
        {
            if *part != f32::from(down) {
                *part = approach(*part, f32::from(down), TICK_S / travel_s);
            }
        }
    }
}
