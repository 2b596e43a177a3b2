//! Records, the ownership rule and booster draws.
//!
//! Nothing here opens a file or a socket, reads a clock or draws a random number.

pub mod bounded;
mod bundle;
mod draw;
pub mod limits;
mod memory;
mod names;
mod record;
mod refusal;
pub mod rule;
pub mod sync;
mod vrf;
mod waiting;

pub use bundle::{BundleError, BundleReader, BundleWriter, Checked, Entry, PackRequest};
pub use draw::draw_pack;
pub use memory::Ledger;
pub use names::{CardId, Id, Key};
pub use record::{
    Answer, Body, Conditions, Contents, Design, Mint, MintedCard, Offer, Pack, Profile, Record, Reply,
    Request, Ruleset, Seal, Series, Set, Slot, Transfer, Verified,
};
pub use refusal::Refusal;
pub use rule::{Awaited, Cause, Cheat, Exposure, Fall, NextTransfer, Offence, Status, Whereabouts};
pub use vrf::{DrawKey, DrawProof, DrawSecret};
pub use waiting::Waiting;
