//! `replay`.

use std::path::PathBuf;

use freehold_node::Result;
use freehold_node::matches::{self, VerifiedReplay};
use serde_json::json;

use super::board;
use crate::context::Context;
use crate::output;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Check every signature and proof in a replay
    Verify { file: PathBuf },
    /// Write the replay of a kept match
    Save {
        id: String,
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
    },
    /// Print a kept match, position by position
    Show { id: String },
}

impl Command {
    pub(crate) fn run(self, context: &Context) -> Result<()> {
        match self {
            Self::Verify { file } => match matches::verify_replay(&file) {
                Ok(replay) => report(context, &replay),
                Err(error) if context.is_json() => {
                    output::say_json(&json!({ "valid": false, "winners": [] })).and(Err(error))
                }
                Err(error) => Err(error),
            },
            Self::Save { id, output } => {
                context.unlock()?.save_replay(&id, &output)?;
                context.print_written(&output, "Anyone can check it with `freehold replay verify`.")
            }
            Self::Show { id } => {
                let node = context.unlock()?;
                let positions =
                    (0..node.open_replay(&id)?.positions).map(|position| node.replay_position(position));
                let tables: Vec<_> = positions.map(|view| Ok(board::table(&view?))).collect::<Result<_>>()?;
                context.print(&tables, || tables.concat().join("\n"))
            }
        }
    }
}

fn report(context: &Context, VerifiedReplay { game, players, outcome }: &VerifiedReplay) -> Result<()> {
    let (names, keys): (Vec<_>, Vec<_>) = players.iter().cloned().unzip();
    let value = json!({ "valid": true, "winners": outcome.winners(), "outcome": outcome, "players": keys });
    context.print(&value, || {
        let seats = output::table(["player", "key"], players.iter().cloned().map(<[String; 2]>::from));
        let verdict = format!(
            "Every signature and proof in this match of {game} holds. {}",
            board::result(outcome, &names)
        );
        format!("{seats}\n{}", output::one_line(&verdict))
    })
}
