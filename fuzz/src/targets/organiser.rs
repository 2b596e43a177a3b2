//! What callers send to an organiser. Each part is a caller's number and a message, which is signed here.

use freehold_club::Caller;
use freehold_club::event::organiser::{Effect, Input};
use freehold_club::event::{
    Application, Deck, Decks, Entry, Organiser, Owned, Plan, Report, Score, Signed, ToOrganiser, Withdrawal,
};
use freehold_ledger::CardId;
use freehold_table::Time;
use rand::SeedableRng;
use rand_chacha::ChaCha20Rng;

use crate::events::{LOGS, ORGANISER, assert_sound, kit, sign_again};
use crate::input::{decode_all, encode, identity, join, parts};

const DECKS: [Decks; 3] = [Decks::Constructed, Decks::Proxies, Decks::Sealed];

fn organiser(kind: u8) -> (Organiser, Vec<Vec<u8>>) {
    let (game, decks) = (LOGS[0].game(), DECKS[usize::from(kind) % DECKS.len()].clone());
    let (plan, mut rng) = (Plan { decks, ..Plan::new("Friday", 2, game) }, ChaCha20Rng::seed_from_u64(0));
    let (organiser, save) = Organiser::new(kit(ORGANISER), "Olga", 0, plan, game, &mut rng).unwrap();
    (organiser, vec![save.bytes])
}

/// The first part says what decks the event has.
pub(super) fn seeds() -> Vec<Vec<u8>> {
    let event = |kind: u8| {
        let (id, salt) = (organiser(kind).0.log().id(), [9; 32]);
        let enter = |who: u8| {
            let cards = vec![CardId([2 * who; 32]), CardId([2 * who + 1; 32])];
            let places = Vec::from_iter(cards.iter().map(|card| u32::from(card.0[0]))).into();
            let owned = (kind == 0).then(|| Owned { cards: cards.into(), provenance: vec![1] });
            let deck = (kind < 2).then_some(Deck { places, owned });
            let entry = Entry { name: "Ann".into(), nonce: [who; 32], deck: deck.as_ref().map(|_| [0; 32]) };
            ToOrganiser::Enter(Box::new(Application {
                entry: Signed::new(id, entry, &identity(who)),
                deck,
                salt,
            }))
        };
        let report = Report { round: 1, table: 1, earlier: 0, score: Score::DRAW };
        let report = |who| ToOrganiser::Report(Signed::new(id, report, &identity(who)));
        let withdrawal = ToOrganiser::Withdraw(Signed::new(id, Withdrawal { entry: [2; 32] }, &identity(2)));
        let both = |say: &dyn Fn(u8) -> ToOrganiser| [0, 1].map(|who| (who, say(who)));
        let said =
            [[(2, enter(2)), (2, withdrawal)], both(&enter), both(&|_| ToOrganiser::Ready), both(&report)];
        join([vec![kind]].into_iter().chain(said.concat().iter().map(encode)))
    };
    (0..DECKS.len() as u8).map(event).collect()
}

pub(super) fn run(input: &[u8]) -> Option<()> {
    let parts = parts(input);
    let calls: Vec<(u8, ToOrganiser)> = decode_all(&parts[1..])?;
    let (mut organiser, mut disk) = organiser(*parts[0].first()?);
    let (id, mut rng) = (organiser.log().id(), ChaCha20Rng::seed_from_u64(0));
    for (who, message) in calls {
        let message = match message {
            ToOrganiser::Enter(mut it) => {
                it.entry.says.deck =
                    it.entry.says.deck.and(it.deck.as_ref().map(|deck| deck.commitment(&it.salt)));
                it.entry = sign_again(id, it.entry);
                ToOrganiser::Enter(it)
            }
            ToOrganiser::Withdraw(signed) => ToOrganiser::Withdraw(sign_again(id, signed)),
            ToOrganiser::Report(signed) => ToOrganiser::Report(sign_again(id, signed)),
            other => other,
        };
        let (link, peer) = (who.into(), (&identity(who)).into());
        let mut inputs = vec![
            Input::Heard { link, message },
            Input::Called { link, caller: Caller { key: peer, source: [0; 32] }, have: who.into() },
        ];
        while let Some(input) = inputs.pop() {
            let effects = organiser.handle(input, Time::ZERO, &mut rng).unwrap();
            disk.extend(effects.save.map(|save| save.bytes));
            for effect in effects.then {
                if let Effect::Judge { player, cards, .. } = effect {
                    assert_eq!(player, peer, "one caller spoke for another");
                    inputs.push(Input::Judged { player, places: Ok(cards.map(|card| card.0[0].into())) });
                }
            }
        }
    }
    let log = organiser.log();
    assert_sound(log);
    assert_eq!(Organiser::resume(kit(ORGANISER), &disk).unwrap().log().lines_from(0), log.lines_from(0));
    log.stage().is_over().then_some(())
}
