//! Reading the values of flags.

use clap::builder::{PossibleValuesParser, TypedValueParser};

pub fn between(low: f32, high: f32) -> impl Fn(&str) -> Result<f32, String> + Clone {
    move |text| {
        text.trim()
            .parse()
            .ok()
            .filter(|it| (low..=high).contains(it))
            .ok_or_else(|| format!("give a number from {low} to {high}"))
    }
}

pub fn one_of<T: Copy + Send + Sync>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(all.iter().map(move |&it| name(it)))
        .try_map(move |text| all.iter().copied().find(|&it| name(it).eq_ignore_ascii_case(&text)).ok_or("no such name"))
}
