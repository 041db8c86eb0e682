//! Which of a battle's aircraft its robots get.

use std::sync::Arc;

use anyhow::{Result, bail};

use super::Session;
use super::controller::Launcher;
use crate::battle::duel::Round;
use crate::battle::mission::Script;
use crate::battle::{Battle, Role};
use crate::sim::{AircraftId, Camp, Situation};

/// The robots that a battle is to have.
#[derive(Clone, Debug)]
pub struct Squadrons {
    pub commands: Vec<String>,
    /// Each robot flies this many aircraft.
    pub size: usize,
    /// With none, each gets a camp of its own, the player's enemies first.
    pub camp: Option<Camp>,
    pub launcher: Arc<dyn Launcher>,
}

impl Squadrons {
    pub fn of_round(round: &Round, launcher: Arc<dyn Launcher>) -> Self {
        Self { commands: round.robots().map(|it| it.1.clone()).collect(), size: 1, camp: None, launcher }
    }

    /// Lists the aircraft of each robot, in order. In a mission that nobody flies, the first gets the player's seat.
    pub fn seats(&self, battle: &Battle) -> Result<Vec<Vec<AircraftId>>> {
        if let Some(round) = &battle.setup().round {
            return Ok(round.seats());
        }
        let mut free: Vec<_> = battle
            .aircraft()
            .iter()
            .filter(|it| {
                Some(it.id)
                    != battle.players_seat().filter(|_| battle.setup().hero.is_none() || battle.script().is_none())
                    && battle.pilot_of(it.id).role == Role::Bot
            })
            .collect();
        let (mut camps, players) = (Camp::ALL.to_vec(), battle.setup().player.map(|it| it.0));
        let hero = battle.script().filter(|_| players.is_none()).map(|_| battle.world.aircraft(Script::PLAYER).camp);
        camps.retain(|&camp| free.iter().any(|it| it.camp == camp));
        camps.sort_by_key(|&camp| (Some(camp) != hero, Some(camp) == players));
        let squadron = |number: usize| {
            let camp = self.camp.or(camps.get(number % camps.len().max(1)).copied()).unwrap_or_default();
            let seats: Vec<_> = free.iter().filter(|it| it.camp == camp).take(self.size).map(|it| it.id).collect();
            if seats.len() < self.size {
                let (name, left, size) = (camp.name(), seats.len(), self.size);
                bail!(
                    "--robot needs {size} of {name}'s bots, and there are {left}: raise --drone, or lower --squadron"
                );
            }
            free.retain(|it| seats.binary_search(&it.id).is_err());
            Ok(seats)
        };
        (0..self.commands.len()).map(squadron).collect()
    }

    pub fn join(&self, session: &mut Session) -> Result<()> {
        for (command, seats) in self.commands.iter().zip(self.seats(session.battle())?) {
            let controller = self.launcher.launch(command, &seats, &session.battle().world, session.setting().seed);
            session.add_controller(controller, seats);
        }
        Ok(())
    }
}
