//! Requests for packs, and the mints that answer them.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::catalogue::validate_name;
use super::{Body, Design, Pack, Set, Verified, is_signed};
use crate::draw::draw_pack;
use crate::refusal::{at_most, require};
use crate::vrf::DrawSeed;
use crate::{CardId, DrawKey, DrawProof, DrawSecret, Id, Key, Refusal, limits};

/// Signed by the player who wants the pack. It enters a ledger only inside its [`Mint`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Request {
    pub time: u64,
    /// One revision of a set.
    pub set: Id,
    pub pack: String,
    pub nonce: [u8; 16],
}

/// Signed by the set's issuer. The request alone fixes the cards' ids and owner, and the proof their designs,
/// so a second mint for one request can differ only in numbering, and proves that the issuer cheated.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mint {
    pub player: Key,
    pub request: Request,
    #[serde(with = "serde_bytes")]
    pub request_signature: [u8; 64],
    /// A copy of the set's, so that the proof can be checked before the set is at hand.
    pub draw_key: DrawKey,
    pub proof: DrawProof,
    /// Counts the packs of this name from 1.
    pub number: u32,
    /// For each card in turn, counts the copies of its design from 1.
    pub serials: Vec<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MintedCard {
    pub id: CardId,
    /// An index into the designs of the revision that the request names.
    pub design: usize,
    pub serial: u32,
}

/// A run of numbers that an issuer must not repeat: the packs of one name, or the copies of one design, over
/// all revisions of a set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Series(pub Id);

impl Series {
    pub fn of_pack(issuer: &Key, set: &Set, pack: &str) -> Self {
        Self(Id::of(&[&issuer.0[..], set.uuid.as_bytes(), b"p", pack.as_bytes()].concat()))
    }

    pub fn of_design(issuer: &Key, set: &Set, design: &Design) -> Self {
        Self(Id::of(&[&issuer.0[..], set.uuid.as_bytes(), b"d", design.id.as_bytes()].concat()))
    }
}

impl Request {
    pub(super) fn validate(&self) -> Result<(), Refusal> {
        validate_name("The length of a pack's name", &self.pack)
    }

    fn pack_in<'a>(&self, set: &'a Set) -> Result<&'a Pack, Refusal> {
        let unknown = || Refusal::Invalid(format!("The set {:?} has no pack {:?}", set.name, self.pack));
        set.pack(&self.pack).ok_or_else(unknown)
    }
}

impl Mint {
    /// Draws the pack that `request` asks of `set`, numbering each card by `next_serial`.
    pub fn answering<E: From<Refusal>>(
        request: &Verified,
        set: &Set,
        secret: &DrawSecret,
        number: u32,
        mut next_serial: impl FnMut(&Design) -> Result<u32, E>,
    ) -> Result<Self, E> {
        let Body::Request(asked) = request.body() else {
            return Err(Refusal::Invalid("That record is not a request for a pack".into()).into());
        };
        let (proof, seed) = secret.prove(&request.id().0);
        let designs = draw_pack(&set.designs, asked.pack_in(set)?, &seed.0);
        Ok(Self {
            player: request.signer(),
            request: asked.clone(),
            request_signature: *request.parts().1,
            draw_key: secret.key(),
            proof,
            number,
            serials: designs
                .iter()
                .map(|&design| next_serial(&set.designs[design]))
                .collect::<Result<_, _>>()?,
        })
    }

    /// The name of the pack, which offers follow and the cards' ids derive from.
    pub fn request_id(&self) -> Id {
        Id::of(&self.encoded_request())
    }

    /// Every number that the mint uses up.
    pub fn numbers(&self, issuer: &Key, set: &Set, cards: &[MintedCard]) -> Vec<(Series, u32)> {
        let copy =
            |card: &MintedCard| (Series::of_design(issuer, set, &set.designs[card.design]), card.serial);
        cards
            .iter()
            .map(copy)
            .chain([(Series::of_pack(issuer, set, &self.request.pack), self.number)])
            .collect()
    }

    fn encoded_request(&self) -> Vec<u8> {
        Body::Request(self.request.clone()).encode(&self.player)
    }

    pub(super) fn validate(&self) -> Result<(), Refusal> {
        self.request.validate()?;
        at_most("The number of cards in a pack", self.serials.len(), limits::CARDS_PER_PACK)?;
        require(self.number > 0 && !self.serials.contains(&0), || "Serial numbers start at 1".into())
    }

    pub(super) fn verify(&self) -> Result<DrawSeed, Refusal> {
        let request = self.encoded_request();
        let name = Id::of(&request);
        if !is_signed(&self.player, &request, &self.request_signature) {
            return Err(Refusal::Forged(name));
        }
        self.draw_key.verify(&name.0, &self.proof).ok_or(Refusal::UnfairDraw(name))
    }
}

impl Verified {
    /// Recomputes a mint's cards from the set that its request names, and which `issuer` signed.
    pub fn open_pack(&self, issuer: &Key, set: &Set) -> Result<Vec<MintedCard>, Refusal> {
        let (Body::Mint(mint), Some(seed)) = (self.body(), &self.seed) else {
            return Err(Refusal::Invalid("That record is not a pack".into()));
        };
        if self.signer() != *issuer {
            return Err(Refusal::WrongSigner(self.id()));
        }
        let (name, pack) = (mint.request_id(), mint.request.pack_in(set)?);
        let cards: Vec<_> = (0..)
            .zip(draw_pack(&set.designs, pack, &seed.0).into_iter().zip(&mint.serials))
            .map(|(place, (design, &serial))| MintedCard {
                id: CardId::in_pack(&name, place),
                design,
                serial,
            })
            .collect();
        let within = |number: u32, run: Option<u32>| run.is_none_or(|run| number <= run);
        let mut copies = BTreeSet::new();
        let fair = mint.draw_key == set.draw_key
            && mint.serials.len() == pack.size()
            && within(mint.number, pack.print_run)
            && cards.iter().all(|card| {
                within(card.serial, set.designs[card.design].print_run)
                    && copies.insert((card.design, card.serial))
            });
        if fair { Ok(cards) } else { Err(Refusal::UnfairDraw(name)) }
    }
}
