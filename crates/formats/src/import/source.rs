//! Telling what kind of source this is, by its content, and handing it to its reader.

use std::path::Path;
use std::sync::Arc;

use super::columns::{NAME, is_among};
use super::draft::{Draft, Origin, Row};
use super::remarks::Remarks;
use super::shelf::{self, File, Shelf, require_within};
use super::{mse, xml};
use crate::error::{Error, Result, every_row, refuse};
use crate::set::MAX_SHEET_BYTES;
use crate::set::sheet::{self, Worksheets};
use crate::text::{self, MEGABYTE, excerpt, keyword};

const MAX_ZIP_BYTES: usize = 1024 * MEGABYTE;
const SHEETS: [&str; 6] = ["csv", "tsv", "xlsx", "xlsm", "xls", "ods"];
const OTHER_PICTURES: [&str; 10] = ["gif", "bmp", "tif", "tiff", "svg", "psd", "heic", "avif", "jxl", "pdf"];
/// Each must be read to learn whether it holds the cards.
const MAX_LISTS: usize = 16;

pub(super) fn at(source: &Path, remarks: &mut Remarks) -> Result<(Draft, Shelf)> {
    let path = dunce::canonicalize(source).map_err(|cause| text::cannot_read(source, cause))?;
    let name_of = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let (name, folder) = (name_of(&path), path.parent().unwrap_or(&path));
    if path.is_dir() {
        let shelf = Shelf::of_folder(&path);
        let draft = whole_shelf(&shelf, name.trim_end_matches(".mse-set"), remarks);
        return Ok((draft.map_err(|error| error.at(excerpt(&name)))?, shelf));
    }
    // Cockatrice keeps a custom set and its pictures in neighbouring folders.
    let pictures =
        Some(folder.with_file_name("pics")).filter(|pics| folder.ends_with("customsets") && pics.is_dir());
    let beside = || pictures.as_deref().map_or_else(|| Shelf::around_a_file(folder), Shelf::of_folder);
    let (mut draft, shelf) = file(&name, contents(&path)?, beside, remarks)?;
    if matches!(keyword(&draft.name).as_str(), "cards" | "set") {
        draft.name = name_of(folder);
    }
    Ok((draft, shelf))
}

fn contents(path: &Path) -> Result<Vec<u8>> {
    if !path.is_file() {
        refuse!("{} is neither a file nor a folder", path.display());
    }
    let limit = if is_zip(&text::read_capped(path, 4)?) { MAX_ZIP_BYTES } else { xml::MAX_BYTES };
    let bytes = text::read_capped(path, limit)?;
    require_within(limit, &bytes).map_err(|error| error.at(path.display()))?;
    Ok(bytes)
}

pub(super) fn file(
    name: &str,
    bytes: Vec<u8>,
    beside: impl FnOnce() -> Shelf,
    remarks: &mut Remarks,
) -> Result<(Draft, Shelf)> {
    let (bytes, in_file) = (Arc::new(bytes), |error: Error| error.at(excerpt(name)));
    if is_zip(&bytes) {
        let shelf = Shelf::of_zip(bytes.clone()).map_err(in_file)?;
        if !["[Content_Types].xml", "mimetype"].iter().any(|mark| shelf.find(mark).is_some()) {
            return Ok((whole_shelf(&shelf, shelf::stem(name), remarks).map_err(in_file)?, shelf));
        }
    }
    if shelf::names_a_picture(name) {
        refuse!("{} is one picture; give the folder that holds them all", excerpt(name));
    }
    let shelf = beside();
    let draft = list(name, &bytes, &shelf, remarks).and_then(|draft| draft.ok_or_else(no_cards));
    Ok((draft.map_err(in_file)?, shelf))
}

fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

fn no_cards() -> Error {
    Error::new(
        "this is not a set from Cockatrice, OCTGN or Magic Set Editor, and no column is headed \"name\"; \
         put a row of column names above the cards",
    )
}

/// A folder's pictures, with the one list of cards that lies among them.
fn whole_shelf(shelf: &Shelf, name: &str, remarks: &mut Remarks) -> Result<Draft> {
    let mut draft = only_list(shelf, remarks)?.unwrap_or_else(|| Draft::new(Origin::Own, ""));
    if draft.origin == Origin::Own || draft.name.is_empty() || keyword(&draft.name) == "set" {
        name.clone_into(&mut draft.name);
    }
    if draft.origin != Origin::Own {
        return Ok(draft);
    }
    for file in shelf.files.iter().filter(|file| OTHER_PICTURES.contains(&shelf::ending(&file.path).as_str()))
    {
        remarks.note("only PNG, JPEG and WebP pictures are read, so these are left out", &file.path);
    }
    if shelf.is_partial {
        let warning =
            "some files are not read, as they lie behind a link, too deep, or among too many others";
        remarks.warnings.push(warning.into());
    }
    if shelf.find("set.toml").is_some() {
        remarks
            .warnings
            .push("set.toml is not carried over; this folder is already a set, and needs no import".into());
    }
    if draft.rows.is_empty() && !shelf.files.iter().any(File::is_picture) {
        refuse!("there are no PNG, JPEG or WebP pictures here, and no sheet with a \"name\" column");
    }
    Ok(Draft { takes_every_picture: true, ..draft })
}

fn only_list(shelf: &Shelf, remarks: &mut Remarks) -> Result<Option<Draft>> {
    let is_sheet = |file: &File| SHEETS.contains(&shelf::ending(&file.path).as_str());
    let is_list = |file: &&File| is_sheet(file) || file.path == "set" || shelf::ending(&file.path) == "xml";
    let mut lists: Vec<_> = shelf.files.iter().filter(|file| file.is_at_the_top()).filter(is_list).collect();
    let is_usual = |file: &&File| matches!(keyword(file.stem()).as_str(), "cards" | "set");
    if lists.iter().any(is_usual) {
        lists.retain(is_usual);
    }
    if lists.len() > MAX_LISTS {
        refuse!("there are more than {MAX_LISTS} sheets and XML files here; import the one with the cards");
    }
    let mut found: Option<(&File, Draft)> = None;
    for file in lists {
        let draft = file.read(xml::MAX_BYTES).and_then(|bytes| list(&file.path, &bytes, shelf, remarks));
        match (draft.map_err(|error| error.at(excerpt(&file.path)))?, &found) {
            (None, _) if is_sheet(file) => {
                remarks.note("a sheet with no \"name\" column is not used", &file.path)
            }
            (None, _) => {}
            (Some(draft), None) => found = Some((file, draft)),
            (Some(_), Some((first, _))) => refuse!(
                "both \"{}\" and \"{}\" list cards; import one of them, and it will find the pictures",
                excerpt(&first.path),
                excerpt(&file.path)
            ),
        }
    }
    Ok(found.map(|(_, draft)| draft))
}

/// `None` if the file is sound, but is no list of cards.
fn list(name: &str, bytes: &[u8], shelf: &Shelf, remarks: &mut Remarks) -> Result<Option<Draft>> {
    let (start, stem) = (opening(bytes), shelf::stem(name));
    if start.starts_with('<') {
        xml::read(&text::decode_file(name, bytes, &mut remarks.warnings)?, stem)
    } else if start.starts_with("mse") && start.contains("version:") {
        mse::read(&text::decode_file(name, bytes, &mut remarks.warnings)?, stem, shelf, remarks).map(Some)
    } else {
        require_within(MAX_SHEET_BYTES, bytes)?;
        let entries =
            match sheet::entries_under(header_score, Worksheets::Any, name, bytes, &mut remarks.warnings) {
                Err(error) if error == sheet::no_header() => return Ok(None),
                entries => every_row(entries?)?,
            };
        let rows = entries.into_iter().map(|entry| Row {
            place: format!("{name}: {}", entry.place),
            cells: entry.cells,
            is_token: false,
        });
        Ok(Some(Draft { rows: rows.collect(), ..Draft::new(Origin::Own, stem) }))
    }
}

/// The first visible ASCII characters, which are the same in every encoding.
fn opening(bytes: &[u8]) -> String {
    bytes.iter().filter(|byte| byte.is_ascii_graphic()).take(16).map(|&byte| char::from(byte)).collect()
}

/// A header that a set would take comes before one that calls the name otherwise.
fn header_score(cells: &[String]) -> usize {
    match sheet::header_score(cells) {
        0 if cells.iter().any(|cell| is_among(cell, &NAME)) => {
            cells.iter().filter(|cell| !cell.is_empty()).count()
        }
        score => score << 16,
    }
}
