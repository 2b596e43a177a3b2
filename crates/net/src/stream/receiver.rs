//! The half of a stream that receives.

use std::sync::Arc;

use serde::de::DeserializeOwned;
use tokio::time::{Instant, timeout_at};

use super::background::Room;
use super::pace::Deadline;
use super::progress::Reporter;
use super::{HEADER_BYTES, Progress, SizeLimit};
use crate::allowance::Claim;
use crate::{Connection, Error, Result, Service};

/// This much of a message needs no allowance, so chat and moves still pass while long messages have used it up.
const FREE_BYTES: usize = 4 << 10;

/// Both ways of receiving are cancel-safe: a half-read message waits for the next call.
pub struct Receiver {
    quic: quinn::RecvStream,
    service: Service,
    connection: Connection,
    limit: SizeLimit,
    frame: Vec<u8>,
    deadline: Option<Deadline>,
    claim: Claim,
    reporter: Reporter,
    _room: Option<Arc<Room>>,
}

impl Receiver {
    pub(super) fn new(
        quic: quinn::RecvStream,
        service: Service,
        connection: Connection,
        limit: SizeLimit,
    ) -> Self {
        let (claim, frame, reporter) = (connection.claim_bytes(), Vec::new(), Reporter::default());
        Self { quic, service, connection, limit, frame, deadline: None, claim, reporter, _room: None }
    }

    /// Has `report` told how much of each long message has come. It must not block.
    pub fn on_progress(&mut self, report: impl FnMut(Progress) + Send + Sync + 'static) {
        self.reporter = Reporter::to(report);
    }

    /// The next message, which is due now. [`Error::Ended`] means that the peer has sent its last.
    pub async fn receive<T: DeserializeOwned>(&mut self) -> Result<T> {
        self.expect_from(Instant::now());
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
            Err(error) => self.stop(error),
            Ok(_) => {}
        }
        message
    }

    /// Starts the clock, unless it is running.
    pub(super) fn expect_from(&mut self, start: Instant) -> &mut Deadline {
        self.deadline.get_or_insert(Deadline::new(start, self.service.limits().patience))
    }

    pub(super) fn stop(&mut self, why: &Error) {
        // It may be closed already.
        let _ = self.quic.stop(why.code());
    }

    pub(super) fn keep(&mut self, room: Arc<Room>) {
        self._room = Some(room);
    }

    async fn read_frame(&mut self) -> Result<()> {
        loop {
            let length = self.announced_length()?;
            self.claim_memory().await?;
            let done = self.frame.len().saturating_sub(HEADER_BYTES);
            self.reporter.note(Progress { done, total: length });
            let missing = HEADER_BYTES + length - self.frame.len();
            if missing == 0 {
                return self.connection.count_message(self.service);
            }
            let reading = self.quic.read_chunk(missing, true);
            let chunk = match &self.deadline {
                Some(deadline) => timeout_at(deadline.at(), reading).await.map_err(|_| Error::Slow)?,
                None => reading.await,
            };
            let (bytes, now) = (chunk?.ok_or(Error::Ended)?.bytes, Instant::now());
            self.expect_from(now).credit(now, bytes.len());
            self.frame.extend_from_slice(&bytes);
        }
    }

    /// Zero until the header is whole.
    fn announced_length(&self) -> Result<usize> {
        let length = self.frame.first_chunk().map_or(0, |header| u32::from_be_bytes(*header) as usize);
        if length > self.limit.receiving() { Err(Error::TooLarge) } else { Ok(length) }
    }

    /// Memory is charged as bytes arrive, so merely announcing a long message takes none from others.
    async fn claim_memory(&mut self) -> Result<()> {
        let owed = self.frame.len().saturating_sub(FREE_BYTES + self.claim.amount());
        if owed == 0 || self.limit.is_trusted() || self.claim.grow(owed) {
            return Ok(());
        }
        if !self.service.waits_for_memory() {
            return Err(Error::Busy);
        }
        // Half-read messages could wait for each other's memory for ever, so the clock runs on.
        let deadline = self.expect_from(Instant::now()).at();
        timeout_at(deadline, self.claim.grow_when_free(owed)).await.map_err(|_| Error::Busy)
    }

    fn decode<T: DeserializeOwned>(&self) -> Result<T> {
        match postcard::take_from_bytes(&self.frame[HEADER_BYTES..]) {
            Ok((message, [])) => Ok(message),
            _ => Err(Error::Malformed),
        }
    }
}
