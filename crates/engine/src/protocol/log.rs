//! The signed messages that a party holds, in whatever order they came.

use std::collections::BTreeMap;

use super::packet::{Header, MAX_PACKET_BYTES, Message};
use crate::Seat;
use crate::error::Error;

/// How far ahead of the present step a message may be.
const WINDOW: u32 = 4096;
/// The bytes of messages that one seat may have waiting for their steps.
const WAITING_BYTES: usize = MAX_PACKET_BYTES;
/// The most headers in one exchange of logs.
pub(super) const EXCHANGE: usize = 4096;

/// At most one message for each step and seat.
#[derive(Default)]
pub(super) struct Log(BTreeMap<(u32, Seat), Message>);

impl Log {
    pub(super) fn get(&self, place: (u32, Seat)) -> Option<&Message> {
        self.0.get(&place)
    }

    /// In order of step, then seat.
    pub(super) fn since(&self, step: u32) -> impl DoubleEndedIterator<Item = &Message> {
        self.0.range((step, 0)..).map(|(_, message)| message)
    }

    pub(super) fn at(&self, step: u32) -> impl Iterator<Item = &Message> {
        self.since(step).take_while(move |message| message.header.step == step)
    }

    /// A held header that contradicts this one.
    pub(super) fn contradiction(&self, header: &Header) -> Option<Header> {
        self.get(header.place()).map(|held| held.header).filter(|held| held.contradicts(header))
    }

    /// Each seat has its own allowance, so none can crowd out another's messages.
    pub(super) fn check_room(&self, message: &Message, present: u32) -> Result<(), Error> {
        let (step, seat) = message.header.place();
        let waiting = self.since(present + 1).filter(|held| held.header.seat == seat);
        let size = || waiting.map(|held| held.body.size()).sum::<usize>() + message.body.size();
        if step > present && (step - present > WINDOW || size() > WAITING_BYTES) {
            return Err(Error::Message("it is too far ahead of the match"));
        }
        Ok(())
    }

    pub(super) fn insert(&mut self, message: Message) {
        self.0.insert(message.header.place(), message);
    }
}
