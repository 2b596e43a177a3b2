//! How much a home keeps from a peer in a day.

use freehold_ledger::{Checked, Key, Waiting};

use super::intake::cost;
use crate::database::Sql;
use crate::error::Result;
use crate::{Tx, clock};

const TRUSTED_BYTES: i64 = 4 << 30;
const STRANGER_BYTES: i64 = 64 << 20;
/// Keys are free, so all peers that are neither trusted nor contacts also share one quota.
const ALL_STRANGERS_BYTES: i64 = 512 << 20;
/// When that is spent, an issuer still takes a day's trades from each of its players, to seal them.
const PLAYER_BYTES: i64 = 256 << 10;
const ALL_PLAYERS_BYTES: i64 = 512 << 20;

impl Tx<'_> {
    /// Keeps entries that a peer sent outside a sync, in order, as far as its quota reaches.
    /// Returns whether that was to the end.
    pub fn add_within_quota(&mut self, peer: &Key, entries: Vec<Checked>) -> Result<bool> {
        let (allowance, mut spent) = (remaining(self, peer)?, 0);
        let (mut entries, mut waiting) = (entries.into_iter().peekable(), Waiting::default());
        self.as_a_whole(|tx| {
            while let Some(entry) = entries.next_if(|_| spent < allowance) {
                let (cost, before) = (cost(&entry), tx.added);
                match entry {
                    Checked::Record(record) => tx.admit_in_any_order(record, &mut waiting)?,
                    Checked::Image { id, bytes } => _ = tx.admit_image(id, &bytes)?,
                    Checked::Request(_) | Checked::Subject(_) => {}
                }
                // What has to wait for a later record is paid for now.
                if tx.added > before || waiting.require_empty().is_err() {
                    spent += cost;
                }
            }
            Ok(())
        })?;
        charge(self, peer, spent).map(|()| entries.peek().is_none())
    }
}

pub(super) fn remaining(tx: &Tx<'_>, peer: &Key) -> Result<usize> {
    tx.sql.run("DELETE FROM quotas WHERE day != ?", [today()])?;
    let used = tx.sql.value("SELECT bytes FROM quotas WHERE peer = ?", [peer.0])?.unwrap_or(0);
    let remaining = if tx.trusted()?.contains(peer) {
        TRUSTED_BYTES - used
    } else if is_stranger(tx, peer)? {
        let by_all =
            tx.sql.value("SELECT coalesce(sum(bytes), 0) FROM quotas WHERE is_stranger", [])?.unwrap_or(0);
        let shared = ALL_STRANGERS_BYTES - by_all;
        let reserved = (PLAYER_BYTES - used).min(shared + ALL_PLAYERS_BYTES);
        (STRANGER_BYTES - used).min(if reserved > shared && is_player(tx, peer)? { reserved } else { shared })
    } else {
        STRANGER_BYTES - used
    };
    Ok(usize::try_from(remaining.max(0)).unwrap_or(usize::MAX))
}

pub(super) fn charge(tx: &Tx<'_>, peer: &Key, bytes: usize) -> Result<()> {
    if bytes > 0 {
        let sql = "INSERT INTO quotas VALUES (?1, ?4, ?2, ?3)
                   ON CONFLICT DO UPDATE SET is_stranger = ?2, bytes = bytes + ?3";
        tx.sql.run(sql, (peer.0, is_stranger(tx, peer)?, bytes as i64, today()))?;
    }
    Ok(())
}

fn today() -> i64 {
    (clock::now() / clock::SECONDS_PER_DAY).cast_signed()
}

fn is_stranger(tx: &Tx<'_>, peer: &Key) -> Result<bool> {
    let sql = "SELECT 1 FROM contacts WHERE key = ? AND NOT is_blocked";
    Ok(!tx.trusted()?.contains(peer) && !tx.sql.exists(sql, [peer.0])?)
}

/// Whether the peer holds a card straight from one of our packs. A traded card could go from key to key.
fn is_player(tx: &Tx<'_>, peer: &Key) -> Result<bool> {
    let sql = "SELECT 1 FROM cards JOIN revisions ON seq = cards.revision
               WHERE owner = ? AND source = pack AND publisher = ?";
    tx.sql.exists(sql, (peer.0, tx.me.0))
}
