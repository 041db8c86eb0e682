//! The game's whole frame, timed over a fixed flight.

use std::collections::BTreeMap;
use std::hint::black_box;
use std::sync::Arc;

use serde::Serialize;

use super::clock::Clock;
use super::gameplay::Gameplay;
use crate::assets::controls::Control;
use crate::hud::timings::{Laps, Stage, percentile};
use crate::input::Held;
use crate::raster::Frame;
use crate::sim::TICK_S;

/// The bench flies through the approach, the first clash and the fight after it.
const BENCH_S: f32 = 60.0;
/// One frame in this many is copied as if to a window. That empties the caches, which would slow the frames that follow.
const COPIED: u32 = 8;

#[derive(Serialize)]
pub struct BenchResult {
    pub width: u32,
    pub height: u32,
    pub threads: usize,
    pub frames: usize,
    pub frame_ms: Percentiles,
    pub fill_ms: f32,
    /// Each stage's median.
    pub stages_ms: BTreeMap<&'static str, f32>,
    /// The time from making the world to the end of its first frame.
    pub first_frame_ms: f32,
}

#[derive(Serialize)]
pub struct Percentiles {
    pub p50: f32,
    pub p99: f32,
}

struct Timed {
    frame_ms: f32,
    fill_ms: f32,
    laps: Laps,
}

/// The `clock` was started before the game was made. `progress` is called for each frame.
pub fn bench(
    gameplay: &mut Gameplay,
    mut frame: Frame,
    frames: u32,
    clock: Arc<dyn Clock>,
    progress: impl Fn(),
) -> BenchResult {
    gameplay.stopwatch.clock = Some(clock.clone());
    let mut window = frame.pixels().to_vec();
    gameplay.draw(&mut frame, None, &mut |_| ());
    let first_frame_ms = clock.elapsed().as_micros() as f32 / 1000.0;
    let ticks_apart = if gameplay.replay().is_some() { 1 } else { ((BENCH_S / TICK_S).round() as u32 / frames).max(1) };
    let timed: Vec<Timed> = (0..frames)
        .map(|it| time(gameplay, &mut frame, &mut window, it, ticks_apart, &*clock))
        .inspect(|_| progress())
        .collect();
    let median_of_every = |step: usize, of: &dyn Fn(&Timed) -> f32| {
        (1000.0 * percentile(timed.iter().step_by(step).map(of), 0.5)).round() / 1000.0
    };
    let stage_median = |stage: Stage| {
        median_of_every(if stage == Stage::Output { COPIED as usize } else { 1 }, &|it| it.laps[stage as usize])
    };
    BenchResult {
        width: frame.width(),
        height: frame.height(),
        threads: rayon::current_num_threads(),
        frames: timed.len(),
        frame_ms: Percentiles {
            p50: median_of_every(1, &|it| it.frame_ms),
            p99: percentile(timed.iter().map(|it| it.frame_ms), 0.99),
        },
        fill_ms: median_of_every(1, &|it| it.fill_ms),
        stages_ms: Stage::ALL.map(|stage| (stage.name(), stage_median(stage))).into(),
        first_frame_ms,
    }
}

/// Flies some ticks, or seeks in a recording, and times the last with its frame.
fn time(
    gameplay: &mut Gameplay,
    frame: &mut Frame,
    window: &mut [u32],
    number: u32,
    ticks: u32,
    clock: &dyn Clock,
) -> Timed {
    let milliseconds_since = |start| clock.elapsed().saturating_sub(start).as_micros() as f32 / 1000.0;
    let mut started = clock.elapsed();
    for _ in 0..ticks {
        if gameplay.player().is_some_and(|it| it.autopilot.is_none()) {
            gameplay.act(Control::FlySortie);
        }
        // The golden ratio scatters them over the recording.
        gameplay.scrub_to((number as f32 * 0.618_034).fract());
        started = clock.elapsed();
        gameplay.advance(TICK_S * 1.000_01, &Held::default());
    }
    gameplay.draw(frame, None, &mut |_| ());
    let (frame_ms, started) = (milliseconds_since(started), clock.elapsed());
    if number.is_multiple_of(COPIED) {
        frame.copy_to(black_box(window));
    }
    let (copy_ms, started) = (milliseconds_since(started), clock.elapsed());
    black_box(&mut frame.pixels).fill(gameplay.view().tick as u32 + 0x10_2030);
    let fill_ms = milliseconds_since(started);
    let mut laps = gameplay.stopwatch.timings.frames.back().copied().unwrap_or_default();
    laps[Stage::Output as usize] = copy_ms;
    Timed { frame_ms, fill_ms, laps }
}
