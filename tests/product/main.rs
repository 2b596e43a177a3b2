//! The whole product, driven through the `freehold` command.
#![allow(clippy::unwrap_used, reason = "a helper that fails should fail its test")]

mod bad_input;
mod balance;
mod bots;
#[cfg(target_os = "linux")]
mod caps;
mod cheating;
#[cfg(target_os = "linux")]
mod clocks;
mod compat;
#[cfg(target_os = "linux")]
mod crashes;
mod decks;
mod demo;
mod designing;
mod devices;
mod drafts;
mod duel;
mod events;
mod expansions;
#[cfg(target_os = "linux")]
mod floods;
mod harness;
mod homes;
mod importing;
mod issuing;
#[cfg(target_os = "linux")]
mod largest;
#[cfg(target_os = "linux")]
mod limits;
mod market;
#[cfg(target_os = "linux")]
#[path = "../network/mod.rs"]
mod network;
mod online;
mod online_harness;
#[cfg(target_os = "linux")]
mod packaging;
mod play;
mod proxies;
mod publishing;
mod recovery;
mod released;
mod replays;
mod revisions;
mod series;
mod teaching;
mod trading;
