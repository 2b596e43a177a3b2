//! Tracing one card from its pack to its owner.

use std::collections::BTreeSet;

use anyhow::Result;
use freehold_node::wallet::{Audit, AuditStep};
use serde_json::{Value, json};

use crate::context::Context;
use crate::describe;
use crate::output::{one_line, short, table};

#[derive(clap::Args)]
pub(crate) struct Command {
    /// The card's id or name
    card: String,
}

impl Command {
    pub(crate) fn run(self, context: &Context) -> Result<()> {
        let audit = context.unlock()?.wallet().audit(&self.card)?;
        let result = json!({
            "card": audit.card.id,
            "name": audit.card.face.name,
            "serial": audit.card.serial,
            "issuer": audit.card.issuer.key,
            "owner": audit.owner.as_ref().map(|owner| &owner.key),
            "final": audit.is_final,
            "history": audit.history.iter().map(step).collect::<Vec<_>>(),
            "cheaters": audit.proofs.iter().map(|proof| &proof.cheater.key).collect::<BTreeSet<_>>(),
            "warnings": audit.warnings,
        });
        context.print(&result, || report(&audit))
    }
}

fn step(step: &AuditStep) -> Value {
    json!({
        "id": step.id,
        "kind": step.kind,
        "from": step.from.key,
        "to": step.to.key,
        "status": step.status,
        "depth": step.depth,
        "text": step.text,
    })
}

pub(super) fn report(audit: &Audit) -> String {
    let (card, owner) = (&audit.card, audit.owner.as_ref());
    let pending = audit.pending.as_ref().map(|pending| pending.explanation.as_str());
    let state = audit.finality.as_deref().or(pending).unwrap_or("Burnt: its holder spent it twice.");
    let heading = [
        format!("Card    {} #{} ({})", card.face.name, card.serial, card.id),
        format!("Set     {}, issued by {}", card.set_name, describe::issuer(&card.issuer)),
        format!("Owner   {}", owner.map_or("nobody".to_owned(), describe::person_with_key)),
        format!("State   {state}"),
    ];
    let steps = audit.history.iter().map(|step| {
        [step.depth.to_string(), short(&step.id), describe::status(step.status).to_owned(), step.text.clone()]
    });
    let mut paragraphs = vec![
        heading.map(|line| one_line(&line)).join("\n"),
        table(["depth", "record", "status", "what happened"], steps),
    ];
    paragraphs.extend(describe::warnings(&audit.warnings));
    paragraphs.extend(audit.proofs.iter().map(describe::proof));
    paragraphs.push(format!("Checked afresh: the pack's draw and {} signed records.", audit.records_checked));
    paragraphs.join("\n\n")
}
