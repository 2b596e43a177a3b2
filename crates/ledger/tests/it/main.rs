#![allow(clippy::unwrap_used)]

mod bundles;
mod manual;
mod packs;
mod records;
mod rule;
mod story;
