//! What a front end is told about cards, packs and trades.

mod audit;
mod cards;
mod trades;

pub use audit::*;
pub use cards::*;
pub use trades::*;
