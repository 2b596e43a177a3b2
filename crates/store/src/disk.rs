//! Making, moving and deleting files, alike on every system.

use std::fs::{self, DirBuilder, File};
use std::io::{self, ErrorKind};
use std::path::Path;
use std::time::Duration;

use tempfile::NamedTempFile;

use crate::error::Result;

/// Windows's codes for a file that is open elsewhere: access denied, a sharing violation and a lock violation.
const BUSY_ON_WINDOWS: [i32; 3] = [5, 32, 33];
const TRIES: u32 = 40;
const PAUSE: Duration = Duration::from_millis(50);

/// Makes a folder that only its owner can enter, unless it is there.
pub(crate) fn create_private_folder(folder: &Path) -> Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    Ok(builder.recursive(true).create(folder)?)
}

/// Makes the file, unless it is there, so that only its owner can read it. SQLite's other files follow suit.
pub(crate) fn create_private(path: &Path) -> Result<()> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    match options.write(true).create_new(true).open(path) {
        Err(error) if error.kind() != ErrorKind::AlreadyExists => Err(error.into()),
        _ => Ok(()),
    }
}

/// Windows cannot open a folder as a file, and journals its names by itself.
pub(crate) fn sync_folder(folder: &Path) -> Result<()> {
    if cfg!(unix) {
        File::open(folder)?.sync_all()?;
    }
    Ok(())
}

/// Gives a draft its name, in place of any file that has it. If that fails, the draft is deleted.
pub fn put_in_place(draft: NamedTempFile, target: &Path) -> io::Result<()> {
    // On Windows, `persist` cannot replace a file that anyone is reading.
    let (_still_locked, path) = draft.keep()?;
    rename(&path, target).inspect_err(|_| drop(fs::remove_file(&path)))
}

pub(crate) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    patiently(|| fs::rename(from, to))
}

pub(crate) fn remove_if_there(path: &Path) -> Result<()> {
    unless_missing(patiently(|| fs::remove_file(path))).map(drop)
}

pub(crate) fn unless_missing<T>(result: io::Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        other => Ok(Some(other?)),
    }
}

/// On Windows another reader of a file, such as a virus scanner, is in the way for as long as it has it open.
pub(crate) fn patiently<T>(step: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    retry(if cfg!(windows) { &BUSY_ON_WINDOWS } else { &[] }, PAUSE, step)
}

fn retry<T>(busy: &[i32], pause: Duration, mut step: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    for _ in 1..TRIES {
        match step() {
            Err(error) if error.raw_os_error().is_some_and(|code| busy.contains(&code)) => {
                std::thread::sleep(pause);
            }
            outcome => return outcome,
        }
    }
    step()
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn only_a_busy_file_is_waited_for_and_not_for_ever() {
        let try_after = |failures, code| {
            let mut tries = 0;
            let outcome = retry(&BUSY_ON_WINDOWS, Duration::ZERO, || {
                tries += 1;
                if tries > failures { Ok(()) } else { Err(io::Error::from_raw_os_error(code)) }
            });
            (outcome.is_ok(), tries)
        };
        assert_eq!(try_after(3, 32), (true, 4));
        assert_eq!(try_after(3, 2), (false, 1));
        assert_eq!(try_after(u32::MAX, 32), (false, TRIES));
    }

    #[test]
    fn a_draft_replaces_a_file_that_is_being_read_or_else_leaves_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let put = |name: &str, text: &str| {
            let mut draft = crate::draft_in(folder.path())?;
            draft.write_all(text.as_bytes())?;
            put_in_place(draft, &folder.path().join(name))
        };
        put("file", "old").unwrap();
        let _reader = File::open(folder.path().join("file")).unwrap();
        put("file", "new").unwrap();
        assert_eq!(fs::read_to_string(folder.path().join("file")).unwrap(), "new");

        assert!(put("missing/file", "lost").is_err());
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
