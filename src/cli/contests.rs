//! `fachoda duel` and `fachoda tournament`.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use rayon::prelude::*;
use serde::Serialize;

use super::contest_flags::{ContestFlags, DuelFlags, TournamentFlags};
use super::output::{check_recordable, tell};
use super::recordings::recorded;
use super::summary::share;
use super::typed::{data_flag, format_flags, quoted, rule_flags};
use super::window_flags::window_options;
use super::{progress_bar, thread_pool, with_threads};
use crate::app::gameplay::Options;
use crate::app::{Launch, Library};
use crate::assets::{Content, TimeOfDay};
use crate::sim::BareLand;

use crate::battle::duel::{Entrant, Round};
use crate::formats::numbered_after;
use crate::lab::duel::{self, Verdict};
use crate::lab::ratings::{Rating, rate};
use crate::platform;
use crate::robot::RobotOptions;
use crate::session::{Forfeit, Squadrons};
use crate::terrain::Terrain;

#[derive(Serialize)]
struct DuelResult {
    entrants: [String; 2],
    rounds: usize,
    wins: [usize; 2],
    draws: usize,
    forfeits: [usize; 2],
    #[serde(skip_serializing_if = "Vec::is_empty")]
    list: Vec<RoundResult>,
}

#[derive(Serialize)]
struct RoundResult {
    round: u32,
    aircraft: String,
    seconds: f64,
    height_span_m: f32,
    winner: Option<usize>,
    forfeits: [Option<Forfeit>; 2],
    replay: String,
}

#[derive(Serialize)]
struct Standing {
    entrant: String,
    #[serde(flatten)]
    rating: Rating,
    wins: usize,
    draws: usize,
    losses: usize,
    forfeits: usize,
}

#[derive(Serialize)]
struct TournamentResult {
    standings: Vec<Standing>,
    duels: Vec<DuelResult>,
}

fn replay_command(entrants: &[Entrant; 2], content: &Content, flags: &ContestFlags, round: u32) -> String {
    let [first, second] = entrants.each_ref().map(|it| quoted(&it.to_string()));
    format!(
        "fachoda duel {first} {second} --seed {}{}{}{}{} --round {round}",
        flags.seed,
        format_flags(&flags.format(content)),
        rule_flags(flags.rules.realism, flags.rules.sensing),
        flags.timeout.typed(),
        data_flag(content)
    )
}

/// Flies the rounds `numbers` for every pair.
fn fight(
    library: &Library,
    pairs: &[[Entrant; 2]],
    numbers: &[u32],
    flags: &ContestFlags,
    (echoes, must_fight): (bool, bool),
    (record, time): (Option<&Path>, Option<TimeOfDay>),
) -> Result<Vec<DuelResult>> {
    let (land, bar) = (BareLand::of(Terrain::generate(flags.seed)), progress_bar((pairs.len() * numbers.len()) as u64));
    let options = RobotOptions { timeout: flags.timeout.robot_timeout, lockstep: true, echoes };
    let fly = |entrants: &[Entrant; 2], number: u32| {
        let round = Round { entrants: entrants.clone(), number, format: flags.format(&library.content) };
        let path =
            record.map(|it| if numbers.len() > 1 { numbered_after(it, u64::from(number) + 1) } else { it.to_owned() });
        let setup = flags.setup(&round, &library.content);
        let mut session = duel::stage(&setup, &round, &land, Arc::new(options))?;
        let Verdict { winner, seconds, height_span_m, forfeits } =
            recorded(path, time, &mut session, |session| duel::fight(&round, session, must_fight))?;
        bar.inc(1);
        let [first, second] = [0, 1].map(|it| &round.airframe(it, &library.content).spec.stem);
        let replay =
            if flags.list { replay_command(entrants, &library.content, flags, number + 1) } else { String::new() };
        Ok(RoundResult {
            round: number + 1,
            aircraft: if first == second { first.clone() } else { format!("{first} against {second}") },
            height_span_m: height_span_m.round(),
            seconds,
            winner,
            forfeits,
            replay,
        })
    };
    let fly_all = |entrants| numbers.par_iter().map(|&number| fly(entrants, number)).collect();
    let lists: Vec<Vec<RoundResult>> =
        thread_pool(flags.threads)?.install(|| pairs.par_iter().map(fly_all).collect::<Result<_>>())?;
    bar.finish_and_clear();
    let mut reported = BTreeSet::new();
    for (entrants, round) in pairs.iter().zip(&lists).flat_map(|(pair, list)| list.iter().map(move |it| (pair, it))) {
        for forfeit in round.forfeits.iter().flatten().filter(|it| reported.insert(it.robot.clone())) {
            let again = replay_command(entrants, &library.content, flags, round.round);
            tell(format_args!("In round {}, {forfeit}\nTo see it again: {again}", round.round));
        }
    }
    let result = |(entrants, list): (&[Entrant; 2], Vec<RoundResult>)| {
        let won_by = |winner| list.iter().filter(|it| it.winner == winner).count();
        DuelResult {
            entrants: entrants.each_ref().map(Entrant::to_string),
            rounds: list.len(),
            wins: [0, 1].map(|it| won_by(Some(it))),
            draws: won_by(None),
            forfeits: [0, 1].map(|side| list.iter().filter(|it| it.forfeits[side].is_some()).count()),
            list: if flags.list { list } else { Vec::new() },
        }
    };
    Ok(pairs.iter().zip(lists).map(result).collect())
}

impl DuelResult {
    fn write_list(&self, out: &mut impl Write) -> io::Result<()> {
        self.list.iter().try_for_each(|it| {
            let verdict = it.winner.map_or("a draw".to_owned(), |side| format!("won by {}", self.entrants[side]));
            let how = if it.forfeits.iter().any(Option::is_some) { ", by a forfeit" } else { "" };
            writeln!(out, "Round {}, {}, {:.0} s: {verdict}{how}\n  {}", it.round, it.aircraft, it.seconds, it.replay)
        })
    }
}

pub fn duel(flags: &DuelFlags, library: &Library) -> Result<()> {
    let (entrants, contest) = ([flags.first.clone(), flags.second.clone()], &flags.contest);
    if let Some(number) = flags.round.filter(|_| flags.watch) {
        return watch(
            &Round { entrants, number: number - 1, format: contest.format(&library.content) },
            flags,
            library,
        );
    }
    let numbers: Vec<u32> = flags.round.map_or(0..flags.rounds, |it| it - 1..it).collect();
    let record = (flags.record.as_deref(), flags.picture.time());
    let result =
        fight(library, std::slice::from_ref(&entrants), &numbers, contest, (flags.round.is_some(), false), record)?
            .swap_remove(0);
    let mut out = io::stdout();
    if contest.json {
        return Ok(writeln!(out, "{}", serde_json::to_string(&result)?)?);
    }
    result.write_list(&mut out)?;
    let width = result.entrants.iter().map(|it| it.chars().count()).fold(8, usize::max);
    let lines = [0, 1].map(|side| (&*result.entrants[side], result.wins[side], result.forfeits[side]));
    for (name, count, forfeits) in lines.into_iter().chain([("draws", result.draws, 0)]) {
        let forfeits = if forfeits > 0 { format!("   forfeits: {forfeits}") } else { String::new() };
        writeln!(out, "{name:<width$}{count:>8}{:>8}{forfeits}", share(count as u64, result.rounds as u64))?;
    }
    tell(format_args!(
        "To watch a round: {} --watch",
        replay_command(&entrants, &library.content, contest, numbers[0] + 1)
    ));
    Ok(())
}

/// Shows a round in lockstep, so that it is the very round that was scored.
fn watch(round: &Round, duel: &DuelFlags, library: &Library) -> Result<()> {
    let (flags, record_to) = (&duel.contest, duel.record.clone());
    let options = RobotOptions { timeout: flags.timeout.robot_timeout, lockstep: true, echoes: true };
    let options = Options {
        robots: Some(Squadrons::of_round(round, Arc::new(options))),
        ..Options::new(flags.setup(round, &library.content))
    };
    let options = Options { time: duel.picture.time().unwrap_or(options.time), ..options };
    record_to.iter().try_for_each(|it| check_recordable(it))?;
    with_threads(flags.threads)?;
    let launch = Launch { record_to, ..super::launch(options, library, (&Default::default(), &duel.picture), |_| ()) };
    platform::play(launch, window_options(&duel.picture, false))
}

pub fn tournament(flags: &TournamentFlags, library: &Library) -> Result<()> {
    let (entrants, count) = (&flags.entrants, flags.entrants.len());
    let places: Vec<[usize; 2]> = (0..count).flat_map(|a| (a + 1..count).map(move |b| [a, b])).collect();
    let pairs: Vec<_> = places.iter().map(|pair| pair.map(|it| entrants[it].clone())).collect();
    let duels = fight(library, &pairs, &Vec::from_iter(0..flags.rounds), &flags.contest, (false, true), (None, None))?;
    let mut scores = vec![vec![0.0; count]; count];
    for ((pair, duel), side) in places.iter().zip(&duels).flat_map(|it| [(it, 0), (it, 1)]) {
        scores[pair[side]][pair[1 - side]] = duel.wins[side] as f64 + duel.draws as f64 / 2.0;
    }
    let standing = |(place, rating): (usize, Rating)| {
        let sum = |of: fn(&DuelResult, usize) -> usize| {
            places
                .iter()
                .zip(&duels)
                .filter_map(|(pair, duel)| Some(of(duel, pair.iter().position(|&it| it == place)?)))
                .sum()
        };
        Standing {
            entrant: entrants[place].to_string(),
            rating,
            wins: sum(|it, side| it.wins[side]),
            draws: sum(|it, _| it.draws),
            losses: sum(|it, side| it.wins[1 - side]),
            forfeits: sum(|it, side| it.forfeits[side]),
        }
    };
    let mut standings: Vec<Standing> = rate(&scores).into_iter().enumerate().map(standing).collect();
    standings.sort_by(|a, b| b.rating.rating.total_cmp(&a.rating.rating));
    let mut out = io::stdout();
    if flags.contest.json {
        return Ok(writeln!(out, "{}", serde_json::to_string(&TournamentResult { standings, duels })?)?);
    }
    duels.iter().try_for_each(|it| it.write_list(&mut out))?;
    writeln!(out, "Rating    95% interval    Won  Drawn   Lost  Forfeits  Entrant")?;
    for Standing { entrant, rating: Rating { rating, low, high }, wins, draws, losses, forfeits } in standings {
        writeln!(out, "{rating:>6}{low:>8} to {high:>4}{wins:>7}{draws:>7}{losses:>7}{forfeits:>10}  {entrant}")?;
    }
    Ok(())
}
