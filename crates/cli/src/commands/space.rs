//! `freehold space`: what takes the room in a home, and clearing it.

use anyhow::Result;
use freehold_node::home::{SECONDS_PER_DAY, now};
use freehold_node::recovery::{Clearing, SpaceView};
use indicatif::DecimalBytes;
use serde_json::json;

use crate::context::Context;
use crate::output::table;

#[derive(clap::Args)]
pub(crate) struct Space {
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Give back the database's unused room, and clear whatever else is named
    Clear {
        /// Delete finished matches with their replays; their results stay
        #[arg(long)]
        matches: bool,
        /// Only the matches that began at least so many days ago
        #[arg(long, value_name = "DAYS", requires = "matches")]
        older_than: Option<u32>,
        /// Delete the pictures that were fetched for tables, unless a pool needs them
        #[arg(long)]
        cache: bool,
    },
}

impl Space {
    pub(crate) fn run(self, context: &Context) -> Result<()> {
        let node = context.unlock()?;
        let space = node.recovery().storage().space()?;
        let Some(Action::Clear { matches, older_than, cache }) = self.action else {
            return show(context, &space);
        };
        let latest =
            older_than.map_or(u64::MAX, |days| now().saturating_sub(u64::from(days) * SECONDS_PER_DAY));
        let old = space.finished.into_iter().filter(|finished| matches && finished.started <= latest);
        let cleared = node
            .recovery()
            .storage()
            .clear_space(&Clearing { matches: old.map(|old| old.id).collect(), cache })?;
        context.print(&json!({ "matches": cleared.matches, "freed": cleared.freed }), || {
            format!("Freed {}. Matches deleted: {}.", DecimalBytes(cleared.freed), cleared.matches)
        })
    }
}

fn show(context: &Context, space: &SpaceView) -> Result<()> {
    let SpaceView { total, ledger, unused, matches, cache, set_aside, .. } = *space;
    let result = json!({
        "total": total, "ledger": ledger, "unused": unused, "matches": matches, "cache": cache, "set_aside": set_aside,
    });
    let by_hand = format!("by deleting {}", space.folder.join("set-aside").display());
    let parts = [
        ("Cards, trades and sets", ledger, ""),
        ("Matches", matches, "freehold space clear --matches"),
        ("Pictures from tables", cache, "freehold space clear --cache"),
        ("Unused room", unused, "freehold space clear"),
        ("Homes set aside", set_aside, &by_hand),
        ("In all", total, ""),
    ];
    let rows = parts.into_iter().filter(|(_, bytes, _)| *bytes > 0);
    let rows =
        rows.map(|(what, bytes, cure)| [what.to_owned(), DecimalBytes(bytes).to_string(), cure.to_owned()]);
    context.print(&result, || table(["what", "size", "to clear it"], rows))
}
