//! How large one stream's messages may be.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::Service;

/// Clones share the limit, which starts at the service's own. Only a match on version 2 has a higher one.
#[derive(Clone)]
pub struct SizeLimit(Arc<Shared>);

struct Shared {
    usual: usize,
    highest: usize,
    sends_more: AtomicBool,
    trusted: AtomicBool,
}

impl SizeLimit {
    pub(super) fn new(service: Service, version: u32) -> Self {
        let (usual, highest) = (service.max_message_bytes(), service.raised_message_bytes(version));
        Self(Arc::new(Shared { usual, highest, sends_more: false.into(), trusted: false.into() }))
    }

    /// For a peer whom the player chose, such as one who has a seat: the highest limit in both directions.
    /// Its messages, one each way at a time, are not counted against the memory that strangers share.
    pub fn raise(&self) {
        self.raise_sending();
        self.0.trusted.store(true, Ordering::Relaxed);
    }

    /// For a stranger who must hear everything, such as a spectator. What it may send stays the same.
    pub fn raise_sending(&self) {
        self.0.sends_more.store(true, Ordering::Relaxed);
    }

    /// The size of the largest message that may be sent, once encoded.
    pub fn sending(&self) -> usize {
        if self.0.sends_more.load(Ordering::Relaxed) { self.0.highest } else { self.0.usual }
    }

    /// The size of the largest message that is accepted.
    pub fn receiving(&self) -> usize {
        if self.is_trusted() { self.0.highest } else { self.0.usual }
    }

    pub(super) fn is_trusted(&self) -> bool {
        self.0.trusted.load(Ordering::Relaxed)
    }
}
