//! Letting callers in, and looking after a connection until it ends.

use std::net::SocketAddr;

use tokio::time::timeout;

use crate::allowance::{Allowances, Claim, Resource};
use crate::arrivals::Arrivals;
use crate::connection::Origin;
use crate::handshake::{HANDSHAKE_PATIENCE, Handshake};
use crate::rate::Rate;
use crate::{Connection, Endpoint, Error, Event, Result, Route, Service, socket, tls};

/// Handshakes with one address.
const CALLS: Rate = Rate { burst: 256, per_second: 32 };
const REMEMBERED_INTRODUCTIONS: usize = 32;

impl Endpoint {
    pub(crate) fn take_call(&self, call: quinn::Incoming) {
        // A caller first shows that it receives at its address, so nobody can spend another's allowance.
        if !call.remote_address_validated() {
            return drop(call.retry());
        }
        let address = socket::canonical(call.remote_address());
        let introduced = self.0.state.lock().introduced.contains(&address);
        let route = if introduced { Route::Punched } else { Route::Direct };
        self.answer(call, Origin { route, address, dialled: None });
    }

    /// Opens our router to a caller at `address`, from the socket that `hub` knows us by.
    pub(crate) fn expect_call(&self, hub: SocketAddr, address: SocketAddr) -> Result<()> {
        if socket::may_point_at(hub, address) {
            self.socket_for(hub)?.punch(address);
        }
        let introduced = &mut self.0.state.lock().introduced;
        introduced.truncate(REMEMBERED_INTRODUCTIONS - 1);
        introduced.push_front(address);
        Ok(())
    }

    pub(crate) fn answer(&self, call: quinn::Incoming, origin: Origin) {
        let mut place = self.0.allowances.claim(Resource::Connections, origin.address.ip());
        if !self.0.state.lock().recent_calls.take(origin.address.ip(), CALLS) || !place.grow(1) {
            return call.refuse();
        }
        let endpoint = self.clone();
        tokio::spawn(async move {
            if let Err(error) = endpoint.admit(call, origin, place).await {
                tracing::debug!(%error, "a caller was not let in");
            }
        });
    }

    async fn admit(&self, call: quinn::Incoming, origin: Origin, place: Claim) -> Result<Connection> {
        let answering = timeout(HANDSHAKE_PATIENCE, Handshake::answer(&self.0.identity, call));
        self.adopt(answering.await.map_err(|_| Error::Slow)??, origin, Some(place))
    }

    /// Lists a connection and hands out its streams until it ends.
    pub(crate) fn adopt(
        &self,
        handshake: Handshake,
        origin: Origin,
        place: Option<Claim>,
    ) -> Result<Connection> {
        let peer = tls::proven_key(&handshake.quic).ok_or(Error::WrongKey)?;
        // Someone whom we chose to call does not compete with the strangers who call us.
        let allowances =
            if origin.dialled.is_some() { Allowances::default() } else { self.0.allowances.clone() };
        let connection = Connection::new(handshake, peer, origin, allowances);
        let mut state = self.0.state.lock();
        if state.closed {
            return Err(connection.cut_off(Error::Ended));
        }
        if state.blocked.contains(&peer) {
            connection.cut_off(Error::Unwelcome);
            return Err(Error::Blocked);
        }
        state.connections.entry(peer).or_default().push(connection.clone());
        tokio::spawn(self.clone().attend(connection.clone(), place));
        Ok(connection)
    }

    async fn attend(self, connection: Connection, place: Option<Claim>) {
        self.tell(Event::Connected(connection.clone()));
        let mut arrivals = Arrivals::new(connection.clone());
        let why = loop {
            match arrivals.next().await {
                Ok(stream) => match stream.service() {
                    Service::Lobby | Service::Introduction | Service::Relay => {
                        drop(tokio::spawn(self.clone().serve_hub_stream(stream)));
                    }
                    _ => self.tell(Event::Stream(stream)),
                },
                Err(why) => break why,
            }
        };
        connection.cut_off(why);
        self.forget(&connection);
        drop(place);
        self.tell(Event::Disconnected(connection.peer()));
    }

    fn forget(&self, ended: &Connection) {
        let connections = &mut self.0.state.lock().connections;
        let mut others = connections.remove(&ended.peer()).unwrap_or_default();
        others.retain(|connection| connection != ended);
        if !others.is_empty() {
            connections.insert(ended.peer(), others);
        }
    }
}
