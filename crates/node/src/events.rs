//! What a node tells its front end unasked.

use parking_lot::RwLock;
use serde::Serialize;
use ts_rs::TS;

use crate::Node;
use crate::matches::MatchEvent;
use crate::online::OnlineEvent;

#[derive(Clone, Debug, Serialize, TS)]
#[serde(tag = "type", content = "detail", rename_all = "kebab-case")]
#[ts(rename = "NodeEvent")]
pub enum Event {
    /// Cards, trades, sets or notices changed, and are worth reading again.
    LedgerChanged,
    Progress(Progress),
    Online(OnlineEvent),
    Match(MatchEvent),
}

/// How far a long job has come. It is over when `done` reaches `total`.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Progress {
    pub label: String,
    pub done: u64,
    pub total: u64,
}

type Listener = Box<dyn Fn(&Event) + Send + Sync>;

#[derive(Default)]
pub(crate) struct Listeners(RwLock<Vec<Listener>>);

impl Node {
    /// Calls `listener` with every later event, on the thread that caused it. It must not call the node.
    pub fn subscribe(&self, listener: impl Fn(&Event) + Send + Sync + 'static) {
        self.events.0.write().push(Box::new(listener));
    }

    pub(crate) fn emit(&self, event: Event) {
        self.events.0.read().iter().for_each(|listener| listener(&event));
    }

    pub(crate) fn report_progress(&self, label: &str, done: u64, total: u64) {
        self.emit(Event::Progress(Progress { label: label.to_owned(), done, total }));
    }
}
