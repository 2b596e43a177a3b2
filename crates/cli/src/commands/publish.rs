//! `issuer publish`.

use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::{Result, bail};
use freehold_node::Node;
use freehold_node::issuer::{Publication, PublishingPreview};
use serde_json::json;

use super::set::warn_of;
use crate::context::Context;
use crate::output::{self, one_line};
use crate::passphrase;

/// The most designs that are named in one line.
const NAMED: usize = 12;

pub(super) fn run(context: &Context, node: &Node, folder: &Path, output: &Path) -> Result<()> {
    let destination = node.home().destination(output)?;
    let Publication { set, preview } = if is_attended(context) {
        let preview = node.issuer().preview_publishing(folder)?;
        if let Some(obstacle) = preview.findings.obstacles().next() {
            bail!("{obstacle}");
        }
        show(context, &preview)?;
        if preview.changes.is_some() && !agrees()? {
            bail!("Nothing was published.");
        }
        node.issuer().publish_as_seen(folder, &preview.seen)?
    } else {
        let publication = node.issuer().publish(folder)?;
        show(context, &publication.preview).map(|()| publication)?
    };
    destination.write(&node.issuer().set_bundle(&set.id)?)?;
    context.print(&json!({ "set": set.id, "name": set.name, "revision": set.revision }), || {
        let (name, revision) = (one_line(&set.name), set.revision);
        let outcome = match &preview.changes {
            None => format!("{name} is unchanged since revision {revision}."),
            Some(changes) => {
                let (new, revised) = (changes.added.len(), changes.changed.len());
                format!("Published revision {revision} of {name}. New designs: {new}. Revised: {revised}.")
            }
        };
        format!("{outcome}\nSet {}\nWrote {}. Players import it to ask for packs.", set.id, output.display())
    })
}

/// A script that is started at a terminal inherits it. But it cannot type the passphrase, so it sets the variable.
fn is_attended(context: &Context) -> bool {
    let at_a_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
    at_a_terminal && !context.is_json() && std::env::var_os(passphrase::VARIABLE).is_none()
}

fn agrees() -> Result<bool> {
    output::say("Publish it? This cannot be taken back. [y/N]")?;
    let mut answer = String::new();
    io::stdin().read_line(&mut answer)?;
    Ok(["y", "yes"].contains(&answer.trim().to_lowercase().as_str()))
}

fn show(context: &Context, preview: &PublishingPreview) -> Result<()> {
    if !context.is_json() {
        warn_of(&preview.findings);
    }
    describe(preview).iter().try_for_each(|line| context.say(one_line(line)))
}

fn describe(PublishingPreview { name, replaces, changes, .. }: &PublishingPreview) -> Vec<String> {
    let Some(changes) = changes else { return Vec::new() };
    let heading = match replaces {
        None => format!("{name} is a new set."),
        Some(revision) => {
            format!("This replaces revision {revision} of {name}, for everybody who holds its cards.")
        }
    };
    let designs = [("Added", &changes.added), ("Removed", &changes.removed), ("Changed", &changes.changed)];
    let designs = designs.into_iter().filter(|(_, names)| !names.is_empty()).map(|(what, names)| {
        let (named, rest) = names.split_at(names.len().min(NAMED));
        let rest = if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
        format!("{what}: {}{rest}.", named.join(", "))
    });
    let parts = [
        (changes.rules, "The rules change."),
        (changes.packs, "The packs, or how they are handed out, change."),
        (changes.looks, "The set's look changes."),
    ];
    let parts = parts.into_iter().filter(|&(changes, _)| changes).map(|(_, words)| words.to_owned());
    std::iter::once(heading).chain(designs).chain(parts).collect()
}
