//! Links to servers, through the page's WebTransport. As on the desktop, each message goes after its length in four bytes.

use std::collections::{BTreeMap, VecDeque};
use std::io::Read;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result, bail};

use super::messages::{Request, WireNews};
use crate::app::{Hosted, Network};
use crate::formats::Folders;
use crate::net::{Breakdown, Identity, Invitation, LONGEST_TIDINGS, Link, Packet, Programme, Traffic};

/// Beyond this many that are waiting to be read, the oldest datagram is dropped.
const MOST_WAITING: usize = 64;
/// A page cannot hold a stream back, so a server that gets this far ahead is hung up on.
const MOST_UNREAD: usize = 8 * LONGEST_TIDINGS;

#[derive(Clone)]
pub struct Wires {
    exchange: Arc<Mutex<Exchange>>,
    secret: [u8; 32],
}

#[derive(Default)]
struct Exchange {
    inboxes: BTreeMap<u32, Inbox>,
    requests: Vec<Request>,
    /// This many have been opened.
    opened: u32,
}

#[derive(Default)]
struct Inbox {
    datagrams: VecDeque<Vec<u8>>,
    stream: Vec<u8>,
    breakdown: Option<Breakdown>,
}

struct Wire {
    wires: Wires,
    number: u32,
}

impl Wires {
    pub fn new(secret: [u8; 32]) -> Self {
        Self { exchange: Arc::default(), secret }
    }

    fn exchange(&self) -> MutexGuard<'_, Exchange> {
        self.exchange.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn hear(&self, wire: u32, news: WireNews) {
        let mut exchange = self.exchange();
        let Some(inbox) = exchange.inboxes.get_mut(&wire).filter(|it| it.breakdown.is_none()) else { return };
        match news {
            WireNews::Datagram { bytes } => {
                inbox.datagrams.drain(..inbox.datagrams.len().saturating_sub(MOST_WAITING - 1));
                inbox.datagrams.push_back(bytes);
            }
            WireNews::Stream { .. } if inbox.stream.len() > MOST_UNREAD => inbox.breakdown = Some(Breakdown::TooLong),
            WireNews::Stream { bytes } => inbox.stream.extend(bytes),
            WireNews::Unreached => inbox.breakdown = Some(Breakdown::Unreached),
            WireNews::Closed => inbox.breakdown = Some(Breakdown::Closed),
        }
    }

    pub fn take_requests(&self) -> Vec<Request> {
        std::mem::take(&mut self.exchange().requests)
    }
}

impl Network for Wires {
    fn identity(&self, folders: &Folders) -> Result<Identity> {
        let (path, storage, mut secret) = (folders.data.join("keys").join("player"), &folders.storage, self.secret);
        match storage.open(&path) {
            Ok(mut file) => file.read_exact(&mut secret).with_context(|| format!("{} is damaged", path.display()))?,
            Err(_) => storage.write(&path, |file| file.write_all(&secret))?,
        }
        Ok(Identity::of(&secret))
    }

    fn connect(&self, invitation: &Invitation) -> Box<dyn Link> {
        let mut exchange = self.exchange();
        exchange.opened += 1;
        let (wire, url) = (exchange.opened, format!("https://{}/", invitation.address()));
        exchange.inboxes.insert(wire, Inbox::default());
        exchange.requests.push(Request::Connect { wire, url, fingerprint: invitation.fingerprint.into() });
        Box::new(Wire { wires: self.clone(), number: wire })
    }

    fn host(&self, _: &Folders, _: Programme, _: &str, _: Option<&str>) -> Result<Hosted> {
        bail!("a browser cannot host")
    }

    fn local_address(&self) -> Option<IpAddr> {
        None
    }
}

impl Link for Wire {
    fn receive(&mut self) -> Result<Option<Packet>, Breakdown> {
        let mut exchange = self.wires.exchange();
        let inbox = exchange.inboxes.get_mut(&self.number).ok_or(Breakdown::Closed)?;
        match inbox.stream.first_chunk().map(|&it| u32::from_le_bytes(it) as usize) {
            Some(length) if length > LONGEST_TIDINGS => Err(Breakdown::TooLong),
            Some(length) if inbox.stream.len() >= 4 + length => {
                Ok(Some(Packet::Message(inbox.stream.drain(..4 + length).skip(4).collect())))
            }
            _ => match inbox.datagrams.pop_front() {
                Some(bytes) => Ok(Some(Packet::Datagram(bytes))),
                None => inbox.breakdown.clone().map_or(Ok(None), Err),
            },
        }
    }

    fn send(&mut self, packet: Packet) {
        let (is_datagram, bytes) = match packet {
            Packet::Datagram(bytes) => (true, bytes),
            Packet::Message(bytes) => (false, [&(bytes.len() as u32).to_le_bytes(), &bytes[..]].concat()),
        };
        self.wires.exchange().requests.push(Request::Send { wire: self.number, is_datagram, bytes });
    }

    /// The server measures the ping, and nothing in a browser shows the rest.
    fn traffic(&self) -> Traffic {
        Traffic::default()
    }
}

impl Drop for Wire {
    fn drop(&mut self) {
        let mut exchange = self.wires.exchange();
        exchange.inboxes.remove(&self.number);
        exchange.requests.push(Request::HangUp { wire: self.number });
    }
}
