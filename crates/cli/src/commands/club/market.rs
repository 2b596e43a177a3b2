//! `market`.

use anyhow::Result;
use freehold_node::Node;
use freehold_node::club::{MarketMarks, MarketMatch};
use freehold_node::wallet::{CardView, OfferDraft};
use serde_json::{Value, json};

use super::Hub;
use crate::commands::trade::warn_of;
use crate::context::Context;
use crate::json;
use crate::output::{one_line, short, table};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Replace your listing; with no cards, take it down
    List {
        #[command(flatten)]
        hub: Hub,
        /// A card that you want, once for each copy
        #[arg(long, value_name = "NAME")]
        want: Vec<String>,
        /// One of your cards that you can spare
        #[arg(long, value_name = "CARD")]
        spare: Vec<String>,
        /// Also want all that this saved deck lacks
        #[arg(long, value_name = "NAME")]
        deck: Vec<String>,
    },
    /// Show who has what you want, and wants what you can spare
    Matches(Hub),
    /// Make an offer, which the club holds until its partner's next visit
    Offer {
        #[command(flatten)]
        hub: Hub,
        /// The member's key or name
        #[arg(long, value_name = "KEY")]
        to: String,
        /// One of my cards
        #[arg(long, value_name = "CARD")]
        give: Vec<String>,
        /// One of their cards
        #[arg(long, value_name = "CARD")]
        want: Vec<String>,
    },
    /// Fetch the offers and answers that wait for you, and leave yours
    Visit(Hub),
}

impl Command {
    pub(super) fn run(self, context: &Context, node: &Node) -> Result<()> {
        let market = node.club().market();
        match self {
            Self::List { hub, want, spare, deck } => {
                let MarketMarks { wants, spares } = market.list_at(&hub.via, &want, &spare, &deck)?;
                let value = json!({ "wants": json::list(&wants, |want| json!(want.face.name)), "spares": json::card_ids(&spares) });
                context.print(&value, || {
                    format!("You want {} cards, and can spare {}.", wants.len(), spares.len())
                })
            }
            Self::Matches(hub) => {
                let matches = market.matches_at(Some(&hub.via))?.matches;
                context.print(&json::list(&matches, as_json), || in_words(&matches))
            }
            Self::Offer { hub, to, give, want } => {
                let draft = OfferDraft { to, give, want };
                let risks = node.wallet().offer_risks(&draft)?;
                let trade = market.offer_at(Some(&hub.via), &draft, &risks.consent)?;
                warn_of(context, &risks);
                context.print(&json!({ "trade": trade.id, "status": trade.status }), || {
                    format!(
                        "The club holds offer {}. `freehold market visit` fetches the answer.",
                        short(&trade.id)
                    )
                })
            }
            Self::Visit(hub) => {
                let trades = market.visit_at(&hub.via)?;
                let lines = trades
                    .iter()
                    .map(|trade| one_line(&format!("Trade {}: {}", short(&trade.id), trade.summary)));
                let words = || {
                    lines
                        .reduce(|all, next| format!("{all}\n{next}"))
                        .unwrap_or_else(|| "There is no news.".to_owned())
                };
                context.print(&json::list(&trades, json::trade), words)
            }
        }
    }
}

fn as_json(MarketMatch { member, has, wants, .. }: &MarketMatch) -> Value {
    json!({ "key": member.key, "name": member.own_name, "has": json::card_ids(has), "wants": json::card_ids(wants) })
}

fn in_words(matches: &[MarketMatch]) -> String {
    if matches.is_empty() {
        return "Nobody matches yet. `freehold market list` says what you want and can spare.".to_owned();
    }
    let names = |cards: &[CardView]| {
        Vec::from_iter(cards.iter().map(|it| format!("{} ({})", it.face.name, short(&it.id)))).join(", ")
    };
    let row =
        |it: &MarketMatch| [short(&it.member.key), it.member.name.clone(), names(&it.has), names(&it.wants)];
    table(["key", "member", "has", "wants"], matches.iter().map(row))
}
