//! `fachoda report`: one summary of many `soak --json` outputs.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::summary::Summary;
use crate::game::soak::SoakResult;

/// A real line is a few kilobytes.
const MAX_LINE_BYTES: u64 = 1 << 20;

pub fn run(files: &[PathBuf]) -> Result<()> {
    let (mut summary, mut seen, mut repeats) = (Summary::default(), BTreeSet::new(), 0);
    for path in files {
        let before = summary.runs + repeats;
        read_results(path, |result| {
            if seen.insert((result.seed, result.state_hash.clone())) {
                summary.add(&result);
            } else {
                repeats += 1;
            }
        })?;
        if summary.runs + repeats == before {
            writeln!(io::stderr(), "fachoda: warning: {} holds no results", path.display())?;
        }
    }
    ensure!(summary.runs > 0, "nothing to report: write results with `fachoda soak --json`");
    if repeats > 0 {
        writeln!(io::stderr(), "fachoda: warning: left out {repeats} results with the same seed and hash as another")?;
    }
    summary.write(&mut io::stdout())?;
    ensure!(summary.violations == 0, "violations found: {}", summary.violations);
    Ok(())
}

fn read_results(path: &Path, mut take: impl FnMut(SoakResult)) -> Result<()> {
    let name = path.display();
    let source: Box<dyn Read> = match path.to_str() {
        Some("-") => Box::new(io::stdin()),
        _ => Box::new(File::open(path).with_context(|| format!("cannot read {name}"))?),
    };
    // PowerShell's `>` writes UTF-16.
    let mut reader = BufReader::new(DecodeReaderBytesBuilder::new().build(source));
    let mut bytes = Vec::new();
    for number in 1_u64.. {
        bytes.clear();
        let length = reader
            .by_ref()
            .take(MAX_LINE_BYTES)
            .read_until(b'\n', &mut bytes)
            .with_context(|| format!("cannot read {name}"))?;
        if length == 0 {
            break;
        }
        ensure!((length as u64) < MAX_LINE_BYTES, "{name}, line {number}: longer than the limit of 1 MB");
        ensure!(!bytes.contains(&0), "{name}, line {number}: not text, or UTF-16 without a byte order mark");
        // Joined files have a byte order mark where each one began.
        let text = String::from_utf8_lossy(&bytes).replace('\u{feff}', "");
        for result in
            serde_json::Deserializer::from_str(text.trim_matches(|it: char| it.is_whitespace() || it == '\u{1a}'))
                .into_iter()
        {
            take(result.map_err(|error| {
                anyhow!("{name}, line {number}: not a line of `soak --json`: {}", without_place(&error))
            })?);
        }
    }
    Ok(())
}

/// The parser sees one line at a time, so its own line number would mislead.
fn without_place(error: &serde_json::Error) -> String {
    let text = error.to_string();
    let reason = text.rsplit_once(" at line ").map_or(&*text, |(reason, _)| reason);
    if error.is_eof() { "it is cut short, or spread over several lines".to_owned() } else { reason.to_owned() }
}
