//! How one aircraft looks: its camp's paint and its number, where its pilot looks, and what has hit it.

use glam::{Mat2, Vec2, Vec3, Vec4, vec2, vec3, vec4};

use super::figure::Figure;
use super::{Stage, camp_colour};
use crate::assets::model::Motion;
use crate::assets::{Colour, Kit};
use crate::math::{hash, noise, ramp, trig, unit_hash};
use crate::raster::{DrawList, Outline, Sprite};
use crate::sim::{Aircraft, Camp, Damage, Life, Situation};

/// The aces' own paints, each a body and a trim.
const LIVERIES: [[u32; 2]; Kit::LIVERIES as usize] = [
    [0x8d939c, 0xd5302a],
    [0xf2f0ea, 0x1c2a52],
    [0x5b2a86, 0xe9c349],
    [0xff7fb0, 0xf6f3ec],
    [0xe2b53a, 0x1f1f24],
    [0x1f1f24, 0xf1eee6],
    [0x15181c, 0x3fe08a],
    [0x7a1020, 0xb9bec6],
];
/// Each digit is one stroke through these points of a grid that is 3 wide and 5 high, counted from its top left.
const DIGITS: [&[u8]; 10] = [
    &[1, 3, 9, 13, 11, 5, 1],
    &[3, 1, 13],
    &[3, 1, 5, 12, 14],
    &[0, 2, 7, 11, 13, 12],
    &[14, 2, 9, 11],
    &[2, 0, 6, 7, 11, 13, 12],
    &[1, 6, 9, 13, 11, 7, 6],
    &[0, 2, 13],
    &[7, 3, 1, 5, 7, 9, 13, 11, 7],
    &[13, 8, 5, 1, 3, 7, 8],
];
const DIGIT_M: f32 = 0.42;
/// A part that is about to fail has this many holes.
const HOLES: f32 = 16.0;

/// The soot at a place on an aircraft of this radius. A wing that is nearly gone has lost its tip.
fn soot(damage: &Damage, radius: f32, at: Vec3) -> f32 {
    let (along, out) = (at.x / radius, at.y.abs() / radius);
    let wing = if at.y > 0.0 { damage.left_wing } else { damage.right_wing };
    let blots = 0.75 + 0.5 * noise::wave(0.9 * at.x + 0.6 * at.y + noise::wave(0.7 * at.z + 0.4 * at.y));
    let engine = damage.engine * ramp(0.24, 0.1, out) * ramp(-0.7, 0.25, along);
    let (wing, tail) =
        (wing * ramp(0.12, 0.4, out) * ramp(-0.45, -0.35, along), damage.tail * ramp(-0.45, -0.7, along));
    let is_torn = wing > 0.72 && out > 0.76;
    if is_torn { 2.0 } else { ((engine + wing + tail + 0.2 * damage.airframe) * blots).min(0.95) }
}

impl Stage<'_> {
    pub(super) fn with_figure(&self, aircraft: &Aircraft, draw: impl FnOnce(&Figure)) {
        let racing = aircraft.power > 0.03 || (aircraft.is_alive() && !aircraft.on_ground);
        let motion = |motion| match motion {
            Motion::Aileron => Some(aircraft.controls.stick().x),
            Motion::Elevator => Some(aircraft.controls.stick().y),
            Motion::Rudder => Some(aircraft.controls.stick().z),
            Motion::Flap => Some(aircraft.flaps),
            Motion::Gear => (aircraft.gear > 0.03).then_some(1.0 - aircraft.gear),
            Motion::Propeller => {
                (!racing).then(|| (self.snapshot.seconds * 2.3 + 0.37 * aircraft.id.index() as f64).fract() as f32)
            }
            Motion::Blur => racing.then_some(0.0),
            Motion::Throttle => Some(aircraft.controls.throttle),
            Motion::Head => Some(self.gaze(aircraft)),
            Motion::Swivel | Motion::Stick => Some(0.0),
        };
        let model = self.content.model_of(&aircraft.frame);
        let wear = |at| soot(&aircraft.damage, aircraft.frame.spec.wing.span_m / 2.0, at);
        draw(&Figure {
            tint: camp_colour(aircraft.camp),
            camp: Some(aircraft.camp),
            livery: usize::from(aircraft.kit.livery)
                .checked_sub(1)
                .map(|it| LIVERIES[it].map(|hex| Colour::hex(hex).0)),
            brightness: if aircraft.life == Life::Falling { 0.7 } else { 1.0 },
            motion: &motion,
            wear: (aircraft.damage.worst() > 0.0).then_some(&wear),
            ..Figure::still(model, aircraft.pose)
        });
    }

    /// A pilot watches whom they attack, and otherwise looks round and into the turn. It is 1 for full left.
    fn gaze(&self, aircraft: &Aircraft) -> f32 {
        let Some(quarry) = aircraft.attacking() else {
            let scan = noise::smooth(aircraft.id.0, Vec2::X * (self.snapshot.seconds % 3600.0) as f32 * 0.3 + 0.5);
            return (1.6 * scan - 0.7 * trig::sin(aircraft.pose.bank())).clamp(-1.0, 1.0);
        };
        let towards = aircraft.pose.to_local(self.snapshot.aircraft(quarry).pose.position);
        (trig::atan2(towards.y, towards.x) / 1.7).clamp(-1.0, 1.0)
    }

    /// Draws what lies on the skin, on an aircraft that is near enough to show it.
    pub(super) fn draw_details(&self, list: &mut DrawList, aircraft: &Aircraft, figure: &Figure) {
        let pixels_per_m = self.view.pixels(1.0, figure.pose.position);
        if let Some(place) = figure.model.number.filter(|_| pixels_per_m > 10.0) {
            let ink = if aircraft.camp == Camp::SierraFreedom && figure.livery.is_none() { 0.1 } else { 1.0 };
            let opacity = ramp(10.0, 20.0, pixels_per_m) * (1.0 - 0.8 * aircraft.damage.tail.min(1.0));
            self.draw_number(
                list,
                figure,
                place,
                aircraft.id.index() % 99 + 1,
                (self.daylight.level() * 0.9 * ink).extend(opacity),
            );
        }
        if pixels_per_m > 12.0 && figure.wear.is_some() {
            self.draw_holes(list, aircraft, figure);
        }
    }

    fn draw_number(&self, list: &mut DrawList, figure: &Figure, place: Vec3, number: usize, ink: Vec4) {
        let eye = figure.pose.to_local(self.view.eye);
        let (side, squarely) = (eye.y.signum(), (eye - place).normalize_or_zero().y.abs());
        let ink = ink.with_w(ink.w * ramp(0.12, 0.35, squarely));
        for (column, digit) in [(-2.7, number / 10), (0.7, number % 10)].into_iter().filter(|_| ink.w > 0.0) {
            let point = |at: u8| {
                let [right, down] = [f32::from(at % 3) + column, f32::from(at / 3) - 2.0].map(|it| it * DIGIT_M / 4.0);
                figure.pose.to_world(place * vec3(1.0, side, 1.0) + vec3(-side * right, 0.0, -down))
            };
            for stroke in DIGITS[digit].windows(2) {
                let ends = [point(stroke[0]), point(stroke[1])];
                self.draw_line(list, ends, self.view.pixels(0.065, ends[0]) * squarely.sqrt(), ink, -0.2);
            }
        }
    }

    /// Each hole keeps its place as more are added.
    fn draw_holes(&self, list: &mut DrawList, aircraft: &Aircraft, figure: &Figure) {
        let Some(skin) = figure.model.levels[0].iter().filter(|it| it.joint.is_none()).max_by_key(|it| it.faces.len())
        else {
            return;
        };
        let (damage, name, eye) = (&aircraft.damage, aircraft.id.0, figure.pose.to_local(self.view.eye));
        for attempt in 0..(40.0 * HOLES) as i32 {
            let Some(face) = skin.faces.get(hash(name, attempt, 0) as usize % skin.faces.len().max(1)) else { return };
            let [a, b, c] = face.corners.map(|it| skin.vertices[usize::from(it)].at);
            let [u, v, luck] = [1, 2, 3].map(|it| unit_hash(name, attempt, it));
            let (at, (normal, area)) =
                (a.lerp(b, u).lerp(c, 0.15 + 0.5 * v), (b - a).cross(c - a).normalize_and_length());
            let part = match at {
                at if at.x < -0.45 * aircraft.frame.spec.body.length_m => damage.tail,
                at if at.y > 0.9 => damage.left_wing,
                at if at.y < -0.9 => damage.right_wing,
                _ => damage.engine.max(damage.airframe),
            };
            let is_there =
                luck < part * area.min(0.5) * 1.6 && area > 0.05 && figure.wear.is_some_and(|it| it(at) < 1.0);
            if is_there && normal.dot(eye - at) > 0.0 {
                self.draw_hole(list, figure, at, normal * (0.06 + 0.09 * u * v));
            }
        }
    }

    /// It is a black tear, with bare metal round it. Its `normal` is as long as its radius.
    fn draw_hole(&self, list: &mut DrawList, figure: &Figure, at: Vec3, normal: Vec3) {
        let (across, along) = normal.normalize().any_orthonormal_pair();
        let locate = |offset: Vec3| self.view.locate(figure.pose.to_world(at + offset * normal.length()));
        let (Some((centre, z)), Some((first, _)), Some((second, _))) =
            (locate(Vec3::ZERO), locate(across), locate(along))
        else {
            return;
        };
        let axes = Mat2::from_cols(first - centre, second - centre);
        let radius = axes.determinant().abs().sqrt();
        let (metal, black) = ((self.daylight.level() * 0.75).extend(0.85), vec4(0.02, 0.02, 0.02, 1.0));
        // Slivers that cross at odd angles make a ragged edge.
        let slivers = [(1.25, 0.0, metal), (1.1, 1.2, metal), (0.8, 0.5, black), (0.7, 1.5, black), (0.9, 2.5, black)];
        for (share, turn, colour) in slivers.into_iter().filter(|_| radius > 0.4) {
            let sliver = Outline::panel(centre, vec2(1.0, 0.42) * share * radius, 0.0, colour);
            let axes = axes * Mat2::from_angle(turn + 40.0 * at.x) * (1.0 / radius);
            list.sprite(Sprite::Outline(Outline { axes, depth: 1.0 / (z - 0.2).max(0.05), ..sliver }));
        }
    }

    /// Far off, wings are thinner than a pixel and would flicker: smooth lines stand in for them.
    pub(super) fn draw_speck(&self, list: &mut DrawList, figure: &Figure, size: Vec2, pixels: f32, opacity: f32) {
        let (direction, distance) = (figure.pose.position - self.view.eye).normalize_and_length();
        let paint = figure.colour_of(&self.models.materials[usize::from(figure.model.bulk.roof)]);
        let ink = self.daylight.sky.through_haze(paint * self.daylight.skylight * 0.8, direction, 0.6 * distance);
        let ink = ink.extend(0.95 * ramp(0.8, 2.5, pixels) * opacity);
        let width = (0.13 * pixels).clamp(1.4, 2.2);
        for (from, to) in [
            (vec2(0.0, 0.5), vec2(0.0, -0.5)),
            (vec2(0.35, 0.0), vec2(-0.6, 0.0)),
            (vec2(-0.52, 0.15), vec2(-0.52, -0.15)),
        ] {
            // The lines go behind the model, so that they only fill in what it misses.
            self.draw_line(
                list,
                [from, to].map(|it| figure.pose.to_world((it * size).extend(0.0))),
                width,
                ink,
                figure.model.radius,
            );
        }
    }

    /// The sun flashes on a canopy as the aircraft turns, and gives it away from afar.
    pub(super) fn draw_glint(&self, list: &mut DrawList, figure: &Figure) {
        let (at, sky) = (figure.pose.to_world(vec3(-0.8, 0.0, figure.model.eye.z)), &self.daylight.sky);
        let (to_eye, distance) = (self.view.eye - at).normalize_and_length();
        let mirror = figure.pose.attitude.conjugate() * (to_eye + sky.sun).normalize_or_zero();
        let strength = ramp(0.955, 0.995, mirror.abs().dot(vec3(0.2, 0.6, 0.775)).max(mirror.z))
            * (1.0 - sky.haze(at.z, distance));
        if strength > 0.0 {
            self.draw_glow(
                list,
                at + to_eye * 0.6,
                0.45,
                4.0,
                sky.sun_colour * strength * self.daylight.sunlight.x.min(1.0),
            );
        }
    }
}
