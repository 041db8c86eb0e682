//! The client: one link to a server, and a [`Replica`] of the battle that it is flying.
//!
//! Its owner calls [`Client::listen`] with the time, and then [`Client::step`] for as long as a tick is due.

mod clock;
mod intake;
mod paths;
mod prediction;
mod program;
mod replica;
mod standing;
mod track;

use std::sync::Arc;

use anyhow::Result;

use super::invitation::Fingerprint;
use super::link::{Breakdown, Link, Packet, Traffic};
use super::protocol::{Deed, Hello, Input, Inputs, Introduction, Refusal, Request, Tidings, decode, encode};
use super::stream::Unpacker;
use crate::assets::Content;
use crate::battle::war::Choice;
use crate::formats::schema::{Line, Schema, Scope};
use crate::pilot::{Assists, Observation, PlayerInput};
use crate::session::{Action, Wish};
use crate::sim::{AircraftId, Rewind};
use clock::LEAP_TICKS;
pub use program::{Flyer, Program};
pub use replica::Replica;

/// A server that has said nothing for this long is gone. A password may be held up and a welcome is large, so before
/// the first battle it has longer.
const SILENT_S: f64 = 4.5;
const UNWELCOMED_S: f64 = 12.0;
/// Inputs are sent once in this many ticks, and each datagram has the last that many.
const SENT_EVERY: u64 = 2;
const REPEATED: usize = 8;
/// Snapshots are acknowledged at least this often, even if no tick is flown.
const QUIETEST_S: f64 = 0.2;

/// Why a client has stopped.
#[derive(Clone, Debug, PartialEq)]
pub enum Fault {
    Link(Breakdown),
    Refused(Refusal),
    Silent,
    Garbled(String),
}

pub struct Client {
    /// The server has given it this name.
    pub name: String,
    pub is_host: bool,
    /// The camera is on this aircraft, so the server tells most of what is around it.
    pub focus: Option<AircraftId>,
    is_away: bool,
    link: Box<dyn Link>,
    unpacker: Unpacker,
    content: Arc<Content>,
    replica: Option<Replica>,
    assists: Assists,
    /// The levers that have been put since the last tick are here.
    pending: PlayerInput,
    /// The last tick had this one.
    input: PlayerInput,
    now_s: f64,
    heard_s: f64,
    spoke_s: f64,
}

impl Client {
    /// Times are in seconds from any fixed moment.
    pub fn new(
        mut link: Box<dyn Link>,
        server: &Fingerprint,
        introduction: &Introduction,
        content: &Arc<Content>,
        now_s: f64,
    ) -> Self {
        link.send(Packet::Message(encode(&Hello::new(introduction, server, content))));
        Self {
            name: String::new(),
            is_host: false,
            focus: None,
            is_away: false,
            link,
            unpacker: Unpacker::default(),
            content: content.clone(),
            replica: None,
            assists: Assists::default(),
            pending: PlayerInput::default(),
            input: PlayerInput::default(),
            now_s,
            heard_s: now_s,
            spoke_s: now_s,
        }
    }

    /// There is none until the server's welcome, and a new one for each battle.
    pub fn replica(&self) -> Option<&Replica> {
        self.replica.as_ref()
    }

    pub fn traffic(&self) -> Traffic {
        self.link.traffic()
    }

    /// Returns by how far each snapshot of the last [`Self::listen`] moved the client's own aircraft, in metres.
    pub fn corrections(&self) -> &[f32] {
        self.replica.as_ref().map_or(&[], |it| &it.corrections)
    }

    /// Takes in all that has come.
    pub fn listen(&mut self, now_s: f64) -> Result<(), Fault> {
        self.now_s = now_s;
        let (mut snapshots, garbled) = (Vec::new(), |error: anyhow::Error| Fault::Garbled(format!("{error:#}")));
        while let Some(packet) = self.link.receive().map_err(Fault::Link)? {
            self.heard_s = now_s;
            match packet {
                Packet::Datagram(bytes) => snapshots.push(bytes),
                Packet::Message(bytes) => {
                    if let Some(refusal) = self.take_message(&bytes).map_err(garbled)? {
                        return Err(Fault::Refused(refusal));
                    }
                }
            }
        }
        if now_s - self.heard_s > if self.replica.is_some() { SILENT_S } else { UNWELCOMED_S } {
            return Err(Fault::Silent);
        }
        let Some(replica) = &mut self.replica else { return Ok(()) };
        replica.corrections.clear();
        let mut newest = None;
        for bytes in snapshots {
            newest = replica.take_snapshot(&bytes).map_err(garbled)?.or(newest);
        }
        // The older ones have been waiting here, which says nothing of the line.
        if let Some(tick) = newest {
            replica.clock.note_snapshot(tick, now_s);
        }
        replica.clock.advance(now_s);
        if now_s - self.spoke_s > QUIETEST_S {
            self.send_inputs();
        }
        Ok(())
    }

    fn take_message(&mut self, packed: &[u8]) -> Result<Option<Refusal>> {
        match decode(&self.unpacker.unpack(packed)?)?.0 {
            Tidings::Refused(refusal) => return Ok(Some(refusal)),
            Tidings::Welcome(welcome) => {
                (self.name, self.is_host) = (welcome.name.clone().load(&Scope::of(&self.content))?, welcome.is_host);
                self.replica = Some(Replica::new(*welcome, &self.content)?);
                (self.focus, self.input, self.pending) = Default::default();
            }
            Tidings::Update(update) => {
                if let Some(replica) = &mut self.replica {
                    replica.updates.push_back(update);
                    replica.make_room()?;
                }
            }
            Tidings::Paused(is_paused) => {
                if let Some(replica) = &mut self.replica {
                    replica.clock.set_paused(is_paused, self.now_s);
                }
            }
        }
        Ok(None)
    }

    /// Says whether the player is in a menu.
    pub fn set_away(&mut self, is_away: bool) {
        if std::mem::replace(&mut self.is_away, is_away) != is_away {
            self.send_inputs();
        }
    }

    pub fn is_paused(&self) -> bool {
        self.replica.as_ref().is_some_and(|it| it.clock.is_paused())
    }

    pub fn is_tick_due(&self) -> bool {
        self.replica.as_ref().is_some_and(|it| it.clock.ticks().is_some_and(|now| now >= (it.world.tick + 1) as f64))
    }

    /// How far the present moment is from the latest tick to the next, from 0 to 1.
    pub fn share(&self) -> f32 {
        self.replica
            .as_ref()
            .and_then(|it| Some(it.clock.ticks()? - it.world.tick as f64))
            .map_or(0.0, |it| it.clamp(0.0, 1.0) as f32)
    }

    /// Flies one tick.
    pub fn step(&mut self, input: PlayerInput) -> Result<(), Fault> {
        let Some(replica) = &mut self.replica else { return Ok(()) };
        let (due, next) = (replica.clock.ticks().unwrap_or(0.0) as u64, replica.world.tick + 1);
        let tick = if due > next + LEAP_TICKS { due } else { next };
        let pending = std::mem::take(&mut self.pending);
        self.input = PlayerInput {
            gear: pending.gear.or(input.gear),
            flaps: pending.flaps.or(input.flaps),
            brakes: pending.brakes.or(input.brakes),
            rewind: Rewind::of(replica.clock.lag() as f32),
            ..input.within_limits()
        };
        if let Some(id) = replica.flown() {
            let seen = Observation::new(&replica.world, id);
            self.input.stick = self.assists.stick(&seen, &self.input, seen.own().controls.throttle, false);
        }
        replica.step(tick, Input::of(&self.input)).map_err(|it| Fault::Garbled(format!("{it:#}")))?;
        if tick.is_multiple_of(SENT_EVERY) {
            self.send_inputs();
        }
        Ok(())
    }

    fn send_inputs(&mut self) {
        let Some(replica) = &self.replica else { return };
        let made = &replica.prediction.inputs;
        let inputs = Inputs {
            battle: replica.number,
            receipts: replica.receipts.unwrap_or_default(),
            focus: self.focus.map(|it| it.0),
            is_away: self.is_away,
            radio: Schema::store(&self.input.radio, &self.content),
            warning: self.input.warning.map(|it| it.0),
            tick: made.back().map_or(0, |it| it.tick),
            inputs: made.iter().skip(made.len().saturating_sub(REPEATED)).map(|it| it.input).collect(),
        };
        self.link.send(Packet::Datagram(encode(&inputs)));
        self.spoke_s = self.now_s;
    }

    fn ask(&mut self, request: &Request) {
        self.link.send(Packet::Message(encode(request)));
    }

    pub fn act(&mut self, action: Action) {
        let Some(replica) = &mut self.replica else { return };
        let (levers, pending) =
            (replica.prediction.aircraft().map(|it| it.controls).unwrap_or_default(), &mut self.pending);
        match action {
            Action::ToggleGear => pending.gear = Some(!pending.gear.unwrap_or(levers.gear)),
            Action::ToggleFlaps => pending.flaps = Some(!pending.flaps.unwrap_or(levers.flaps)),
            Action::ToggleBrakes => pending.brakes = Some(!pending.brakes.unwrap_or(levers.brakes)),
            // The page must turn now, and not after a round trip.
            Action::Choose(Choice::ReadReport) => {
                drop(replica.standing.mercenary.as_mut().and_then(|it| it.report.take()))
            }
            _ => {}
        }
        let battle = replica.number;
        if let Some(deed) = Deed::of(action, &self.content) {
            self.ask(&Request::Act(battle, deed));
        }
    }

    /// The server seats the client as soon as there is room.
    pub fn fly(&mut self, wish: Wish) {
        self.ask(&Request::Fly {
            camp: Schema::store(&wish.camp, &self.content),
            kind: Schema::store(&wish.kind, &self.content),
        });
    }

    /// Gives the aircraft to a bot.
    pub fn watch(&mut self) {
        self.ask(&Request::Watch);
    }

    pub fn say(&mut self, text: &str, is_for_the_camp: bool) {
        self.ask(&Request::Say { text: Line(text.to_owned()), is_for_the_camp });
    }

    pub fn kick(&mut self, name: &str) {
        self.ask(&Request::Kick(Line(name.to_owned())));
    }

    pub fn start_next_battle(&mut self) {
        self.ask(&Request::NextBattle);
    }
}
