//! An endpoint's sockets: binding them, choosing among them, and replacing one that has failed.

use std::net::SocketAddr;
use std::time::Duration;

use tokio::time::{Instant, sleep};

use super::Socket;
use crate::endpoint::State;
use crate::{Endpoint, Error, Event, Result};

const BIND_AGAIN_AFTER: Duration = Duration::from_millis(250);

impl Endpoint {
    /// Takes calls at `address`, in place of any earlier one, and returns it with its port filled in.
    /// Either wildcard takes calls over both IPv4 and IPv6, where the machine has both.
    pub fn listen(&self, address: SocketAddr) -> Result<SocketAddr> {
        let port = self.listen_in(&mut self.0.state.lock(), address)?;
        Ok((address.ip(), port).into())
    }

    fn listen_in(&self, state: &mut State, address: SocketAddr) -> Result<u16> {
        let socket = Socket::bind(address, true)?;
        socket.quic.set_server_config(Some(self.0.identity.server_config()));
        (state.listening_since, state.socket_problem) = (Some(Instant::now()), None);
        for earlier in state.sockets.extract_if(.., |socket| socket.listening) {
            earlier.quic.close(Error::Ended.code(), &[]);
        }
        state.sockets.insert(0, socket.clone());
        let port = socket.address.port();
        tokio::spawn(self.clone().keep(socket));
        Ok(port)
    }

    /// Prefers a listening socket, so that the address that peers see is one at which they can call back.
    pub(crate) fn socket_for(&self, remote: SocketAddr) -> Result<Socket> {
        let State { closed: false, sockets, .. } = &mut *self.0.state.lock() else {
            return Err(Error::Ended);
        };
        if let Some(socket) = sockets.iter().find(|socket| socket.can_reach(remote)) {
            return Ok(socket.clone());
        }
        let socket = Socket::bind_to_reach(remote)?;
        sockets.push(socket.clone());
        tokio::spawn(self.clone().keep(socket.clone()));
        Ok(socket)
    }

    /// Takes a socket's calls, if it listens, until it is closed or an error of the system's ends its driver.
    async fn keep(self, socket: Socket) {
        while let Some(call) = socket.quic.accept().await {
            self.take_call(call);
        }
        let listening_since = {
            let mut state = self.0.state.lock();
            let Some(place) = state.sockets.iter().position(|kept| *kept == socket) else { return };
            state.sockets.remove(place);
            state.listening_since
        };
        tracing::warn!(address = %socket.address, "a socket failed");
        socket.plug.pull();
        // One that only dials is replaced by the next call that needs it.
        while socket.listening && !self.listen_again(socket.address, listening_since) {
            sleep(BIND_AGAIN_AFTER).await;
        }
    }

    /// Whether the matter is settled, as it also is once the owner has closed or listened elsewhere.
    fn listen_again(&self, address: SocketAddr, listening_since: Option<Instant>) -> bool {
        let mut state = self.0.state.lock();
        if state.listening_since != listening_since {
            return true;
        }
        let is_bound = self.listen_in(&mut state, address).is_ok();
        let is_news = is_bound || state.socket_problem.replace(Error::SocketLost(address.port())).is_none();
        drop(state);
        if is_news {
            self.tell(Event::PresenceChanged);
        }
        is_bound
    }
}
