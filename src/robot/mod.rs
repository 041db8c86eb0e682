//! Robots: users' programs that fly aircraft by reading and writing lines of JSON.

mod process;
mod protocol;
mod seating;

use std::fmt;
use std::time::{Duration, Instant};

use serde::Serialize;

use crate::assets::text_file::printable;
use crate::battle::controllers::Cockpits;
use crate::pilot::remote::Remote;
use crate::pilot::{Observation, Pilot};
use crate::session::robot_name::short_name;
use crate::sim::{AircraftId, Command, Event, World};
use process::{Process, Silence};
use protocol::{Answer, Greeting, TargetState, parse};
pub use seating::Squadrons;

/// Ten decisions a second.
const DECISION_TICKS: u64 = 6;
const MAX_DEBUG_LETTERS: usize = 200;

/// How robots are run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Manners {
    /// Of real time, for each answer.
    pub patience: Duration,
    /// Whether the battle waits for each answer. If not, a robot's last commands stand until it comes.
    pub lockstep: bool,
    /// Whether a robot's standard error is passed on as it is written.
    pub echoes: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Forfeit {
    pub robot: String,
    pub seconds: f64,
    pub reason: String,
    pub last_errors: String,
}

pub struct Robot {
    command: String,
    manners: Manners,
    /// Nothing once it has forfeited.
    process: Option<Process>,
    pub forfeit: Option<Forfeit>,
    /// In order.
    seats: Vec<AircraftId>,
    pilots: Vec<Remote>,
    /// The tick of the observation that it owes an answer to, or none for the greeting; and since when.
    owed: Option<(Option<u64>, Instant)>,
    targets_told: Vec<Option<TargetState>>,
}

#[expect(clippy::disallowed_methods, reason = "it only decides when to give up on a robot")]
fn now() -> Instant {
    Instant::now()
}

pub fn debug_line(text: &str) -> String {
    printable(text, MAX_DEBUG_LETTERS).replace('\n', " ")
}

impl Forfeit {
    /// Without its standard error, where shells and interpreters repeat their commands.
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

impl Robot {
    fn idle(command: &str, seats: Vec<AircraftId>, manners: Manners) -> Self {
        Self {
            command: command.to_owned(),
            process: None,
            forfeit: None,
            pilots: seats.iter().copied().map(Remote::new).collect(),
            owed: Some((None, now())),
            targets_told: Vec::new(),
            manners,
            seats,
        }
    }

    /// `seats` is not empty. One that cannot be started has forfeited.
    pub fn start(command: &str, seats: Vec<AircraftId>, manners: Manners, world: &World, seed: u64) -> Self {
        let mut robot = Self::idle(command, seats, manners);
        match Process::start(command, manners.echoes) {
            Ok(process) => robot.process.insert(process).ask(protocol::greeting(world, seed, &robot.seats)),
            Err(error) => robot.give_up(format!("it cannot be started: {error}"), world),
        }
        robot
    }

    pub fn name(&self) -> String {
        short_name(&self.command)
    }

    pub fn seats(&self) -> &[AircraftId] {
        &self.seats
    }

    /// Its forfeit, once its aircraft have blown up, and only once.
    pub fn take_news(&mut self) -> Option<Forfeit> {
        self.forfeit.take_if(|_| self.seats.is_empty())
    }

    /// What it last had to say about one of its aircraft.
    pub fn debug_text(&self, id: AircraftId) -> Option<&str> {
        Some(&self.pilots[self.seats.binary_search(&id).ok()?].instruction.debug)
    }

    /// To be called for every robot before [`Self::fly`] is for any, so that they think at the same time.
    pub fn show(&mut self, world: &World) {
        self.listen(world);
        if let Some(process) =
            self.process.as_mut().filter(|_| self.owed.is_none() && world.tick.is_multiple_of(DECISION_TICKS))
        {
            let flying: Vec<_> = self.seats.iter().copied().filter(|&id| world.aircraft(id).is_alive()).collect();
            if !flying.is_empty() {
                process.ask(protocol::observation(world, &flying, &mut self.targets_told));
                self.owed = Some((Some(world.tick), now()));
            }
        }
    }

    /// The aircraft of a robot that has forfeited blow up, and its seats are returned.
    pub fn fly(&mut self, world: &World, cockpits: &mut Cockpits) -> Vec<AircraftId> {
        for event in &world.events {
            if let Event::Replaced { aircraft } = event
                && let Ok(seat) = self.seats.binary_search(aircraft)
            {
                self.pilots[seat] = Remote::new(*aircraft);
            }
        }
        if self.manners.lockstep {
            self.listen(world);
        }
        for (&id, pilot) in self.seats.iter().zip(&mut self.pilots).filter(|it| world.aircraft(*it.0).is_alive()) {
            cockpits.fly_by_hand(
                id,
                Command { scuttle: self.forfeit.is_some(), ..pilot.fly(&Observation::new(world, id)) },
            );
        }
        if self.forfeit.is_some() { std::mem::take(&mut self.seats) } else { Vec::new() }
    }

    fn listen(&mut self, world: &World) {
        let (Some(process), Some((tick, since))) = (&mut self.process, self.owed) else { return };
        let (patience, lockstep) = (self.manners.patience, self.manners.lockstep);
        let seconds = patience.as_secs_f32();
        let heard = match process.answer(if lockstep { patience } else { Duration::ZERO }) {
            Ok(line) => self.take(&line, tick),
            Err(Silence::NotReading | Silence::NotAnswering) if !lockstep && since.elapsed() < patience => return,
            Err(Silence::NotReading) => Err(format!("it has not read its input for {seconds} s")),
            Err(Silence::NotAnswering) => {
                let question = if tick.is_some() { "an observation" } else { "the greeting" };
                Err(format!(
                    "it has not answered {question} for {seconds} s (flush the output, or raise --robot-timeout)"
                ))
            }
            Err(Silence::EndlessLine) => Err("it wrote a line longer than the limit of 1 MB".to_owned()),
            Err(Silence::Ended) => Err("it ended, or closed a stream".to_owned()),
        };
        self.owed = None;
        heard.unwrap_or_else(|reason| self.give_up(reason, world));
    }

    fn take(&mut self, line: &[u8], tick: Option<u64>) -> Result<(), String> {
        let Some(tick) = tick else {
            return match parse::<Greeting>(line, "greeting")?.protocol {
                protocol::VERSION => Ok(()),
                other => Err(format!("it speaks protocol {other}, and this game speaks {}", protocol::VERSION)),
            };
        };
        let answer: Answer = parse(line, "answer")?;
        if answer.tick != tick {
            return Err(format!(
                "it answered tick {} when asked about tick {tick}: write one line for each",
                answer.tick
            ));
        }
        for mut instruction in answer.commands {
            let seat = self.seats.binary_search(&AircraftId(instruction.id));
            let seat =
                seat.map_err(|_| format!("it gave a command to aircraft {}, which is not its own", instruction.id))?;
            instruction.fault().map_or(Ok(()), |fault| Err(format!("for aircraft {}, {fault}", instruction.id)))?;
            instruction.debug = debug_line(&instruction.debug);
            self.pilots[seat].instruct(instruction, tick);
        }
        Ok(())
    }

    fn give_up(&mut self, mut reason: String, world: &World) {
        let mut process = self.process.take();
        // A window does not wait.
        let status = process.as_mut().filter(|_| self.manners.lockstep).and_then(Process::say_goodbye);
        reason.extend(status.filter(|it| !it.success()).map(|it| format!(" ({it})")));
        let errors = process.map(|it| it.last_errors()).unwrap_or_default();
        let (robot, last_errors) = (printable(&self.command, 200), printable(&errors, usize::MAX));
        self.forfeit = Some(Forfeit { robot, seconds: world.seconds(), reason, last_errors });
    }
}

impl Drop for Robot {
    fn drop(&mut self) {
        self.process.as_mut().and_then(Process::say_goodbye);
    }
}

/// Flies a duel for a second on one answer, if that is accepted, and checks that the aircraft is still a number.
#[cfg(test)]
pub fn fly_on(answer: &str) -> bool {
    let entrants = [(); 2].map(|()| crate::battle::duel::Entrant::BuiltIn(Default::default()));
    let round = crate::battle::duel::Round { entrants, number: 0 };
    let mut battle = crate::battle::Battle::of_round(&round, std::sync::Arc::new(crate::terrain::Terrain::flat()), 1);
    let manners = Manners { patience: Duration::ZERO, lockstep: true, echoes: false };
    battle.robots.push(Robot::idle("", vec![AircraftId(0)], manners));
    let accepted = battle.robots[0].take(answer.as_bytes(), Some(0)).is_ok();
    (0..60).for_each(|_| _ = battle.step());
    assert!(battle.aircraft()[0].pose.position.is_finite());
    accepted
}

#[cfg(all(test, target_os = "linux"))]
mod tests;
