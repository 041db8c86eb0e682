//! `fachoda soak`: many seeds at once, printed in order.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::mpsc;
use std::time::Instant;

use anyhow::{Result, ensure};
use indicatif::ProgressBar;
use rayon::prelude::*;

use super::args::SoakFlags;
use super::output::{self, Kind, check_writable, tell};
use super::recordings::recorded;
use super::summary::Summary;
use super::typed::{soak_command, soak_recipe};
use super::{progress_bar, thread_pool};
use crate::app::Library;
use crate::app::plot::Plot;
use crate::battle::Setup;
use crate::formats::numbered_after;
use crate::lab::soak::{MissionResult, SoakResult, soak};
use crate::sim::ticks_in;

/// The progress bar moves once for this many ticks.
const PROGRESS_TICKS: u64 = 600;

pub fn run(flags: &SoakFlags, library: &Library) -> Result<()> {
    let setup = flags.battle.setup(library)?;
    let seeds = flags.seeds.clone().unwrap_or(setup.seed..=setup.seed);
    let bar = progress_bar((seeds.end() - seeds.start() + 1) * ticks_in(flags.seconds));
    let pool = thread_pool(flags.jobs.into_iter().chain(flags.machine.threads).min())?;
    let recipe = soak_recipe(&setup, library, &flags.machine.robots, flags.seconds);
    let (started, mut summary) = (Instant::now(), Summary::default());
    let (sender, receiver) = mpsc::channel();
    let printed = std::thread::scope(|scope| -> Result<io::Result<()>> {
        // Bridged, the seeds are taken in order, so results can be printed as they come.
        let fly_all = || {
            let fly = |sender: &mut mpsc::Sender<_>, seed| {
                sender.send((seed, fly(flags, &Setup { seed, ..setup.clone() }, &bar))).ok()
            };
            seeds.clone().par_bridge().try_for_each_with(sender, fly)
        };
        scope.spawn(|| pool.install(fly_all));
        let (mut early, mut wanted) = (BTreeMap::new(), seeds.clone().peekable());
        for (seed, result) in receiver {
            early.insert(seed, result);
            while let Some(result) = wanted.peek().and_then(|seed| early.remove(seed)) {
                let version = Some(env!("CARGO_PKG_VERSION").to_owned());
                let result = SoakResult { version, flags: Some(recipe.clone()), ..result? };
                wanted.next();
                summary.add(&result);
                // With nobody left to read them, the other seeds are not flown.
                if let Err(error) = bar.suspend(|| print_result(flags, &setup, &result)) {
                    return Ok(Err(error));
                }
            }
        }
        Ok(Ok(()))
    })?;
    bar.finish_and_clear();
    let printed = printed.and_then(|()| if flags.json { Ok(()) } else { print_summary(&summary, started) });
    ensure!(summary.violations == 0, "violations found: {}", summary.violations);
    Ok(printed?)
}

fn print_summary(summary: &Summary, started: Instant) -> io::Result<()> {
    writeln!(io::stdout())?;
    summary.write(&mut io::stdout())?;
    let taken = started.elapsed().as_secs_f64();
    tell(format_args!("Took {taken:.1} s: {:.0} times real time", summary.sim_seconds / taken));
    Ok(())
}

fn fly(flags: &SoakFlags, setup: &Setup, bar: &ProgressBar) -> Result<SoakResult> {
    let files = &setup.content.files;
    let (mut session, mut shown) = (flags.machine.session(setup, flags.seeds.is_none())?, 0);
    let mut plot =
        path_for(flags, &flags.plot, setup.seed, Some("png")).map(|path| (Plot::new(session.battle()), path));
    plot.iter().try_for_each(|(_, path)| check_writable(path, Kind::Picture, files))?;
    let result = recorded(path_for(flags, &flags.record, setup.seed, None), None, &mut session, |session| {
        soak(session, flags.seconds, |battle| {
            if let Some((plot, _)) = &mut plot {
                plot.observe(battle);
            }
            if battle.world.tick.is_multiple_of(PROGRESS_TICKS) {
                bar.inc(PROGRESS_TICKS);
                shown += PROGRESS_TICKS;
            }
        })
    })?;
    bar.inc(ticks_in(flags.seconds) - shown);
    if let Some((plot, path)) = plot {
        output::write(&path, Kind::Picture, files, |file| plot.draw(session.battle()).write_png(file))?;
    }
    Ok(result)
}

fn path_for(flags: &SoakFlags, path: &Option<PathBuf>, seed: u64, extension: Option<&str>) -> Option<PathBuf> {
    let several = flags.seeds.as_ref().is_some_and(|seeds| seeds.start() < seeds.end());
    let numbered = |path: &PathBuf| numbered_after(&extension.map_or(path.clone(), |it| path.with_extension(it)), seed);
    path.as_ref().map(|it| if several { numbered(it) } else { it.clone() })
}

fn print_result(flags: &SoakFlags, setup: &Setup, result: &SoakResult) -> io::Result<()> {
    let line = if flags.json {
        serde_json::to_string(result)?
    } else {
        let winner = result.winner.as_ref().map(|camp| format!(", won by {camp}")).unwrap_or_default();
        let verdict = |it: &MissionResult| {
            let reason = it.reason.as_ref().map(|it| format!(" ({it:?})")).unwrap_or_default();
            match it.won {
                Some(true) => ", mission won".to_owned(),
                Some(false) => format!(", mission lost on objective {}{reason}", it.objectives_done + 1),
                None => format!(", mission undecided on objective {}", it.objectives_done + 1),
            }
        };
        let winner = result.mission.as_ref().map_or(winner, verdict);
        let (seed, score) = (result.seed, &result.score);
        format!(
            "seed {seed}: {} of {} alive after {:.0} s{winner}, hash {}",
            score.alive, score.aircraft, result.sim_seconds, result.state_hash
        )
    };
    let printed = writeln!(io::stdout(), "{line}");
    // The forfeits are the first of the violations.
    let mut forfeits = result.forfeits.iter();
    for violation in &result.violations {
        let who = violation.aircraft.map(|id| format!("aircraft {id}, ")).unwrap_or_default();
        let (seed, at, kind) = (result.seed, violation.at_seconds, &violation.kind);
        let detail = forfeits.next().map_or(violation.detail.clone(), ToString::to_string);
        tell(format_args!("seed {seed} at {at:.1} s: {kind}: {who}{detail}"));
    }
    if let Some(first) = result.violations.first() {
        let setup = Setup { seed: result.seed, ..setup.clone() };
        let command = soak_command(&setup, &flags.machine.robots, first.at_seconds.floor() + 1.0);
        tell(format_args!("To see it again: {command}"));
    }
    printed
}
