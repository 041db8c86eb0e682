//! One client that has been let in: what it asks for, and what it does with its seat.

use super::feed::Feed;
use super::inputs::InputQueue;
use super::line::{Allowance, Line, Origin};
use crate::assets::text_file::plain_line;
use crate::formats::schema::{Schema, Scope};
use crate::net::link::Packet;
use crate::net::protocol::{Hello, Inputs, LONGEST_CHAT, Refusal, Request, Tidings, decode};
use crate::pilot::{Autopilot, PlayerInput};
use crate::session::{Action, Guest, Session, Wish};
use crate::sim::{AircraftId, Radio, Situation, TICKS_PER_S};
use crate::view::{Person, Talk};

const SECOND: u64 = TICKS_PER_S as u64;
/// A client is dropped once it has acknowledged nothing for this long, or has this many bytes waiting for it.
const SILENT_TICKS: u64 = 10 * SECOND;
const MOST_BACKLOG: usize = 512 << 10;
/// What a client is told has been shown after this long, as updates wait for their ticks.
const SHOWING_TICKS: u64 = SECOND / 2;

pub struct Attendee {
    pub line: Line,
    pub guest: Guest,
    pub is_program: bool,
    pub is_robot: bool,
    /// They have one while they wait for a seat.
    pub wish: Option<Wish>,
    /// They are given no seat before this tick of the server's.
    pub seatable_at: u64,
    /// They last acknowledged a snapshot at this one.
    pub heard_at: u64,
    pub has_answered: bool,
    pub ping_ms: u32,
    chat: Allowance,
    pub stay: Stay,
}

/// What is begun afresh with each battle.
#[derive(Default)]
pub struct Stay {
    pub is_welcomed: bool,
    pub inputs: InputQueue,
    pub feed: Feed,
    pub focus: Option<u32>,
    /// These are the bytes of each part, as it was last told.
    pub parts: Vec<Vec<u8>>,
    /// Whether they have done something whose result they are waiting to see.
    pub has_acted: bool,
    call: (Radio, Option<AircraftId>),
    is_away: bool,
    /// No pause begins before this tick of the battle.
    up_to_date_at: u64,
    /// Whether they have been told that the battle stands still.
    is_paused: bool,
    /// Whether the autopilot has the aircraft only because they are away or not to be heard.
    is_covered: bool,
}

/// What a client asks of the server as a whole.
pub enum Petition {
    Say(Talk),
    Kick(String),
    NextBattle,
}

fn scope_of(session: &Session) -> Scope<'_> {
    let (world, census) = (&session.battle().world, session.battle().world.census());
    Scope {
        aircraft: census.aircraft,
        targets: census.targets,
        airfields: census.airfields,
        ..Scope::of(&world.content)
    }
}

impl Attendee {
    pub fn new(line: Line, guest: Guest, hello: &Hello, now: u64) -> Self {
        Self {
            line,
            guest,
            is_program: hello.is_program,
            is_robot: hello.is_robot,
            wish: None,
            seatable_at: now,
            heard_at: now,
            has_answered: false,
            ping_ms: 0,
            chat: Allowance::new(0.5, 5.0),
            stay: Stay::default(),
        }
    }

    pub fn is_host(&self) -> bool {
        self.line.origin == Origin::Host
    }

    /// Call this once a tick. `battle` is the number of the session's. It fails if the client is to be dropped.
    pub fn listen(&mut self, session: &mut Session, battle: u32, now: u64) -> Result<Vec<Petition>, Option<Refusal>> {
        self.chat.refill();
        let mut petitions = Vec::new();
        for packet in self.line.receive()? {
            match packet {
                Packet::Datagram(bytes) => {
                    let (inputs, _): (Inputs, _) = decode(&bytes).map_err(|_| Refusal::Malformed)?;
                    if inputs.battle == battle && self.stay.is_welcomed {
                        self.take_inputs(inputs, session, now);
                    }
                }
                Packet::Message(bytes) => {
                    let (request, _) = decode(&bytes).map_err(|_| Refusal::Malformed)?;
                    petitions.extend(self.take_request(request, session, battle));
                }
            }
        }
        if now.is_multiple_of(SECOND) {
            let traffic = self.line.link.traffic();
            self.ping_ms = traffic.round_trip.as_millis().min(9999) as u32;
            if traffic.backlog > MOST_BACKLOG {
                return Err(Some(Refusal::Slow));
            }
        }
        if now > self.heard_at + SILENT_TICKS && !self.is_host() { Err(Some(Refusal::Silent)) } else { Ok(petitions) }
    }

    fn take_inputs(&mut self, inputs: Inputs, session: &Session, now: u64) {
        let (stay, scope) = (&mut self.stay, scope_of(session));
        // In a pause there is nothing new to acknowledge.
        if stay.feed.acknowledge(inputs.receipts) || stay.is_paused {
            (self.heard_at, self.has_answered) = (now, true);
        }
        (stay.focus, stay.is_away) = (inputs.focus, inputs.is_away);
        stay.call = (inputs.radio.load(&scope).unwrap_or_default(), inputs.warning.load(&scope).unwrap_or_default());
        stay.inputs.receive(&inputs.inputs, inputs.tick, session.battle().world.tick + 1);
    }

    fn take_request(&mut self, request: Request, session: &mut Session, battle: u32) -> Option<Petition> {
        self.bring_up_to_date(session);
        match request {
            Request::Fly { camp, kind } => {
                let scope = scope_of(session);
                self.wish = Some(Wish { camp: camp.load(&scope).ok()?, kind: kind.load(&scope).ok()? });
            }
            Request::Watch => {
                self.wish = None;
                session.leave(&mut self.guest);
            }
            Request::Act(number, deed) => {
                let action = deed.load(&scope_of(session)).ok().filter(|_| number == battle)?;
                session.act(self.guest.pilot?, action);
            }
            Request::Say { text, is_for_the_camp } => {
                let text = Some(plain_line(&text.0, LONGEST_CHAT)).filter(|it| !it.is_empty() && self.chat.take())?;
                let (name, camp) = (self.guest.name.clone(), session.player_of(&self.guest).map(|it| it.camp));
                return Some(Petition::Say(Talk::Said { name, camp, text, is_for_the_camp }));
            }
            Request::Kick(name) => return self.is_host().then_some(Petition::Kick(name.0)),
            Request::NextBattle => return self.is_host().then_some(Petition::NextBattle),
        }
        None
    }

    /// They are told every part with the next snapshot, even if that takes a break in a pause.
    pub fn bring_up_to_date(&mut self, session: &Session) {
        (self.stay.has_acted, self.stay.up_to_date_at) = (true, session.battle().world.tick + SHOWING_TICKS);
    }

    pub fn wants_a_pause(&self, session: &Session) -> bool {
        self.stay.is_away && session.battle().world.tick >= self.stay.up_to_date_at
    }

    /// Call this once a tick.
    pub fn tell_of_pause(&mut self, is_paused: bool, now: u64) {
        // The last battle stands still for whoever is waiting their turn to be told of the next.
        let is_paused = is_paused || !self.stay.is_welcomed;
        let has_changed = std::mem::replace(&mut self.stay.is_paused, is_paused) != is_paused;
        if has_changed || is_paused && now.is_multiple_of(SECOND / 2) {
            self.line.tell(&Tidings::Paused(is_paused));
        }
    }

    /// Works their controls for the tick that is about to be flown.
    pub fn fly(&mut self, session: &mut Session) {
        let stay = &mut self.stay;
        let input = stay.inputs.take(session.battle().world.tick + 1).filter(|_| !stay.is_away);
        let Some(player) = session.player_of(&self.guest) else { return };
        let (pilot, autopilot) = (player.pilot, player.autopilot());
        match input {
            Some(input) => {
                if std::mem::take(&mut stay.is_covered) && autopilot == Some(Autopilot::Hold) {
                    session.act(pilot, Action::SetAutopilot(None));
                }
                session.act(
                    pilot,
                    Action::Fly(PlayerInput { radio: stay.call.0, warning: stay.call.1, ..input.unpacked() }),
                );
            }
            None if autopilot.is_none() && !session.battle().world.aircraft(player.aircraft).on_ground => {
                stay.is_covered = true;
                session.act(pilot, Action::SetAutopilot(Some(Autopilot::Hold)));
            }
            None => {}
        }
    }

    pub fn person(&self, session: &Session) -> Person {
        let record = self.guest.pilot.map(|it| session.battle().roster[it].record).unwrap_or_default();
        Person {
            name: self.guest.name.clone(),
            seat: session.player_of(&self.guest).map(|it| (it.camp, it.aircraft)),
            kills: record.kills,
            losses: record.losses,
            ping_ms: self.ping_ms,
            is_robot: self.is_program,
        }
    }
}
