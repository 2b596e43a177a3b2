//! The dealers as the engine sees them.

mod cheats;
mod conformance;
mod frozen;
mod limits;
mod look_ahead;
mod privacy;
mod table;
