//! Calling a member of a hub: through holes in the routers if that works, and otherwise through the relay.

use std::net::SocketAddr;
use std::time::Duration;

use tokio::time::timeout;

use super::tunnel;
use super::wire::Errand;
use crate::connection::Origin;
use crate::dial::Callee;
use crate::{Connection, Endpoint, Error, Result, Route, Service, Ticket, socket};

/// Time for a lost first packet to be repeated three times.
const PUNCHING: Duration = Duration::from_millis(2500);

impl Endpoint {
    pub(crate) async fn call_at_hub(&self, hub: &Ticket, ticket: &Ticket) -> Result<Connection> {
        let hub = self.reach_hub(hub).await?;
        let mut introduction = hub.open(Service::Introduction).await?;
        let (seen, mapped): (SocketAddr, Option<SocketAddr>) =
            introduction.ask(&Errand::To(ticket.key())).await.map_err(at_hub)?;
        let plausible = |address: &SocketAddr| socket::may_point_at(hub.address(), *address);
        let holes = Ticket::new(ticket.key(), [seen].into_iter().chain(mapped).filter(plausible));
        let dialled = Some(ticket.clone());
        match timeout(PUNCHING, self.race(&holes, Callee::Home)).await {
            Ok(Ok((handshake, address))) => {
                self.adopt(handshake, Origin { route: Route::Punched, address, dialled }, None)
            }
            _ => {
                self.call_by_relay(&hub, ticket, Origin { route: Route::Relayed, address: seen, dialled })
                    .await
            }
        }
    }

    pub(crate) async fn call_by_relay(
        &self,
        hub: &Connection,
        ticket: &Ticket,
        origin: Origin,
    ) -> Result<Connection> {
        let mut stream = hub.open(Service::Relay).await?;
        let () = stream.ask(&Errand::To(ticket.key())).await.map_err(at_hub)?;
        let handshake =
            self.call(&tunnel::open(stream, None), tunnel::NOWHERE, ticket.key()).await.map_err(at_hub)?;
        self.adopt(handshake, origin, None)
    }

    /// A hub introduces us by the address that it sees, which must be that of the socket we now use.
    pub(super) async fn reach_hub(&self, hub: &Ticket) -> Result<Connection> {
        let listening_since = self.0.state.lock().listening_since;
        let is_current =
            |open: &Connection| open.route() != Route::Relayed && Some(open.began()) >= listening_since;
        if let Some(open) = self.open_connection(hub)?.filter(is_current) {
            return Ok(open);
        }
        self.dial(hub, Callee::Hub).await.map_err(|error| match error {
            Error::Unreachable(_) => Error::HubUnreachable,
            error => error,
        })
    }
}

fn at_hub(error: Error) -> Error {
    match error {
        Error::NotOffered => Error::NotAHub,
        Error::Unreachable(_) | Error::Slow => Error::NotAtHub,
        error => error,
    }
}
