//! The dials and lamps of the cockpit, drawn where its panel is in the picture.

use std::f32::consts::{PI, TAU};

use glam::{Mat2, Vec2, Vec3, Vec4, vec2, vec3, vec4};

use crate::assets::model::Model;
use crate::gui::canvas::{AMBER, Align, Canvas, GREEN, RED};
use crate::math::direction_of;
use crate::math::{lerp, ramp, trig};
use crate::raster::Outline;
use crate::scene::Viewpoint;
use crate::sim::Aircraft;

/// The panel's distance from the eyes, as `data/models/cockpits.toml` has it.
const PANEL_M: f32 = 0.62;
const LARGE_M: f32 = 0.06;
const SMALL_M: f32 = 0.045;
/// A needle sweeps this far each side of straight up.
const SWEEP: f32 = 0.68 * PI;

/// One instrument's face, on which the rim is at 1, x is right and y is up.
struct Face<'a, 'b> {
    canvas: &'a mut Canvas<'b>,
    centre: Vec2,
    axes: Mat2,
    ink: Vec4,
}

struct Panel<'a, 'b> {
    canvas: &'a mut Canvas<'b>,
    view: &'a Viewpoint,
    eye: Vec3,
    wooden: bool,
    dark: bool,
}

impl Face<'_, '_> {
    fn at(&self, place: Vec2) -> Vec2 {
        self.centre + self.axes * place
    }

    fn radius(&self) -> f32 {
        self.axes.determinant().abs().sqrt()
    }

    fn disc(&mut self, place: Vec2, radius: f32, thickness: f32, colour: Vec4) {
        let pixels = self.radius() * self.canvas.scale;
        let disc = Outline::disc(self.at(place) * self.canvas.scale, radius * pixels, colour);
        self.canvas.outline(Outline { axes: self.axes * (1.0 / self.radius()), thickness: thickness * pixels, ..disc });
    }

    fn line(&mut self, from: Vec2, to: Vec2, width: f32, colour: Vec4) {
        self.canvas.line(self.at(from), self.at(to), width * self.radius(), colour);
    }

    fn label(&mut self, place: Vec2, size: f32, text: &str) {
        self.canvas.print(self.at(place), Align::Centre, size * self.radius(), self.ink, text);
    }

    /// `angle` is clockwise from straight up.
    fn needle(&mut self, angle: f32, length: f32, width: f32) {
        self.line(
            direction_of(angle) * -0.14,
            direction_of(angle) * length,
            width,
            if self.ink.x > 0.5 { AMBER } else { vec4(0.7, 0.12, 0.08, 1.0) },
        );
        self.disc(Vec2::ZERO, 0.09, f32::INFINITY, self.ink);
    }

    /// Numbered marks evenly from one angle to another, with a small one between each two.
    fn scale(&mut self, from: f32, to: f32, numbers: &[&str], size: f32) {
        let last = 2 * (numbers.len() - 1);
        for mark in 0..=last {
            let outward = direction_of(lerp(from, to, mark as f32 / last as f32));
            self.line(outward * if mark % 2 == 0 { 0.79 } else { 0.84 }, outward * 0.88, 0.03, self.ink);
            if mark % 2 == 0 {
                self.label(outward * 0.6, size, numbers[mark / 2]);
            }
        }
    }

    fn gauge(&mut self, name: &str, numbers: &[&str], level: f32) {
        let size = if numbers.len() > 3 { 0.25 } else { 0.33 };
        self.scale(-SWEEP, SWEEP, numbers, size);
        self.label(vec2(0.0, -0.63), 0.95 * size, name);
        self.needle(lerp(-SWEEP, SWEEP, level.clamp(0.0, 1.0)), 0.76, 0.065);
    }
}

impl<'b> Panel<'_, 'b> {
    /// A place on the panel is metres right of the line of sight, and above it.
    fn face(&mut self, place: Vec2, radius: f32) -> Option<Face<'_, 'b>> {
        let locate = |offset: Vec2| {
            let (pixel, depth) = self.view.locate(self.eye + vec3(PANEL_M, -place.x - offset.x, place.y + offset.y))?;
            (depth > 0.25).then_some(pixel / self.canvas.scale)
        };
        let across = |axis: Vec2| Some((locate(axis * radius)? - locate(axis * -radius)?) / 2.0);
        let (centre, axes) = (locate(Vec2::ZERO)?, Mat2::from_cols(across(Vec2::X)?, across(Vec2::Y)?));
        let ink = if self.is_cream() {
            vec4(0.14, 0.11, 0.08, 1.0)
        } else if self.dark {
            vec4(0.6, 0.95, 0.7, 1.0)
        } else {
            vec4(0.93, 0.94, 0.9, 1.0)
        };
        Some(Face { canvas: self.canvas, centre, axes, ink })
    }

    fn is_cream(&self) -> bool {
        self.wooden && !self.dark
    }

    fn dial(&mut self, place: Vec2, radius: f32, draw: impl FnOnce(&mut Face)) {
        let paper = if self.is_cream() { vec4(0.93, 0.88, 0.74, 1.0) } else { vec4(0.06, 0.07, 0.08, 1.0) };
        let rim = (if self.wooden { vec3(0.76, 0.58, 0.26) } else { vec3(0.5, 0.53, 0.56) }
            * if self.dark { 0.4 } else { 1.0 })
        .extend(1.0);
        if let Some(mut face) = self.face(place, radius) {
            face.disc(Vec2::ZERO, 0.96, f32::INFINITY, paper);
            draw(&mut face);
            face.disc(Vec2::ZERO, 1.0, 0.085, rim);
        }
    }

    fn lamp(&mut self, place: Vec2, name: &str, colour: Vec4, lit: bool) {
        if let Some(mut face) = self.face(place, 0.009) {
            face.disc(Vec2::ZERO, 1.0, f32::INFINITY, vec4(0.05, 0.05, 0.05, 1.0));
            face.disc(Vec2::ZERO, 0.75, f32::INFINITY, colour.with_w(if lit { 1.0 } else { 0.16 }));
            face.ink = vec4(0.93, 0.9, 0.82, if lit { 1.0 } else { 0.7 });
            face.label(vec2(0.0, -2.0), 1.45, name);
        }
    }
}

/// `view` is in the aircraft's own axes.
pub fn draw(canvas: &mut Canvas, view: &Viewpoint, own: &Aircraft, model: &Model, autopilot: bool, dark: bool) {
    let spec = &own.frame.spec;
    let words = canvas.words.clone();
    let mut panel =
        Panel { canvas, view, eye: model.eye, wooden: model.cockpit.as_deref() == Some("wooden_cockpit"), dark };
    let (upper, lower) = (-0.248, -0.365);
    panel.dial(vec2(-0.26, upper - 0.016), LARGE_M, |face| {
        let (speed, unit) = words.speed(own.airspeed());
        face.gauge(&format!("{} ×100", unit.to_uppercase()), &["0", "1", "2", "3", "4", "5", "6"], speed / 600.0)
    });
    panel.dial(vec2(-0.13, upper), LARGE_M, |face| altimeter(face, words.height(own.pose.position.z).0));
    panel.dial(vec2(0.0, upper), LARGE_M, |face| horizon(face, own));
    panel.dial(vec2(0.13, upper), LARGE_M, |face| {
        // 30.48 m/s is 6,000 feet a minute.
        let (name, marks, most) = match words.height(0.0).1 {
            "m" => ("dial.climb", ["-30", "-20", "-10", "0", "10", "20", "30"], 30.0),
            _ => ("dial.climb_feet", ["-6", "-4", "-2", "0", "2", "4", "6"], 30.48),
        };
        face.gauge(&words.say(name), &marks, ramp(-most, most, own.velocity.z))
    });
    panel.dial(vec2(0.26, upper - 0.016), LARGE_M, |face| compass(face, own.pose.heading()));
    panel.dial(vec2(-0.1, lower), SMALL_M, |face| {
        face.gauge(&words.say("dial.power"), &["0", "½", "1"], own.controls.throttle)
    });
    panel.dial(vec2(0.0, lower), SMALL_M, |face| {
        face.gauge(&words.say("dial.fuel"), &["0", "½", "1"], own.fuel_share())
    });
    panel.dial(vec2(0.1, lower), SMALL_M, |face| {
        face.gauge(&words.say("dial.rounds"), &["0", "½", "1"], own.rounds as f32 / spec.guns.rounds as f32)
    });
    panel.lamp(
        vec2(-0.245, lower + 0.01),
        &words.say("dial.gear"),
        if own.gear < 1.0 { AMBER } else { GREEN },
        own.gear > 0.0,
    );
    panel.lamp(vec2(-0.185, lower + 0.01), &words.say("dial.flaps"), AMBER, own.flaps > 0.0);
    panel.lamp(vec2(0.185, lower + 0.01), &words.say("dial.brakes"), RED, own.controls.brakes);
    panel.lamp(vec2(0.245, lower + 0.01), &words.say("dial.autopilot"), GREEN, autopilot);
}

/// The long hand goes round once in a thousand metres or feet, and the short one in ten thousand.
fn altimeter(face: &mut Face, height: f32) {
    face.scale(0.0, TAU, &["0", "1", "2", "3", "4", "5", "6", "7", "8", "9", ""], 0.27);
    face.label(vec2(0.0, -0.29), 0.2, "ALT");
    face.needle(TAU * height / 10_000.0, 0.42, 0.11);
    face.needle(TAU * height / 1000.0, 0.76, 0.06);
}

fn compass(face: &mut Face, heading: f32) {
    face.scale(
        -heading,
        TAU - heading,
        &["N", "·", "E", "·", "S", "·", &face.canvas.words.say("dial.west"), "·", ""],
        0.34,
    );
    face.needle(0.0, 0.36, 0.07);
}

fn horizon(face: &mut Face, own: &Aircraft) {
    let up = direction_of(-own.pose.bank());
    let drop = (1.1 * trig::asin(own.pose.forward().z)).clamp(-0.9, 0.9);
    let (level, half_chord) = (up * -drop, (0.94_f32.powi(2) - drop * drop).sqrt());
    face.disc(Vec2::ZERO, 0.95, f32::INFINITY, vec4(0.3, 0.58, 0.86, 1.0));
    let reach = trig::atan2(half_chord, drop);
    let rim = |step: i32| {
        (face.at(direction_of(-own.pose.bank() + PI + reach * step as f32 / 8.0) * 0.94), vec4(0.48, 0.32, 0.18, 1.0))
    };
    let earth: Vec<_> = (-8..=8).map(rim).collect();
    face.canvas.polygon(&earth);
    face.line(level - up.perp() * half_chord, level + up.perp() * half_chord, 0.035, Vec4::ONE);
    for side in [-1.0, 1.0] {
        face.line(vec2(0.2 * side, 0.0), vec2(0.58 * side, 0.0), 0.075, AMBER);
        face.line(vec2(0.2 * side, 0.0), vec2(0.0, -0.13), 0.06, AMBER);
    }
}
