//! A visitor's stream to a hub that has one member. The first part is the service's byte.
//!
//! In the lobby, a message that starts with `!` is signed by the target as a name, or later as a line of chat.

use std::collections::BTreeSet;
use std::sync::{LazyLock, Mutex, mpsc};

use ed25519_dalek::Signer;
use freehold_net::{Endpoint, Event, Service, Ticket};

use crate::input::{encode, join, parts};
use crate::loopback::{RUNTIME, Stranger, converse, hear, say};
use crate::story::{key, signer};

static SIGNED_LINES: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());

static HUB: LazyLock<Ticket> = LazyLock::new(|| {
    let _runtime = RUNTIME.enter();
    let hub = Endpoint::new(&signer("hub"), drop);
    hub.listen(([127, 0, 0, 1], 0).into()).unwrap();
    hub.open_hub();

    let (changed, changes) = mpsc::channel();
    let member = Endpoint::new(&signer("member"), move |event| match event {
        Event::LobbyChat { text, .. } => assert!(SIGNED_LINES.lock().unwrap().contains(&text), "{text:?}"),
        _ => _ = changed.send(()),
    });
    member.join_hub(&hub.ticket(), "Member");
    changes.iter().find(|()| member.lobby_status().present);
    hub.ticket()
});

pub(super) fn seeds() -> Vec<Vec<u8>> {
    let to_member = encode(&(0_u8, key("member").0));
    let first_packet = encode(&[&b"\xc0\0\0\0\x01\x08to-there\0\0\x44\x9e"[..], &[0; 1182]].concat());
    vec![
        join([&[Service::Lobby as u8][..], b"!Visitor", b"!Hello", b"!Anyone for a trade?"]),
        join([vec![Service::Introduction as u8], to_member.clone()]),
        join([vec![Service::Relay as u8], to_member, first_packet]),
    ]
}

pub(super) fn run(input: &[u8]) -> Option<()> {
    let parts = parts(input);
    let services = [Service::Lobby, Service::Introduction, Service::Relay];
    let service = services.into_iter().find(|&service| parts[0] == [service as u8])?;
    let mut messages = (0..).zip(&parts[1..]).map(|(time, message)| match message {
        [b'!', text @ ..] if service == Service::Lobby => signed(time, text),
        _ => message.to_vec(),
    });
    let (first, stranger) = (messages.next()?, Stranger::new());
    let mut stream = stranger.call(&HUB, service);
    say(&mut stream, &first)?;
    hear(&mut stream)?;
    converse(stream, messages);
    Some(())
}

fn signed(time: u64, text: &[u8]) -> Vec<u8> {
    let (secret, is_chat) = (Stranger::secret(), time > 0);
    let covered =
        [b"freehold lobby 1\0", &HUB.key().0[..], &[is_chat.into()], &time.to_be_bytes(), text].concat();
    SIGNED_LINES.lock().unwrap().extend(str::from_utf8(text).ok().filter(|_| is_chat).map(String::from));
    encode(&(secret.verifying_key().to_bytes(), time, text, &secret.sign(&covered).to_bytes()[..]))
}
