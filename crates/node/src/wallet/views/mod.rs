//! What a front end is told about cards, packs and trades.

mod audit;
mod trades;

pub use audit::*;
pub use trades::*;

pub use crate::cards::views::*;
