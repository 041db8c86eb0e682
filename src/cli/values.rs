//! Reading the values of the flags that only commands have.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};

const MAX_SECONDS: f64 = 10_000_000.0;
const MAX_SEEDS: u64 = 1_000_000;
pub const MAX_THREADS: i64 = 256;

/// Parses the path of a second output. Standard output is refused, where it would be mixed up with the command's
/// results.
pub fn named_file() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| match super::output::is_standard_output(&path) {
        true => Err("that is standard output, which has the results: name another file"),
        false => Ok(path),
    })
}

pub fn seconds(text: &str) -> Result<f64, String> {
    let value = text.trim().parse().ok().filter(|value| (0.0..=MAX_SECONDS).contains(value));
    value.ok_or_else(|| format!("give a number of seconds from 0 to {MAX_SECONDS}"))
}

pub fn seeds(text: &str) -> Result<RangeInclusive<u64>, String> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    match (first.trim().parse::<u64>(), last.trim_start_matches('=').trim().parse::<u64>()) {
        (Ok(first), Ok(last)) if first > last => Err("the first seed is above the last".to_owned()),
        (Ok(first), Ok(last)) if last - first >= MAX_SEEDS => Err(format!("the limit is {MAX_SEEDS} seeds in one run")),
        (Ok(first), Ok(last)) => Ok(first..=last),
        _ => Err("give two whole numbers, like 1..20".to_owned()),
    }
}
