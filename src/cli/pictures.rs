//! `fachoda shot` and `fachoda bench`: frames with no window.

use std::fs::File;
use std::hint::black_box;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use glam::Vec2;
use serde::Serialize;

use super::args::{BattleFlags, BenchFlags, ShotFlags};
use super::progress_bar;
use crate::game::controls::Control;
use crate::game::soak::ticks_in;
use crate::game::{Battle, Mode, Setup};
use crate::raster::Frame;
use crate::scene::Snapshot;
use crate::scene::camera::Director;
use crate::sim::{AircraftId, TICK_S};
use crate::ui::Renderer;
use crate::ui::gameplay::Gameplay;
use crate::ui::input::Held;
use crate::ui::settings::Settings;
use crate::ui::words::Words;

/// No smoke lasts longer, so earlier ticks need not be watched.
const REMEMBERED_S: f64 = 240.0;
/// The bench flies through the approach, the first clash and the fight after it.
const BENCH_S: f32 = 60.0;

/// Fails before a long run, and not after it, if the file cannot be made. An existing file is kept.
pub fn check_writable(path: &Path) -> Result<()> {
    let existed = path.symlink_metadata().is_ok();
    if !existed || path.is_file() || path.is_dir() {
        File::options()
            .append(true)
            .create(true)
            .open(path)
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    if !existed {
        std::fs::remove_file(path)?;
    }
    Ok(())
}

pub fn save(frame: &Frame, path: &Path) -> Result<()> {
    let write = || {
        let mut file = BufWriter::new(File::create(path)?);
        frame.write_png(&mut file)?;
        file.flush()
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

pub fn shot(flags: &ShotFlags) -> Result<()> {
    check_writable(&flags.output)?;
    let mut battle = battle_for_shot(&flags.battle, flags.follow.is_some())?;
    flags.battle.robots.squadrons().iter().try_for_each(|it| it.join(&mut battle))?;
    if let Some(id) = flags.follow {
        let count = battle.aircraft().len();
        ensure!((id as usize) < count, "--follow {id}: this battle's aircraft are numbered from 0 to {}", count - 1);
    }
    let mut renderer = Renderer::new(&battle, flags.battle.options(&flags.picture, None)?.time);
    renderer.words = words_for(&flags.battle);
    let bar = progress_bar(ticks_in(flags.at));
    while battle.world.tick < ticks_in(flags.at) {
        battle.step();
        bar.inc(1);
        if battle.seconds() > flags.at - REMEMBERED_S {
            renderer.observe(&battle);
        }
    }
    bar.finish_and_clear();
    battle.forfeits().try_for_each(|it| writeln!(io::stderr(), "fachoda: {it}"))?;
    let (width, height) = flags.picture.size((1280, 720));
    let mut frame = Frame::new(width, height);
    renderer.hud = !flags.nohud;
    (renderer.rig.zoom, renderer.rig.look) = (flags.zoom, Vec2::new(flags.left, flags.up).map(f32::to_radians));
    renderer.render(
        &battle,
        flags.follow.map_or_else(|| subject_of(&battle, &flags.battle), AircraftId),
        flags.view,
        &mut frame,
    );
    save(&frame, &flags.output)
}

/// The very battle that `soak` flies, if that has an aircraft of the camp and type asked for.
fn battle_for_shot(flags: &BattleFlags, following: bool) -> Result<Battle> {
    let (setup, wanted) = (flags.setup()?, flags.player());
    let (battle, any_will_do) =
        (Battle::new(&setup), following || flags.spectate || !flags.robots.robot.is_empty() || setup.mission.is_some());
    if battle.aircraft().iter().any(|it| any_will_do || (it.camp, it.kind) == wanted) {
        return Ok(battle);
    }
    Ok(Battle::new(&Setup { player: Some(wanted), ..setup }))
}

/// A picture owes nothing to the user's settings.
fn words_for(flags: &BattleFlags) -> Words {
    let mut settings = Settings::default();
    flags.change(&mut settings);
    Words::new(&settings, false)
}

fn subject_of(battle: &Battle, flags: &BattleFlags) -> AircraftId {
    let (camp, kind) = battle.setup().mission.as_ref().map_or(flags.player(), |it| it.player());
    let directed = flags.spectate.then(|| Director::default().direct(&Snapshot::of(&battle.world))).flatten();
    let likest = battle.aircraft().iter().min_by_key(|it| (!it.is_alive(), it.kind != kind, it.camp != camp));
    let robots =
        battle.robots.iter().flat_map(|it| it.seats()).copied().find(|&it| battle.world.aircraft(it).is_alive());
    directed.map(|shot| shot.subject).or(robots).or(likest.map(|it| it.id)).unwrap_or(AircraftId(0))
}

#[derive(Serialize)]
struct BenchResult {
    width: u32,
    height: u32,
    threads: usize,
    frames: usize,
    frame_ms: Percentiles,
    fill_ms: f64,
}

#[derive(Serialize)]
struct Percentiles {
    p50: f64,
    p99: f64,
}

pub fn bench(flags: &BenchFlags) -> Result<()> {
    let mode = if flags.battle.campaign { Mode::Campaign } else { Mode::KillEmAll };
    let mut options = flags.battle.options(&flags.picture, Some(flags.view))?;
    (options.setup.mode, options.setup.drones) = (mode, flags.battle.drone.unwrap_or(90));
    options.terms.mortal = false;
    let mut gameplay = Gameplay::new(&options);
    gameplay.renderer.words = words_for(&flags.battle);
    let (width, height) = flags.picture.size((1920, 1080));
    let mut frame = Frame::new(width, height);
    let (mut frames_ms, mut fills_ms, bar) = (Vec::new(), Vec::new(), progress_bar(flags.frames.into()));
    let ticks_apart = ((BENCH_S / TICK_S).round() as u32 / flags.frames).max(1);
    for number in 0..flags.frames {
        for tick in 1..=ticks_apart {
            if gameplay.player.as_ref().is_some_and(|it| it.autopilot().is_none()) {
                gameplay.act(Control::FlySortie);
            }
            let started = Instant::now();
            gameplay.advance(TICK_S * 1.000_01, &Held::default());
            if tick == ticks_apart {
                gameplay.draw(&mut frame, None, &mut |_| ());
                frames_ms.push(milliseconds_since(started));
            }
        }
        let started = Instant::now();
        black_box(&mut frame.pixels).fill(number + 0x10_2030);
        fills_ms.push(milliseconds_since(started));
        bar.inc(1);
    }
    bar.finish_and_clear();
    ensure!(gameplay.complaints.is_empty(), "{}", gameplay.complaints.join("\n"));
    let frame_ms = Percentiles { p50: percentile(&mut frames_ms, 0.5), p99: percentile(&mut frames_ms, 0.99) };
    let result = BenchResult {
        width,
        height,
        threads: rayon::current_num_threads(),
        frames: frames_ms.len(),
        frame_ms,
        fill_ms: percentile(&mut fills_ms, 0.5),
    };
    let line = if flags.json {
        serde_json::to_string(&result)?
    } else {
        let BenchResult { threads, frames, frame_ms: Percentiles { p50, p99 }, fill_ms, .. } = result;
        format!(
            "{width}x{height}, {threads} threads, {frames} frames: median {p50:.2} ms, 99th percentile {p99:.2} ms (a plain fill takes {fill_ms:.2} ms)"
        )
    };
    Ok(writeln!(io::stdout(), "{line}")?)
}

fn milliseconds_since(start: Instant) -> f64 {
    start.elapsed().as_micros() as f64 / 1000.0
}

fn percentile(values: &mut [f64], share: f64) -> f64 {
    values.sort_by(f64::total_cmp);
    values[((values.len() - 1) as f64 * share).round() as usize]
}
