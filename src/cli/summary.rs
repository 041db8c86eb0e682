//! Soak results as people read them.

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde::Serialize;

use crate::battle::Score;
use crate::lab::soak::SoakResult;
use crate::session::Conclusion;

/// Adds results up as they come, so a sweep of any length takes the same memory.
#[derive(Debug, Default, Serialize)]
pub struct Summary {
    pub runs: u64,
    pub sim_seconds: f64,
    pub violations: usize,
    #[serde(flatten)]
    total: Score,
    camps: BTreeMap<String, Score>,
    types: BTreeMap<String, Score>,
    wins: BTreeMap<String, u64>,
    destroyed: BTreeMap<String, u64>,
    missions: u64,
    missions_won: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    captures: Option<u64>,
    violated_seeds: Vec<u64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    robots: Vec<RobotSummary>,
}

#[derive(Debug, Default, Serialize)]
struct RobotSummary {
    name: String,
    wins: u64,
    money: i64,
    #[serde(flatten)]
    score: Score,
}

impl Summary {
    pub fn add(&mut self, result: &SoakResult) {
        self.runs += 1;
        self.sim_seconds += result.sim_seconds;
        self.violations += result.violations.len();
        self.total = [self.total, result.score].into_iter().sum();
        for (sums, scores) in [(&mut self.camps, &result.camps), (&mut self.types, &result.types)] {
            for (name, score) in scores {
                let sum = sums.entry(name.clone()).or_default();
                *sum = [*sum, *score].into_iter().sum();
            }
        }
        for (kind, &count) in &result.destroyed {
            let sum = self.destroyed.entry(kind.clone()).or_default();
            *sum = sum.saturating_add(count);
        }
        self.robots.resize_with(self.robots.len().max(result.robots.len()), Default::default);
        for (sum, robot) in self.robots.iter_mut().zip(&result.robots) {
            sum.name.clone_from(&robot.name);
            sum.wins += u64::from(robot.outcome == Conclusion::Won);
            sum.money = sum.money.saturating_add(robot.tally.money);
            sum.score = [sum.score, robot.tally.score].into_iter().sum();
        }
        if let Some(mission) = &result.mission {
            self.missions += 1;
            self.missions_won += u64::from(mission.won == Some(true));
        }
        if let Some(war) = &result.war {
            *self.captures.get_or_insert(0) += u64::from(war.captures);
        }
        if let Some(winner) = &result.winner {
            *self.wins.entry(winner.clone()).or_default() += 1;
        }
        if !result.violations.is_empty() {
            self.violated_seeds.push(result.seed);
        }
    }

    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let (total, lost) = (&self.total, self.total.losses.total());
        let runs = if self.runs == 1 { "run" } else { "runs" };
        writeln!(
            out,
            "{} {runs}, {:.0} simulated seconds ({:.1} h)",
            self.runs,
            self.sim_seconds,
            self.sim_seconds / 3600.0
        )?;
        writeln!(
            out,
            "Aircraft    {} flew, {} alive, {lost} lost ({})",
            total.aircraft,
            total.alive,
            share(lost, total.aircraft)
        )?;
        for (cause, count) in total.losses.by_cause() {
            writeln!(out, "  {cause:<12}{count:>8}{:>8}", share(count, lost))?;
        }
        writeln!(out, "Sorties     {} take-offs, {} landings", total.takeoffs, total.landings)?;
        let accuracy = share(total.hits, total.shots);
        writeln!(
            out,
            "Guns        {} shots, {} hits on aircraft ({accuracy}), {} of them on friends",
            total.shots, total.hits, total.friendly_hits
        )?;
        let (dropped, on_target) = (total.bombs_dropped, total.bombs_on_target);
        writeln!(out, "Bombs       {dropped} dropped, {on_target} on target ({})", share(on_target, dropped))?;
        if !self.destroyed.is_empty() {
            let counts: Vec<String> =
                self.destroyed.iter().map(|(kind, count)| format!("{} {count}", kind.escape_debug())).collect();
            writeln!(out, "Destroyed   {}", counts.join(", "))?;
        }
        if self.missions > 0 {
            writeln!(out, "Missions    {} won of {}", self.missions_won, self.missions)?;
        }
        if let Some(captures) = self.captures {
            writeln!(out, "Airfields   {captures} changed hands")?;
        }
        let wins_of = |camp| self.wins.get(camp).copied().unwrap_or(0);
        write_table(out, "Camp", self.camps.iter().map(|(name, score)| (name, score, Some(wins_of(name)))).collect())?;
        write_table(out, "Type", self.types.iter().map(|(name, score)| (name, score, None)).collect())?;
        write_table(out, "Robot", self.robots.iter().map(|it| (&it.name, &it.score, Some(it.wins))).collect())?;
        let seeds: Vec<String> = self.violated_seeds.iter().take(20).map(u64::to_string).collect();
        let more = if self.violated_seeds.len() > seeds.len() { " and more" } else { "" };
        match self.violations {
            0 => writeln!(out, "\nNo violations"),
            count => writeln!(out, "\nViolations: {count}, with seeds {}{more}", seeds.join(", ")),
        }
    }
}

/// A row has a name, a score and maybe wins.
fn write_table(out: &mut impl Write, title: &str, rows: Vec<(&String, &Score, Option<u64>)>) -> io::Result<()> {
    let Some(first) = rows.first() else { return Ok(()) };
    let last = if first.2.is_some() { "     Wins" } else { "" };
    writeln!(out, "\n{title:<16}{:>9}{:>9}{:>9}{:>9}{:>9}{last}", "Flew", "Alive", "Kills", "Lost", "Accuracy")?;
    for (name, score, wins) in rows.into_iter().filter(|it| it.1.aircraft > 0) {
        let won = wins.map(|it| format!("{it:>9}")).unwrap_or_default();
        let (name, accuracy) = (name.escape_debug().to_string(), share(score.hits, score.shots));
        writeln!(
            out,
            "{name:<16}{:>9}{:>9}{:>9}{:>9}{accuracy:>9}{won}",
            score.aircraft,
            score.alive,
            score.kills,
            score.losses.total()
        )?;
    }
    Ok(())
}

pub fn share(part: u64, whole: u64) -> String {
    if whole == 0 { "-".to_owned() } else { format!("{:.1}%", 100.0 * part as f64 / whole as f64) }
}
