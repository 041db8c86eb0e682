//! `fachoda compare`: whether a change made a difference, from two soaks of the same seeds.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use serde::Serialize;

use super::output::warn;
use super::report::Recipe;
use super::soak_lines::{self, MOST_NAMED};
use crate::lab::comparison::{Metric, Sample};

#[derive(Debug, Args)]
pub struct CompareFlags {
    /// The output of `soak --json` before the change; - is standard input
    #[arg(value_name = "A.jsonl")]
    first: PathBuf,
    /// The same seeds after it
    #[arg(value_name = "B.jsonl")]
    second: PathBuf,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Comparison {
    pairs: usize,
    metrics: Vec<Metric>,
    a: Side,
    b: Side,
}

#[derive(Serialize)]
struct Side {
    #[serde(flatten)]
    recipe: Recipe,
    /// These runs of seeds are not in the other.
    unpaired_seeds: Vec<String>,
}

pub fn run(flags: &CompareFlags) -> Result<()> {
    let (mut damaged, [first, second]) = (0, [&flags.first, &flags.second].map(|it| it.display()));
    let (a, b) = (gather(&flags.first, &mut damaged)?, gather(&flags.second, &mut damaged)?);
    let ((paired, only_in_a), (_, only_in_b)) = (a.1.seeds_against(&b.1), b.1.seeds_against(&a.1));
    let unpaired = [(&first, runs_of(&only_in_a)), (&second, runs_of(&only_in_b))];
    let mismatch = unpaired.iter().filter(|it| !it.1.is_empty()).map(|(file, runs)| {
        let more = if runs.len() > MOST_NAMED { " and more" } else { "" };
        format!("only {file} has {}{more}", runs[..runs.len().min(MOST_NAMED)].join(", "))
    });
    let mismatch = mismatch.collect::<Vec<_>>().join(", and ");
    ensure!(!paired.is_empty(), "the seeds do not match, and none can be paired: {mismatch}");
    warn((!mismatch.is_empty()).then(|| format!("warning: the seeds do not match, so some are left out: {mismatch}")));
    let [(_, only_in_a), (_, only_in_b)] = unpaired;
    let comparison = Comparison {
        pairs: paired.len(),
        metrics: a.1.compare(&b.1),
        a: Side { recipe: a.0, unpaired_seeds: only_in_a },
        b: Side { recipe: b.0, unpaired_seeds: only_in_b },
    };
    let mut out = io::stdout().lock();
    let printed =
        if flags.json { writeln!(out, "{}", serde_json::to_string(&comparison)?) } else { comparison.write(&mut out) };
    ensure!(damaged == 0, "damaged lines left out: {damaged}");
    Ok(printed?)
}

fn gather(path: &Path, damaged: &mut usize) -> Result<(Recipe, Sample)> {
    let mut forfeits = 0;
    let (name, mut first, mut sample, mut hashes) = (path.display(), None, Sample::default(), BTreeMap::new());
    soak_lines::read(path, damaged, |result| {
        let (recipe, seed) = (Recipe::of(&result), result.seed);
        let first = first.get_or_insert_with(|| recipe.clone());
        ensure!(*first == recipe, "{name} holds more than one soak: `{}` and `{}`", first.heading(), recipe.heading());
        let hash = hashes.entry(seed).or_insert_with(|| result.state_hash.clone());
        ensure!(*hash == result.state_hash, "{name} holds two different results for seed {seed}");
        forfeits += result.robots.iter().filter(|it| it.forfeited).count();
        sample.add(&result);
        Ok(())
    })?;
    warn(
        (forfeits > 0)
            .then(|| format!("warning: robots forfeited in {name}, which lowers their counts: {forfeits} in all")),
    );
    Ok((first.with_context(|| format!("{name} holds no results: write them with `fachoda soak --json`"))?, sample))
}

/// `seeds` are in order.
fn runs_of(seeds: &[u64]) -> Vec<String> {
    let spell = |run: &[u64]| if let [first, .., last] = run { format!("{first}..{last}") } else { run[0].to_string() };
    seeds.chunk_by(|a, b| a + 1 == *b).map(spell).collect()
}

impl Comparison {
    fn write(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "A: {}\nB: {}", self.a.recipe.heading(), self.b.recipe.heading())?;
        let shown = self
            .metrics
            .iter()
            .filter(|it| it.a != 0.0 || it.b != 0.0 || it.name.ends_with(".won") && !it.name.starts_with("camps."));
        let shown: Vec<_> = shown.map(|it| (it.name.escape_debug().to_string(), it)).collect();
        let title = format!("Means of {} {}", self.pairs, if self.pairs == 1 { "pair" } else { "pairs" });
        let width = shown.iter().map(|it| it.0.chars().count()).fold(title.len(), usize::max);
        writeln!(out, "\n{title:<width$} {:>11} {:>11} {:>11}   95% interval", "A", "B", "B - A")?;
        for (name, it) in shown {
            let interval = it.low.zip(it.high).map_or("-".to_owned(), |(low, high)| format!("{low:+.2} to {high:+.2}"));
            let mark = if it.is_clear() { " *" } else { "" };
            writeln!(out, "{name:<width$} {:>11.2} {:>11.2} {:>+11.2}   {interval}{mark}", it.a, it.b, it.difference)?;
        }
        writeln!(out, "\n* The interval leaves out zero. Chance alone does that to one in twenty.")
    }
}
