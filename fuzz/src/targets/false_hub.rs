//! A hub's answers to a member who looks at its board, its market and its gifts. Each part answers one stream.

use std::sync::LazyLock;
use std::thread;

use freehold_club::Caller;
use freehold_club::board::{Board, Page};
use freehold_club::market::Answer;
use freehold_ledger::{Id, Key};
use freehold_net::{Service, Ticket};
use freehold_table::Time;

use crate::input::{decode_all, encode, join, parts};
use crate::lobby::{listing, posting, signed_again};
use crate::loopback::{Home, Stranger, hear, say};

static MEMBER: LazyLock<Home> = LazyLock::new(Home::new);

pub(super) fn seeds() -> Vec<Vec<u8>> {
    let (hub, mut board) = (Key::from(&Stranger::secret()), Board::default());
    board.post(Caller { key: Key([1; 32]), source: [0; 32] }, posting(), Time::ZERO);
    let market =
        [Answer::Letter(None), Answer::Done, Answer::Listings(vec![listing(&hub)]), Answer::Listings(vec![])];
    let gifts = vec![(Id([1; 32]), Id([2; 32]), "booster", 2_u32, "Well played")];
    let page = encode(&board.page(hub, posting(), Time::ZERO));
    vec![join([page].into_iter().chain(market.iter().map(encode)).chain([encode(&gifts)]))]
}

pub(super) fn run(input: &[u8]) -> Option<()> {
    // What the member's own reader would refuse is refused here, which saves a handshake.
    if let [page, ref market @ .., _gifts] = parts(input)[..] {
        decode_all::<Page>(&[page]).and(decode_all::<Answer>(market))?;
    }
    let (node, mut hub) = (&MEMBER.node, Stranger::new());
    let ticket = hub.endpoint.ticket();
    let visit = |at: &str| {
        let board = node.club().board().board_at(Some(at));
        drop((node.club().market().matches_at(Some(at)), node.club().gifts().collect_from(at)));
        board.ok()
    };
    let board = thread::scope(|scope| {
        let (key, mut answers, hang_up) = (Key(ticket.key().0), parts(input).into_iter(), hub.hang_up());
        scope.spawn(move || {
            while let Some(mut stream) = hub.next_call() {
                if [Service::Board, Service::Market, Service::Gifts].contains(&stream.service()) {
                    hear(&mut stream).and(answers.next()).and_then(|it| say(&mut stream, &signed(it, &key)));
                }
            }
        });
        let board = visit(&ticket.to_string());
        hang_up();
        board
    })?;

    let events = board.events.iter().filter_map(|event| event.ticket.as_ref());
    for listed in board.tables.iter().map(|table| &table.ticket).chain(events) {
        let listed: Ticket = listed.parse().unwrap();
        assert!(listed.addresses().iter().all(|it| ticket.addresses().contains(it)), "a new address");
    }
    assert!(node.wallet().my_trades().unwrap().is_empty(), "no letter was a true offer");
    Some(())
}

fn signed(answer: &[u8], hub: &Key) -> Vec<u8> {
    match postcard::from_bytes(answer) {
        Ok(Answer::Listings(all)) => {
            encode(&Answer::Listings(all.into_iter().map(|it| signed_again(it, hub)).collect()))
        }
        _ => answer.to_vec(),
    }
}
