//! Reaching a ticket by the best route.

use std::net::SocketAddr;

use tokio::task::JoinSet;
use tokio::time::timeout;

use crate::accept::HANDSHAKE_PATIENCE;
use crate::connection::Origin;
use crate::{Connection, Endpoint, Error, PeerKey, Result, Route, Ticket, tls};

impl Endpoint {
    /// A connection to the home that `ticket` names: one that is open already, or else a new one.
    pub async fn connect(&self, ticket: &Ticket) -> Result<Connection> {
        if self.has_blocked(ticket.key()) {
            return Err(Error::Blocked);
        }
        if let Some(open) = self.connections_to(ticket.key()).into_iter().rfind(|it| it.answers_to(ticket)) {
            return Ok(open);
        }
        let (quic, address) = self.race(ticket.key(), ticket.addresses()).await?;
        self.adopt(quic, Origin { route: Route::Direct, address, dialled: Some(ticket.clone()) }, None)
    }

    /// Tries all the addresses at once, and keeps the first that proves `key`.
    async fn race(&self, key: PeerKey, addresses: &[SocketAddr]) -> Result<(quinn::Connection, SocketAddr)> {
        let mut failure = Error::Unreachable(*addresses.first().ok_or(Error::NoAddress)?);
        let mut attempts = JoinSet::new();
        for &address in addresses {
            // A machine without IPv6 cannot bind for such an address, and may well reach another.
            let Ok(socket) = self.socket_for(address) else { continue };
            let endpoint = self.clone();
            attempts.spawn(async move { Ok((endpoint.call(&socket.quic, address, key).await?, address)) });
        }
        while let Some(Ok(outcome)) = attempts.join_next().await {
            match outcome {
                Ok(reached) => return Ok(reached),
                Err(Error::Unreachable(_)) => {}
                Err(telling) => failure = telling,
            }
        }
        Err(failure)
    }

    pub(crate) async fn call(
        &self,
        from: &quinn::Endpoint,
        address: SocketAddr,
        key: PeerKey,
    ) -> Result<quinn::Connection> {
        let handshake = async {
            let connecting = from.connect_with(self.0.identity.client_config(key), address, tls::SERVER_NAME);
            let quic = connecting.map_err(|_| Error::Lost)?.await?;
            if tls::versions_agree(&quic) { Ok(quic) } else { Err(quic.closed().await.into()) }
        };
        match timeout(HANDSHAKE_PATIENCE, handshake).await {
            Err(_) | Ok(Err(Error::Lost)) => Err(Error::Unreachable(address)),
            Ok(outcome) => outcome,
        }
    }
}
