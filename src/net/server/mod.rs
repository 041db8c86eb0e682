//! The server: a session, and the clients that fly in it or watch it.
//!
//! Each tick lets callers in, hears every client, steps the session, and every third tick tells them all. No client is
//! ever waited for, and what each may cost in a tick is bounded by its [`Line`].

mod attendee;
mod dispatch;
mod feed;
mod gate;
mod happenings;
mod inputs;
mod line;
mod log;
mod programme;
mod register;
mod rounds;
mod survey;
mod viewer;

use std::cmp::Reverse;

use anyhow::{Context, Result};

use super::invitation::Fingerprint;
use super::link::Link;
use super::protocol::{Hello, LONGEST_CHAT, Refusal, SNAPSHOT_TICKS};
use crate::assets::text_file::plain_line;
use crate::battle::Battle;
use crate::formats::records::MAX_NAME;
use crate::session::Session;
use crate::sim::TICKS_PER_S;
use crate::view::{Lobby, Person, Talk, Verdict};
use attendee::{Attendee, Petition};
use dispatch::Dispatch;
use gate::Gate;
pub use gate::household;
use happenings::Happenings;
use line::Line;
pub use line::Origin;
pub use log::Entry;
use programme::Keeper;
pub use programme::Programme;
use register::{Register, is_the_same};
use survey::Survey;

pub const MOST_CLIENTS: usize = 96;
/// A served battle has no more bots than this, and no more tanks.
pub const MOST_UNITS: u32 = 1000;
const SECOND: u64 = TICKS_PER_S as u64;
/// A welcome is large, so only this many are made for one snapshot.
const MOST_WELCOMES: usize = 1;

pub struct Server {
    programme: Programme,
    session: Session,
    /// It counts the battles from 1.
    battle: u32,
    /// It counts the ticks of them all, and of their pauses.
    now: u64,
    is_paused: bool,
    gate: Gate,
    attendees: Vec<Attendee>,
    register: Register,
    survey: Survey,
    happenings: Happenings,
    /// How the battle ended, and when the next begins.
    verdict: Option<(Verdict, u64)>,
    keeper: Option<Keeper>,
    save_at: u64,
    /// Whether a recording could not be written.
    has_lost_a_recording: bool,
    forfeits_told: usize,
    log: Vec<Entry>,
}

impl Server {
    /// A blank `password` is none. It is not kept.
    pub fn new(programme: Programme, fingerprint: Fingerprint, password: &str) -> Result<Self> {
        let save = programme.save.as_ref().filter(|_| programme.setup.is_war());
        let keeper = save.map(|it| Keeper::claim(&programme.storage, it)).transpose()?;
        let saved = keeper.as_ref().map(|it| &it.path).filter(|it| programme.storage.exists(it));
        let (mut session, guests) = match saved {
            Some(path) => programme.resume(path).with_context(|| format!("cannot open {}", path.display()))?,
            None => (Session::new(Battle::new(&programme.setup)), Vec::new()),
        };
        programme.open(&mut session, true)?;
        let resumed_at = saved.map(|_| session.battle().seconds() as u64);
        Ok(Self {
            log: Vec::from_iter(keeper.as_ref().map(|it| Entry::Keeping(it.path.clone(), resumed_at))),
            gate: Gate::new(fingerprint, password, &programme.setup.content),
            programme,
            session,
            battle: 1,
            now: 0,
            is_paused: false,
            attendees: Vec::new(),
            register: Register(guests),
            survey: Survey::default(),
            happenings: Happenings::default(),
            verdict: None,
            keeper,
            save_at: SECOND,
            has_lost_a_recording: false,
            forfeits_told: 0,
        })
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    #[cfg(test)]
    pub fn session_mut(&mut self) -> &mut Session {
        &mut self.session
    }

    /// Returns the number of the present battle, from 1.
    pub fn battles(&self) -> u32 {
        self.battle
    }

    /// Lists the best first, and spectators last.
    pub fn people(&self) -> Vec<Person> {
        let mut people: Vec<Person> = self.attendees.iter().map(|it| it.person(&self.session)).collect();
        people.sort_by_key(|it| (it.seat.is_none(), Reverse(it.kills), it.losses));
        people
    }

    /// Each is given once.
    pub fn take_log(&mut self) -> Vec<Entry> {
        std::mem::take(&mut self.log)
    }

    /// Takes a link that has said nothing yet.
    pub fn accept(&mut self, link: Box<dyn Link>, origin: Origin) {
        self.gate.knock(Line::new(link, origin), self.now);
    }

    /// Whether the last step flew no tick.
    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    /// Flies one tick, unless it is paused.
    pub fn step(&mut self) {
        self.now += 1;
        for (line, hello) in self.gate.admit(self.now, &mut self.log) {
            self.let_in(line, &hello);
        }
        self.listen();
        // A pause would hold up anyone else, and the next battle.
        self.is_paused =
            self.verdict.is_none() && matches!(&self.attendees[..], [alone] if alone.wants_a_pause(&self.session));
        for attendee in &mut self.attendees {
            attendee.tell_of_pause(self.is_paused, self.now);
        }
        if self.is_paused {
            return self.keep_files();
        }
        self.seat_those_who_wait();
        for attendee in &mut self.attendees {
            attendee.fly(&mut self.session);
        }
        self.session.step();
        self.happenings.gather(self.session.battle());
        if self.session.battle().world.tick.is_multiple_of(SNAPSHOT_TICKS) {
            self.tell_everyone();
        }
        self.keep_files();
        self.mind_the_end();
    }

    fn let_in(&mut self, line: Line, hello: &Hello) {
        let (key, asked) = (hello.passport.key, plain_line(&hello.name, MAX_NAME));
        // Whoever comes back after a broken link is often here before it has timed out.
        let is_their_ghost = |it: &Attendee| {
            is_the_same(&it.guest, &key, &asked) && it.has_answered && self.now > it.heard_at + SECOND && !it.is_host()
        };
        if let Some(place) = self.attendees.iter().position(is_their_ghost) {
            self.see_off(place, Some(Refusal::Replaced));
        }
        if self.attendees.len() >= MOST_CLIENTS {
            self.log.push(Entry::Refused(line.origin, Refusal::Full));
            return line.refuse(Refusal::Full);
        }
        let guest = self.register.sign_in(key, asked, &Vec::from_iter(self.attendees.iter().map(|it| &it.guest)));
        self.log.push(Entry::Joined(guest.name.clone(), line.origin));
        self.announce(Talk::Joined(guest.name.clone()));
        self.attendees.push(Attendee::new(line, guest, hello, self.now));
    }

    fn see_off(&mut self, place: usize, refusal: Option<Refusal>) {
        let Attendee { line, mut guest, .. } = self.attendees.remove(place);
        self.session.leave(&mut guest);
        let name = guest.name.clone();
        self.log.push(Entry::Left(name.clone(), refusal.clone()));
        self.announce(if refusal == Some(Refusal::Kicked) { Talk::Kicked(name) } else { Talk::Left(name) });
        if let Some(refusal) = refusal {
            line.refuse(refusal);
        }
        self.register.sign_out(guest, &mut self.session);
    }

    fn listen(&mut self) {
        let (mut petitions, mut place) = (Vec::new(), 0);
        while let Some(attendee) = self.attendees.get_mut(place) {
            match attendee.listen(&mut self.session, self.battle, self.now) {
                Ok(theirs) => {
                    petitions.extend(theirs);
                    place += 1;
                }
                Err(refusal) => self.see_off(place, refusal),
            }
        }
        for petition in petitions {
            match petition {
                Petition::Say(talk) => self.announce(talk),
                Petition::Kick(name) => _ = self.kick(&name),
                Petition::NextBattle => self.start_next_battle(),
            }
        }
    }

    /// What is said to one camp goes into neither the log nor the recording.
    fn announce(&mut self, talk: Talk) {
        if !matches!(talk, Talk::Said { is_for_the_camp: true, .. }) {
            self.session.announce(talk.clone());
        }
        if let Talk::Said { name, text, is_for_the_camp: false, .. } = &talk {
            self.log.push(Entry::Said(name.clone(), text.clone()));
        }
        self.happenings.talk.push(talk);
        if let [alone] = &mut self.attendees[..] {
            alone.bring_up_to_date(&self.session);
        }
    }

    /// Speaks to all, in the server's own name.
    pub fn say(&mut self, text: &str) {
        let text = plain_line(text, LONGEST_CHAT);
        self.announce(Talk::Said { name: String::new(), camp: None, text, is_for_the_camp: false });
    }

    /// They stay out for as long as the server runs. Returns whether there is anyone of that name.
    pub fn kick(&mut self, name: &str) -> bool {
        let name = plain_line(name, MAX_NAME).to_lowercase();
        let Some(place) = self.attendees.iter().position(|it| it.guest.name.to_lowercase() == name && !it.is_host())
        else {
            return false;
        };
        self.gate.ban(self.attendees[place].guest.key, self.attendees[place].line.origin, self.now);
        self.see_off(place, Some(Refusal::Kicked));
        true
    }

    fn tell_everyone(&mut self) {
        let happenings = std::mem::take(&mut self.happenings);
        if self.attendees.is_empty() {
            self.survey = Survey::default();
            return;
        }
        self.survey.update(&self.session.battle().world);
        let verdict = self
            .verdict
            .clone()
            .map(|(verdict, until)| (verdict, until.saturating_sub(self.now).div_ceil(SECOND) as u32));
        let dispatch = Dispatch {
            session: &self.session,
            battle: self.battle,
            time: self.programme.time_of(self.session.battle().setup()),
            survey: &self.survey,
            happenings: &happenings,
            lobby: Lobby { people: self.people(), recruiting: Vec::new(), verdict },
            board: Default::default(),
        };
        let mut welcomes = 0;
        for (turn, attendee) in (0..).zip(&mut self.attendees) {
            if attendee.stay.is_welcomed {
                dispatch.tell(attendee, turn);
            } else {
                // The wait for a welcome is not their silence.
                attendee.heard_at = self.now;
                welcomes += 1;
                if welcomes <= MOST_WELCOMES {
                    dispatch.welcome(attendee);
                }
            }
        }
    }

    /// Says goodbye, saves a war, and closes the recording.
    pub fn close(mut self) -> (Vec<Entry>, Result<()>) {
        while !self.attendees.is_empty() {
            self.see_off(0, Some(Refusal::Closing));
        }
        let closed = self.close_files();
        (self.take_log(), closed)
    }
}
