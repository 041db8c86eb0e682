//! Conditions on counters: `bombers.alive == 0 and wave >= 2`.

use serde::Serialize;

use super::{CounterId, ForceId};
use crate::assets::document::{plain, suggestion};

/// Any of these lists, each of which needs all its comparisons.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Condition(pub Vec<Vec<(Value, Comparison, Value)>>);

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Comparison {
    Equal,
    Unequal,
    AtMost,
    AtLeast,
    Less,
    More,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Value {
    Number(f32),
    Counter(CounterId),
    Alive(ForceId),
    Lost(ForceId),
    Bombs(ForceId),
    Gauge(Gauge),
}

/// The counters that every mission has.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Gauge {
    Time,
    Objective,
    ObjectiveTime,
    Height,
    Speed,
    Throttle,
    Gear,
    Flaps,
    Rounds,
    Damage,
    Flying,
    Pitch,
    Bank,
    Load,
    Spin,
    Fuel,
    Kills,
    Targets,
    Shots,
    Accuracy,
    Sink,
}

const GAUGES: [(&str, Gauge); 21] = [
    ("time", Gauge::Time),
    ("objective", Gauge::Objective),
    ("objective.time", Gauge::ObjectiveTime),
    ("player.height", Gauge::Height),
    ("player.speed", Gauge::Speed),
    ("player.throttle", Gauge::Throttle),
    ("player.gear", Gauge::Gear),
    ("player.flaps", Gauge::Flaps),
    ("player.rounds", Gauge::Rounds),
    ("player.damage", Gauge::Damage),
    ("player.flying", Gauge::Flying),
    ("player.pitch", Gauge::Pitch),
    ("player.bank", Gauge::Bank),
    ("player.g", Gauge::Load),
    ("player.spin", Gauge::Spin),
    ("player.fuel", Gauge::Fuel),
    ("player.kills", Gauge::Kills),
    ("player.targets", Gauge::Targets),
    ("player.shots", Gauge::Shots),
    ("player.accuracy", Gauge::Accuracy),
    ("player.sink", Gauge::Sink),
];

/// The longer come first, so that `<=` is not read as `<`.
const SIGNS: [(&str, Comparison); 7] = [
    ("==", Comparison::Equal),
    ("!=", Comparison::Unequal),
    ("<=", Comparison::AtMost),
    (">=", Comparison::AtLeast),
    ("<", Comparison::Less),
    (">", Comparison::More),
    ("=", Comparison::Equal),
];

/// Every name that a condition may use.
pub fn vocabulary(counters: &[&str], forces: &[&str]) -> Vec<(String, Value)> {
    let gauges = GAUGES.map(|(name, gauge)| (name.to_owned(), Value::Gauge(gauge)));
    let counted = forces.iter().enumerate().flat_map(|(index, name)| {
        let force = ForceId(index);
        [("alive", Value::Alive(force)), ("lost", Value::Lost(force)), ("bombs", Value::Bombs(force))]
            .map(|(what, value)| (format!("{name}.{what}"), value))
    });
    let own = counters.iter().enumerate().map(|(index, name)| (name.to_string(), Value::Counter(CounterId(index))));
    gauges.into_iter().chain(counted).chain(own).map(|(name, value)| (plain(&name), value)).collect()
}

impl Condition {
    pub fn parse(text: &str, vocabulary: &[(String, Value)]) -> Result<Self, String> {
        let value = |word: &str| match word.trim().parse::<f32>() {
            Ok(number) if number.is_finite() => Ok(Value::Number(number)),
            _ => {
                let (wanted, names) = (plain(word), vocabulary.iter().map(|it| it.0.as_str()));
                let found = vocabulary.iter().find(|it| it.0 == wanted).map(|it| it.1);
                found.ok_or_else(|| format!("there is no counter named \"{}\"{}", word.trim(), suggestion(word, names)))
            }
        };
        let comparison = |part: &str| {
            let split = SIGNS.iter().find_map(|&(sign, comparison)| Some((part.split_once(sign)?, comparison)));
            let ((left, right), comparison) =
                split.ok_or_else(|| format!("\"{part}\" compares nothing: write it like \"time > 30\""))?;
            Ok((value(left)?, comparison, value(right)?))
        };
        let spaced = text.to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ");
        spaced
            .split(" or ")
            .map(|all| all.split(" and ").map(comparison).collect())
            .collect::<Result<_, String>>()
            .map(Self)
    }

    pub fn holds(&self, read: impl Fn(Value) -> f32) -> bool {
        let is_true = |&(left, comparison, right): &(Value, Comparison, Value)| {
            let (left, right) = (read(left), read(right));
            match comparison {
                Comparison::Equal => left == right,
                Comparison::Unequal => left != right,
                Comparison::AtMost => left <= right,
                Comparison::AtLeast => left >= right,
                Comparison::Less => left < right,
                Comparison::More => left > right,
            }
        };
        self.0.iter().any(|all| all.iter().all(is_true))
    }
}
