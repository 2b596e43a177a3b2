//! Making, describing, backing up and checking a home.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use freehold_node::Node;
use freehold_node::home::{self, ProfileChange, Whoami};
use serde_json::json;

use crate::context::Context;
use crate::output::one_line;
use crate::passphrase;

const NEW_PASSPHRASE: &str = "FREEHOLD_NEW_PASSPHRASE";

const AFTER_RESTORING: &str = "A backup does not know what you signed after it was made, and spending a card \
    twice burns it. Sync with your issuers and recent partners, or import their exports; then run \
    `freehold restore --confirm`. Until then this home signs nothing.";

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Make a new home, with a fresh key under a passphrase
    Init {
        /// The name that others see
        #[arg(long)]
        name: String,
    },
    /// Show this home's name and key
    Whoami,
    /// Change what others see of you
    #[command(arg_required_else_help = true)]
    Profile {
        /// The name that others see
        #[arg(long)]
        name: Option<String>,
        /// A picture
        #[arg(long, value_name = "FILE")]
        icon: Option<String>,
        /// Where to reach you, such as a ticket
        #[arg(long)]
        address: Option<String>,
    },
    /// Change the passphrase (FREEHOLD_NEW_PASSPHRASE stands in for the prompt)
    Passphrase,
    /// Write everything in this home to one file, encrypted under its passphrase
    Backup {
        /// The file to write
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
    },
    /// Make a home from a backup
    Restore {
        /// The backup
        #[arg(required_unless_present = "confirm")]
        file: Option<PathBuf>,
        /// Let a restored home sign again, once it has synced with your issuers and recent partners
        #[arg(long, conflicts_with = "file")]
        confirm: bool,
    },
    /// Check the database, and every stored verdict against a fresh one
    Check,
}

impl Command {
    pub(crate) fn run(self, context: &Context) -> Result<()> {
        match self {
            Self::Init { name } => init(context, &name),
            Self::Whoami => print_identity(context, &context.unlock()?.home().whoami()?),
            Self::Profile { name, icon, address } => {
                let change = ProfileChange { name, icon, address };
                print_identity(context, &context.unlock()?.home().change_profile(&change)?)
            }
            Self::Passphrase => change_passphrase(context),
            Self::Backup { output } => backup(context, &output),
            Self::Restore { file: Some(file), .. } => restore(context, &file),
            Self::Restore { file: None, .. } => {
                context.unlock()?.home().confirm_restore()?;
                context.print(&json!({ "restored": false }), || "This home can sign again.")
            }
            Self::Check => check(context),
        }
    }
}

fn init(context: &Context, name: &str) -> Result<()> {
    let folder = context.home()?;
    home::require_vacant(&folder)?;
    let node = Node::create(&folder, name, &passphrase::new(passphrase::VARIABLE)?)?;
    print_identity(context, &node.home().whoami()?)?;
    context.say("\nNext, `freehold set list` shows the packs that you can open.")
}

fn backup(context: &Context, output: &Path) -> Result<()> {
    let (folder, passphrase) = (context.existing_home()?, passphrase::existing()?);
    Node::unlock(&folder, &passphrase)?.home().backup(output, &passphrase)?;
    context.print_written(output, "Keep it somewhere safe; it opens with today's passphrase.")
}

fn restore(context: &Context, backup: &Path) -> Result<()> {
    let folder = context.home()?;
    home::require_vacant(&folder)?;
    let me = Node::restore(&folder, backup, &passphrase::existing()?)?.home().whoami()?;
    let result = json!({ "key": me.key, "name": me.name, "restored": true });
    context.print(&result, || describe(&me))
}

fn change_passphrase(context: &Context) -> Result<()> {
    let folder = context.existing_home()?;
    let old = passphrase::existing()?;
    Node::unlock(&folder, &old)?.home().change_passphrase(&old, &passphrase::new(NEW_PASSPHRASE)?)?;
    context.print(&json!({}), || "The passphrase is changed. Older backups still open with the old one.")
}

fn check(context: &Context) -> Result<()> {
    let check = context.unlock()?.home().check()?;
    if let Some(first) = check.problems.first() {
        let count = check.problems.len();
        bail!("This home is damaged; restore a backup into a new folder. Problem 1 of {count}: {first}");
    }
    context.print(&json!({ "records": check.records }), || {
        if check.is_empty {
            return "The database is empty, so this home has lost what it held; restore a backup into a new folder, \
                    or sync with your issuers and partners."
                .to_owned();
        }
        format!("All is well. Records checked: {}.", check.records)
    })
}

fn print_identity(context: &Context, me: &Whoami) -> Result<()> {
    context.print(&json!({ "key": me.key, "name": me.name }), || describe(me))
}

fn describe(me: &Whoami) -> String {
    let mut lines = vec![format!("Name     {}", one_line(&me.name)), format!("Key      {}", me.key)];
    lines.extend(me.address.as_deref().map(|address| format!("Address  {}", one_line(address))));
    lines.extend(me.restored.then(|| format!("\n{AFTER_RESTORING}")));
    lines.join("\n")
}
