//! What flies aircraft from outside the battle, such as a user's robot.

use std::fmt;

use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

use super::robot_name::short_name;
use crate::assets::text_file::printable;
use crate::battle::{Outcome, Score};
use crate::sim::{AircraftId, Camp, Command, World};

const MAX_DEBUG_LETTERS: usize = 200;

pub trait Controller: Send {
    /// Its pilots go by this name, which may be shown to others.
    fn name(&self) -> String;

    /// Every controller observes before any is asked for commands, so that they can think at the same time.
    fn observe(&mut self, world: &World);

    /// Returns a command for each of its living aircraft.
    fn commands(&mut self, world: &World) -> Vec<(AircraftId, Command)>;

    /// It is called after every tick, whose events the world still has.
    fn follow(&mut self, world: &World);

    /// It is called once, and nothing is asked of it afterwards.
    fn conclude(&mut self, world: &World, conclusion: Conclusion, tally: Tally);

    /// Returns what it last had to say about one of its aircraft, which may be nothing.
    fn note(&self, id: AircraftId) -> &str;

    /// Once it has one, it is asked for commands only once more.
    fn forfeit(&self) -> Option<&Forfeit>;
}

/// Starts the robot that a command line names.
pub trait Launcher: fmt::Debug + Send + Sync {
    /// `seats` are in order, and there is at least one. A robot that cannot be started has forfeited.
    fn launch(&self, command: &str, seats: &[AircraftId], world: &World, seed: u64) -> Box<dyn Controller>;
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Forfeit {
    pub robot: String,
    pub seconds: f64,
    pub reason: String,
    pub last_errors: String,
}

/// What a controller's aircraft have done between them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    #[serde(flatten)]
    pub score: Score,
    pub money: i64,
}

/// How a battle ended for one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Conclusion {
    Won,
    Lost,
    Draw,
    /// Time ran out, or the battle was left.
    Undecided,
}

impl Conclusion {
    pub fn of(outcome: Option<Outcome>, camp: Camp) -> Self {
        match outcome {
            Some(Outcome::Won(winner)) if winner == camp => Self::Won,
            Some(Outcome::Won(_)) => Self::Lost,
            Some(Outcome::Draw) => Self::Draw,
            None => Self::Undecided,
        }
    }
}

pub fn debug_line(text: &str) -> String {
    printable(text, MAX_DEBUG_LETTERS).replace('\n', " ")
}

impl Forfeit {
    /// Leaves out the standard error, where shells and interpreters repeat their commands.
    pub fn headline(&self) -> String {
        format!("the robot `{}` forfeits at {:.1} s: {}", short_name(&self.robot), self.seconds, self.reason)
    }
}

impl fmt::Display for Forfeit {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}", self.headline())?;
        self.last_errors.lines().try_for_each(|line| write!(out, "\n  | {line}"))
    }
}
