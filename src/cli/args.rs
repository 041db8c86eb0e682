//! The commands and their flags.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Result as Fallible, anyhow};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, value_parser};

use super::contest_flags::{DuelFlags, RobotFlags, TournamentFlags};
use super::recordings::ReplayFlags;
use crate::assets::{AircraftType, TimeOfDay};
use crate::game::player::Terms;
use crate::game::{Battle, Mode, Setup, mission};
use crate::pilot::Skill;
use crate::platform::WindowOptions;
use crate::raster::Frame;
use crate::scene::camera::View;
use crate::sim::Camp;
use crate::terrain::Relief;
use crate::ui::gameplay::{Mouse, Options};
use crate::ui::settings::{Presenter, Settings};

const MAX_SECONDS: f64 = 10_000_000.0;
const MAX_SEEDS: u64 = 1_000_000;
pub const MAX_THREADS: i64 = 256;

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
    /// Merge the outputs of `soak --json` into one summary
    Report {
        /// Files of JSON lines; - is standard input
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// Load the built-in content, a mission, a folder of missions or a settings file, and name each mistake
    Check {
        /// A file, a folder or a built-in mission's name
        path: Option<PathBuf>,
    },
    /// Fly two pilots against each other in equal aircraft
    Duel(DuelFlags),
    /// Fly every pilot against every other, and rate them
    Tournament(TournamentFlags),
    /// Watch a recording
    Replay(ReplayFlags),
    /// Write a recording as Tacview's ACMI 2.2
    Export {
        /// A file that --record wrote
        file: PathBuf,
        /// Where to write it
        #[arg(short, long, value_name = "OUT.acmi")]
        output: PathBuf,
    },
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
    /// Everyone starts at an airfield, and flies for money
    #[arg(long)]
    pub campaign: bool,
    /// A built-in mission's name (`fachoda check` lists them), or a mission's file
    #[arg(long, value_name = "NAME|FILE", conflicts_with_all = ["killemall", "campaign", "drone", "tank", "respawn", "camp", "plane", "hilliness", "smoothness"])]
    pub mission: Option<PathBuf>,
    /// How many bots fly [default: 30]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(..=i64::from(Setup::MAX_DRONES)))]
    pub drone: Option<u32>,
    /// How many tanks fight [default: 150]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(..=i64::from(Setup::MAX_TANKS)))]
    pub tank: Option<u32>,
    /// How high the land is
    #[arg(long, value_name = "0-10", default_value_t = Relief::default().hilliness, value_parser = value_parser!(u8).range(..=i64::from(Relief::MOST)))]
    pub hilliness: u8,
    /// How broad and gentle its hills are
    #[arg(long, value_name = "0-10", default_value_t = Relief::default().smoothness, value_parser = value_parser!(u8).range(..=i64::from(Relief::MOST)))]
    pub smoothness: u8,
    /// How good the bots are; in a mission, the one that stands in for you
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
    /// Your aircraft takes a third of the damage, and pulls up by itself
    #[arg(long)]
    pub easy: bool,
    /// Every enemy shows on the map
    #[arg(long)]
    pub viewall: bool,
    /// The cheat keys work
    #[arg(long)]
    pub gruge: bool,
    /// Your name in the Hall of Shame
    #[arg(long, value_name = "TEXT")]
    pub name: Option<String>,
    /// Speak French
    #[arg(long)]
    pub french: bool,
    /// How many threads may work [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=MAX_THREADS))]
    pub threads: Option<u16>,
    /// Play no sound
    #[arg(long)]
    pub nosound: bool,
    #[command(flatten)]
    pub robots: RobotFlags,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Picture")]
pub struct PictureFlags {
    /// Width in pixels
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(Frame::MAX_SIDE)))]
    x: Option<u32>,
    /// Height in pixels
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(Frame::MAX_SIDE)))]
    y: Option<u32>,
    /// The time of day [default: day, or the mission's own]
    #[arg(long, ignore_case = true, value_parser = one_of(TimeOfDay::ALL, TimeOfDay::name))]
    time: Option<TimeOfDay>,
    /// The same as --time night
    #[arg(long, conflicts_with = "time")]
    night: bool,
}

#[derive(Debug, Default, Args)]
pub struct WindowFlags {
    /// Fill the screen
    #[arg(long)]
    pub fullscreen: bool,
    /// How frames reach the screen: through the graphics card (pixels), without it (softbuffer), or whichever suits
    #[arg(long, ignore_case = true, value_parser = one_of(Presenter::ALL, Presenter::name))]
    pub presenter: Option<Presenter>,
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
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    #[command(flatten)]
    pub window: WindowFlags,
    #[command(flatten)]
    pub battle: BattleFlags,
    #[command(flatten)]
    pub picture: PictureFlags,
}

#[derive(Debug, Args)]
pub struct ShotFlags {
    /// Simulated seconds before the frame
    #[arg(long, value_name = "S", default_value_t = 0.0, value_parser = seconds)]
    pub at: f64,
    /// Draw a frame of this recording, at that time on its clock
    #[arg(long, value_name = "FILE", conflicts_with_all = ["killemall", "campaign", "mission", "drone", "tank", "respawn", "hilliness", "smoothness", "skill", "seed", "robot"])]
    pub replay: Option<PathBuf>,
    /// Where the camera is
    #[arg(long, default_value = "chase", ignore_case = true, value_parser = one_of(View::ALL, View::name))]
    pub view: View,
    /// Where to write the picture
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
    pub picture: PictureFlags,
}

#[derive(Debug, Args)]
pub struct BenchFlags {
    /// How many frames to time, spread over a minute of battle
    #[arg(long, value_name = "N", default_value_t = 1200, value_parser = value_parser!(u32).range(1..=3600))]
    pub frames: u32,
    /// Where the camera is
    #[arg(long, default_value = "cockpit", ignore_case = true, value_parser = one_of(View::ALL, View::name))]
    pub view: View,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub battle: BattleFlags,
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
    /// How many seeds to fly at once [default: --threads]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=MAX_THREADS))]
    pub jobs: Option<u16>,
    /// Print one JSON line for each seed
    #[arg(long)]
    pub json: bool,
    /// Draw tracks and losses on the map; with several seeds, FILE-SEED.png for each
    #[arg(long, value_name = "FILE.png")]
    pub plot: Option<PathBuf>,
    /// Record the battle, for `fachoda replay`; with several seeds, FILE-SEED for each
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    #[command(flatten)]
    pub battle: BattleFlags,
}

impl BattleFlags {
    /// Bots only.
    pub fn setup(&self) -> Fallible<Setup> {
        let (mode, seed) = (if self.killemall { Mode::KillEmAll } else { Mode::Campaign }, self.seed.unwrap_or(1));
        if let Some(name) = &self.mission {
            let mission = mission::find(name).map_err(|faults| anyhow!(faults.join("\n")))?;
            return Ok(Setup { skill: self.skill, player: None, ..Setup::of_mission(mission, seed) });
        }
        let usual = Setup::new(mode, seed);
        Ok(Setup {
            drones: self.drone.unwrap_or(usual.drones),
            tanks: self.tank.unwrap_or(usual.tanks),
            relief: Relief { hilliness: self.hilliness, smoothness: self.smoothness },
            skill: self.skill,
            respawn: self.respawn,
            ..usual
        })
    }

    /// With its robots, whose standard error is passed on if it `echoes`.
    pub fn battle(&self, setup: &Setup, echoes: bool) -> Fallible<Battle> {
        let mut battle = Battle::new(setup);
        if let Some(mut squadrons) = self.robots.squadrons() {
            squadrons.manners.echoes = echoes;
            squadrons.join(&mut battle)?;
        }
        Ok(battle)
    }

    pub fn player(&self) -> (Camp, AircraftType) {
        (Camp::ALL[usize::from(self.camp) - 1], AircraftType::ALL[usize::from(self.plane) - 1])
    }

    /// With a player, unless the user only watches.
    pub fn options(&self, picture: &PictureFlags, view: Option<View>) -> Fallible<Options> {
        let setup = self.setup()?;
        let player = (!self.spectate).then(|| setup.mission.as_ref().map_or(self.player(), |it| it.player()));
        let usual = Options::new(Setup { player, ..setup });
        let terms = Terms { mortal: self.mortal, easy: self.easy, viewall: self.viewall, gruge: self.gruge };
        Ok(Options {
            time: picture.time().unwrap_or(usual.time),
            terms,
            view,
            robots: self.robots.squadrons(),
            ..usual
        })
    }

    pub fn change(&self, settings: &mut Settings) {
        super::speak(settings, self.french);
        self.name.iter().for_each(|name| settings.name = crate::game::store::records::tidy_name(name));
    }
}

impl PictureFlags {
    pub fn time(&self) -> Option<TimeOfDay> {
        self.night.then_some(TimeOfDay::Night).or(self.time)
    }

    pub fn window(&self, silent: bool) -> WindowOptions {
        WindowOptions { size: self.x.or(self.y).map(|_| self.size((1280, 720))), silent }
    }

    /// A side that is not given keeps the usual shape.
    pub fn size(&self, usual: (u32, u32)) -> (u32, u32) {
        let scaled = |side: u32, from: u32, to: u32| (side * to / from).clamp(1, Frame::MAX_SIDE);
        match (self.x, self.y) {
            (Some(x), y) => (x, y.unwrap_or(scaled(x, usual.0, usual.1))),
            (None, Some(y)) => (scaled(y, usual.1, usual.0), y),
            (None, None) => usual,
        }
    }
}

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

pub fn seconds(text: &str) -> Result<f64, String> {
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
