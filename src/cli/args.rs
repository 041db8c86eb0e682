//! The commands and their flags.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, value_parser};

use crate::assets::AircraftType;
use crate::game::{Mode, Setup};
use crate::pilot::Skill;
use crate::sim::Camp;

const MAX_SECONDS: f64 = 10_000_000.0;
const MAX_SEEDS: u64 = 1_000_000;
const MAX_THREADS: i64 = 256;

/// A combat flight simulator. With no command, it opens a window and you fly.
#[derive(Debug, Parser)]
#[command(name = "fachoda", version, propagate_version = true, args_override_self = true, args_conflicts_with_subcommands = true)]
#[command(after_help = "Flags may be in any letter case, with two, one or no dashes.")]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Task>,
    #[command(flatten)]
    pub battle: BattleFlags,
}

#[derive(Debug, Subcommand)]
pub enum Task {
    /// Fly a battle of bots with no window, as fast as it goes, and check it all the way
    Soak(SoakFlags),
    /// Merge the outputs of `soak --json` into one summary
    Report {
        /// Files of JSON lines; - is standard input
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// Fly two pilots against each other in equal aircraft
    Duel(DuelFlags),
    /// Fly every aircraft through test manoeuvres and print what it did
    Envelope {
        /// Print one JSON line for each aircraft
        #[arg(long)]
        json: bool,
    },
}

#[derive(Clone, Debug, Args)]
#[command(next_help_heading = "Battle")]
pub struct BattleFlags {
    /// Everyone starts in the air, and the last camp flying wins
    #[arg(long, conflicts_with = "campaign")]
    pub killemall: bool,
    /// Everyone starts at an airfield and flies raids
    #[arg(long)]
    pub campaign: bool,
    /// How many bots fly
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = value_parser!(u32).range(..=i64::from(Setup::MAX_DRONES)))]
    pub drone: u32,
    /// How good the bots are
    #[arg(long, default_value = "veteran", ignore_case = true, value_parser = one_of(Skill::ALL, Skill::name))]
    pub skill: Skill,
    /// Chooses the country and every chance [default: 1; in a window, a new one each time]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Replace lost aircraft, so that the numbers hold
    #[arg(long)]
    pub respawn: bool,
    /// Your camp: 1 R.D.I.T.V.U., 2 Low-Wanana, 3 Sierra-Freedom, 4 Almouchy
    #[arg(long, value_name = "1-4", default_value_t = 1, value_parser = value_parser!(u8).range(1..=4))]
    pub camp: u8,
    /// Your aircraft: 1 Dewoitine, 2 Corsair, 3 Moshito, 4 Bogoplane, 5 Spitflame, 6 Snophill
    #[arg(long, value_name = "1-6", default_value_t = 1, value_parser = value_parser!(u8).range(1..=6))]
    pub plane: u8,
    /// Watch without flying
    #[arg(long)]
    pub spectate: bool,
    /// Being shot down ends your game; otherwise you take over a team-mate
    #[arg(long)]
    pub mortal: bool,
    /// How many threads may work [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=MAX_THREADS))]
    pub threads: Option<u16>,
    /// Play no sound (the game is silent in any case)
    #[arg(long)]
    pub nosound: bool,
}

#[derive(Debug, Args)]
pub struct SoakFlags {
    /// Simulated time for each seed
    #[arg(long, value_name = "S", default_value_t = 600.0, value_parser = seconds)]
    pub seconds: f64,
    /// Fly every seed from A to B, both included
    #[arg(long, value_name = "A..B", conflicts_with = "seed", value_parser = seeds)]
    pub seeds: Option<RangeInclusive<u64>>,
    /// How many seeds to fly at once [default: --threads]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=MAX_THREADS))]
    pub jobs: Option<u16>,
    /// Print one JSON line for each seed
    #[arg(long)]
    pub json: bool,
    /// Draw tracks and losses on the map; with several seeds, FILE-SEED.png for each
    #[arg(long, value_name = "FILE.png")]
    pub plot: Option<PathBuf>,
    #[command(flatten)]
    pub battle: BattleFlags,
}

#[derive(Debug, Args)]
pub struct DuelFlags {
    /// The first entrant
    #[arg(value_name = "A", ignore_case = true, value_parser = one_of(Skill::ALL, Skill::name))]
    pub first: Skill,
    /// The second entrant
    #[arg(value_name = "B", ignore_case = true, value_parser = one_of(Skill::ALL, Skill::name))]
    pub second: Skill,
    /// Sides are swapped every round, and the type of aircraft changes every second round
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = value_parser!(u32).range(1..=1_000_000))]
    pub rounds: u32,
    /// Chooses the country and every chance
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// How many rounds to fly at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=MAX_THREADS))]
    pub threads: Option<u16>,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
}

impl BattleFlags {
    /// Bots only.
    pub fn setup(&self) -> Setup {
        let mode = if self.killemall { Mode::KillEmAll } else { Mode::Campaign };
        Setup { drones: self.drone, skill: self.skill, respawn: self.respawn, ..Setup::new(mode, self.seed.unwrap_or(1)) }
    }

    pub fn setup_with_player(&self) -> Setup {
        let player = (Camp::ALL[usize::from(self.camp) - 1], AircraftType::ALL[usize::from(self.plane) - 1]);
        Setup { player: (!self.spectate).then_some(player), ..self.setup() }
    }
}

fn one_of<T: Copy + Send + Sync>(all: &'static [T], name: fn(T) -> &'static str) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(all.iter().map(move |&it| name(it)))
        .try_map(move |text| all.iter().copied().find(|&it| name(it).eq_ignore_ascii_case(&text)).ok_or("no such name"))
}

fn seconds(text: &str) -> Result<f64, String> {
    let value = text.trim().parse().ok().filter(|value| (0.0..=MAX_SECONDS).contains(value));
    value.ok_or_else(|| format!("give a number of seconds from 0 to {MAX_SECONDS}"))
}

fn seeds(text: &str) -> Result<RangeInclusive<u64>, String> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    match (first.trim().parse::<u64>(), last.trim_start_matches('=').trim().parse::<u64>()) {
        (Ok(first), Ok(last)) if first > last => Err("the first seed is above the last".to_owned()),
        (Ok(first), Ok(last)) if last - first >= MAX_SEEDS => Err(format!("the limit is {MAX_SEEDS} seeds in one run")),
        (Ok(first), Ok(last)) => Ok(first..=last),
        _ => Err("give two whole numbers, like 1..20".to_owned()),
    }
}
