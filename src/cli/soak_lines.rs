//! Reading the lines of `soak --json`, as workers that were killed and shells that append may have left them.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::output::warn;
use crate::assets::text_file::decode;
use crate::lab::soak::SoakResult;

/// No more than this many damaged lines or runs of seeds are named. The rest are only counted.
pub const MOST_NAMED: usize = 20;
/// With this many damaged lines and no good one, the file is of some other kind.
const MOST_BEFORE_A_RESULT: usize = 100;
/// A real line is a few kilobytes.
const MAX_LINE_BYTES: u64 = 1 << 20;
/// How every result begins. Within a string, its quotes would be escaped.
const OPENING: &str = "{\"seed\":";

/// `take` gets each result. What is damaged is named, and counted in `damaged`.
pub fn read(path: &Path, damaged: &mut usize, mut take: impl FnMut(SoakResult) -> Result<()>) -> Result<()> {
    let (mut has_a_result, damaged_before) = (false, *damaged);
    read_pieces(path, |piece| match piece {
        Ok(result) => {
            has_a_result = true;
            take(result)
        }
        Err(fault) => {
            let may_be_a_soak = has_a_result || *damaged - damaged_before < MOST_BEFORE_A_RESULT;
            ensure!(may_be_a_soak, "{} is not the output of `soak --json`", path.display());
            *damaged += 1;
            warn((*damaged <= MOST_NAMED).then_some(fault));
            Ok(())
        }
    })
}

/// `take` gets each result, or what is wrong with a piece that is none, with its file and line.
fn read_pieces(path: &Path, mut take: impl FnMut(Result<SoakResult, String>) -> Result<()>) -> Result<()> {
    let name = path.display();
    let source: Box<dyn Read> = match path.to_str() {
        Some("-") => Box::new(io::stdin()),
        _ => Box::new(File::open(path).with_context(|| format!("cannot read {name}"))?),
    };
    // PowerShell's `>` writes UTF-16.
    let mut reader = BufReader::new(DecodeReaderBytesBuilder::new().build(source));
    let (mut bytes, mut has_a_result) = (Vec::new(), false);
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
        if length as u64 == MAX_LINE_BYTES {
            let fault = format!("{name}, line {number}: it is longer than the limit of 1 MB");
            // A crash can leave such a run of zeros in a sweep. Any other file is not read to its end.
            ensure!(has_a_result, fault);
            reader.skip_until(b'\n').with_context(|| format!("cannot read {name}"))?;
            take(Err(fault))?;
            continue;
        }
        // Joined files have a byte order mark where each one began.
        let text = decode(&bytes).replace(['\u{feff}', '\u{1a}'], "");
        for result in results_in(text.trim()) {
            has_a_result |= result.is_ok();
            take(result.map_err(|reason| format!("{name}, line {number}: {reason}")))?;
        }
    }
    Ok(())
}

/// A line that was cut has no line feed, so the next result may follow on it.
fn results_in(line: &str) -> Vec<Result<SoakResult, String>> {
    let mut starts: Vec<usize> = line.match_indices(OPENING).map(|it| it.0).filter(|&it| it > 0).collect();
    starts.insert(0, 0);
    starts.push(line.len());
    let mut results = Vec::new();
    for piece in starts.windows(2).map(|it| &line[it[0]..it[1]]) {
        let parsed = serde_json::Deserializer::from_str(piece).into_iter();
        results.extend(parsed.map(|it| it.map_err(|error| reason_for(&error, piece))));
    }
    results
}

/// The parser sees one line at a time, so its own line number would mislead.
fn reason_for(error: &serde_json::Error, piece: &str) -> String {
    let text = error.to_string();
    match text.rsplit_once(" at line ") {
        _ if piece.contains('\0') => "it is not text, or is UTF-16 without a byte order mark".to_owned(),
        _ if error.is_eof() => "it is cut short, or spread over several lines".to_owned(),
        reason => format!("it is not a line of `soak --json`: {}", reason.map_or(&*text, |it| it.0)),
    }
}
