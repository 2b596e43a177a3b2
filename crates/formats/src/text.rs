//! Turning bytes into text, and tidying text that people typed.

use std::fs::File;
use std::io::Read;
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
        .map_err(|cause| Error::new(format_args!("cannot read {}: {cause}", path.display())))?;
    Ok(bytes)
}

/// Decodes a text file. Every line of the result ends in `\n` alone.
pub(crate) fn decode(bytes: &[u8]) -> Result<String> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let (text, _, damaged) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    if damaged || text.contains('\0') {
        refuse!("this is not readable text; save it again as UTF-8");
    }
    Ok(unify_line_ends(&text))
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

/// Drops the empty fraction that a spreadsheet gives a whole number, as in `3.0` or `3,00`.
/// Three zeros stay, since `3,000` may be three thousand.
pub(crate) fn without_empty_fraction(number: &str) -> &str {
    match number.split_once(['.', ',']) {
        Some((whole, "0" | "00")) if whole.parse::<i64>().is_ok() => whole,
        _ => number,
    }
}
