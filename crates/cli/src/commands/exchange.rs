//! Bringing bundles in and sending them out.

use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;

use crate::context::Context;
use crate::describe;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Read a .freehold file: a set, a pack, an offer, an answer or an export
    Import {
        /// The file to read
        file: PathBuf,
    },
    /// Write all that this home knows, or one card's history, to a .freehold file
    Export {
        /// The file to write
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
        /// Only this card, by id or name
        #[arg(long)]
        card: Option<String>,
    },
}

impl Command {
    pub(crate) fn run(self, context: &Context) -> Result<()> {
        let node = context.unlock()?;
        match self {
            Self::Import { file } => {
                let report = node.wallet().import_file(&file)?;
                let result = json!({
                    "added": report.added,
                    "confirmed": report.confirmed,
                    "sealed": report.sealed,
                    "notices": report.notices.iter().map(|notice| &notice.text).collect::<Vec<_>>(),
                });
                context.print(&result, || {
                    [vec![describe::import(&report)], describe::errands(&report)].concat().join("\n\n")
                })
            }
            Self::Export { output, card } => {
                node.wallet().export_file(card, &output)?;
                context.print_written(&output, "Anyone can read it with `freehold import`.")
            }
        }
    }
}
