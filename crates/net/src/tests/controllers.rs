//! Compares congestion controllers and windows, for docs/performance.md. It takes minutes and asserts no speed.

use std::sync::Arc;

use freehold_lossy_link::{Conditions, Link};
use quinn::congestion::{BbrConfig, ControllerFactory, CubicConfig, NewRenoConfig};
use serde_bytes::ByteBuf;
use tokio::time::Instant;

use super::*;
use crate::congestion::ShieldedCubicConfig;
use crate::transport;

type Controller = Arc<dyn ControllerFactory + Send + Sync>;

struct Run {
    handshake: Duration,
    share_of_rate: f64,
    sent_per_byte: f64,
    /// Of small questions that were asked during the transfer.
    round_trips: Vec<Duration>,
}

async fn run(
    controller: Controller,
    window: u32,
    conditions: Conditions,
    bytes: usize,
) -> Result<Run, Error> {
    let mut config = transport::config();
    config.congestion_controller_factory(controller).stream_receive_window(window.into());
    let config = Arc::new(config);
    let identity = |number| Identity::new(&secret(number), VERSIONS).with_transport(config.clone());
    let (near, mut far) = (Home::of(1, identity(1)), Home::of(2, identity(2)));
    let link = Link::start(loopback(3), far.ticket().addresses()[0], conditions).unwrap();

    let start = Instant::now();
    let connection = near.endpoint.connect(&far.ticket().only_at(link.address())).await?;
    let handshake = start.elapsed();
    let (mut asking, mut echo) = (connection.open(Service::Match).await?, far.stream().await);
    let (mut giving, mut taking) = (connection.open(Service::Pictures).await?, far.stream().await);
    tokio::spawn(async move { while echo.listen::<u8>().await.is_ok() && echo.send(&0_u8).await.is_ok() {} });

    let (start, picture, mut round_trips) = (Instant::now(), ByteBuf::from(vec![0; bytes / 8]), Vec::new());
    tokio::spawn(async move {
        for _ in 0..8 {
            giving.send(&picture).await?;
        }
        Ok::<_, Error>(())
    });
    let transfer = tokio::spawn(async move {
        for _ in 0..8 {
            taking.receive::<ByteBuf>().await?;
        }
        Ok::<_, Error>(start.elapsed())
    });
    while !transfer.is_finished() {
        let asked = Instant::now();
        asking.ask::<_, u8>(&0_u8).await?;
        round_trips.push(asked.elapsed());
    }
    let bits_per_second = 8.0 * bytes as f64 / transfer.await.unwrap()?.as_secs_f64();
    let share_of_rate = bits_per_second / f64::from(conditions.bits_per_second);
    tokio::join!(near.endpoint.close(), far.endpoint.close());
    Ok(Run {
        handshake,
        share_of_rate,
        sent_per_byte: link.offered_bytes() as f64 / bytes as f64,
        round_trips,
    })
}

fn summary(runs: Vec<Result<Run, Error>>) -> String {
    let failures: Vec<_> = runs.iter().filter_map(|run| run.as_ref().err()).collect();
    let runs: Vec<_> = runs.iter().flatten().collect();
    let mean = |figure: fn(&Run) -> f64| runs.iter().map(|run| figure(run)).sum::<f64>() / runs.len() as f64;
    let mut trips: Vec<_> = runs.iter().flat_map(|run| &run.round_trips).collect();
    trips.sort();
    let trip =
        |percent: usize| trips.get(trips.len() * percent / 100).map_or(f64::NAN, |it| it.as_secs_f64());
    format!(
        "{:3.0}% of the rate, {:.2} bytes sent for each; round trip {:.2} s, 95% in {:.2} s; handshake {:.2} s; {failures:?}",
        mean(|run| run.share_of_rate) * 100.0,
        mean(|run| run.sent_per_byte),
        trip(50),
        trip(95),
        mean(|run| run.handshake.as_secs_f64()),
    )
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "a measurement"]
async fn compare_controllers() {
    let choices: [(&str, Controller, u32); 6] = [
        ("NewReno", Arc::new(NewRenoConfig::default()), 512),
        ("Cubic", Arc::new(CubicConfig::default()), 512),
        ("BBR", Arc::new(BbrConfig::default()), 512),
        ("Shielded", Arc::new(ShieldedCubicConfig), 256),
        ("Shielded", Arc::new(ShieldedCubicConfig), 512),
        ("Shielded", Arc::new(ShieldedCubicConfig), 1024),
    ];
    let links = [
        ("throttled", Conditions::THROTTLED, 600 << 10),
        ("far", Conditions::FAR, 8 << 20),
        ("clean", Conditions { bits_per_second: 1_000_000, loss: 0.0, ..Conditions::FAR }, 4 << 20),
        ("shallow", Conditions { queue: Duration::from_millis(20), loss: 0.0, ..Conditions::FAR }, 4 << 20),
    ];
    let mut rows = Vec::new();
    for (link, conditions, bytes) in links {
        for (name, controller, window) in choices.clone() {
            let seeded =
                |seed| run(controller.clone(), window << 10, Conditions { seed, ..conditions }, bytes);
            let runs: tokio::task::JoinSet<_> = (1..=3).map(seeded).collect();
            rows.push((format!("{link:9} {name:8} {window:4} KiB"), runs));
            // Staggered, so that the fast runs do not compete for the processor.
            tokio::time::sleep(Duration::from_secs(8)).await;
        }
    }
    for (label, runs) in rows {
        println!("{label} {}", summary(runs.join_all().await));
    }
}
