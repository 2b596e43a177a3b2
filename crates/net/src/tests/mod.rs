//! Real endpoints on loopback, some of which misbehave.

mod controllers;
mod handshake;
mod hub;
mod long_messages;
mod manual;
mod slow_links;
mod sockets;
mod strangers;
mod tickets;
mod versions;

use std::net::SocketAddr;
use std::ops::RangeInclusive;
use std::time::Duration;

use ed25519_dalek::SigningKey;
use tokio::sync::mpsc;

use crate::handshake::Handshake;
use crate::tls::Identity;
use crate::{
    Connection, Endpoint, Error, Event, HostName, PeerKey, PublicAddress, Service, Stream, Ticket, VERSIONS,
};

fn secret(number: u8) -> SigningKey {
    SigningKey::from_bytes(&[number; 32])
}

fn key(number: u8) -> PeerKey {
    PeerKey(secret(number).verifying_key().to_bytes())
}

/// A free port on 127.0.0.`host`.
fn loopback(host: u8) -> SocketAddr {
    ([127, 0, 0, host], 0).into()
}

/// An endpoint with key `number`, listening on an address of its own.
struct Home {
    endpoint: Endpoint,
    events: mpsc::UnboundedReceiver<Event>,
}

impl Home {
    fn new(number: u8) -> Self {
        Self::speaking(number, VERSIONS)
    }

    fn speaking(number: u8, versions: RangeInclusive<u32>) -> Self {
        Self::of(number, Identity::new(&secret(number), versions))
    }

    fn of(number: u8, identity: Identity) -> Self {
        let (sender, events) = mpsc::unbounded_channel();
        let endpoint = Endpoint::speaking(identity, move |it| drop(sender.send(it)));
        endpoint.listen(loopback(number)).unwrap();
        Self { endpoint, events }
    }

    fn ticket(&self) -> Ticket {
        self.endpoint.ticket()
    }

    async fn connect(&self, other: &Self) -> Connection {
        self.endpoint.connect(&other.ticket()).await.unwrap()
    }

    async fn next<T>(&mut self, mut pick: impl FnMut(Event) -> Option<T>) -> T {
        soon(async {
            loop {
                if let Some(picked) = pick(self.events.recv().await.unwrap()) {
                    return picked;
                }
            }
        })
        .await
    }

    async fn stream(&mut self) -> Stream {
        self.next(|event| if let Event::Stream(stream) = event { Some(stream) } else { None }).await
    }

    /// Checks that a message of `size` bytes gets here over `connection`, and that an answer gets back.
    async fn hears(&mut self, connection: &Connection, size: usize) {
        let message = serde_bytes::ByteBuf::from((0..size).map(|index| index as u8).collect::<Vec<_>>());
        let asking = async { connection.open(Service::Match).await?.ask::<_, bool>(&message).await };
        let answering = async {
            let mut stream = self.stream().await;
            let heard: serde_bytes::ByteBuf = stream.receive().await.unwrap();
            stream.send(&(heard == message)).await.unwrap();
        };
        assert_eq!(tokio::join!(asking, answering).0, Ok(true));
    }
}

/// A bare QUIC connection from 127.0.0.`host`, which obeys none of our rules.
async fn raw_connection(host: u8, to: &Ticket) -> Result<quinn::Connection, Error> {
    let endpoint = quinn::Endpoint::client(loopback(host)).unwrap();
    let identity = Identity::new(&secret(host), VERSIONS);
    Ok(Handshake::call(&identity, &endpoint, to.addresses()[0], to.key()).await?.quic)
}

/// Fails a test that would otherwise hang.
async fn soon<T>(work: impl Future<Output = T>) -> T {
    tokio::time::timeout(Duration::from_secs(60), work).await.expect("it never happened")
}

async fn until(mut holds: impl FnMut() -> bool) {
    soon(async {
        while !holds() {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
    })
    .await;
}
