//! `freehold contacts`. None of it uses the network.

use anyhow::Result;
use freehold_node::Node;
use freehold_node::online::Peer;

use super::route_in_words;
use crate::context::Context;
use crate::json;
use crate::output;

#[derive(clap::Subcommand)]
pub(crate) enum Change {
    /// Remember a player, so that their name can stand for their ticket
    Add {
        /// Their ticket or key
        player: String,
        /// What to call them [default: the name that they chose]
        #[arg(long)]
        name: Option<String>,
    },
    /// Forget a player
    Remove {
        /// Their name, key or ticket
        player: String,
    },
    /// Refuse a player's connections, and hide what they say in a lobby
    Block {
        /// Their name, key or ticket
        player: String,
    },
    /// Lift a block
    Unblock {
        /// Their name, key or ticket
        player: String,
    },
}

pub(super) fn run(context: &Context, node: &Node, change: Option<Change>) -> Result<()> {
    match change {
        Some(Change::Add { player, name }) => drop(node.peers().directory().save_contact(&player, name)?),
        Some(Change::Remove { player }) => node.peers().directory().remove_contact(&player)?,
        Some(Change::Block { player }) => drop(node.peers().directory().set_blocked(&player, true)?),
        Some(Change::Unblock { player }) => drop(node.peers().directory().set_blocked(&player, false)?),
        None => {}
    }
    print(
        context,
        &node.peers().online_status()?.peers,
        "You have no contacts; add one with `freehold contacts add TICKET`.",
    )
}

pub(super) fn print(context: &Context, peers: &[Peer], if_none: &str) -> Result<()> {
    let row = |peer: &Peer| {
        let marks = [(peer.blocked, "blocked"), (peer.in_lobby, "at the hub"), (peer.nearby, "nearby")];
        let marks = marks.into_iter().filter(|(applies, _)| *applies).map(|(_, mark)| mark);
        let notes: Vec<&str> = marks.chain(peer.route.map(route_in_words)).collect();
        [peer.name.clone(), peer.fingerprint.clone(), notes.join(", ")]
    };
    context.print(&json::list(peers, json::peer), || match peers {
        [] => if_none.to_owned(),
        _ => output::table(["name", "fingerprint", "notes"], peers.iter().map(row)),
    })
}
