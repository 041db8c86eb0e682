//! Accepts connections, within limits on how many there are and where they come from.

use std::net::{IpAddr, SocketAddr, UdpSocket};
use std::sync::{Arc, Weak};
use std::thread::JoinHandle;
use std::time::Duration;

use anyhow::{Context, Result};
use rustls::pki_types::PrivatePkcs8KeyDer;
use tokio::sync::mpsc;
use tokio::time::timeout;
use web_transport_quinn::crypto::default_provider;
use web_transport_quinn::quinn::crypto::rustls::QuicServerConfig;
use web_transport_quinn::quinn::{Endpoint, Incoming, ServerConfig, TokioRuntime};
use web_transport_quinn::{ALPN, Request};

use super::keys::Certificate;
use super::link::{self, QuicLink};
use crate::net::{LONGEST_REQUEST, MOST_CLIENTS, household};

const MOST_CONNECTIONS: usize = 2 * MOST_CLIENTS;
/// It holds for an address on the internet. A local network may well be one address.
const MOST_FROM_ONE_ADDRESS: usize = 8;
const HANDSHAKE: Duration = Duration::from_secs(5);
/// With this many handshakes under way, a caller must first show that its address is its own.
const BUSY_HANDSHAKES: usize = 8;
const FAREWELL: Duration = Duration::from_millis(1200);

pub struct Listener {
    pub address: SocketAddr,
    arrivals: mpsc::Receiver<(QuicLink, IpAddr)>,
    thread: Option<JoinHandle<()>>,
}

fn is_local(address: IpAddr) -> bool {
    match address.to_canonical() {
        IpAddr::V4(it) => it.is_loopback() || it.is_private() || it.is_link_local(),
        IpAddr::V6(it) => it.is_loopback() || it.is_unique_local() || it.is_unicast_link_local(),
    }
}

fn config(certificate: &Certificate) -> Result<ServerConfig> {
    let mut tls = rustls::ServerConfig::builder_with_provider(default_provider())
        .with_protocol_versions(&[&rustls::version::TLS13])?
        .with_no_client_auth()
        .with_single_cert(
            vec![certificate.certificate.clone().into()],
            PrivatePkcs8KeyDer::from(certificate.key.clone()).into(),
        )?;
    tls.alpn_protocols = vec![ALPN.into()];
    let mut config = ServerConfig::with_crypto(Arc::new(QuicServerConfig::try_from(tls)?));
    config.transport_config(link::transport(32 << 10)).max_incoming(MOST_CONNECTIONS);
    config.incoming_buffer_size(16 << 10);
    Ok(config)
}

impl Listener {
    pub fn on(socket: UdpSocket, certificate: &Certificate) -> Result<Self> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let (address, config) =
            (socket.local_addr()?, config(certificate).context("the server's certificate is damaged")?);
        let endpoint = runtime
            .block_on(async { Endpoint::new(Default::default(), Some(config), socket, Arc::new(TokioRuntime)) })
            .with_context(|| format!("cannot listen on {address}"))?;
        let (sender, arrivals) = mpsc::channel(MOST_CONNECTIONS);
        Ok(Self {
            address,
            arrivals,
            thread: Some(std::thread::spawn(move || runtime.block_on(listen(endpoint, sender)))),
        })
    }

    pub fn accept(&mut self) -> Option<(QuicLink, IpAddr)> {
        self.arrivals.try_recv().ok()
    }
}

impl Drop for Listener {
    /// It waits a moment for the last words of links that have been dropped.
    fn drop(&mut self) {
        self.arrivals.close();
        drop(self.thread.take().map(JoinHandle::join));
    }
}

async fn listen(endpoint: Endpoint, arrivals: mpsc::Sender<(QuicLink, IpAddr)>) {
    // Each connection's task holds its address, and one that is still shaking hands holds `handshakes` too.
    let (mut connections, handshakes): (Vec<Weak<IpAddr>>, _) = (Vec::new(), Arc::new(()));
    loop {
        let incoming = tokio::select! {
            Some(incoming) = endpoint.accept() => incoming,
            () = arrivals.closed() => break,
        };
        let address = incoming.remote_address().ip();
        connections.retain(|it| it.strong_count() > 0);
        let from_there =
            connections.iter().filter_map(Weak::upgrade).filter(|it| household(**it) == household(address)).count();
        let is_doubtful = from_there > 0 && !is_local(address) || Arc::strong_count(&handshakes) > BUSY_HANDSHAKES;
        if is_doubtful && !incoming.remote_address_validated() {
            drop(incoming.retry());
        } else if connections.len() >= MOST_CONNECTIONS || from_there >= MOST_FROM_ONE_ADDRESS && !is_local(address) {
            incoming.refuse();
        } else {
            let address = Arc::new(address);
            connections.push(Arc::downgrade(&address));
            tokio::spawn(serve(incoming, address, handshakes.clone(), arrivals.clone()));
        }
    }
    drop(timeout(FAREWELL, endpoint.wait_idle()).await);
}

async fn serve(
    incoming: Incoming,
    address: Arc<IpAddr>,
    handshake: Arc<()>,
    arrivals: mpsc::Sender<(QuicLink, IpAddr)>,
) {
    let shake_hands = async {
        let session = Request::accept(incoming.await?).await?.ok().await?;
        let stream = session.accept_bi().await?;
        anyhow::Ok((session, stream))
    };
    let Ok(Ok((session, stream))) = timeout(HANDSHAKE, shake_hands).await else { return };
    drop(handshake);
    let (link, pump) = link::open();
    if arrivals.try_send((link, *address)).is_ok() {
        pump.run(session, stream, LONGEST_REQUEST).await;
    }
}
