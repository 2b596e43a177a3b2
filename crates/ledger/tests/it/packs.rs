use freehold_ledger::*;

use crate::story::{draw_secret, key, mint, request, set, sign, signer};

struct Shop {
    set: Set,
    published: Verified,
}

impl Shop {
    fn new(change: impl FnOnce(&mut Set)) -> Self {
        let mut set = set(draw_secret().key());
        change(&mut set);
        Self { published: sign("S", set.clone()), set }
    }

    fn mint(&self, pack: &str, nonce: u32) -> Mint {
        mint(&sign("A", request(self.published.id(), pack, nonce)), &self.set, nonce)
    }

    fn judge(&self, mints: &[Mint]) -> Result<Ledger, Refusal> {
        let mut ledger = Ledger::default();
        ledger.add(self.published.clone())?;
        mints.iter().try_for_each(|mint| ledger.add(Record::sign(&signer("S"), mint.clone())?))?;
        ledger.settle().map(|()| ledger)
    }
}

#[test]
fn boosters_follow_the_odds() {
    let set = set(draw_secret().key());
    let mut seen = [0; 3];
    for seed in 0..4000u32 {
        let seed = std::array::from_fn(|index| seed.to_be_bytes()[index % 4]);
        draw_pack(&set.designs, set.pack("booster").unwrap(), &seed)
            .into_iter()
            .for_each(|design| seen[design] += 1);
    }
    for (seen, expected) in seen.into_iter().zip([4500u32, 4500, 3000]) {
        assert!(expected.abs_diff(seen) < 200, "{seen} for {expected}");
    }
}

#[test]
fn an_issuer_cannot_choose_the_draw() {
    let shop = Shop::new(|_| {});
    let honest = shop.mint("booster", 1);
    let unfair = Some(Refusal::UnfairDraw(honest.request_id()));
    assert!(shop.judge(std::slice::from_ref(&honest)).is_ok());

    let borrowed_proof = Mint { proof: shop.mint("booster", 2).proof, ..honest.clone() };
    assert_eq!(shop.judge(&[borrowed_proof]).err(), unfair);

    let asked = sign("A", honest.request.clone());
    let mut serials = 1..;
    let serial = |_: &Design| Ok::<_, Refusal>(serials.next().unwrap());
    let other_key = Mint::answering(&asked, &shop.set, &DrawSecret::from_seed(&[6; 32]), 1, serial).unwrap();
    assert_eq!(shop.judge(&[other_key]).err(), unfair);

    for serials in [vec![1, 2], vec![1, 2, 3, 4]] {
        assert_eq!(shop.judge(&[Mint { serials, ..honest.clone() }]).err(), unfair);
    }
}

#[test]
fn a_mint_needs_its_players_request_and_its_sets_issuer() {
    let shop = Shop::new(|_| {});
    let unasked = Mint { player: key("B"), ..shop.mint("1", 1) };
    assert_eq!(shop.judge(std::slice::from_ref(&unasked)).err(), Some(Refusal::Forged(unasked.request_id())));
    let usurped = sign("T", shop.mint("1", 1));
    assert_eq!(shop.judge(&[]).unwrap().add(usurped.clone()), Err(Refusal::WrongSigner(usurped.id())));
}

#[test]
fn print_runs_bind() {
    let shop = Shop::new(|set| (set.packs[0].print_run, set.designs[0].print_run) = (Some(2), Some(5)));
    let numbered =
        |number, serial| shop.judge(&[Mint { number, serials: vec![serial], ..shop.mint("1", 1) }]);
    assert!(numbered(2, 5).is_ok());
    assert!(matches!(numbered(3, 5), Err(Refusal::UnfairDraw(_))));
    assert!(matches!(numbered(2, 6), Err(Refusal::UnfairDraw(_))));
    assert!(matches!(numbered(0, 1), Err(Refusal::Invalid(_))));
    let twins = Mint { serials: vec![1, 1], ..shop.mint("2", 1) };
    assert!(matches!(shop.judge(&[twins]), Err(Refusal::UnfairDraw(_))));
}

#[test]
fn a_repeated_number_exposes_the_issuer_and_costs_no_player_a_card() {
    let shop = Shop::new(|_| {});
    let (first, second) = (shop.mint("1", 1), shop.mint("1", 2));
    assert_eq!(shop.judge(&[first.clone(), second.clone()]).unwrap().cheats().count(), 0);
    let packs = [first.request_id(), second.request_id()];
    for repeat in [Mint { serials: first.serials.clone(), ..second.clone() }, Mint { number: 1, ..second }] {
        let ledger = shop.judge(&[first.clone(), repeat]).unwrap();
        assert_eq!(
            Vec::from_iter(ledger.cheats()),
            [&Cheat { who: key("S"), offence: Offence::DoubleSerial { packs } }]
        );
        assert_eq!(ledger.whereabouts(&CardId::in_pack(&packs[1], 0)).unwrap().owner, Some(key("A")));
    }
}

#[test]
fn minting_one_request_twice_exposes_the_issuer_in_either_order() {
    let shop = Shop::new(|_| {});
    let first = shop.mint("1", 1);
    let (pack, second) = (first.request_id(), Mint { serials: vec![77], ..first.clone() });
    let [one_way, other_way] =
        [[first.clone(), second.clone()], [second, first]].map(|mints| shop.judge(&mints).unwrap());
    let card = CardId::in_pack(&pack, 0);
    assert_eq!(one_way.design_of(&card), other_way.design_of(&card));
    for ledger in [one_way, other_way] {
        assert_eq!(
            Vec::from_iter(ledger.cheats()),
            [&Cheat { who: key("S"), offence: Offence::DoubleMint { pack } }]
        );
    }
}
