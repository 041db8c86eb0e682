//! The command line: arguments in, results on standard output, one line on standard error for a fault.
//!
//! This is where the parts are put together: the data folder is read here, and the disk, the clock and the robots'
//! launcher are handed down from here.

mod args;

mod bench;
mod check;
mod compare;
#[cfg(feature = "net")]
mod console;
mod contest_flags;
mod contests;

mod envelope;
mod generate;
mod install;
#[cfg(feature = "net")]
mod join;
mod machine_flags;
mod network_flags;
mod output;
mod pictures;
mod recordings;
mod report;
#[cfg(feature = "net")]
mod serve;
mod soak;
mod soak_lines;
mod window_flags;

mod spelling;
mod summary;
mod tune;
mod typed;
mod unpack;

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

use crate::flags::{BattleFlags, PictureFlags, check_plane, one_line, unused};

use crate::battle::Battle;
use crate::input::steering::Mouse;
use crate::net::MOST_UNITS;
use crate::platform;

use args::{Cli, PlayFlags, Task};
use contest_flags::{ContestFlags, MAX_ROBOTS};
use machine_flags::MachineFlags;
pub use recordings::recorded;
use window_flags::{WindowFlags, window_options};

const SUCCESS: u8 = 0;
const FAILURE: u8 = 1;
const BAD_ARGUMENTS: u8 = 2;

/// Runs the program with its own arguments.
pub fn main() -> ExitCode {
    #[cfg(windows)]
    platform::windows::attach_console();
    run(std::env::args_os().skip(1)).into()
}

/// Returns the exit code.
pub fn run(words: impl IntoIterator<Item = OsString>) -> u8 {
    let cli = match parse(words) {
        Ok(cli) => cli,
        Err(error) if error.use_stderr() => return refuse(&one_line(&error)),
        Err(help) => return finish(help.print().map_err(Into::into)),
    };
    let folder = cli.data.as_deref();
    if let Some(Task::Check { path }) = &cli.command {
        return finish(check::run(path.as_deref(), folder));
    }
    let library = &match Library::over(folder) {
        Ok(library) => library,
        Err(faults) => return fail(&faults.join("\n"), FAILURE),
    };
    let wished = if let Some(Task::Join(flags)) = &cli.command { flags.plane } else { None };
    let planes =
        contest_of(&cli).and_then(|it| it.plane).into_iter().flatten().chain(battle_of(&cli).0.plane).chain(wished);
    if let Err(reason) = check_plane(planes.max().unwrap_or(1), &library.content) {
        return refuse(&reason);
    }
    finish(match &cli.command {
        None => with_threads(cli.play.machine.threads).and_then(|()| play(&cli.play, library)),
        Some(Task::Shot(flags)) => with_threads(flags.machine.threads).and_then(|()| pictures::shot(flags, library)),
        Some(Task::Bench(flags)) => {
            thread_pool(flags.machine.threads).and_then(|pool| pool.install(|| bench::run(flags, library)))
        }
        Some(Task::Soak(flags)) => soak::run(flags, library),
        #[cfg(feature = "net")]
        Some(Task::Serve(flags)) => with_threads(flags.machine.threads).and_then(|()| serve::run(flags, library)),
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
        Some(Task::Manual { folder }) => install::manual(folder),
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
    let battle = flags.battle.clone();
    let mut options = battle.options_for_play(&flags.picture, flags.view, library, seconds_since_1970())?;
    options.robots = flags.machine.robots.squadrons_in_real_time();
    options.robots.iter().try_for_each(|it| it.seats(&Battle::new(&options.setup)).map(drop))?;
    flags.record.iter().try_for_each(|it| output::check_recordable(it))?;
    let at_once = battle.skips_the_menu();
    let (mouse, window) =
        (flags.nomouse.then_some(Mouse::Off).or(flags.mouse), window_options(&flags.picture, battle.nosound));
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
    (window, picture): (&WindowFlags, &PictureFlags),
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
    Launch { career, network: platform::network(), flags, ..Launch::new(options, library.clone()) }
}

fn parse(words: impl IntoIterator<Item = OsString>) -> Result<Cli, clap::Error> {
    let mut program = unused::hide(Cli::command());
    program.build();
    let words = spelling::standardise(&program, words);
    let matches = program.try_get_matches_from_mut(words)?;
    let cli = Cli::from_arg_matches(&matches)?;
    if let Some(reason) = unused::find(&matches) {
        return Err(program.error(ErrorKind::ArgumentConflict, reason));
    }
    let (battle, machine) = battle_of(&cli);
    if let (Err(reason), None | Some(Task::Bench(_))) = (battle.check_audience(), &cli.command) {
        return Err(program.error(ErrorKind::ArgumentConflict, reason));
    }
    let is_unservable = battle.drone == Some(0) || battle.drone.max(battle.tank) > Some(MOST_UNITS);
    if is_unservable && matches!(cli.command, Some(Task::Serve(_))) {
        let limits = format!("a server has from 1 to {MOST_UNITS} for --drone, and up to {MOST_UNITS} for --tank");
        return Err(program.error(ErrorKind::ValueValidation, limits));
    }
    if machine.robots.robot.len() > MAX_ROBOTS {
        return Err(program.error(ErrorKind::TooManyValues, format!("the limit for --robot is {MAX_ROBOTS} robots")));
    }
    Ok(cli)
}

/// A command that has no battle gets the usual flags.
fn battle_of(cli: &Cli) -> (&BattleFlags, &MachineFlags) {
    match &cli.command {
        Some(Task::Soak(flags)) => (&flags.battle, &flags.machine),
        Some(Task::Shot(flags)) => (&flags.battle, &flags.machine),
        Some(Task::Bench(flags)) => (&flags.battle, &flags.machine),
        Some(Task::Serve(flags)) => (&flags.battle, &flags.machine),
        _ => (&cli.play.battle, &cli.play.machine),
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

fn refuse(reason: &str) -> u8 {
    fail(&format!("{reason} (see --help)"), BAD_ARGUMENTS)
}

fn fail(reason: &str, code: u8) -> u8 {
    output::warn([reason]);
    #[cfg(windows)]
    platform::windows::show_if_unheard(reason);
    code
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
