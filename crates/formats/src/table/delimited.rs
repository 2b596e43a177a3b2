//! CSV and TSV, with whichever separator the spreadsheet's language uses.

use csv::{ReaderBuilder, StringRecord};

use super::{Grid, HeaderScore, MAX_COLUMNS, MAX_ROWS, MAX_TITLE_ROWS, Row, find_header};
use crate::error::{Error, Result, refuse};

/// Tab comes first, so that in a sheet of bare names, where all fit, a comma is part of a name.
const SEPARATORS: [u8; 4] = *b"\t,;|";

/// Reads the table in `text`, or gives `None` if it has no header.
pub(crate) fn read(text: &str, score: HeaderScore) -> Result<Option<Grid>> {
    let (text, declared) = without_separator_line(text);
    let Some(separator) = declared.or_else(|| best_separator(text, score)) else {
        return Ok(None);
    };
    let text = without_spaces_before_quotes(text, char::from(separator));
    let rows = rows(&text, separator).take(MAX_ROWS + 1).collect::<Result<Vec<_>>>()?;
    if rows.len() > MAX_ROWS {
        refuse!("there are more than {MAX_ROWS} rows; split the file");
    }
    Ok(Grid::from_rows(rows, score))
}

/// Excel obeys a first line such as `sep=;`, and does not count it as a row.
fn without_separator_line(text: &str) -> (&str, Option<u8>) {
    let (first, rest) = text.split_once('\n').unwrap_or((text, ""));
    match first.trim_start_matches('"').as_bytes().split_at_checked(4) {
        Some((key, [separator, ..])) if key.eq_ignore_ascii_case(b"sep=") && separator.is_ascii() => {
            (rest, Some(*separator))
        }
        _ => (text, None),
    }
}

/// People type `a, "b, c"`, but the parser sees a quoted cell only if the quote comes first.
fn without_spaces_before_quotes(text: &str, separator: char) -> String {
    let mut result = String::with_capacity(text.len());
    let (mut cell_start, mut is_quoted, mut in_quotes) = (Some(0), false, false);
    for c in text.chars() {
        match (c, cell_start) {
            ('"', Some(start)) => {
                result.truncate(start);
                (cell_start, is_quoted, in_quotes) = (None, true, true);
            }
            ('"', None) if is_quoted => in_quotes = !in_quotes,
            _ if !in_quotes && (c == separator || c == '\n') => {
                (cell_start, is_quoted) = (Some(result.len() + 1), false);
            }
            (' ', _) => {}
            _ => cell_start = None,
        }
        result.push(c);
    }
    result
}

/// The separator that gives the best header, and then the widest.
fn best_separator(text: &str, score: HeaderScore) -> Option<u8> {
    let merit = |separator| {
        let top: Vec<Row> = rows(text, separator).take(MAX_TITLE_ROWS).map_while(Result::ok).collect();
        let (header, score) = find_header(&top, score)?;
        Some(((score, top[header].cells.len()), separator))
    };
    SEPARATORS.into_iter().rev().filter_map(merit).max_by_key(|(merit, _)| *merit).map(|(_, best)| best)
}

fn rows(text: &str, separator: u8) -> impl Iterator<Item = Result<Row>> {
    let mut reader = ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let mut record = StringRecord::new();
    let mut number = 0;
    let all = std::iter::from_fn(move || {
        let start = reader.position().byte() as usize;
        match reader.read_record(&mut record) {
            Ok(true) => {}
            Ok(false) => return None,
            Err(cause) => return Some(Err(Error::new(cause))),
        }
        let source = text.get(start..reader.position().byte() as usize).unwrap_or_default();
        number += 1 + source.bytes().take_while(|&byte| byte == b'\n').count();
        Some(row(number, &record, source).map_err(|error| error.at(format_args!("row {number}"))))
    });
    all.filter(|row| !matches!(row, Ok(row) if row.cells.iter().all(|cell| cell.trim().is_empty())))
}

fn row(number: usize, record: &StringRecord, source: &str) -> Result<Row> {
    if record.iter().skip(MAX_COLUMNS).any(|cell| !cell.is_empty()) {
        refuse!("there are more than {MAX_COLUMNS} columns; remove some");
    }
    // The parser lets a stray quote swallow the rows below it. A cell that really spans lines stands
    // in the source exactly as a spreadsheet would write it.
    let after =
        |rest, cell: &str| Some(str::split_once(rest, &format!("\"{}\"", cell.replace('"', "\"\"")))?.1);
    if record.iter().filter(|cell| cell.contains('\n')).try_fold(source, after).is_none() {
        refuse!("a quotation mark opens a cell and does not close it; close or remove it");
    }
    Ok(Row { number, cells: record.iter().take(MAX_COLUMNS).map(String::from).collect() })
}
