//! One line that names a card: its count, its name, and what other programs put around them.

use super::Catalogue;
use crate::text::whole_number;

const TIMES: [char; 4] = ['x', 'X', '×', '*'];
const SEPARATORS: [char; 4] = ['\t', ',', ';', ':'];
const BULLETS: [char; 5] = ['-', '*', '•', '–', '·'];
/// More than any program writes after a name.
const MAX_DECORATIONS: usize = 8;

pub(super) enum Entry<'a> {
    Card {
        count: u32,
        name: &'a str,
    },
    /// No reading names a card. This is the likeliest name, and whether a count came with it.
    Unknown {
        name: String,
        counted: bool,
    },
}

/// Tries the readings of a line from the longest name to the shortest, so that a whole known name
/// wins over any reading of its parts.
pub(super) fn read<'a>(line: &str, catalogue: &'a Catalogue) -> Entry<'a> {
    let splits = splits(line, catalogue);
    for depth in 0..=MAX_DECORATIONS {
        for &(count, written) in &splits {
            let Some(bare) = undecorated(written).nth(depth) else { continue };
            let found = catalogue.find(bare).or_else(|| catalogue.find(without_printing(bare)));
            // In "Root // Brnch" the slashes are part of a misspelt name, not the start of a comment.
            let is_cut = |name: &str| name.contains("//") && !bare.contains('/') && written.contains("//");
            if let Some(name) = found.filter(|name| !is_cut(name)) {
                return Entry::Card { count: count.unwrap_or(1), name };
            }
        }
    }
    let (count, written) = splits.iter().copied().find(|(count, _)| count.is_some()).unwrap_or((None, line));
    let kept = undecorated(written).take_while(|bare| bare.contains("//") == written.contains("//"));
    Entry::Unknown {
        name: without_printing(kept.last().unwrap_or(written)).to_owned(),
        counted: count.is_some(),
    }
}

/// A count as it is written. One too large for any deck stays too large.
pub(super) fn count(written: &str) -> Option<u32> {
    whole_number(written).filter(|count| *count >= 0).map(|count| count.try_into().unwrap_or(u32::MAX))
}

/// Each way to part the line into a count and the rest, the whole line first.
fn splits<'a>(line: &'a str, catalogue: &Catalogue) -> Vec<(Option<u32>, &'a str)> {
    let mut splits = vec![(None, line)];
    let item = line.strip_prefix(BULLETS).filter(|rest| rest.starts_with(char::is_whitespace));
    let line = item.map_or(line, str::trim_start);
    splits.extend(item.map(|_| (None, line)));
    let counted =
        leading_counts(line).into_iter().chain(undecorated(line).find_map(|l| trailing_count(l, catalogue)));
    splits.extend(counted.map(|(count, rest)| (Some(count), rest)));
    splits
}

/// `4 Name`, `4x Name`, `4 x Name`, `x4 Name`, `4,Name`. In `4 X Marks` the X may belong to the name.
fn leading_counts(line: &str) -> Vec<(u32, &str)> {
    let is_gap = |c: char| c.is_whitespace() || SEPARATORS.contains(&c);
    let line = line.strip_prefix(['x', 'X', '×', '"']).unwrap_or(line);
    let rest = line.trim_start_matches(|c: char| c.is_numeric() || c == '.');
    let Some(count) = count(&line[..line.len() - rest.len()]) else { return Vec::new() };
    let rest = rest.strip_prefix('"').unwrap_or(rest);
    let plain = rest.starts_with(is_gap).then_some(rest);
    let after_times = rest.trim_start().strip_prefix(TIMES);
    let mut names: Vec<&str> =
        plain.into_iter().chain(after_times).map(|r| r.trim_start_matches(is_gap)).collect();
    // The reading to report goes first; with "4 x Name" that is the one without the x.
    if after_times.is_some_and(|rest| rest.starts_with(is_gap)) && !rest.trim_start().starts_with('X') {
        names.reverse();
    }
    names.into_iter().map(|name| (count, name)).collect()
}

/// `Name x4`, `Name x 4`, `Name 4x`, `Name (4)`, `Name (x4)`, `Name,4`, `Name 4`.
fn trailing_count<'a>(line: &'a str, catalogue: &Catalogue) -> Option<(u32, &'a str)> {
    if let Some((name, inner)) = line.strip_suffix(')').and_then(|rest| rest.rsplit_once('(')) {
        return Some((count(inner.trim_matches(TIMES))?, name.trim_end()));
    }
    let line = line.strip_suffix(TIMES).unwrap_or(line);
    let before = line.trim_end_matches(|c: char| c.is_ascii_digit());
    let count = count(&line[before.len()..])?;
    let marked = before.trim_end_matches(' ');
    let after_times = marked.strip_suffix(TIMES).filter(|name| name.ends_with(' ') || marked.ends_with('×'));
    if let Some(name) = after_times.or_else(|| marked.strip_suffix(SEPARATORS)) {
        return Some((count, name.trim_end()));
    }
    // A bare number may be a collector number after a set's code, or the start of a longer name.
    let is_count =
        before.ends_with(' ') && without_set_code(marked).is_none() && !catalogue.starts_a_name(line);
    is_count.then_some((count, marked))
}

/// The text, and then what is left as each decoration comes off its end.
fn undecorated(written: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(written), |text| without_decoration(text).map(str::trim_end))
        .take_while(|text| !text.is_empty())
        .take(MAX_DECORATIONS + 1)
}

fn without_decoration(text: &str) -> Option<&str> {
    let before = |mark| text.rsplit_once(mark).map(|(before, _)| before);
    let enclosed = |open, close| text.strip_suffix(close)?.rsplit_once(open).map(|(before, _)| before);
    let collector_number = || {
        let (before, number) = text.rsplit_once(' ')?;
        without_set_code(before).filter(|_| number.contains(|c: char| c.is_ascii_digit())).map(|_| before)
    };
    (text.strip_suffix(SEPARATORS))
        .or_else(|| before(" #"))
        .or_else(|| enclosed(" *", '*'))
        .or_else(|| enclosed(" ^", '^'))
        .or_else(|| enclosed(" [", ']'))
        .or_else(|| enclosed(" <", '>'))
        .or_else(collector_number)
        .or_else(|| without_set_code(text))
        .or_else(|| before("|"))
        .or_else(|| before("\t").filter(|_| text.rsplit('\t').next().and_then(count).is_none()))
        .or_else(|| text.strip_suffix('+'))
        .or_else(|| before(" //"))
}

/// Takes off a set's code, as in `Name (ODD)`. Anything else in brackets may be part of a name.
fn without_set_code(text: &str) -> Option<&str> {
    let (before, code) = text.strip_suffix(')')?.rsplit_once('(')?;
    let is_one_case = code == code.to_uppercase() || (code == code.to_lowercase() && code.len() <= 4);
    let is_code = code.len() <= 8 && code.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    (is_code && is_one_case && count(code.trim_matches(TIMES)).is_none()).then_some(before)
}

/// Takes off the printing that XMage writes first, as in `[ODD:1] Name`.
fn without_printing(text: &str) -> &str {
    text.strip_prefix('[').and_then(|rest| rest.split_once(']')).map_or(text, |(_, name)| name.trim_start())
}
