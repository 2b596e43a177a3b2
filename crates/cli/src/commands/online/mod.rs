//! Commands that use the network.

mod contacts;
mod ending;
mod lobby;
mod reach;
mod send_offer;
mod serve;
mod watch;

use std::collections::BTreeSet;

use anyhow::Result;
use freehold_node::Node;
use freehold_node::online::{PeerRoute, SyncReport};
use freehold_node::wallet::OpenedPack;
use serde_json::json;

pub(crate) use self::reach::Reach;
pub(crate) use self::send_offer::SendOffer;
use crate::context::Context;
use crate::{describe, output};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Take calls until stopped: syncs, offers, and requests for this home's packs
    Serve(serve::Serve),
    /// Merge ledgers with another home
    Sync {
        /// Its ticket, or the name of a contact
        ticket: String,
    },
    /// See who is at a hub or on the local network, and chat
    Lobby(lobby::Lobby),
    /// Send a line of chat to another home
    Say {
        /// Its ticket, or the name of a contact
        ticket: String,
        /// What to say
        text: String,
    },
    /// List, add, remove and block players
    Contacts {
        #[command(subcommand)]
        change: Option<contacts::Change>,
    },
}

impl Command {
    pub(crate) fn run(self, context: &Context) -> Result<()> {
        let node = context.unlock()?;
        with_farewell(&node, || match self {
            Self::Serve(serve) => serve.run(context, &node),
            Self::Sync { ticket } => sync(context, &node, &ticket),
            Self::Lobby(lobby) => lobby.run(context, &node),
            Self::Say { ticket, text } => {
                node.peers().talk().say(Some(ticket), &text)?;
                context.print(&json!({}), || "Delivered.")
            }
            Self::Contacts { change } => contacts::run(context, &node, change),
        })
    }
}

pub(crate) fn open_packs(
    node: &Node,
    ticket: &str,
    set: &str,
    starter: Option<&str>,
    count: u32,
    code: Option<&str>,
) -> Result<Vec<OpenedPack>> {
    with_farewell(node, || Ok(node.peers().boosters().fetch_packs(ticket, set, starter, count, code)?))
}

/// Goes offline afterwards, so that peers need not wait to learn that this process has ended.
pub(crate) fn with_farewell<T>(node: &Node, work: impl FnOnce() -> Result<T>) -> Result<T> {
    let outcome = work();
    node.bid_farewell()?;
    outcome
}

fn sync(context: &Context, node: &Node, ticket: &str) -> Result<()> {
    let told: BTreeSet<_> = node.wallet().notices()?.into_iter().map(|it| (it.id, it.text)).collect();
    print_sync(context, &node.peers().syncs().connect(ticket)?)?;
    match node.club().gifts().collect_from(ticket) {
        Ok(0) => {}
        Ok(packs) => {
            context.say(format!("Packs that came as gifts: {packs}. `freehold gifts` opens them."))?
        }
        Err(error) => {
            output::warn(format_args!("A gift could not be fetched, and still waits for you. {error}"))
        }
    }
    let mut notices = node.wallet().notices()?;
    notices.retain(|it| !told.contains(&(it.id.clone(), it.text.clone())));
    notices.iter().try_for_each(|notice| context.say(format!("\n{}", describe::notice(notice))))
}

fn print_sync(context: &Context, report: &SyncReport) -> Result<()> {
    let SyncReport { peer, received, sent, round_trips, bytes, warning } = report;
    warning.iter().for_each(output::warn);
    let value = json!({ "received": received, "sent": sent, "round_trips": round_trips, "bytes": bytes, "route": peer.route });
    context.print(&value, || {
        let route = peer.route.map(|route| format!(" ({})", route_in_words(route))).unwrap_or_default();
        format!(
            "Synced with {}{route}: {received} records received, {sent} sent.",
            output::one_line(&peer.name)
        )
    })
}

fn route_in_words(route: PeerRoute) -> &'static str {
    match route {
        PeerRoute::Direct => "direct",
        PeerRoute::Punched => "direct, introduced by a hub",
        PeerRoute::Relayed => "relayed by a hub",
    }
}
