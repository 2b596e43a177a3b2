//! Strangers who go to the limits of `docs/network.md` and `docs/ledger.md`, and past them, at a process that may
//! take only so much memory and processor time. Each stranger has a loopback address of its own choosing.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use ed25519_dalek::SigningKey;
use freehold_ledger::{Id, Profile, Record};
use freehold_net::{Connection, Endpoint, Error, Progress, Service, Stream, Ticket};
use serde::{Serialize, Serializer};
use tokio::sync::Notify;

use crate::harness::{Home, World, assert_mentions};
use crate::limits::{sized, varint};
use crate::online_harness::Running;

const MIB: usize = 1 << 20;
/// The database's cache alone may take 128 MiB, and long messages 192.
const KILOBYTES: u32 = 512 << 10;
const SERVE: &[&str] = &["serve", "--hub"];

/// Past a cap the process dies, and then no longer serves its friend.
struct Besieged {
    process: Running,
    ticket: Ticket,
    friend: Home,
}

impl Besieged {
    fn new(cpu_seconds: u32, arguments: &[&str]) -> Self {
        let (world, arguments) = (World::new(), [arguments, &["--listen", "127.0.0.1:0", "--json"]].concat());
        let (home, friend) = (world.issuer("Marsh", "").home, world.home("Friend"));
        let process = Running::start(home.capped_command(KILOBYTES, cpu_seconds, &arguments));
        Self { ticket: process.ticket().parse().unwrap(), process, friend }
    }

    /// A new key calls from 127.0.1.`address`.
    async fn call_from(&self, address: u8) -> Result<Stranger, Error> {
        static CALLS: AtomicU32 = AtomicU32::new(0);
        let secret = SigningKey::from_bytes(&Id::of(&CALLS.fetch_add(1, Ordering::Relaxed).to_be_bytes()).0);
        let endpoint = Endpoint::new(&secret, drop);
        endpoint.listen(([127, 0, 1, address], 0).into())?;
        Ok(Stranger { connection: endpoint.connect(&self.ticket).await?, secret })
    }

    #[track_caller]
    fn assert_it_still_serves(&self) {
        let pack = self.friend.json(&["booster", "open", "Marsh", "--from", &self.ticket.to_string()]);
        assert_eq!(pack["cards"].as_array().map(Vec::len), Some(5));
        self.process.show_usage(std::thread::current().name().unwrap());
    }
}

struct Stranger {
    connection: Connection,
    secret: SigningKey,
}

/// Encoded as a byte string, in one piece.
struct Bytes(Vec<u8>);

impl Serialize for Bytes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&self.0)
    }
}

/// A turn of a sync that takes so many bytes on the wire, at least 2 MiB.
fn turn_of(bytes: usize) -> Result<Bytes, ()> {
    Ok(Bytes(vec![0; bytes - 5]))
}

impl Stranger {
    /// Begins a message of 16 MiB, and keeps back its end.
    async fn leave_a_message_unfinished(&self) -> Result<Stream, Error> {
        let (mut stream, is_far) = (self.connection.open(Service::Sync).await?, Arc::new(Notify::new()));
        let (tell, message) = (is_far.clone(), turn_of(16 * MIB));
        stream.on_sending_progress(move |Progress { done, .. }| {
            if done >= 15 * MIB {
                tell.notify_one();
            }
        });
        tokio::select! {
            biased;
            () = is_far.notified() => {}
            outcome = stream.send(&message) => panic!("it was not kept back: {:?}", outcome?),
        }
        Ok(stream)
    }

    /// Syncs one picture of 1 MiB after another. Gives how many were answered, and why the next was not.
    /// A home wants a picture that is the icon in its peer's profile.
    async fn pour(&self, is_wanted: bool) -> (u32, String) {
        let mut stream = self.connection.open(Service::Sync).await.unwrap();
        for revision in 0_u32.. {
            let mut picture = [&self.secret.to_bytes()[..], &revision.to_be_bytes()].concat();
            picture.resize(MIB, 0);
            let icon = is_wanted.then(|| Id::of(&picture));
            let profile = Profile { time: 0, revision, name: "Stranger".into(), icon, address: None };
            let profile = Record::sign(&self.secret, profile).unwrap();
            // As in docs/formats/records.md: no interest, at first the word that we have nothing, two entries, and more.
            let answers: &[u8] = if revision == 0 { &[1, 2, 0] } else { &[0] };
            let entries = [varint(2), vec![0], sized(profile.bytes()), vec![1], sized(&picture)].concat();
            let turn = Ok::<_, ()>(Bytes([&[1, 0], answers, &entries, &[1]].concat()));
            if let Err(why) = stream.ask::<_, Result<Vec<u8>, String>>(&turn).await.unwrap() {
                return (revision, why);
            }
            assert!(revision < 100, "it takes all that it is sent");
        }
        unreachable!()
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn the_longest_message_is_read_and_one_byte_more_ends_the_connection() {
    let home = Besieged::new(60, &["match", "host", "veiled-duel", "--dealer", "elgamal"]);
    let Stranger { connection, .. } = home.call_from(1).await.unwrap();
    let mut sync = connection.open(Service::Sync).await.unwrap();
    let answer: Result<Vec<u8>, String> = sync.ask(&turn_of(16 * MIB)).await.unwrap();
    assert_mentions(&answer.unwrap_err(), "made no sense");

    let mut table = connection.open(Service::Match).await.unwrap();
    table.size_limit().raise();
    assert_eq!(table.send(&turn_of(16 * MIB + 1)).await, Err(Error::TooLarge));
    assert_eq!(connection.closed().await, Error::TooLarge);
    home.assert_it_still_serves();
}

#[tokio::test(flavor = "multi_thread")]
async fn one_address_is_held_to_its_connections_its_memory_and_its_rate() {
    let (home, mut strangers, mut held) = (Besieged::new(60, SERVE), Vec::new(), Vec::new());
    for _ in 0..64 {
        strangers.push(home.call_from(1).await.unwrap());
    }
    assert_eq!(home.call_from(1).await.err(), Some(Error::Busy));
    for stranger in &strangers[..3] {
        held.push(stranger.leave_a_message_unfinished().await.unwrap());
    }
    assert_eq!(strangers[3].leave_a_message_unfinished().await.err(), Some(Error::Busy));

    let (talker, mut lines) = (&strangers[4].connection, 0);
    let say = async || talker.open(Service::Talk).await?.ask::<_, ()>(&(1_u8, "Hello")).await;
    while say().await.is_ok() {
        lines += 1;
    }
    // Of the burst of 60, a line takes one for its stream and one for its message.
    assert!(lines >= 30, "{lines}");
    assert_eq!(talker.closed().await, Error::TooFast);
    home.assert_it_still_serves();
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "it sends 200 MiB"]
async fn all_addresses_together_are_held_to_their_memory() {
    let (home, mut held) = (Besieged::new(120, SERVE), Vec::new());
    for address in (1..=4).flat_map(|address| [address; 3]) {
        held.push(home.call_from(address).await.unwrap().leave_a_message_unfinished().await.unwrap());
    }
    let one_more = home.call_from(5).await.unwrap();
    let (first, second) =
        (one_more.leave_a_message_unfinished().await, one_more.leave_a_message_unfinished().await);
    assert_eq!(first.as_ref().err().or(second.as_ref().err()), Some(&Error::Busy));
    home.assert_it_still_serves();
}

#[tokio::test(flavor = "multi_thread")]
async fn a_stranger_fills_its_day_s_quota_and_no_more() {
    let home = Besieged::new(60, SERVE);
    let stranger = home.call_from(1).await.unwrap();
    for taken in [64, 0] {
        let (answered, why) = stranger.pour(true).await;
        assert_mentions(&why, "as much from you as it will today");
        assert_eq!(answered, taken);
    }
    home.assert_it_still_serves();
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "it sends 570 MiB"]
async fn all_strangers_together_fill_their_quota_and_what_is_not_kept_ends_a_sync() {
    let home = Besieged::new(300, SERVE);
    let (answered, why) = home.call_from(1).await.unwrap().pour(false).await;
    assert_mentions(&why, "made no sense");
    assert!((56..=64).contains(&answered), "{answered}");

    let mut taken = Vec::new();
    for address in 1..=9 {
        let (answered, why) = home.call_from(address).await.unwrap().pour(true).await;
        assert_mentions(&why, "as much from you as it will today");
        taken.push(answered);
    }
    assert_eq!(taken, [64, 64, 64, 64, 64, 64, 64, 64, 0]);
    home.assert_it_still_serves();
}
