//! The wallet, driven through whole homes.

mod consent;
mod intake;
mod notices;
