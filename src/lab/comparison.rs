//! Two soaks, paired by seed.
//!
//! A seed decides the land and the deployment, and so much of a result. Taking the difference seed by seed cancels that,
//! and Student's t over the differences gives the interval.

use std::collections::BTreeMap;

use distrs::StudentsT;
use serde::Serialize;

use super::soak::SoakResult;
use crate::battle::Score;
use crate::session::Conclusion;
use crate::sim::TargetKind;

/// The figures of one soak: a row for each seed, and a column for each metric.
#[derive(Default)]
pub struct Sample {
    columns: Vec<String>,
    rows: BTreeMap<u64, Vec<f64>>,
}

/// `a` and `b` are means over the pairs, and the difference is `b - a`. A single pair has no interval.
#[derive(Debug, PartialEq, Serialize)]
pub struct Metric {
    pub name: String,
    pub a: f64,
    pub b: f64,
    pub difference: f64,
    pub low: Option<f64>,
    pub high: Option<f64>,
}

impl Sample {
    pub fn add(&mut self, result: &SoakResult) {
        let mut row = Vec::with_capacity(self.columns.len());
        for (place, (name, value)) in figures_of(result).into_iter().enumerate() {
            // The results of one soak all have the same figures in the same order, unless they were edited.
            let known = if self.columns.get(place) == Some(&name) { Some(place) } else { self.column(&name) };
            let column = known.unwrap_or(self.columns.len());
            self.columns.extend(known.is_none().then_some(name));
            row.resize(row.len().max(column + 1), 0.0);
            row[column] = value;
        }
        self.rows.insert(result.seed, row);
    }

    fn column(&self, name: &str) -> Option<usize> {
        self.columns.iter().position(|it| it == name)
    }

    /// Lists in order the seeds that the other has too, and those that it lacks.
    pub fn seeds_against(&self, other: &Self) -> (Vec<u64>, Vec<u64>) {
        self.rows.keys().partition(|it| other.rows.contains_key(it))
    }

    /// Gives every metric that both have, over the seeds that both have.
    pub fn compare(&self, other: &Self) -> Vec<Metric> {
        let pairs: Vec<_> = self.rows.iter().filter_map(|(seed, row)| Some([row, other.rows.get(seed)?])).collect();
        let metric = |(ours, name): (usize, &String)| {
            let columns = [ours, other.column(name)?];
            let values = |rows: &[&Vec<f64>; 2]| [0, 1].map(|it| rows[it].get(columns[it]).copied().unwrap_or(0.0));
            Some(Metric::of(name, &pairs.iter().map(values).collect::<Vec<_>>()))
        };
        self.columns.iter().enumerate().filter_map(metric).collect()
    }
}

impl Metric {
    fn of(name: &str, pairs: &[[f64; 2]]) -> Self {
        let count = pairs.len() as f64;
        let [a, b] = [0, 1].map(|side| pairs.iter().map(|it| it[side]).sum::<f64>() / count);
        let difference = b - a;
        let squares: f64 = pairs.iter().map(|[a, b]| b - a - difference).map(|it| it * it).sum();
        let error = (squares / (count - 1.0) / count).sqrt();
        let margin = (pairs.len() > 1).then(|| StudentsT::ppf(0.975, count - 1.0) * error);
        let [low, high] = [-1.0, 1.0].map(|side| margin.map(|it| difference + side * it));
        Self { name: name.to_owned(), a, b, difference, low, high }
    }

    /// Whether the interval leaves out zero.
    pub fn is_clear(&self) -> bool {
        self.low.is_some_and(|it| it > 0.0) || self.high.is_some_and(|it| it < 0.0)
    }
}

/// The names are paths in a line of `soak --json`. Robots go by their number, so that two scripts can be compared.
fn figures_of(result: &SoakResult) -> Vec<(String, f64)> {
    let counts = |score: Score| score.by_name().chain([("losses", score.losses.total())]);
    let mut figures = Vec::new();
    for (number, robot) in (1..).zip(&result.robots) {
        let verdicts = [("won", (robot.outcome == Conclusion::Won).into()), ("forfeited", robot.forfeited.into())];
        let counts = verdicts.into_iter().chain(counts(robot.tally.score)).map(|it| (it.0, it.1 as f64));
        let all = counts.chain([("money", robot.tally.money as f64)]);
        figures.extend(all.map(|(name, value)| (format!("robots.{number}.{name}"), value)));
    }
    figures.extend([("sim_seconds".into(), result.sim_seconds), ("aircraft_seconds".into(), result.aircraft_seconds)]);
    let mut add = |prefix: &str, name: &str, count: u64| figures.push((format!("{prefix}{name}"), count as f64));
    let others = [("bounties_paid", result.bounties_paid), ("violations", result.violations.len() as u64)];
    for (name, count) in counts(result.score).chain(others) {
        add("", name, count);
    }
    for kind in TargetKind::ALL {
        add("destroyed.", kind.name(), result.destroyed.get(kind.name()).copied().unwrap_or(0));
    }
    if let Some(mission) = &result.mission {
        add("mission.", "won", (mission.won == Some(true)).into());
        add("mission.", "objectives_done", mission.objectives_done as u64);
    }
    if let Some(war) = &result.war {
        add("war.", "captures", war.captures.into());
        for (camp, &count) in &war.airfields {
            add("war.airfields.", camp, count as u64);
        }
    }
    for (group, scores) in [("camps", &result.camps), ("types", &result.types)] {
        for (name, score) in scores {
            let prefix = format!("{group}.{name}.");
            if group == "camps" {
                add(&prefix, "won", (result.winner.as_ref() == Some(name)).into());
            }
            add(&prefix, "kills", score.kills);
            add(&prefix, "losses", score.losses.total());
        }
    }
    figures
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::{Stream, bell, random_stream};

    #[test]
    fn the_interval_is_that_of_students_own_example() {
        // These are the hours of sleep that ten patients gained with two drugs, from his paper of 1908.
        let first = [0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0.0, 2.0];
        let second = [1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4];
        let metric = Metric::of("sleep", &std::array::from_fn::<_, 10, _>(|it| [first[it], second[it]]));
        let found = [metric.difference, metric.low.unwrap(), metric.high.unwrap()];
        assert_eq!(found.map(|it| (1000.0 * it).round()), [1580.0, 700.0, 2460.0]);
        assert_eq!(Metric::of("one", &[[1.0, 2.0]]).low, None);
    }

    #[test]
    fn the_interval_holds_the_true_difference_95_times_in_100_however_much_the_seeds_differ() {
        let mut random = random_stream(1, Stream::Episodes);
        let mut holds = || {
            let pairs = [(); 4].map(|()| {
                let luck = 100.0 * bell(&mut random);
                [0.0, 3.0].map(|gain| f64::from(luck + gain + bell(&mut random)))
            });
            let metric = Metric::of("kills", &pairs);
            (metric.low.unwrap()..metric.high.unwrap()).contains(&3.0)
        };
        let held = (0..2000).filter(|_| holds()).count();
        assert!((1860..1940).contains(&held), "{held}");
    }

    #[test]
    fn every_count_is_named_as_in_json() {
        let counts = r#"{"aircraft":1,"alive":2,"takeoffs":3,"landings":4,"shots":5,"hits":6,"bombs_dropped":7,
            "bombs_on_target":8,"kills":9,"friendly_hits":10,
            "losses":{"shot_down":11,"ground_fire":12,"collision":13,"crashed":14,"out_of_fuel":15}}"#;
        let json: serde_json::Value = serde_json::from_str(counts).unwrap();
        for (name, count) in serde_json::from_str::<Score>(counts).unwrap().by_name() {
            assert_eq!(json.pointer(&format!("/{}", name.replace('.', "/"))), Some(&count.into()), "{name}");
        }
    }
}
