//! The bounds that every node puts on records. They are part of the format.

/// Bytes in any one record.
pub(crate) const RECORD_BYTES: usize = 8 << 20;
pub const IMAGE_BYTES: usize = 8 << 20;
/// Bytes in a name, an edition, a rarity, a column's name, a path or a redeem code.
pub const NAME_BYTES: usize = 256;
/// Bytes in a card's text, one of its values, or a profile's address.
pub const TEXT_BYTES: usize = 8 << 10;
/// Bytes in a card's script or a set's look.
pub const SCRIPT_BYTES: usize = 64 << 10;
pub const DESIGNS_PER_SET: usize = 50_000;
pub(crate) const VALUES_PER_DESIGN: usize = 128;
pub const PACKS_PER_SET: usize = 64;
pub(crate) const RARITIES_PER_SLOT: usize = 64;
pub const CARDS_PER_PACK: usize = 256;
pub const CARDS_PER_OFFER: usize = 256;
pub(crate) const FILES_PER_RULESET: usize = 4096;
/// The last second of the year 9999.
pub(crate) const LATEST_TIME: u64 = 253_402_300_799;
