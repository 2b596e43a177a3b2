//! The files that people bring: set folders with their card sheets, other programs' sets, and deck lists.
//!
//! Everything here reads a stranger's bytes, so every input has a limit, and every refusal is one
//! sentence that names the place, the cause and the cure.

mod collection;
mod deck;
mod error;
mod image;
mod import;
mod look;
mod set;
mod table;
mod text;
mod xml;

pub use collection::collection_csv;
pub use deck::{CardCounts, Catalogue, DeckList, ListPart, SkippedLine, TitledCards, is_title_of};
pub use error::Error;
pub use image::{Progress, image_media_type};
pub use import::Import;
pub use look::{
    Badge, BadgeShape, Corner, Face, FaceLook, FaceStyle, Look, Motif, Palette, Subject, WholePicture,
};
pub use set::{BoosterSlot, CardDesign, FormatList, Issue, SetFolder, Starter};
