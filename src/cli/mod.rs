//! The command line: arguments in, results on standard output, one line on standard error for a fault.

mod args;
mod report;
mod soak;
mod spelling;
mod summary;
mod trials;

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::{CommandFactory, Parser};
use indicatif::{ProgressBar, ProgressStyle};

use args::{Cli, Task};

const BAD_ARGUMENTS: u8 = 2;

pub fn main() -> ExitCode {
    let cli = match parse(std::env::args_os().skip(1)) {
        Ok(cli) => cli,
        Err(error) if error.use_stderr() => return fail(&one_line(&error), ExitCode::from(BAD_ARGUMENTS)),
        Err(help) => return finish(help.print().map_err(Into::into)),
    };
    finish(match &cli.command {
        None => Ok(()),
        Some(Task::Soak(flags)) => soak::run(flags),
        Some(Task::Report { files }) => report::run(files),
        Some(Task::Duel(flags)) => trials::duel(flags),
        Some(Task::Envelope { json }) => trials::envelope(*json),
    })
}

fn parse(words: impl IntoIterator<Item = OsString>) -> Result<Cli, clap::Error> {
    let mut program = Cli::command();
    program.build();
    Cli::try_parse_from(spelling::standardise(&program, words))
}

fn finish(result: Result<()>) -> ExitCode {
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if error.downcast_ref::<io::Error>().is_some_and(|it| it.kind() == io::ErrorKind::BrokenPipe) => ExitCode::SUCCESS,
        Err(error) => fail(&format!("{error:#}"), ExitCode::FAILURE),
    }
}

fn fail(reason: &str, code: ExitCode) -> ExitCode {
    // With standard error closed too, the exit code is all that is left to say it with.
    let _ = writeln!(io::stderr(), "fachoda: {reason}");
    code
}

/// Clap's reason and its tips, without the usage that follows them.
fn one_line(error: &clap::Error) -> String {
    let text = error.render().to_string();
    let lines = text.lines().map(str::trim).take_while(|line| !line.starts_with("Usage:") && !line.starts_with("For more"));
    let parts: Vec<String> = lines.filter(|line| !line.is_empty()).map(|line| line.replacen("tip:", "-", 1)).collect();
    format!("{} (see --help)", parts.join(" ").trim_start_matches("error: "))
}

fn thread_pool(threads: Option<u16>) -> Result<rayon::ThreadPool> {
    rayon::ThreadPoolBuilder::new().num_threads(threads.map_or(0, usize::from)).build().context("cannot start threads")
}

/// It shows only on a terminal.
fn progress_bar(length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%, {eta} left");
    ProgressBar::new(length).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}
