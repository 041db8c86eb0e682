//! A bot or a robot at a client's controls. It reads the replica, so it knows what a person would and as late.

use std::sync::Arc;

use super::replica::Replica;
use super::{Client, Fault};
use crate::battle::campaign::Task;
use crate::battle::war::Choice;
use crate::battle::{Outcome, Score, count_events};
use crate::pilot::{Bot, Observation, Orders, Pilot, PlayerInput, Skill};
use crate::session::{Action, Conclusion, Controller, Forfeit, Launcher, Tally, Wish};
use crate::sim::{AircraftId, Command, Situation, TICKS_PER_S};
use crate::view::{Contest, Verdict};

const SECOND: u64 = TICKS_PER_S as u64;

#[derive(Clone, Debug)]
pub enum Flyer {
    Bot(Skill),
    /// It runs on the client's own machine.
    Robot {
        command: String,
        launcher: Arc<dyn Launcher>,
    },
}

pub struct Program {
    flyer: Flyer,
    wish: Wish,
    /// It has asked for a seat in the battle with this number.
    battle: Option<u32>,
    bot: Option<(AircraftId, Bot)>,
    /// A robot is started once for each battle, as it is in a tournament.
    robot: Option<(AircraftId, Box<dyn Controller>)>,
    score: Score,
    wanted_trade: bool,
}

impl Program {
    pub fn new(flyer: Flyer, wish: Wish) -> Self {
        Self { flyer, wish, battle: None, bot: None, robot: None, score: Score::FRESH, wanted_trade: false }
    }

    pub fn forfeit(&self) -> Option<&Forfeit> {
        self.robot.as_ref()?.1.forfeit()
    }

    /// Returns what a robot last had to say about its aircraft.
    pub fn note(&self) -> Option<(AircraftId, String)> {
        self.robot.as_ref().map(|(id, it)| (*id, it.note(*id).to_owned())).filter(|it| !it.1.is_empty())
    }

    /// Flies one tick of the client's.
    pub fn step(&mut self, client: &mut Client) -> Result<(), Fault> {
        let Some(replica) = client.replica() else { return Ok(()) };
        let (is_new, is_on_the_second) =
            (self.battle.replace(replica.number) != Some(replica.number), replica.world.tick.is_multiple_of(SECOND));
        if is_new {
            (self.bot, self.robot, self.score) = (None, None, Score::FRESH);
        }
        let (command, player) = (self.command(replica), replica.standing.player.as_ref());
        // A war outlasts its camps.
        let wants_a_seat = is_new || is_on_the_second && player.is_some_and(|it| it.is_out && it.mercenary.is_some());
        let mut actions = Vec::new();
        if is_on_the_second && player.is_some_and(|it| it.task == Some(Task::Choose)) {
            let offer = matches!(self.flyer, Flyer::Bot(_)).then_some(0);
            actions.push(Action::Choose(Choice::Fly { offer, wingmen: 0 }));
        }
        let wants_trade = command.is_some_and(|it| it.trade);
        if !std::mem::replace(&mut self.wanted_trade, wants_trade) && wants_trade {
            actions.extend(
                replica.flown().and_then(|it| replica.world.lot_by(replica.world.aircraft(it))).map(Action::Buy),
            );
        }
        if wants_a_seat {
            client.fly(self.wish);
        }
        for action in actions {
            client.act(action);
        }
        client.step(command.map(PlayerInput::obeying).unwrap_or_default())?;
        if let Some(replica) = client.replica() {
            self.follow(replica);
        }
        Ok(())
    }

    fn command(&mut self, replica: &Replica) -> Option<Command> {
        let (world, flown) = (&replica.world, replica.flown());
        match &self.flyer {
            Flyer::Bot(skill) => {
                self.bot.take_if(|it| Some(it.0) != flown);
                let (id, duty) = (flown?, replica.standing.duty.clone()?);
                let is_due = self.bot.is_none() || world.tick.is_multiple_of(SECOND);
                let (_, bot) =
                    self.bot.get_or_insert_with(|| (id, Bot::new(*skill, duty.0, replica.setting.seed, id.0)));
                let own = world.aircraft(id);
                // In a war it has just been towed to the runway.
                if is_due && !own.in_flight && bot.duty().1 == Orders::Land && duty.0 != Orders::Land {
                    bot.restart();
                }
                match replica.setting.contest {
                    Contest::War if is_due => bot.carry_out(duty, own),
                    Contest::Mission if is_due => bot.keep_to(duty),
                    _ => {}
                }
                Some(bot.fly(&Observation::new(world, id)).within_limits())
            }
            Flyer::Robot { command, launcher } => {
                if let Some(id) = flown.filter(|&id| self.robot.as_ref().is_none_or(|it| it.0 != id))
                    && replica.standing.lobby.verdict.is_none()
                {
                    self.robot = Some((id, launcher.launch(command, &[id], world, replica.setting.seed)));
                }
                let (_, robot) = self.robot.as_mut()?;
                robot.observe(world);
                robot.commands(world).pop().map(|it| it.1.within_limits()).filter(|_| flown.is_some())
            }
        }
    }

    fn follow(&mut self, replica: &Replica) {
        let Some((id, robot)) = &mut self.robot else { return };
        let world = &replica.world;
        robot.follow(world);
        let mut scores = vec![Score::FRESH; world.aircraft.len()];
        scores[id.index()] = self.score;
        count_events(&mut scores, world, &world.events);
        self.score = scores[id.index()];
        let Some((verdict, _)) = &replica.standing.lobby.verdict else { return };
        let conclusion = match *verdict {
            Verdict::Won(camp) => Conclusion::of(Some(Outcome::Won(camp)), world.aircraft(*id).camp),
            Verdict::Draw => Conclusion::Draw,
            Verdict::Accomplished(_) => Conclusion::Won,
            Verdict::Failed(_) | Verdict::Abandoned => Conclusion::Lost,
        };
        self.conclude(replica, conclusion);
    }

    /// Tells a robot how its battle has ended, and stops it. One that has forfeited is kept, to say why.
    pub fn conclude(&mut self, replica: &Replica, conclusion: Conclusion) {
        if let Some((id, mut robot)) = self.robot.take_if(|it| it.1.forfeit().is_none()) {
            let money = replica.world.accounts.get(id.index()).copied().unwrap_or(0).into();
            robot.conclude(&replica.world, conclusion, Tally { score: self.score, money });
        }
    }
}
