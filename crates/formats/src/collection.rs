//! Writing a collection for a spreadsheet.

use csv::{QuoteStyle, Terminator, WriterBuilder};

/// Without it, Excel reads a CSV file in the system's legacy encoding.
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// Writes rows as a CSV file that Excel opens with its accents intact and never runs as a formula.
pub fn collection_csv(header: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut writer = WriterBuilder::new()
        .flexible(true)
        .quote_style(QuoteStyle::NonNumeric)
        .terminator(Terminator::CRLF)
        .from_writer(Vec::from(BYTE_ORDER_MARK));
    let header = header.iter().map(|&title| title.to_owned()).collect();
    for row in std::iter::once(header).chain(rows) {
        writer.write_record(row.iter().map(|cell| inert(cell))).expect("writing to memory succeeds");
    }
    let bytes = writer.into_inner().expect("writing to memory succeeds");
    String::from_utf8(bytes).expect("only text was written")
}

/// Puts an apostrophe before anything that could start a formula. That includes the text after a
/// semicolon, tab or line break, where an Excel that splits on semicolons would start a new cell.
fn inert(cell: &str) -> String {
    if cell.parse::<i64>().is_ok() {
        return cell.to_owned();
    }
    let mut safe = String::with_capacity(cell.len());
    let mut at_start = true;
    for c in cell.chars().filter(|c| !c.is_control() || c.is_whitespace()) {
        if at_start && matches!(c, '=' | '+' | '-' | '@' | '＝' | '＋' | '－' | '＠') {
            safe.push('\'');
        }
        safe.push(c);
        at_start = matches!(c, ';' | '\t' | '\n' | '\r') || (at_start && (c.is_whitespace() || c == '"'));
    }
    safe
}
