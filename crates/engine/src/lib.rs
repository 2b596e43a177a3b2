//! The script host, the table, the match protocol and bots.
#![allow(dead_code)]

mod error;
mod limits;
mod manifest;
mod view;

pub use error::{Error, Problem};
pub use manifest::{DeckRule, GameOption, Manifest, OptionValue, Sees, Shape};
pub use view::{
    ActionView, CardView, Choice, FaceView, LogLine, Outcome, PickView, SeatView, Stat, Verified, View,
    ZoneView,
};

/// A place at the table, from 0.
pub type Seat = u8;
