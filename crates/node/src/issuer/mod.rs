//! Publishing sets and answering requests for packs.

mod catalogue;
mod minting;
mod publish;
mod terms;
mod trust;
mod views;

use std::path::PathBuf;

pub use catalogue::read_set;
pub(crate) use catalogue::{BOOSTER, catalogue};
pub(crate) use publish::publish_built_in;
pub use views::*;

commands! {
    issuers() -> Vec<IssuerView>;
    set_trust(&issuer: String, trusted: bool) -> crate::wallet::Person;
    publish(&folder: PathBuf) -> Publication;
    save_set(&set: String, &path: PathBuf) -> ();
    issued_sets() -> Vec<IssuedSet>;
    make_codes(&set: String, count: u32) -> Vec<String>;
    answer_request_file(&request: PathBuf, &path: PathBuf) -> u32;
}
