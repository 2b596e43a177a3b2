//! Publishing sets and answering requests for packs.

mod views;

use std::path::PathBuf;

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
