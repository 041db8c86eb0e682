//! The landing guide: a marker round the circuit, gates down the glide path, and what to correct.

use glam::{Vec2, vec2};

use super::circuit::{Leg, Step, least_height, next_step, on_path, way_out};
use super::markers::Markers;
use crate::battle::campaign::is_about_to_crash;
use crate::gui::canvas::{AMBER, GREEN, Mark, SKY};
use crate::gui::words::figure;
use crate::math::{angle_between, ramp};
use crate::pilot::circuit::GLIDE_SLOPE;
use crate::sim::Aircraft;
use crate::terrain::Airfield;
use crate::view::{PlayerView, Snapshot};

const GATES: i32 = 8;
const GATE_GAP_M: f32 = 300.0;
const SHOWN_M: f32 = 7000.0;
const APPROACH_STALLS: f32 = 1.35;
const FORESIGHT_S: f32 = 3.0;
const GROUND_WARNING_S: f32 = 9.0;
/// The angle is in radians.
const OFF_THE_MARKER: f32 = 0.25;
/// These distances along the circuit say where to start slowing down, and where to lower the gear and the flaps.
const SLOW_FROM_M: f32 = 5200.0;
const LEVERS_FROM_M: f32 = 4000.0;

/// How much the guide shows. Each has all of the one before.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Help {
    Gates,
    /// The marker, and warnings of the ground and of the stall.
    Safety,
    Advice,
}

impl Help {
    pub fn needed(snapshot: &Snapshot, player: &PlayerView) -> Self {
        // Until its last objective, a lesson asks for the levers in its own words.
        let is_teaching = snapshot.mission().is_some_and(|it| it.school && it.aims.len() > 1);
        if player.autopilot.is_some() {
            Self::Gates
        } else if is_teaching {
            Self::Safety
        } else {
            Self::Advice
        }
    }
}

/// Gives the least, the best and the greatest speed, in m/s. They are higher far out, or the approach would take
/// minutes.
fn speeds(own: &Aircraft, step: &Step) -> [f32; 3] {
    let approach = APPROACH_STALLS * own.frame.spec.wing.stall_speed(own.mass(), own.air.density, 1.0);
    let far = ramp(1000.0, 3400.0, step.to_go_m);
    [0.9 + 0.2 * far, 1.0 + 0.5 * far, 1.16 + 0.7 * far].map(|it| it * approach)
}

fn faults_of_path(own: &Aircraft, field: &Airfield) -> impl Iterator<Item = &'static str> {
    // Where it will soon be, so that a pilot who is already correcting is left to it.
    let soon = own.pose.position + own.velocity * FORESIGHT_S;
    let (left, out) = (field.to_plan(soon.truncate()).y, way_out(field, soon).max(0.0));
    let (height, slack, wide) = ((soon.z - field.centre.z).max(0.0), 9.0 + 0.025 * out, 14.0 + 0.04 * out);
    let faults = [
        (height < least_height(out) - slack, "landing.low"),
        (height > GLIDE_SLOPE * out + slack, "landing.high"),
        (left > wide, "landing.right"),
        (left < -wide, "landing.left"),
    ];
    faults.into_iter().filter(|it| it.0).map(|it| it.1)
}

/// The names of the texts that say what to correct, the most pressing first.
fn corrections(snapshot: &Snapshot, own: &Aircraft, field: &Airfield, step: &Step, help: Help) -> Vec<&'static str> {
    let (controls, [least, _, most]) = (&own.controls, speeds(own, step));
    let needs_gear = !controls.gear && own.gear < 1.0;
    match step.leg {
        Leg::Rollout if field.distance_from(own.pose.position.truncate()) > 0.0 => return vec!["landing.off_field"],
        Leg::Rollout if controls.brakes && controls.throttle == 0.0 => return Vec::new(),
        Leg::Rollout if controls.throttle == 0.0 => return vec!["landing.brake"],
        Leg::Rollout => return vec!["landing.stop"],
        Leg::GoAround => return vec!["landing.go_around"],
        Leg::Flare if !needs_gear => return vec!["landing.flare"],
        _ => {}
    }
    // A pilot who has answered is not asked again, or the throttle would go from one stop to the other.
    let enough_power = if own.airspeed() < 0.92 * least { 1.0 } else { 0.5 };
    let asks = help == Help::Advice;
    let is_due = asks && step.leg != Leg::Downwind && step.to_go_m < LEVERS_FROM_M;
    let is_fast = asks && step.to_go_m < SLOW_FROM_M && own.airspeed() > most;
    let levers = [
        (own.airspeed() < least && controls.throttle < enough_power, "landing.slow"),
        (is_fast && controls.throttle > 0.0, "landing.fast"),
        (is_due && needs_gear, "landing.gear"),
        (is_due && !controls.flaps, "landing.flaps"),
        (is_fast, "landing.coast"),
    ];
    let mut names = Vec::from_iter(levers.into_iter().find(|it| it.0).map(|it| it.1));
    if is_about_to_crash(snapshot.terrain(), own, GROUND_WARNING_S) && step.to_go_m > 600.0 {
        names.insert(0, "landing.ground");
    } else if asks && step.leg == Leg::Final {
        let before = names.len();
        names.extend(faults_of_path(own, field));
        if names.len() == before && angle_between(own.velocity, step.place - own.pose.position) > OFF_THE_MARKER {
            names.push("landing.aim");
        }
    }
    names
}

impl Markers<'_, '_> {
    /// Returns whether the airfield is near enough for it to show.
    pub(super) fn landing_guide(&mut self, field: &Airfield, help: Help) -> bool {
        let (own, words) = (self.own, self.canvas.words.clone());
        let step = next_step(self.snapshot.terrain(), own, field);
        let is_far = field.centre.distance(own.pose.position) > SHOWN_M;
        if !own.in_flight || is_far && help == Help::Gates {
            return false;
        }
        if is_far {
            self.point_to(step.place, &words.say("guide.home"), GREEN, Mark::Home);
            return true;
        }
        self.gates(field, step.leg);
        if help == Help::Gates {
            return true;
        }
        let is_overshooting = own.velocity.truncate().normalize_or_zero().dot(field.along()) > 0.0;
        let (label, all_is_well) = match step.leg {
            Leg::Downwind if is_overshooting => ("guide.turn_in", "landing.overshoot"),
            Leg::Downwind => ("guide.turn_in", "landing.downwind"),
            Leg::Base => ("guide.approach", "landing.base"),
            Leg::GoAround => ("guide.climb", "landing.go_around"),
            Leg::Final | Leg::Flare => ("guide.runway", "landing.good"),
            Leg::Rollout => ("guide.runway", "landing.straight"),
        };
        let is_near = matches!(step.leg, Leg::Final | Leg::Flare | Leg::Rollout);
        let range = if is_near { step.to_go_m } else { step.place.distance(own.pose.position) };
        // The marker is as far off as the mouse's ring is drawn, so that putting one on the other is exact.
        let from = self.own.pose.position;
        let place = from + (step.place - from).normalize_or_zero() * self.sight_m;
        let is_plain = is_near && range < 2.0 * GATE_GAP_M && self.on_screen(place).is_some();
        let label = match step.leg {
            _ if is_plain => String::new(),
            // It is a direction, and is never reached.
            Leg::GoAround => words.say(label),
            _ => format!("{}  {}", words.say(label), words.distance(range)),
        };
        self.aim_point(place, 30.0, &label, Mark::Landing);
        let (speed, unit) = words.speed(speeds(own, &step)[1]);
        let speed = figure(((speed / 10.0).round() * 10.0, unit));
        let names = corrections(self.snapshot, own, field, &step, help);
        let faults: Vec<_> = names.iter().map(|it| words.with(it, &[("speed", &speed)])).collect();
        let top = vec2(0.5, 0.25) * self.canvas.size;
        if !faults.is_empty() {
            self.canvas.plaque(top, 760.0, 18.0, AMBER, &faults.join("  ·  "));
        } else if help == Help::Advice {
            self.canvas.plaque(top, 760.0, 18.0, GREEN, &words.say(all_is_well));
        }
        true
    }

    fn gates(&mut self, field: &Airfield, leg: Leg) {
        let ahead_of = match leg {
            Leg::Final | Leg::GoAround => way_out(field, self.own.pose.position) - 60.0,
            Leg::Flare | Leg::Rollout => 0.0,
            Leg::Downwind | Leg::Base => f32::MAX,
        };
        for gate in (1..=GATES).map(|it| it as f32 * GATE_GAP_M).filter(|&it| it < ahead_of) {
            let (middle, half) = (on_path(field, gate), vec2(22.0 + 0.018 * gate, 9.0 + 0.01 * gate));
            let corners =
                [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0]].map(|it| Vec2::from(it) * half);
            self.outline(
                corners.into_iter().map(|it| middle + (field.along().perp() * it.x).extend(it.y)),
                (self.view.pixels(2.6, middle) / self.canvas.scale).clamp(2.2, 7.0),
                SKY,
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::assets::Airframe;
    use glam::Vec3;

    use super::*;
    use crate::math::Pose;
    use crate::sim::{AircraftId, Camp};

    /// Advises an aircraft with its flaps down, which is this far out, to the left and above the path.
    fn advice(offset: Vec3, (turn, slope): (f32, f32), speed: f32, throttle: f32) -> Vec<&'static str> {
        let snapshot = Snapshot::over_flat_land();
        let field = &snapshot.terrain().airfields()[0];
        let at = on_path(field, offset.x) + (field.along().perp() * offset.y).extend(offset.z);
        let pose = Pose::facing(at, crate::math::direction_of(field.heading + turn).extend(slope), Vec3::Z);
        let mut own = Aircraft::flying(AircraftId(0), Camp::Rditvu, Airframe::of(Default::default()), pose, speed);
        (own.controls.flaps, own.controls.throttle) = (true, throttle);
        corrections(&snapshot, &own, field, &next_step(snapshot.terrain(), &own, field), Help::Advice)
    }

    #[test]
    fn every_fault_is_named_at_once_but_not_one_that_is_being_corrected() {
        let offset = Vec3::new(1500.0, 100.0, 100.0);
        assert_eq!(advice(offset, (0.0, 0.0), 80.0, 1.0), ["landing.fast", "landing.high", "landing.right"]);
        assert_eq!(advice(offset, (0.3, 0.0), 80.0, 0.0), ["landing.coast", "landing.high"]);
        assert_eq!(advice(Vec3::new(3000.0, -30.0, 0.0), (-0.5, -GLIDE_SLOPE), 55.0, 0.2), ["landing.aim"]);
    }

    #[test]
    fn the_stall_and_the_ground_are_warned_of_whichever_way_the_aircraft_is_going() {
        for turn in [0.0, 1.6, 3.1] {
            let offset = Vec3::new(3000.0, 1500.0, -150.0);
            assert_eq!(advice(offset, (turn, 0.0), 33.0, 0.2), ["landing.slow"]);
            assert_eq!(advice(offset, (turn, -0.3), 50.0, 0.2), ["landing.ground"]);
        }
    }

    #[test]
    fn an_approach_that_cannot_be_saved_is_given_up() {
        for offset in [Vec3::new(0.0, 0.0, 85.0), Vec3::new(-400.0, 220.0, 40.0), Vec3::new(-1300.0, 0.0, 125.0)] {
            assert_eq!(advice(offset, (0.0, 0.0), 36.0, 0.0), ["landing.go_around"], "{offset}");
        }
        assert_eq!(advice(Vec3::new(200.0, 0.0, 400.0), (0.0, 0.0), 60.0, 0.5), [""; 0], "so high, it needs no climb");
    }
}
