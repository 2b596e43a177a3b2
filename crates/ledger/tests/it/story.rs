//! Histories written with names, turned into signed records. The store's tests share this file.

use std::collections::{BTreeMap, BTreeSet};

use ed25519_dalek::SigningKey;
use freehold_ledger::*;
use serde::Deserialize;

#[derive(Deserialize)]
pub(crate) struct Story {
    pub(crate) name: String,
    mints: BTreeMap<String, NamedMint>,
    offers: BTreeMap<String, NamedOffer>,
    accepts: Vec<String>,
    declines: Vec<String>,
    confirms: Vec<String>,
    withdraws: Vec<String>,
    seals: Vec<(String, String)>,
    pub(crate) expect: Expected,
}

#[derive(Deserialize)]
struct NamedMint {
    issuer: String,
    to: String,
    cards: Vec<String>,
}

#[derive(Deserialize)]
struct NamedOffer {
    proposer: String,
    partner: String,
    transfers: Vec<NamedTransfer>,
}

#[derive(Deserialize)]
struct NamedTransfer {
    card: String,
    sender: String,
    follows: String,
}

#[derive(Deserialize)]
pub(crate) struct Expected {
    owners: BTreeMap<String, Option<String>>,
    status: BTreeMap<String, Status>,
    cheaters: Vec<String>,
    next: Option<BTreeMap<String, String>>,
    sealable: Option<BTreeSet<(String, String)>>,
}

#[derive(Default)]
pub(crate) struct Signed {
    /// In an order in which each can be admitted.
    pub(crate) records: Vec<Verified>,
    pub(crate) ids: BTreeMap<String, Id>,
    pub(crate) cards: BTreeMap<String, CardId>,
}

pub(crate) fn cases() -> Vec<Story> {
    serde_json::from_str(include_str!("../data/cases.json")).unwrap()
}

pub(crate) fn random_histories() -> Vec<Story> {
    let chosen = std::env::var_os("FREEHOLD_HISTORIES").map(|path| std::fs::read_to_string(path).unwrap());
    serde_json::from_str(chosen.as_deref().unwrap_or(include_str!("../data/random.json"))).unwrap()
}

pub(crate) fn signer(name: &str) -> SigningKey {
    SigningKey::from_bytes(&Id::of(name.as_bytes()).0)
}

pub(crate) fn key(name: &str) -> Key {
    (&signer(name)).into()
}

pub(crate) fn sign(name: &str, body: impl Into<Body>) -> Verified {
    Record::sign(&signer(name), body).unwrap()
}

pub(crate) fn draw_secret() -> DrawSecret {
    DrawSecret::from_seed(&[5; 32])
}

/// Three designs, a booster of three cards, and starters named "1" to "3" with that many cards.
pub(crate) fn set(draw_key: DrawKey) -> Set {
    let design = |id: &str, rarity: &str| Design {
        id: id.into(),
        name: id.to_uppercase(),
        rarity: rarity.into(),
        ..Design::default()
    };
    let pack = |name: String, contents| Pack { name, contents, print_run: None };
    let slot = Slot { count: 3, weights: [("common".into(), 3), ("rare".into(), 1)].into() };
    let starters =
        (1..=3).map(|size| pack(size.to_string(), Contents::Starter([("ash".into(), size)].into())));
    Set {
        time: 1,
        uuid: uuid::Uuid::from_bytes([1; 16]),
        revision: 1,
        name: "Trees".into(),
        edition: "TRE".into(),
        look: String::new(),
        game: None,
        ruleset: None,
        draw_key,
        designs: vec![design("ash", "common"), design("elm", "common"), design("yew", "rare")],
        packs: starters.chain([pack("booster".into(), Contents::Booster(vec![slot]))]).collect(),
        terms: Conditions::default(),
    }
}

pub(crate) fn request(set: Id, pack: &str, nonce: u32) -> Request {
    Request { time: 2, set, pack: pack.into(), nonce: u128::from(nonce).to_be_bytes() }
}

/// An honest answer to `request`, as the pack numbered `number`.
pub(crate) fn mint(request: &Verified, set: &Set, number: u32) -> Mint {
    let mut serials = number * 3..;
    Mint::answering(request, set, &draw_secret(), number, |_| Ok::<_, Refusal>(serials.next().unwrap()))
        .unwrap()
}

impl Story {
    pub(crate) fn sign(&self) -> Signed {
        let mut signed = Signed::default();
        let set = set(draw_secret().key());
        for (number, (name, named)) in (1..).zip(&self.mints) {
            let published = sign(&named.issuer, set.clone());
            let asked = sign(&named.to, request(published.id(), &named.cards.len().to_string(), number));
            signed.ids.insert(name.clone(), asked.id());
            signed.cards.extend(
                (0..)
                    .zip(&named.cards)
                    .map(|(place, card)| (card.clone(), CardId::in_pack(&asked.id(), place))),
            );
            signed.records.extend([published, sign(&named.issuer, mint(&asked, &set, number))]);
        }
        let is_ready = |signed: &Signed, (name, offer): &(&String, &NamedOffer)| {
            !signed.ids.contains_key(*name)
                && offer.transfers.iter().all(|named| signed.ids.contains_key(&named.follows))
        };
        while let Some((name, offer)) = self.offers.iter().find(|offer| is_ready(&signed, offer)) {
            self.sign_offer(name, offer, &mut signed);
        }
        signed
    }

    fn sign_offer(&self, name: &String, named: &NamedOffer, signed: &mut Signed) {
        let transfers = named.transfers.iter().map(|transfer| Transfer {
            card: signed.cards[&transfer.card],
            sender: key(&transfer.sender),
            follows: signed.ids[&transfer.follows],
        });
        let time = signed.ids.len() as u64;
        let record = sign(
            &named.proposer,
            Offer { time, partner: key(&named.partner), transfers: transfers.collect() },
        );
        let offer = record.id();
        signed.ids.insert(name.clone(), offer);
        signed.records.push(record);
        for (reply, offers) in
            Reply::ALL.into_iter().zip([&self.accepts, &self.declines, &self.confirms, &self.withdraws])
        {
            let author = if reply.is_partners() { &named.partner } else { &named.proposer };
            signed.records.extend(offers.contains(name).then(|| sign(author, Answer { offer, reply })));
        }
        let sealers = self.seals.iter().filter(|(_, sealed)| sealed == name);
        signed.records.extend(sealers.map(|(issuer, _)| sign(issuer, Seal { offer })));
    }

    /// Compares a graph's verdicts with the expected ones.
    pub(crate) fn assert_verdicts<G: rule::Inquiry<Error: std::fmt::Debug>>(
        &self,
        signed: &Signed,
        graph: &G,
        owner: impl Fn(&CardId) -> Option<Key>,
        cheaters: impl IntoIterator<Item = Key>,
    ) {
        let (story, expect) = (&self.name, &self.expect);
        let seq = |name: &String| graph.find(&signed.ids[name]).unwrap().unwrap();
        for (card, expected) in &expect.owners {
            assert_eq!(owner(&signed.cards[card]), expected.as_deref().map(key), "{story}: owner of {card}");
        }
        let mut awaited = rule::AwaitedSeals::default();
        for (name, &status) in &expect.status {
            let node = graph.node(seq(name)).unwrap();
            assert_eq!(node.status(), status, "{story}: {name}");
            let (exposure, awaited) =
                (graph.exposure(seq(name)).unwrap(), awaited.of(graph, seq(name)).unwrap());
            let expected = Awaited {
                issuers: exposure.awaited,
                is_hopeless: exposure.is_hopeless,
                has_unsealed_past: exposure.trades > 1,
            };
            assert_eq!(awaited, expected, "{story}: seals awaited by {name}");
            if status == Status::RolledBack || status.stands() {
                assert_eq!(
                    graph.fall(seq(name)).unwrap().is_none(),
                    status.stands(),
                    "{story}: reason for {name}"
                );
            }
            for (sealable, issuer) in expect.sealable.iter().flat_map(|all| [(all, "S"), (all, "T")]) {
                let expected = sealable.contains(&(issuer.into(), name.clone()));
                assert_eq!(
                    graph.may_seal(&key(issuer), &node).unwrap(),
                    expected,
                    "{story}: {issuer} seals {name}"
                );
            }
        }
        for (card, follows) in expect.next.iter().flatten() {
            let (pack, _) = self.mints.iter().find(|(_, mint)| mint.cards.contains(card)).unwrap();
            let found = graph.whereabouts(seq(pack), signed.cards[card]).unwrap();
            let next = graph.next_transfer(found.source, found.card).unwrap();
            assert_eq!(next.transfer.follows, signed.ids[follows], "{story}: next slot of {card}");
        }
        let expected: BTreeSet<_> = expect.cheaters.iter().map(|name| key(name)).collect();
        assert_eq!(BTreeSet::from_iter(cheaters), expected, "{story}: cheaters");
    }
}
