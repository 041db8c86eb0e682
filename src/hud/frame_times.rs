//! The overlay of frame and stage times.

use glam::{Vec2, Vec4, vec2};

use super::timings::{Laps, Stage, Timings, percentile};
use crate::gui::canvas::{AMBER, Align, BOARD, Canvas, DIM, GREEN, RED, SKY, WHITE, faded};

const CORNER: Vec2 = vec2(16.0, 250.0);
const SIZE: Vec2 = vec2(264.0, 200.0);
const COLOURS: [Vec4; Stage::ALL.len()] = [GREEN, SKY, AMBER, RED];
/// The graph is this tall for a frame that only just keeps up with 60 a second.
const GRAPH_HEIGHT: f32 = 50.0;
const BUDGET_MS: f32 = 1000.0 / 60.0;

pub fn draw(canvas: &mut Canvas, timings: &Timings) {
    // The last is the frame that is being drawn.
    let (frames, words) = (timings.frames.range(..timings.frames.len().saturating_sub(1)), canvas.words.clone());
    canvas.panel(CORNER + SIZE / 2.0, SIZE, 10.0, BOARD);
    let mut row = |line: usize, colour: Vec4, [name, median, worst]: [String; 3]| {
        let at = CORNER + vec2(12.0, 16.0 + 19.0 * line as f32);
        canvas.print(at, Align::Left, 15.0, colour, &name);
        canvas.print(at + Vec2::X * 175.0, Align::Right, 15.0, colour, &median);
        canvas.print(at + Vec2::X * 240.0, Align::Right, 15.0, colour, &worst);
    };
    let figures = |name: &str, of: &dyn Fn(&Laps) -> f32| {
        let [median, worst] = [0.5, 0.99].map(|share| words.tenths(percentile(frames.clone().map(of), share)));
        [words.of("times", name), median, worst]
    };
    row(0, DIM, ["times.unit", "times.median", "times.worst"].map(|it| words.say(it)));
    row(1, WHITE, figures("frame", &|laps| laps.iter().sum()));
    for (place, stage) in Stage::ALL.into_iter().enumerate() {
        row(2 + place, COLOURS[place], figures(stage.name(), &|laps| laps[place]));
    }
    let foot = CORNER + vec2(12.0, SIZE.y - 10.0);
    for (column, laps) in frames.step_by(2).enumerate() {
        let mut below = 0.0;
        for (ms, colour) in laps.iter().zip(COLOURS) {
            let height = (ms / BUDGET_MS * GRAPH_HEIGHT).min(1.3 * GRAPH_HEIGHT - below);
            canvas.panel(foot + vec2(2.0 * column as f32 + 1.0, -below - height / 2.0), vec2(2.0, height), 0.0, colour);
            below += height;
        }
    }
    canvas.line(foot - Vec2::Y * GRAPH_HEIGHT, foot + vec2(240.0, -GRAPH_HEIGHT), 1.0, faded(WHITE, 0.6));
}
