//! The node's views as JSON for programs.
//!
//! These keys are promised to later releases and the views are not, so no view is printed as it is.

use std::collections::BTreeMap;

use freehold_node::online::{OnlineEvent, Peer};
use freehold_node::wallet::{CardView, Notice, Person, SetView, TradeView};
use serde_json::{Value, json};

pub(crate) fn list<T>(items: &[T], as_json: impl Fn(&T) -> Value) -> Value {
    items.iter().map(as_json).collect()
}

pub(crate) fn person(Person { key, own_name, me, trusted, cheater, .. }: &Person) -> Value {
    json!({ "key": key, "name": own_name, "me": me, "trusted": trusted, "cheater": cheater })
}

pub(crate) fn design(name: &str, rarity: &str, text: &str, values: &BTreeMap<String, String>) -> Value {
    json!({ "name": name, "rarity": rarity, "text": text, "values": values })
}

pub(crate) fn set(set: &SetView) -> Value {
    let starters: Vec<_> = set.packs.iter().filter_map(|pack| pack.starter.as_deref()).collect();
    json!({ "id": set.id, "name": set.name, "revision": set.revision, "issuer": set.issuer.key, "starters": starters })
}

pub(crate) fn trade(trade: &TradeView) -> Value {
    json!({
        "id": trade.id,
        "status": trade.status,
        "proposer": trade.proposer.person.key,
        "partner": trade.partner.person.key,
        "unconfirmed": trade.unconfirmed,
        "give": card_ids(&trade.proposer.gives),
        "want": card_ids(&trade.partner.gives),
        "obstacle": trade.risks.obstacle,
        "warnings": trade.risks.warnings,
    })
}

pub(crate) fn notice(notice: &Notice) -> Value {
    json!({
        "trade": notice.trade,
        "kind": notice.kind,
        "text": notice.text,
        "left": card_ids(&notice.left),
        "came_back": card_ids(&notice.came_back),
        "cheaters": list(&notice.proofs, |proof| json!(proof.cheater.key)),
        "decks": notice.decks,
    })
}

pub(crate) fn peer(Peer { key, name, fingerprint, blocked, route, .. }: &Peer) -> Value {
    json!({ "key": key, "name": name, "fingerprint": fingerprint, "blocked": blocked, "route": route })
}

/// Gives none for news that only the window needs.
pub(crate) fn news(news: &OnlineEvent) -> Option<Value> {
    Some(match news {
        OnlineEvent::Chat { line } => {
            let private = line.with.is_some();
            json!({ "kind": "chat", "from": line.from, "name": line.name, "text": line.text, "private": private })
        }
        OnlineEvent::Invited { invitation } => {
            let ticket = invitation.play.as_ref().map(|play| &play.ticket);
            json!({ "kind": "invited", "from": invitation.from, "name": invitation.name, "ticket": ticket })
        }
        OnlineEvent::TradeArrived { trade } => {
            json!({ "kind": "trade", "trade": trade.id, "status": trade.status })
        }
        _ => return None,
    })
}

pub(crate) fn card_ids(cards: &[CardView]) -> Value {
    list(cards, |card| json!(card.id))
}
