use std::sync::Arc;

use parking_lot::Mutex;
use serde_bytes::ByteBuf;
use tokio::time::Instant;

use super::*;
use crate::Progress;
use crate::stream::pace::Deadline;

/// Both ends of a new stream, the opener's first.
async fn both_ends(connection: &Connection, called: &mut Home, service: Service) -> (Stream, Stream) {
    (connection.open(service).await.unwrap(), called.stream().await)
}

async fn pass(from: &mut Stream, to: &mut Stream, size: usize) -> Result<usize, Error> {
    let message = ByteBuf::from(vec![7; size]);
    let (_, heard) = tokio::try_join!(from.send(&message), to.receive::<ByteBuf>())?;
    Ok(heard.len())
}

#[tokio::test]
async fn a_dealers_largest_message_passes_between_seats_while_strangers_hold_all_memory() {
    const LARGEST: usize = (64 << 20) + 2048;
    let (guest, mut host) = (Home::new(1), Home::new(2));
    let (mut near, mut far) = both_ends(&guest.connect(&host).await, &mut host, Service::Match).await;
    assert_eq!(pass(&mut near, &mut far, 17 << 20).await, Err(Error::TooLarge));
    let mut strangers = far.connection().reserve();
    strangers.raise_to(48 << 20).unwrap();
    near.size_limit().raise();
    far.size_limit().raise();
    assert_eq!(pass(&mut near, &mut far, LARGEST).await, Ok(LARGEST));
    assert_eq!(pass(&mut far, &mut near, 1 << 20).await, Ok(1 << 20));
}

#[tokio::test]
async fn only_its_owner_raises_a_streams_limit_and_only_for_a_match_on_version_2() {
    let (stranger, mut host) = (Home::new(1), Home::new(2));
    let old = Home::speaking(3, 1..=1).connect(&host).await;
    let new = stranger.connect(&host).await;
    for (connection, service) in [(&old, Service::Match), (&new, Service::Sync)] {
        let (_near, far) = both_ends(connection, &mut host, service).await;
        far.size_limit().raise();
        assert_eq!((far.max_message_bytes(), far.size_limit().receiving()), (16 << 20, 16 << 20));
    }
    let (mut near, mut far) = both_ends(&new, &mut host, Service::Match).await;
    near.size_limit().raise();
    far.size_limit().raise_sending();
    assert_eq!(pass(&mut far, &mut near, 17 << 20).await, Ok(17 << 20));
    assert_eq!(pass(&mut near, &mut far, 17 << 20).await, Err(Error::TooLarge));
    assert_eq!(soon(new.closed()).await, Error::TooLarge);
}

#[tokio::test]
async fn a_match_message_waits_for_memory_in_both_directions() {
    let (spectator, mut host) = (Home::new(1), Home::new(2));
    let (mut near, mut far) = both_ends(&spectator.connect(&host).await, &mut host, Service::Match).await;
    let at_host = far.connection().clone();
    for _ in 0..2 {
        let mut others = at_host.reserve();
        others.raise_to(48 << 20).unwrap();
        {
            let mut passing = std::pin::pin!(pass(&mut near, &mut far, 100 << 10));
            assert!(tokio::time::timeout(Duration::from_millis(200), &mut passing).await.is_err());
            drop(others);
            assert_eq!(soon(passing).await, Ok(100 << 10));
        }
        std::mem::swap(&mut near, &mut far);
    }
}

#[tokio::test]
async fn long_messages_report_their_progress_at_both_ends() {
    let (caller, mut called) = (Home::new(1), Home::new(2));
    let (mut near, mut far) = both_ends(&caller.connect(&called).await, &mut called, Service::Sync).await;
    let reports: [Arc<Mutex<Vec<Progress>>>; 2] = Default::default();
    let [sent, received] = reports.clone();
    near.on_sending_progress(move |progress| sent.lock().push(progress));
    far.on_receiving_progress(move |progress| received.lock().push(progress));
    for size in [100, 4 << 20, 100] {
        pass(&mut near, &mut far, size).await.unwrap();
    }
    for reports in reports.iter().map(|reports| reports.lock()) {
        let total = (4 << 20) + 4;
        assert!((3..=101).contains(&reports.len()) && reports.is_sorted_by(|one, next| one.done < next.done));
        assert_eq!(reports.last(), Some(&Progress { done: total, total }));
    }
}

#[tokio::test]
async fn unread_pictures_hold_up_no_move_and_give_their_memory_back() {
    let (guest, mut host) = (Home::new(1), Home::new(2));
    let connection = guest.connect(&host).await;
    let (mut near, mut far) = both_ends(&connection, &mut host, Service::Match).await;
    let (mut unread, mut sending) = (Vec::new(), tokio::task::JoinSet::new());
    for _ in 0..12 {
        let (asker, mut giver) = both_ends(&connection, &mut host, Service::Pictures).await;
        unread.push(asker);
        sending.spawn(async move { giver.send(&ByteBuf::from(vec![0; 1 << 20])).await });
    }
    for _ in 0..5 {
        assert_eq!(soon(pass(&mut far, &mut near, 1 << 20)).await, Ok(1 << 20));
    }
    assert_eq!(unread[0].receive::<ByteBuf>().await.map(|picture| picture.len()), Ok(1 << 20));
    drop(unread);
    sending.join_all().await;
    until(|| [&connection, far.connection()].iter().all(|end| end.reserve().raise_to(48 << 20).is_ok()))
        .await;
}

/// How many seconds a transfer lasts, of an hour, if `bytes_in` says what comes in each second.
fn lasts(bytes_in: impl Fn(u64) -> usize) -> u64 {
    let start = Instant::now();
    let mut deadline = Deadline::new(start, Service::Match.limits().patience);
    let alive = (1..=3600).take_while(|second| {
        let now = start + Duration::from_secs(*second);
        let in_time = now <= deadline.at();
        deadline.credit(now, bytes_in(*second));
        in_time
    });
    alive.count() as u64
}

#[test]
fn a_transfer_lasts_while_it_keeps_moving() {
    assert_eq!(lasts(|_| 8000), 3600);
    assert_eq!(lasts(|second| if second % 100 == 0 { 100_000 } else { 0 }), 3600);
    assert_eq!(lasts(|_| 0), 120);
    assert_eq!(lasts(|_| 500), 239);
    assert_eq!(lasts(|second| if second == 1 { 15 << 20 } else { 1 }), 121);
}
