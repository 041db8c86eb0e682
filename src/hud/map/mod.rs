//! The country from above, and how the player moves over it.

pub mod chart;
mod front;
pub mod relief;

use glam::{UVec2, Vec2, vec2};

use super::Showing;
use crate::gui::canvas::{Align, Canvas, WHITE};
use crate::gui::words::figure;
use crate::input::Held;
use crate::raster::Frame;
use crate::scene::Land;
use crate::terrain::HALF_MAP_M;
use chart::Chart;

const LEAST_SPAN_M: f32 = 2500.0;
/// While the map moves, its relief is shaded this many times more coarsely.
const DRAFT: u32 = 4;
/// A press that moves less than this share of the picture is a click, and not a drag.
const CLICK: f32 = 0.008;

/// Which part of the country is shown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Window {
    pub centre: Vec2,
    /// The span of the picture's shorter side.
    pub span_m: f32,
}

#[derive(Debug)]
pub struct MapView {
    window: Window,
    /// The pointer's offset east and north of the middle, in lengths of the picture's shorter side.
    pointer: Vec2,
    /// While the button is down: how far the pointer has moved since.
    dragged: Option<f32>,
    /// The window of the last frame, and its relief once it has stood still.
    last: Option<(Window, Option<Frame>)>,
    /// Behind a page, it has no legend and no pointer.
    is_backdrop: bool,
    /// The relief was shaded with these.
    tints: Vec<(Vec2, glam::Vec3)>,
}

impl Window {
    pub const WHOLE: Self = Self { centre: Vec2::ZERO, span_m: 2.0 * HALF_MAP_M };

    pub fn locate(&self, canvas: &Canvas, place: Vec2) -> Vec2 {
        canvas.size / 2.0 + (place - self.centre) * vec2(1.0, -1.0) * canvas.size.min_element() / self.span_m
    }
}

impl Default for MapView {
    fn default() -> Self {
        Self {
            window: Window::WHOLE,
            pointer: Vec2::ZERO,
            dragged: None,
            last: None,
            is_backdrop: false,
            tints: Vec::new(),
        }
    }
}

impl MapView {
    pub fn around(place: Vec2, zoom: f32) -> Self {
        let window =
            Window { centre: if zoom > 1.0 { place } else { Vec2::ZERO }, span_m: Window::WHOLE.span_m / zoom };
        Self { window, ..Self::default() }
    }

    /// Makes it the backdrop of a page, showing this window.
    pub fn back(&mut self, window: Window) {
        (self.window, self.is_backdrop) = (window, true);
    }

    pub fn place_pointed_at(&self) -> Vec2 {
        (self.window.centre + self.pointer * self.window.span_m)
            .clamp(Vec2::splat(-HALF_MAP_M), Vec2::splat(HALF_MAP_M))
    }

    /// How near a thing must be to that place to count as pointed at.
    pub fn pointer_m(&self) -> f32 {
        0.02 * self.window.span_m
    }

    fn shift(&mut self, by: Vec2) {
        self.window.centre = (self.window.centre + by).clamp(Vec2::splat(-HALF_MAP_M), Vec2::splat(HALF_MAP_M));
    }

    /// The place under the pointer stays under it.
    pub fn zoom(&mut self, steps: f32) {
        let before = self.window.span_m;
        self.window.span_m = (before / 1.35_f32.powf(steps)).clamp(LEAST_SPAN_M, Window::WHOLE.span_m);
        self.shift(self.pointer * (before - self.window.span_m));
        if before == self.window.span_m && steps < 0.0 {
            self.window = Window::WHOLE;
        }
    }

    pub fn point(&mut self, pixel: Vec2, size: UVec2) {
        let pointer = (pixel - size.as_vec2() / 2.0) * vec2(1.0, -1.0) / size.min_element().max(1) as f32;
        let moved = pointer - std::mem::replace(&mut self.pointer, pointer);
        self.dragged = self.dragged.map(|it| it + moved.length());
        if self.dragged.is_some_and(|it| it > CLICK) {
            self.shift(-moved * self.window.span_m);
        }
    }

    pub fn press(&mut self) {
        self.dragged = Some(0.0);
    }

    /// Returns whether that was a click.
    pub fn release(&mut self) -> bool {
        self.dragged.take().is_some_and(|it| it <= CLICK)
    }

    /// What turns the head moves the pointer, and the map once that nears the edge.
    pub fn scroll(&mut self, held: &Held, step_s: f32) {
        let push = (held.look + held.glance.unwrap_or_default() / vec2(2.8, 1.3)) * vec2(-1.0, 1.0);
        if push != Vec2::ZERO {
            let wanted = self.pointer + push * 0.5 * step_s;
            self.pointer = wanted.clamp(Vec2::splat(-0.4).min(self.pointer), Vec2::splat(0.4).max(self.pointer));
            self.shift((wanted - self.pointer) * self.window.span_m);
        }
    }

    /// Paints the relief into the frame, and lists the rest on the canvas.
    pub fn draw(&mut self, canvas: &mut Canvas, land: &Land, showing: &Showing, frame: &mut Frame) {
        let (window, size) = (self.window, frame.size());
        let tints = front::tints(showing.snapshot);
        if tints != self.tints {
            self.tints = tints;
            self.last = self.last.take().map(|it| (it.0, None));
        }
        let still = match self.last.take() {
            Some((last, _)) if last != window && !self.is_backdrop => None,
            last => Some(
                last.filter(|it| it.0 == window)
                    .and_then(|it| it.1)
                    .filter(|it| it.size() == size)
                    .unwrap_or_else(|| relief::relief(land, window, size, &self.tints)),
            ),
        };
        match &still {
            Some(relief) => frame.pixels.copy_from_slice(relief.pixels()),
            None => frame.stretch_from(&relief::relief(land, window, size / DRAFT, &self.tints)),
        }
        self.last = Some((window, still));
        let mut chart = Chart::new(canvas, window, showing.snapshot);
        chart.has_legend = !self.is_backdrop;
        chart.draw_battle(showing);
        if showing.is_steered && !self.is_backdrop {
            let (place, middle) = (self.place_pointed_at(), canvas.size.x / 2.0);
            let at = window.locate(canvas, place);
            canvas.strokes(&[Vec2::X, Vec2::Y].map(|it| [at - it * 8.0, at + it * 8.0]), 1.4, WHITE);
            canvas.label(vec2(middle, canvas.size.y - 22.0), 15.0, WHITE, &canvas.words.say("map.help"));
            let (place, words) = ((place / 10.0).round() * 10.0 + 0.0, canvas.words.clone());
            let place = words.with("map.place", &[("east", &place.x), ("north", &place.y)]);
            canvas.text(vec2(canvas.size.x - 22.0, 50.0), Align::Right, 14.0, WHITE, &place);
            let (snapshot, own) = (showing.snapshot, showing.own());
            let height = snapshot.terrain().clearance(own.pose.position);
            let flight =
                format!("✈  {}   {}", figure(words.speed(own.velocity.length())), figure(words.height(height)));
            canvas.text(vec2(canvas.size.x - 22.0, 24.0), Align::Right, 18.0, WHITE, &flight);
        }
    }
}

#[cfg(test)]
mod tests;
