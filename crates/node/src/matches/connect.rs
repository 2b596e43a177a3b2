//! How a guest and a host's table find each other.

use std::time::Duration;

use freehold_net::{Endpoint, Service, Stream, Ticket};

use super::table::Mailbox;
use super::wire::{Greeting, Hello, Proposal, TALK_BYTES, VERSION};
use crate::Result;
use crate::matches::Tables;
use crate::runtime::RUNTIME;

const REDIAL_AFTER: Duration = Duration::from_secs(1);

/// Hands a guest's stream to the table that it wants.
pub(super) fn answer(tables: Tables, mut stream: Stream) {
    RUNTIME.spawn(async move {
        let Ok(hello) = stream.receive::<Hello>().await else { return };
        let table = tables.matches.hosted_table(hello.returning_to);
        let refusal = match (hello.version, table) {
            (VERSION, Some(table)) => {
                table.mailbox.post(move |table| table.admit(stream, hello)).await;
                return;
            }
            (VERSION, None) => "There is no such match at that address.",
            _ => "The host has an older Freehold; ask them to install the latest release.",
        };
        // A guest that has gone needs no answer.
        let _ = stream.send(&Greeting::Refused(refusal.into())).await;
        stream.finish().await;
    });
}

/// Asks a host what it proposes.
pub(super) fn dial(tables: &Tables, host: &Ticket, watching: bool) -> Result<(Stream, Proposal)> {
    match RUNTIME.block_on(greet(&tables.peers.switchboard().endpoint(), host, Hello::new(None, watching)))? {
        (stream, Greeting::Proposal(proposal)) => Ok((stream, *proposal)),
        (_, Greeting::Refused(why)) => refuse!("{}", why.chars().take(TALK_BYTES).collect::<String>()),
        (_, Greeting::WelcomeBack) => refuse!("The host did not say which game it proposes."),
    }
}

/// A refusal is no reason to stop: a host that was restarted may not have resumed the match yet.
/// While the player is offline it only waits.
pub(super) fn keep_dialling(tables: Tables, host: Ticket, hello: Hello, mailbox: Mailbox) {
    RUNTIME.spawn(async move {
        while !mailbox.is_closed() {
            if let Some(endpoint) = tables.peers.switchboard().running_endpoint()
                && let Ok((stream, Greeting::WelcomeBack)) = greet(&endpoint, &host, hello).await
            {
                mailbox.post(move |table| table.reach_host(stream)).await;
                return;
            }
            tokio::time::sleep(REDIAL_AFTER).await;
        }
    });
}

async fn greet(endpoint: &Endpoint, host: &Ticket, hello: Hello) -> Result<(Stream, Greeting)> {
    let mut stream = endpoint.connect(host).await?.open(Service::Match).await?;
    let greeting = stream.ask(&hello).await?;
    Ok((stream, greeting))
}
