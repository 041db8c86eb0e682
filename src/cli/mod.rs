//! The command line: arguments in, results on standard output, one line on standard error for a fault.
//!
//! This is where the parts are put together: the data folder is read here, and the disk, the clock and the robots'
//! launcher are handed down from here.

mod args;
mod battle_flags;
mod bench;
mod check;
mod compare;
#[cfg(feature = "net")]
mod console;
mod contest_flags;
mod contests;
mod data;
mod envelope;
mod generate;
mod install;
#[cfg(feature = "net")]
mod join;
mod network_flags;
mod output;
mod picture_flags;
mod pictures;
mod recordings;
mod report;
#[cfg(feature = "net")]
mod serve;
mod soak;
mod soak_lines;
mod spelling;
mod summary;
mod tune;
mod typed;
mod unpack;
mod unused_flags;
mod values;

use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::process::ExitCode;
use std::time::SystemTime;

use anyhow::{Context, Result};
use clap::error::ErrorKind;
use clap::{CommandFactory, FromArgMatches};
use indicatif::{ProgressBar, ProgressStyle};

use crate::app::gameplay::Options;
use crate::app::settings::Settings;
use crate::app::{Launch, Library};
use crate::assets::Language;
use crate::battle::{Battle, Mode};
use crate::input::steering::Mouse;
use crate::net::MOST_UNITS;
use crate::platform;
use crate::robot::RobotOptions;
use args::{Cli, PlayFlags, Task};
use battle_flags::BattleFlags;
use contest_flags::{ContestFlags, MAX_ROBOTS};
use picture_flags::WindowFlags;
pub use recordings::recorded;

const SUCCESS: u8 = 0;
const FAILURE: u8 = 1;
const BAD_ARGUMENTS: u8 = 2;

/// Runs the program with its own arguments.
pub fn main() -> ExitCode {
    run(std::env::args_os().skip(1)).into()
}

/// Returns the exit code.
pub fn run(words: impl IntoIterator<Item = OsString>) -> u8 {
    let cli = match parse(words) {
        Ok(cli) => cli,
        Err(error) if error.use_stderr() => return fail(&one_line(&error), BAD_ARGUMENTS),
        Err(help) => return finish(help.print().map_err(Into::into)),
    };
    let folder = cli.data.as_deref();
    if let Some(Task::Check { path }) = &cli.command {
        return finish(check::run(path.as_deref(), folder));
    }
    let library = &match data::open(folder) {
        Ok(library) => library,
        Err(faults) => return fail(&faults.join("\n"), FAILURE),
    };
    let wished = if let Some(Task::Join(flags)) = &cli.command { flags.plane } else { None };
    let planes =
        contest_of(&cli).and_then(|it| it.plane).into_iter().flatten().chain(battle_of(&cli).plane).chain(wished);
    let (plane, types) = (planes.max().unwrap_or(1), library.content.airframes.len());
    if usize::from(plane) > types {
        return fail(
            &format!("--plane {plane}: the aircraft are numbered from 1 to {types} (see --help)"),
            BAD_ARGUMENTS,
        );
    }
    finish(match &cli.command {
        None => with_threads(cli.play.battle.threads).and_then(|()| play(&cli.play, library)),
        Some(Task::Shot(flags)) => with_threads(flags.battle.threads).and_then(|()| pictures::shot(flags, library)),
        Some(Task::Bench(flags)) => {
            thread_pool(flags.battle.threads).and_then(|pool| pool.install(|| bench::run(flags, library)))
        }
        Some(Task::Soak(flags)) => soak::run(flags, library),
        #[cfg(feature = "net")]
        Some(Task::Serve(flags)) => with_threads(flags.battle.threads).and_then(|()| serve::run(flags, library)),
        #[cfg(feature = "net")]
        Some(Task::Join(flags)) => join::run(flags, library),
        #[cfg(not(feature = "net"))]
        Some(Task::Serve(_) | Task::Join(_)) => Err(anyhow::anyhow!("this build has no `net` feature")),
        Some(Task::Report(flags)) => report::run(flags),
        Some(Task::Compare(flags)) => compare::run(flags),
        Some(Task::Check { .. }) => Ok(()),
        Some(Task::Generate { seed, output }) => generate::run(*seed, output, library),
        Some(Task::Unpack { folder }) => unpack::run(folder),
        Some(Task::Completions { shell }) => install::completions(*shell),
        Some(Task::Desktop) => install::desktop(),
        Some(Task::Duel(flags)) => contests::duel(flags, library),
        Some(Task::Tournament(flags)) => contests::tournament(flags, library),
        Some(Task::Replay(flags)) => recordings::replay(flags, library),
        Some(Task::Export { file, output }) => recordings::export(file, output, library),
        Some(Task::Envelope { json, realism }) => envelope::run(*json, *realism, &library.content),
        Some(Task::Tune(flags)) => tune::run(flags, library),
    })
}

fn play(flags: &PlayFlags, library: &Library) -> Result<()> {
    let (battle, now) = (flags.battle.clone(), seconds_since_1970());
    let mut options = battle.options(&flags.picture, flags.view, library)?;
    options.setup.seed = battle.seed.unwrap_or(now % 1_000_000);
    options.setup.mode = battle.mode().unwrap_or(Mode::KillEmAll);
    options.robots = battle.robots.squadrons(RobotOptions { lockstep: false, ..battle.robots.options() });
    options.robots.iter().try_for_each(|it| it.seats(&Battle::new(&options.setup)).map(drop))?;
    flags.record.iter().try_for_each(|it| output::check_recordable(it))?;
    let at_once = battle.mode().is_some() || battle.hero.is_some() || battle.spectate || battle.mission.is_some();
    let (mouse, window) = (flags.nomouse.then_some(Mouse::Off).or(flags.mouse), flags.picture.window(battle.nosound));
    let launch = launch(options, library, (&flags.window, &flags.picture), move |settings| {
        battle.change(settings);
        settings.mouse = mouse.unwrap_or(settings.mouse);
    });
    platform::play(Launch { at_once, record_to: flags.record.clone(), ..launch }, window)
}

/// `change` is of the settings, for this run alone.
fn launch(
    options: Options,
    library: &Library,
    (window, picture): (&WindowFlags, &picture_flags::PictureFlags),
    change: impl FnOnce(&mut Settings) + 'static,
) -> Launch {
    let (fullscreen, presenter, quality) = (window.fullscreen, window.presenter, picture.quality);
    let flags = Box::new(move |settings: &mut Settings| {
        change(settings);
        settings.presenter = presenter.unwrap_or(settings.presenter);
        settings.fullscreen |= fullscreen;
        settings.quality = quality.or(settings.quality);
    });
    // The id is random and not the time, as two campaigns may begin at once. TOML's integers have 63 bits.
    let career = RandomState::new().hash_one(()) >> 2;
    Launch {
        options,
        library: library.clone(),
        at_once: true,
        screening: None,
        record_to: None,
        career,
        network: platform::network(),
        flags,
    }
}

fn speak(settings: &mut Settings, french: bool) {
    settings.language = if french { Language::French } else { settings.language };
}

fn parse(words: impl IntoIterator<Item = OsString>) -> Result<Cli, clap::Error> {
    let mut program = unused_flags::hide(Cli::command());
    program.build();
    let words = spelling::standardise(&program, words);
    let matches = program.try_get_matches_from_mut(words)?;
    let cli = Cli::from_arg_matches(&matches)?;
    if let Some(reason) = unused_flags::find(&matches) {
        return Err(program.error(ErrorKind::ArgumentConflict, reason));
    }
    let battle = battle_of(&cli);
    if battle.spectate
        && battle.hero.is_none()
        && battle.drone == Some(0)
        && matches!(cli.command, None | Some(Task::Bench(_)))
    {
        return Err(program.error(ErrorKind::ArgumentConflict, "--spectate with --drone 0 leaves nobody to watch"));
    }
    let is_unservable = battle.drone == Some(0) || battle.drone.max(battle.tank) > Some(MOST_UNITS);
    if is_unservable && matches!(cli.command, Some(Task::Serve(_))) {
        let limits = format!("a server has from 1 to {MOST_UNITS} for --drone, and up to {MOST_UNITS} for --tank");
        return Err(program.error(ErrorKind::ValueValidation, limits));
    }
    if battle.robots.robot.len() > MAX_ROBOTS {
        return Err(program.error(ErrorKind::TooManyValues, format!("the limit for --robot is {MAX_ROBOTS} robots")));
    }
    Ok(cli)
}

/// A command that has no battle gets the usual flags.
fn battle_of(cli: &Cli) -> &BattleFlags {
    match &cli.command {
        Some(Task::Soak(flags)) => &flags.battle,
        Some(Task::Shot(flags)) => &flags.battle,
        Some(Task::Bench(flags)) => &flags.battle,
        Some(Task::Serve(flags)) => &flags.battle,
        _ => &cli.play.battle,
    }
}

fn contest_of(cli: &Cli) -> Option<&ContestFlags> {
    match &cli.command {
        Some(Task::Duel(flags)) => Some(&flags.contest),
        Some(Task::Tournament(flags)) => Some(&flags.contest),
        _ => None,
    }
}

fn seconds_since_1970() -> u64 {
    SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).map_or(1, |it| it.as_secs())
}

/// A command gives its own failure before any error in printing, so a reader that went away hides nothing.
fn finish(result: Result<()>) -> u8 {
    // An error about a named file carries that name, and so is more than one link long.
    let is_closed_output = |error: &anyhow::Error| {
        error.chain().len() == 1
            && error.downcast_ref::<io::Error>().is_some_and(|it| it.kind() == io::ErrorKind::BrokenPipe)
    };
    match result {
        Err(error) if !is_closed_output(&error) => fail(&format!("{error:#}"), FAILURE),
        _ => SUCCESS,
    }
}

fn fail(reason: &str, code: u8) -> u8 {
    output::warn([reason]);
    code
}

/// Clap's reason and its tips, without the usage that follows them.
fn one_line(error: &clap::Error) -> String {
    let text = error.render().to_string();
    let lines =
        text.lines().map(str::trim).take_while(|line| !line.starts_with("Usage:") && !line.starts_with("For more"));
    let parts: Vec<String> = lines.filter(|line| !line.is_empty()).map(|line| line.replacen("tip:", "-", 1)).collect();
    format!("{} (see --help)", parts.join(" ").trim_start_matches("error: "))
}

fn with_threads(threads: Option<u16>) -> Result<()> {
    rayon::ThreadPoolBuilder::new()
        .num_threads(threads.map_or(0, usize::from))
        .build_global()
        .context("cannot start threads")
}

fn thread_pool(threads: Option<u16>) -> Result<rayon::ThreadPool> {
    rayon::ThreadPoolBuilder::new().num_threads(threads.map_or(0, usize::from)).build().context("cannot start threads")
}

/// It shows only on a terminal.
fn progress_bar(length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%, {eta} left");
    ProgressBar::new(length).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}
