//! The one API behind the window and the command.
//!
//! A player, an issuer and a hub are the same [`Node`] with different roles turned on. Every method blocks,
//! so a front end that must stay responsive calls from a worker thread and listens for [`Event`]s.

#[macro_use]
mod api;
mod builtin;
pub mod decks;
pub mod designer;
mod error;
mod events;
pub mod home;
pub mod issuer;
pub mod matches;
pub mod online;
pub mod wallet;

use std::ops::Deref;
use std::sync::{Arc, LazyLock};

pub use api::typescript_bindings;
pub use error::{Error, ErrorKind, Result};
pub use events::{Event, Progress};

/// An unlocked home. Clones share it.
#[derive(Clone)]
pub struct Node(Arc<Parts>);

/// What the clones of one [`Node`] share.
pub struct Parts {
    home: home::Home,
    online: online::Online,
    matches: matches::Matches,
    trial: designer::TrialTable,
    events: events::Listeners,
}

impl Node {
    fn from_home(home: home::Home) -> Self {
        Self(Arc::new(Parts {
            home,
            online: online::Online::default(),
            matches: matches::Matches::default(),
            trial: designer::TrialTable::default(),
            events: events::Listeners::default(),
        }))
    }
}

impl Deref for Node {
    type Target = Parts;

    fn deref(&self) -> &Parts {
        &self.0
    }
}

/// Runs the sockets of every node in the process. It starts on first use, so offline commands never pay for it.
static RUNTIME: LazyLock<tokio::runtime::Runtime> =
    LazyLock::new(|| tokio::runtime::Runtime::new().expect("the system can start threads"));
