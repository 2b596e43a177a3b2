use freehold_lossy_link::{Conditions, Link};
use serde_bytes::ByteBuf;

use super::*;

/// Sends a question of `size` bytes over a link, and gets it back as the answer.
async fn echo(conditions: Conditions, service: Service, size: usize) {
    let (near, mut far) = (Home::new(1), Home::new(2));
    let link = Link::start(loopback(3), far.ticket().addresses()[0], conditions).unwrap();
    let connection = near.endpoint.connect(&far.ticket().only_at(link.address())).await.unwrap();
    let (mut asking, mut answering) = (connection.open(service).await.unwrap(), far.stream().await);
    tokio::spawn(async move {
        let question: ByteBuf = answering.receive().await.unwrap();
        answering.send(&question).await.unwrap();
        answering.finish().await;
        far.endpoint.close().await;
    });
    let question = ByteBuf::from((0..size).map(|index| (index % 251) as u8).collect::<Vec<_>>());
    assert_eq!(asking.ask(&question).await.map(|answer: ByteBuf| answer == question), Ok(true));
}

#[tokio::test]
async fn a_question_and_its_answer_each_outlast_the_services_patience() {
    let (bits_per_second, size) = (24_000, 32_000);
    assert!(8 * size / bits_per_second as usize >= Service::Trade.limits().patience.as_secs() as usize);
    echo(Conditions { bits_per_second, loss: 0.0, ..Conditions::THROTTLED }, Service::Trade, size).await;
}

#[tokio::test]
#[ignore = "it takes eight minutes"]
async fn a_message_of_1_7_megabytes_crosses_64_kilobits_and_comes_back() {
    echo(Conditions::THROTTLED, Service::Match, 1_700_000).await;
}
