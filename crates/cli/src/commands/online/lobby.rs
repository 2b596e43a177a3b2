//! `freehold lobby`: who is there, and chat, a line at a time.

use std::collections::BTreeMap;
use std::io;

use anyhow::{Result, bail};
use freehold_node::Node;
use freehold_node::online::{OnlineEvent, Peer};
use serde_json::json;

use super::reach::Told;
use super::watch::{Happening, in_words, watch};
use super::{Reach, contacts, print_sync};
use crate::context::Context;
use crate::json;
use crate::output::{self, one_line, short};

const HELP: &str =
    "Type to chat at the hub, or: /who, /to PLAYER TEXT, /sync PLAYER, /add PLAYER, /block PLAYER, /quit.";

#[derive(clap::Args)]
#[command(mut_arg("listen", |listen| listen.required(false).default_value("0.0.0.0:0")))]
#[command(group(clap::ArgGroup::new("place").args(["via", "announce"]).required(true).multiple(true)))]
pub(crate) struct Lobby {
    #[command(flatten)]
    reach: Reach,
}

impl Lobby {
    pub(super) fn run(self, context: &Context, node: &Node) -> Result<()> {
        let (typed, happenings) = watch(node)?;
        let ticket = self.reach.go_online(node)?;
        context.print(&json!({ "ticket": ticket }), || format!("Your ticket: {ticket}\n{HELP}"))?;
        std::thread::spawn(move || {
            let lines = io::stdin().lines().map_while(io::Result::ok).map(Happening::Typed);
            lines.chain([Happening::Stop]).try_for_each(|happening| typed.send(happening).ok())
        });
        let (mut present, mut told) = (BTreeMap::new(), Told::new(node, ticket));
        for happening in happenings {
            match happening {
                Happening::Typed(line) if line.trim() == "/quit" => break,
                Happening::Typed(line) => obey(context, node, line.trim()).unwrap_or_else(output::warn),
                Happening::News(OnlineEvent::StatusChanged) => {
                    told.warn_of_changes(node);
                    present = tell_comings_and_goings(context, node, present)?
                }
                Happening::News(news) => {
                    if let Some((value, words)) = json::news(&news).zip(in_words(&news)) {
                        context.print(&value, || words)?;
                    }
                }
                Happening::Stop => break,
            }
        }
        Ok(())
    }
}

fn obey(context: &Context, node: &Node, line: &str) -> Result<()> {
    let (verb, rest) = split_word(line);
    match verb {
        "" => Ok(()),
        "/who" => contacts::print(
            context,
            &in_sight(node)?.into_values().collect::<Vec<_>>(),
            "Nobody else is here.",
        ),
        "/to" => Ok(node.peers().talk().say(Some(split_word(rest).0.to_owned()), split_word(rest).1)?),
        "/sync" => print_sync(context, &node.peers().syncs().connect(rest)?),
        "/add" => {
            node.peers().syncs().connect(rest)?;
            contacts::print(context, &[node.peers().directory().save_contact(rest, None)?], "")
        }
        "/block" => contacts::print(context, &[node.peers().directory().set_blocked(rest, true)?], ""),
        _ if verb.starts_with('/') => bail!("There is no {verb} here. {HELP}"),
        _ => Ok(node.peers().talk().say(None, line)?),
    }
}

fn split_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

type Present = BTreeMap<String, Peer>;

fn in_sight(node: &Node) -> Result<Present> {
    let peers = node
        .peers()
        .online_status()?
        .peers
        .into_iter()
        .filter(|peer| (peer.in_lobby || peer.nearby) && !peer.blocked);
    Ok(peers.map(|peer| (peer.key.clone(), peer)).collect())
}

fn tell_comings_and_goings(context: &Context, node: &Node, before: Present) -> Result<Present> {
    let now = in_sight(node)?;
    for (kind, among, not_among) in [("left", &before, &now), ("arrived", &now, &before)] {
        for peer in among.values().filter(|peer| !not_among.contains_key(&peer.key)) {
            let words = || format!("[{}] {} {kind}.", short(&peer.key), one_line(&peer.name));
            context.print(&json!({ "kind": kind, "peer": json::peer(peer) }), words)?;
        }
    }
    Ok(now)
}
