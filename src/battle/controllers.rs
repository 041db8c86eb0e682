//! Where each aircraft's commands come from.

use serde::Serialize;

use crate::pilot::{Bot, Errand, Flight, Intent, Observation, Orders, Pilot, Skill, WingOrder};
use crate::sim::threads::{BATCH, share};
use crate::sim::{Aircraft, AircraftId, Command, World};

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
    pub fn add(&mut self, skill: Skill, orders: Orders) -> &mut Bot {
        let id = self.sources.len();
        self.sources.push(Source::BuiltIn(Box::new(Bot::new(skill, orders, self.seed, id as u32))));
        self.commands.push(Command::default());
        self.bot(AircraftId(id as u32)).expect("it has just been added")
    }

    pub fn give_to_bot(&mut self, id: AircraftId, skill: Skill, orders: Orders) {
        self.sources[id.index()] = Source::BuiltIn(Box::new(Bot::new(skill, orders, self.seed, id.0)));
    }

    pub fn give_to_guest(&mut self, id: AircraftId, pilot: Box<dyn Pilot>) {
        self.sources[id.index()] = Source::Guest(pilot);
    }

    /// Takes an aircraft from its pilot, and holds this command until the next.
    pub fn set_command(&mut self, id: AircraftId, command: Command) {
        (self.sources[id.index()], self.commands[id.index()]) = (Source::External, command.within_limits());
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

    /// Makes one flight of these aircraft, with the first as its leader.
    pub fn form_flight(&mut self, members: &[AircraftId], order: WingOrder) {
        for &id in members {
            if let Some(bot) = self.bot(id) {
                bot.flight = Flight { members: members.to_vec(), order };
            }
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
        let seats = self.sources.chunks_mut(BATCH).zip(self.commands.chunks_mut(BATCH));
        let guests = share(seats.zip(world.aircraft.chunks(BATCH)), |((sources, commands), aircraft), guests| {
            for ((source, command), own) in sources.iter_mut().zip(commands).zip(aircraft).filter(|it| it.1.is_alive())
            {
                match source {
                    Source::BuiltIn(bot) => {
                        if let Some(moved) = bot.move_controls(&Observation::new(world, own.id)) {
                            *command = moved.within_limits();
                        }
                    }
                    Source::Guest(_) => guests.push(own.id),
                    Source::External => {}
                }
            }
        });
        // A user's pilots may share state, so they are asked in order and on the caller's thread.
        for id in guests {
            if let Source::Guest(pilot) = &mut self.sources[id.index()] {
                self.commands[id.index()] = pilot.fly(&Observation::of_guest(world, id)).within_limits();
            }
        }
        &self.commands
    }
}
