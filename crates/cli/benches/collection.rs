//! How long a collection takes to reach the window as JSON, at two sizes, with and without unsealed history.

use std::path::Path;

use anyhow::Result;
use cpu_time::ThreadTime;
use freehold_node::Node;
use freehold_node::wallet::OfferDraft;
use serde_json::json;

const PASSPHRASE: &str = "benchmark";
const CARDS_PER_TRADE: usize = 250;

fn main() -> Result<()> {
    let mut rows = Vec::new();
    println!("{:>7} {:>10} {:>13} {:>9}", "cards", "final ms", "unsealed ms", "JSON KB");
    for cards in [1_000, 10_000] {
        let folder = tempfile::tempdir()?;
        let [issuer, alice, bob] = ["Issuer", "Alice", "Bob"].map(|name| home(folder.path(), name));
        let (issuer, alice, bob) = (issuer?, alice?, bob?);
        let ids = collect(&issuer, &alice, cards, &folder.path().join("set"))?;
        let (sealed, _) = load(&alice)?;
        hand_over_in_one_chain(&alice, &bob, &ids)?;
        let (unsealed, bytes) = load(&bob)?;
        println!("{:>7} {sealed:>10.1} {unsealed:>13.1} {:>9}", ids.len(), bytes / 1000);
        rows.push(json!({ "cards": ids.len(), "final_ms": sealed, "unsealed_ms": unsealed, "bytes": bytes }));
    }
    println!("{}", json!({ "collection": rows }));
    Ok(())
}

fn home(folder: &Path, name: &str) -> Result<Node> {
    Ok(Node::create(&folder.join(name), name, PASSPHRASE)?)
}

/// Opens packs until the player has `count` cards.
fn collect(issuer: &Node, player: &Node, count: usize, scratch: &Path) -> Result<Vec<String>> {
    let set = issuer.issuer().sets()?.remove(0).id;
    issuer.issuer().save_set(&set, scratch)?;
    player.wallet().import_file(scratch)?;
    let key = player.home().whoami()?.key;
    issuer.peers().directory().save_contact(&key, None)?;
    let (key, mut cards) = (key.parse()?, Vec::new());
    while cards.len() < count {
        let answer = issuer.issuer().answer_peer(key, &player.wallet().pack_request(&set, None, None)?)?;
        let packs = player.wallet().import_bytes(&answer)?.packs;
        cards.extend(packs.into_iter().flat_map(|pack| pack.cards).map(|drawn| drawn.card.id));
    }
    Ok(cards)
}

/// One card passes to and fro in every trade, so that each rests on all the unsealed trades before it.
fn hand_over_in_one_chain(alice: &Node, bob: &Node, cards: &[String]) -> Result<()> {
    let (link, to) = (&cards[0], bob.home().whoami()?.key);
    for (round, batch) in cards[1..].chunks(CARDS_PER_TRADE).enumerate() {
        let mut draft = OfferDraft { to: to.clone(), give: batch.to_vec(), want: Vec::new() };
        if round % 2 == 0 { &mut draft.give } else { &mut draft.want }.push(link.clone());
        let trade = alice.wallet().offer(&draft, &alice.wallet().offer_risks(&draft)?.consent)?.id;
        bob.wallet().import_bytes(&alice.wallet().trade_bundle(&trade)?)?;
        bob.wallet().accept(&trade, &bob.wallet().trade(&trade)?.risks.consent)?;
        alice.wallet().import_bytes(&bob.wallet().trade_bundle(&trade)?)?;
    }
    Ok(())
}

/// The least CPU time of three loads, in milliseconds, and the size of the JSON.
fn load(node: &Node) -> Result<(f64, usize)> {
    let (mut best, mut bytes) = (f64::INFINITY, 0);
    for _ in 0..3 {
        let start = ThreadTime::now();
        bytes = node.call("collection", json!({}))?.to_string().len();
        best = best.min(start.elapsed().as_secs_f64() * 1000.0);
    }
    Ok((best, bytes))
}
