//! A table: one match among homes, from the first empty seat to the result.
//!
//! A [`Table`] is told all that happens as an [`Input`], and answers with [`Effects`]: what to save, and then
//! what to send and ask for. A [`Meeting`] settles the results of matches whose tables are gone. Nothing here
//! opens a socket or a file, reads a clock or draws randomness of its own, and nothing here knows a ledger.

mod cards;
mod charter;
mod door;
mod draft;
mod effect;
mod ending;
mod error;
mod game;
mod input;
mod keepsake;
mod links;
mod lists;
mod lobby;
mod meeting;
mod opening;
mod over;
mod patience;
mod play;
mod pool;
mod proxies;
mod referee;
mod rematch;
mod requests;
mod room;
mod saved;
mod series;
mod status;
mod table;
#[cfg(test)]
mod tests;
pub mod verdict;
pub mod wire;

pub use cards::{CardScript, Concerns, Examined, OwnedCard, Pictures, Showing};
pub use charter::{Base, Charter};
pub use door::Doorway;
pub use draft::{DraftOrder, Drafting, PICKS, USUAL_PACKS};
pub use effect::{Effect, Effects, Errand, Save};
pub use ending::{Ending, Epitaph, Report};
pub use error::{Breakup, Refusal, TurnedAway, Unfit, clipped};
pub use game::{Game, GameSet, Package};
pub use input::{BotStyle, Chosen, Input, Request};
pub use keepsake::Keepsake;
pub use links::LinkId;
pub use meeting::{Archive, Confused, Meeting, Word};
pub use opening::Known;
pub use pool::{Member, Pool, PoolId, PoolKind, Supply};
pub use proxies::Proxies;
pub use referee::{Order, Reserved, is_same_list};
pub use rematch::Rematch;
pub use room::{Role, Talk};
pub use saved::{Summary, TableId, Unreadable};
pub use status::{Board, Phase, Refereeing};
pub use table::Table;

/// A reading of any steady clock.
pub type Time = std::time::Duration;

pub type Hash = [u8; 32];

fn encode(value: &impl serde::Serialize) -> Vec<u8> {
    postcard::to_stdvec(value).expect("plain data always encodes")
}

/// The label, which ends in a zero byte, keeps hashes for different purposes apart.
fn hash(label: &str, value: &impl serde::Serialize) -> Hash {
    use sha2::Digest;
    sha2::Sha256::new().chain_update(label).chain_update(encode(value)).finalize().into()
}
