//! Turning bytes into text, and tidying text that people typed.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use unicode_normalization::UnicodeNormalization;

use crate::error::{Error, Result, refuse};

pub(crate) const MEGABYTE: usize = 1 << 20;

/// Reads one byte more than `limit` at most, so that the caller can refuse a huge file cheaply.
pub(crate) fn read_capped(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes))
        .map_err(|cause| cannot_read(path, cause))?;
    Ok(bytes)
}

pub(crate) fn cannot_read(path: &Path, cause: io::Error) -> Error {
    Error::new(format_args!("cannot read {}: {cause}", dunce::simplified(path).display()))
}

/// Refuses more than `limit` bytes. `what` names the file in the message.
pub(crate) fn require_within(what: impl Display, limit: usize, bytes: &[u8]) -> Result<()> {
    if bytes.len() > limit {
        let (size, unit) = if limit < MEGABYTE { (limit / 1024, "KB") } else { (limit / MEGABYTE, "MB") };
        refuse!("{what} is larger than {size} {unit}; make it smaller");
    }
    Ok(())
}

/// Decodes a text file, with a warning if its encoding is a guess; a byte order mark leaves no doubt.
/// Every line of the result ends in `\n` alone.
pub(crate) fn decode(bytes: &[u8]) -> Result<(String, Option<String>)> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let (text, encoding, damaged) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    if damaged || text.contains('\0') {
        refuse!("this is not readable text; save it again as UTF-8");
    }
    let warning = Some(encoding.name()).filter(|name| !name.starts_with("UTF-")).map(|name| {
        format!("the file is not UTF-8, so it was read as {name}; if letters look wrong, save it as UTF-8")
    });
    Ok((unify_line_ends(&text), warning))
}

/// Decodes the file called `name`, and adds to `warnings` if its encoding is a guess.
pub(crate) fn decode_file(name: &str, bytes: &[u8], warnings: &mut Vec<String>) -> Result<String> {
    let (text, warning) = decode(bytes)?;
    warnings.extend(warning.map(|warning| format!("{}: {warning}", excerpt(name))));
    Ok(text)
}

/// A file that was converted for Windows twice ends each line in `\r\r\n`.
pub(crate) fn unify_line_ends(text: &str) -> String {
    text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")
}

/// One line with single spaces, composed accents and none of the invisible marks that pasting leaves.
pub(crate) fn tidy(text: &str) -> String {
    let visible: String = text.nfc().filter(|c| !is_invisible(*c)).collect();
    visible.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Like [`tidy`], but keeps line breaks.
pub(crate) fn tidy_lines(text: &str) -> String {
    text.trim().lines().map(tidy).collect::<Vec<_>>().join("\n")
}

/// The form in which column names, rarities and themes are compared.
pub(crate) fn keyword(text: &str) -> String {
    tidy(text).to_lowercase()
}

fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}')
        || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// One line that cannot steer a terminal.
pub(crate) fn printable(text: &str) -> String {
    tidy(text).replace(char::is_control, "\u{fffd}")
}

/// The start of `text`, short enough to quote in a message.
pub(crate) fn excerpt(text: &str) -> String {
    const LENGTH: usize = 120;
    match text.char_indices().nth(LENGTH) {
        Some((end, _)) => format!("{}…", printable(&text[..end])),
        None => printable(text),
    }
}

/// Refuses text that is too long or holds control characters. `what` names it in the message.
pub(crate) fn check(what: &str, text: &str, max_chars: usize) -> Result<()> {
    if text.chars().count() > max_chars {
        refuse!("{what} is longer than {max_chars} characters; shorten it");
    }
    if text.contains(|c: char| c.is_control() && !c.is_whitespace()) {
        refuse!("{what} holds a control character; type it again");
    }
    Ok(())
}

/// A whole number as a spreadsheet may write one: `3`, `3.0`, `3,00`, `3.00E+00` or `３`.
/// With three digits after the mark it is `None`, since `3,000` may be three thousand.
pub(crate) fn whole_number(written: &str) -> Option<i64> {
    let plain = written.trim().nfkc().collect::<String>().replace(',', ".").replace('−', "-").to_lowercase();
    if let Ok(number) = plain.parse() {
        return Some(number);
    }
    let has_fraction = plain.split_once('.').is_some_and(|(_, fraction)| !matches!(fraction.len(), 0 | 3));
    let number = as_shown(plain.parse().ok().filter(|_| has_fraction || plain.contains("e+"))?);
    (number.fract() == 0.0 && number.abs() < 1e15).then_some(number as i64)
}

/// Excel shows 15 digits, so a formula's 2.9999999999999996 is the 3 that its author sees.
pub(crate) fn as_shown(number: f64) -> f64 {
    format!("{number:.14e}").parse().unwrap_or(number)
}

/// Spells a whole number in plain digits. `+1` and `007` were typed so on purpose, and stay.
pub(crate) fn plain_value(written: String) -> String {
    match whole_number(&written) {
        Some(number) if written.parse::<i64>().is_err() => number.to_string(),
        _ => written,
    }
}
