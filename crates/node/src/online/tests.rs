//! Nodes on loopback, and what a stranger can do to one.

use std::sync::atomic::Ordering;

use freehold_net::Endpoint;
use serde::Serialize;
use serde_bytes::ByteBuf;
use tempfile::TempDir;

use super::wire::Turn;
use super::*;
use crate::Node;
use crate::tests::eventually;

pub(super) struct Player {
    pub(super) node: Node,
    pub(super) key: String,
    pub(super) ticket: String,
    pub(super) cards: Vec<String>,
    _folder: TempDir,
}

impl Player {
    pub(super) fn new(name: &str, packs: u32) -> Self {
        let folder = TempDir::new().unwrap();
        let node = Node::create(folder.path(), name, "a passphrase for a test").unwrap();
        let opened = node.issuer().open_own_packs("Five Elements", None, packs).unwrap();
        let cards = opened.into_iter().flat_map(|pack| pack.cards).map(|drawn| drawn.card.id).collect();
        let ticket = node.peers().presence().listen(([127, 0, 0, 1], 0).into()).unwrap().to_string();
        Self { key: node.peers().book.own_key().to_string(), node, ticket, cards, _folder: folder }
    }

    fn ask<A: serde::de::DeserializeOwned>(
        &self,
        other: &Self,
        service: Service,
        question: &impl Serialize,
    ) -> Result<A> {
        Ok(RUNTIME.block_on(self.open_stream(other, service)?.ask(question))?)
    }

    pub(super) fn open_stream(&self, other: &Self, service: Service) -> Result<freehold_net::Stream> {
        let (endpoint, ticket) = (self.node.peers().switchboard().endpoint(), other.ticket.parse()?);
        Ok(RUNTIME.block_on(async { endpoint.connect(&ticket).await?.open(service).await })?)
    }
}

#[test]
fn garbage_in_a_sync_or_a_request_is_refused_and_changes_nothing() {
    let (stranger, home) = (Player::new("Stranger", 0), Player::new("Home", 1));
    let generation = || home.node.home().store().read(|view| view.generation()).unwrap();
    let before = generation();
    for garbage in [vec![], vec![1; 100], vec![0xff; 100_000]].map(ByteBuf::from) {
        assert!(stranger.ask::<Turn>(&home, Service::Booster, &garbage).unwrap().is_err());
        assert!(stranger.ask::<Turn>(&home, Service::Sync, &Turn::Ok(garbage)).unwrap().is_err());
    }
    assert_eq!(generation(), before);
    assert!(stranger.node.peers().syncs().connect(&home.ticket).unwrap().received > 0);
}

#[test]
fn an_oversized_request_does_not_wait_in_the_queue() {
    let (stranger, home) = (Player::new("Stranger", 0), Player::new("Home", 0));
    stranger.node.peers().talk().say(Some(home.ticket.clone()), "hi").unwrap();
    let connection =
        home.node.peers().switchboard().endpoint().connection(stranger.node.peers().book.own_key()).unwrap();
    let gate = Arc::new(std::sync::Barrier::new(3));
    for (connection, gate) in [(connection.clone(), gate.clone()), (connection, gate.clone())] {
        RUNTIME.spawn(async move { connection.work(move || [gate.wait(), gate.wait()]).await });
    }
    gate.wait();
    let answer = stranger.ask::<Turn>(&home, Service::Booster, &ByteBuf::from(vec![0; 1 << 20]));
    gate.wait();
    assert!(answer.unwrap().unwrap_err().contains("too large"));
}

#[test]
fn one_address_cannot_take_every_place_for_an_invitation() {
    let home = Player::new("Home", 0);
    let invite = |key: u8, host: u8| {
        RUNTIME.block_on(async {
            let stranger = Endpoint::new(&ed25519_dalek::SigningKey::from_bytes(&[key; 32]), drop);
            stranger.listen(([127, 0, 0, host], 0).into())?;
            let invitation = (2_u8, stranger.ticket(), "Spades", "gm", None::<String>);
            stranger
                .connect(&home.ticket.parse()?)
                .await?
                .open(Service::Talk)
                .await?
                .ask::<_, ()>(&invitation)
                .await
        })
    };
    assert_eq!([1, 2, 3, 4, 5].map(|key| invite(key, 2).is_ok()), [true, true, true, true, false]);
    invite(6, 3).unwrap();
    home.node.peers().directory().set_blocked(&home.node.peers().talk().invitations()[0].from, true).unwrap();
    eventually(|| invite(5, 2).ok());
}

#[test]
fn strangers_get_only_so_many_built_in_packs() {
    let (stranger, home) = (Player::new("Stranger", 0), Player::new("Home", 0));
    let open = |count| {
        stranger.node.peers().boosters().open_packs_from(&home.ticket, "five elements", None, count, None)
    };
    home.node.issuer().packs_for_strangers.store(198, Ordering::Relaxed);
    assert!(open(3).unwrap_err().to_string().starts_with("Only 2 of 3"));
    home.node.peers().directory().save_contact(&stranger.key, None).unwrap();
    assert_eq!(open(1).unwrap()[0].proof.issuer.key, home.node.home().issuer_key().to_string());
}

#[test]
fn an_invitation_leads_only_to_its_sender_and_is_cut_to_size() {
    let (host, guest) = (Player::new("Host", 0), Player::new("Guest", 0));
    let invite = |ticket: &str| {
        let (game, dealer) = ("Spades".repeat(100), "permutation".to_owned());
        let warning = Some("Two seats together can see cards.".to_owned());
        host.node.peers().talk().invite_to_play(
            &guest.ticket,
            &PlayInvitation { ticket: ticket.to_owned(), game, dealer, warning },
        )
    };
    assert!(invite(&guest.ticket).is_err() && guest.node.peers().talk().invitations().is_empty());
    invite(&host.ticket).and_then(|()| invite(&host.ticket)).unwrap();
    let [Invitation { id, name, play: Some(play), .. }] = &guest.node.peers().talk().invitations()[..] else {
        panic!("not one")
    };
    assert_eq!((name.as_str(), play.game.len(), &play.ticket), ("Host", 80, &host.ticket));
    guest.node.peers().answer_invitation(*id, false).unwrap();
    assert!(guest.node.peers().answer_invitation(*id, true).is_err());
}

#[test]
fn a_greeting_and_a_line_of_chat_are_read_from_their_documented_bytes() {
    let (stranger, home) = (Player::new("Stranger", 0), Player::new("Home", 0));
    let greeting = (0_u8, "Mallory", None::<String>, ByteBuf::from([7; 32]));
    let (name, ticket, _): (String, Option<String>, ByteBuf) =
        stranger.ask(&home, Service::Talk, &greeting).unwrap();
    assert_eq!((name.as_str(), ticket.as_ref()), ("Home", Some(&home.ticket)));
    let () = stranger.ask(&home, Service::Talk, &[1, 2, b'h', b'i']).unwrap();
    let lines = home.node.peers().talk().chat(Some(stranger.key.clone())).unwrap();
    assert_eq!((lines[0].name.as_str(), lines[0].text.as_str()), ("Mallory", "hi"));
}

#[test]
fn a_ticket_stays_the_same_from_one_time_online_to_the_next() {
    let Player { node, _folder, .. } = Player::new("Home", 0);
    node.peers().go_offline().unwrap();
    assert_eq!(node.peers().online_status().unwrap().ticket, None);
    let on_loopback =
        OnlineSettings { listen: "127.0.0.1:0".to_owned(), ..node.peers().online_settings().unwrap() };
    assert!(!on_loopback.local_discovery && !on_loopback.port_mapping && on_loopback.hub.is_none());
    assert!(
        node.peers()
            .set_online_settings(&OnlineSettings { hub: Some("hub".into()), ..on_loopback.clone() })
            .is_err()
    );
    assert_eq!(node.peers().set_online_settings(&on_loopback).unwrap().ticket, None);

    let first: Ticket = node.peers().go_online().unwrap().ticket.unwrap().parse().unwrap();
    node.peers().go_offline().unwrap();
    eventually(|| std::net::UdpSocket::bind(first.addresses()[0]).ok());
    assert_eq!(node.peers().presence().own_ticket().unwrap(), first);

    // Locking the home takes it offline.
    drop(node);
    eventually(|| std::net::UdpSocket::bind(first.addresses()[0]).ok());
}

#[test]
fn a_home_that_runs_a_hub_sits_in_its_lobby_until_it_is_switched_off() {
    let (host, guest) = (Player::new("Host", 0), Player::new("Guest", 0));
    let plain = OnlineSettings { listen: "127.0.0.1:0".to_owned(), ..OnlineSettings::default() };
    let hosting =
        host.node.peers().set_online_settings(&OnlineSettings { run_hub: true, ..plain.clone() }).unwrap();
    assert_eq!(hosting.ticket.as_ref(), Some(&host.ticket));
    guest.node.peers().set_online_settings(&OnlineSettings { hub: hosting.ticket, ..plain.clone() }).unwrap();
    for (one, other) in [(&host, &guest), (&guest, &host)] {
        eventually(|| {
            one.node
                .peers()
                .directory()
                .peer(other.node.peers().book.own_key())
                .ok()
                .filter(|peer| peer.in_lobby)
        });
    }
    host.node.peers().talk().say(None, "Welcome").unwrap();
    assert_eq!(eventually(|| guest.node.peers().talk().chat(None).unwrap().pop()).name, "Host");
    assert_eq!(host.node.peers().syncs().connect(&guest.key).unwrap().peer.name, "Guest");

    host.node.peers().set_online_settings(&plain).unwrap();
    let not_a_hub = freehold_net::Error::NotAHub.to_string();
    eventually(|| {
        guest.node.peers().online_status().ok().filter(|status| status.problems.contains(&not_a_hub))
    });
}

#[test]
fn a_public_address_leads_the_ticket() {
    let home = Player::new("Home", 0);
    let with = |address: &str| {
        let (listen, public_address) = ("127.0.0.1:0".to_owned(), Some(address.to_owned()));
        home.node.peers().set_online_settings(&OnlineSettings {
            listen,
            public_address,
            ..OnlineSettings::default()
        })
    };
    assert!(with("127.0.0.9").unwrap_err().to_string().contains("address and port"));
    let ticket: Ticket = with("127.0.0.9:7878").unwrap().ticket.unwrap().parse().unwrap();
    assert_eq!(ticket.addresses()[0].to_string(), "127.0.0.9:7878");
}

#[test]
fn my_own_ticket_makes_no_friend() {
    let Player { node, ticket, .. } = &Player::new("Alice", 0);
    let refusals = [
        node.peers().syncs().connect(ticket).err(),
        node.peers().directory().save_contact(ticket, None).err(),
    ];
    assert!(
        refusals
            .iter()
            .all(|error| matches!(error, Some(crate::Error::Peer(crate::error::PeerError::Myself))))
    );
    assert!(node.peers().online_status().unwrap().peers.is_empty());
}

#[test]
fn whoever_has_written_can_be_found_after_leaving() {
    let (alice, bob) = (Player::new("Alice", 0), Player::new("Bob", 0));
    bob.node.peers().talk().say(Some(alice.ticket.clone()), "Back at eight").unwrap();
    assert!(alice.node.peers().online_status().unwrap().departed.is_empty());
    bob.node.peers().go_offline().unwrap();
    let gone = eventually(|| alice.node.peers().online_status().unwrap().departed.pop());
    assert_eq!(gone.name, "Bob");
    assert_eq!(alice.node.peers().talk().chat(Some(gone.key)).unwrap()[0].text, "Back at eight");
}
