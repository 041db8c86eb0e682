//! Test flights: what each type really does, measured through its controls.

use std::sync::Arc;

use glam::{Vec3, vec2};
use serde::Serialize;

use crate::assets::{AircraftType, Airframe, air_density};
use crate::math::{Pose, trig};
use crate::pilot::autopilot::{FLAT_OUT, Goal, steer, track};
use crate::sim::{Aircraft, AircraftId, Camp, Command, TICK_S, World};
use crate::terrain::Terrain;

const TEST_HEIGHT_M: f32 = 300.0;

/// Clean, with full tanks and no bombs, at 300 m in calm air.
#[derive(Clone, Debug, Serialize)]
pub struct Envelope {
    pub name: String,
    pub price: u32,
    /// The least speed at which the wing carries the weight, with the engine idling.
    pub stall_mps: f32,
    pub top_speed_mps: f32,
    /// The best steady climb.
    pub climb_mps: f32,
    /// The best level turn that loses no speed.
    pub turn_deg_s: f32,
    /// At full aileron and cruising speed.
    pub roll_deg_s: f32,
    /// From rest until the wheels leave the ground.
    pub takeoff_m: f32,
}

/// One aircraft over flat land, with a tank that never empties.
pub struct TestFlight(pub World);

impl TestFlight {
    /// Heading north.
    pub fn level(kind: AircraftType, height: f32, speed: f32) -> Self {
        Self::of(Aircraft::flying(AircraftId(0), Camp::default(), kind, Pose::level(Vec3::Z * height, 0.0), speed))
    }

    /// At the start of the runway, without bombs.
    pub fn on_runway(kind: AircraftType) -> Self {
        let start = Terrain::flat().airfields()[0].to_world(vec2(crate::terrain::Airfield::ENTRY, 0.0));
        Self::of(Aircraft { bombs: 0, ..Aircraft::parked(AircraftId(0), Camp::default(), kind, start, 0.0) })
    }

    fn of(aircraft: Aircraft) -> Self {
        Self(World::new(0, Arc::new(Terrain::flat()), vec![aircraft]))
    }

    pub fn aircraft(&self) -> &Aircraft {
        &self.0.aircraft[0]
    }

    pub fn fly(&mut self, seconds: f32, mut pilot: impl FnMut(&Aircraft) -> Command) -> &Aircraft {
        for _ in 0..(seconds / TICK_S).round() as u32 {
            let (fuel, command) = (self.aircraft().fuel_kg, pilot(self.aircraft()));
            self.0.step(&[command]);
            self.0.aircraft[0].fuel_kg = fuel;
        }
        self.aircraft()
    }
}

impl Envelope {
    pub fn measure(kind: AircraftType) -> Self {
        let stall = stall_speed(kind);
        let best = |trial: fn(AircraftType, f32) -> f32| {
            (13..=24).map(|tenths| trial(kind, stall * tenths as f32 / 10.0)).fold(0.0, f32::max)
        };
        let tenths = |value: f32| (value * 10.0).round() / 10.0;
        Self {
            name: Airframe::of(kind).spec.name.clone(),
            price: Airframe::of(kind).spec.price,
            stall_mps: tenths(stall),
            top_speed_mps: tenths(top_speed(kind)),
            climb_mps: tenths(best(climb_at)),
            turn_deg_s: tenths(best(turn_at)),
            roll_deg_s: tenths(roll_rate(kind)),
            takeoff_m: takeoff_run(kind).round(),
        }
    }
}

fn cruising(kind: AircraftType) -> TestFlight {
    TestFlight::level(kind, TEST_HEIGHT_M, Airframe::of(kind).spec.handling.cruise_mps)
}

/// Eases the stick back through the stall, with the engine idling. As in a real test, each speed is corrected to 1 g
/// and to the test height, so the result does not depend on how briskly the nose answers.
fn stall_speed(kind: AircraftType) -> f32 {
    let (mut slowest, mut stick) = (f32::MAX, 0.0_f32);
    TestFlight::level(kind, 5.0 * TEST_HEIGHT_M, 1.3 * Airframe::of(kind).stall_mps).fly(40.0, |own| {
        if own.air.load > 0.5 {
            let thinness = own.air.density / air_density(TEST_HEIGHT_M);
            slowest = slowest.min(own.airspeed() * (thinness / own.air.load).sqrt());
        }
        stick = (stick + TICK_S / 25.0).min(1.0);
        Command { pitch: stick, ..Command::default() }
    });
    slowest
}

fn top_speed(kind: AircraftType) -> f32 {
    cruising(kind)
        .fly(150.0, |own| steer(own, Goal::Course { heading: 0.0, height: TEST_HEIGHT_M, speed: FLAT_OUT }))
        .airspeed()
}

/// Holds the speed with the elevator, at full throttle, climbing through the test height.
fn climb_at(kind: AircraftType, speed: f32) -> f32 {
    let mut slope = 0.2_f32;
    let mut flight = TestFlight::level(kind, 30.0, speed);
    let own = flight.fly(25.0, |own| {
        let excess = own.airspeed() - speed;
        slope += 0.012 * excess * TICK_S;
        steer(own, Goal::Slope { heading: 0.0, slope: slope + 0.05 * excess, speed: FLAT_OUT, load: 2.0 })
    });
    own.velocity.z
}

/// Holds the speed with the tightness of the turn, at full throttle.
fn turn_at(kind: AircraftType, speed: f32) -> f32 {
    let mut load = 2.0_f32;
    let mut pilot = |own: &Aircraft| {
        let excess = own.airspeed() - speed;
        load = (load + 0.06 * excess * TICK_S).clamp(1.0, 4.1);
        steer(own, Goal::Slope { heading: track(own) + 2.0, slope: 0.0, speed: FLAT_OUT, load: load + 0.2 * excess })
    };
    let mut flight = TestFlight::level(kind, TEST_HEIGHT_M, speed);
    let before = track(flight.fly(50.0, &mut pilot));
    trig::wrap(track(flight.fly(2.0, &mut pilot)) - before).to_degrees() / 2.0
}

fn roll_rate(kind: AircraftType) -> f32 {
    cruising(kind).fly(1.5, |_| Command { roll: 1.0, throttle: 0.6, ..Command::default() }).spin.x.to_degrees()
}

fn takeoff_run(kind: AircraftType) -> f32 {
    let mut flight = TestFlight::on_runway(kind);
    let (start, mut run) = (flight.aircraft().pose.position, 0.0);
    while !flight.aircraft().in_flight && flight.0.seconds() < 120.0 {
        let own = flight.fly(TICK_S, |own| steer(own, Goal::Roll { heading: 0.0, speed: FLAT_OUT }));
        if own.on_ground {
            run = own.pose.position.distance(start);
        }
    }
    run
}
