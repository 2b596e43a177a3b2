//! The wallet, driven through whole homes.

mod claims;
mod consent;
mod intake;
mod notices;
