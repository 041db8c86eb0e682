//! One WebTransport session as a [`Link`]. Messages go on one stream, each after its length in four bytes.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use tokio::sync::mpsc;
use web_transport_quinn::quinn::congestion::BbrConfig;
use web_transport_quinn::quinn::{Connection, IdleTimeout, TransportConfig, VarInt};
use web_transport_quinn::{RecvStream, SendStream, Session as WebSession};

use crate::net::{Breakdown, Link, Packet, Traffic};

/// Beyond this many that are waiting to be read, a datagram is dropped and the stream is held back.
const MOST_WAITING: usize = 64;
/// The last messages have this long to arrive once a link is dropped.
const FAREWELL: Duration = Duration::from_secs(1);

#[derive(Default)]
struct Shared {
    session: OnceLock<WebSession>,
    breakdown: OnceLock<Breakdown>,
    backlog: AtomicUsize,
}

/// The game's end.
pub struct QuicLink {
    shared: Arc<Shared>,
    outgoing: mpsc::UnboundedSender<Vec<u8>>,
    messages: mpsc::Receiver<Vec<u8>>,
    datagrams: mpsc::Receiver<Vec<u8>>,
}

/// The network thread's end.
pub struct Pump {
    shared: Arc<Shared>,
    outgoing: mpsc::UnboundedReceiver<Vec<u8>>,
    messages: mpsc::Sender<Vec<u8>>,
    datagrams: mpsc::Sender<Vec<u8>>,
}

pub fn open() -> (QuicLink, Pump) {
    let (shared, outgoing) = (Arc::<Shared>::default(), mpsc::unbounded_channel());
    let (messages, datagrams) = (mpsc::channel(MOST_WAITING), mpsc::channel(MOST_WAITING));
    (
        QuicLink { shared: shared.clone(), outgoing: outgoing.0, messages: messages.1, datagrams: datagrams.1 },
        Pump { shared, outgoing: outgoing.1, messages: messages.0, datagrams: datagrams.0 },
    )
}

/// `window` bounds the bytes that the other end may have waiting here.
pub fn transport(window: u32) -> Arc<TransportConfig> {
    let mut config = TransportConfig::default();
    config
        // The usual controller takes every lost packet for congestion, and then cannot carry even a game's trickle.
        .congestion_controller_factory(Arc::new(BbrConfig::default()))
        .initial_rtt(Duration::from_millis(100))
        // Jitter reorders packets, and the usual thresholds would then send many of them twice.
        .packet_threshold(32)
        .time_threshold(1.4)
        .max_idle_timeout(Some(IdleTimeout::from(VarInt::from_u32(12_000))))
        .keep_alive_interval(Some(Duration::from_secs(2)))
        .mtu_discovery_config(None)
        .max_concurrent_bidi_streams(4_u8.into())
        .max_concurrent_uni_streams(8_u8.into())
        .stream_receive_window(window.into())
        .receive_window((2 * window).into())
        .send_window(256 << 10)
        .datagram_receive_buffer_size(Some(32 << 10))
        .datagram_send_buffer_size(4 << 10);
    Arc::new(config)
}

impl Link for QuicLink {
    fn receive(&mut self) -> Result<Option<Packet>, Breakdown> {
        let breakdown = self.shared.breakdown.get().cloned();
        let packet =
            self.messages.try_recv().map(Packet::Message).or_else(|_| self.datagrams.try_recv().map(Packet::Datagram));
        packet.map(Some).or_else(|_| breakdown.map_or(Ok(None), Err))
    }

    /// A link that has broken says so when it is next read.
    fn send(&mut self, packet: Packet) {
        match packet {
            Packet::Datagram(bytes) => drop(self.shared.session.get().map(|it| it.send_datagram(bytes.into()))),
            Packet::Message(bytes) => {
                self.shared.backlog.fetch_add(bytes.len(), Ordering::Relaxed);
                drop(self.outgoing.send(bytes));
            }
        }
    }

    fn traffic(&self) -> Traffic {
        let Some(session) = self.shared.session.get() else { return Traffic::default() };
        let (stats, headers) = (Connection::stats(session), if session.remote_address().is_ipv4() { 28 } else { 48 });
        Traffic {
            round_trip: stats.path.rtt,
            bytes_in: stats.udp_rx.bytes + headers * stats.udp_rx.datagrams,
            bytes_out: stats.udp_tx.bytes + headers * stats.udp_tx.datagrams,
            backlog: self.shared.backlog.load(Ordering::Relaxed),
        }
    }
}

async fn read_message(stream: &mut RecvStream, longest: usize) -> Result<Vec<u8>, Breakdown> {
    let mut length = [0; 4];
    stream.read_exact(&mut length).await.map_err(|_| Breakdown::Closed)?;
    let length = Some(u32::from_le_bytes(length) as usize).filter(|&it| it <= longest).ok_or(Breakdown::TooLong)?;
    let mut message = vec![0; length];
    stream.read_exact(&mut message).await.map_err(|_| Breakdown::Closed)?;
    Ok(message)
}

impl Pump {
    pub fn fail(self, breakdown: Breakdown) {
        self.shared.breakdown.get_or_init(|| breakdown);
    }

    /// Returns once the game has dropped its end.
    pub async fn abandoned(&self) {
        self.messages.closed().await;
    }

    /// Carries packets until the game drops its end. No message that comes in may be over `longest` bytes.
    pub async fn run(self, session: WebSession, (mut writer, mut reader): (SendStream, RecvStream), longest: usize) {
        let Self { shared, mut outgoing, messages, datagrams } = self;
        shared.session.get_or_init(|| session.clone());
        let read_messages = async {
            let breakdown = loop {
                match read_message(&mut reader, longest).await {
                    Ok(message) => drop(messages.send(message).await),
                    Err(breakdown) => break breakdown,
                }
            };
            shared.breakdown.get_or_init(|| breakdown);
        };
        let read_datagrams = async {
            while let Ok(bytes) = session.read_datagram().await {
                drop(datagrams.try_send(bytes.into()));
            }
        };
        let write = async {
            while let Some(message) = outgoing.recv().await {
                drop(writer.write_all(&[&(message.len() as u32).to_le_bytes(), &message[..]].concat()).await);
                shared.backlog.fetch_sub(message.len(), Ordering::Relaxed);
            }
            if writer.finish().is_ok() {
                drop(writer.stopped().await);
            }
        };
        let read = async {
            tokio::select! {
                _ = async { tokio::join!(read_messages, read_datagrams, std::future::pending::<()>()) } => {}
                () = messages.closed() => tokio::time::sleep(FAREWELL).await,
            }
        };
        tokio::select! {
            () = write => {}
            () = read => {}
        }
        Connection::close(&session, VarInt::from_u32(0), b"");
    }
}
