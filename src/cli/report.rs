//! `fachoda report`: many `soak --json` outputs, as one summary for each set of flags.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use serde::Serialize;

use super::output::warn;
use super::soak_lines::{self, MOST_NAMED};
use super::summary::Summary;
use super::values::seeds;
use crate::assets::text_file::printable;
use crate::lab::soak::SoakResult;

#[derive(Debug, Args)]
pub struct ReportFlags {
    /// Files of JSON lines; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The seeds that each set of flags should have: any that is missing makes the exit code 1
    #[arg(long, value_name = "A..B", value_parser = seeds)]
    seeds: Option<RangeInclusive<u64>>,
    /// Print one JSON line for each set of flags
    #[arg(long)]
    json: bool,
}

/// What makes two runs alike, but for their seeds.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Recipe {
    flags: Option<String>,
    version: Option<String>,
    /// Where the flags were not recorded, it is the one thing that a result tells of them.
    #[serde(skip)]
    mission: Option<String>,
}

#[derive(Default)]
struct Sweep {
    summary: Summary,
    /// Each seed comes with its state's hash.
    seeds: BTreeSet<(u64, String)>,
}

#[derive(Serialize)]
struct JsonLine<'a> {
    #[serde(flatten)]
    recipe: &'a Recipe,
    missing_seeds: Vec<String>,
    #[serde(flatten)]
    summary: &'a Summary,
}

impl Recipe {
    pub fn of(result: &SoakResult) -> Self {
        let mission = result.mission.as_ref().filter(|_| result.flags.is_none()).map(|it| it.name.clone());
        Self { flags: result.flags.clone(), version: result.version.clone(), mission }
    }

    pub fn heading(&self) -> String {
        let heading = match (&self.flags, &self.mission) {
            (Some(flags), _) => format!("{flags}  (Fachoda {})", self.version.as_deref().unwrap_or("?")),
            (None, Some(mission)) => format!("--mission {mission}, with flags that were not recorded"),
            (None, None) => "Flags that were not recorded".to_owned(),
        };
        printable(&heading, 1000).replace('\n', " ")
    }
}

impl Sweep {
    fn numbers(&self) -> impl DoubleEndedIterator<Item = u64> {
        self.seeds.iter().map(|it| it.0)
    }

    /// Among the `wanted` seeds, or else between the first and the last.
    fn gaps(&self, wanted: Option<&RangeInclusive<u64>>) -> Vec<String> {
        let found = self.numbers().next().unwrap_or(0)..=self.numbers().next_back().unwrap_or(0);
        let range = wanted.unwrap_or(&found);
        let (mut gaps, mut next) = (Vec::new(), u128::from(*range.start()));
        let present = self.numbers().filter(|it| range.contains(it)).map(u128::from);
        for seed in present.chain([u128::from(*range.end()) + 1]) {
            match seed.saturating_sub(next) {
                0 => {}
                1 => gaps.push(next.to_string()),
                _ => gaps.push(format!("{next}..{}", seed - 1)),
            }
            next = seed + 1;
        }
        gaps
    }

    /// The first seed that came out in two ways.
    fn disagreement(&self) -> Option<u64> {
        self.numbers().zip(self.numbers().skip(1)).find(|it| it.0 == it.1).map(|it| it.0)
    }
}

pub fn run(flags: &ReportFlags) -> Result<()> {
    let (sweeps, damaged) = gather(&flags.files)?;
    let printed = print(&sweeps, flags);
    let violations: usize = sweeps.values().map(|it| it.summary.violations).sum();
    ensure!(violations == 0, "violations found: {violations}");
    match &flags.seeds {
        // A damaged line whose seed was flown again has cost nothing.
        Some(wanted) => ensure!(sweeps.values().all(|it| it.gaps(Some(wanted)).is_empty()), "seeds are missing"),
        None => ensure!(damaged == 0, "damaged lines left out: {damaged}"),
    }
    Ok(printed?)
}

/// Also returns the count of damaged lines.
fn gather(files: &[PathBuf]) -> Result<(BTreeMap<Recipe, Sweep>, usize)> {
    let (mut sweeps, mut damaged, mut repeats) = (BTreeMap::<Recipe, Sweep>::new(), 0, 0);
    for path in files {
        let mut good = 0;
        soak_lines::read(path, &mut damaged, |result| {
            good += 1;
            let sweep = sweeps.entry(Recipe::of(&result)).or_default();
            if sweep.seeds.insert((result.seed, result.state_hash.clone())) {
                sweep.summary.add(&result);
            } else {
                repeats += 1;
            }
            Ok(())
        })?;
        warn((good == 0).then(|| format!("warning: {} holds no results", path.display())));
    }
    ensure!(!sweeps.is_empty(), "nothing to report: write results with `fachoda soak --json`");
    warn((repeats > 0).then(|| format!("warning: left out {repeats} results with the same seed and hash as another")));
    for (recipe, sweep) in &sweeps {
        let heading = recipe.heading();
        warn(
            sweep
                .disagreement()
                .map(|it| format!("warning: seed {it} has two results, so unlike runs are merged in: {heading}")),
        );
    }
    Ok((sweeps, damaged))
}

fn print(sweeps: &BTreeMap<Recipe, Sweep>, flags: &ReportFlags) -> io::Result<()> {
    let mut out = io::stdout().lock();
    for (number, (recipe, sweep)) in sweeps.iter().enumerate() {
        let gaps = sweep.gaps(flags.seeds.as_ref());
        if flags.json {
            let line = JsonLine { recipe, missing_seeds: gaps, summary: &sweep.summary };
            writeln!(out, "{}", serde_json::to_string(&line)?)?;
            continue;
        }
        if sweeps.len() > 1 {
            writeln!(out, "{}== {}", if number > 0 { "\n" } else { "" }, recipe.heading())?;
        }
        sweep.summary.write(&mut out)?;
        if !gaps.is_empty() {
            let more = gaps.len().saturating_sub(MOST_NAMED);
            let more = if more > 0 { format!(" and {more} more gaps") } else { String::new() };
            writeln!(out, "Missing seeds: {}{more}", gaps[..gaps.len().min(MOST_NAMED)].join(", "))?;
        }
    }
    Ok(())
}
