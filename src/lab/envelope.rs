//! Test flights: what each type really does, measured through its controls.

use std::sync::Arc;

use glam::{Vec3, vec2};
use serde::Serialize;

use crate::assets::{Airframe, Content, air_density};
use crate::math::{Pose, trig};
use crate::pilot::autopilot::{FLAT_OUT, Goal, steer, track};
use crate::sim::{Aircraft, AircraftId, Camp, Command, Realism, TICK_S, World};
use crate::terrain::Terrain;

use crate::assets::performance::{CLIMB_TEST, TEST_HEIGHT_M};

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
    /// The rate of roll at full aileron and cruising speed.
    pub roll_deg_s: f32,
    /// The run from rest until the wheels leave the ground.
    pub takeoff_m: f32,
}

/// One aircraft over flat land, with a tank that never empties.
pub struct TestFlight(pub World);

impl TestFlight {
    /// Starts in level flight, heading north.
    pub fn level(frame: &Arc<Airframe>, height: f32, speed: f32) -> Self {
        Self::of(Aircraft::flying(AircraftId(0), Camp::default(), frame, Pose::level(Vec3::Z * height, 0.0), speed))
    }

    /// Starts at the end of the runway, without bombs.
    pub fn on_runway(frame: &Arc<Airframe>) -> Self {
        let start = Terrain::flat().airfields()[0].to_world(vec2(crate::terrain::Airfield::ENTRY, 0.0));
        Self::of(Aircraft { bombs: 0, ..Aircraft::parked(AircraftId(0), Camp::default(), frame, start, 0.0) })
    }

    fn of(aircraft: Aircraft) -> Self {
        // The aircraft brings its own figures, and there is nothing else on the range.

        Self(World::new(Content::built_in(), 0, Arc::new(Terrain::flat()), vec![aircraft]))
    }

    pub fn with(mut self, realism: Realism) -> Self {
        self.0.aircraft[0].realism = realism;
        self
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

/// What is being measured.
#[derive(Clone, Copy)]
struct Subject<'a> {
    frame: &'a Arc<Airframe>,
    realism: Realism,
}

impl Subject<'_> {
    fn level(self, height: f32, speed: f32) -> TestFlight {
        TestFlight::level(self.frame, height, speed).with(self.realism)
    }
}

impl Envelope {
    pub fn measure(frame: &Arc<Airframe>, realism: Realism) -> Self {
        let subject = Subject { frame, realism };
        let stall = stall_speed(subject);
        let best = |trial: fn(Subject, f32) -> f32| {
            (13..=24).map(|tenths| trial(subject, stall * tenths as f32 / 10.0)).fold(0.0, f32::max)
        };
        let tenths = |value: f32| (value * 10.0).round() / 10.0;
        Self {
            name: frame.spec.name.clone(),
            price: frame.spec.price,
            stall_mps: tenths(stall),
            top_speed_mps: tenths(top_speed(subject)),
            climb_mps: tenths(best(climb_at)),
            turn_deg_s: tenths(best(turn_at)),
            roll_deg_s: tenths(roll_rate(subject)),
            takeoff_m: takeoff_run(subject).round(),
        }
    }
}

fn cruising(subject: Subject) -> TestFlight {
    subject.level(TEST_HEIGHT_M, subject.frame.spec.handling.cruise_mps)
}

/// Eases the stick back through the stall, with the engine idling. As in a real test, each speed is corrected to 1 g
/// and to the test height, so the result does not depend on how briskly the nose answers.
fn stall_speed(subject: Subject) -> f32 {
    let (mut slowest, mut stick) = (f32::MAX, 0.0_f32);
    subject.level(5.0 * TEST_HEIGHT_M, 1.3 * subject.frame.stall_mps).fly(40.0, |own| {
        if own.air.load > 0.5 {
            let thinness = own.air.density / air_density(TEST_HEIGHT_M);
            slowest = slowest.min(own.airspeed() * (thinness / own.air.load).sqrt());
        }
        stick = (stick + TICK_S / 25.0).min(1.0);
        Command { pitch: stick, ..Command::default() }
    });
    slowest
}

fn top_speed(subject: Subject) -> f32 {
    cruising(subject)
        .fly(150.0, |own| steer(own, Goal::Course { heading: 0.0, height: TEST_HEIGHT_M, speed: FLAT_OUT }))
        .airspeed()
}

/// Holds the speed with the elevator, at full throttle, climbing through the test height.
fn climb_at(subject: Subject, speed: f32) -> f32 {
    let mut slope = 0.2_f32;
    let mut flight = subject.level(CLIMB_TEST.1, speed);
    let own = flight.fly(CLIMB_TEST.0, |own| {
        let excess = own.airspeed() - speed;
        slope += 0.012 * excess * TICK_S;
        steer(own, Goal::Slope { heading: 0.0, slope: slope + 0.05 * excess, speed: FLAT_OUT, load: 2.0 })
    });
    own.velocity.z
}

/// Holds the speed with the tightness of the turn, at full throttle.
fn turn_at(subject: Subject, speed: f32) -> f32 {
    let mut load = 2.0_f32;
    let mut pilot = |own: &Aircraft| {
        let excess = own.airspeed() - speed;
        load = (load + 0.06 * excess * TICK_S).clamp(1.0, 4.1);
        steer(own, Goal::Slope { heading: track(own) + 2.0, slope: 0.0, speed: FLAT_OUT, load: load + 0.2 * excess })
    };
    let mut flight = subject.level(TEST_HEIGHT_M, speed);
    let before = track(flight.fly(50.0, &mut pilot));
    trig::wrap(track(flight.fly(2.0, &mut pilot)) - before).to_degrees() / 2.0
}

fn roll_rate(subject: Subject) -> f32 {
    cruising(subject).fly(1.5, |_| Command { roll: 1.0, throttle: 0.6, ..Command::default() }).spin.x.to_degrees()
}

fn takeoff_run(subject: Subject) -> f32 {
    let mut flight = TestFlight::on_runway(subject.frame).with(subject.realism);
    let (start, mut run) = (flight.aircraft().pose.position, 0.0);
    while !flight.aircraft().in_flight && flight.0.seconds() < 120.0 {
        let own = flight.fly(TICK_S, |own| steer(own, Goal::Roll { heading: 0.0, speed: FLAT_OUT }));
        if own.on_ground {
            run = own.pose.position.distance(start);
        }
    }
    run
}
