//! A ticket as one word.
//!
//! The word is `freehold1`, then in base 32: the fields and a checksum, perhaps a tail and another checksum, and
//! zeros up to a whole group of five bytes. Each part says where it ends, so words pasted after it do no harm.
//!
//! The fields must say whether a tail follows, or a ticket cut just before its tail would pass for a whole one.
//! They do so by writing the count of addresses in two bytes, which release 0.1.0 reads as the same number.

use std::fmt;
use std::str::FromStr;

use data_encoding::BASE32_NOPAD;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{Place, Ticket, tail};
use crate::Error;

const PREFIX: &str = "freehold";
const FORMAT: char = '1';
const MAX_SYMBOLS: usize = 2048;
const CHECKSUM_BYTES: usize = 4;
/// The count of the home's addresses follows its key.
const COUNT_AT: usize = 32;
/// The bit by which a varint says that it has another byte.
const CONTINUES: u8 = 0x80;

fn encode(ticket: &Ticket) -> postcard::Result<Vec<u8>> {
    let (mut bytes, tail) = (postcard::to_stdvec(&(&ticket.home, &ticket.hub))?, tail::of(ticket));
    if !tail.is_empty() {
        bytes[COUNT_AT] |= CONTINUES;
        bytes.insert(COUNT_AT + 1, 0);
        bytes.extend(checksum(&bytes));
        bytes = postcard::to_extend(&tail, bytes)?;
    }
    bytes.extend(checksum(&bytes));
    bytes.resize(bytes.len().next_multiple_of(5), 0);
    Ok(bytes)
}

fn decode(text: &str) -> Option<Ticket> {
    // Mail and chat programs add line breaks, hyphens, quotation marks and invisible spaces.
    let is_symbol = |symbol: &u8| matches!(symbol, b'A'..=b'Z' | b'2'..=b'7');
    let symbols: Vec<u8> = text.bytes().filter(is_symbol).take(MAX_SYMBOLS).collect();
    let bytes = BASE32_NOPAD.decode(&symbols[..symbols.len() / 8 * 8]).ok()?;
    let ((home, hub), tail_at): ((Place, Option<Place>), _) = checked_part(&bytes, 0)?;
    if !home.is_valid() || !hub.iter().all(Place::is_valid) {
        return None;
    }
    let tail = if bytes[COUNT_AT] & CONTINUES == 0 { Vec::new() } else { checked_part(&bytes, tail_at)?.0 };
    tail::apply(tail, Ticket { home, hub, table: None })
}

/// The value at `start`, if the checksum of all up to its end follows it, and where the next part starts.
fn checked_part<T: DeserializeOwned>(bytes: &[u8], start: usize) -> Option<(T, usize)> {
    let (value, rest) = postcard::take_from_bytes(&bytes[start..]).ok()?;
    let end = bytes.len() - rest.len();
    rest.starts_with(&checksum(&bytes[..end])).then_some((value, end + CHECKSUM_BYTES))
}

fn checksum(covered: &[u8]) -> Vec<u8> {
    Sha256::digest(covered)[..CHECKSUM_BYTES].to_vec()
}

impl fmt::Display for Ticket {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bytes = encode(self).map_err(|_| fmt::Error)?;
        write!(formatter, "{PREFIX}{FORMAT}{}", BASE32_NOPAD.encode(&bytes).to_ascii_lowercase())
    }
}

impl FromStr for Ticket {
    type Err = Error;

    /// Finds the ticket in `text`, in either letter case and whatever stands around it.
    fn from_str(text: &str) -> Result<Self, Error> {
        let (text, prefix) = (text.to_ascii_uppercase(), PREFIX.to_ascii_uppercase());
        if let Some((_, symbols)) = text.split_once(&format!("{prefix}{FORMAT}")) {
            return decode(symbols).ok_or(Error::DamagedTicket);
        }
        let newer = text.split(&prefix).skip(1).any(|tail| tail.starts_with(|it: char| it.is_ascii_digit()));
        Err(if newer { Error::NewerTicket } else { Error::NotATicket })
    }
}

impl Serialize for Ticket {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Ticket {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}
