//! Runs a battle for any number of players and robots.
//!
//! A [`Session`] owns its battle, and lends it only to be read. Whatever a player does arrives as an [`Action`], and
//! what they may know leaves as a [`Snapshot`]. Robots and recorders do I/O, so they are passed in, as a
//! [`Controller`] and a [`Recorder`].

mod action;
mod controller;
mod guests;
mod player;
mod recorder;
pub mod robot_name;
mod seating;
mod squadron;

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Result, ensure};

use crate::battle::mission::Script;
use crate::battle::war::career::Career;
use crate::battle::{Battle, Outcome, Role, Terms, hash_of};
use crate::sim::{AircraftId, Command, PilotId, Situation};
use crate::view::{AimView, Board, Contest, MissionView, Setting, Snapshot, Talk};
pub use action::Action;
pub use controller::{Conclusion, Controller, Forfeit, Launcher, Tally, debug_line};
pub use guests::{Guest, Past, Wish};
pub use player::Player;
pub use recorder::{Recorder, RecordingFault};
pub use seating::Squadrons;
pub use squadron::Squadron;

pub struct Session {
    battle: Battle,
    setting: Arc<Setting>,
    players: Vec<Player>,
    squadrons: Vec<Squadron>,
    /// Whether the controllers have been told how it ended.
    is_concluded: bool,
    /// It is shown as a mission is, in a battle that has none.
    exercise: Option<MissionView>,
    talk: Vec<Talk>,
    /// These places in the roster were those of guests who have been forgotten.
    vacancies: Vec<PilotId>,
    recorders: Vec<Box<dyn Recorder>>,
    faults: Vec<RecordingFault>,
}

impl Session {
    pub fn new(battle: Battle) -> Self {
        Self::resume(battle, Vec::new())
    }

    /// The `players` are those of this battle's save.
    pub fn resume(battle: Battle, players: Vec<Player>) -> Self {
        Self {
            setting: Setting::of(&battle),
            battle,
            players,
            squadrons: Vec::new(),
            is_concluded: false,
            exercise: None,
            talk: Vec::new(),
            vacancies: Vec::new(),
            recorders: Vec::new(),
            faults: Vec::new(),
        }
    }

    pub fn battle(&self) -> &Battle {
        &self.battle
    }

    pub fn setting(&self) -> &Arc<Setting> {
        &self.setting
    }

    /// Only tests may set a scene.
    #[cfg(test)]
    pub fn parts_mut(&mut self) -> (&mut Battle, &mut [Player]) {
        (&mut self.battle, &mut self.players)
    }

    pub fn players(&self) -> &[Player] {
        &self.players
    }

    pub fn player(&self, pilot: PilotId) -> Option<&Player> {
        self.players.iter().find(|it| it.pilot == pilot)
    }

    /// Seats a new player in a living aircraft. It fails if anyone but a bot has that aircraft, or if it is a mission's enemy.
    pub fn join(&mut self, aircraft: AircraftId, name: &str, terms: Terms) -> Result<PilotId> {
        let is_alive = self.battle.aircraft().get(aircraft.index()).is_some_and(|it| it.is_alive());
        ensure!(
            is_alive && self.battle.pilot_of(aircraft).role == Role::Bot,
            "aircraft {} is not free",
            aircraft.index()
        );
        let camp_of = |id| self.battle.world.aircraft(id).camp;
        let is_welcome = self.battle.script().is_none() || camp_of(aircraft) == camp_of(Script::PLAYER);
        ensure!(is_welcome, "aircraft {} is not on the side that flies this mission", aircraft.index());
        let pilot = self.battle.enrol();
        self.seat(pilot, aircraft, name, terms);
        Ok(pilot)
    }

    fn seat(&mut self, pilot: PilotId, aircraft: AircraftId, name: &str, terms: Terms) {
        let member = &mut self.battle.roster[pilot];
        (member.name, member.role) = (name.to_owned(), Role::Player);
        let mut player = Player::seated(&mut self.battle, pilot, aircraft, terms);
        self.battle.with_war(|war, forces| war.sign_up(aircraft, terms.mortal, None, forces));
        player.review_task(&self.battle);
        self.players.push(player);
    }

    /// Gives a player who has just joined a war the career and the money that they had in the last.
    pub fn carry_over(&mut self, pilot: PilotId, career: Career, money: i32) {
        if let Some(player) = self.players.iter().find(|it| it.pilot == pilot) {
            self.battle.with_war(|war, forces| {
                war.sign_up(player.aircraft, player.terms.mortal, Some((career, money)), forces)
            });
        }
    }

    /// Does nothing for a pilot who is not a player. One with no aircraft can only make the choices of a war.
    pub fn act(&mut self, pilot: PilotId, action: Action) {
        if let Some(player) = self
            .players
            .iter_mut()
            .find(|it| it.pilot == pilot && (it.is_flying() || matches!(action, Action::Choose(_))))
        {
            action.apply(player, &mut self.battle);
        }
    }

    /// Gives these aircraft, and their replacements, to a controller. `seats` are in order.
    pub fn add_controller(&mut self, controller: Box<dyn Controller>, seats: Vec<AircraftId>) {
        for &id in &seats {
            self.reserve(id, controller.name());
        }
        self.squadrons.push(Squadron { controller, seats, closed: None });
    }

    /// Keeps an aircraft for a program of this name, which flies it with [`Self::command`].
    pub fn reserve(&mut self, id: AircraftId, name: String) {
        let member = &mut self.battle.roster[self.battle.world.aircraft(id).pilot];
        (member.name, member.role) = (name, Role::Robot);
    }

    /// The command holds until the next.
    pub fn command(&mut self, id: AircraftId, command: Command) {
        self.battle.controllers.set_command(id, command);
    }

    /// They are in the order in which their controllers were added.
    pub fn squadrons(&self) -> &[Squadron] {
        &self.squadrons
    }

    /// Tells the controllers how it ended. If a referee has not done so, that is done as the session is dropped.
    pub fn conclude(&mut self, outcome: Option<Outcome>) {
        if std::mem::replace(&mut self.is_concluded, true) {
            return;
        }
        for squadron in &mut self.squadrons {
            let (conclusion, tally) = (squadron.conclusion(&self.battle, outcome), squadron.tally(&self.battle));
            squadron.controller.conclude(&self.battle.world, conclusion, tally);
        }
    }

    /// Lists them in the order in which they were added.
    pub fn controllers(&self) -> impl Iterator<Item = &dyn Controller> {
        self.squadrons.iter().map(|it| &*it.controller)
    }

    pub fn forfeits(&self) -> impl Iterator<Item = &Forfeit> {
        self.controllers().filter_map(|it| it.forfeit())
    }

    /// Flies one tick.
    pub fn step(&mut self) {
        for player in &mut self.players {
            player.give_command(&mut self.battle);
        }
        self.ask_controllers();
        self.battle.step();
        self.shorten_absences();
        for squadron in self.squadrons.iter_mut().filter(|it| it.closed.is_none()) {
            squadron.controller.follow(&self.battle.world);
            if squadron.controller.forfeit().is_some() {
                squadron.closed = Some(squadron.tally(&self.battle));
                for &id in &squadron.seats {
                    self.battle.roster[self.battle.world.aircraft(id).pilot].role = Role::Bot;
                    self.battle.release(id);
                }
            }
        }
        for player in &mut self.players {
            player.observe(&mut self.battle);
        }
        self.record();
        self.talk.clear();
    }

    /// The aircraft of a controller that has forfeited blow up.
    fn ask_controllers(&mut self) {
        // A robot that has won its duel is asked nothing more, so it cannot trip over having no enemy.
        if self.setting.contest != Contest::Duel || self.battle.decided.is_none() {
            for squadron in &mut self.squadrons {
                squadron.controller.observe(&self.battle.world);
            }
        }
        for Squadron { controller, seats, .. } in self.squadrons.iter_mut().filter(|it| it.closed.is_none()) {
            let commands = controller.commands(&self.battle.world);
            let scuttle = controller.forfeit().is_some();
            for (id, command) in commands.into_iter().filter(|it| seats.binary_search(&it.0).is_ok()) {
                self.battle.controllers.set_command(id, Command { scuttle, ..command });
            }
        }
    }

    /// Returns what a player knows, or with none, what a spectator does.
    pub fn view(&self, viewer: Option<PilotId>) -> Snapshot {
        let player = viewer.and_then(|it| self.player(it)).map(|it| it.view(&self.battle));
        let mut snapshot = Snapshot::live(&self.battle, self.setting.clone(), player);
        self.show_exercise(&mut snapshot.board);
        Snapshot { notes: self.notes(), ..snapshot }
    }

    pub fn board(&self) -> Board {
        let mut board = Board::of(&self.battle);
        self.show_exercise(&mut board);
        board
    }

    fn show_exercise(&self, board: &mut Board) {
        if board.mission.is_none() {
            board.mission.clone_from(&self.exercise);
        }
    }

    /// Shows viewers and recordings what a program is to fly to or destroy. It changes nothing in the battle.
    pub fn set_exercise(&mut self, done: usize, aim: AimView) {
        let aims = vec![Some(aim)];
        self.exercise = Some(MissionView { school: false, objectives_done: done, objective: None, aims, took_s: None });
    }

    /// Returns what the controllers last had to say about their aircraft.
    pub fn notes(&self) -> BTreeMap<AircraftId, String> {
        let flying = self.squadrons.iter().filter(|it| it.closed.is_none());
        let seats = flying.flat_map(|it| it.seats.iter().map(|&id| (id, it.controller.note(id))));
        seats.filter(|it| !it.1.is_empty()).map(|(id, note)| (id, note.to_owned())).collect()
    }

    /// It covers the battle and its players.
    pub fn state_hash(&self) -> u64 {
        hash_of(&(&self.battle, &self.players))
    }

    pub fn add_recorder(&mut self, recorder: Box<dyn Recorder>) {
        self.recorders.push(recorder);
    }

    fn record(&mut self) {
        let mut recorders = std::mem::take(&mut self.recorders);
        recorders.retain_mut(|recorder| {
            let fault = recorder.observe(self).err();
            let goes_on = fault.is_none();
            self.faults.extend(fault);
            goes_on
        });
        self.recorders = recorders;
    }

    /// Closes every recording as a whole one.
    pub fn finish_recording(&mut self) {
        for recorder in std::mem::take(&mut self.recorders) {
            let fault = recorder.finish(self).err();
            self.faults.extend(fault);
        }
    }

    /// Each is given once.
    pub fn take_recording_faults(&mut self) -> Vec<RecordingFault> {
        std::mem::take(&mut self.faults)
    }
}

impl AsMut<Self> for Session {
    fn as_mut(&mut self) -> &mut Self {
        self
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.conclude(self.battle.outcome());
    }
}

#[cfg(test)]
mod tests;
