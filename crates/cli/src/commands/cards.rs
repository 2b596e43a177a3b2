//! Looking at what people own.

use std::path::PathBuf;

use anyhow::Result;
use freehold_node::wallet::{CardCopy, Collection, DesignStack, SetProgress};
use serde_json::json;

use crate::context::Context;
use crate::describe;
use crate::json;
use crate::output::{one_line, short, table};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// List your cards, or somebody else's
    Cards {
        /// Whose cards, by key or name
        #[arg(long, value_name = "KEY")]
        owner: Option<String>,
        /// Write your collection to a spreadsheet in place of listing it
        #[arg(long, value_name = "FILE", conflicts_with = "owner")]
        csv: Option<PathBuf>,
    },
    /// List the players and issuers that this home knows of
    People,
    /// Explain the rollbacks, burnings and errata that have touched your cards
    Notices,
}

impl Command {
    pub(crate) fn run(self, context: &Context) -> Result<()> {
        let node = context.unlock()?;
        match self {
            Self::Cards { csv: Some(path), .. } => {
                node.wallet().save_collection_csv(&path)?;
                context.print_written(&path, "It opens in any spreadsheet.")
            }
            Self::Cards { owner, csv: None } => print_cards(context, &node.wallet().collection(owner)?),
            Self::People => {
                let people = node.wallet().people()?;
                let rows = people.iter().map(|person| [person.key.clone(), describe::person(person)]);
                context.print(&json::list(&people, json::person), || table(["key", "name"], rows))
            }
            Self::Notices => {
                let notices = node.wallet().notices()?;
                context.print(&json::list(&notices, json::notice), || match notices.as_slice() {
                    [] => "No trade of yours has been rolled back, and no card burnt or changed.".to_owned(),
                    notices => notices.iter().map(describe::notice).collect::<Vec<_>>().join("\n\n"),
                })?;
                Ok(node.wallet().mark_notices_read()?)
            }
        }
    }
}

fn print_cards(context: &Context, collection: &Collection) -> Result<()> {
    let cards = collection.copies().map(|(set, stack, copy)| {
        let awaiting = copy.pending.iter().flat_map(|pending| &pending.awaiting);
        json!({
            "id": copy.id,
            "name": stack.face.name,
            "owner": collection.owner.key,
            "rarity": stack.face.rarity,
            "serial": copy.serial,
            "set": set.id,
            "issuer": set.issuer.key,
            "trusted": set.issuer.trusted,
            "final": copy.pending.is_none(),
            "awaiting": awaiting.map(|issuer| &issuer.key).collect::<Vec<_>>(),
            "locked_by": copy.locked_by,
        })
    });
    context.print(&cards.collect::<Vec<_>>(), || listing(collection))
}

fn listing(collection: &Collection) -> String {
    if collection.sets.is_empty() && collection.owner.me {
        return "You have no cards yet. `freehold set list` shows the packs that you can open.".to_owned();
    } else if collection.sets.is_empty() {
        let owner = one_line(&collection.owner.name);
        return format!("This home knows of no cards of {owner}. Import their export, or sync with them.");
    }
    let rows = collection.copies().map(row);
    let mut lines = vec![table(["card", "name", "rarity", "set", "issuer", "state"], rows), String::new()];
    for set in &collection.sets {
        let SetProgress { name, issuer, owned, designs, .. } = set;
        lines.push(one_line(&format!("{name} by {}: {owned} of {designs} designs", issuer.name)));
    }
    if collection.copies().any(|(_, _, copy)| copy.pending.is_some()) {
        lines.push("`freehold audit CARD` says what could undo a card that is not final.".to_owned());
    }
    lines.join("\n")
}

fn row((set, stack, copy): (&SetProgress, &DesignStack, &CardCopy)) -> [String; 6] {
    let mut state = match &copy.pending {
        None => "final".to_owned(),
        Some(pending) if pending.awaiting.is_empty() => "not final".to_owned(),
        Some(pending) => {
            let names: Vec<_> = pending.awaiting.iter().map(|issuer| issuer.name.as_str()).collect();
            format!("awaits the seal of {}", names.join(", "))
        }
    };
    state.extend(copy.locked_by.as_deref().map(|offer| format!("; offered in {}", short(offer))));
    let name = format!("{} #{}", stack.face.name, copy.serial);
    [short(&copy.id), name, stack.face.rarity.clone(), set.name.clone(), describe::issuer(&set.issuer), state]
}
