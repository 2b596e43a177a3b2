//! Helpers for text that a player reads.

const MOST_LISTED: usize = 5;

/// "A, B and C", cut short if there are many.
pub(crate) fn listed(items: &[String], conjunction: &str) -> String {
    match items {
        [] => "nothing".to_owned(),
        [only] => only.clone(),
        [first @ .., last] if items.len() <= MOST_LISTED + 1 => {
            format!("{} {conjunction} {last}", first.join(", "))
        }
        _ => format!("{} {conjunction} {} more", items[..MOST_LISTED].join(", "), items.len() - MOST_LISTED),
    }
}

/// A stranger's words, cut to a length that is fit to keep and show.
pub(crate) fn clipped(text: &str, max_chars: usize) -> String {
    text.trim().chars().take(max_chars).collect()
}

/// A name without the spaces around it, unless that is empty or too long.
pub(crate) fn name_within(name: &str, max_chars: usize) -> Option<String> {
    Some(name.trim()).filter(|name| (1..=max_chars).contains(&name.chars().count())).map(str::to_owned)
}
