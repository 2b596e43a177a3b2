//! Reading the ledger as a player knows it: people, sets and cards, by their names. Nothing here writes.

mod back;
mod drift;
mod lookup;
mod printings;
mod prizes;
mod reader;
mod sets;
pub(crate) mod views;

pub(crate) use back::{back_design, card_designs, without_back};
pub(crate) use lookup::is_named;
pub(crate) use prizes::{is_of_prizes, prizes_name, prizes_uuid};
pub(crate) use reader::Reader;
pub(crate) use sets::{BOOSTER, COVER_FACES, KnownDesign, KnownSet, uuid_of};
pub(crate) use views::*;
