//! The commands, one module for each group.

mod designer;
mod online;
mod play;

use freehold_node::Result;

use crate::context::Context;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    #[command(flatten)]
    Online(online::Command),
    #[command(flatten)]
    Play(play::Command),
    #[command(flatten)]
    Designer(designer::Command),
}

impl Command {
    pub(crate) fn run(self, context: &Context) -> Result<()> {
        match self {
            Self::Online(command) => command.run(context),
            Self::Play(command) => command.run(context),
            Self::Designer(command) => command.run(context),
        }
    }
}
