//! What carries packets between a client and a server.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// A datagram that would be further back in a queue than this is stale by the time that it is read.
const MOST_WAITING: usize = 64;

#[derive(Clone, Debug, PartialEq)]
pub enum Packet {
    /// It may be lost, or overtaken.
    Datagram(Vec<u8>),
    /// These all arrive, in order.
    Message(Vec<u8>),
}

/// Why a link carries no more.
#[derive(Clone, Debug, PartialEq)]
pub enum Breakdown {
    NoSuchHost,
    NoAnswer,
    /// A browser does not say which of the first two and the next it was.
    #[cfg_attr(not(target_family = "wasm"), allow(dead_code))]
    Unreached,
    /// What answers there has another certificate than the invitation's.
    Impostor,
    /// It turned the connection down before anything was said.
    Busy,
    /// A message was over the limit.
    TooLong,
    Closed,
    Failed(String),
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Traffic {
    pub round_trip: Duration,
    /// These two count whole IP packets.
    pub bytes_in: u64,
    pub bytes_out: u64,
    /// This many bytes of messages are waiting to be sent.
    pub backlog: usize,
}

/// No call waits. Dropping a link closes it, after its last messages.
pub trait Link: Send {
    /// A breakdown comes after all that arrived before it.
    fn receive(&mut self) -> Result<Option<Packet>, Breakdown>;

    fn send(&mut self, packet: Packet);

    fn traffic(&self) -> Traffic;
}

struct End {
    queues: Arc<Mutex<[VecDeque<Packet>; 2]>>,
    side: usize,
}

/// Makes both ends of a link within one process, by which a host joins their own server.
pub fn pair() -> [Box<dyn Link>; 2] {
    let queues = Arc::default();
    [0, 1].map(|side| Box::new(End { queues: Arc::clone(&queues), side }) as Box<dyn Link>)
}

impl End {
    fn queues(&self) -> MutexGuard<'_, [VecDeque<Packet>; 2]> {
        self.queues.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Link for End {
    fn receive(&mut self) -> Result<Option<Packet>, Breakdown> {
        let is_closed = Arc::strong_count(&self.queues) == 1;
        match self.queues()[self.side].pop_front() {
            None if is_closed => Err(Breakdown::Closed),
            packet => Ok(packet),
        }
    }

    fn send(&mut self, packet: Packet) {
        let queue = &mut self.queues()[1 - self.side];
        if queue.len() < MOST_WAITING || matches!(packet, Packet::Message(_)) {
            queue.push_back(packet);
        }
    }

    fn traffic(&self) -> Traffic {
        Traffic::default()
    }
}
