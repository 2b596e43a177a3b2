//! A table whose errands are done at once, and whose one peer is the fuzzer.

use std::collections::VecDeque;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use ed25519_dalek::SigningKey;
use freehold_dealer::{Kind, Secret};
use freehold_engine::{Bot, Lists, MAIN, Shown};
use freehold_ledger::{Contents, Design, Id, Key, Pack, Slot};
use freehold_table::wire::{
    Call, Deck, Entry, Features, Greeting, Message, Proposal, Settings, Token, Version,
};
use freehold_table::{
    BotStyle, Chosen, DraftOrder, Effect, Errand, Game, GameSet, Input, Known, Member, Package, Phase, Pool,
    PoolKind, Request, Role, Table,
};
use rand::SeedableRng;
use rand_chacha::ChaCha20Rng;

use crate::games::{propose, rules_of, seat_key};
use crate::input::encode;

pub(crate) const TOKEN: Token = [7; 16];
pub(crate) const LINK: u64 = 1;
/// Each member's cards in [`POOL`].
const PICKS: [u32; 3] = [0, 1, 1];

/// Two games with their own cards, one that is played sealed, a draft, and a series with secret lists from a pool.
static GAMES: LazyLock<[(Game, Settings); 5]> = LazyLock::new(|| {
    let two = || Settings::new(2, Kind::Elgamal);
    let order =
        DraftOrder { seats: 2, packs: Some(1), cube: Some([PICKS, PICKS].concat()), ..DraftOrder::default() };
    let open_table = POOL.game().unwrap();
    let draft = order.table(rules_of("draft"), &open_table).unwrap();
    let series = POOL.settings(Settings { lists: Lists::Secret, best_of: 3, ..two() }, 0);
    let sealed =
        (Game::new(rules_of("five-elements"), Some(SET.clone())), Settings { sealed: true, ..two() });
    let plain = |name| (Game::new(rules_of(name), None), two());
    [plain("veiled-duel"), plain("mau-mau"), sealed, draft, (open_table, series)]
});

pub(crate) static PROPOSALS: LazyLock<[Proposal; 5]> = LazyLock::new(|| {
    GAMES.clone().map(|(game, settings)| Proposal {
        token: TOKEN,
        game: Package { files: game.ruleset.files().clone(), set: game.set },
        settings,
    })
});

static SET: LazyLock<Arc<GameSet>> = LazyLock::new(|| {
    let design = |(card, id): (&freehold_engine::Design, u32)| Design {
        id: id.to_string(),
        name: card.name.clone(),
        rarity: "r".into(),
        values: card.values.clone(),
        ..Design::default()
    };
    let designs = propose("five-elements", Kind::Elgamal).1.lineup.players[0]
        .deck
        .iter()
        .zip(0..)
        .map(design)
        .collect();
    let contents = Contents::Booster(vec![Slot { count: 10, weights: [("r".into(), 1)].into() }]);
    let packs = vec![Pack { name: "Booster".into(), contents, print_run: None }];
    Arc::new(GameSet { name: "Elements".into(), look: String::new(), designs, packs })
});

static POOL: LazyLock<Pool> = LazyLock::new(|| {
    let member = |seat| Member { key: key_of(seat), name: String::new(), bot: false, cards: PICKS.into() };
    let game = Game::new(rules_of("open-table"), Some(SET.clone()));
    Pool::new([0; 32], &game, PoolKind::Draft, vec![member(0), member(1)])
});

static KNOWN: LazyLock<Known> =
    LazyLock::new(|| Known { draft_rules: Some(rules_of("draft")), pool: Some(POOL.clone()) });

pub(crate) fn key_of(seat: u8) -> Key {
    Key::from(&seat_key(seat))
}

fn identity(role: Role) -> SigningKey {
    seat_key(u8::from(role != Role::Host))
}

/// What a seat says at a full table. It brings no deck, unless that is from a pool.
pub(crate) fn entering(seat: u8, proposal: &Proposal) -> [Vec<u8>; 3] {
    let list = Shown { pool: PICKS.into(), hidden: [(MAIN.into(), 2)].into(), ..Shown::default() };
    let deck = proposal.settings.pool.map_or(Deck::None, |_| Deck::ListFromSet(list));
    let entry = Arc::new(Entry { nonce: [7; 32], deck });
    [Message::Talk { seat, text: "Good luck".into() }, Message::Open { seat, entry }, Message::Since(0)]
        .map(|message| encode(&message))
}

pub(crate) struct Bench {
    table: Table,
    rng: ChaCha20Rng,
    said: Vec<Message>,
    has_a_rematch: bool,
}

impl Bench {
    pub(crate) fn proposed(role: Role, proposal: Proposal, features: Features) -> Option<Self> {
        let (me, known) = (identity(role), KNOWN.clone());
        Table::proposed(me, role, String::new(), proposal, features, known, Duration::ZERO).ok().map(Self::at)
    }

    /// At the table of one of [`PROPOSALS`], whose scripts are compiled only once.
    pub(crate) fn known(role: Role, proposal: u8) -> Option<Self> {
        let (game, settings) = GAMES.get(usize::from(proposal))?.clone();
        let (me, plan, pool) = (identity(role), (TOKEN, game, settings), KNOWN.pool.clone());
        Some(Self::at(
            Table::new(me, role, String::new(), plan, Features::NONE, pool, Duration::ZERO).unwrap(),
        ))
    }

    fn at(table: Table) -> Self {
        Self { table, rng: ChaCha20Rng::seed_from_u64(0), said: Vec::new(), has_a_rematch: false }
    }

    /// A host and its guest, whose match is over. Each would play again, and the other has yet to hear of that.
    pub(crate) fn after_a_match() -> [Self; 2] {
        let mut homes =
            [Role::Host, Role::Guest { host: key_of(0) }].map(|role| Self::known(role, 0).unwrap());
        let (version, [host, guest]) = (Version::Second, &mut homes);
        host.sit_down();
        host.take(Input::Called {
            link: LINK,
            peer: key_of(1),
            call: Call::new(version, None, false, false),
        });
        guest.take(Input::Greeted { link: LINK, version, greeting: Greeting::WelcomeBack });
        guest.sit_down();
        while !(host.said.is_empty() && guest.said.is_empty()) {
            host.said.drain(..).for_each(|message| guest.take(Input::Heard { link: LINK, message }));
            guest.said.drain(..).for_each(|message| host.take(Input::Heard { link: LINK, message }));
            if host.table.phase() == Phase::Playing {
                host.take(Input::Request(Request::Concede));
            }
        }
        homes.iter_mut().for_each(|home| home.take(Input::Request(Request::AskRematch)));
        homes
    }

    /// A bot plays for this home, unless it watches.
    pub(crate) fn sit_down(&mut self) {
        self.take(Input::Request(Request::Sit {
            name: "Home".into(),
            deck: Chosen::None,
            bot: Some(BotStyle::default()),
        }));
    }

    /// Hears each message, and before an entry that is opened, the commitment that fits it.
    /// A verdict is given the host's signature.
    pub(crate) fn hear(&mut self, messages: Vec<Message>) {
        for message in messages {
            if let Message::Open { seat, entry } = &message {
                let opened = encode(&(self.table.token(), seat, entry));
                let hash = Id::of(&[b"freehold table entry\0".as_slice(), &opened].concat()).0;
                self.take(Input::Heard { link: LINK, message: Message::Commit { seat: *seat, hash } });
            }
            let message = match message {
                Message::Verdict(signed) => Message::Verdict(Box::new(signed.sign(&seat_key(0)))),
                other => other,
            };
            self.take(Input::Heard { link: LINK, message });
        }
    }

    pub(crate) fn take(&mut self, input: Input) {
        let mut inputs = VecDeque::from([input]);
        while let Some(input) = inputs.pop_front() {
            for effect in self.table.handle(input, Duration::ZERO, &mut self.rng).unwrap_or_default().then {
                match effect {
                    Effect::Send { message, .. } => self.said.push(message),
                    Effect::Errand(errand) => inputs.extend(self.answer(errand)),
                    Effect::Rematch(_) => assert!(!std::mem::replace(&mut self.has_a_rematch, true)),
                    _ => {}
                }
            }
            // A front end can still show whatever that left behind.
            drop((
                self.table.phase(),
                self.table.board(),
                self.table.rematch_asked(),
                self.table.hides_among(1),
            ));
        }
    }

    fn answer(&mut self, errand: Errand) -> Option<Input> {
        match errand {
            Errand::Examine(showings) => Some(Input::Examined(Err((showings[0].seat, "no ledger".into())))),
            Errand::Secrets { dealer: Kind::Gm, .. } | Errand::Provenance { .. } | Errand::Keep { .. } => {
                None
            }
            Errand::Secrets { dealer, count } => {
                Some(Input::Secrets((0..count).map(|_| Secret::generate(dealer, &mut self.rng)).collect()))
            }
            Errand::Think { party, step, position, .. } => {
                Some(Input::Thought { party, step, choice: position.choose(Bot::Hinted, &mut self.rng) })
            }
        }
    }

    pub(crate) fn agreed_to_a_rematch(&self) -> Option<()> {
        self.has_a_rematch.then_some(())
    }

    /// Whether the home went on to play or, at a sealed table, to commit to its deck.
    pub(crate) fn took_the_entry(&self) -> Option<()> {
        let commitments =
            self.said.iter().filter(|message| matches!(message, Message::Commit { .. })).count();
        (commitments == 2 || self.said.iter().any(|message| matches!(message, Message::Since(_))))
            .then_some(())
    }
}
