//! Which of a battle's aircraft its robots get.

use anyhow::{Result, bail};

use super::Manners;
use crate::battle::Battle;
use crate::battle::mission::Script;
use crate::sim::{AircraftId, Camp};

/// The robots that a battle is to have.
#[derive(Clone, Debug, PartialEq)]
pub struct Squadrons {
    pub commands: Vec<String>,
    /// Aircraft for each.
    pub size: usize,
    /// With none, each gets a camp of its own, the player's enemies first.
    pub camp: Option<Camp>,
    pub manners: Manners,
}

impl Squadrons {
    /// For each robot, in order. In a mission that nobody flies, the first gets the player's seat.
    pub fn seats(&self, battle: &Battle) -> Result<Vec<Vec<AircraftId>>> {
        if let Some(round) = &battle.setup().round {
            return Ok(round.seats());
        }
        let mut free: Vec<_> = battle.aircraft().iter().filter(|it| Some(it.id) != battle.player()).collect();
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

    pub fn join(&self, battle: &mut Battle) -> Result<()> {
        self.seats(battle).map(|seats| self.seat(seats, battle))
    }

    pub(crate) fn seat(&self, seats: Vec<Vec<AircraftId>>, battle: &mut Battle) {
        self.commands.iter().zip(seats).for_each(|(command, seats)| battle.add_robot(command, seats, self.manners));
    }
}
