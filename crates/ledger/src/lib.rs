//! Records, the ownership rule and booster draws.
//!
//! Nothing here opens a file or a socket, reads a clock or draws a random number.

mod bundle;
mod draw;
pub mod limits;
mod names;
mod record;
mod refusal;
mod vrf;

pub use bundle::{BundleError, BundleReader, BundleWriter, Checked, Entry, PackRequest};
pub use names::{CardId, Id, Key};
pub use record::{
    Answer, Body, Contents, Design, Mint, MintedCard, Offer, Pack, Profile, Record, Reply, Request, Ruleset,
    Seal, Set, Slot, Terms, Transfer, Verified,
};
pub use refusal::Refusal;
pub use vrf::{DrawKey, DrawProof, DrawSecret};
