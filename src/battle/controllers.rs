//! Where each aircraft's commands come from.

use serde::Serialize;

use crate::pilot::{Bot, Errand, Intent, Observation, Orders, Pilot, Skill};
use crate::sim::{Aircraft, AircraftId, Command, Situation, World};

#[derive(Serialize)]
pub enum Source {
    BuiltIn(Box<Bot>),
    /// A session sets the command, for a player or a robot.
    External,
    /// What a library user's own pilot remembers is its own business, and is not in the state hash.
    Guest(#[serde(skip)] Box<dyn Pilot>),
}

impl Source {
    pub fn bot(&self) -> Option<&Bot> {
        if let Self::BuiltIn(bot) = self { Some(bot) } else { None }
    }
}

/// Both lists are in the order of aircraft ids.
#[derive(Serialize)]
pub struct Controllers {
    pub seed: u64,
    pub sources: Vec<Source>,
    pub commands: Vec<Command>,
}

impl Controllers {
    pub fn new(seed: u64) -> Self {
        Self { seed, sources: Vec::new(), commands: Vec::new() }
    }

    /// Adds a built-in pilot, for the next id.
    pub fn add(&mut self, skill: Skill, orders: Orders) {
        self.sources.push(Source::External);
        self.commands.push(Command::default());
        self.give_to_bot(AircraftId(self.sources.len() as u32 - 1), skill, orders);
    }

    pub fn give_to_bot(&mut self, id: AircraftId, skill: Skill, orders: Orders) {
        self.sources[id.index()] = Source::BuiltIn(Box::new(Bot::new(skill, orders, self.seed, id.0)));
    }

    pub fn give_to_guest(&mut self, id: AircraftId, pilot: Box<dyn Pilot>) {
        self.sources[id.index()] = Source::Guest(pilot);
    }

    /// Takes an aircraft from its pilot, and holds this command until the next.
    pub fn set_command(&mut self, id: AircraftId, command: Command) {
        (self.sources[id.index()], self.commands[id.index()]) = (Source::External, command);
    }

    pub fn bot(&mut self, id: AircraftId) -> Option<&mut Bot> {
        if let Source::BuiltIn(bot) = &mut self.sources[id.index()] { Some(bot) } else { None }
    }

    /// Only a built-in pilot tells.
    pub fn intent(&self, aircraft: &Aircraft) -> Intent {
        match &self.sources[aircraft.id.index()] {
            Source::BuiltIn(bot) if aircraft.is_alive() => bot.intent(aircraft.controls.radio),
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
        match &mut self.sources[id.index()] {
            Source::BuiltIn(bot) => Some(&mut **bot),
            Source::Guest(pilot) => Some(&mut **pilot),
            Source::External => None,
        }
    }

    pub fn note_replacement(&mut self, id: AircraftId) {
        if let Some(pilot) = self.pilot(id) {
            pilot.take_new_aircraft();
        }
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
