//! The landing guide: gates down the glide path, and what to correct.

use glam::{Vec2, Vec3, vec2};

use super::markers::Markers;
use crate::pilot::circuit::{AIM_POINT, GLIDE_SLOPE};
use crate::sim::Aircraft;
use crate::terrain::Airfield;
use crate::ui::canvas::{AMBER, GREEN, faded};
use crate::ui::words::{Words, figure};

const GATES: i32 = 8;
const GATE_GAP_M: f32 = 300.0;
const SHOWN_M: f32 = 6000.0;
const APPROACH_STALLS: f32 = 1.35;

fn on_path(field: &Airfield, out: f32) -> Vec3 {
    field.to_world(Vec2::X * (AIM_POINT - out)) + Vec3::Z * (GLIDE_SLOPE * out)
}

/// The most pressing correction, and whether all is well.
fn advice(own: &Aircraft, field: &Airfield, words: &Words) -> (String, bool) {
    let plan = field.to_plan(own.pose.position.truncate());
    let (out, height) = (AIM_POINT - plan.x, own.pose.position.z - field.centre.z);
    let (off_path, slack) = (height - GLIDE_SLOPE * out.max(0.0), 8.0 + 0.022 * out.max(0.0));
    let speed = APPROACH_STALLS * own.frame.stall_speed(own.mass(), own.air.density, 1.0);
    let (name, well) = match () {
        () if own.on_ground => ("landing.stop", true),
        () if own.gear < 1.0 && !own.controls.gear => ("landing.gear", false),
        () if height < 9.0 && out < 150.0 => ("landing.flare", true),
        () if !own.controls.flaps => ("landing.flaps", false),
        () if own.airspeed() < 0.85 * speed => ("landing.slow", false),
        () if off_path < -slack => ("landing.low", false),
        () if plan.y.abs() > 14.0 + 0.04 * out.max(0.0) => {
            (if plan.y > 0.0 { "landing.right" } else { "landing.left" }, false)
        }
        () if own.airspeed() > 1.25 * speed => ("landing.fast", false),
        () if off_path > slack => ("landing.high", false),
        () => ("landing.good", true),
    };
    (words.with(name, &[("speed", &figure(words.speed(speed)))]), well)
}

impl Markers<'_, '_> {
    /// Returns whether the airfield is near enough for it to show.
    pub(super) fn landing_guide(&mut self, field: &Airfield, by_hand: bool) -> bool {
        let (own, words) = (self.own, self.canvas.words.clone());
        let plan = field.to_plan(own.pose.position.truncate());
        if plan.length() > SHOWN_M || !own.in_flight {
            return false;
        }
        let (out, inbound) = (AIM_POINT - plan.x, own.velocity.truncate().normalize_or_zero().dot(field.along()) > 0.7);
        let on_final = inbound && plan.y.abs() < 120.0 + 0.3 * out.max(0.0) && (-900.0..3600.0).contains(&out);
        for gate in
            (1..=GATES).map(|it| it as f32 * GATE_GAP_M).filter(|&it| !own.on_ground && (!on_final || it < out - 60.0))
        {
            let (middle, half) = (on_path(field, gate), vec2(22.0 + 0.018 * gate, 9.0 + 0.01 * gate));
            let corners =
                [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0]].map(|it| Vec2::from(it) * half);
            self.outline(
                corners.into_iter().map(|it| middle + (field.along().perp() * it.x).extend(it.y)),
                1.8,
                faded(GREEN, 0.8),
            );
        }
        if by_hand && on_final {
            let (text, well) = advice(own, field, &words);
            self.canvas.label(vec2(0.5, 0.27) * self.canvas.size, 19.0, if well { GREEN } else { AMBER }, &text);
        } else if by_hand {
            self.point_to(on_path(field, GATES as f32 * GATE_GAP_M + 300.0), &words.say("guide.approach"), GREEN);
        }
        true
    }
}
