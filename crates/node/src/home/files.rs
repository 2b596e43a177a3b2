//! Reading the files that a player names, and writing them whole or not at all.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::{Error, Result, refuse};

/// Written ahead, so that a full disk is met before anything is signed. Most bundles fit in it.
const RESERVED_BYTES: u64 = 64 * 1024;

/// A file that has been found writable. It appears under its name only once it is complete.
pub struct Destination {
    path: PathBuf,
    sink: Sink,
}

enum Sink {
    Draft {
        draft: NamedTempFile,
        target: PathBuf,
    },
    /// A pipe or a device, which must be written to and never replaced.
    Stream(File),
}

impl Destination {
    pub fn prepare(path: &Path) -> Result<Self> {
        let sink = Sink::open(path).map_err(|error| cannot_write(path, &error))?;
        Ok(Self { path: path.to_owned(), sink })
    }

    pub fn write(self, contents: &[u8]) -> Result<()> {
        self.sink.finish(contents).map_err(|error| cannot_write(&self.path, &error))
    }
}

impl Sink {
    fn open(path: &Path) -> io::Result<Self> {
        if !path.exists() {
            if path.to_string_lossy().ends_with(std::path::is_separator) {
                return Err(io::ErrorKind::IsADirectory.into());
            }
            return Self::draft_for(std::path::absolute(path)?);
        }
        let mut existing = File::options().write(true).open(path)?;
        if existing.metadata()?.is_file() {
            return Self::draft_for(fs::canonicalize(path)?);
        }
        // An empty write changes nothing, and fails on a device that takes no data.
        existing.write(&[]).map(|_| Self::Stream(existing))
    }

    fn draft_for(target: PathBuf) -> io::Result<Self> {
        let folder = target.parent().ok_or(io::ErrorKind::IsADirectory)?;
        let mut draft =
            tempfile::Builder::new().prefix(".freehold-").make_in(folder, |path| File::create_new(path))?;
        io::copy(&mut io::repeat(0).take(RESERVED_BYTES), draft.as_file_mut())?;
        Ok(Self::Draft { draft, target })
    }

    fn finish(self, contents: &[u8]) -> io::Result<()> {
        match self {
            Self::Stream(mut stream) => stream.write_all(contents),
            Self::Draft { mut draft, target } => {
                let file = draft.as_file_mut();
                file.rewind()?;
                file.write_all(contents)?;
                file.set_len(contents.len() as u64)?;
                file.sync_all()?;
                draft.persist(target).map(drop).map_err(|failure| failure.error)
            }
        }
    }
}

fn cannot_write(path: &Path, error: &io::Error) -> Error {
    let path = path.display();
    Error::new(match error.kind() {
        io::ErrorKind::StorageFull => format!("Cannot write {path}: the disk is full; free some space."),
        io::ErrorKind::NotFound => format!("Cannot write {path}: its folder does not exist; choose another."),
        io::ErrorKind::IsADirectory => format!("Cannot write {path}: it is a folder; name a file."),
        _ => format!("Cannot write {path}: {error}; choose another place."),
    })
}

/// Reads a whole file, unless it is larger than `limit` bytes.
pub(crate) fn read_file(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let cannot_read = |error: io::Error| {
        let path = path.display();
        Error::new(match error.kind() {
            io::ErrorKind::NotFound => format!("There is no file {path}; check the name."),
            io::ErrorKind::IsADirectory => format!("{path} is a folder; name a file."),
            _ => format!("Cannot read {path}: {error}."),
        })
    };
    let file = File::open(path).map_err(cannot_read)?;
    let stated_size = file.metadata().map_err(cannot_read)?.len();
    let mut contents = Vec::new();
    if stated_size > limit
        || file.take(limit + 1).read_to_end(&mut contents).map_err(cannot_read)? as u64 > limit
    {
        refuse!("{} is larger than the {} KiB that such a file may be.", path.display(), limit / 1024);
    }
    Ok(contents)
}
