//! Streams that give way to all others.
//!
//! A low priority alone is not enough: bytes that wait for their turn would fill the connection's buffers, and a
//! move could not even be queued. So each such stream widens the connection's windows by all that it can hold.

use std::sync::Arc;

use parking_lot::Mutex;

use crate::Connection;
use crate::allowance::Claim;
use crate::transport::{CONNECTION_WINDOW, STREAM_WINDOW};

/// Other streams have 0.
pub(super) const PRIORITY: i32 = -1;

/// How many of them one connection has.
#[derive(Default)]
pub(crate) struct BackgroundStreams(Mutex<u32>);

impl BackgroundStreams {
    fn change(&self, by: i32, quic: &quinn::Connection) {
        let mut count = self.0.lock();
        *count = count.saturating_add_signed(by);
        let window = CONNECTION_WINDOW + *count * STREAM_WINDOW;
        quic.set_send_window(window.into());
        quic.set_receive_window(window.into());
    }
}

/// One stream's share of the windows, until dropped.
pub(super) struct Room {
    connection: Connection,
    _memory: Claim,
}

impl Room {
    pub(super) fn make(connection: &Connection) -> Option<Arc<Self>> {
        let mut memory = connection.claim_bytes();
        memory.grow(2 * STREAM_WINDOW as usize).then(|| {
            connection.background_streams().change(1, connection.quic());
            Arc::new(Self { connection: connection.clone(), _memory: memory })
        })
    }
}

impl Drop for Room {
    fn drop(&mut self) {
        self.connection.background_streams().change(-1, self.connection.quic());
    }
}
