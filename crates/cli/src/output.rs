//! Printing. All text passes through here, so that a stranger's words cannot command the terminal.

use std::fmt::{Display, Write as _};
use std::io::{self, Write};

use anyhow::{Result, bail};
use comfy_table::{ContentArrangement, Table, presets};
use serde::Serialize;

/// Prints text and a line break on standard output.
pub(crate) fn say(text: impl Display) -> Result<()> {
    let lines: Vec<String> = text.to_string().split('\n').map(one_line).collect();
    write_line(&lines.join("\n"))
}

/// Prints a value as one line of JSON on standard output.
pub(crate) fn say_json(value: &impl Serialize) -> Result<()> {
    let mut line = String::new();
    for character in serde_json::to_string(value)?.chars() {
        if steers_terminal(character) {
            write!(line, "\\u{:04x}", u32::from(character))?;
        } else {
            line.push(character);
        }
    }
    write_line(&line)
}

/// Prints one line on standard error.
pub(crate) fn warn(text: impl Display) {
    // With standard error closed there is nowhere left to complain.
    let _ = writeln!(io::stderr(), "{}", one_line(&text.to_string()));
}

/// Lays out rows under their headings, wrapped to the terminal's width.
pub(crate) fn table<const N: usize>(
    headings: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_content_arrangement(ContentArrangement::Dynamic);
    table.set_header(headings.map(str::to_uppercase));
    table.add_rows(rows.into_iter().map(|row| row.map(|cell| one_line(&cell))));
    for column in table.column_iter_mut() {
        column.set_padding((0, 2));
    }
    table.trim_fmt()
}

/// Enough of an id or a key to name it on the command line.
pub(crate) fn short(id: &str) -> String {
    id.chars().take(12).collect()
}

/// Keeps a stranger's text on its own line, with nothing in it that a terminal would obey.
pub(crate) fn one_line(text: &str) -> String {
    let harmless = |character: char| match character {
        '\t' | '\n' | '\r' => ' ',
        _ if steers_terminal(character) => char::REPLACEMENT_CHARACTER,
        _ => character,
    };
    text.chars().map(harmless).collect()
}

/// Control codes, line separators, and the marks that reorder the text around them.
fn steers_terminal(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn write_line(text: &str) -> Result<()> {
    let mut stdout = io::stdout().lock();
    match writeln!(stdout, "{text}").and_then(|()| stdout.flush()) {
        // A reader such as `head` may leave once it has seen enough.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            bail!("Cannot print the result: {error}.")
        }
        _ => Ok(()),
    }
}
