//! Messages on a QUIC stream: a four-byte length, big-endian, then that many bytes of postcard.

mod background;
pub(crate) mod pace;
mod progress;
mod receiver;
mod sender;
mod size_limit;

use serde::Serialize;
use serde::de::DeserializeOwned;

pub(crate) use background::BackgroundStreams;
pub use progress::Progress;
pub use receiver::Receiver;
pub use sender::Sender;
pub use size_limit::SizeLimit;

use crate::{Connection, Error, PeerKey, Result, Service};

const HEADER_BYTES: usize = 4;

pub(crate) type Halves = (quinn::SendStream, quinn::RecvStream);

/// A conversation with one peer. Dropping it ends it; what was sent still arrives while the connection lasts.
pub struct Stream {
    sender: Box<Sender>,
    receiver: Box<Receiver>,
}

impl Stream {
    /// Refuses the stream if it needs buffers of its own and the peer's allowance has no room for them.
    pub(crate) fn new(connection: &Connection, service: Service, (send, receive): Halves) -> Result<Self> {
        let limit = SizeLimit::new(service, connection.version());
        let mut stream = Self {
            sender: Box::new(Sender::new(send, service, connection.clone(), limit.clone())),
            receiver: Box::new(Receiver::new(receive, service, connection.clone(), limit)),
        };
        if service.gives_way() {
            let Some(room) = background::Room::make(connection) else { return stream.refuse(Error::Busy) };
            stream.sender.give_way(room.clone());
            stream.receiver.keep(room);
        }
        Ok(stream)
    }

    /// A stream of our own opening.
    pub(crate) async fn begin(connection: &Connection, service: Service, halves: Halves) -> Result<Self> {
        let mut stream = Self::new(connection, service, halves)?;
        stream.sender.name_service().await?;
        Ok(stream)
    }

    pub fn service(&self) -> Service {
        self.sender.service
    }

    pub fn connection(&self) -> &Connection {
        &self.sender.connection
    }

    pub fn peer(&self) -> PeerKey {
        self.connection().peer()
    }

    /// The size of the largest message that may be sent now, once encoded.
    pub fn max_message_bytes(&self) -> usize {
        self.sender.limit.sending()
    }

    /// A handle that still governs both halves after [`Stream::split`].
    pub fn size_limit(&self) -> SizeLimit {
        self.sender.limit.clone()
    }

    /// See [`Sender::on_progress`].
    pub fn on_sending_progress(&mut self, report: impl FnMut(Progress) + Send + Sync + 'static) {
        self.sender.on_progress(report);
    }

    /// See [`Receiver::on_progress`].
    pub fn on_receiving_progress(&mut self, report: impl FnMut(Progress) + Send + Sync + 'static) {
        self.receiver.on_progress(report);
    }

    /// See [`Sender::send`].
    pub async fn send<T: Serialize>(&mut self, message: &T) -> Result<()> {
        self.sender.send(message).await
    }

    /// The next message, which is due once all that we sent has had time to arrive.
    pub async fn receive<T: DeserializeOwned>(&mut self) -> Result<T> {
        self.receiver.expect_from(self.sender.backlog.gone_by());
        self.receiver.listen().await
    }

    /// See [`Receiver::listen`].
    pub async fn listen<T: DeserializeOwned>(&mut self) -> Result<T> {
        self.receiver.listen().await
    }

    /// Sends a message and receives its answer.
    pub async fn ask<Q: Serialize, A: DeserializeOwned>(&mut self, question: &Q) -> Result<A> {
        self.send(question).await?;
        self.receive().await
    }

    /// See [`Sender::finish`].
    pub async fn finish(self) {
        self.sender.finish().await;
    }

    /// Ends the conversation at once. The peer learns `why`, if it is one of the errors that have a code.
    pub fn refuse<T>(mut self, why: Error) -> Result<T> {
        self.receiver.stop(&why);
        self.sender.reset(&why);
        Err(why)
    }

    pub fn split(self) -> (Sender, Receiver) {
        (*self.sender, *self.receiver)
    }
}
