//! `freehold trade send`: an offer to a home that is online.

use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use freehold_node::Node;
use freehold_node::wallet::{OfferDraft, TradeStatus};
use serde_json::json;

use super::with_farewell;
use crate::commands::trade::warn_of;
use crate::context::Context;
use crate::output::{one_line, short};

#[derive(clap::Args)]
pub(crate) struct SendOffer {
    /// Their ticket, or the name of a contact
    ticket: String,
    /// One of my cards
    #[arg(long, value_name = "CARD")]
    give: Vec<String>,
    /// One of their cards
    #[arg(long, value_name = "CARD")]
    want: Vec<String>,
    /// Stay connected for up to this long, until they answer
    #[arg(long, value_name = "SECONDS", default_value_t = 0)]
    wait: u32,
}

impl SendOffer {
    pub(crate) fn run(self, context: &Context, node: &Node) -> Result<()> {
        with_farewell(node, || self.send(context, node))
    }

    fn send(self, context: &Context, node: &Node) -> Result<()> {
        let to = node.peers().syncs().connect(&self.ticket)?.peer.key;
        let draft = OfferDraft { to, give: self.give, want: self.want };
        let risks = node.wallet().offer_risks(&draft)?;
        let id = node.wallet().offer(&draft, &risks.consent)?.id;
        warn_of(context, &risks);
        if let Err(error) = node.peers().syncs().connect(&self.ticket) {
            bail!("Offer {} is signed, and the next sync will deliver it. {error}", short(&id));
        }
        let deadline = Instant::now() + Duration::from_secs(self.wait.into());
        if self.wait > 0 {
            context.say(format!("Sent. Waiting for them to accept or decline trade {}.", short(&id)))?;
        }
        while Instant::now() < deadline && node.wallet().trade(&id)?.status == TradeStatus::Open {
            std::thread::sleep(Duration::from_millis(200));
        }
        let trade = node.wallet().trade(&id)?;
        // Their acceptance may have come a moment ago, with our confirmation still to follow.
        if trade.status != TradeStatus::Open && node.peers().syncs().connect(&self.ticket).is_err() {
            context.say("They have left; they get your confirmation at the next sync.")?;
        }
        let words = || format!("Trade {}: {}", short(&id), one_line(&trade.summary));
        context.print(&json!({ "trade": id, "status": trade.status }), words)
    }
}
