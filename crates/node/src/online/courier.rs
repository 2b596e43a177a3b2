//! Watches the home, which another process may write to, and carries changed trades to connected partners.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use freehold_net::{Endpoint, PeerKey};

use super::book::TradeStates;
use super::{Book, Desks, Switchboard, Syncs};
use crate::Result;
use crate::home::{Home, HomeEvent};

const ROUND: Duration = Duration::from_millis(300);

/// The ledger as it stood at the last round.
#[derive(Default)]
struct Seen {
    generation: Option<i64>,
    /// My trades with each partner.
    trades: BTreeMap<PeerKey, TradeStates>,
}

/// Makes its rounds for as long as an endpoint runs.
pub(super) struct Courier {
    home: Home,
    book: Book,
    switchboard: Arc<Switchboard>,
    syncs: Arc<Syncs>,
    desks: Desks,
}

impl Courier {
    pub(super) fn new(
        home: &Home,
        book: &Book,
        switchboard: &Arc<Switchboard>,
        syncs: &Arc<Syncs>,
        desks: &Desks,
    ) -> Arc<Self> {
        Arc::new(Self {
            home: home.clone(),
            book: book.clone(),
            switchboard: switchboard.clone(),
            syncs: syncs.clone(),
            desks: desks.clone(),
        })
    }

    pub(super) async fn run(self: Arc<Self>, endpoint: Endpoint) {
        let mut seen = Seen::default();
        while self.switchboard.running_endpoint().as_ref() == Some(&endpoint) {
            let (courier, endpoint) = (Arc::clone(&self), endpoint.clone());
            let round = tokio::task::spawn_blocking(move || {
                if let Err(error) = courier.make_round(&mut seen, &endpoint) {
                    tracing::warn!(cause = error.to_string(), "the home could not be read");
                }
                seen
            });
            let Ok(returned) = round.await else { return };
            seen = returned;
            tokio::time::sleep(ROUND).await;
        }
    }

    fn make_round(&self, seen: &mut Seen, endpoint: &Endpoint) -> Result<()> {
        endpoint.set_blocked(self.book.blocked_keys()?);
        let generation = Some(self.book.ledger_generation()?);
        if generation == seen.generation {
            return Ok(());
        }
        let before = std::mem::replace(&mut seen.trades, self.book.trades_by_partner()?);
        if std::mem::replace(&mut seen.generation, generation).is_none() {
            return Ok(());
        }
        self.home.events().tell(HomeEvent::LedgerChanged);
        let changed = seen.trades.iter().filter(|(partner, now)| before.get(partner) != Some(now));
        // A desk does its own syncing.
        let away_from_desks = changed.filter(|(partner, _)| !self.desks.is_busy_with(**partner));
        for connection in away_from_desks.filter_map(|(partner, _)| endpoint.connection(*partner)) {
            let syncs = Arc::clone(&self.syncs);
            tokio::spawn(async move {
                if let Err(error) = syncs.sync_over(&connection).await {
                    tracing::info!(peer = %connection.peer(), cause = error.to_string(), "a trade waits for the next sync");
                }
            });
        }
        Ok(())
    }
}
