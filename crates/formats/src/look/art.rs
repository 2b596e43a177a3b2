//! The vocabulary of the generated art: colours, motifs and subjects.

use std::fmt;
use std::str::FromStr;

use serde::de::{DeserializeOwned, IntoDeserializer, value};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::error::{Error, refuse};
use crate::text;

/// The landscape of a card's art.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Motif {
    #[serde(alias = "wood", alias = "nature")]
    Forest,
    #[serde(alias = "fire")]
    Flame,
    #[serde(alias = "earth", alias = "stone")]
    Mountain,
    #[serde(alias = "metal")]
    Gears,
    #[serde(alias = "water", alias = "sea")]
    Waves,
    #[serde(alias = "air", alias = "lightning")]
    Storm,
    #[serde(alias = "night")]
    Stars,
    #[serde(alias = "dark")]
    Shadow,
    Crystal,
    #[serde(alias = "death")]
    Bone,
    #[serde(alias = "light")]
    Sun,
    #[serde(alias = "ice")]
    Frost,
    #[serde(alias = "sand")]
    Desert,
    #[serde(alias = "swamp")]
    Marsh,
    City,
}

/// What stands in the middle of a card's art.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Subject {
    Beast,
    Stag,
    Cat,
    Ox,
    Bird,
    Serpent,
    Dragon,
    Fish,
    Moth,
    Spider,
    Turtle,
    Giant,
    Figure,
    Knight,
    Archer,
    Wraith,
    Tower,
    Gate,
    Tree,
    Flower,
    Ship,
    Blade,
    Shield,
    Hammer,
    Lantern,
    Potion,
    Book,
    Crown,
    Eye,
    Skull,
    Sigil,
    Orb,
    Trap,
}

/// Each motif with the colour and accent that it has when a theme names none.
const MOTIFS: [(Motif, u32, u32); 15] = [
    (Motif::Forest, 0x2f8f57, 0xe4f59a),
    (Motif::Flame, 0xcf3f22, 0xffd166),
    (Motif::Mountain, 0xb87d2a, 0xffeaa0),
    (Motif::Gears, 0x5a7d9c, 0xffe9a6),
    (Motif::Waves, 0x1f74c4, 0xa9f3f0),
    (Motif::Storm, 0x4d5fb0, 0xe2ecff),
    (Motif::Stars, 0x4a3fb0, 0xffd9f0),
    (Motif::Shadow, 0x63358c, 0xf3a6d8),
    (Motif::Crystal, 0xad45a5, 0xb8f5ff),
    (Motif::Bone, 0x6f7560, 0xe9f7c0),
    (Motif::Sun, 0xd9962b, 0xfff5c9),
    (Motif::Frost, 0x4d9fc4, 0xe8fff8),
    (Motif::Desert, 0xc96f3b, 0xffe9a8),
    (Motif::Marsh, 0x37806f, 0xd7f57a),
    (Motif::City, 0xa34a5e, 0xffd9a0),
];

impl Motif {
    pub(super) fn from_seed(seed: u32) -> Self {
        MOTIFS[seed as usize % MOTIFS.len()].0
    }

    pub(super) fn palette(self) -> Palette {
        let (_, main, accent) = MOTIFS.into_iter().find(|(motif, ..)| *motif == self).unwrap_or(MOTIFS[0]);
        Palette::new(Colour(main), Some(Colour(accent)))
    }
}

/// The motif or subject that `word` names; the error lists the choices.
pub(super) fn named<T: DeserializeOwned>(word: &str) -> Result<T, value::Error> {
    T::deserialize(text::keyword(word).into_deserializer())
}

/// FNV-1a, which is the same on every machine and in every version, so a card keeps its art.
pub(super) fn seed(name: &str) -> u32 {
    name.bytes().fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

/// The colours of a card's frame and art, each as `#rrggbb`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Palette {
    pub main: String,
    /// The colour of light.
    pub accent: String,
}

impl Palette {
    pub(super) fn new(main: Colour, accent: Option<Colour>) -> Self {
        Self { main: main.into(), accent: accent.unwrap_or(main.paler()).into() }
    }
}

/// A colour that is known to be only a colour, and so is safe in a style sheet.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(super) struct Colour(u32);

impl Colour {
    pub(super) const INK: Self = Self(0x1d2230);

    /// Three quarters of the way to white.
    fn paler(self) -> Self {
        Self(0xc0c0c0 | ((self.0 >> 2) & 0x3f3f3f))
    }
}

impl FromStr for Colour {
    type Err = Error;

    fn from_str(written: &str) -> Result<Self, Error> {
        let digits = written.strip_prefix('#').filter(|digits| digits.len() == 6 && !digits.starts_with('+'));
        match digits.and_then(|digits| u32::from_str_radix(digits, 16).ok()) {
            Some(rgb) => Ok(Self(rgb)),
            None => refuse!("\"{}\" is not a colour; write one as #rrggbb", text::excerpt(written)),
        }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:06x}", self.0)
    }
}

impl TryFrom<String> for Colour {
    type Error = Error;

    fn try_from(written: String) -> Result<Self, Error> {
        written.parse()
    }
}

impl From<Colour> for String {
    fn from(colour: Colour) -> Self {
        colour.to_string()
    }
}
