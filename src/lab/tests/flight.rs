//! The flight model against textbook formulae, which take only the figures in `data/`.

use std::f32::consts::PI;

use glam::{Quat, Vec3};
use rand::RngExt;

use crate::assets::{AircraftSpec, AircraftType, Airframe};
use crate::lab::envelope::{Envelope, TestFlight};
use crate::math::{GRAVITY, Stream, random_stream, square, trig};
use crate::pilot::autopilot::{FLAT_OUT, Goal, steer, track};
use crate::sim::{Aircraft, Command};

/// The standard atmosphere at 300 m.
const DENSITY: f32 = 1.190;

fn every_type() -> impl Iterator<Item = (AircraftType, &'static AircraftSpec)> + Clone {
    AircraftType::ALL.iter().copied().map(|kind| (kind, &Airframe::of(kind).spec))
}

fn weight(spec: &AircraftSpec) -> f32 {
    (spec.body.empty_kg + spec.engine.fuel_kg) * GRAVITY
}

fn induced_drag(spec: &AircraftSpec) -> f32 {
    1.0 / (PI * spec.wing.efficiency * square(spec.wing.span_m) / spec.wing.area_m2)
}

#[track_caller]
fn assert_near(kind: AircraftType, measured: f32, theory: f32, tolerance: f32) {
    assert!((measured / theory - 1.0).abs() < tolerance, "{kind:?}: measured {measured}, theory {theory}");
}

fn stick(pitch: f32, roll: f32, throttle: f32) -> Command {
    Command { pitch, roll, throttle, ..Command::default() }
}

#[test]
fn stall_and_top_speeds_match_theory_and_each_type_has_its_character() {
    let measured: Vec<Envelope> =
        AircraftType::ALL.iter().map(|&kind| Envelope::measure(Airframe::of(kind), Default::default())).collect();
    for ((kind, spec), envelope) in every_type().zip(&measured) {
        let most_lift = spec.wing.lift_at_zero + spec.wing.lift_slope * spec.wing.stall_deg.to_radians();
        assert_near(
            kind,
            envelope.stall_mps,
            (2.0 * weight(spec) / (DENSITY * spec.wing.area_m2 * most_lift)).sqrt(),
            0.06,
        );
        let force = 0.5 * DENSITY * square(envelope.top_speed_mps) * spec.wing.area_m2;
        let drag = force * spec.drag.parasite + induced_drag(spec) * square(weight(spec)) / force;
        let power = 1000.0 * spec.engine.power_kw * spec.engine.propeller_efficiency * DENSITY / 1.225;
        assert_near(kind, drag, power / libm::hypotf(envelope.top_speed_mps, spec.engine.static_speed_mps), 0.03);
        assert!((60.0..=141.0).contains(&envelope.top_speed_mps) && envelope.takeoff_m < 400.0, "{envelope:?}");
    }
    let best =
        |figure: fn(&Envelope) -> f32| &measured.iter().max_by(|a, b| figure(a).total_cmp(&figure(b))).unwrap().name;
    assert_eq!(
        [best(|it| it.turn_deg_s), best(|it| it.top_speed_mps), best(|it| it.roll_deg_s)],
        ["Snophill", "Moshito", "Corsair"]
    );
}

#[test]
fn the_best_glide_ratio_matches_the_drag_polar() {
    for (kind, spec) in every_type() {
        let best_lift = (spec.drag.parasite / induced_drag(spec)).sqrt();
        let speed = (2.0 * weight(spec) / (DENSITY * spec.wing.area_m2 * best_lift)).sqrt();
        let (mut flight, mut slope) = (TestFlight::level(Airframe::of(kind), 600.0, speed), -0.08);
        let own = flight.fly(60.0, |own| {
            slope += 0.0001 * (own.airspeed() - speed);
            steer(
                own,
                Goal::Slope { heading: 0.0, slope: slope + 0.03 * (own.airspeed() - speed), speed: 0.0, load: 2.0 },
            )
        });
        assert_near(
            kind,
            own.velocity.y / -own.velocity.z,
            0.5 / (spec.drag.parasite * induced_drag(spec)).sqrt(),
            0.03,
        );
    }
}

#[test]
fn the_radius_of_a_level_turn_follows_from_its_bank() {
    for ((kind, spec), load) in every_type().flat_map(|it| [(it, 1.15), (it, 1.5), (it, 2.2)]) {
        let speed = spec.handling.cruise_mps;
        let pilot = |own: &Aircraft| steer(own, Goal::Slope { heading: track(own) + 2.0, slope: 0.0, speed, load });
        let mut flight = TestFlight::level(Airframe::of(kind), 300.0, speed);
        let before = track(flight.fly(20.0, pilot));
        let own = flight.fly(2.0, pilot);
        let radius = own.airspeed() * 2.0 / trig::wrap(track(own) - before);
        assert_near(kind, radius, square(own.airspeed()) / (GRAVITY * trig::tan(own.pose.bank())), 0.04);
    }
}

#[test]
fn no_flying_gains_energy_with_the_engine_off() {
    let mut random = random_stream(1, Stream::Pilot(0));
    for (kind, spec) in every_type().cycle().take(24) {
        let mut flight =
            TestFlight::level(Airframe::of(kind), 6000.0, spec.handling.cruise_mps * random.random_range(0.2..1.6));
        flight.0.aircraft[0].power = 0.0;
        let energy = |own: &Aircraft| own.pose.position.z + own.velocity.length_squared() / (2.0 * GRAVITY);
        for _ in 0..30 {
            let command = Command {
                yaw: random.random_range(-1.0..1.0),
                ..stick(random.random_range(-1.2..1.2), random.random_range(-1.2..1.2), 0.0)
            };
            for _ in 0..10 {
                let before = energy(flight.aircraft());
                let after = energy(flight.fly(0.1, |_| command));
                assert!(after < before + 0.002, "{kind:?} gained {} m", after - before);
            }
        }
    }
}

#[test]
fn a_parked_aircraft_stays_still_in_wind_with_brakes_on_or_off() {
    for ((kind, _), brakes) in every_type().flat_map(|it| [(it, true), (it, false)]) {
        let mut flight = TestFlight::on_runway(Airframe::of(kind));
        flight.0.wind = Vec3::new(3.0, -2.5, 0.0);
        let settled = flight.fly(3.0, |_| Command { brakes, ..Command::default() }).pose;
        let own = flight.fly(120.0, |_| Command { brakes, ..Command::default() });
        assert!(
            own.is_alive() && own.pose.position.distance(settled.position) < 0.02,
            "{kind:?} crept to {}",
            own.pose.position
        );
    }
}

#[test]
fn every_type_loops_on_the_stick_alone() {
    for (kind, spec) in every_type() {
        let (mut turned, mut inverted, mut flight) =
            (0.0, false, TestFlight::level(Airframe::of(kind), 500.0, 1.15 * spec.handling.cruise_mps));
        while turned < 2.0 * PI && flight.0.seconds() < 25.0 {
            let own = flight.fly(0.1, |_| stick(0.75, 0.0, 1.0));
            (turned, inverted) = (turned - 0.1 * own.spin.y, inverted || own.pose.up().z < -0.95);
        }
        let own = flight.aircraft();
        assert!(
            inverted && own.pose.up().z > 0.9 && own.pose.forward().y > 0.9 && own.pose.position.z > 400.0,
            "{kind:?}: {:?}",
            own.pose
        );
    }
}

#[test]
fn a_stall_costs_height_and_letting_go_ends_it() {
    for (kind, spec) in every_type() {
        let (mut flight, mut stalled) =
            (TestFlight::level(Airframe::of(kind), 1500.0, 0.6 * spec.handling.cruise_mps), false);
        let own = flight.fly(20.0, |own| {
            stalled |= own.air.attack > own.frame.stall_angle;
            stick(1.0, 0.0, 0.0)
        });
        assert!(stalled && own.pose.position.z < 1480.0, "{kind:?}");
        let own = flight.fly(2.0, |_| stick(0.0, 0.0, 1.0));
        assert!(own.air.attack < own.frame.stall_angle, "{kind:?}");
        let low = own.pose.position.z;
        let own =
            flight.fly(15.0, |own| steer(own, Goal::Course { heading: track(own), height: low, speed: FLAT_OUT }));
        assert!(own.pose.bank().abs() < 0.1 && own.pose.position.z > low - 60.0, "{kind:?}: {:?}", own.pose);
    }
}

#[test]
fn gear_flaps_bombs_and_damage_each_change_the_flying() {
    let top_speed = |change: fn(&mut Aircraft), levers: Command| {
        let mut flight = TestFlight::level(Airframe::of(AircraftType::Corsair), 300.0, 100.0);
        change(&mut flight.0.aircraft[0]);
        let course = Goal::Course { heading: 0.0, height: 300.0, speed: FLAT_OUT };
        flight.fly(60.0, |own| Command { gear: levers.gear, flaps: levers.flaps, ..steer(own, course) }).airspeed()
    };
    let plain = Command::default();
    let clean = top_speed(|_| (), plain);
    assert!(top_speed(|_| (), Command { gear: true, ..plain }) < clean - 10.0);
    assert!(top_speed(|_| (), Command { flaps: true, ..plain }) < clean - 20.0);
    assert!(top_speed(|it| it.bombs = 2, plain) < clean - 2.0);
    assert!(top_speed(|it| it.damage.engine = 0.8, plain) < clean - 10.0);
    let mut holed = TestFlight::level(Airframe::of(AircraftType::Corsair), 300.0, 100.0);
    holed.0.aircraft[0].damage.left_wing = 0.7;
    assert!(holed.fly(2.0, |_| stick(0.0, 0.0, 1.0)).pose.bank() < -0.2);
}

#[test]
fn a_gentle_touch_rolls_and_a_hard_one_or_one_without_wheels_crashes() {
    for (sink, gear, survives) in [(2.0, true, true), (9.0, true, false), (2.0, false, false)] {
        let mut flight = TestFlight::level(Airframe::of(AircraftType::Spitflame), 5.5, 40.0);
        let aircraft = &mut flight.0.aircraft[0];
        (aircraft.velocity.z, aircraft.gear, aircraft.power) = (-sink, f32::from(gear), 0.0);
        aircraft.pose.attitude *= Quat::from_rotation_y(-0.08);
        let own = flight.fly(30.0, |_| Command { gear, brakes: true, ..Command::default() });
        assert_eq!(own.is_alive() && own.velocity.length() < 0.1, survives, "sinking at {sink}");
    }
}
