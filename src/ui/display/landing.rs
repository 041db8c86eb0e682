//! The landing guide: gates down the glide path, and what to correct.

use glam::{Vec2, Vec3, vec2};

use super::markers::Markers;
use crate::game::Battle;
use crate::game::player::Player;
use crate::pilot::circuit::{AIM_POINT, GLIDE_SLOPE};
use crate::sim::Aircraft;
use crate::terrain::Airfield;
use crate::ui::canvas::{AMBER, GREEN, SKY};
use crate::ui::words::figure;

const GATES: i32 = 8;
const GATE_GAP_M: f32 = 300.0;
const SHOWN_M: f32 = 6000.0;
const APPROACH_STALLS: f32 = 1.35;
const FORESIGHT_S: f32 = 3.0;

/// How much the guide shows. Each has all of the one before.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Help {
    Gates,
    /// To the start of the approach.
    Pointer,
    Advice,
}

impl Help {
    pub fn needed(battle: &Battle, player: &Player) -> Self {
        let in_a_lesson = battle.script().is_some_and(|it| it.mission.school);
        match () {
            () if player.autopilot().is_some() => Self::Gates,
            // A lesson asks for the gear and the flaps in its own words.
            () if in_a_lesson && !battle.world.aircraft(player.aircraft).is_set_to_land() => Self::Pointer,
            () => Self::Advice,
        }
    }
}

/// How far short of the place to touch down.
pub fn way_out(field: &Airfield, place: Vec3) -> f32 {
    AIM_POINT - field.to_plan(place.truncate()).x
}

pub fn on_path(field: &Airfield, out: f32) -> Vec3 {
    field.to_world(Vec2::X * (AIM_POINT - out)) + Vec3::Z * (GLIDE_SLOPE * out)
}

/// The names of the texts that say what to correct: the levers first, then the path. And the speed to keep.
pub fn advice(own: &Aircraft, field: &Airfield) -> (Vec<&'static str>, f32) {
    // Where it will soon be, so that a pilot who is already correcting is left to it.
    let soon = own.pose.position + own.velocity * FORESIGHT_S;
    let (plan, height) = (field.to_plan(soon.truncate()), own.pose.position.z - field.centre.z);
    let out = way_out(field, soon).max(0.0);
    let (off_path, slack) = (soon.z.max(field.centre.z) - field.centre.z - GLIDE_SLOPE * out, 8.0 + 0.022 * out);
    let speed = APPROACH_STALLS * own.frame.spec.wing.stall_speed(own.mass(), own.air.density, 1.0);
    let levers = [
        (!own.controls.gear && own.gear < 1.0, "landing.gear"),
        (!own.controls.flaps, "landing.flaps"),
        (own.airspeed() < 0.85 * speed, "landing.slow"),
        (own.airspeed() > 1.25 * speed, if own.controls.throttle > 0.0 { "landing.fast" } else { "landing.coast" }),
    ];
    let wide = 14.0 + 0.04 * out;
    let path = [
        (off_path < -slack, "landing.low"),
        (off_path > slack, "landing.high"),
        (plan.y > wide, "landing.right"),
        (plan.y < -wide, "landing.left"),
    ];
    let names = match () {
        () if own.on_ground && own.controls.brakes && own.controls.throttle == 0.0 => vec!["landing.straight"],
        () if own.on_ground => vec!["landing.stop"],
        () if height < 9.0 && out == 0.0 && !levers[0].0 => vec!["landing.flare"],
        () => levers.iter().find(|it| it.0).into_iter().chain(path.iter().filter(|it| it.0)).map(|it| it.1).collect(),
    };
    (names, speed)
}

impl Markers<'_, '_> {
    /// Returns whether the airfield is near enough for it to show.
    pub(super) fn landing_guide(&mut self, field: &Airfield, help: Help) -> bool {
        let (own, words) = (self.own, self.canvas.words.clone());
        let plan = field.to_plan(own.pose.position.truncate());
        if plan.length() > SHOWN_M || !own.in_flight {
            return false;
        }
        let (out, inbound) =
            (way_out(field, own.pose.position), own.velocity.truncate().normalize_or_zero().dot(field.along()) > 0.7);
        let on_final = inbound && plan.y.abs() < 120.0 + 0.3 * out.max(0.0) && (-900.0..3600.0).contains(&out);
        for gate in
            (1..=GATES).map(|it| it as f32 * GATE_GAP_M).filter(|&it| !own.on_ground && (!on_final || it < out - 60.0))
        {
            let (middle, half) = (on_path(field, gate), vec2(22.0 + 0.018 * gate, 9.0 + 0.01 * gate));
            let corners =
                [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0]].map(|it| Vec2::from(it) * half);
            self.outline(
                corners.into_iter().map(|it| middle + (field.along().perp() * it.x).extend(it.y)),
                (self.view.pixels(2.6, middle) / self.canvas.scale).clamp(2.2, 7.0),
                SKY,
            );
        }
        if on_final && help == Help::Advice {
            let (names, speed) = advice(own, field);
            let (speed, unit) = words.speed(speed);
            let speed = figure(((speed / 10.0).round() * 10.0, unit));
            let (text, colour) = match names.iter().map(|it| words.with(it, &[("speed", &speed)])).collect::<Vec<_>>() {
                faults if faults.is_empty() => (words.say("landing.good"), GREEN),
                faults => (faults.join("  ·  "), AMBER),
            };
            self.canvas.label(vec2(0.5, 0.275) * self.canvas.size, 18.0, colour, &text);
        } else if !on_final && help != Help::Gates {
            self.point_to(on_path(field, GATES as f32 * GATE_GAP_M + 300.0), &words.say("guide.approach"), SKY);
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Pose;
    use crate::sim::{AircraftId, Camp};

    #[test]
    fn every_fault_is_named_at_once_but_not_one_that_is_being_corrected() {
        let field = crate::terrain::Terrain::flat().airfields()[0].clone();
        let at = on_path(&field, 1500.0) + (field.along().perp() * 100.0).extend(100.0);
        let [straight, turning_in] = [0.0, 0.3].map(|turn| {
            let pose = Pose::level(at, field.heading + turn);
            advice(&Aircraft::flying(AircraftId(0), Camp::Rditvu, Default::default(), pose, 80.0), &field).0
        });
        assert_eq!(straight, ["landing.flaps", "landing.high", "landing.right"]);
        assert_eq!(turning_in, straight[..2]);
    }

    #[test]
    fn an_approach_at_twice_the_speed_is_too_fast_even_at_idle() {
        let field = crate::terrain::Terrain::flat().airfields()[0].clone();
        let pose = Pose::facing(on_path(&field, 1500.0), field.along().extend(-GLIDE_SLOPE), Vec3::Z);
        let mut own = Aircraft::flying(AircraftId(0), Camp::Rditvu, Default::default(), pose, 80.0);
        own.controls.flaps = true;
        assert_eq!(advice(&own, &field).0, ["landing.fast"]);
        own.controls.throttle = 0.0;
        assert_eq!(advice(&own, &field).0, ["landing.coast"]);
    }

    #[test]
    fn the_landing_lesson_points_the_way_before_the_gear_is_down() {
        let lesson = crate::game::mission::find("landing".as_ref()).unwrap();
        let mut battle = Battle::new(&crate::game::Setup::of_mission(lesson, 1));
        let id = battle.player().unwrap();
        let player = Player::new(&mut battle, id, Default::default());
        assert_eq!(Help::needed(&battle, &player), Help::Pointer);
    }
}
