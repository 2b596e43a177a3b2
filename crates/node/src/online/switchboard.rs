//! The endpoint, and the one channel down which all that it hears arrives.

use std::sync::{Arc, mpsc};

use freehold_net::{Connection, Endpoint, Event, PeerKey, Stream};
use parking_lot::Mutex;

use super::book::Book;
use crate::Result;
use crate::home::Home;
use crate::runtime::RUNTIME;

pub(crate) enum Incoming {
    Stream(Stream),
    Connected(Connection),
    /// Answered once all that came before it has been handed on.
    Marker(mpsc::Sender<()>),
    Signal(Signal),
}

/// News of the endpoint itself.
pub(crate) enum Signal {
    Started(Endpoint),
    Connected(PeerKey),
    Disconnected(PeerKey),
    PresenceChanged,
    LobbyChat { from: PeerKey, name: String, text: String },
}

pub(crate) struct Switchboard {
    home: Home,
    book: Book,
    /// Made on first use. Having one binds nothing.
    endpoint: Mutex<Option<Endpoint>>,
    arrivals: mpsc::Sender<Incoming>,
}

impl Switchboard {
    pub(super) fn new(home: &Home, book: &Book) -> (Arc<Self>, mpsc::Receiver<Incoming>) {
        let (arrivals, incoming) = mpsc::channel();
        (
            Arc::new(Self { home: home.clone(), book: book.clone(), endpoint: Mutex::default(), arrivals }),
            incoming,
        )
    }

    pub(crate) fn endpoint(&self) -> Endpoint {
        self.endpoint.lock().get_or_insert_with(|| self.start()).clone()
    }

    /// The endpoint, unless nothing has needed one yet.
    pub(crate) fn running_endpoint(&self) -> Option<Endpoint> {
        self.endpoint.lock().clone()
    }

    pub(super) fn connection(&self, peer: PeerKey) -> Option<Connection> {
        self.running_endpoint()?.connection(peer)
    }

    /// Waits until all that has arrived so far has been handed on.
    pub(crate) fn catch_up(&self) {
        let (marker, passed) = mpsc::channel();
        let _ = self.arrivals.send(Incoming::Marker(marker)).map(|()| passed.recv());
    }

    /// Closes the endpoint, and waits until its peers have been told.
    pub(super) fn hang_up(&self) {
        let endpoint = self.endpoint.lock().take();
        if let Some(endpoint) = endpoint {
            RUNTIME.block_on(endpoint.close());
        }
    }

    /// Closes the endpoint without waiting, so that any thread may call it.
    pub(crate) fn shut_down(&self) {
        if let Some(endpoint) = self.endpoint.lock().take() {
            RUNTIME.spawn(async move { endpoint.close().await });
        }
    }

    fn start(&self) -> Endpoint {
        // Sending fails only once the node has been dropped, when nobody is left to serve anything.
        let arrivals = self.arrivals.clone();
        let endpoint = Endpoint::new(self.home.signing_key(), move |event| drop(arrivals.send(event.into())));
        // A home whose contacts cannot be read fails with that cause at the next thing it does.
        endpoint.set_blocked(self.book.blocked_keys().unwrap_or_default());
        drop(self.arrivals.send(Incoming::Signal(Signal::Started(endpoint.clone()))));
        endpoint
    }
}

impl From<Event> for Incoming {
    fn from(event: Event) -> Self {
        Self::Signal(match event {
            Event::Stream(stream) => return Self::Stream(stream),
            Event::Connected(connection) => return Self::Connected(connection),
            Event::Disconnected(peer) => Signal::Disconnected(peer),
            Event::PresenceChanged => Signal::PresenceChanged,
            Event::LobbyChat { from, name, text } => Signal::LobbyChat { from, name, text },
        })
    }
}

/// Runs `job` with a part on a blocking thread, in the turn of the peer that caused it.
pub(crate) async fn work_for<P: Send + Sync + 'static, T: Send + 'static>(
    part: &Arc<P>,
    peer: &Connection,
    job: impl FnOnce(&P) -> Result<T> + Send + 'static,
) -> Result<T> {
    let part = Arc::clone(part);
    peer.work(move || job(&part)).await?
}
