use freehold_node::Result;

use crate::context::Context;

#[derive(clap::Subcommand)]
pub(crate) enum Command {}

impl Command {
    pub(crate) fn run(self, _context: &Context) -> Result<()> {
        match self {}
    }
}
