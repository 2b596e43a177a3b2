//! Meeting other homes.
//!
//! The methods for front ends block. Beneath them each conversation is an async task, which hands its work on
//! the ledger to a blocking thread so that a slow peer never holds one.

mod book;
mod boosters;
mod contacts;
mod courier;
mod presence;
mod sync;
mod table;
mod talk;
#[cfg(test)]
mod tests;
mod views;

use std::sync::atomic::AtomicU32;
use std::sync::{Arc, OnceLock};

use freehold_net::{Endpoint, Service, Stream};
use parking_lot::Mutex;

pub use freehold_net::Ticket;
pub use presence::Reachability;
pub use views::*;

use crate::wallet::OpenedPack;
use crate::{Event, Node, RUNTIME, Result};

commands! {
    online_settings() -> OnlineSettings;
    set_online_settings(&settings: OnlineSettings) -> OnlineStatus;
    go_online() -> OnlineStatus;
    go_offline() -> ();
    online_status() -> OnlineStatus;
    connect(&to: String) -> SyncReport;
    disconnect(&peer: String) -> ();
    open_packs_from(&from: String, &set: String, starter: Option<String>, count: u32, code: Option<String>) -> Vec<OpenedPack>;
    chat(with: Option<String>) -> Vec<ChatLine>;
    say(to: Option<String>, &text: String) -> ();
    save_contact(&peer: String, name: Option<String>) -> Peer;
    remove_contact(&peer: String) -> ();
    set_blocked(&peer: String, blocked: bool) -> Peer;
    answer_invitation(id: u32, accept: bool) -> ();
    trade_tables() -> Vec<TradeTable>;
    open_trade_table(&peer: String) -> TradeTable;
    set_table_offer(&peer: String, give: Vec<String>, want: Vec<String>) -> TradeTable;
    confirm_table(&peer: String, revision: u32, despite_warnings: bool) -> TradeTable;
    leave_table(&peer: String) -> ();
}

#[derive(Default)]
pub(crate) struct Online {
    /// Made on first use. Having one binds nothing.
    endpoint: Mutex<Option<Endpoint>>,
    presence: presence::Presence,
    company: Mutex<talk::Company>,
    tables: Mutex<table::Tables>,
    built_in_packs_given: AtomicU32,
    on_match_stream: OnceLock<fn(Node, Stream)>,
}

impl Drop for Online {
    fn drop(&mut self) {
        if let Some(endpoint) = self.endpoint.get_mut().take() {
            RUNTIME.spawn(async move { endpoint.close().await });
        }
    }
}

impl Node {
    /// Hands every stream that a peer opens for a match to `hook`, which must not block.
    pub(crate) fn on_match_stream(&self, hook: fn(Node, Stream)) {
        self.online.on_match_stream.get_or_init(|| hook);
    }

    pub(crate) fn endpoint(&self) -> Endpoint {
        self.online.endpoint.lock().get_or_insert_with(|| self.start_endpoint()).clone()
    }

    /// The endpoint, unless nothing has needed one yet.
    pub(crate) fn running_endpoint(&self) -> Option<Endpoint> {
        self.online.endpoint.lock().clone()
    }

    fn start_endpoint(&self) -> Endpoint {
        // Held weakly, so that dropping the last `Node` locks the home and takes it offline.
        let parts = Arc::downgrade(&self.0);
        let endpoint = Endpoint::new(self.home.signing_key(), move |event| {
            if let Some(parts) = parts.upgrade() {
                Self(parts).hear(event);
            }
        });
        // A home whose contacts cannot be read fails with that cause at the next thing it does.
        endpoint.set_blocked(self.blocked_keys().unwrap_or_default());
        RUNTIME.spawn(courier::run(Arc::downgrade(&self.0), endpoint.clone()));
        endpoint
    }

    fn hear(self, event: freehold_net::Event) {
        use freehold_net::Event::{Disconnected, LobbyChat, PresenceChanged, Stream};
        match event {
            Stream(stream) => drop(RUNTIME.spawn(self.serve_stream(stream))),
            Disconnected(peer) => self.see_off(peer),
            PresenceChanged => self.tell(OnlineEvent::StatusChanged),
            LobbyChat { from, name, text } => self.note_chat(None, from, name, text),
        }
    }

    async fn serve_stream(self, stream: Stream) {
        let (peer, service) = (stream.peer(), stream.service());
        let outcome = match (service, self.online.on_match_stream.get()) {
            (Service::Talk, _) => self.serve_talk(stream).await,
            (Service::Sync, _) => self.serve_sync(stream).await,
            (Service::Booster, _) => self.serve_boosters(stream).await,
            (Service::Trade, _) => self.serve_table(stream).await,
            (Service::Match, Some(hook)) => return hook(self.clone(), stream),
            _ => stream.refuse(freehold_net::Error::NotOffered).map_err(Into::into),
        };
        if let Err(error) = outcome {
            tracing::debug!(%peer, ?service, %error, "a conversation ended early");
        }
    }

    /// Runs `job` on a blocking thread, in the turn of the peer that caused it.
    async fn work_for<T: Send + 'static>(
        &self,
        peer: &freehold_net::Connection,
        job: impl FnOnce(&Node) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let node = self.clone();
        peer.work(move || job(&node)).await?
    }

    fn tell(&self, event: OnlineEvent) {
        self.emit(Event::Online(event));
    }
}

/// A stranger's words, cut to a length that is fit to keep and show.
fn clipped(text: &str, max_chars: usize) -> String {
    text.trim().chars().take(max_chars).collect()
}
