use std::net::UdpSocket;

use super::*;
use crate::Route;
use crate::arrivals::Arrivals;
use crate::connection::Origin;
use crate::hub::wire::{Errand, News, Purpose, Signed};

const HUB: u8 = 100;

fn hub() -> Home {
    let hub = Home::new(HUB);
    hub.endpoint.open_hub();
    hub
}

async fn member(number: u8, hub: &Home) -> Home {
    let home = Home::new(number);
    home.endpoint.join_hub(&hub.ticket(), &format!("Player {number}"));
    until(|| home.endpoint.lobby_status().present).await;
    home
}

async fn relay(from: &Home, hub: &Home, to: u8) -> Result<Connection, Error> {
    let origin = Origin { route: Route::Relayed, address: loopback(to), dialled: None };
    from.endpoint.call_by_relay(&from.connect(hub).await, &Ticket::new(key(to), []), origin).await
}

async fn next_line(home: &mut Home) -> (PeerKey, String) {
    home.next(|event| if let Event::LobbyChat { from, text, .. } = event { Some((from, text)) } else { None })
        .await
}

#[tokio::test]
async fn members_see_and_hear_each_other_come_and_go() {
    let hub = hub();
    let (mut first, second) = (member(1, &hub).await, member(2, &hub).await);
    assert_eq!(second.endpoint.lobby_members(), [(key(1), "Player 1".to_owned())].into());
    second.endpoint.say_in_lobby("Anyone for Spades?").unwrap();
    assert_eq!(next_line(&mut first).await, (key(2), "Anyone for Spades?".to_owned()));
    second.endpoint.leave_hub();
    until(|| first.endpoint.lobby_members().is_empty()).await;
}

#[tokio::test]
async fn a_member_who_moves_is_found_by_key_through_an_old_ticket() {
    let (hub, caller) = (hub(), Home::new(1));
    let before = member(2, &hub).await;
    let old_ticket = before.ticket();
    before.endpoint.close().await;
    let mut after = member(2, &hub).await;
    let connection = caller.endpoint.connect(&old_ticket).await.unwrap();
    assert_eq!(connection.route(), Route::Punched);
    after.hears(&connection, 1).await;
    assert_eq!(after.endpoint.connection(key(1)).unwrap().route(), Route::Punched);
}

#[tokio::test]
async fn a_member_who_called_the_hub_before_it_listened_needs_no_relay() {
    let (hub, caller, late) = (hub(), Home::new(1), Endpoint::new(&secret(2), drop));
    late.connect(&hub.ticket()).await.unwrap();
    late.listen(loopback(2)).unwrap();
    late.join_hub(&hub.ticket(), "Late");
    until(|| late.lobby_status().present).await;
    let connection = caller.endpoint.connect(&Ticket::new(key(2), []).via(&hub.ticket())).await.unwrap();
    assert_eq!(connection.route(), Route::Punched);
}

#[tokio::test]
async fn a_hub_introduces_nobody_whose_address_it_has_not_seen() {
    let (outer, stranger) = (hub(), Home::new(1));
    let inner = member(2, &outer).await;
    inner.endpoint.open_hub();
    let _called = member(3, &inner).await;
    let mut stream = relay(&stranger, &outer, 2).await.unwrap().open(Service::Introduction).await.unwrap();
    assert_eq!(stream.ask::<_, ()>(&Errand::To(key(3))).await, Err(Error::NotOffered));
}

#[tokio::test]
async fn members_come_back_to_a_restarted_hub() {
    let old = hub();
    let (home, address) = (member(1, &old).await, old.ticket().addresses()[0]);
    old.endpoint.close().await;
    until(|| home.endpoint.lobby_status().problem.is_some()).await;
    let new = hub();
    until(|| new.endpoint.listen(address).is_ok()).await;
    until(|| home.endpoint.lobby_status().present).await;
}

#[tokio::test]
async fn the_relay_carries_a_whole_connection_and_its_end() {
    let (hub, caller) = (hub(), Home::new(1));
    let mut called = member(2, &hub).await;
    let connection = relay(&caller, &hub, 2).await.unwrap();
    called.hears(&connection, 2 << 20).await;
    let far_end = called.endpoint.connection(key(1)).unwrap();
    assert_eq!(far_end.route(), Route::Relayed);
    caller.endpoint.close().await;
    soon(far_end.closed()).await;
}

#[tokio::test]
async fn a_relayed_connection_has_the_version_of_its_ends_whatever_the_hubs() {
    let hub = Home::speaking(HUB, 1..=1);
    hub.endpoint.open_hub();
    let _called = member(2, &hub).await;
    let connection = relay(&Home::new(1), &hub, 2).await.unwrap();
    assert_eq!((connection.version(), connection.offers(Service::Pictures)), (2, true));
    assert_eq!(relay(&Home::speaking(3, 1..=1), &hub, 2).await.unwrap().version(), 1);
}

#[tokio::test]
async fn a_home_that_is_no_hub_says_so() {
    let (plain, caller) = (Home::new(HUB), Home::new(1));
    assert_eq!(relay(&caller, &plain, 2).await.err(), Some(Error::NotAHub));
    caller.endpoint.join_hub(&plain.ticket(), "Player");
    until(|| caller.endpoint.lobby_status().problem == Some(Error::NotAHub)).await;
}

#[tokio::test]
async fn a_stranger_cannot_make_anyone_send_to_a_third_address() {
    let (hub, stranger, bystander) = (hub(), Home::new(1), Home::new(3));
    let member = member(2, &hub).await;
    let third = UdpSocket::bind(loopback(4)).unwrap();
    third.set_nonblocking(true).unwrap();
    let forged = Errand::From { key: key(1), address: third.local_addr().unwrap() };
    for home in [&hub, &member] {
        for service in [Service::Introduction, Service::Relay] {
            let mut stream = stranger.connect(home).await.open(service).await.unwrap();
            assert_eq!(stream.ask::<_, ()>(&forged).await, Err(Error::NotOffered));
        }
    }
    assert!(third.recv(&mut [0; 16]).is_err());
    // Being connected to the hub, to sync with it for example, is no consent to calls.
    bystander.connect(&hub).await;
    assert_eq!(relay(&stranger, &hub, 3).await.err(), Some(Error::NotAtHub));
}

#[test]
fn a_hub_cannot_point_into_a_network_more_private_than_its_own() {
    let believed =
        |hub: &str, player: &str| crate::socket::may_point_at(hub.parse().unwrap(), player.parse().unwrap());
    for player in
        ["127.0.0.1:1", "10.0.0.1:1", "169.254.0.1:1", "[::ffff:10.0.0.1]:1", "[fd00::1]:1", "224.0.0.1:1"]
    {
        assert!(!believed("192.0.2.1:1", player), "{player}");
    }
    assert!(believed("192.0.2.1:1", "198.51.100.1:1") && believed("10.0.0.1:1", "10.0.0.2:1"));
    assert!(!believed("10.0.0.1:1", "127.0.0.1:1"));
}

#[tokio::test]
async fn one_address_cannot_take_all_of_a_members_calls() {
    let (hub, pest, friend) = (hub(), Home::new(1), Home::new(3));
    let mut called = member(2, &hub).await;
    for _ in 0..8 {
        relay(&pest, &hub, 2).await.unwrap();
    }
    for _ in 0..100 {
        assert_eq!(relay(&pest, &hub, 2).await.err(), Some(Error::Busy));
    }
    called.hears(&relay(&friend, &hub, 2).await.unwrap(), 1).await;
}

#[tokio::test]
async fn a_blocked_key_is_neither_introduced_nor_heard() {
    let hub = hub();
    let (mut pest, mut home, friend) = (member(1, &hub).await, member(2, &hub).await, member(3, &hub).await);
    home.endpoint.set_blocked([key(1)].into());
    let by_key = Ticket::new(key(2), []).via(&hub.ticket());
    assert_eq!(pest.endpoint.connect(&by_key).await.err(), Some(Error::Unwelcome));
    pest.endpoint.say_in_lobby("spam").unwrap();
    next_line(&mut pest).await;
    friend.endpoint.say_in_lobby("hello").unwrap();
    assert_eq!(next_line(&mut home).await.0, key(3));
}

#[tokio::test]
async fn the_hub_drops_a_member_who_floods_or_speaks_for_another() {
    let hub = hub();
    let signed = |number, purpose| Signed::new(&secret(number), key(HUB), purpose, "words");
    for (author, breach) in [(1, Error::TooFast), (2, Error::Malformed)] {
        let connection = Home::new(1).connect(&hub).await;
        let mut stream = connection.open(Service::Lobby).await.unwrap();
        stream.send(&signed(1, Purpose::Name)).await.unwrap();
        for _ in 0..100 {
            let _ = stream.send(&signed(author, Purpose::Chat)).await;
        }
        assert_eq!(soon(connection.closed()).await, breach);
    }
}

#[tokio::test]
async fn a_lying_hub_can_forge_no_name_no_line_and_no_player() {
    let (liar, mut home) = (Identity::new(&secret(HUB), VERSIONS), Home::new(1));
    let socket = quinn::Endpoint::server(liar.server_config(), loopback(HUB)).unwrap();
    home.endpoint.join_hub(&Ticket::new(key(HUB), socket.local_addr()), "Player");
    let origin = |route| Origin { route, address: loopback(1), dialled: None };
    let handshake = Handshake::answer(&liar, socket.accept().await.unwrap()).await.unwrap();
    let connection = Connection::new(handshake, key(1), origin(Route::Direct), Default::default());
    let mut arrivals = Arrivals::new(connection);
    let mut stream = arrivals.next().await.unwrap();
    let _: Signed = stream.receive().await.unwrap();

    let signed = |number, hub, purpose, text| Signed::new(&secret(number), key(hub), purpose, text);
    let altered = |mut words: Signed| {
        words.text.push('!');
        words
    };
    let name = signed(2, HUB, Purpose::Name, "Honest");
    let once = signed(2, HUB, Purpose::Chat, "once");
    let news = vec![
        News::Arrived(name),
        News::Arrived(altered(signed(3, HUB, Purpose::Name, "Renamed"))),
        News::Said(once.clone()),
        News::Said(once),
        News::Said(altered(signed(2, HUB, Purpose::Chat, "altered"))),
        News::Said(signed(2, HUB + 1, Purpose::Chat, "said at another hub")),
        News::Said(signed(2, HUB, Purpose::Name, "a name, not a line")),
        News::Said(signed(2, HUB, Purpose::Chat, "last")),
    ];
    stream.send(&news).await.unwrap();
    assert_eq!([next_line(&mut home).await.1, next_line(&mut home).await.1], ["once", "last"]);
    assert_eq!(home.endpoint.lobby_members(), [(key(2), "Honest".to_owned())].into());

    let (to_hub, wanted) = (home.endpoint.connection(key(HUB)).unwrap(), Ticket::new(key(2), []));
    let posing = async {
        let mut tunnel = arrivals.next().await.unwrap();
        let _: Errand = tunnel.receive().await.unwrap();
        tunnel.send(&()).await.unwrap();
        let inside = crate::hub::tunnel::open(tunnel, Some(liar.server_config()));
        inside.accept().await.unwrap().await.is_ok()
    };
    let (call, answered) =
        tokio::join!(home.endpoint.call_by_relay(&to_hub, &wanted, origin(Route::Relayed)), posing);
    assert_eq!((call.err(), answered), (Some(Error::WrongKey), false));
}

#[test]
fn the_wire_format_is_frozen() {
    fn encoded(message: &impl serde::Serialize) -> String {
        hex::encode(postcard::to_stdvec(message).unwrap())
    }
    let (sevens, address) = (PeerKey([7; 32]), "192.0.2.7:4000".parse().unwrap());
    assert_eq!(encoded(&Errand::To(sevens)), format!("00{sevens}"));
    assert_eq!(encoded(&Errand::From { key: sevens, address }), format!("01{sevens}00c0000207a01f"));
    assert_eq!(encoded(&News::Left(sevens)), format!("01{sevens}"));

    let covered = [b"freehold lobby 1\0", &key(HUB).0[..], &[1], &5_u64.to_be_bytes(), b"hi"].concat();
    let signature = ed25519_dalek::Signer::sign(&secret(1), &covered).to_bytes();
    let said = [&[2][..], &key(1).0, &[5, 2], b"hi", &[64], &signature].concat();
    let line = postcard::from_bytes(&said);
    assert!(matches!(line, Ok(News::Said(line)) if line.is_genuine(key(HUB), Purpose::Chat)));
}
