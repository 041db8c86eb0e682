//! Robots: users' programs that fly aircraft by reading and writing lines of JSON.
//!
//! A robot decides ten times a second, and a [`Remote`] flies each of its aircraft between decisions. A robot that breaks
//! the protocol or is too slow forfeits, and the game goes on.

mod process;
mod protocol;
mod results;
#[allow(unsafe_code, reason = "the bindings to sessions and to jobs")]
mod shell;

use std::time::{Duration, Instant};

use crate::assets::text_file::printable;

use crate::pilot::learner::Learner;
use crate::pilot::remote::{DECISION_TICKS, Remote};
use crate::pilot::{Observation, Pilot};
use crate::session::robot_name::short_name;
use crate::session::{Conclusion, Controller, Forfeit, Launcher, Tally, debug_line};
use crate::sim::{AircraftId, Command, Event, Situation, World};
use process::{Process, Silence};
use protocol::{Answer, Greeting, TargetState, parse};
use results::Told;

/// How robots are run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RobotOptions {
    /// A robot has this much real time for each answer.
    pub timeout: Duration,
    /// Whether the battle waits for each answer. If not, a robot's last commands stand until it comes.
    pub lockstep: bool,
    /// Whether a robot's standard error is passed on as it is written.
    pub echoes: bool,
}

struct Robot {
    command: String,
    options: RobotOptions,
    /// There is none once it has forfeited.
    process: Option<Process>,
    forfeit: Option<Forfeit>,
    /// They are in the order of their ids.
    seats: Vec<AircraftId>,
    pilots: Vec<Remote>,
    /// There is one for each seat if the robot is a trained policy, and else none.
    learners: Vec<Learner>,
    seed: u64,
    wants_results: bool,
    /// It has yet to be told of these.
    events: Vec<Told>,
    /// The tick of the observation that it owes an answer to, or none for the greeting; and since when.
    owed: Option<(Option<u64>, Instant)>,
    targets_told: Vec<Option<TargetState>>,
}

impl Robot {
    fn idle(command: &str, seats: Vec<AircraftId>, options: RobotOptions) -> Self {
        Self {
            command: command.to_owned(),
            process: None,
            forfeit: None,
            pilots: seats.iter().copied().map(Remote::new).collect(),
            owed: Some((None, Instant::now())),
            targets_told: Vec::new(),
            learners: Vec::new(),
            seed: 0,
            wants_results: false,
            events: Vec::new(),
            options,
            seats,
        }
    }

    /// `seats` is not empty. One that cannot be started has forfeited.
    pub fn start(command: &str, seats: Vec<AircraftId>, options: RobotOptions, world: &World, seed: u64) -> Self {
        let mut robot = Self::idle(command, seats, options);
        robot.seed = seed;
        match Process::start(command, options.echoes) {
            Ok(process) => robot.process.insert(process).ask(protocol::greeting(world, seed, &robot.seats)),
            Err(error) => robot.give_up(format!("it cannot be started: {error}"), world),
        }
        robot
    }

    fn listen(&mut self, world: &World) {
        let (Some(process), Some((tick, since))) = (&mut self.process, self.owed) else { return };
        let (timeout, lockstep) = (self.options.timeout, self.options.lockstep);
        let seconds = timeout.as_secs_f32();
        let heard = match process.answer(if lockstep { timeout } else { Duration::ZERO }) {
            Ok(line) => self.take(&line, tick),
            Err(Silence::NotReading | Silence::NotAnswering) if !lockstep && since.elapsed() < timeout => return,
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

    fn take_greeting(&mut self, Greeting { protocol, results, learner }: Greeting) -> Result<(), String> {
        if protocol != protocol::VERSION {
            return Err(format!("it speaks protocol {protocol}, and this game speaks {}", protocol::VERSION));
        }
        self.wants_results = results;
        self.learners = self.seats.iter().filter_map(|_| Some(Learner::new(learner?, self.seed))).collect();
        Ok(())
    }

    fn take(&mut self, line: &[u8], tick: Option<u64>) -> Result<(), String> {
        let Some(tick) = tick else { return self.take_greeting(parse(line, "greeting")?) };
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
            let id = self.seats[seat];
            let refuse = |fault: Option<String>| fault.map_or(Ok(()), |it| Err(format!("for aircraft {}, {it}", id.0)));
            refuse(instruction.fault())?;
            if let Some(action) = instruction.action.take() {
                let learner = self.learners.get(seat).ok_or("it gave an action, and no `learner` in its greeting")?;
                refuse(learner.schooling().fault_in(&action))?;
                instruction = learner.instruction(id, &action).with_extras_of(instruction);
            }
            instruction.debug = debug_line(&instruction.debug);
            self.pilots[seat].instruct(instruction, tick);
        }
        Ok(())
    }

    fn give_up(&mut self, mut reason: String, world: &World) {
        let mut process = self.process.take();
        // A window does not wait.
        let status = process.as_mut().filter(|_| self.options.lockstep).and_then(Process::shut_down);
        reason.extend(status.filter(|it| !it.success()).map(|it| format!(" ({it})")));
        let errors = process.map(|it| it.last_errors()).unwrap_or_default();
        let (robot, last_errors) = (printable(&self.command, 200), printable(&errors, usize::MAX));
        self.forfeit = Some(Forfeit { robot, seconds: world.seconds(), reason, last_errors });
    }
}

impl Launcher for RobotOptions {
    fn launch(&self, command: &str, seats: &[AircraftId], world: &World, seed: u64) -> Box<dyn Controller> {
        Box::new(Robot::start(command, seats.to_vec(), *self, world, seed))
    }
}

impl Controller for Robot {
    fn name(&self) -> String {
        short_name(&self.command)
    }

    fn observe(&mut self, world: &World) {
        self.listen(world);
        if let Some(process) =
            self.process.as_mut().filter(|_| self.owed.is_none() && world.tick.is_multiple_of(DECISION_TICKS))
        {
            let is_flying = self.seats.iter().any(|&id| world.aircraft(id).is_alive());
            if is_flying || self.wants_results && !self.events.is_empty() {
                let events = std::mem::take(&mut self.events);
                process.ask(protocol::observation(
                    world,
                    &self.seats,
                    &mut self.learners,
                    &mut self.targets_told,
                    &events,
                ));
                self.owed = Some((Some(world.tick), Instant::now()));
            }
        }
    }

    fn commands(&mut self, world: &World) -> Vec<(AircraftId, Command)> {
        if self.options.lockstep {
            self.listen(world);
        }
        let flying = self.seats.iter().zip(&mut self.pilots).filter(|it| world.aircraft(*it.0).is_alive());
        flying.map(|(&id, pilot)| (id, pilot.fly(&Observation::of_guest(world, id)))).collect()
    }

    fn follow(&mut self, world: &World) {
        results::gather(world, &self.seats, &mut self.events);
        for event in &world.events {
            if let Event::Replaced { aircraft } = event
                && let Ok(seat) = self.seats.binary_search(aircraft)
            {
                self.pilots[seat] = Remote::new(*aircraft);
                if let Some(learner) = self.learners.get_mut(seat) {
                    *learner = Learner::new(learner.schooling(), self.seed);
                }
            }
        }
    }

    fn conclude(&mut self, world: &World, conclusion: Conclusion, tally: Tally) {
        if let Some(process) = self.process.as_mut().filter(|_| self.wants_results) {
            process.ask(results::last_line(world, conclusion, tally, &self.events));
        }
    }

    fn note(&self, id: AircraftId) -> &str {
        self.seats.binary_search(&id).map_or("", |seat| &self.pilots[seat].instruction.debug)
    }

    fn forfeit(&self) -> Option<&Forfeit> {
        self.forfeit.as_ref()
    }
}

impl Drop for Robot {
    fn drop(&mut self) {
        self.process.as_mut().and_then(Process::shut_down);
    }
}

/// Flies a duel for a second on one answer, if that is accepted, and checks that the aircraft is still a number.
#[cfg(test)]
pub fn fly_on(answer: &str) -> bool {
    let entrants = [(); 2].map(|()| crate::battle::duel::Entrant::BuiltIn(Default::default()));
    let round = crate::battle::duel::Round { entrants, number: 0, format: Default::default() };
    let (setup, land) = (crate::battle::Setup::of_round(round.clone(), 1), crate::terrain::Terrain::flat());
    let mut session =
        crate::session::Session::new(crate::battle::Battle::of_round(&setup, &round, &crate::sim::BareLand::of(land)));
    let mut robot =
        Robot::idle("", vec![AircraftId(0)], RobotOptions { timeout: Duration::ZERO, lockstep: true, echoes: false });
    let accepted = robot.take(answer.as_bytes(), Some(0)).is_ok();
    session.add_controller(Box::new(robot), vec![AircraftId(0)]);
    for _ in 0..60 {
        session.step();
    }
    assert!(session.battle().aircraft()[0].pose.position.is_finite());
    accepted
}

#[cfg(all(test, target_os = "linux"))]
mod tests;
