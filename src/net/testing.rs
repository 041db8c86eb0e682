//! A server and its clients on simulated lines, in simulated time.

use std::collections::BTreeMap;
use std::net::Ipv4Addr;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use rand::RngExt;

use super::*;
use crate::assets::Content;
use crate::battle::{Mode, Setup};
use crate::formats::Folders;
use crate::math::{Random, Stream, random_stream};
use crate::pilot::{PlayerInput, Skill};
use crate::session::Wish;
use crate::sim::{TICKS_PER_S, ticks_in};
use crate::view::{PlayerView, Talk};

pub const FINGERPRINT: Fingerprint = [7; 32];
/// IP, UDP and QUIC add about this many bytes to a datagram.
const HEADERS: u64 = 60;

#[derive(Clone, Copy, Default)]
pub struct Quality {
    pub lag_s: f64,
    pub jitter_s: f64,
    pub loss: f64,
}

pub const BAD: Quality = Quality { lag_s: 0.15, jitter_s: 0.02, loss: 0.05 };

/// Each pair has the way up first.
pub struct Wire {
    pub quality: Quality,
    now_s: f64,
    random: Random,
    /// They go by the microsecond at which each arrives, and then by their order.
    packets: [BTreeMap<(u64, usize), Packet>; 2],
    last_message_s: [f64; 2],
    /// It holds all that has been sent.
    pub tap: [Vec<Packet>; 2],
    bytes: [u64; 2],
    is_closed: [bool; 2],
}

pub struct End(Arc<Mutex<Wire>>, usize);

impl Wire {
    pub fn put(&mut self, way: usize, packet: Packet) {
        let Quality { lag_s, jitter_s, loss } = self.quality;
        let mut due_s = self.now_s + (lag_s / 2.0 + jitter_s * self.random.random_range(-1.0..=1.0)).max(0.0);
        let (Packet::Datagram(bytes) | Packet::Message(bytes)) = &packet;
        let is_lost = self.random.random_bool(loss);
        self.bytes[way] += bytes.len() as u64 + if matches!(packet, Packet::Datagram(_)) { HEADERS } else { 10 };
        self.tap[way].push(packet.clone());
        if let Packet::Message(_) = packet {
            // A lost one is sent again, and holds up those behind it.
            due_s = (due_s + if is_lost { 2.0 * lag_s } else { 0.0 }).max(self.last_message_s[way]);
            self.last_message_s[way] = due_s;
        } else if is_lost {
            return;
        }
        self.packets[way].insert(((due_s * 1e6) as u64, self.tap[way].len()), packet);
    }
}

impl Link for End {
    fn receive(&mut self) -> Result<Option<Packet>, Breakdown> {
        let (wire, way) = (&mut *self.0.lock().unwrap(), 1 - self.1);
        match wire.packets[way].first_entry() {
            Some(first) => Ok((first.key().0 <= (wire.now_s * 1e6) as u64).then(|| first.remove())),
            None if wire.is_closed[way] => Err(Breakdown::Closed),
            None => Ok(None),
        }
    }

    fn send(&mut self, packet: Packet) {
        self.0.lock().unwrap().put(self.1, packet);
    }

    fn traffic(&self) -> Traffic {
        let wire = self.0.lock().unwrap();
        let round_trip = Duration::from_secs_f64(wire.quality.lag_s);
        Traffic { round_trip, bytes_in: wire.bytes[1 - self.1], bytes_out: wire.bytes[self.1], backlog: 0 }
    }
}

impl Drop for End {
    fn drop(&mut self) {
        if let Ok(mut wire) = self.0.lock() {
            wire.is_closed[self.1] = true;
        }
    }
}

pub struct Member {
    pub client: Client,
    pub program: Option<Program>,
    /// With no program, it flies with this.
    pub input: PlayerInput,
    pub fault: Option<Fault>,
    /// It is frozen while it is not.
    pub is_running: bool,
    pub corrections: Vec<f32>,
    pub heard: Vec<Talk>,
    pub wire: Arc<Mutex<Wire>>,
}

pub struct Sky {
    pub server: Server,
    pub members: Vec<Member>,
    /// New lines are of this.
    pub quality: Quality,
    pub now_s: f64,
    pub log: Vec<Entry>,
    pub wires: Vec<Arc<Mutex<Wire>>>,
}

pub fn battle(mode: Mode, drones: u32, seed: u64) -> Setup {
    Setup { drones, tanks: if mode == Mode::War { 60 } else { 0 }, ..Setup::new(mode, seed) }
}

/// Its files are in memory.
pub fn programme(setup: Setup) -> Programme {
    let storage = Folders::in_memory(Path::new("")).storage;
    Programme {
        setup,
        time: None,
        missions: Vec::new(),
        robots: None,
        storage,
        save: Some("war.save".into()),
        record: None,
    }
}

/// Each name is on a computer of its own.
pub fn introduction(name: &str) -> Introduction {
    let identity = Identity::of(&[name.bytes().fold(0, u8::wrapping_add); 32]);
    Introduction { identity, name: name.into(), password: String::new(), is_program: false, is_robot: false }
}

impl Member {
    pub fn replica(&self) -> &Replica {
        self.client.replica().unwrap_or_else(|| panic!("no welcome: {:?}", self.fault))
    }

    pub fn player(&self) -> &PlayerView {
        self.replica().standing.player.as_ref().expect("it has a seat")
    }

    pub fn advance(&mut self, now_s: f64) -> Result<(), Fault> {
        self.client.listen(now_s)?;
        self.corrections.extend(self.client.corrections());
        while self.client.is_tick_due() {
            match &mut self.program {
                Some(program) => program.step(&mut self.client)?,
                None => self.client.step(self.input)?,
            }
            self.heard.extend(self.replica().talk.clone());
        }
        Ok(())
    }
}

impl Sky {
    pub fn new(setup: Setup) -> Self {
        Self::serving(programme(setup), "")
    }

    pub fn serving(programme: Programme, password: &str) -> Self {
        let server = Server::new(programme, FINGERPRINT, password).unwrap();
        Self {
            server,
            members: Vec::new(),
            quality: Quality::default(),
            now_s: 0.0,
            log: Vec::new(),
            wires: Vec::new(),
        }
    }

    /// Returns the client's end of a new line, from the computer with that number.
    pub fn dial(&mut self, computer: u8) -> End {
        let wire = Arc::new(Mutex::new(Wire {
            quality: self.quality,
            now_s: self.now_s,
            random: random_stream(self.server.session().setting().seed, Stream::Pilot(self.wires.len() as u32)),
            packets: Default::default(),
            last_message_s: [0.0; 2],
            tap: Default::default(),
            bytes: [0; 2],
            is_closed: [false; 2],
        }));
        self.wires.retain(|it| Arc::strong_count(it) > 1);
        self.wires.push(wire.clone());
        self.server.accept(Box::new(End(wire.clone(), 1)), Origin::Address(Ipv4Addr::new(10, 0, 0, computer).into()));
        End(wire, 0)
    }

    /// Returns its place among the members.
    pub fn call(&mut self, introduction: &Introduction, computer: u8, content: &Arc<Content>) -> usize {
        let end = self.dial(computer);
        let (wire, client) =
            (end.0.clone(), Client::new(Box::new(end), &FINGERPRINT, introduction, content, self.now_s));
        let (corrections, heard, input) = Default::default();
        self.members.push(Member {
            client,
            program: None,
            input,
            fault: None,
            is_running: true,
            corrections,
            heard,
            wire,
        });
        self.members.len() - 1
    }

    /// It has been welcomed afterwards, and is watching.
    pub fn join(&mut self, name: &str) -> usize {
        let member = self.call(&introduction(name), self.members.len() as u8, &Content::built_in());
        self.run(0.2 + 4.0 * self.quality.lag_s);
        member
    }

    pub fn fly(&mut self, name: &str, wish: Wish) -> usize {
        let member = self.join(name);
        self.members[member].client.fly(wish);
        self.run(0.6 + 4.0 * self.quality.lag_s);
        member
    }

    pub fn add_bot(&mut self, name: &str, skill: Skill) -> usize {
        let member = self.call(
            &Introduction { is_program: true, ..introduction(name) },
            self.members.len() as u8,
            &Content::built_in(),
        );
        self.members[member].program = Some(Program::new(Flyer::Bot(skill), Wish::default()));
        member
    }

    pub fn step(&mut self) {
        self.now_s += 1.0 / f64::from(TICKS_PER_S);
        for wire in &self.wires {
            wire.lock().unwrap().now_s = self.now_s;
        }
        self.server.step();
        self.log.extend(self.server.take_log());
        for member in self.members.iter_mut().filter(|it| it.is_running && it.fault.is_none()) {
            member.fault = member.advance(self.now_s).err();
        }
    }

    pub fn run(&mut self, seconds: f64) {
        for _ in 0..ticks_in(seconds) {
            self.step();
        }
    }
}
