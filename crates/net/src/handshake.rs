//! Agreeing on a version and, from version 2, telling each other what is on offer.

use std::net::SocketAddr;
use std::time::Duration;

use crate::error::OTHER_VERSION;
use crate::tls::{self, Identity};
use crate::{Error, PeerKey, Result, Service};

pub(crate) const HANDSHAKE_PATIENCE: Duration = Duration::from_secs(5);
/// An offer has one byte for each thing, and names nothing twice.
const MAX_OFFER_BYTES: usize = 256;

/// A QUIC connection whose handshake is over.
pub(crate) struct Handshake {
    pub(crate) quic: quinn::Connection,
    pub(crate) version: u32,
    /// The bytes of the services that the peer knows, and perhaps of things that we do not.
    pub(crate) offer: Vec<u8>,
}

impl Handshake {
    pub(crate) async fn call(
        identity: &Identity,
        from: &quinn::Endpoint,
        address: SocketAddr,
        key: PeerKey,
    ) -> Result<Self> {
        let connecting = from.connect_with(identity.client_config(key), address, tls::SERVER_NAME);
        let quic = connecting.map_err(|_| Error::Lost)?.await?;
        match quic.handshake_data().and_then(tls::agreed_version) {
            None => Err(quic.closed().await.into()),
            Some(1) => Ok(Self::without_offers(quic)),
            Some(version) => {
                send_offer(&quic, version).await?;
                Self::with_offer(quic, version).await
            }
        }
    }

    pub(crate) async fn answer(identity: &Identity, call: quinn::Incoming) -> Result<Self> {
        let mut connecting = call.accept()?;
        let version = tls::agreed_version(connecting.handshake_data().await?);
        match version {
            None => {
                connecting.await?.close(OTHER_VERSION, identity.versions.end().to_string().as_bytes());
                Err(Error::Ended)
            }
            Some(1) => Ok(Self::without_offers(connecting.await?)),
            Some(version) => {
                // An offer is no secret, so it leaves with our half of the handshake and costs no round trip.
                let (quic, handshake_over) = connecting.into_0rtt().map_err(|_| Error::Lost)?;
                send_offer(&quic, version).await?;
                handshake_over.await;
                // A caller that failed to prove its key has no stream to be read.
                Self::with_offer(quic, version).await
            }
        }
    }

    fn without_offers(quic: quinn::Connection) -> Self {
        quic.set_max_concurrent_uni_streams(0_u32.into());
        Self { quic, version: 1, offer: offer_of(1) }
    }

    async fn with_offer(quic: quinn::Connection, version: u32) -> Result<Self> {
        let mut stream = quic.accept_uni().await?;
        quic.set_max_concurrent_uni_streams(0_u32.into());
        match stream.read_to_end(MAX_OFFER_BYTES).await {
            Ok(offer) => Ok(Self { quic, version, offer }),
            Err(quinn::ReadToEndError::Read(error)) => Err(error.into()),
            Err(quinn::ReadToEndError::TooLong) => {
                quic.close(Error::TooLarge.code(), &[]);
                Err(Error::TooLarge)
            }
        }
    }
}

pub(crate) fn offer_of(version: u32) -> Vec<u8> {
    Service::of_version(version).map(|service| service as u8).collect()
}

/// Dropping the stream ends it.
async fn send_offer(quic: &quinn::Connection, version: u32) -> Result<()> {
    Ok(quic.open_uni().await?.write_all(&offer_of(version)).await?)
}
