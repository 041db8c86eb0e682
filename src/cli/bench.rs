//! `fachoda bench`: the game's whole frame, timed over a fixed flight.

use std::collections::BTreeMap;
use std::hint::black_box;
use std::io::{self, Write};
use std::time::Instant;

use anyhow::{Result, ensure};
use serde::Serialize;

use super::args::BenchFlags;
use super::output::warn;
use super::pictures::words_for;
use super::progress_bar;
use crate::app::Library;
use crate::app::gameplay::Gameplay;
use crate::assets::controls::Control;
use crate::battle::Mode;
use crate::hud::timings::{Laps, Stage, percentile};
use crate::input::Held;
use crate::platform::{clock, disk};
use crate::raster::Frame;
use crate::scene::camera::View;
use crate::sim::TICK_S;

/// The bench flies through the approach, the first clash and the fight after it.
const BENCH_S: f32 = 60.0;
/// One frame in this many is copied as if to a window. That empties the caches, which would slow the frames that follow.
const COPIED: u32 = 8;

#[derive(Serialize)]
struct BenchResult {
    width: u32,
    height: u32,
    threads: usize,
    frames: usize,
    frame_ms: Percentiles,
    fill_ms: f32,
    /// Each stage's median.
    stages_ms: BTreeMap<&'static str, f32>,
    /// The time from making the world to the end of its first frame.
    first_frame_ms: f32,
}

#[derive(Serialize)]
struct Percentiles {
    p50: f32,
    p99: f32,
}

struct Timed {
    frame_ms: f32,
    fill_ms: f32,
    laps: Laps,
}

pub fn run(flags: &BenchFlags, library: &Library) -> Result<()> {
    let (launched, mode) = (Instant::now(), flags.battle.mode().unwrap_or(Mode::KillEmAll));
    let mut options = flags.battle.options(&flags.picture, flags.view.or(Some(View::Cockpit)), library)?;
    (options.setup.mode, options.setup.drones) = (mode, flags.battle.drone.unwrap_or(90));
    let mut gameplay = flags
        .replay
        .as_deref()
        .map_or_else(|| Ok(Gameplay::new(&options)), |path| Gameplay::watch(&*disk(), path, &library.content))?;
    gameplay.stopwatch.clock = Some(clock());
    if flags.replay.is_some() {
        gameplay.set_time(flags.picture.time().unwrap_or(gameplay.time));
        gameplay.point_camera(flags.view, None);
    }
    gameplay.renderer.words = words_for(&flags.battle, library);
    gameplay.renderer.scene.quality = flags.picture.quality.unwrap_or_default();
    let (width, height) = flags.picture.size((1920, 1080));
    let mut frame = Frame::new(width, height);
    let mut window = frame.pixels().to_vec();
    gameplay.draw(&mut frame, None, &mut |_| ());
    let (first_frame_ms, bar) = (milliseconds_since(launched), progress_bar(flags.frames.into()));
    let ticks_apart =
        if flags.replay.is_some() { 1 } else { ((BENCH_S / TICK_S).round() as u32 / flags.frames).max(1) };
    let timed: Vec<Timed> = bar
        .wrap_iter(0..flags.frames)
        .map(|it| time(&mut gameplay, &mut frame, &mut window, it, ticks_apart))
        .collect();
    bar.finish_and_clear();
    ensure!(flags.replay.is_some() || gameplay.complaints.is_empty(), "{}", gameplay.complaints.join("\n"));
    warn(&gameplay.complaints);
    let median_of_every = |step: usize, of: &dyn Fn(&Timed) -> f32| {
        (1000.0 * percentile(timed.iter().step_by(step).map(of), 0.5)).round() / 1000.0
    };
    let stage_median = |stage: Stage| {
        median_of_every(if stage == Stage::Output { COPIED as usize } else { 1 }, &|it| it.laps[stage as usize])
    };
    let result = BenchResult {
        width,
        height,
        threads: rayon::current_num_threads(),
        frames: timed.len(),
        frame_ms: Percentiles {
            p50: median_of_every(1, &|it| it.frame_ms),
            p99: percentile(timed.iter().map(|it| it.frame_ms), 0.99),
        },
        fill_ms: median_of_every(1, &|it| it.fill_ms),
        stages_ms: Stage::ALL.map(|stage| (stage.name(), stage_median(stage))).into(),
        first_frame_ms,
    };
    if flags.json {
        return Ok(writeln!(io::stdout(), "{}", serde_json::to_string(&result)?)?);
    }
    let BenchResult { threads, frames, frame_ms: Percentiles { p50, p99 }, stages_ms, .. } = result;
    let stages: String = stages_ms.iter().map(|(name, ms)| format!("{name} {ms:.2} ms, ")).collect();
    Ok(writeln!(
        io::stdout(),
        "{width}x{height}, {threads} threads, {frames} frames: median {p50:.2} ms, 99th percentile {p99:.2} ms\n\
         {stages}launch to first frame {first_frame_ms:.0} ms"
    )?)
}

/// Flies some ticks, or seeks in a recording, and times the last with its frame.
fn time(gameplay: &mut Gameplay, frame: &mut Frame, window: &mut [u32], number: u32, ticks: u32) -> Timed {
    let mut started = Instant::now();
    for _ in 0..ticks {
        if gameplay.player().is_some_and(|it| it.autopilot.is_none()) {
            gameplay.act(Control::FlySortie);
        }
        // The golden ratio scatters them over the recording.
        gameplay.scrub_to((number as f32 * 0.618_034).fract());
        started = Instant::now();
        gameplay.advance(TICK_S * 1.000_01, &Held::default());
    }
    gameplay.draw(frame, None, &mut |_| ());
    let (frame_ms, started) = (milliseconds_since(started), Instant::now());
    if number.is_multiple_of(COPIED) {
        frame.copy_to(black_box(window));
    }
    let (copy_ms, started) = (milliseconds_since(started), Instant::now());
    black_box(&mut frame.pixels).fill(gameplay.view().tick as u32 + 0x10_2030);
    let fill_ms = milliseconds_since(started);
    let mut laps = gameplay.stopwatch.timings.frames.back().copied().unwrap_or_default();
    laps[Stage::Output as usize] = copy_ms;
    Timed { frame_ms, fill_ms, laps }
}

fn milliseconds_since(start: Instant) -> f32 {
    start.elapsed().as_micros() as f32 / 1000.0
}
