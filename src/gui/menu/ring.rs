//! The main menu: one large round button, and a ring of smaller ones.

use std::f32::consts::TAU;

use glam::{Vec2, Vec4, vec2};

use super::discs::Discs;
use crate::gui::canvas::{AMBER, Align, Canvas, DIM, INK, WHITE, faded};
use crate::math::approach;
use crate::math::direction_of;

const RADII: [f32; 2] = [104.0, 55.0];
const RING: f32 = 213.0;
const GREY: Vec4 = Vec4::new(0.2, 0.22, 0.26, 1.0);
const DRIFT: f64 = 17.0;
/// The discs slow to this share of their speed while the pointer is on one.
const HOVER_PACE: f32 = 0.3;

/// One button of the ring.
pub struct Spot {
    pub icon: &'static str,
    pub label: String,
    pub note: String,
    pub colour: Vec4,
    /// It has nothing to offer yet.
    pub greyed: bool,
}

#[derive(Debug)]
pub struct Ring {
    pub(super) discs: Discs,
    /// The middle one is first, and the others run clockwise from the top.
    pub focus: usize,
    hovered: bool,
    /// For each, from 0 to 1: how far it has lit up.
    glow: Vec<f32>,
    centre: Vec2,
}

impl Ring {
    pub fn new(count: usize) -> Self {
        let around = (1..count)
            .map(|it| (direction_of(TAU * (it - 1) as f32 / (count - 1) as f32) * vec2(RING, -RING), RADII[1]));
        let discs = Discs::new([(Vec2::ZERO, RADII[0])].into_iter().chain(around), DRIFT);
        Self { discs, focus: 0, hovered: false, glow: vec![0.0; count], centre: Vec2::ZERO }
    }

    /// Returns the strength of the hardest knock, from 0 to 1.
    pub fn advance(&mut self, seconds: f32) -> f32 {
        for (index, glow) in self.glow.iter_mut().enumerate() {
            *glow = approach(*glow, f32::from(index == self.focus), 9.0 * seconds);
        }
        (self.discs.advance(f64::from(seconds * if self.hovered { HOVER_PACE } else { 1.0 })) / (2.5 * DRIFT as f32))
            .min(1.0)
    }

    /// Returns whether the pointer is on a button, which then has the focus.
    pub fn point(&mut self, at: Vec2) -> bool {
        let found = self.discs.all.iter().position(|it| (self.centre + it.centre()).distance(at) < it.radius + 3.0);
        (self.focus, self.hovered) = (found.unwrap_or(self.focus), found.is_some());
        self.hovered
    }

    pub fn step(&mut self, towards: Vec2) {
        let from = self.discs.all[self.focus].home;
        let cost = |index: usize| {
            let (direction, distance) = (self.discs.all[index].home - from).normalize_and_length();
            (index != self.focus && direction.dot(towards) > 0.3)
                .then(|| ((distance / direction.dot(towards).powi(4)) as u32, index))
        };
        (self.focus, self.hovered) = ((0..self.glow.len()).filter_map(cost).min().map_or(self.focus, |it| it.1), false);
    }

    pub fn draw(&mut self, canvas: &mut Canvas, spots: &[Spot]) {
        // With large text there is no room above the ring or below it.
        let (is_low, aside) = (canvas.size.y < 715.0, canvas.size.x - 220.0);
        self.centre = vec2((0.29 * canvas.size.x).max(310.0), canvas.size.y / 2.0 + if is_low { 0.0 } else { 38.0 });
        let (title, note, width) = match is_low {
            true => (vec2(aside, 70.0), vec2(aside, canvas.size.y - 100.0), 400.0),
            false => (self.centre - Vec2::Y * 335.0, self.centre + Vec2::Y * 282.0, 900.0),
        };
        canvas.text(title, Align::Centre, 84.0, WHITE, "FACHODA");
        for ((spot, disc), &glow) in spots.iter().zip(&self.discs.all).zip(&self.glow) {
            let (at, radius, large) = (self.centre + disc.centre(), disc.radius, disc.radius / RADII[1]);
            let (colour, ink) = if spot.greyed { (spot.colour.lerp(GREY, 0.85), DIM) } else { (spot.colour, WHITE) };
            let colour = colour.lerp(WHITE, 0.14 * glow);
            canvas.disc(at + vec2(2.0, 5.0), radius, faded(INK, 0.6));
            canvas.disc(at, radius, (0.72 * colour).with_w(1.0));
            canvas.disc(at - vec2(0.02, 0.045) * radius, 0.93 * radius, colour);
            canvas.ring(at, radius - 1.5, 2.0 + 3.0 * glow, faded(WHITE, 0.45).lerp(WHITE, glow));
            let lines = canvas.wrap(&spot.label, 18.0 * large, 1.62 * radius);
            let lift = 9.0 * large * (lines.len() - 1) as f32;
            canvas.print(at - Vec2::Y * (0.27 * radius + lift), Align::Centre, 46.0 * large, ink, spot.icon);
            canvas.lines(at + Vec2::Y * (0.3 * radius - lift), Align::Centre, 18.0 * large, 19.0 * large, ink, &lines);
        }
        canvas.plaque(note, width, 16.0, WHITE.lerp(AMBER, 0.25), &spots[self.focus].note);
    }
}
