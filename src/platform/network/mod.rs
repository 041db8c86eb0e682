//! The real network: WebTransport over QUIC, encrypted, with the server known by its certificate's hash.
//!
//! Each listener and each outgoing link has a thread of its own. The game meets them only through queues that are
//! bounded and never waited on.

mod bad_line;
mod connect;
mod host;
mod keys;
mod link;
mod listen;

use std::net::{IpAddr, Ipv4Addr, UdpSocket};

use anyhow::Result;

use crate::app::{Hosted, Network};
use crate::formats::Folders;
use crate::net::{Identity, Invitation, Link, Programme};
pub use bad_line::BadLine;
pub use connect::connect;
pub use host::Host;

pub struct WebTransport;

impl Network for WebTransport {
    fn identity(&self, folders: &Folders) -> Result<Identity> {
        keys::identity(folders)
    }

    fn connect(&self, invitation: &Invitation) -> Box<dyn Link> {
        connect(invitation, BadLine::default())
    }

    fn host(&self, folders: &Folders, programme: Programme, password: &str, address: Option<&str>) -> Result<Hosted> {
        host::in_background(folders, programme, password, address)
    }

    fn local_address(&self) -> Option<IpAddr> {
        // Connecting sends nothing, and only has the system choose a route. That address is for documentation.
        let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0)).ok()?;
        socket.connect((Ipv4Addr::new(192, 0, 2, 1), 9)).ok()?;
        Some(socket.local_addr().ok()?.ip())
    }
}
