//! Merging two ledgers. The signatures stand ahead of the store.

use freehold_net::{Connection, Stream};

use super::SyncReport;
use crate::{Node, RUNTIME, Result, refuse};

impl Node {
    /// Connects to a ticket, a key or a contact, and merges the two ledgers.
    pub fn connect(&self, to: &str) -> Result<SyncReport> {
        RUNTIME.block_on(self.sync_over(&self.meet(to)?))
    }

    pub(super) async fn sync_over(&self, _connection: &Connection) -> Result<SyncReport> {
        refuse!("Not built yet.")
    }
    pub(super) async fn serve_sync(&self, _stream: Stream) -> Result<()> {
        refuse!("Not built yet.")
    }
}
