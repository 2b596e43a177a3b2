//! What a front end is told about people, sets, packs and cards.

use freehold_formats::Face;
use serde::Serialize;
use ts_rs::TS;

/// A player or an issuer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Person {
    pub key: String,
    /// What I call this contact, or else their own name. Only the key identifies them.
    pub name: String,
    /// The name that they chose, or the start of their key.
    pub own_name: String,
    pub me: bool,
    pub blocked: bool,
    /// Whether this home trusts them as an issuer.
    pub trusted: bool,
    /// Whether the ledger holds proof that they cheated.
    pub cheater: bool,
}

/// One person's cards, with the duplicates stacked.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Collection {
    pub owner: Person,
    /// Every set that they hold a card of.
    pub sets: Vec<SetProgress>,
    /// The designs of those sets, in the sets' order. A card that they lack comes once, with no copies.
    pub stacks: Vec<DesignStack>,
}

impl Collection {
    /// Every copy, with its set and its design.
    pub fn copies(&self) -> impl Iterator<Item = (&SetProgress, &DesignStack, &CardCopy)> {
        self.sets.iter().flat_map(|set| {
            let stacks = self.stacks.iter().filter(|stack| stack.set == set.id);
            stacks.flat_map(move |stack| stack.copies.iter().map(move |copy| (set, stack, copy)))
        })
    }
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct SetProgress {
    pub id: String,
    pub name: String,
    pub issuer: Person,
    /// How many of the set's designs they hold a copy of, from any press.
    pub owned: u32,
    pub designs: u32,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct DesignStack {
    pub design: String,
    /// Shared by the designs of one built-in card from different presses, whose copies stand in for each other.
    pub likeness: String,
    pub set: String,
    pub face: Face,
    pub copies: Vec<CardCopy>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct CardCopy {
    pub id: String,
    pub serial: u32,
    /// Absent when the card is final.
    pub pending: Option<Pending>,
    /// The open offer that the owner has put it in.
    pub locked_by: Option<String>,
}

/// Why a card or a trade is not final.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Pending {
    /// The issuers whose seals are missing.
    pub awaiting: Vec<Person>,
    /// What it waits for and what could undo it, in plain words.
    pub explanation: String,
}

/// One copy, with all that is needed to show it by itself.
#[derive(Clone, Debug, Serialize, TS)]
pub struct CardView {
    pub id: String,
    pub design: String,
    pub face: Face,
    pub serial: u32,
    pub set: String,
    pub set_name: String,
    pub issuer: Person,
}

/// A published set and the packs that it offers.
#[derive(Clone, Debug, Serialize, TS)]
pub struct SetView {
    pub id: String,
    pub name: String,
    pub edition: String,
    pub revision: u32,
    pub issuer: Person,
    /// This home is the issuer, so `open_pack` works with no network.
    pub local: bool,
    pub designs: u32,
    /// A few of its rarest faces, for the wrapper.
    pub cover: Vec<Face>,
    pub packs: Vec<PackKind>,
    pub needs_code: bool,
    /// Packs for each player in a day.
    pub daily_allowance: Option<u32>,
    /// The most boosters that this revision allows.
    pub print_run: Option<u32>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct PackKind {
    /// The name of a starter deck; absent for the booster.
    pub starter: Option<String>,
    pub cards: u32,
    /// A starter deck's rarest card.
    pub cover: Option<Face>,
    /// Empty for a starter deck, whose contents are fixed.
    pub odds: Vec<SlotOdds>,
}

/// `count` cards, each of a rarity drawn with these weights.
#[derive(Clone, Debug, Serialize, TS)]
pub struct SlotOdds {
    pub count: u32,
    pub weights: Vec<RarityWeight>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct RarityWeight {
    pub rarity: String,
    pub weight: u32,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct OpenedPack {
    pub cards: Vec<PackCard>,
    pub proof: DrawProof,
    /// The deck that was saved, if this was a starter deck.
    pub deck: Option<String>,
    #[serde(skip)]
    pub(crate) needed_code: bool,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct PackCard {
    pub card: CardView,
    /// The player held no copy of this design before.
    pub first_copy: bool,
}

/// What lets anyone recompute a pack. It has been checked by the time it is shown.
#[derive(Clone, Debug, Serialize, TS)]
pub struct DrawProof {
    /// The name of the player's signed request, which is also the pack's.
    pub pack: String,
    pub set_record: String,
    pub issuer: Person,
    pub opened_by: Person,
    pub starter: Option<String>,
    pub draw_key: String,
    pub proof: String,
    /// Where the revision that it was drawn from is not as the set shows.
    pub warnings: Vec<String>,
}
