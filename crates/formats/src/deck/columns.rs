//! Lists with a header row, from a spreadsheet or from MTGO's CSV export.

use super::{Builder, Section, Source};
use crate::error::{Error, Result};
use crate::table::{Grid, delimited};
use crate::text::keyword;

const NAME: &[&str] = &["name", "card", "card name", "cardname"];
const COUNT: &[&str] = &["count", "quantity", "qty", "amount", "copies", "number", "#"];
const SECTION: &[&str] = &["sideboarded", "sideboard", "board", "section", "zone"];

/// The table in `text`, if it has a header with a column of names and one of counts.
pub(super) fn table(text: &str) -> Result<Option<Grid>> {
    delimited::read(text, |header| usize::from(column(header, NAME).and(column(header, COUNT)).is_some()))
}

pub(super) fn read(table: &Grid, deck: &mut Builder) {
    let header = table.header.keywords();
    for row in &table.titles {
        let source = Source { line: row.number, text: &row.cells.join(" ") };
        deck.skip(source, Error::new("it stands above the row of column names"));
    }
    for row in &table.rows {
        let cell = |titles| column(&header, titles).map_or("", |index| row.cell(index));
        let section = match keyword(cell(SECTION)).as_str() {
            "" | "no" | "false" | "0" => Section::Main,
            "yes" | "true" | "1" => Section::Side,
            title => Section::titled(title).unwrap_or_else(|| Section::other(title)),
        };
        let source = Source { line: row.number, text: &row.cells.join(" ") };
        deck.add_written(source, &section, cell(COUNT), cell(NAME));
    }
}

/// The column with the earliest of `titles` that the header has.
fn column(header: &[String], titles: &[&str]) -> Option<usize> {
    titles.iter().find_map(|title| header.iter().position(|cell| cell == title))
}
