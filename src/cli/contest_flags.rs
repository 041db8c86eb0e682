//! The flags of robots, duels and tournaments.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use clap::builder::TypedValueParser;
use clap::{Args, value_parser};

use super::values::{MAX_THREADS, named_file};
use crate::assets::Content;
use crate::battle::Setup;
use crate::battle::duel::{Entrant, Format, MAX_TEAM, Round, Start};
use crate::flags::{PictureFlags, RuleFlags, between, one_of};
use crate::robot::RobotOptions;
use crate::session::Squadrons;
use crate::sim::Camp;

const USUAL_TIMEOUT_S: f32 = 5.0;
const MAX_ROUNDS: i64 = 1_000_000;

pub const MAX_ROBOTS: usize = 32;

#[derive(Clone, Debug, Args)]
pub struct TimeoutFlag {
    /// How long a robot may take over one answer before it forfeits
    #[arg(long, value_name = "S", default_value = "5", value_parser = between(0.01, 86_400.0).map(Duration::from_secs_f32))]
    pub robot_timeout: Duration,
}

#[derive(Clone, Debug, Args)]
#[command(next_help_heading = "Robots")]
pub struct RobotFlags {
    /// A program of yours, run by the shell, that takes a bot's place; give it again for more
    #[arg(long, value_name = "COMMAND")]
    pub robot: Vec<String>,
    /// How many aircraft each robot flies
    #[arg(long, value_name = "N", default_value_t = 1, requires = "robot", value_parser = value_parser!(u16).range(1..=2500))]
    squadron: u16,
    /// The robots' camp [default: one each, your enemies first]
    #[arg(long, value_name = "1-4", requires = "robot", value_parser = value_parser!(u8).range(1..=4))]
    robot_camp: Option<u8>,
    #[command(flatten)]
    timeout: TimeoutFlag,
}

#[derive(Debug, Args)]
pub struct ContestFlags {
    /// Chooses the country and every chance
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// How many aircraft each entrant flies
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..=i64::from(MAX_TEAM)))]
    team: u32,
    /// The aircraft's number; with two, the first entrant always flies the first [default: each type in turn]
    #[arg(long, value_name = "P[,Q]", value_parser = planes)]
    pub plane: Option<[u8; 2]>,
    /// How they begin; offensive puts the first entrant behind the second
    #[arg(long, default_value = "abeam", ignore_case = true, value_parser = one_of(Start::ALL, Start::name))]
    start: Start,
    /// Metres above the highest land near the start
    #[arg(long, value_name = "M", default_value_t = Format::default().height_m, value_parser = between(150.0, 5000.0))]
    height: f32,
    /// Whoever stays on the ground, above a ceiling or out of a closing ring for 12 s is lost
    #[arg(long)]
    arena: bool,
    #[command(flatten)]
    pub rules: RuleFlags,
    /// How many rounds to fly at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=MAX_THREADS))]
    pub threads: Option<u16>,
    /// List each round, with the command that replays it
    #[arg(long)]
    pub list: bool,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub timeout: TimeoutFlag,
}

#[derive(Debug, Args)]
pub struct DuelFlags {
    /// The first entrant: rookie, veteran, ace, legend or exec:COMMAND
    #[arg(value_name = "A")]
    pub first: Entrant,
    /// The second entrant
    #[arg(value_name = "B")]
    pub second: Entrant,
    /// Sides are swapped every round, and the type of aircraft changes every second round
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = value_parser!(u32).range(1..=MAX_ROUNDS))]
    pub rounds: u32,
    /// Fly only this round, and show what the robots write to standard error
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub round: Option<u32>,
    /// Watch that round in a window
    #[arg(long, requires = "round")]
    pub watch: bool,
    /// Record the round, for `fachoda replay`; with several rounds, FILE-ROUND for each
    #[arg(long, value_name = "FILE", value_parser = named_file())]
    pub record: Option<PathBuf>,
    #[command(flatten)]
    pub contest: ContestFlags,
    #[command(flatten, next_help_heading = "With --watch (and the time of day, with --record)")]
    pub picture: PictureFlags,
}

#[derive(Debug, Args)]
pub struct TournamentFlags {
    /// From 2 to 32 of rookie, veteran, ace, legend and exec:COMMAND
    #[arg(value_name = "ENTRANT", required = true, num_args = 2..=MAX_ROBOTS)]
    pub entrants: Vec<Entrant>,
    /// For each pair
    #[arg(long, value_name = "N", default_value_t = 24, value_parser = value_parser!(u32).range(1..=1000))]
    pub rounds: u32,
    #[command(flatten)]
    pub contest: ContestFlags,
}

fn planes(text: &str) -> Result<[u8; 2], &'static str> {
    let (first, second) = text.split_once(',').unwrap_or((text, text));
    let number =
        |it: &str| it.trim().parse().ok().filter(|&it| it > 0).ok_or("give an aircraft's number, or two like 3,6");
    Ok([number(first)?, number(second)?])
}

impl ContestFlags {
    /// `--plane` has been held to the content's types.
    pub fn format(&self, content: &Content) -> Format {
        let planes = self.plane.map(|it| it.map(|number| content.airframes[usize::from(number) - 1].kind));
        Format { team: self.team, planes, start: self.start, height_m: self.height, arena: self.arena }
    }

    pub fn setup(&self, round: &Round, content: &Arc<Content>) -> Setup {
        self.rules.apply(Setup::of_round(round.clone(), self.seed).with_content(content))
    }
}

impl TimeoutFlag {
    /// The flag as it would be typed, after a space. It is empty for the usual timeout.
    pub fn typed(&self) -> String {
        let seconds = self.robot_timeout.as_secs_f32();
        if seconds == USUAL_TIMEOUT_S { String::new() } else { format!(" --robot-timeout {seconds}") }
    }
}

impl RobotFlags {
    /// These options suit one battle with no window.
    pub fn options(&self) -> RobotOptions {
        RobotOptions { timeout: self.timeout.robot_timeout, lockstep: true, echoes: true }
    }

    pub fn squadrons(&self, options: RobotOptions) -> Option<Squadrons> {
        (!self.robot.is_empty()).then(|| Squadrons {
            commands: self.robot.iter().map(|it| it.strip_prefix("exec:").unwrap_or(it).to_owned()).collect(),
            size: self.squadron.into(),
            camp: self.robot_camp.map(|it| Camp::ALL[usize::from(it) - 1]),
            launcher: Arc::new(options),
        })
    }

    /// The game does not wait for these.
    pub fn squadrons_in_real_time(&self) -> Option<Squadrons> {
        self.squadrons(RobotOptions { lockstep: false, ..self.options() })
    }

    /// As they would be typed, each after a space, and with each command as `spelled` gives it.
    pub fn typed(&self, spelled: impl Fn(&str) -> String) -> String {
        let robots: String = self.robot.iter().map(|it| format!(" --robot {}", spelled(it))).collect();
        let camp = self.robot_camp.map(|it| format!(" --robot-camp {it}")).unwrap_or_default();
        if robots.is_empty() {
            robots
        } else {
            format!("{robots} --squadron {}{camp}{}", self.squadron, self.timeout.typed())
        }
    }
}
