//! The seeds as lines that a person can type, and getting a home back from them.
//!
//! Each line has a checksum of its own, so that a slip is found by its line, and a part of a checksum of them all.

use std::path::Path;

use data_encoding::BASE32_NOPAD;
use freehold_ledger::Key;
use sha2::{Digest, Sha256};
use zeroize::Zeroizing;

use crate::aside::{self, Occupant};
use crate::database::{self, DATABASE_FILE, Sql};
use crate::disk::create_private_folder;
use crate::drafts::DraftFolder;
use crate::error::{Error, Result};
use crate::secrets::{KeyFile, SECRET_BYTES};
use crate::{Hold, Secrets, Store};

const DOMAIN: &[u8] = b"freehold sheet 1\0";
const LINES: u8 = 8;
const LINE_BYTES: usize = SECRET_BYTES / LINES as usize;
const LINE_LETTERS: usize = 32;
const GROUP_LETTERS: usize = 4;

impl Secrets {
    /// Eight numbered lines of eight groups of letters.
    pub fn to_sheet(&self) -> Zeroizing<String> {
        let (whole, mut sheet) = (checksum(0, self.as_bytes()), Zeroizing::new(String::with_capacity(512)));
        for ((number, part), share) in (1..).zip(self.as_bytes().chunks(LINE_BYTES)).zip(whole.chunks(2)) {
            let body = Zeroizing::new([part, share].concat());
            let line = Zeroizing::new([&body[..], &checksum(number, &body)[..2]].concat());
            sheet.extend([char::from(b'0' + number), ':']);
            for (place, letter) in Zeroizing::new(BASE32_NOPAD.encode(&line)).char_indices() {
                sheet.extend((place % GROUP_LETTERS == 0).then_some(' ').into_iter().chain([letter]));
            }
            sheet.push('\n');
        }
        sheet
    }

    /// Finds the lines in any text, such as a whole page, what a QR code holds, or what the player has typed.
    pub fn from_sheet(text: &str) -> Result<Self> {
        let lines = Vec::from_iter((1..=LINES).map(|number| find_line(text, number).ok_or(number)));
        if lines.iter().all(Result::is_err) {
            return Err(Error::NotASheet);
        }
        let (mut seeds, mut whole) = (Zeroizing::new(Vec::with_capacity(SECRET_BYTES)), Vec::new());
        for line in lines {
            let body = line.map_err(Error::SheetLine)?;
            seeds.extend(&body[..LINE_BYTES]);
            whole.extend(&body[LINE_BYTES..]);
        }
        Self::from_bytes(&seeds).filter(|_| checksum(0, &seeds).starts_with(&whole)).ok_or(Error::MixedSheets)
    }
}

/// The first line of this number whose checksum holds, without that.
fn find_line(text: &str, number: u8) -> Option<Zeroizing<Vec<u8>>> {
    // The alphabet has none of these digits, so each stands for the letter that it looks like.
    let as_meant = |letter: u8| match letter {
        b'0' => b'O',
        b'1' => b'I',
        b'8' => b'B',
        _ => letter.to_ascii_uppercase(),
    };
    text.split(&format!("{number}:")).skip(1).find_map(|rest| {
        let letters = rest.bytes().filter(u8::is_ascii_alphanumeric).take(LINE_LETTERS).map(as_meant);
        let mut line = Zeroizing::new(BASE32_NOPAD.decode(&Zeroizing::new(Vec::from_iter(letters))).ok()?);
        let check = (line.len() == LINE_BYTES + 4).then(|| line.split_off(LINE_BYTES + 2))?;
        checksum(number, &line).starts_with(&check).then_some(line)
    })
}

fn checksum(line: u8, bytes: &[u8]) -> [u8; 32] {
    Sha256::new_with_prefix(DOMAIN).chain_update([line]).chain_update(bytes).finalize().into()
}

impl Store {
    /// Gives the sheet's home a new passphrase if it is in the folder, and otherwise starts it afresh, on hold.
    pub fn recover(folder: &Path, secrets: Secrets, passphrase: &str, occupant: Occupant) -> Result<Self> {
        let (keys, path) = (KeyFile::new(&secrets, passphrase), folder.join(DATABASE_FILE));
        match path.exists().then(|| owner_of(&path)) {
            Some(Ok(Some(owner))) if owner == secrets.identity().into() => {
                let store = Self::with_secrets(folder, secrets)?;
                let _turn = KeyFile::turn(folder)?;
                return keys.replace(folder).map(|()| store);
            }
            Some(Ok(Some(_))) if occupant == Occupant::Refuse => {
                return Err(Error::OtherHome(folder.to_owned()));
            }
            Some(Err(Error::Damaged(_))) if occupant == Occupant::Refuse => {
                return Err(Error::HomeBeyondSheet(folder.to_owned()));
            }
            Some(Err(error)) if !matches!(error, Error::Damaged(_)) => return Err(error),
            _ => {}
        }
        create_private_folder(folder)?;
        let draft = DraftFolder::new_in(folder)?;
        Self::with_secrets(draft.path(), secrets.clone())?.close_on_hold(Hold::Recovered)?;
        keys.create(draft.path())?;
        // A key file that has no database could be anybody's, so even that is kept.
        aside::install(draft.path(), folder, Occupant::SetAside)?;
        Self::with_secrets(folder, secrets)
    }
}

fn owner_of(database: &Path) -> Result<Option<Key>> {
    Ok(database::open(database)?.value("SELECT identity FROM home", [])?.map(Key))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn secrets(first: u8) -> Secrets {
        Secrets::from_bytes(&Vec::from_iter((first..).take(SECRET_BYTES))).unwrap()
    }

    #[test]
    fn a_sheet_is_read_however_it_is_typed() {
        let sheet = secrets(0).to_sheet();
        let backwards = Vec::from_iter(sheet.lines().rev()).join("\r\n");
        let digits = sheet.replace('O', "0").replace('I', "1").replace('B', "8");
        let among_words = format!("At 11:45, for 2: a friend\n{}", sheet.replace('\n', " "));
        for typed in
            [sheet.to_lowercase().replace(' ', ""), sheet.replace(' ', "-"), backwards, digits, among_words]
        {
            assert_eq!(Secrets::from_sheet(&typed).unwrap().as_bytes(), secrets(0).as_bytes(), "{typed}");
        }
    }

    #[test]
    fn a_slip_in_any_letter_is_found_by_its_line() {
        let sheet = secrets(0).to_sheet();
        for (place, letter) in sheet.char_indices().filter(|(_, letter)| letter.is_ascii_uppercase()) {
            let line = sheet[..place].lines().count() as u8;
            for slip in [if letter == 'X' { "Y" } else { "X" }, "", "9"] {
                let typed = [&sheet[..place], slip, &sheet[place + 1..]].concat();
                match Secrets::from_sheet(&typed) {
                    // The next line's number may stand in for a last letter that it looks like.
                    Ok(read) => assert!(slip.is_empty() && read.as_bytes() == secrets(0).as_bytes()),
                    Err(error) => assert!(matches!(error, Error::SheetLine(n) if n == line), "{typed}"),
                }
            }
        }
        let mixed = [&sheet[..sheet.len() / 2], &secrets(1).to_sheet()[sheet.len() / 2..]].concat();
        assert!(matches!(Secrets::from_sheet(&mixed), Err(Error::MixedSheets)));
        assert!(matches!(Secrets::from_sheet("1: é"), Err(Error::NotASheet)));
    }
}
