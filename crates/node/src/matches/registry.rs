//! The tables that this process is at.

use std::sync::Arc;

use freehold_ledger::Key;
use freehold_table::wire::Call;
use freehold_table::{Doorway, TableId};
use parking_lot::Mutex;

use super::driver::Handle;
use crate::Result;
use crate::error::TableError;

const OPEN_TABLES: usize = 16;

/// Oldest first. Clones share the list.
#[derive(Clone, Default)]
pub(super) struct Registry(Arc<Mutex<Vec<Handle>>>);

impl Registry {
    pub(super) fn all(&self) -> Vec<Handle> {
        self.0.lock().clone()
    }

    pub(super) fn get(&self, id: &str) -> Result<Handle> {
        Ok(self.0.lock().iter().find(|table| table.id == id).cloned().ok_or(TableError::NotThere)?)
    }

    /// Where this home has a seat, or hosts.
    pub(super) fn sitting_at(&self, table: TableId) -> Option<Handle> {
        self.0.lock().iter().find(|open| open.table == Some(table)).cloned()
    }

    pub(super) fn wanted_by(&self, peer: &Key, call: &Call) -> Option<Handle> {
        let door = |table: Handle| table.doorway().map(|door| (table, door));
        Doorway::choose(&self.all().into_iter().rev().filter_map(door).collect::<Vec<_>>(), peer, call)
    }

    pub(super) fn require_room(&self) -> Result<()> {
        let has_room = self.0.lock().len() < OPEN_TABLES;
        Ok(has_room.then_some(()).ok_or(TableError::TooManyTables { most: OPEN_TABLES })?)
    }

    pub(super) fn add(&self, table: &Handle) -> Result<()> {
        let mut tables = self.0.lock();
        if tables.iter().any(|open| open.id == table.id) {
            return Err(TableError::SatBefore.into());
        }
        tables.push(table.clone());
        Ok(())
    }

    pub(super) fn remove(&self, id: &str) -> Option<Handle> {
        self.0.lock().extract_if(.., |table| table.id == id).next()
    }
}
