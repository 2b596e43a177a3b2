//! Matches between two real `freehold` processes, over a link of 5 Mbit/s with 100 ms each way and 2% loss.

mod table;

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use ed25519_dalek::SigningKey;
use freehold_lossy_link::{Conditions, Link};
use freehold_net::{Endpoint, Event, Service};
use serde_json::json;
use table::{Game, Timings};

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
        let (ready, latest) = median_and_longest(matches.iter().map(|timings| timings.ready).collect())?;
        let moves: Vec<_> = matches.into_iter().flat_map(|timings| timings.moves).collect();
        let (count, (usual, slowest)) = (moves.len(), median_and_longest(moves)?);
        println!(
            "{name:14} ready in {ready:4.1} s (at worst {latest:.1}; target {target}); \
             a move in {usual:.2} s (at worst {slowest:.1}, of {count}; target 1)"
        );
        figures.insert(format!("link_{name}_ready_seconds"), json!(ready));
        figures.insert(format!("link_{name}_move_seconds"), json!(usual));
    }

    let runtime = tokio::runtime::Runtime::new()?;
    let transfers = links.iter().map(|link| runtime.block_on(transfer(*link))).collect::<Result<_>>()?;
    let bits_per_second = 8.0 * TRANSFER_BYTES as f64 / median_and_longest(transfers)?.0;
    let share = bits_per_second / f64::from(Conditions::FAR.bits_per_second);
    println!("a message of {} MiB passes at {:.0}% of the link's rate", TRANSFER_BYTES >> 20, share * 100.0);
    figures.insert("link_transfer_rate_over_link_rate".to_owned(), json!(share));
    println!("{}", json!(figures));
    Ok(())
}

/// In seconds.
fn median_and_longest(mut times: Vec<Duration>) -> Result<(f64, f64)> {
    times.sort();
    let longest = times.last().context("nothing was timed")?;
    Ok((times[times.len() / 2].as_secs_f64(), longest.as_secs_f64()))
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
