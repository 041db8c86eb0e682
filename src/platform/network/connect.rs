//! Connects to the server of an invitation, and to no other.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use anyhow::Result;
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::{WebPkiSupportedAlgorithms, verify_tls12_signature, verify_tls13_signature};
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::{CertificateError, DigitallySignedStruct, SignatureScheme};
use tokio::task::JoinSet;
use web_transport_quinn::crypto::default_provider;
use web_transport_quinn::quinn::crypto::rustls::QuicClientConfig;
use web_transport_quinn::quinn::{ClientConfig, Connection, ConnectionError, Endpoint, TransportErrorCode};
use web_transport_quinn::{ALPN, Session as WebSession};

use super::bad_line::BadLine;
use super::keys::fingerprint_of;
use super::link::{self, Pump, QuicLink};
use crate::net::{Breakdown, Fingerprint, Invitation, LONGEST_TIDINGS, Link, Packet, Traffic};

/// A name must be found and its server must answer within this. A server that has answered has as long again.
const ANSWER: Duration = Duration::from_secs(4);
const MOST_ADDRESSES: usize = 4;
/// Dropping the link waits no longer than this for the server to be told.
const FAREWELL: Duration = Duration::from_millis(600);

/// Trusts one certificate. The library checks that the server holds its key.
#[derive(Debug)]
struct Pin {
    fingerprint: Fingerprint,
    algorithms: WebPkiSupportedAlgorithms,
    has_met_another: AtomicBool,
}

struct Outgoing {
    link: QuicLink,
    /// It is dropped after the link.
    _farewell: Farewell,
}

/// Its sender is dropped when the thread is done.
struct Farewell(mpsc::Receiver<()>);

impl ServerCertVerifier for Pin {
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer,
        _: &[CertificateDer],
        _: &ServerName,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, rustls::Error> {
        if fingerprint_of(certificate) == self.fingerprint {
            return Ok(ServerCertVerified::assertion());
        }
        self.has_met_another.store(true, Ordering::Relaxed);
        Err(CertificateError::UnknownIssuer.into())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        verify_tls12_signature(message, certificate, signature, &self.algorithms)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        verify_tls13_signature(message, certificate, signature, &self.algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}

impl Link for Outgoing {
    fn receive(&mut self) -> Result<Option<Packet>, Breakdown> {
        self.link.receive()
    }

    fn send(&mut self, packet: Packet) {
        self.link.send(packet);
    }

    fn traffic(&self) -> Traffic {
        self.link.traffic()
    }
}

impl Drop for Farewell {
    fn drop(&mut self) {
        let _ = self.0.recv_timeout(FAREWELL);
    }
}

/// It returns at once. A failure comes as the link's breakdown.
pub fn connect(invitation: &Invitation, line: BadLine) -> Box<dyn Link> {
    let ((link, pump), (done, farewell), invitation) = (link::open(), mpsc::channel(), invitation.clone());
    std::thread::spawn(move || match tokio::runtime::Builder::new_current_thread().enable_all().build() {
        Ok(runtime) => runtime.block_on(async {
            carry(&invitation, line, pump).await;
            drop(done);
        }),
        Err(error) => pump.fail(Breakdown::Failed(error.to_string())),
    });
    Box::new(Outgoing { link, _farewell: Farewell(farewell) })
}

async fn carry(invitation: &Invitation, line: BadLine, pump: Pump) {
    let open = async {
        let connection = reach(invitation, line).await?;
        let open_a_stream = async {
            let session = WebSession::connect(connection, url::Url::parse("https://fachoda/")?).await?;
            let stream = session.open_bi().await?;
            anyhow::Ok((session, stream))
        };
        tokio::time::timeout(ANSWER, open_a_stream)
            .await
            .map_err(|_| Breakdown::NoAnswer)?
            .map_err(|_| Breakdown::Closed)
    };
    let opened = tokio::select! {
        opened = open => opened,
        () = pump.abandoned() => return,
    };
    match opened {
        Ok((session, stream)) => {
            pump.run(session, stream, LONGEST_TIDINGS).await;
            // The packet that closes it is still to be sent.
            tokio::time::sleep(Duration::from_millis(10) + line.lag).await;
        }
        Err(breakdown) => pump.fail(breakdown),
    }
}

/// A name may have several addresses, as localhost does, and the server only one. So they are all tried at once.
async fn reach(invitation: &Invitation, line: BadLine) -> Result<Connection, Breakdown> {
    let deadline = tokio::time::Instant::now() + ANSWER;
    let found =
        tokio::time::timeout_at(deadline, tokio::net::lookup_host((invitation.host.as_str(), invitation.port))).await;
    let addresses = found.ok().and_then(Result::ok).ok_or(Breakdown::NoSuchHost)?;
    let pin = Arc::new(Pin {
        fingerprint: invitation.fingerprint,
        algorithms: default_provider().signature_verification_algorithms,
        has_met_another: false.into(),
    });
    let mut tries: JoinSet<_> = addresses.take(MOST_ADDRESSES).map(|it| shake_hands(it, pin.clone(), line)).collect();
    let mut breakdown = Breakdown::NoSuchHost;
    while let Some(tried) =
        tokio::time::timeout_at(deadline, tries.join_next()).await.map_err(|_| Breakdown::NoAnswer)?
    {
        breakdown = match tried.map_err(anyhow::Error::from).flatten() {
            Ok(connection) => return Ok(connection),
            Err(_) if pin.has_met_another.load(Ordering::Relaxed) => return Err(Breakdown::Impostor),
            Err(error) => match error.downcast_ref() {
                Some(ConnectionError::ConnectionClosed(it))
                    if it.error_code == TransportErrorCode::CONNECTION_REFUSED =>
                {
                    return Err(Breakdown::Busy);
                }
                _ => Breakdown::Failed(error.to_string()),
            },
        };
    }
    Err(breakdown)
}

async fn shake_hands(server: SocketAddr, pin: Arc<Pin>, line: BadLine) -> Result<Connection> {
    let mut tls = rustls::ClientConfig::builder_with_provider(default_provider())
        .with_protocol_versions(&[&rustls::version::TLS13])?
        .dangerous()
        .with_custom_certificate_verifier(pin)
        .with_no_client_auth();
    tls.alpn_protocols = vec![ALPN.into()];
    let mut config = ClientConfig::new(Arc::new(QuicClientConfig::try_from(tls)?));
    config.transport_config(link::transport(1 << 20));
    let server = if line.is_perfect() { server } else { line.relay(local_end(server), server).await? };
    Ok(Endpoint::client(local_end(server))?.connect_with(config, server, "fachoda")?.await?)
}

/// A link to this computer opens no port to any other.
fn local_end(server: SocketAddr) -> SocketAddr {
    let address: IpAddr = match (server.is_ipv4(), server.ip().is_loopback()) {
        (true, true) => Ipv4Addr::LOCALHOST.into(),
        (true, false) => Ipv4Addr::UNSPECIFIED.into(),
        (false, true) => Ipv6Addr::LOCALHOST.into(),
        (false, false) => Ipv6Addr::UNSPECIFIED.into(),
    };
    (address, 0).into()
}
