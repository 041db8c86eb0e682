//! The commands and their flags.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueHint, value_parser};

use super::compare::CompareFlags;
use super::contest_flags::{DuelFlags, TournamentFlags};
use super::machine_flags::MachineFlags;
use super::network_flags::{JoinFlags, ServeFlags};
use super::recordings::ReplayFlags;
use super::report::ReportFlags;
use super::tune::TuneFlags;
use super::values::{MAX_THREADS, named_file, seconds, seeds};
use super::window_flags::WindowFlags;
use crate::flags::{BattleFlags, PictureFlags, between, one_of};
use crate::input::steering::Mouse;
use crate::scene::camera::View;
use crate::sim::Realism;

/// A combat flight simulator. With no command, it opens a window on the menu.
#[derive(Debug, Parser)]
#[command(
    name = "fachoda",
    version,
    propagate_version = true,
    args_override_self = true,
    args_conflicts_with_subcommands = true
)]
#[command(after_help = "Flags may be in any letter case, with two, one or no dashes.")]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Task>,
    /// Lay a folder of your own aircraft, models, texts, sounds and missions over those built in
    #[arg(long, value_name = "DIR", global = true, value_hint = ValueHint::DirPath)]
    pub data: Option<PathBuf>,
    #[command(flatten)]
    pub play: PlayFlags,
}

#[derive(Debug, Subcommand)]
pub enum Task {
    /// Fly a battle of bots with no window, as fast as it goes, and check it all the way
    Soak(SoakFlags),
    /// Draw one frame of a battle to a PNG file, with no window
    Shot(ShotFlags),
    /// Time the game's whole frame over a fixed flight (--killemall --drone 90 at 1920x1080, unless told otherwise)
    Bench(BenchFlags),
    /// Sum up the outputs of `soak --json`, for each set of flags
    Report(ReportFlags),
    /// Pair two outputs of `soak --json` by seed, and give each difference with its 95% interval
    Compare(CompareFlags),
    /// Load a data folder, a mission, settings, a save or a recording, and name each mistake
    Check {
        /// A file, a folder or a built-in mission's name [default: all the content]
        path: Option<PathBuf>,
    },
    /// Write a new mission, which its seed decides
    Generate {
        #[arg(long, value_name = "N", default_value_t = 1)]
        seed: u64,
        /// Where to write it; - is standard output
        #[arg(short, long, value_name = "FILE.toml")]
        output: PathBuf,
    },
    /// Fly two pilots against each other
    Duel(DuelFlags),
    /// Fly every pilot against every other, and rate them
    Tournament(TournamentFlags),
    /// Run a server with no window (--killemall, unless told otherwise), and print the invitation to it
    Serve(ServeFlags),
    /// Fly or watch on a server, or have a robot fly there
    Join(JoinFlags),
    /// Watch a recording
    Replay(ReplayFlags),
    /// Write a recording as Tacview's ACMI 2.2
    Export {
        /// A file that --record wrote
        file: PathBuf,
        /// Where to write it; - is standard output, and a name that ends in .zip.acmi is zipped
        #[arg(short, long, value_name = "OUT.acmi")]
        output: PathBuf,
    },
    /// Write the built-in content to a folder, as a start for --data
    Unpack {
        /// Files that are there already are left alone
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
    /// Print the script that completes these commands in a shell
    Completions {
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
    /// Put the game and its icon in your desktop's menu (Linux and the like)
    Desktop,
    /// Fly every aircraft through test manoeuvres and print what it did
    Envelope {
        /// Print one JSON line for each aircraft
        #[arg(long)]
        json: bool,
        /// Which flight model to measure
        #[arg(long, default_value = "arcade", ignore_case = true, value_parser = one_of(Realism::ALL, Realism::name))]
        realism: Realism,
    },
    /// For packagers: write the manual pages into a folder
    #[command(hide = true)]
    Manual { folder: PathBuf },
    /// For developers: tune the legend against a league, and print its weights
    #[command(hide = true)]
    Tune(TuneFlags),
}

#[derive(Debug, Args)]
pub struct PlayFlags {
    /// The mouse points where to fly, is the stick, or does nothing [default: as in the settings]
    #[arg(long, ignore_case = true, value_parser = one_of(Mouse::ALL, Mouse::name))]
    pub mouse: Option<Mouse>,
    /// The same as --mouse off
    #[arg(long, conflicts_with = "mouse")]
    pub nomouse: bool,
    /// The view to start in [default: chase; with --spectate, the director's choice]
    #[arg(long, ignore_case = true, value_parser = one_of(View::ALL, View::name))]
    pub view: Option<View>,
    /// Record the flight, for `fachoda replay`; any later ones go to FILE-2 and so on
    #[arg(long, value_name = "FILE", value_parser = named_file())]
    pub record: Option<PathBuf>,
    #[command(flatten)]
    pub window: WindowFlags,
    #[command(flatten)]
    pub battle: BattleFlags,
    #[command(flatten)]
    pub machine: MachineFlags,
    #[command(flatten)]
    pub picture: PictureFlags,
}

#[derive(Debug, Args)]
pub struct ShotFlags {
    /// Simulated seconds before the frame
    #[arg(long, value_name = "S", default_value_t = 0.0, value_parser = seconds)]
    pub at: f64,
    /// Draw a frame of this recording, at that time on its clock
    #[arg(long, value_name = "FILE")]
    pub replay: Option<PathBuf>,
    /// Where the camera is
    #[arg(long, default_value = "chase", ignore_case = true, value_parser = one_of(View::ALL, View::name))]
    pub view: View,
    /// Where to write the picture; - is standard output
    #[arg(short, long, value_name = "FILE.png")]
    pub output: PathBuf,
    /// The number of the aircraft to look at [default: one like --plane and --camp; with --spectate, the best fight]
    #[arg(long, value_name = "N")]
    pub follow: Option<u32>,
    /// More than 1 is closer
    #[arg(long, default_value_t = 1.0, value_parser = between(0.02, 3.0))]
    pub zoom: f32,
    /// Degrees to turn the head, or the camera round the aircraft, to the left
    #[arg(long, value_name = "DEG", default_value_t = 0.0, value_parser = between(-360.0, 360.0))]
    pub left: f32,
    /// Degrees to turn it up
    #[arg(long, value_name = "DEG", default_value_t = 0.0, value_parser = between(-90.0, 90.0))]
    pub up: f32,
    /// Leave out the figures, markers and scores
    #[arg(long)]
    pub nohud: bool,
    #[command(flatten)]
    pub battle: BattleFlags,
    #[command(flatten)]
    pub machine: MachineFlags,
    #[command(flatten)]
    pub picture: PictureFlags,
}

#[derive(Debug, Args)]
pub struct BenchFlags {
    /// How many frames to time, spread over a minute of battle
    #[arg(long, value_name = "N", default_value_t = 1200, value_parser = value_parser!(u32).range(1..=3600))]
    pub frames: u32,
    /// Where the camera is [default: cockpit; with --replay, as `replay` has it]
    #[arg(long, ignore_case = true, value_parser = one_of(View::ALL, View::name))]
    pub view: Option<View>,
    /// Time seeks in this recording instead, each with its frame
    #[arg(long, value_name = "FILE")]
    pub replay: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub battle: BattleFlags,
    #[command(flatten)]
    pub machine: MachineFlags,
    #[command(flatten)]
    pub picture: PictureFlags,
}

#[derive(Debug, Args)]
pub struct SoakFlags {
    /// Simulated time for each seed
    #[arg(long, value_name = "S", default_value_t = 600.0, value_parser = seconds)]
    pub seconds: f64,
    /// Fly every seed from A to B, both included
    #[arg(long, value_name = "A..B", conflicts_with = "seed", value_parser = seeds)]
    pub seeds: Option<RangeInclusive<u64>>,
    /// How many seeds to fly at once, within --threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=MAX_THREADS))]
    pub jobs: Option<u16>,
    /// Print one JSON line for each seed
    #[arg(long)]
    pub json: bool,
    /// Draw tracks and losses on the map; with several seeds, FILE-SEED.png for each
    #[arg(long, value_name = "FILE.png", value_parser = named_file())]
    pub plot: Option<PathBuf>,
    /// Record the battle, for `fachoda replay`; with several seeds, FILE-SEED for each
    #[arg(long, value_name = "FILE", value_parser = named_file())]
    pub record: Option<PathBuf>,
    #[command(flatten)]
    pub battle: BattleFlags,
    #[command(flatten)]
    pub machine: MachineFlags,
}
