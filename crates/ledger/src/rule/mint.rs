//! What an issuer may not do: answer one request in two ways, or give one number to two packs.

use super::{Cheat, Offence};
use crate::{Id, Key, Mint, MintedCard, Refusal, Series, Set, Verified};

/// Where a ledger keeps what [`admit_mint`] decides about one mint.
pub trait PackBook {
    type Error: From<Refusal>;

    /// The id of the mint whose serials the pack's cards bear, if the pack is known.
    fn shown_mint(&self) -> Result<Option<Id>, Self::Error>;

    /// Keeps the mint as a new pack, whose cards bear its serials.
    fn add_pack(&mut self, cards: &[MintedCard]) -> Result<(), Self::Error>;

    /// Keeps another mint of a known pack as evidence. If cards are given, they bear its serials from here on.
    fn add_second_mint(&mut self, renumbered: Option<&[MintedCard]>) -> Result<(), Self::Error>;

    /// Gives the pack a number, unless a pack has it already. Returns the name of the one that has it.
    fn claim_number(&mut self, series: Series, number: u32) -> Result<Id, Self::Error>;

    fn accuse(&mut self, cheat: Cheat) -> Result<(), Self::Error>;
}

/// Checks a mint's draw against its set, and enters it. A refusal comes before the first write.
///
/// Of several mints for one request, the one with the lowest id is shown, whatever the order of arrival.
pub fn admit_mint<B: PackBook>(
    book: &mut B,
    record: &Verified,
    mint: &Mint,
    issuer: Key,
    set: &Set,
) -> Result<(), B::Error> {
    let (pack, cards) = (record.name(), record.open_pack(&issuer, set)?);
    let shown = book.shown_mint()?;
    match shown {
        None => book.add_pack(&cards)?,
        Some(shown) if shown == record.id() => return Ok(()),
        Some(shown) => book.add_second_mint((record.id() < shown).then_some(&cards))?,
    }
    for (series, number) in mint.numbers(&issuer, set, &cards) {
        let first = book.claim_number(series, number)?;
        if first != pack {
            book.accuse(Cheat { who: issuer, offence: Offence::DoubleSerial { packs: [first, pack] } })?;
        }
    }
    if shown.is_some() {
        book.accuse(Cheat { who: issuer, offence: Offence::DoubleMint { pack } })?;
    }
    Ok(())
}
