//! Network play: a server that owns a session, and clients that each keep a replica of its world.
//!
//! Nothing here opens a socket or reads a clock. Packets come and go through a [`Link`], the server is stepped once a
//! tick, and a client is told the time. So tests fly hours over a simulated line, and a browser needs only a link.
//!
//! What moves goes in datagrams, which may be lost: inputs up, and snapshots down. All else goes on one reliable
//! stream. `docs/network.md` has the design and the limits.

mod client;
mod credentials;
mod delta;
mod invitation;
mod link;
mod protocol;
mod rows;
mod server;
mod stream;

pub use client::{Client, Fault, Flyer, Program, Replica};
pub use credentials::{Identity, PASSWORD_VARIABLE};
pub use invitation::{Fingerprint, Invitation, USUAL_PORT};
pub use link::{Breakdown, Link, Packet, Traffic, pair};
pub use protocol::{Introduction, LONGEST_CHAT, LONGEST_REQUEST, LONGEST_TIDINGS, Refusal, Release};
pub use server::{Entry, MOST_CLIENTS, MOST_UNITS, Origin, Programme, Server, household};

#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
