//! `draft`.

use std::path::PathBuf;

use anyhow::{Result, bail};
use freehold_node::Node;
use freehold_node::matches::{DraftPlan, MatchView, PICKS, View};
use serde_json::json;

use super::options::SeatOptions;
use super::sitting::Sitting;
use super::{Return, board};
use crate::commands::online::Reach;
use crate::context::Context;
use crate::output;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Open a draft, print its ticket, and pick once it is full
    Host {
        #[command(flatten)]
        packs: Packs,
        /// How many draft, bots included: 2 to 8
        #[arg(long, value_name = "N")]
        seats: u8,
        /// Seats for bots on this computer, which can therefore see their packs
        #[arg(long, default_value_t = 0, value_name = "N")]
        bots: u8,
        /// Seconds that a seat may keep the others waiting before the draft is given up [default: no limit]
        #[arg(long, value_name = "SECONDS")]
        clock: Option<u32>,
        #[command(flatten)]
        reach: Reach,
        #[command(flatten)]
        drafter: Drafter,
    },
    /// Draft with bots, with no network
    Practice {
        #[command(flatten)]
        packs: Packs,
        /// How many draft: 2 to 8
        #[arg(long, default_value_t = 8, value_name = "N")]
        seats: u8,
        #[command(flatten)]
        drafter: Drafter,
    },
    /// Take a seat at a host's draft
    Join {
        /// What the host printed
        ticket: String,
        #[command(flatten)]
        drafter: Drafter,
    },
    /// Take up an unfinished draft; a host listens where it did before, unless told otherwise
    #[command(mut_arg("listen", |listen| listen.required(false)))]
    Resume {
        #[command(flatten)]
        way_back: Return,
        #[command(flatten)]
        reach: Option<Reach>,
        #[command(flatten)]
        drafter: Drafter,
    },
}

#[derive(clap::Args)]
pub(crate) struct Packs {
    /// A set's or a game's folder, or a set or a game that you know
    set: String,
    /// Packs for each seat, from 1 to 6 [default: 3, or as many as a deck needs]
    #[arg(long, value_name = "N")]
    packs: Option<u8>,
    /// A list of the set's cards, to deal in place of its boosters
    #[arg(long, value_name = "FILE")]
    cube: Option<PathBuf>,
    /// Give each seat its packs whole, with no picking
    #[arg(long)]
    sealed: bool,
}

#[derive(clap::Args)]
pub(crate) struct Drafter {
    /// Let a bot pick for you
    #[arg(long)]
    bot: bool,
}

impl Command {
    pub(super) fn run(self, context: &Context, node: &Node) -> Result<()> {
        let (Self::Host { drafter, .. }
        | Self::Practice { drafter, .. }
        | Self::Join { drafter, .. }
        | Self::Resume { drafter, .. }) = &self;
        let seat = SeatOptions::of_a_drafter(drafter.bot);
        let sitting = Sitting::new(context, node, &seat);
        sitting.see_through(&match self {
            Self::Host { packs, seats, bots, clock, reach, .. } => {
                let plan = DraftPlan { bots, clock_seconds: clock, ..packs.plan(node, seats)? };
                reach.go_online(node)?;
                node.tables().drafts().open_draft(&plan, seat.plan())?
            }
            Self::Practice { packs, seats, .. } => {
                let plan = DraftPlan { practice: true, ..packs.plan(node, seats)? };
                node.tables().drafts().open_draft(&plan, seat.plan())?
            }
            Self::Join { ticket, .. } => join(node, &ticket)?,
            Self::Resume { way_back, reach, .. } => way_back.resume(node, true, reach, &seat)?,
        })
    }
}

impl Packs {
    /// Warns of whatever in a cube is left out.
    fn plan(self, node: &Node, seats: u8) -> Result<DraftPlan> {
        let Self { set, packs, cube: cube_file, sealed } = self;
        let plan = DraftPlan { set, seats, packs, cube_file, sealed, ..DraftPlan::default() };
        if plan.cube_file.is_some() {
            for skipped in node.tables().drafts().draft_offer(&plan)?.skipped {
                output::warn(format_args!(
                    "Line {} of the cube is left out: {}",
                    skipped.line, skipped.reason
                ));
            }
        }
        Ok(plan)
    }
}

fn join(node: &Node, ticket: &str) -> Result<MatchView> {
    let table = node.tables().join_table(ticket, false)?;
    if table.draft.is_none() {
        node.tables().leave_match(&table.id)?;
        bail!("That table is no draft; take a seat at it with `freehold match join`.");
    }
    Ok(table)
}

/// What a drafter is shown above the pack.
pub(super) fn picks(view: &View) -> Vec<String> {
    let stats = view.me.iter().flat_map(|&me| &view.seats[usize::from(me)].stats);
    let stats = Vec::from_iter(stats.map(|stat| format!("{} {}", stat.label, stat.value)));
    let mine = view.zones.iter().filter(|zone| zone.name == PICKS && zone.owner == view.me);
    let names = Vec::from_iter(mine.flat_map(|zone| &zone.cards).map(|card| board::name(view, card)));
    let picks = (!names.is_empty()).then(|| format!("Your picks: {}", board::tally(names)));
    [String::new(), format!("== {} ==", stats.join(", "))].into_iter().chain(picks).collect()
}

/// The last line of a draft. One that did not reach its end has left no pool, and `ending` says why.
pub(super) fn report(context: &Context, node: &Node, pool: Option<&str>, ending: &str) -> Result<()> {
    let Some(pool) = pool else { bail!("The draft was given up, so nobody has a pool. {ending}") };
    let cards = node.tables().pools().pool(pool)?.building.pool;
    let names = Vec::from_iter(cards.iter().map(|face| face.name.as_str()));
    context.print(&json!({ "pool": pool, "cards": names }), || {
        let (id, cards) = (output::short(pool), output::one_line(&board::tally(names.clone())));
        format!(
            "Your cards: {cards}\nBuild a deck with `freehold pool build {id}`, and play it with \
             `freehold match host --pool {id}` or `freehold match practice --pool {id}`."
        )
    })
}
