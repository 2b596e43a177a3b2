//! What every command shares: which home, and how to print.

use std::path::PathBuf;

use freehold_node::Error;

#[derive(clap::Args)]
pub(crate) struct Context {
    /// The data folder
    #[arg(long, global = true, env = "FREEHOLD_HOME", value_name = "DIR")]
    home: Option<PathBuf>,
    /// Print JSON in place of tables
    #[arg(long, global = true)]
    json: bool,
}

impl Context {
    pub(crate) fn report_error(&self, error: &Error) {
        eprintln!("{error}");
    }
}
