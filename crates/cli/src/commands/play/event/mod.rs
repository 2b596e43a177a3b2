//! `event`.

mod attending;
mod orders;
mod plan;
mod report;

use std::path::PathBuf;

use anyhow::Result;
use freehold_node::Node;
use freehold_node::club::{self, EventScore, Resumed};
use serde_json::json;

use self::attending::Attending;
pub(super) use self::attending::report_my_result;
use self::plan::PlanOptions;
pub(crate) use self::report::summary_as_json;
use super::options::SeatOptions;
use crate::commands::online::{Reach, with_farewell};
use crate::context::Context;
use crate::{json, output};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Run an event and referee its tables; it starts when it is full
    Host {
        #[command(flatten)]
        plan: PlanOptions,
        #[command(flatten)]
        reach: Reach,
        /// Also be a hub, whose lobby lists the event
        #[arg(long)]
        hub: bool,
        /// Where to write the event's file at the end
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
    },
    /// Make an event for this home's `serve` or window to run
    Create {
        #[command(flatten)]
        plan: PlanOptions,
    },
    /// Enter an event, and play each round of it
    Join {
        /// What the organiser printed
        ticket: String,
        #[command(flatten)]
        seat: SeatOptions,
    },
    /// Take up an event again; an organiser listens where it did before, unless told otherwise
    #[command(mut_arg("listen", |listen| listen.required(false)))]
    Resume {
        /// Its id or name, as in `event list` [default: the newest unfinished]
        id: Option<String>,
        /// The organiser's new ticket, if it has moved
        #[arg(long)]
        ticket: Option<String>,
        #[command(flatten)]
        reach: Option<Reach>,
        /// Also be a hub, whose lobby lists the event
        #[arg(long)]
        hub: bool,
        /// Where to write the event's file at the end [default: where it was to go]
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
        #[command(flatten)]
        seat: SeatOptions,
    },
    /// List the events that this home organises or follows
    List,
    /// Show an event's pairings and standings
    Show {
        /// Its id or name
        id: String,
    },
    /// Write an event's file, or with a name that ends in .csv, its standings
    Save {
        /// Its id or name
        id: String,
        /// The file to write
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
    },
    /// Check every signature, pairing and prize in an event's file
    Verify {
        /// What `event host` or `event save` wrote
        file: PathBuf,
        /// A replay of one of its matches, to hold the referee's result to
        #[arg(long = "replay", value_name = "FILE")]
        replays: Vec<PathBuf>,
        /// Another home's file of the same event, which must agree
        #[arg(long = "against", value_name = "FILE")]
        copies: Vec<PathBuf>,
    },
    /// Forget an event that is over; its matches and prizes stay
    Forget {
        /// Its id or name
        id: String,
    },
    #[command(flatten)]
    Order(orders::Command),
}

impl Command {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        if let Self::Verify { file, replays, copies } = &self {
            return match club::verify_event(file, replays, copies) {
                Ok(event) => report::verified(context, &event),
                Err(error) if context.is_json() => {
                    output::say_json(&json!({ "valid": false, "standings": [], "rounds": [] }))
                        .and(Err(error.into()))
                }
                Err(error) => Err(error.into()),
            };
        }
        let node = context.unlock_for(matches!(self, Self::Host { .. } | Self::Create { .. }))?;
        with_farewell(&node, || self.run_at_home(context, &node))
    }

    fn run_at_home(self, context: &Context, node: &Node) -> Result<()> {
        let (club, events) = (node.club(), node.club().events());
        match self {
            Self::Host { plan, reach, hub, output } => {
                go_online(node, Some(reach), hub)?;
                let event = club.organising().host(&plan.plan(node)?, output.as_deref())?;
                Attending::new(context, node, None).see_through(event, output)
            }
            Self::Create { plan } => {
                let event = club.organising().create(&plan.plan(node)?)?.summary;
                context.print(&json!({ "event": event.id }), || {
                    format!(
                        "Event {} takes entries while this home's `serve` or window is online.",
                        output::short(&event.id)
                    )
                })
            }
            Self::Join { ticket, seat } => {
                let event = club.entering().follow(&ticket, true)?;
                let mut attending = Attending::new(context, node, Some(&seat).filter(|seat| !seat.bot));
                attending.enter(&event, &seat)?;
                attending.see_through(event, None)
            }
            Self::Resume { id, ticket, reach, hub, output, seat } => {
                go_online(node, reach, hub)?;
                let Resumed { view, file, has_a_bot } =
                    events.resume(id.as_deref(), ticket.as_deref(), seat.plan().bot)?;
                Attending::new(context, node, Some(&seat).filter(|_| !has_a_bot))
                    .see_through(view, output.or(file))
            }
            Self::List => {
                let all = events.my_events()?;
                context.print(&json::list(&all, report::summary_as_json), || report::list(&all))
            }
            Self::Show { id } => report::whole(context, &events.event_view(&id)?),
            Self::Save { id, output }
                if output.extension().is_some_and(|it| it.eq_ignore_ascii_case("csv")) =>
            {
                events.save_standings(&id, &output)?;
                context.print_written(&output, "Any spreadsheet opens it.")
            }
            Self::Save { id, output } => {
                events.save_event(&id, &output)?;
                context.print_written(&output, "Anyone can check it with `freehold event verify`.")
            }
            Self::Forget { id } => {
                events.forget_event(&id)?;
                context.print(&json!({}), || "The event is forgotten.")
            }
            Self::Order(order) => order.run(context, node),
            Self::Verify { .. } => Ok(()),
        }
    }
}

fn go_online(node: &Node, reach: Option<Reach>, is_hub: bool) -> Result<()> {
    if is_hub {
        node.peers().presence().open_hub();
    }
    reach.map(|reach| reach.go_online(node)).transpose()?;
    node.club().advertise();
    Ok(())
}

/// The games that each side won, and perhaps those that were drawn: `2-1`, or `1-1-1`.
fn parse_score(text: &str) -> Result<EventScore, &'static str> {
    let games =
        text.split(['-', '–', ':']).map(|games| games.trim().parse::<u8>().ok()).collect::<Option<Vec<_>>>();
    match games.as_deref() {
        Some(&[first, second]) => Ok(EventScore { wins: [first, second], draws: 0 }),
        Some(&[first, second, draws]) => Ok(EventScore { wins: [first, second], draws }),
        _ => Err("write a score as the games that each won, such as 2-1, or with those drawn, such as 0-0-1"),
    }
}
