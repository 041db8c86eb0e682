//! `fachoda duel` and `fachoda envelope`.

use std::io::{self, Write};
use std::sync::Arc;

use anyhow::Result;
use rayon::prelude::*;
use serde::Serialize;

use super::args::DuelFlags;
use super::summary::share;
use super::{progress_bar, thread_pool};
use crate::assets::AircraftType;
use crate::game::duel::fight_round;
use crate::game::envelope::Envelope;
use crate::terrain::Terrain;

#[derive(Serialize)]
struct DuelResult {
    entrants: [&'static str; 2],
    rounds: u32,
    wins: [usize; 2],
    draws: usize,
    /// A built-in pilot always turns up.
    forfeits: [usize; 2],
}

pub fn duel(flags: &DuelFlags) -> Result<()> {
    let (entrants, terrain) = ([flags.first, flags.second], Arc::new(Terrain::generate(flags.seed)));
    let bar = progress_bar(flags.rounds.into());
    let rounds = (0..flags.rounds).into_par_iter().map(|round| fight_round(entrants, &terrain, flags.seed, round));
    let winners: Vec<Option<usize>> = thread_pool(flags.threads)?.install(|| rounds.inspect(|_| bar.inc(1)).collect());
    bar.finish_and_clear();
    let count = |winner| winners.iter().filter(|&&it| it == winner).count();
    let result = DuelResult {
        entrants: entrants.map(|skill| skill.name()),
        rounds: flags.rounds,
        wins: [count(Some(0)), count(Some(1))],
        draws: count(None),
        forfeits: [0, 0],
    };
    let mut out = io::stdout();
    if flags.json {
        return Ok(writeln!(out, "{}", serde_json::to_string(&result)?)?);
    }
    for (name, count) in result.entrants.into_iter().zip(result.wins).chain([("draws", result.draws)]) {
        writeln!(out, "{name:<8}{count:>8}{:>8}", share(count as u64, flags.rounds.into()))?;
    }
    Ok(())
}

pub fn envelope(json: bool) -> Result<()> {
    let mut out = io::stdout();
    if !json {
        writeln!(out, "Aircraft    Price  Stall m/s   Top m/s  Climb m/s  Turn deg/s  Roll deg/s  Take-off m")?;
    }
    for envelope in AircraftType::ALL.iter().map(|&kind| Envelope::measure(kind)) {
        if json {
            writeln!(out, "{}", serde_json::to_string(&envelope)?)?;
        } else {
            let Envelope { name, price, stall_mps, top_speed_mps, climb_mps, turn_deg_s, roll_deg_s, takeoff_m } =
                envelope;
            writeln!(
                out,
                "{name:<12}{price:>5}{stall_mps:>11.1}{top_speed_mps:>10.1}{climb_mps:>11.1}{turn_deg_s:>12.1}{roll_deg_s:>12.1}{takeoff_m:>12.0}"
            )?;
        }
    }
    Ok(())
}
