//! Messages on a QUIC stream: a four-byte length, big-endian, then that many bytes of postcard.

use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::time::{Instant, timeout, timeout_at};

use crate::allowance::Claim;
use crate::{Connection, Error, PeerKey, Result, Service};

const HEADER_BYTES: usize = 4;
/// This much of a message needs no allowance, so chat and moves still pass while long messages have used it up.
const FREE_BYTES: usize = 4 << 10;
/// The same for a message that we send. It covers a lobby's news, and a pack.
const FREE_BYTES_TO_SEND: usize = 64 << 10;

/// A conversation with one peer. Dropping it ends it; what was sent still arrives while the connection lasts.
pub struct Stream {
    sender: Sender,
    receiver: Receiver,
}

impl Stream {
    pub(crate) fn new(
        connection: &Connection,
        service: Service,
        (send, receive): (quinn::SendStream, quinn::RecvStream),
    ) -> Self {
        let receiver = Receiver {
            quic: receive,
            service,
            connection: connection.clone(),
            frame: Vec::new(),
            deadline: None,
            claim: connection.claim_bytes(),
        };
        Self { sender: Sender { quic: send, service, connection: connection.clone() }, receiver }
    }

    pub fn service(&self) -> Service {
        self.sender.service
    }

    pub fn connection(&self) -> &Connection {
        &self.receiver.connection
    }

    pub fn peer(&self) -> PeerKey {
        self.connection().peer()
    }

    /// See [`Sender::send`].
    pub async fn send<T: Serialize>(&mut self, message: &T) -> Result<()> {
        self.sender.send(message).await
    }

    /// See [`Receiver::receive`].
    pub async fn receive<T: DeserializeOwned>(&mut self) -> Result<T> {
        self.receiver.receive().await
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
        // Either half may be closed already.
        let _ = self.receiver.quic.stop(why.code());
        let _ = self.sender.quic.reset(why.code());
        Err(why)
    }

    pub fn split(self) -> (Sender, Receiver) {
        (self.sender, self.receiver)
    }
}

pub struct Sender {
    quic: quinn::SendStream,
    service: Service,
    connection: Connection,
}

impl Sender {
    /// Fails if the peer does not read in time. After a failure or a cancellation, drop the stream.
    pub async fn send<T: Serialize>(&mut self, message: &T) -> Result<()> {
        let limits = self.service.limits();
        let mut frame = postcard::to_extend(message, vec![0; HEADER_BYTES]).map_err(|_| Error::Malformed)?;
        let length = frame.len() - HEADER_BYTES;
        if length > limits.message_bytes {
            return Err(Error::TooLarge);
        }
        // A short question can ask for a long answer, and its sender need never read it.
        let mut unread = self.connection.claim_bytes();
        if length > FREE_BYTES_TO_SEND && !unread.grow(length) {
            let _ = self.quic.reset(Error::Busy.code());
            return Err(Error::Busy);
        }
        frame[..HEADER_BYTES].copy_from_slice(&(length as u32).to_be_bytes());
        Ok(timeout(limits.patience, self.quic.write_all(&frame)).await.map_err(|_| Error::Slow)??)
    }

    /// Ends the stream and waits until the peer has all of it or is gone. Call it before the process exits.
    pub async fn finish(mut self) {
        if self.quic.finish().is_ok() {
            let _ = timeout(self.service.limits().patience, self.quic.stopped()).await;
        }
    }
}

/// Both ways of receiving are cancel-safe: a half-read message waits for the next call.
pub struct Receiver {
    quic: quinn::RecvStream,
    service: Service,
    connection: Connection,
    frame: Vec<u8>,
    deadline: Option<Instant>,
    claim: Claim,
}

impl Receiver {
    /// The next message, which is due now. [`Error::Ended`] means that the peer has sent its last.
    pub async fn receive<T: DeserializeOwned>(&mut self) -> Result<T> {
        self.start_clock();
        self.listen().await
    }

    /// The next message, which may be as long in coming as a person's next move.
    pub async fn listen<T: DeserializeOwned>(&mut self) -> Result<T> {
        let message = self.read_frame().await.and_then(|()| self.decode());
        (self.frame, self.deadline) = (Vec::new(), None);
        self.claim.release();
        match &message {
            Err(breach @ (Error::TooLarge | Error::Malformed | Error::TooFast)) => {
                self.connection.cut_off(breach.clone());
            }
            Err(error) => drop(self.quic.stop(error.code())),
            Ok(_) => {}
        }
        message
    }

    fn start_clock(&mut self) {
        self.deadline.get_or_insert_with(|| Instant::now() + self.service.limits().patience);
    }

    async fn read_frame(&mut self) -> Result<()> {
        while let missing @ 1.. = self.missing_bytes()? {
            let reading = self.quic.read_chunk(missing, true);
            let chunk = match self.deadline {
                Some(deadline) => timeout_at(deadline, reading).await.map_err(|_| Error::Slow)?,
                None => reading.await,
            };
            let bytes = chunk?.ok_or(Error::Ended)?.bytes;
            self.start_clock();
            // Memory is charged as bytes arrive, so merely announcing a long message takes none from others.
            if self.frame.len() + bytes.len() > FREE_BYTES && !self.claim.grow(bytes.len()) {
                return Err(Error::Busy);
            }
            self.frame.extend_from_slice(&bytes);
        }
        self.connection.count_message(self.service)
    }

    fn missing_bytes(&self) -> Result<usize> {
        let length = self.frame.first_chunk().map_or(0, |header| u32::from_be_bytes(*header) as usize);
        if length > self.service.max_message_bytes() {
            return Err(Error::TooLarge);
        }
        Ok(HEADER_BYTES + length - self.frame.len())
    }

    fn decode<T: DeserializeOwned>(&self) -> Result<T> {
        match postcard::take_from_bytes(&self.frame[HEADER_BYTES..]) {
            Ok((message, [])) => Ok(message),
            _ => Err(Error::Malformed),
        }
    }
}
