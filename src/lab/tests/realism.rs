//! The full flight model, and aircraft that are fitted to published figures.

use std::f32::consts::TAU;

use crate::assets::files::Files;
use crate::assets::{AircraftType, Airframe, Content};
use crate::battle::mission::{self, Ending};
use crate::battle::{Battle, Mode, Setup};
use crate::lab::envelope::{Envelope, TestFlight};
use crate::pilot::autopilot::{FLAT_OUT, Goal, steer, track};
use crate::sim::{Aircraft, AircraftId, Command, Realism, TICK_S};

fn flight(kind: AircraftType, realism: Realism, height: f32, stalls: f32) -> TestFlight {
    TestFlight::level(Airframe::of(kind), height, stalls * Airframe::of(kind).stall_mps).with(realism)
}

fn stick(pitch: f32, roll: f32, yaw: f32, throttle: f32) -> Command {
    Command { pitch, roll, yaw, throttle, ..Command::default() }
}

/// Counts the turns about the vertical, to the right, until `done` or the time is up.
fn turns(flight: &mut TestFlight, seconds: f32, command: Command, done: impl Fn(&Aircraft) -> bool) -> f32 {
    let mut turned = 0.0;
    for _ in 0..(seconds / TICK_S) as u32 {
        let own = flight.fly(TICK_S, |_| command);
        turned -= (own.pose.attitude * own.spin).z * TICK_S / TAU;
        if done(own) {
            break;
        }
    }
    turned
}

#[test]
fn every_type_spins_either_way_and_the_standard_recovery_ends_it_within_two_turns() {
    for (&kind, way) in AircraftType::ALL.iter().flat_map(|kind| [(kind, -1.0), (kind, 1.0)]) {
        let mut flight = flight(kind, Realism::Full, 3000.0, 1.4);
        flight.fly(10.0, |_| stick(1.0, 0.0, way, 0.0));
        let left_alone = way * turns(&mut flight, 5.0, Command::default(), |_| false);
        let own = flight.aircraft();
        assert!(
            left_alone > 1.0 && own.is_stalling() && own.velocity.z < -0.8 * own.airspeed(),
            "{kind:?}: {left_alone}"
        );
        let is_flying = |own: &Aircraft| !own.is_stalling() && own.spin.z.abs() < 0.3 && own.strain.autorotation == 0.0;
        let recovery = way * turns(&mut flight, 10.0, stick(-0.7, 0.0, -way, 0.0), is_flying);
        assert!(recovery < 2.0 && is_flying(flight.aircraft()), "{kind:?}: {recovery} turns");
    }
}

#[test]
fn the_autopilot_gets_out_of_a_spin_and_arcade_never_gets_into_one() {
    for &kind in AircraftType::ALL {
        let [mut full, mut arcade] = [Realism::Full, Realism::Arcade].map(|it| flight(kind, it, 2500.0, 1.4));
        assert_eq!(arcade.fly(12.0, |_| stick(1.0, 0.0, 1.0, 0.0)).strain, Default::default());
        assert_eq!(full.fly(12.0, |_| stick(1.0, 0.0, 1.0, 0.0)).strain.autorotation, 1.0);
        let own =
            full.fly(15.0, |own| steer(own, Goal::Slope { heading: 0.0, slope: 0.0, speed: FLAT_OUT, load: 4.0 }));
        assert!(own.velocity.z.abs() < 5.0 && own.damage.worst() == 0.0, "{kind:?}");
    }
}

#[test]
fn a_hard_pull_stalls_the_wing_well_above_the_stalling_speed_and_drops_one() {
    let [arcade, full] = [Realism::Arcade, Realism::Full].map(|realism| {
        let mut flight = flight(AircraftType::Spitflame, realism, 2000.0, 2.2);
        flight.fly(1.0, |_| stick(1.0, 0.0, 0.0, 1.0)).clone()
    });
    assert!(full.air.attack > full.frame.stall_angle + 0.1 && full.airspeed() > 1.5 * full.stall_speed());
    assert!(full.spin.x.abs() > 2.0 * arcade.spin.x.abs(), "{} and {}", full.spin.x, arcade.spin.x);
}

#[test]
fn the_propeller_rolls_and_yaws_a_slow_aircraft_left_and_the_ailerons_yaw_it_the_wrong_way() {
    let after = |realism, command| flight(AircraftType::Corsair, realism, 1000.0, 1.4).fly(0.8, |_| command).clone();
    let (climbing, rolling) = (stick(0.0, 0.0, 0.0, 1.0), stick(0.0, 1.0, 0.0, 0.0));
    let (twisted, straight) = (after(Realism::Full, climbing), after(Realism::Arcade, climbing));
    assert!(
        twisted.pose.bank() < -0.03 && twisted.air.slip < -0.01 && straight.pose.bank().abs() < 0.005,
        "{} {}",
        twisted.pose.bank(),
        twisted.air.slip
    );
    assert!(after(Realism::Full, rolling).air.slip < after(Realism::Arcade, rolling).air.slip - 0.02);
}

#[test]
fn the_ground_lessens_the_drag_and_height_the_power() {
    let drag = |realism, height| {
        flight(AircraftType::Spitflame, realism, height, 1.25).fly(0.7, |_| stick(0.0, 0.0, 0.0, 0.2)).air.drag
    };
    assert!(drag(Realism::Full, 5.6) < 0.97 * drag(Realism::Arcade, 5.6));
    assert!((drag(Realism::Full, 100.0) / drag(Realism::Arcade, 100.0) - 1.0).abs() < 0.02);
    let level = |own: &Aircraft| steer(own, Goal::Course { heading: 0.0, height: 6000.0, speed: FLAT_OUT });
    let [arcade, full] = [Realism::Arcade, Realism::Full]
        .map(|it| flight(AircraftType::Spitflame, it, 6000.0, 3.5).fly(120.0, level).airspeed());
    assert!(full < 0.97 * arcade, "{full} and {arcade}");
}

#[test]
fn only_full_realism_lets_g_and_speed_break_the_aircraft_and_blind_the_pilot() {
    for (realism, is_harsh) in [(Realism::Arcade, false), (Realism::Full, true)] {
        let fast = || flight(AircraftType::Corsair, realism, 9000.0, 6.0);
        assert_eq!(fast().fly(1.0, |_| stick(1.0, 0.0, 0.0, 1.0)).damage.left_wing > 0.05, is_harsh);
        assert_eq!(fast().fly(1.5, |_| stick(-1.0, 0.0, 0.0, 1.0)).strain.blackout < -0.3, is_harsh);
        let dive = |own: &Aircraft| Command {
            throttle: 1.0,
            ..steer(own, Goal::Slope { heading: 0.0, slope: -0.95, speed: FLAT_OUT, load: 3.0 })
        };
        assert_eq!(fast().fly(35.0, dive).damage.tail > 0.05, is_harsh);
    }
    // A spiral dive keeps up the speed for a long pull. The pilot faints, and the stick is let go.
    let (mut flight, mut fainted) = (flight(AircraftType::Corsair, Realism::Full, 3000.0, 4.4), false);
    flight.fly(8.0, |own| {
        fainted |= own.strain.blackout > 1.0 && own.air.load < 2.0;
        stick(0.62, 2.0 * (1.9 - own.pose.bank()), 0.0, 1.0)
    });
    assert!(fainted);
}

#[test]
fn bots_fight_with_full_realism_and_seldom_crash() {
    let mut battle = Battle::new(&Setup { drones: 60, realism: Realism::Full, ..Setup::new(Mode::KillEmAll, 11) });
    while battle.seconds() < 150.0 {
        battle.step();
    }
    let losses = battle.score(|_| true).losses;
    assert!(losses.total() > 35 && losses.crashed <= 1, "{losses:?}");
}

#[test]
fn doing_what_the_aerobatics_lesson_says_wins_it() {
    let mut battle = Battle::new(&Setup::of_mission(mission::built_in("aerobatics"), 1));
    while !battle.is_over() && battle.seconds() < 300.0 {
        let own = &battle.aircraft()[0];
        let hold = |slope, speed| steer(own, Goal::Slope { heading: track(own), slope, speed, load: 3.0 });
        let command = match battle.script().unwrap().objective {
            0 => hold(-0.3, FLAT_OUT),
            1..=3 => stick(0.4, 0.0, 0.0, 1.0),
            4 | 5 => stick(0.0, 1.0, 0.0, 1.0),
            6 => hold(0.2, FLAT_OUT),
            7 => hold(0.2, 0.0),
            8 => stick(1.0, 0.0, -1.0, 0.0),
            9 => stick(-1.0, 0.0, 1.0, 0.0),
            _ => hold(0.05, FLAT_OUT),
        };
        battle.controllers.set_command(AircraftId(0), command);
        battle.step();
    }
    let script = battle.script().unwrap();
    assert!(matches!(script.ending, Some(Ending::Won(_))), "{:?} at objective {}", script.ending, script.objective);
}

fn with_aircraft(text: &str) -> Result<std::sync::Arc<Content>, Vec<String>> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("aircraft")).unwrap();
    std::fs::write(folder.path().join("aircraft/real.toml"), text).unwrap();
    Content::read(Files::over(folder.path())?)
}

fn real(mass: f32, (area, span): (f32, f32), power: f32, [stall, top, climb, roll]: [f32; 4]) -> String {
    format!(
        "body.empty_kg = {mass}\nwing.area_m2 = {area}\nwing.span_m = {span}\nengine.power_kw = {power}\n[performance]\n\
         stall_mps = {stall}\ntop_speed_mps = {top}\nclimb_mps = {climb}\nroll_deg_s = {roll}\n"
    )
}

#[test]
fn published_performance_is_met_within_three_percent() {
    // A P-51D, a Piper J-3 Cub, a Sopwith Camel and a P-38L, at about their usual weights.
    for (mass, wing, power, figures) in [
        (3900.0, (21.8, 11.3), 1110.0, [48.4, 157.0, 16.3, 95.0]),
        (450.0, (16.6, 10.7), 48.0, [17.0, 39.0, 2.3, 45.0]),
        (590.0, (21.5, 8.5), 97.0, [21.4, 51.0, 5.5, 40.0]),
        (7150.0, (30.4, 15.9), 2400.0, [47.0, 154.0, 19.0, 70.0]),
    ] {
        let content = with_aircraft(&real(mass, wing, power, figures)).unwrap();
        let Envelope { stall_mps, top_speed_mps, climb_mps, roll_deg_s, .. } =
            Envelope::measure(&content.airframes[6], Realism::Arcade);
        let measured = [stall_mps, top_speed_mps, climb_mps, roll_deg_s];
        assert!(
            measured.iter().zip(figures).all(|(it, wanted)| (it / wanted - 1.0).abs() <= 0.03),
            "{measured:?} for {figures:?}"
        );
    }
}

#[test]
fn figures_that_cannot_be_met_are_named_with_their_lines() {
    let faults = |figures| with_aircraft(&real(3900.0, (21.8, 11.3), 1110.0, figures)).unwrap_err().join("\n");
    let fault = faults([48.4, 157.0, 40.0, 95.0]);
    assert!(
        fault.contains("real.toml, line 8")
            && fault.contains("climb_mps = 40 cannot be met together with top_speed_mps"),
        "{fault}"
    );
    assert!(faults([25.0, 157.0, 16.0, 95.0]).contains("stall_mps = 25 cannot be met"));
}
