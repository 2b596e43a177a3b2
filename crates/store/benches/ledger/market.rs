//! A made-up market that produces signed trades.

use ed25519_dalek::SigningKey;
use freehold_ledger::*;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub(crate) const PACK_SIZE: u32 = 15;

pub(crate) struct Market {
    rng: ChaCha8Rng,
    pub(crate) issuer: SigningKey,
    players: Vec<SigningKey>,
    draws: DrawSecret,
    set: Set,
    pub(crate) published: Verified,
    serials: u32,
    pub(crate) cards: Vec<Held>,
    time: u64,
}

#[derive(Clone, Copy)]
pub(crate) struct Held {
    pub(crate) card: CardId,
    holder: usize,
    source: Id,
}

impl Market {
    pub(crate) fn new(players: Vec<SigningKey>) -> Self {
        let (issuer, draws) = (SigningKey::from_bytes(&[1; 32]), DrawSecret::from_seed(&[2; 32]));
        let design = |n: u32| Design {
            id: n.to_string(),
            name: format!("Card {n}"),
            rarity: "common".into(),
            ..Design::default()
        };
        let slots = vec![Slot { count: PACK_SIZE, weights: [("common".into(), 1)].into() }];
        let set = Set {
            time: 0,
            uuid: uuid::Uuid::nil(),
            revision: 1,
            name: "Market".into(),
            edition: String::new(),
            look: String::new(),
            game: None,
            ruleset: None,
            draw_key: draws.key(),
            designs: (0..100).map(design).collect(),
            packs: vec![Pack { name: "booster".into(), contents: Contents::Booster(slots), print_run: None }],
            terms: Conditions::default(),
        };
        let published = Record::sign(&issuer, set.clone()).unwrap();
        let rng = ChaCha8Rng::seed_from_u64(1);
        Self {
            rng,
            issuer,
            players,
            draws,
            set,
            published,
            serials: 0,
            cards: Vec::new(),
            time: 1_700_000_000,
        }
    }

    pub(crate) fn open_pack(&mut self, holder: usize) -> Verified {
        let number = self.cards.len() as u32 / PACK_SIZE + 1;
        let request = Request {
            time: self.tick(),
            set: self.published.id(),
            pack: "booster".into(),
            nonce: self.rng.random(),
        };
        let request = Record::sign(&self.players[holder], request).unwrap();
        let mint = Mint::answering(&request, &self.set, &self.draws, number, |_| {
            self.serials += 1;
            Ok::<_, Refusal>(self.serials)
        });
        let source = request.id();
        self.cards.extend((0..PACK_SIZE).map(|place| Held {
            card: CardId::in_pack(&source, place),
            holder,
            source,
        }));
        Record::sign(&self.issuer, mint.unwrap()).unwrap()
    }

    /// Two cards picked from all that there are change hands.
    pub(crate) fn swap(&mut self) -> [Verified; 2] {
        loop {
            let [one, other] = [(); 2].map(|()| self.rng.random_range(0..self.cards.len()));
            if self.cards[one].holder != self.cards[other].holder {
                return self.trade(&[one, other], self.cards[other].holder);
            }
        }
    }

    pub(crate) fn pass_on(&mut self, card: usize) -> [Verified; 2] {
        self.trade(&[card], (self.cards[card].holder + 1) % self.players.len())
    }

    /// An offer and its acceptance: the fewest signatures that a trade can have, so the hardest floor to match.
    fn trade(&mut self, cards: &[usize], partner: usize) -> [Verified; 2] {
        let (time, proposer) = (self.tick(), self.cards[cards[0]].holder);
        let transfers = cards.iter().map(|&card| self.cards[card]).map(|Held { card, holder, source }| {
            Transfer { card, sender: (&self.players[holder]).into(), follows: source }
        });
        let offer = Offer { time, partner: (&self.players[partner]).into(), transfers: transfers.collect() };
        let offer = Record::sign(&self.players[proposer], offer).unwrap();
        for &card in cards {
            let held = &mut self.cards[card];
            (held.holder, held.source) =
                (if held.holder == proposer { partner } else { proposer }, offer.id());
        }
        let accept = Record::sign(&self.players[partner], Answer { offer: offer.id(), reply: Reply::Accept });
        [offer, accept.unwrap()]
    }

    fn tick(&mut self) -> u64 {
        self.time += 1;
        self.time
    }
}
