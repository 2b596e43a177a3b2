//! Reaching a ticket by the best route.

use std::net::SocketAddr;
use std::time::Duration;

use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

use crate::connection::Origin;
use crate::handshake::{HANDSHAKE_PATIENCE, Handshake};
use crate::{Connection, Endpoint, Error, PeerKey, Result, Route, Ticket};

/// How long a better way is tried alone.
const HEAD_START: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Callee {
    Home,
    Hub,
}

impl Endpoint {
    /// A connection to the home that `ticket` names: one that is open already, or else a new one.
    ///
    /// The ticket's addresses come first. If they are silent the key is looked for wherever it has been seen:
    /// on another connection, on the local network, and at a hub, which tries hole punching before its relay.
    pub async fn connect(&self, ticket: &Ticket) -> Result<Connection> {
        if let Some(open) = self.open_connection(ticket)? {
            return Ok(open);
        }
        let mut attempts = JoinSet::new();
        let (endpoint, wanted) = (self.clone(), ticket.clone());
        attempts.spawn(async move { endpoint.connect_directly(&wanted).await });
        if self.has_other_ways(ticket) {
            let (endpoint, wanted) = (self.clone(), ticket.clone());
            attempts.spawn(async move { endpoint.connect_by_key(&wanted).await });
        }
        first_success(attempts).await
    }

    pub(crate) fn open_connection(&self, ticket: &Ticket) -> Result<Option<Connection>> {
        if self.has_blocked(ticket.key()) {
            return Err(Error::Blocked);
        }
        Ok(self.connections_to(ticket.key()).into_iter().rfind(|open| open.answers_to(ticket)))
    }

    async fn connect_directly(&self, ticket: &Ticket) -> Result<Connection> {
        match self.open_connection(ticket)? {
            Some(open) => Ok(open),
            None => self.dial(ticket, Callee::Home).await,
        }
    }

    pub(crate) async fn dial(&self, ticket: &Ticket, callee: Callee) -> Result<Connection> {
        let (handshake, address) = self.race(ticket, callee).await?;
        self.adopt(handshake, Origin { route: Route::Direct, address, dialled: Some(ticket.clone()) }, None)
    }

    fn has_other_ways(&self, ticket: &Ticket) -> bool {
        self.connection(ticket.key()).is_some()
            || self.nearby_ticket(ticket.key()).is_some()
            || !self.hubs_for(ticket).is_empty()
    }

    async fn connect_by_key(&self, ticket: &Ticket) -> Result<Connection> {
        if !ticket.is_placeless() {
            sleep(HEAD_START).await;
        }
        if let Some(open) = self.connection(ticket.key()) {
            return Ok(open);
        }
        let mut attempts = JoinSet::new();
        let mut delay = Duration::ZERO;
        if let Some(nearby) = self.nearby_ticket(ticket.key()) {
            let endpoint = self.clone();
            attempts.spawn(async move { endpoint.connect_directly(&nearby).await });
            delay = HEAD_START;
        }
        for hub in self.hubs_for(ticket) {
            let (endpoint, wanted) = (self.clone(), ticket.clone());
            attempts.spawn(async move {
                sleep(delay).await;
                endpoint.call_at_hub(&hub, &wanted).await
            });
        }
        first_success(attempts).await
    }

    fn nearby_ticket(&self, key: PeerKey) -> Option<Ticket> {
        Some(self.0.state.lock().nearby.as_ref()?.find(key)).filter(|found| !found.addresses().is_empty())
    }

    /// The hub that the ticket names, and our own if the key is in its lobby.
    fn hubs_for(&self, ticket: &Ticket) -> Vec<Ticket> {
        let state = self.0.state.lock();
        let ours = state.membership.as_ref().filter(|membership| membership.sees(ticket.key()));
        let mut hubs: Vec<Ticket> = ours.map(|it| it.hub.clone()).into_iter().chain(ticket.hub()).collect();
        hubs.dedup_by_key(|hub| hub.key());
        hubs
    }

    /// Tries all of a ticket's addresses at once, and those of its name, and keeps the first that proves its key.
    pub(crate) async fn race(&self, ticket: &Ticket, callee: Callee) -> Result<(Handshake, SocketAddr)> {
        let mut attempts = self.call_each(ticket, callee);
        if let Some(name) = ticket.host_name().cloned() {
            let (endpoint, ticket) = (self.clone(), ticket.clone());
            attempts.spawn(async move {
                let found = timeout(HANDSHAKE_PATIENCE, name.look_up()).await.unwrap_or_default();
                if found.is_empty() && ticket.addresses().is_empty() {
                    return Err(Error::UnknownHost(name.to_string()));
                }
                let untried = found.into_iter().filter(|address| !ticket.addresses().contains(address));
                first_success(endpoint.call_each(&Ticket::new(ticket.key(), untried), callee)).await
            });
        }
        first_success(attempts).await
    }

    fn call_each(&self, ticket: &Ticket, callee: Callee) -> JoinSet<Result<(Handshake, SocketAddr)>> {
        let mut attempts = JoinSet::new();
        let drawback = |address| (callee == Callee::Hub).then(|| self.drawback_at_hub(address));
        let least = ticket.addresses().iter().map(|address| drawback(*address)).min().flatten();
        for &address in ticket.addresses() {
            let (endpoint, key, is_second_best) = (self.clone(), ticket.key(), drawback(address) > least);
            attempts.spawn(async move {
                if is_second_best {
                    sleep(HEAD_START).await;
                }
                let socket = endpoint.socket_for(address).map_err(|_| Error::Unreachable(address))?;
                Ok((endpoint.call(&socket.quic, address, key).await?, address))
            });
        }
        attempts
    }

    /// A hub introduces us at the address that it sees. That should be the listening socket's, and of the family
    /// that every other member has too.
    fn drawback_at_hub(&self, address: SocketAddr) -> (bool, bool) {
        let sockets = &self.0.state.lock().sockets;
        (!sockets.iter().any(|socket| socket.listening && socket.can_reach(address)), address.is_ipv6())
    }

    pub(crate) async fn call(
        &self,
        from: &quinn::Endpoint,
        address: SocketAddr,
        key: PeerKey,
    ) -> Result<Handshake> {
        match timeout(HANDSHAKE_PATIENCE, Handshake::call(&self.0.identity, from, address, key)).await {
            Err(_) | Ok(Err(Error::Lost)) => Err(Error::Unreachable(address)),
            Ok(outcome) => outcome,
        }
    }
}

/// The first attempt to succeed, or else the failure that says most.
async fn first_success<T: 'static>(mut attempts: JoinSet<Result<T>>) -> Result<T> {
    let mut failure = Error::NoAddress;
    while let Some(Ok(outcome)) = attempts.join_next().await {
        match outcome {
            Ok(reached) => return Ok(reached),
            Err(Error::NoAddress) => {}
            Err(Error::Unreachable(_)) if failure != Error::NoAddress => {}
            Err(telling) => failure = telling,
        }
    }
    Err(failure)
}
