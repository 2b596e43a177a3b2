#![allow(clippy::unwrap_used)]

mod bundles;
mod packs;
mod records;
mod rule;
mod story;
