//! A bad line, for trying one: a relay that delays and drops UDP packets. It lies below QUIC, so the handshake, the
//! stream and the acknowledgements all suffer, as they would on a real one.

use std::hash::{BuildHasher, RandomState};
use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use rand::RngExt;
use tokio::net::UdpSocket;

use crate::math::{Stream, random_stream};

#[derive(Clone, Copy, Debug, Default)]
pub struct BadLine {
    /// It is added to the round trip.
    pub lag: Duration,
    /// Each packet is up to this much early or late, each way.
    pub jitter: Duration,
    /// This share of the packets is lost, each way.
    pub loss: f64,
}

impl BadLine {
    pub(super) fn is_perfect(&self) -> bool {
        self.lag.is_zero() && self.jitter.is_zero() && self.loss == 0.0
    }

    /// Returns an address on loopback, by which the first to send there reaches the server.
    pub(super) async fn relay(self, local: SocketAddr, server: SocketAddr) -> io::Result<SocketAddr> {
        let (near, far) =
            (Arc::new(UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).await?), Arc::new(UdpSocket::bind(local).await?));
        far.connect(server).await?;
        let address = near.local_addr()?;
        tokio::spawn(async move {
            near.connect(near.peek_sender().await?).await?;
            tokio::join!(self.forward(&near, &far), self.forward(&far, &near));
            io::Result::Ok(())
        });
        Ok(address)
    }

    async fn forward(self, from: &UdpSocket, to: &Arc<UdpSocket>) {
        let (mut random, mut buffer) = (random_stream(RandomState::new().hash_one(()), Stream::Weather), [0; 2048]);
        loop {
            // An error only says that nothing listens at the far end, for now.
            let Ok(length) = from.recv(&mut buffer).await else { continue };
            let delay =
                (self.lag / 2 + self.jitter.mul_f64(random.random_range(0.0..=2.0))).saturating_sub(self.jitter);
            if !random.random_bool(self.loss) {
                let (packet, to) = (buffer[..length].to_vec(), to.clone());
                tokio::spawn(async move {
                    tokio::time::sleep(delay).await;
                    to.send(&packet).await
                });
            }
        }
    }
}
