//! A person in the battle: which aircraft is theirs, and how their input becomes its commands.
//!
//! Actions leave their input here. At each tick the assists turn it into a command, unless the autopilot flies, which
//! is a bot with the player's aircraft.

mod autopilot;
mod lives;
mod target;
mod war;
mod wing;

use glam::{Vec2, Vec3};
use serde::Serialize;

use crate::assets::AircraftType;
use crate::battle::campaign::{Task, home_for, next_task, next_task_in_a_war};
use crate::battle::{Battle, Terms};

use crate::pilot::navigation::BOUNDARY_M;
use crate::pilot::{Assists, Autopilot, Bot, Landing, Observation, Pilot, PlayerInput};
use crate::sim::{AircraftId, Camp, Command, PilotId, Situation, TICK_S, TICKS_PER_S};
use crate::terrain::AirfieldId;
use crate::view::{MercenaryView, PlayerView, Wing};
use autopilot::{keep_to_the_sortie, quarry_of};

/// Past the boundary by this much, the autopilot takes over and turns back.
const STRAYED_M: f32 = 1500.0;
const EASY_ARMOUR: f32 = 3.0;
/// The target and the task are chosen again this often.
const REVIEW_TICKS: u64 = 15;

#[derive(Debug, Serialize)]
pub struct Player {
    pub pilot: PilotId,
    /// It is the one that they fly, or the one that they last lost.
    pub aircraft: AircraftId,
    pub camp: Camp,
    pub terms: Terms,
    /// The next tick uses this up.
    pub input: PlayerInput,
    /// The throttle, gear, flaps and brakes stay where they are put. A trade and a self-destruction wait here for the
    /// next tick.
    pub levers: Command,
    pub bombs_selected: bool,
    pub target: Option<AircraftId>,
    /// A target that the player picked is kept until it is gone.
    pub target_picked: bool,
    /// They have not known where it is for this long.
    pub target_lost_s: f32,
    pub wing: Wing,
    /// This is their last landing by hand.
    pub landing: Option<Landing>,
    /// They put these on the map, the newest last.
    pub flags: Vec<Vec2>,
    /// Only the campaign and a war set tasks.
    pub task: Option<Task>,
    /// The display leads to this airfield when it is time to land.
    pub home: Option<AirfieldId>,
    pub autopilot: Option<(Autopilot, Bot)>,
    pub assists: Assists,
    /// The price of their aircraft is kept here, as a replacement may be of another type.
    pub worth: u32,
    /// Whether they began in a dearer aircraft than the usual one.
    pub began_rich: bool,
    /// It is 0 while they fly, and counts from the loss of their aircraft.
    pub lost_s: f32,
    /// They take over an aircraft of this type, if there is one.
    pub favourite: Option<AircraftType>,
    /// A robot knows its aircraft by one id, so it waits for a replacement and takes over no other.
    pub keeps_seat: bool,
}

impl Player {
    pub(super) fn seated(battle: &mut Battle, pilot: PilotId, id: AircraftId, terms: Terms) -> Self {
        let wing = wing::inherited(battle, id);
        let usual_price = battle.world.content.airframe(Default::default()).spec.price;
        let aircraft = &mut battle.world.aircraft[id.index()];
        aircraft.pilot = pilot;
        aircraft.armour *= if terms.easy { EASY_ARMOUR } else { 1.0 };
        Self {
            pilot,
            aircraft: id,
            camp: aircraft.camp,
            terms,
            input: PlayerInput::default(),
            levers: aircraft.controls,
            bombs_selected: false,
            target: None,
            target_picked: false,
            target_lost_s: 0.0,
            wing,
            landing: None,
            flags: Vec::new(),
            task: None,
            home: None,
            autopilot: None,
            assists: Assists::default(),
            worth: aircraft.frame.spec.price,
            began_rich: aircraft.frame.spec.price > usual_price,
            lost_s: 0.0,
            favourite: None,
            keeps_seat: false,
        }
    }

    pub fn is_flying(&self) -> bool {
        self.lost_s == 0.0
    }

    /// Whether the Hall of Shame will have this game's score.
    pub fn plays_fair(&self) -> bool {
        !(self.terms.easy || self.terms.viewall || self.terms.gruge || self.began_rich)
    }

    pub fn view(&self, battle: &Battle) -> PlayerView {
        let (member, money) = (&battle.roster[self.pilot], battle.world.accounts[self.pilot.index()]);
        PlayerView {
            pilot: self.pilot,
            aircraft: self.aircraft,
            camp: self.camp,
            terms: self.terms,
            is_flying: self.is_flying(),
            is_out: self.is_out(battle),
            money,
            profit: member.profit(money),
            record: member.record,
            landing: self.landing,
            lives_left: self.lives_left(battle),
            bombs_selected: self.bombs_selected,
            target: self.target,
            flags: self.flags.clone(),
            wing: self.wing.clone(),
            task: self.task,
            home: self.home,
            autopilot: self.autopilot(),
            autopilots_quarry: self.autopilots_quarry(),
            has_arrived: self.has_arrived(),
            is_standing_by: self.is_standing_by(battle),
            mercenary: self.mercenary(battle).map(|it| MercenaryView::of(it, &battle.world)),
        }
    }

    /// Sets the aircraft's command for the tick that is about to be flown.
    pub(super) fn give_command(&mut self, battle: &mut Battle) {
        let input = std::mem::take(&mut self.input);
        if !self.is_flying() {
            self.wait_for_an_aircraft(battle);
        }
        if self.is_flying() {
            self.choose_who_flies(battle, &input);
            let command = self.command(battle, &input);
            battle.controllers.set_command(self.aircraft, command);
        }
    }

    /// Touching the stick takes over from the autopilot. The autopilot takes over from a player who strays, and once
    /// the battle is won, so that nobody need fly into a hill.
    fn choose_who_flies(&mut self, battle: &Battle, input: &PlayerInput) {
        let own = battle.world.aircraft(self.aircraft);
        let is_leaving = self.is_standing_by(battle) && input.throttle.max(input.lever.unwrap_or(0.0)) > 0.5;
        if input.overrides || is_leaving {
            self.autopilot = None;
        } else if self.autopilot.is_none() && battle.is_over() {
            self.set_autopilot(battle, Some(if own.on_ground { Autopilot::Land(None) } else { Autopilot::Hold }));
        }
        let place = own.pose.position.truncate();
        let has_strayed =
            place.abs().max_element() > BOUNDARY_M + STRAYED_M && place.dot(own.velocity.truncate()) > 0.0;
        if self.autopilot.is_none() && has_strayed {
            self.set_autopilot(battle, Some(Autopilot::Hold));
        }
    }

    fn command(&mut self, battle: &Battle, input: &PlayerInput) -> Command {
        let seen = &Observation::new(&battle.world, self.aircraft);
        self.bombs_selected &= seen.own().bombs > 0 || input.trigger;
        let (fire, bomb) = (input.trigger && !self.bombs_selected, input.bomb || input.trigger && self.bombs_selected);
        let (trade, scuttle) = (std::mem::take(&mut self.levers.trade), std::mem::take(&mut self.levers.scuttle));
        let lot = self.levers.lot.take();
        if let Some((mode, bot)) = &mut self.autopilot {
            if *mode == Autopilot::Sortie && seen.tick().is_multiple_of(TICKS_PER_S.into()) {
                keep_to_the_sortie(bot, battle, seen.own(), quarry_of(bot));
            }
            self.levers = bot.fly(seen).within_limits();
            return Command {
                fire,
                bomb: bomb || self.levers.bomb,
                trade,
                lot,
                scuttle,
                rewind: input.rewind,
                ..self.levers
            };
        }
        input.work(&mut self.levers);
        let Vec3 { x: roll, y: pitch, z: yaw } = self.assists.stick(seen, input, self.levers.throttle, self.terms.easy);
        let PlayerInput { radio, warning, rewind, .. } = *input;
        Command { roll, pitch, yaw, fire, bomb, trade, lot, scuttle, radio, warning, rewind, ..self.levers }
    }

    /// Takes in the tick that has just been flown.
    pub(super) fn observe(&mut self, battle: &mut Battle) {
        if self.is_flying() {
            let own = battle.world.aircraft(self.aircraft);
            self.worth = own.frame.spec.price;
            if !own.is_alive() {
                self.lost_s = TICK_S;
                battle.release(self.aircraft);
            }
        }
        self.follow_the_war(battle);
        let world = &battle.world;
        self.landing = if self.is_flying() && self.autopilot.is_none() {
            Landing::follow(self.landing, world, world.aircraft(self.aircraft))
        } else {
            self.landing.filter(|it| it.stopped_at.is_some())
        };
        if world.tick % REVIEW_TICKS == 1 || self.target.is_some_and(|id| !world.aircraft(id).is_alive()) {
            self.keep_a_target(battle);
            self.review_wing(battle);
            self.review_task(battle);
        }
    }

    pub fn review_task(&mut self, battle: &Battle) {
        let present = self.autopilots_quarry().or(self.task.and_then(Task::quarry));
        let own = battle.world.aircraft(self.aircraft);
        self.task = match self.mercenary(battle) {
            _ if !self.is_flying() => None,
            Some(mercenary) => Some(next_task_in_a_war(&battle.world, mercenary, present)),
            None => battle.setup().is_campaign().then(|| next_task(&battle.world, own, present)),
        };
        self.home = home_for(&battle.world, own, self.home);
    }
}
