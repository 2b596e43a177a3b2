//! A real node on loopback, and a stranger who sends it any bytes as messages.

use std::fmt;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU8, Ordering};

use ed25519_dalek::SigningKey;
use freehold_net::{Endpoint, Event, Service, Stream, Ticket};
use freehold_node::Node;
use freehold_node::home::ProfileChange;
use serde::de::{SeqAccess, Visitor};
use serde::ser::SerializeTuple;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use tempfile::TempDir;
use tokio::runtime::Runtime;
use tokio::sync::mpsc;

use crate::input::sample;
use crate::story;

pub(crate) static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| Runtime::new().unwrap());

/// A node that listens. Its keys are the same in every run, so that a saved input means the same again.
pub(crate) struct Home {
    pub(crate) node: Node,
    pub(crate) ticket: Ticket,
    _folder: TempDir,
}

impl Home {
    pub(crate) fn new() -> Self {
        let folder = scratch_folder();
        std::fs::write(folder.path().join("keys"), sample("crates/store/tests/data/home/keys")).unwrap();
        let node = Node::unlock(folder.path(), "sample").unwrap();
        node.home().confirm_restore().unwrap();
        node.home()
            .change_profile(&ProfileChange { name: Some("Home".into()), ..ProfileChange::default() })
            .unwrap();
        let ticket = node.peers().presence().listen(([127, 0, 0, 1], 0).into()).unwrap();
        Self { node, ticket, _folder: folder }
    }
}

/// A target's scene lasts until the process ends and is never dropped. So it is kept in a folder in memory that
/// `scripts/fuzz` clears away, or else among the build's files.
pub(crate) fn scratch_folder() -> TempDir {
    let among_the_builds = || std::env::current_exe().unwrap().with_file_name("");
    let place = std::env::var_os("FREEHOLD_SCRATCH").map_or_else(among_the_builds, Into::into);
    TempDir::with_prefix_in("home-", place).unwrap()
}

pub(crate) struct Stranger {
    pub(crate) endpoint: Endpoint,
    events: mpsc::UnboundedReceiver<Option<Event>>,
    /// `None` ends a wait for calls.
    line: mpsc::UnboundedSender<Option<Event>>,
}

impl Stranger {
    pub(crate) fn secret() -> SigningKey {
        story::signer("stranger")
    }

    /// Each comes from another loopback address than the last, so that no rate limit slows the fuzzer.
    pub(crate) fn new() -> Self {
        static COUNT: AtomicU8 = AtomicU8::new(0);
        let host = 2 + COUNT.fetch_add(1, Ordering::Relaxed) % 128;
        let (line, events) = mpsc::unbounded_channel();
        let sender = line.clone();
        let endpoint = Endpoint::new(&Self::secret(), move |event| drop(sender.send(Some(event))));
        RUNTIME.block_on(async { endpoint.listen(([127, 0, 0, host], 0).into()) }).unwrap();
        Self { endpoint, events, line }
    }

    pub(crate) fn call(&self, home: &Ticket, service: Service) -> Stream {
        RUNTIME.block_on(async { self.endpoint.connect(home).await?.open(service).await }).unwrap()
    }

    /// Each stream that is opened to it from now on ends at once, so that nothing waits for an answer.
    pub(crate) fn take_no_calls(&mut self) {
        self.events.close();
        while self.events.try_recv().is_ok() {}
    }

    pub(crate) fn next_call(&mut self) -> Option<Stream> {
        loop {
            if let Event::Stream(stream) = self.events.blocking_recv()?? {
                return Some(stream);
            }
        }
    }

    /// Gives what ends [`Self::next_call`] from another thread.
    pub(crate) fn hang_up(&self) -> impl FnOnce() + use<> {
        let line = self.line.clone();
        move || drop(line.send(None))
    }
}

impl Drop for Stranger {
    fn drop(&mut self) {
        let endpoint = self.endpoint.clone();
        RUNTIME.spawn(async move { endpoint.close().await });
    }
}

pub(crate) fn say(stream: &mut Stream, message: &[u8]) -> Option<()> {
    RUNTIME.block_on(stream.send(&Raw(message.to_vec()))).ok()
}

pub(crate) fn hear(stream: &mut Stream) -> Option<Vec<u8>> {
    RUNTIME.block_on(stream.listen()).ok().map(|Raw(message)| message)
}

/// Sends the messages and ends the stream. Gives all that comes back before the other side ends it too.
pub(crate) fn converse(
    stream: Stream,
    messages: impl IntoIterator<Item = impl Into<Vec<u8>>>,
) -> Vec<Vec<u8>> {
    let (mut sender, mut receiver) = stream.split();
    let speaking = async move {
        for message in messages {
            sender.send(&Raw(message.into())).await.ok()?;
        }
        Some(())
    };
    let listening = async {
        let mut heard = Vec::new();
        while let Ok(Raw(message)) = receiver.listen().await {
            heard.push(message);
        }
        heard
    };
    RUNTIME.block_on(async { tokio::join!(speaking, listening).1 })
}

/// A whole message, whatever it holds. In postcard a tuple of bytes is just those bytes.
struct Raw(Vec<u8>);

impl Serialize for Raw {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut tuple = serializer.serialize_tuple(self.0.len())?;
        self.0.iter().try_for_each(|byte| tuple.serialize_element(byte))?;
        tuple.end()
    }
}

impl<'de> Deserialize<'de> for Raw {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_tuple(usize::MAX, Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Raw {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("any bytes")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut bytes: A) -> Result<Self, A::Error> {
        Ok(Self(std::iter::from_fn(|| bytes.next_element::<u8>().ok()?).collect()))
    }
}
