//! `fachoda bench`.

use std::io::{self, Write};

use anyhow::{Result, ensure};

use super::args::BenchFlags;
use super::output::warn;
use super::pictures::words_for;
use super::progress_bar;
use crate::app::Library;
use crate::app::bench::{BenchResult, Percentiles, bench};
use crate::app::gameplay::Gameplay;
use crate::battle::Mode;
use crate::platform::{clock, disk};
use crate::raster::Frame;
use crate::scene::camera::View;

pub fn run(flags: &BenchFlags, library: &Library) -> Result<()> {
    let (clock, mode) = (clock(), flags.battle.mode().unwrap_or(Mode::KillEmAll));
    let mut options = flags.battle.options(&flags.picture, flags.view.or(Some(View::Cockpit)), library)?;
    (options.setup.mode, options.setup.drones) = (mode, flags.battle.drone.unwrap_or(90));
    options.robots = flags.machine.robots.squadrons(flags.machine.robots.options());
    let mut gameplay = flags
        .replay
        .as_deref()
        .map_or_else(|| Ok(Gameplay::new(&options)), |path| Gameplay::watch(&*disk(), path, &library.content))?;
    if flags.replay.is_some() {
        gameplay.set_time(flags.picture.time().unwrap_or(gameplay.time));
        gameplay.point_camera(flags.view, None);
    }
    gameplay.renderer.words = words_for(&flags.battle, library);
    gameplay.renderer.scene.quality = flags.picture.quality.unwrap_or_default();
    let (width, height) = flags.picture.size((1920, 1080));
    let bar = progress_bar(flags.frames.into());
    let result = bench(&mut gameplay, Frame::new(width, height), flags.frames, clock, || bar.inc(1));
    bar.finish_and_clear();
    ensure!(flags.replay.is_some() || gameplay.complaints.is_empty(), "{}", gameplay.complaints.join("\n"));
    warn(&gameplay.complaints);
    if flags.json {
        return Ok(writeln!(io::stdout(), "{}", serde_json::to_string(&result)?)?);
    }
    let BenchResult { threads, frames, frame_ms: Percentiles { p50, p99 }, stages_ms, first_frame_ms, .. } = result;
    let stages: String = stages_ms.iter().map(|(name, ms)| format!("{name} {ms:.2} ms, ")).collect();
    Ok(writeln!(
        io::stdout(),
        "{width}x{height}, {threads} threads, {frames} frames: median {p50:.2} ms, 99th percentile {p99:.2} ms\n\
         {stages}launch to first frame {first_frame_ms:.0} ms"
    )?)
}
