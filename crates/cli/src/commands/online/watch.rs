//! What a command that keeps running waits for.

use std::sync::mpsc::{self, Receiver, SyncSender};

use anyhow::Result;
use freehold_node::online::OnlineEvent;
use freehold_node::{Event, Node};

use super::ending::asked_to_end;
use crate::output::{one_line, short};

/// When the terminal falls this far behind, news is dropped, so that it never holds up the node.
const BACKLOG: usize = 1024;

pub(super) enum Happening {
    News(OnlineEvent),
    Typed(String),
    Stop,
}

/// The node's news, and then a [`Happening::Stop`] when the process is asked to end.
pub(super) fn watch(node: &Node) -> Result<(SyncSender<Happening>, Receiver<Happening>)> {
    let (sender, happenings) = mpsc::sync_channel(BACKLOG);
    let (news, stop) = (sender.clone(), sender.clone());
    node.subscribe(move |event| {
        if let Event::Online(event) = event {
            let _ = news.try_send(Happening::News(event.clone()));
        }
    });
    let runtime = tokio::runtime::Builder::new_current_thread().enable_io().build()?;
    let ending = runtime.block_on(async { asked_to_end() })?;
    std::thread::spawn(move || {
        runtime.block_on(ending);
        let _ = stop.send(Happening::Stop);
    });
    Ok((sender, happenings))
}

/// One line for the news that a person wants to read.
pub(super) fn in_words(news: &OnlineEvent) -> Option<String> {
    let words = match news {
        OnlineEvent::Chat { line } => {
            let manner = if line.with.is_some() { ", privately" } else { "" };
            format!("[{}] {}{manner}: {}", short(&line.from), line.name, line.text)
        }
        OnlineEvent::Invited { invitation } => match &invitation.play {
            Some(play) => format!(
                "[{}] {} invites you to {}, dealt by {}. {} Join with `freehold match join {}`.",
                short(&invitation.from),
                invitation.name,
                play.game,
                play.dealer,
                play.warning.as_deref().unwrap_or_default(),
                play.ticket
            ),
            None => format!(
                "[{}] {} invites you to a trade table, which needs the window.",
                short(&invitation.from),
                invitation.name
            ),
        },
        OnlineEvent::TradeArrived { trade } => format!("Trade {}: {}", short(&trade.id), trade.summary),
        _ => return None,
    };
    Some(one_line(&words))
}
