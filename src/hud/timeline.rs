//! A replay's seek bar, with a mark for each loss.

use std::ops::RangeInclusive;

use glam::{Vec2, vec2};

use super::emblems::camp_ink;
use crate::gui::canvas::{AMBER, Align, Canvas, DIM, INK, WHITE, faded};
use crate::gui::typeset::{plain, with_keys};
use crate::gui::words::clock;
use crate::sim::{Camp, TICK_S};

/// The cards of figures take this much of the width.
const CARDS: f32 = 410.0;
const HEIGHT: f32 = 74.0;
const MARK_WIDTH: f32 = 2.0;

/// Where a replay's marks are, and how it is being played.
pub struct Timeline {
    pub ticks: RangeInclusive<u64>,
    /// They say when each aircraft was lost, and its camp.
    pub marks: Vec<(u64, Camp)>,
    pub paused: bool,
    pub speed: f32,
}

impl Timeline {
    /// How far through the recording a tick is, from 0 to 1.
    pub fn share_at(&self, tick: u64) -> f32 {
        let (first, last) = self.ticks.clone().into_inner();
        (tick.saturating_sub(first) as f32 / (last - first).max(1) as f32).min(1.0)
    }

    pub fn tick_at(&self, share: f32) -> u64 {
        let (first, last) = self.ticks.clone().into_inner();
        first + (f64::from(share.clamp(0.0, 1.0)) * (last - first) as f64) as u64
    }
}

/// The left end of the bar and its length, on a canvas of this size.
fn bar(canvas: Vec2) -> (Vec2, f32) {
    (vec2(CARDS / 2.0 + 96.0, canvas.y - 60.0), canvas.x - CARDS - 210.0)
}

/// How far along the bar the pointer is, from 0 to 1, and whether it is on it.
pub fn pointed_at(canvas: Vec2, pointer: Vec2) -> (f32, bool) {
    let (left, length) = bar(canvas);
    let along = pointer.x - left.x;
    ((along / length).clamp(0.0, 1.0), (pointer.y - left.y).abs() < 26.0 && (-14.0..length + 14.0).contains(&along))
}

pub fn draw(canvas: &mut Canvas, timeline: &Timeline, tick: u64) {
    let ((left, length), size) = (bar(canvas.size), canvas.size);
    canvas.panel(vec2(size.x / 2.0, size.y - 16.0 - HEIGHT / 2.0), vec2(size.x - CARDS, HEIGHT), 10.0, INK.with_w(0.7));
    let at = |tick: u64| left + Vec2::X * length * timeline.share_at(tick);
    canvas.line(left, left + Vec2::X * length, 5.0, faded(WHITE, 0.25));
    canvas.line(left, at(tick), 5.0, AMBER);
    // Losses that would fall on one mark make it taller.
    let slot = |mark: &(u64, _)| (at(mark.0).x / (1.5 * MARK_WIDTH)) as u32;
    for marks in timeline.marks.chunk_by(|one, other| slot(one) == slot(other)) {
        let (tall, x) = ((3.0 + 3.0 * marks.len() as f32).min(18.0), (slot(&marks[0]) as f32 + 0.5) * 1.5 * MARK_WIDTH);
        canvas.panel(vec2(x, left.y - 6.0 - tall / 2.0), vec2(MARK_WIDTH, tall), 0.0, camp_ink(marks[0].1));
    }
    canvas.disc(at(tick), 7.0, WHITE);
    let time = |tick: u64| clock(tick as f64 * f64::from(TICK_S) + 0.001);
    canvas.print(left - Vec2::X * 74.0, Align::Centre, 18.0, WHITE, if timeline.paused { "❚❚" } else { "▶" });
    canvas.fitted(left - Vec2::X * 14.0, Align::Right, 17.0, 46.0, WHITE, &time(tick));
    canvas.fitted(left + Vec2::X * (length + 14.0), Align::Left, 17.0, 46.0, DIM, &time(*timeline.ticks.end()));
    let (speed, colour) = match timeline.speed {
        1.0 => ("×1".to_owned(), DIM),
        slow @ ..1.0 => (format!("×1/{}", 1.0 / slow), AMBER),
        fast => (format!("×{fast}"), AMBER),
    };
    canvas.print(left + Vec2::X * (length + 104.0), Align::Right, 17.0, colour, &speed);
    canvas.fitted(
        vec2(size.x / 2.0, size.y - 33.0),
        Align::Centre,
        14.0,
        size.x - CARDS - 20.0,
        DIM,
        &with_keys(&plain(&canvas.words.say("replay.keys"))),
    );
}
