//! The functions of text that depend on Unicode's tables, fixed at Unicode 17.
//!
//! The standard library's tables grow with the compiler, and two seats that mapped one letter differently
//! would name each other cheats. Each line of `17.txt` is a word and code points in hexadecimal: `lower` and
//! `upper` map the first to the rest, and `cased`, `ignorable` and `escaped` give a range.

#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::sync::LazyLock;

const SOURCE: &str = include_str!("17.txt");

static TABLES: LazyLock<Tables> = LazyLock::new(|| Tables {
    lower: mapping("lower"),
    upper: mapping("upper"),
    cased: Ranges::of("cased"),
    ignorable: Ranges::of("ignorable"),
    escaped: Ranges::of("escaped"),
});

struct Tables {
    lower: BTreeMap<char, String>,
    upper: BTreeMap<char, String>,
    /// Letters that have a case, less those that are ignorable.
    cased: Ranges,
    /// What may stand within a word without ending it, such as an accent.
    ignorable: Ranges,
    /// What does not print, or would join the letter before it.
    escaped: Ranges,
}

/// The last letter of each range, by its first.
struct Ranges(BTreeMap<char, char>);

impl Ranges {
    fn of(table: &str) -> Self {
        Self(rows(table).map(|row| (row[0], row[1])).collect())
    }

    fn contains(&self, letter: char) -> bool {
        self.0.range(..=letter).next_back().is_some_and(|(_, &last)| letter <= last)
    }
}

fn mapping(table: &str) -> BTreeMap<char, String> {
    rows(table).map(|row| (row[0], String::from_iter(&row[1..]))).collect()
}

fn rows(table: &str) -> impl Iterator<Item = Vec<char>> {
    let letter = |hex| u32::from_str_radix(hex, 16).ok().and_then(char::from_u32).expect("it is under test");
    let rows = SOURCE.lines().filter_map(move |line| line.strip_prefix(table));
    rows.map(move |row| row.split_ascii_whitespace().map(letter).collect())
}

pub(super) fn to_upper(text: &str) -> String {
    let mut upper = String::with_capacity(text.len());
    text.chars().for_each(|letter| push_mapped(&mut upper, letter, &TABLES.upper));
    upper
}

pub(super) fn to_lower(text: &str) -> String {
    let mut lower = String::with_capacity(text.len());
    for (at, letter) in text.char_indices() {
        let ends_a_word =
            || meets_a_word(text[..at].chars().rev()) && !meets_a_word(text[at..].chars().skip(1));
        if letter == 'Σ' && ends_a_word() {
            lower.push('ς');
        } else {
            push_mapped(&mut lower, letter, &TABLES.lower);
        }
    }
    lower
}

fn meets_a_word(mut letters: impl Iterator<Item = char>) -> bool {
    letters
        .find(|&letter| !TABLES.ignorable.contains(letter))
        .is_some_and(|letter| TABLES.cased.contains(letter))
}

fn push_mapped(text: &mut String, letter: char, mapping: &BTreeMap<char, String>) {
    match mapping.get(&letter) {
        Some(mapped) => text.push_str(mapped),
        None => text.push(letter),
    }
}

/// In double quotes, with Rust's escapes.
pub(super) fn quoted(text: &str) -> String {
    let mut quoted = String::from('"');
    for letter in text.chars() {
        match letter {
            '\0' | '\t' | '\n' | '\r' | '"' | '\\' => quoted.extend(letter.escape_debug()),
            _ if TABLES.escaped.contains(letter) => quoted.extend(letter.escape_unicode()),
            _ => quoted.push(letter),
        }
    }
    quoted + "\""
}
