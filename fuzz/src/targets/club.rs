//! A stranger's calls to a hub's board, market and gifts. Each part is the service's byte and one call.

use std::sync::LazyLock;

use freehold_club::board::{self, Booking};
use freehold_club::market::{self, Letter};
use freehold_ledger::{Id, Key};
use freehold_net::Service;

use crate::input::{encode, join, parts};
use crate::lobby::{listing, posting, signed_again};
use crate::loopback::{Home, Stranger, converse};

static HUB: LazyLock<Home> = LazyLock::new(|| {
    let hub = Home::new();
    hub.node.peers().presence().open_hub();
    hub
});

pub(super) fn seeds() -> Vec<Vec<u8>> {
    let (hub, me) = (Key(HUB.ticket.key().0), Key::from(&Stranger::secret()));
    let booking = Booking {
        game: "Spades".into(),
        set: None,
        format: None,
        seats: Some(4),
        options: vec![("target".into(), "100".into())],
        proxies: false,
        sealed: false,
        lists: None,
        best_of: Some(1),
        clock_seconds: Some(1),
    };
    let board = [board::Call::Post(posting()), board::Call::Book(Box::new(booking)), board::Call::Look];
    let market = [
        market::Call::List { listing: Box::new(listing(&hub)), histories: vec![1].into() },
        market::Call::Browse { after: None },
        market::Call::Histories(me),
        market::Call::Send(Letter { peer: hub, trade: Id([1; 32]), bundle: vec![1].into() }),
        market::Call::Fetch { read: Some(Id([1; 32])) },
        market::Call::Unlist,
    ];
    vec![
        join(board.map(|call| encode(&(Service::Board as u8, call)))),
        join(market.map(|call| encode(&(Service::Market as u8, call)))),
        join([encode(&(Service::Gifts as u8, 0_u8)), encode(&(Service::Gifts as u8, 1_u8, Id([1; 32])))]),
    ]
}

pub(super) fn run(input: &[u8]) -> Option<()> {
    let Home { node, ticket, .. } = &*HUB;
    let calls: Vec<_> =
        parts(input).into_iter().map(|part| read_call(part, &Key(ticket.key().0))).collect::<Option<_>>()?;
    let mut stranger = Stranger::new();
    stranger.take_no_calls();
    let answered = calls
        .into_iter()
        .try_for_each(|(service, call)| converse(stranger.call(ticket, service), [call]).first().map(drop));

    // Whoever runs the club can still look at all that the stranger left behind.
    node.club().board().club_board().unwrap();
    node.club().market().market_matches().unwrap();
    assert!(node.wallet().my_trades().unwrap().is_empty(), "no letter was a true offer");
    answered
}

/// What the hub's own reader would refuse is refused here, which saves a handshake.
fn read_call(part: &[u8], hub: &Key) -> Option<(Service, Vec<u8>)> {
    let (&service, call) = part.split_first()?;
    let service =
        [Service::Board, Service::Market, Service::Gifts].into_iter().find(|it| *it as u8 == service)?;
    let call = match service {
        Service::Board => encode(&postcard::from_bytes::<board::Call>(call).ok()?),
        Service::Market => encode(&match postcard::from_bytes(call).ok()? {
            market::Call::List { listing, histories } => {
                market::Call::List { listing: Box::new(signed_again(*listing, hub)), histories }
            }
            other => other,
        }),
        _ => call.to_vec(),
    };
    Some((service, call))
}
