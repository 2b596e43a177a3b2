//! The half of a stream that sends.

use std::sync::Arc;

use postcard::ser_flavors::Size;
use serde::Serialize;
use tokio::task::AbortHandle;
use tokio::time::{Instant, timeout_at};

use super::background::{self, Room};
use super::pace::{Backlog, Deadline};
use super::progress::Reporter;
use super::{HEADER_BYTES, Progress, SizeLimit};
use crate::allowance::Claim;
use crate::{Connection, Error, Result, Service};

/// A message of this size needs no allowance. It covers a lobby's news, and a pack.
const FREE_BYTES: usize = 64 << 10;

pub struct Sender {
    quic: quinn::SendStream,
    pub(super) service: Service,
    pub(super) connection: Connection,
    pub(super) limit: SizeLimit,
    pub(super) backlog: Backlog,
    reporter: Reporter,
    keeping_room: Option<AbortHandle>,
}

impl Sender {
    pub(super) fn new(
        quic: quinn::SendStream,
        service: Service,
        connection: Connection,
        limit: SizeLimit,
    ) -> Self {
        let (backlog, reporter) = Default::default();
        Self { quic, service, connection, limit, backlog, reporter, keeping_room: None }
    }

    /// Has `report` told how far each long message has got. It must not block.
    /// Bytes count once QUIC has taken them, which is up to a window ahead of the peer.
    pub fn on_progress(&mut self, report: impl FnMut(Progress) + Send + Sync + 'static) {
        self.reporter = Reporter::to(report);
    }

    /// Fails if the peer stops reading, or only trickles. After a failure or a cancellation, drop the stream.
    pub async fn send<T: Serialize>(&mut self, message: &T) -> Result<()> {
        let length =
            postcard::serialize_with_flavor(message, Size::default()).map_err(|_| Error::Malformed)?;
        if length > self.limit.sending() {
            return Err(Error::TooLarge);
        }
        let _unread = self.claim_memory(length).await?;
        let mut frame = Vec::with_capacity(HEADER_BYTES + length);
        frame.extend((length as u32).to_be_bytes());
        let frame = postcard::to_extend(message, frame).map_err(|_| Error::Malformed)?;

        let (mut deadline, mut written) = (Deadline::new(Instant::now(), self.service.limits().patience), 0);
        while written < frame.len() {
            let writing = timeout_at(deadline.at(), self.quic.write(&frame[written..]));
            let taken = writing.await.map_err(|_| Error::Slow)??;
            written += taken;
            deadline.credit(Instant::now(), taken);
            self.backlog.add(Instant::now(), taken);
            self.reporter.note(Progress { done: written.saturating_sub(HEADER_BYTES), total: length });
        }
        Ok(())
    }

    /// Ends the stream and waits until the peer has all of it or is gone. Call it before the process exits.
    pub async fn finish(mut self) {
        if self.quic.finish().is_ok() {
            let deadline = self.backlog.gone_by() + self.service.limits().patience;
            let _ = timeout_at(deadline, self.quic.stopped()).await;
        }
    }

    /// A short question can ask for a long answer, and its sender need never read it.
    async fn claim_memory(&mut self, length: usize) -> Result<Claim> {
        let mut claim = self.connection.claim_bytes();
        if length <= FREE_BYTES || self.limit.is_trusted() || claim.grow(length) {
            return Ok(claim);
        }
        if !self.service.waits_for_memory() {
            self.reset(&Error::Busy);
            return Err(Error::Busy);
        }
        tokio::select! {
            () = claim.grow_when_free(length) => Ok(claim),
            why = self.connection.closed() => Err(why),
        }
    }

    /// Goes after every other stream, and keeps `room` until the peer has the last byte.
    pub(super) fn give_way(&mut self, room: Arc<Room>) {
        // This fails only if the stream is closed.
        let _ = self.quic.set_priority(background::PRIORITY);
        let delivered = self.quic.stopped();
        self.keeping_room = Some(tokio::spawn(async move { drop((delivered.await, room)) }).abort_handle());
    }

    pub(super) fn reset(&mut self, why: &Error) {
        // It may be closed already.
        let _ = self.quic.reset(why.code());
        self.keeping_room.iter().for_each(AbortHandle::abort);
    }

    pub(super) async fn name_service(&mut self) -> Result<()> {
        Ok(self.quic.write_all(&[self.service as u8]).await?)
    }
}
