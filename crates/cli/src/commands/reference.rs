//! The command's own description, in the forms that shells and `man` read.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context as _, Result};
use clap::CommandFactory;
use clap_complete::Shell;

use crate::{Arguments, output};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Print the script with which a shell completes these commands
    Completions {
        /// The shell that is to read it
        shell: Shell,
    },
    /// Write a manual page for each command
    ManPages {
        /// Where to write them
        folder: PathBuf,
    },
}

impl Command {
    pub(crate) fn run(self) -> Result<()> {
        let mut commands = Arguments::command();
        match self {
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut commands, "freehold", &mut script);
                output::say(String::from_utf8(script)?)
            }
            Self::ManPages { folder } => fs::create_dir_all(&folder)
                .and_then(|()| clap_mangen::generate_to(commands, &folder))
                .with_context(|| format!("The pages cannot be written to {}", folder.display())),
        }
    }
}
