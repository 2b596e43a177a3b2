//! Matches between two real `freehold` processes, over a link of 5 Mbit/s with 100 ms each way and 2% loss.

mod table;

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use ed25519_dalek::SigningKey;
use freehold_lossy_link::{Conditions, Link};
use freehold_net::{Endpoint, Event, Service};
use serde_json::json;
use table::{Game, Timings, Wait};

const SEEDS: [u64; 3] = [1, 2, 3];
const TRANSFER_BYTES: usize = 8 << 20;

const HEARSAY: Game = Game { name: "Hearsay", starters: ["Bare-Faced Lies", "The Whole Truth"], flags: &[] };
const FIVE_ELEMENTS: Game =
    Game { name: "Five Elements", starters: ["Wildfire", "Deep Foundry"], flags: &[] };
const HEARSAY_UNDER_GM: Game = Game { flags: &["--dealer", "gm"], ..HEARSAY };

fn main() -> Result<()> {
    let links = SEEDS.map(|seed| Conditions { seed, ..Conditions::FAR });
    let mut figures = serde_json::Map::new();
    for (name, game, target) in
        [("hearsay", HEARSAY, 6), ("five_elements", FIVE_ELEMENTS, 12), ("hearsay_gm", HEARSAY_UNDER_GM, 25)]
    {
        let matches = links.iter().map(|link| game.play(*link)).collect::<Result<Vec<Timings>>>()?;
        let ready =
            report(&format!("{name} ready"), matches.iter().map(|timings| timings.ready).collect(), target)?;
        let usual = report(
            &format!("{name} move"),
            matches.into_iter().flat_map(|timings| timings.moves).collect(),
            1,
        )?;
        figures.insert(format!("link_{name}_ready_seconds"), json!(ready));
        figures.insert(format!("link_{name}_move_seconds"), json!(usual));
    }

    let runtime = tokio::runtime::Runtime::new()?;
    let mut transfers: Vec<_> =
        links.iter().map(|link| runtime.block_on(transfer(*link))).collect::<Result<_>>()?;
    transfers.sort();
    let bits_per_second = 8.0 * TRANSFER_BYTES as f64 / transfers[transfers.len() / 2].as_secs_f64();
    let share = bits_per_second / f64::from(Conditions::FAR.bits_per_second);
    println!("a message of {} MiB passes at {:.0}% of the link's rate", TRANSFER_BYTES >> 20, share * 100.0);
    figures.insert("link_transfer_rate_over_link_rate".to_owned(), json!(share));
    println!("{}", json!(figures));
    Ok(())
}

/// Prints a row, and gives the median in seconds.
fn report(label: &str, mut waits: Vec<Wait>, target: u32) -> Result<f64> {
    waits.sort_by_key(|wait| wait.time);
    let (longest, count) = (waits.last().context("nothing was timed")?.time.as_secs_f64(), waits.len());
    let (seconds, kilobytes) = (waits[count / 2].time.as_secs_f64(), waits[count / 2].bytes / 1000);
    println!(
        "{label:20} {seconds:5.2} s, {kilobytes:5} KB (target {target} s; the longest of {count} took {longest:.1} s)"
    );
    Ok(seconds)
}

/// How long one long message takes on a new connection.
async fn transfer(conditions: Conditions) -> Result<Duration> {
    let (streams, mut opened) = tokio::sync::mpsc::unbounded_channel();
    let near = Endpoint::new(&SigningKey::from_bytes(&[1; 32]), drop);
    let far = Endpoint::new(&SigningKey::from_bytes(&[2; 32]), move |event| {
        if let Event::Stream(stream) = event {
            drop(streams.send(stream));
        }
    });
    let link = Link::start(table::LOOPBACK.parse()?, far.listen(table::LOOPBACK.parse()?)?, conditions)?;
    let mut sending = near.connect(&far.ticket().only_at(link.address())).await?.open(Service::Match).await?;
    let mut receiving = opened.recv().await.context("no stream came")?;
    let (message, start) = ("x".repeat(TRANSFER_BYTES), Instant::now());
    tokio::try_join!(sending.send(&message), receiving.receive::<String>())?;
    let taken = start.elapsed();
    tokio::join!(near.close(), far.close());
    Ok(taken)
}
