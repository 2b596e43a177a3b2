//! What the window keeps: the node, once it is unlocked, and the channel to the page.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use freehold_node::{Error, Event, Node, Result};
use parking_lot::Mutex;
use serde::Serialize;
use tauri::ipc::Channel;

#[derive(Clone)]
pub(crate) struct Shell {
    pub(crate) folder: PathBuf,
    node: Arc<OnceLock<Node>>,
    page: Arc<Mutex<Option<Channel<ShellEvent>>>>,
}

#[derive(Serialize)]
#[serde(tag = "type", content = "detail", rename_all = "kebab-case")]
pub(crate) enum ShellEvent {
    Dragging(bool),
    FileOpened(PathBuf),
    #[serde(untagged)]
    Node(Event),
}

impl Shell {
    pub(crate) fn new(folder: PathBuf) -> Self {
        Self { folder, node: Arc::default(), page: Arc::default() }
    }

    pub(crate) fn node(&self) -> Result<&Node> {
        self.node.get().ok_or_else(|| Error::new("Unlock Freehold first."))
    }

    pub(crate) fn adopt(&self, node: Node) {
        let shell = self.clone();
        node.subscribe(move |event| shell.send(ShellEvent::Node(event.clone())));
        self.node.get_or_init(|| node);
    }

    /// Sends all later events to `page`. The first page to listen also gets the files named at launch.
    pub(crate) fn connect(&self, page: Channel<ShellEvent>) {
        let first = self.page.lock().replace(page).is_none();
        if first {
            std::env::args_os().skip(1).for_each(|path| self.send(ShellEvent::FileOpened(path.into())));
        }
    }

    pub(crate) fn send(&self, event: ShellEvent) {
        let page = self.page.lock().clone();
        // Sending fails only while the window closes, when nobody is left to tell.
        let _ = page.map(|page| page.send(event));
    }
}
