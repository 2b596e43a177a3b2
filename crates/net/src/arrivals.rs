//! The streams that a peer opens, each handed out once it has named its service.

use std::future::poll_fn;
use std::task::{Context, Poll};

use crate::rate::{Bucket, Rate};
use crate::stream::Halves;
use crate::{Connection, Error, Result, Service, Stream};

/// Streams that end unnamed, or name a service that we do not know.
const USELESS_STREAMS: Rate = Rate { burst: 60, per_second: 4 };

pub(crate) struct Arrivals {
    connection: Connection,
    /// Oldest first. The first byte of one that gives way to others can be long in coming.
    unnamed: Vec<Halves>,
    useless: Bucket,
}

impl Arrivals {
    pub(crate) fn new(connection: Connection) -> Self {
        Self { connection, unnamed: Vec::new(), useless: Bucket::default() }
    }

    /// After an error the connection is to be cut off.
    pub(crate) async fn next(&mut self) -> Result<Stream> {
        loop {
            tokio::select! {
                biased;
                (halves, byte) = poll_fn(|context| first_to_speak(&mut self.unnamed, context)) => {
                    if let Some(stream) = self.take(halves, byte)? {
                        return Ok(stream);
                    }
                }
                halves = self.connection.quic().accept_bi() => self.unnamed.push(halves?),
            }
        }
    }

    fn take(&mut self, (mut send, mut receive): Halves, byte: Option<u8>) -> Result<Option<Stream>> {
        let version = self.connection.version();
        if let Some(service) = Service::of_version(version).find(|service| Some(*service as u8) == byte) {
            self.connection.count_message(service)?;
            return Ok(Stream::new(&self.connection, service, (send, receive)).ok());
        }
        if version == 1 && byte.is_some() {
            return Err(Error::Malformed);
        }
        // Either half may be closed already.
        let _ = receive.stop(Error::NotOffered.code());
        let _ = send.reset(Error::NotOffered.code());
        if self.useless.take(USELESS_STREAMS) { Ok(None) } else { Err(Error::TooFast) }
    }
}

/// Takes out the oldest stream that has a first byte, or has ended without one.
fn first_to_speak(unnamed: &mut Vec<Halves>, context: &mut Context<'_>) -> Poll<(Halves, Option<u8>)> {
    for index in 0..unnamed.len() {
        let mut first = [0];
        if let Poll::Ready(outcome) = unnamed[index].1.poll_read(context, &mut first) {
            return Poll::Ready((unnamed.remove(index), matches!(outcome, Ok(1)).then_some(first[0])));
        }
    }
    Poll::Pending
}
