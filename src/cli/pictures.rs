//! `fachoda shot` and `fachoda bench`: frames with no window.

use std::fs::File;
use std::hint::black_box;
use std::io::{self, Write};
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use glam::Vec2;
use serde::Serialize;

use super::args::{BattleFlags, BenchFlags, ShotFlags};
use super::progress_bar;
use super::recordings::{followed, tick_in};
use crate::assets::TimeOfDay;
use crate::game::controls::Control;
use crate::game::soak::ticks_in;
use crate::game::store::write_safely;
use crate::game::{Battle, Mode, Setup};
use crate::raster::Frame;
use crate::scene::Snapshot;
use crate::scene::camera::Director;
use crate::sim::{AircraftId, TICK_S};
use crate::ui::Renderer;
use crate::ui::gameplay::{Gameplay, Options};
use crate::ui::input::Held;
use crate::ui::replay::{Replay, hero_of};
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
    write_safely(path, |file| frame.write_png(file)).map(drop)
}

pub fn shot(flags: &ShotFlags) -> Result<()> {
    check_writable(&flags.output)?;
    let (battle, mut renderer) = flags.replay.as_ref().map_or_else(|| flown(flags), |path| replayed(flags, path))?;
    let (width, height) = flags.picture.size((1280, 720));
    let mut frame = Frame::new(width, height);
    renderer.hud = !flags.nohud;
    (renderer.rig.zoom, renderer.rig.look) = (flags.zoom, Vec2::new(flags.left, flags.up).map(f32::to_radians));
    let subject = followed(flags.follow, &battle)?.unwrap_or_else(|| subject_of(&battle, &flags.battle));
    renderer.render(&battle, subject, flags.view, &mut frame);
    save(&frame, &flags.output)
}

fn renderer_for(battle: &Battle, usual: TimeOfDay, flags: &ShotFlags) -> Renderer {
    let mut renderer = Renderer::new(battle, flags.picture.time().unwrap_or(usual));
    renderer.words = words_for(&flags.battle);
    renderer
}

fn flown(flags: &ShotFlags) -> Result<(Battle, Renderer)> {
    let mut battle = flags.battle.battle(&setup_for_shot(&flags.battle, flags.follow.is_some())?, true)?;
    // Only a mission sends in more.
    followed(flags.follow.filter(|_| battle.script().is_none()), &battle)?;
    let mut renderer = renderer_for(&battle, Options::new(battle.setup().clone()).time, flags);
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
    Ok((battle, renderer))
}

fn replayed(flags: &ShotFlags, path: &Path) -> Result<(Battle, Renderer)> {
    let (mut replay, mut battle) = Replay::open(path)?;
    let mut renderer = renderer_for(&battle, replay.playback.header.time, flags);
    replay.seek(&mut battle, &mut renderer, ticks_in(flags.at));
    tick_in(&replay, flags.at).map(|_| (battle, renderer))
}

/// The very battle that `soak` flies, if that has an aircraft of the camp and type asked for.
fn setup_for_shot(flags: &BattleFlags, following: bool) -> Result<Setup> {
    let (setup, wanted) = (flags.setup()?, flags.player());
    let any_will_do = following || flags.spectate || !flags.robots.robot.is_empty() || setup.mission.is_some();
    let has_one = Battle::new(&setup).aircraft().iter().any(|it| any_will_do || (it.camp, it.kind) == wanted);
    Ok(Setup { player: (!has_one).then_some(wanted), ..setup })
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
    directed.map(|shot| shot.subject).or(hero_of(battle)).or(likest.map(|it| it.id)).unwrap_or(AircraftId(0))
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
