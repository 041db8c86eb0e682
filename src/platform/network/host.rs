//! Runs a server in real time, on a socket.

use std::net::{Ipv4Addr, UdpSocket};
use std::sync::mpsc;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};

use super::keys::{certificate, fingerprint_of};
use super::listen::Listener;
use crate::app::{Hosted, Hosting};
use crate::formats::Folders;
use crate::net::{Entry, Invitation, Origin, Programme, Server, USUAL_PORT, pair};
use crate::sim::TICKS_PER_S;

const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_S as u64);
/// After a longer stall than this, the time is lost and not made up.
const LONGEST_STALL: Duration = Duration::from_millis(250);
/// A window that finds the usual port taken tries this many after it.
const SPARE_PORTS: u16 = 9;

pub struct Host {
    pub server: Server,
    pub invitation: Invitation,
    listener: Listener,
    next_tick: Instant,
}

/// A window's own server, which has a thread.
struct Background {
    /// The thread stops when this is dropped.
    lease: mpsc::Sender<()>,
    faults: mpsc::Receiver<String>,
    thread: JoinHandle<Result<()>>,
}

impl Host {
    /// The invitation names this `address`, with the socket's own port unless it has another.
    pub fn open(
        folders: &Folders,
        socket: UdpSocket,
        (host, port): (String, Option<u16>),
        programme: Programme,
        password: &str,
    ) -> Result<Self> {
        let certificate = certificate(folders)?;
        let fingerprint = fingerprint_of(&certificate.certificate);
        let (server, listener) = (Server::new(programme, fingerprint, password)?, Listener::on(socket, &certificate)?);
        let invitation = Invitation { host, port: port.unwrap_or(listener.address.port()), fingerprint };
        Ok(Self { server, invitation, listener, next_tick: Instant::now() })
    }

    /// Waits for the next tick, and flies it. Returns how long the flying took.
    pub fn step(&mut self) -> Duration {
        std::thread::sleep(self.next_tick.saturating_duration_since(Instant::now()));
        let started = Instant::now();
        self.next_tick = if started > self.next_tick + LONGEST_STALL { started } else { self.next_tick } + TICK;
        while let Some((link, address)) = self.listener.accept() {
            self.server.accept(Box::new(link), Origin::Address(address));
        }
        self.server.step();
        started.elapsed()
    }

    pub fn close(self) -> (Vec<Entry>, Result<()>) {
        self.server.close()
    }
}

/// With no `address` for the invitation, only this computer can reach it.
pub fn in_background(folders: &Folders, programme: Programme, password: &str, address: Option<&str>) -> Result<Hosted> {
    let interface = if address.is_some() { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST };
    let named = address.map_or(Some((interface.to_string(), None)), Invitation::split_address);
    let named = named.with_context(|| format!("{:?} is not a host's name or address", address.unwrap_or_default()))?;
    let ports: Vec<_> = (USUAL_PORT..=USUAL_PORT + SPARE_PORTS).map(|port| (interface, port).into()).collect();
    let socket = UdpSocket::bind::<&[std::net::SocketAddr]>(&ports)
        .with_context(|| format!("cannot listen on UDP port {USUAL_PORT}"))?;
    let mut host = Host::open(folders, socket, named, programme, password)?;
    let ([link, other_end], invitation) = (pair(), host.invitation.clone());
    host.server.accept(other_end, Origin::Host);
    let ((lease, leased), (complain, faults)) = (mpsc::channel(), mpsc::sync_channel(16));
    let thread = std::thread::spawn(move || {
        while leased.try_recv() == Err(mpsc::TryRecvError::Empty) {
            host.step();
            for entry in host.server.take_log() {
                if let Entry::Fault(fault) = entry {
                    drop(complain.try_send(fault));
                }
            }
        }
        host.close().1
    });
    Ok(Hosted { invitation, link, hosting: Box::new(Background { lease, faults, thread }) })
}

impl Hosting for Background {
    fn take_faults(&mut self) -> Vec<String> {
        self.faults.try_iter().collect()
    }

    fn close(self: Box<Self>) -> Result<()> {
        drop(self.lease);
        self.thread.join().map_err(|_| anyhow!("the server failed"))?
    }
}
