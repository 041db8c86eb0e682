//! Who flies each aircraft.

use serde::{Deserialize, Serialize};

use crate::pilot::{Bot, Errand, Intent, Observation, Orders, Pilot, Skill};
use crate::sim::{Aircraft, AircraftId, Command, World};

#[derive(Serialize, Deserialize)]
enum Cockpit {
    BuiltIn(Box<Bot>),
    /// Someone outside the loop sets the command.
    ByHand,
    /// Only a library's user has these, and only the game saves.
    #[serde(skip)]
    Guest(Box<dyn Pilot>),
}

/// In the order of aircraft ids.
#[derive(Serialize, Deserialize)]
pub struct Cockpits {
    seed: u64,
    seats: Vec<Cockpit>,
    commands: Vec<Command>,
}

impl Cockpits {
    pub fn new(seed: u64) -> Self {
        Self { seed, seats: Vec::new(), commands: Vec::new() }
    }

    pub fn are_for(&self, aircraft: usize) -> bool {
        [self.seats.len(), self.commands.len()] == [aircraft; 2]
    }

    /// A built-in pilot, for the next id.
    pub fn add(&mut self, skill: Skill, orders: Orders) {
        self.seats.push(Cockpit::ByHand);
        self.commands.push(Command::default());
        self.give_to_bot(AircraftId(self.seats.len() as u32 - 1), skill, orders);
    }

    pub fn give_to_bot(&mut self, id: AircraftId, skill: Skill, orders: Orders) {
        self.seats[id.index()] = Cockpit::BuiltIn(Box::new(Bot::new(skill, orders, self.seed, id.0)));
    }

    pub fn give_to_guest(&mut self, id: AircraftId, pilot: Box<dyn Pilot>) {
        self.seats[id.index()] = Cockpit::Guest(pilot);
    }

    /// Takes an aircraft from its pilot, and holds this command until the next.
    pub fn fly_by_hand(&mut self, id: AircraftId, command: Command) {
        (self.seats[id.index()], self.commands[id.index()]) = (Cockpit::ByHand, command);
    }

    pub fn is_by_hand(&self, id: AircraftId) -> bool {
        matches!(self.seats[id.index()], Cockpit::ByHand)
    }

    pub fn bot(&mut self, id: AircraftId) -> Option<&mut Bot> {
        if let Cockpit::BuiltIn(bot) = &mut self.seats[id.index()] { Some(bot) } else { None }
    }

    /// Only a built-in pilot tells.
    pub fn intent(&self, aircraft: &Aircraft) -> Intent {
        match &self.seats[aircraft.id.index()] {
            Cockpit::BuiltIn(bot) if aircraft.is_alive() => bot.intent(aircraft.controls.radio),
            _ => Intent::default(),
        }
    }

    /// Only a built-in pilot listens.
    pub fn assign(&mut self, id: AircraftId, orders: Orders, errand: Errand) {
        if let Some(bot) = self.bot(id) {
            bot.reassign(orders, errand);
        }
    }

    fn pilot(&mut self, id: AircraftId) -> Option<&mut dyn Pilot> {
        match &mut self.seats[id.index()] {
            Cockpit::BuiltIn(bot) => Some(&mut **bot),
            Cockpit::Guest(pilot) => Some(&mut **pilot),
            Cockpit::ByHand => None,
        }
    }

    pub fn note_replacement(&mut self, id: AircraftId) {
        self.pilot(id).into_iter().for_each(|pilot| pilot.take_new_aircraft());
    }

    /// What every pilot wants for the next tick.
    pub fn ask(&mut self, world: &World) -> &[Command] {
        for id in world.living().map(|it| it.id) {
            if let Some(command) = self.pilot(id).map(|pilot| pilot.fly(&Observation::new(world, id))) {
                self.commands[id.index()] = command;
            }
        }
        &self.commands
    }
}
