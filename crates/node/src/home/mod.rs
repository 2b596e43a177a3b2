//! Creating, unlocking and backing up a home.

mod files;
mod signatures;
mod views;

pub use files::Destination;
pub use signatures::{default_folder, exists};
pub use views::*;

commands! {
    whoami() -> Whoami;
    change_profile(&change: ProfileChange) -> Whoami;
    change_passphrase(&old: String, &new: String) -> ();
    backup(&path: std::path::PathBuf) -> ();
    confirm_restore() -> ();
    check() -> HomeCheck;
}

pub(crate) struct Home;
