//! `fachoda tune`.

use std::io::{self, Write};
use std::sync::Arc;

use anyhow::Result;
use clap::{Args, value_parser};
use rayon::prelude::*;

use super::contest_flags::TimeoutFlag;
use super::output::tell;
use crate::app::Library;
use crate::assets::AircraftType;
use crate::battle::duel::Entrant;
use crate::battle::{Mode, Setup};
use crate::lab::tuning::{Trial, Tuning};
use crate::robot::RobotOptions;

const TRIALS: u32 = 96;

#[derive(Debug, Args)]
pub struct TuneFlags {
    /// The opponents, as for `duel`; give one twice for twice the weight, and `legend` for self-play
    #[arg(value_name = "ENTRANT", required = true)]
    league: Vec<Entrant>,
    /// Tune the biplanes' style, and not the fighters'
    #[arg(long)]
    biplane: bool,
    /// Each is 192 rounds
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(1..=100_000))]
    generations: u32,
    /// Chooses the country and every chance
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    timeout: TimeoutFlag,
}

pub fn run(flags: &TuneFlags, library: &Library) -> Result<()> {
    let launcher = RobotOptions { timeout: flags.timeout.robot_timeout, lockstep: true, echoes: false };
    let setup = Setup::new(Mode::KillEmAll, flags.seed).with_content(&library.content);
    let mut tuning = Tuning::new(
        setup,
        if flags.biplane { AircraftType::Snophill } else { AircraftType::Spitflame },
        flags.league.clone(),
        Arc::new(launcher),
    );
    for generation in 0..flags.generations {
        let numbers = (generation * TRIALS..(generation + 1) * TRIALS).into_par_iter();
        let trials: Vec<Trial> = numbers.map(|it| tuning.trial(it)).collect::<Result<_>>()?;
        let won = trials.iter().map(|it| it.won).sum::<f32>() / TRIALS as f32;
        tell(format_args!("Generation {}: {:.0}% won", generation + 1, 100.0 * won));
        tuning.learn(&trials);
    }
    for (name, weight) in tuning.style.weights() {
        writeln!(io::stdout(), "{name}: {weight:.4},")?;
    }
    Ok(())
}
