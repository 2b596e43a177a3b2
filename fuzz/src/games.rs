//! The beginnings of honest matches, under keys that the targets hold.

#[path = "../../crates/engine/src/tests/designs.rs"]
mod designs;

use std::sync::LazyLock;

use ed25519_dalek::SigningKey;
use freehold_dealer::{Kind, Secret};
use freehold_engine::{Bot, Clause, Design, Match, Ruleset, Seat, Signer, Terms};
use freehold_formats::SetFolder;
use rand::SeedableRng;
use rand_chacha::ChaCha20Rng;

use crate::input::{identity, repository, samples};

const MOVES: usize = 12;

pub(crate) static OPENINGS: LazyLock<[Opening; 8]> = LazyLock::new(|| {
    [
        ("veiled-duel", Kind::Elgamal, 1),
        ("veiled-duel", Kind::Plain, 1),
        ("five-elements", Kind::Plain, 1),
        ("hearsay", Kind::Plain, 1),
        ("mau-mau", Kind::Plain, 1),
        ("spades", Kind::Plain, 1),
        ("tarokk", Kind::Plain, 1),
        ("five-elements", Kind::Plain, 3),
    ]
    .map(|(game, dealer, best_of)| Opening::play(game, dealer, best_of))
});

pub(crate) struct Opening {
    pub(crate) rules: Ruleset,
    pub(crate) terms: Terms,
    pub(crate) packets: Vec<Vec<u8>>,
    pub(crate) replay: Vec<u8>,
}

pub(crate) fn seat_key(seat: Seat) -> SigningKey {
    identity(seat + 1)
}

pub(crate) fn rules_of(game: &str) -> Ruleset {
    let files = samples(&format!("rules/{game}")).into_iter();
    Ruleset::from_files(files.filter_map(|(name, bytes)| Some((name, bytes.try_into().ok()?))).collect())
        .unwrap()
}

pub(crate) fn designs_of(game: &str) -> Vec<freehold_engine::Design> {
    SetFolder::read(&repository(&format!("rules/{game}")))
        .map(|set| designs::designs(set.cards))
        .unwrap_or_default()
}

/// A built-in game, and terms for its fewest seats.
pub(crate) fn propose(game: &str, dealer: Kind) -> (Ruleset, Terms) {
    let (rules, set) = (rules_of(game), designs_of(game));
    let seats = rules.manifest().seats[0];
    let lineup = rules.random_lineup(&set, seats, 1).unwrap();
    let signer = |seat| Signer { key: seat_key(seat).verifying_key().to_bytes(), nonce: [seat; 32] };
    let signers = (0..seats).map(signer).collect();
    let terms = Terms {
        ruleset: rules.hash(),
        dealer,
        edition: freehold_engine::Edition::First,
        lineup,
        signers,
        evidence: [0; 32],
    };
    (rules, terms)
}

impl Opening {
    fn play(game: &str, dealer: Kind, best_of: u8) -> Self {
        let (rules, mut terms) = propose(game, dealer);
        if best_of > 1 {
            terms.lineup.clauses.insert(Clause::Series(best_of));
        }
        let mut rng = ChaCha20Rng::seed_from_u64(1);
        let sit = |seat| {
            let secret = Secret::generate(dealer, &mut rng);
            Match::seated(&rules, terms.clone(), seat_key(seat), &secret, &[]).unwrap()
        };
        let mut seats: Vec<_> = (0..terms.signers.len() as Seat).map(sit).collect();
        deliver(&mut seats);
        if best_of > 1 {
            give_up_the_first_game(&mut seats);
        }
        for _ in 0..MOVES {
            if let Some((position, seat)) = seats.iter_mut().find_map(|seat| Some((seat.position()?, seat))) {
                seat.act(&position.choose(Bot::Hinted, &mut rng).unwrap()).unwrap();
                deliver(&mut seats);
            }
        }
        let packets = seats[0].messages_since(0);
        seats[0].concede();
        Self { rules, terms, packets, replay: seats[0].replay() }
    }
}

fn give_up_the_first_game(seats: &mut [Match]) {
    seats[0].resign(1);
    deliver(seats);
    for seat in &mut *seats {
        seat.choose_deck(2, &seat.sideboarding().unwrap().main).unwrap();
    }
    deliver(seats);
}

fn deliver(seats: &mut [Match]) {
    loop {
        let packets: Vec<_> = seats.iter_mut().flat_map(|seat| seat.drain().send).collect();
        if packets.is_empty() {
            return;
        }
        for packet in &packets {
            seats.iter_mut().for_each(|seat| _ = seat.receive(packet).unwrap());
        }
    }
}
