//! The server's end of one link, with the limits on what may come down it.

use std::net::IpAddr;

use crate::net::link::{Breakdown, Link, Packet};
use crate::net::protocol::{LONGEST_REQUEST, Refusal, Tidings, encode};
use crate::net::stream::Packer;
use crate::sim::TICK_S;

const LONGEST_DATAGRAM: usize = 512;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    /// It is the window that started the server.
    Host,
    Address(IpAddr),
}

/// A token bucket.
pub struct Allowance {
    left: f32,
    per_s: f32,
    most: f32,
}

pub struct Line {
    pub link: Box<dyn Link>,
    pub origin: Origin,
    /// It is large, so a caller has none until there is something to say.
    packer: Option<Packer>,
    datagrams: Allowance,
    messages: Allowance,
}

impl Allowance {
    pub fn new(per_s: f32, most: f32) -> Self {
        Self { left: most, per_s, most }
    }

    /// Call this once a tick.
    pub fn refill(&mut self) {
        self.left = (self.left + self.per_s * TICK_S).min(self.most);
    }

    pub fn take(&mut self) -> bool {
        let has_one = self.left >= 1.0;
        self.left -= f32::from(has_one);
        has_one
    }
}

impl Line {
    pub fn new(link: Box<dyn Link>, origin: Origin) -> Self {
        Self {
            link,
            origin,
            packer: None,
            datagrams: Allowance::new(120.0, 240.0),
            messages: Allowance::new(20.0, 60.0),
        }
    }

    /// Returns all that has come since the last tick. It fails with no refusal if the client has gone.
    pub fn receive(&mut self) -> Result<Vec<Packet>, Option<Refusal>> {
        self.datagrams.refill();
        self.messages.refill();
        let mut packets = Vec::new();
        loop {
            let packet = match self.link.receive() {
                Ok(Some(packet)) => packet,
                Err(Breakdown::TooLong) => return Err(Some(Refusal::Malformed)),
                Err(_) if packets.is_empty() => return Err(None),
                Ok(None) | Err(_) => return Ok(packets),
            };
            let (is_allowed, fits) = match &packet {
                Packet::Datagram(bytes) => (self.datagrams.take(), bytes.len() <= LONGEST_DATAGRAM),
                Packet::Message(bytes) => (self.messages.take(), bytes.len() <= LONGEST_REQUEST),
            };
            if !(is_allowed && fits) {
                return Err(Some(if fits { Refusal::Flooding } else { Refusal::Malformed }));
            }
            packets.push(packet);
        }
    }

    /// Returns how many bytes it took.
    pub fn tell(&mut self, tidings: &Tidings) -> usize {
        let packed = self.packer.get_or_insert_default().pack(&encode(tidings));
        let size = packed.len();
        self.link.send(Packet::Message(packed));
        size
    }

    pub fn refuse(mut self, refusal: Refusal) {
        self.tell(&Tidings::Refused(refusal));
    }
}
