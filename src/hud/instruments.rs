//! The dials and lamps of the cockpit, drawn where its panel is in the picture.

use std::f32::consts::{PI, TAU};

use glam::{Mat2, Vec2, Vec3, Vec4, vec2, vec3, vec4};

use crate::assets::Content;
use crate::assets::model::Dials;
use crate::gui::canvas::{AMBER, Align, Canvas, GREEN, RED, faded};
use crate::math::{direction_of, lerp, ramp, trig};
use crate::raster::Outline;
use crate::scene::{Daylight, PANEL_M, Viewpoint};
use crate::sim::Aircraft;

const LARGE_M: f32 = 0.06;
const SMALL_M: f32 = 0.042;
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
    dials: Dials,
    dark: bool,
    /// The light on the panel.
    light: Vec3,
    /// It points across the panel to the sun, and is as long as the sun is strong on it.
    sunward: Vec2,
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

    /// It reaches this many radians to each side of its `middle`, and tapers to its ends.
    fn arc(&mut self, middle: Vec2, reach: f32, radius: f32, width: f32, colour: Vec4) {
        let point = |step: i32, side: f32| {
            let share = step as f32 / 3.0;
            (
                self.at(Vec2::from_angle(reach * share).rotate(middle)
                    * (radius + side * width / 2.0 * (1.0 - share * share))),
                colour,
            )
        };
        let [inner, outer] = [-1.0, 1.0].map(|side| [-3, -2, -1, 0, 1, 2, 3].map(|step| point(step, side)));
        for (inner, outer) in inner.windows(2).zip(outer.windows(2)) {
            self.canvas.polygon(&[inner[0], outer[0], outer[1], inner[1]]);
        }
    }

    fn label(&mut self, place: Vec2, size: f32, text: &str) {
        // Letters cannot lean, so they fade where the panel is seen from the side.
        let ink = faded(self.ink, ramp(0.3, 0.15, self.axes.x_axis.normalize_or_zero().y.abs()));
        self.canvas.print(self.at(place), Align::Centre, size * self.radius(), ink, text);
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
            self.light.max(Vec3::splat(0.8)).extend(1.0)
        };
        Some(Face { canvas: self.canvas, centre, axes, ink })
    }

    fn is_cream(&self) -> bool {
        self.dials == Dials::Cream && !self.dark
    }

    fn dial(&mut self, place: Vec2, radius: f32, draw: impl FnOnce(&mut Face)) {
        let paper = if self.is_cream() {
            vec3(0.95, 0.9, 0.76) * self.light.max(Vec3::splat(0.7))
        } else {
            vec3(0.08, 0.09, 0.1) * self.light
        };
        let rim = if self.dials == Dials::Cream { vec3(0.76, 0.58, 0.26) } else { vec3(0.42, 0.45, 0.48) } * self.light;
        // With no sun on it, the sky lights it from above.
        let lit_side = (self.sunward + 0.35 * Vec2::Y).normalize_or(Vec2::Y);
        let (gleam, light) = (0.05 + 0.12 * self.sunward.length(), self.light);
        if let Some(mut face) = self.face(place, radius) {
            face.arc(-lit_side, 1.6, 1.0, 0.24, vec4(0.0, 0.0, 0.0, 0.4));
            face.disc(Vec2::ZERO, 0.96, f32::INFINITY, paper.extend(1.0));
            draw(&mut face);
            face.arc(lit_side, 1.3, 0.86, 0.14, vec4(0.0, 0.0, 0.0, 0.3));

            face.arc(-lit_side, 0.5, 0.72, 0.1, light.extend(gleam));
            face.disc(Vec2::ZERO, 1.0, 0.095, rim.extend(1.0));
            face.arc(lit_side, 0.9, 0.96, 0.045, (rim * 1.7).extend(1.0));
            face.arc(-lit_side, 0.9, 0.965, 0.06, (rim * 0.5).extend(1.0));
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
pub fn draw(
    canvas: &mut Canvas,
    view: &Viewpoint,
    own: &Aircraft,
    content: &Content,
    autopilot: bool,
    daylight: &Daylight,
) {
    let (spec, model) = (&own.frame.spec, content.model_of(&own.frame));
    let (sun, dark) = (own.pose.attitude.conjugate() * daylight.sky.sun, daylight.darkness > 0.7);
    let words = canvas.words.clone();
    let mut panel = Panel {
        canvas,
        view,
        eye: model.eye,
        dials: model.cockpit.as_ref().map_or(Dials::Black, |it| content.models().get(it).dials),
        dark,
        light: (daylight.on(-0.5 * sun.x, 1.0) + 0.3 * daylight.level()).min(Vec3::ONE),
        sunward: vec2(-sun.y, sun.z) * ramp(0.2, -0.2, sun.x) * daylight.sunlight.x.min(1.0),
    };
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
    panel.dial(vec2(-0.235, lower), SMALL_M, |face| {
        face.gauge(&words.say("dial.power"), &["0", "½", "1"], own.controls.throttle)
    });
    panel.dial(vec2(-0.14, lower), SMALL_M, |face| {
        face.gauge(&words.say("dial.fuel"), &["0", "½", "1"], own.fuel_share())
    });
    panel.dial(vec2(0.14, lower), SMALL_M, |face| {
        face.gauge(&words.say("dial.rounds"), &["0", "½", "1"], own.rounds as f32 / spec.guns.rounds as f32)
    });
    panel.dial(vec2(0.235, lower), SMALL_M, |face| {
        face.gauge(&words.say("dial.airframe"), &["0", "½", "1"], 1.0 - own.damage.worst())
    });
    panel.lamp(
        vec2(-0.31, lower + 0.022),
        &words.say("dial.gear"),
        if own.gear < 1.0 { AMBER } else { GREEN },
        own.gear > 0.0,
    );
    panel.lamp(vec2(-0.31, lower - 0.022), &words.say("dial.flaps"), AMBER, own.flaps > 0.0);
    panel.lamp(vec2(0.31, lower + 0.022), &words.say("dial.brakes"), RED, own.controls.brakes);
    panel.lamp(vec2(0.31, lower - 0.022), &words.say("dial.autopilot"), GREEN, autopilot);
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
