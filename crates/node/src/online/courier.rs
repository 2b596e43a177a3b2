//! Watches the home, which another process may write to, and carries changed trades to connected partners.

use std::collections::BTreeMap;
use std::sync::Weak;
use std::time::Duration;

use freehold_net::{Endpoint, PeerKey};

use super::book::TradeStates;
use crate::{Event, Node, Parts, Result};

const ROUND: Duration = Duration::from_millis(300);

#[derive(Default)]
struct Courier {
    generation: Option<i64>,
    /// My trades with each partner, as they stood at the last round.
    trades: BTreeMap<PeerKey, TradeStates>,
}

/// Runs until the node is dropped or its endpoint closed.
pub(super) async fn run(parts: Weak<Parts>, endpoint: Endpoint) {
    let mut courier = Courier::default();
    while let Some(node) =
        parts.upgrade().map(Node).filter(|node| node.running_endpoint().as_ref() == Some(&endpoint))
    {
        let endpoint = endpoint.clone();
        let round = tokio::task::spawn_blocking(move || {
            if let Err(error) = courier.make_round(&node, &endpoint) {
                tracing::warn!(%error, "the home could not be read");
            }
            courier
        });
        let Ok(returned) = round.await else { return };
        courier = returned;
        tokio::time::sleep(ROUND).await;
    }
}

impl Courier {
    fn make_round(&mut self, node: &Node, endpoint: &Endpoint) -> Result<()> {
        endpoint.set_blocked(node.blocked_keys()?);
        let generation = Some(node.ledger_generation()?);
        if generation == self.generation {
            return Ok(());
        }
        let before = std::mem::replace(&mut self.trades, node.trades_by_partner()?);
        if std::mem::replace(&mut self.generation, generation).is_none() {
            return Ok(());
        }
        node.emit(Event::LedgerChanged);
        let changed = self.trades.iter().filter(|(partner, now)| before.get(partner) != Some(now));
        // A table does its own syncing.
        let away_from_tables =
            changed.filter(|(partner, _)| !node.online.tables.lock().is_busy_with(**partner));
        for connection in away_from_tables.filter_map(|(partner, _)| endpoint.connection(*partner)) {
            let node = node.clone();
            // If this fails, the next connection's sync delivers.
            tokio::spawn(async move { node.sync_over(&connection).await.is_ok() });
        }
        Ok(())
    }
}
