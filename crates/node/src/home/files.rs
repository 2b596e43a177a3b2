//! Reading the files that a player names, and writing them whole or not at all.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use freehold_store::Store;
use tempfile::NamedTempFile;

use super::Home;
use crate::error::FileError;
use crate::{Error, Result};

/// Written ahead, so that a full disk is met before anything is signed. Most bundles fit in it.
const RESERVED_BYTES: u64 = 64 * 1024;
/// What macOS answers when a network drive is asked for a full sync.
const NOT_SUPPORTED: i32 = 45;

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
        let sink = Sink::open(path).map_err(|error| cannot_write(path, error))?;
        Ok(Self { path: path.to_owned(), sink })
    }

    /// Lets only its owner read the file, on a disk that knows of owners.
    pub(crate) fn private(self) -> Self {
        #[cfg(unix)]
        if let Sink::Draft { draft, .. } = &self.sink {
            let _ = draft.as_file().set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o600));
        }
        self
    }

    pub fn write(self, contents: &[u8]) -> Result<()> {
        let path = self.path.clone();
        self.fill(|file| file.write_all(contents).map_err(|error| cannot_write(&path, error)))
    }

    pub(crate) fn fill(mut self, write: impl FnOnce(&mut File) -> Result<()>) -> Result<()> {
        write(match &mut self.sink {
            Sink::Draft { draft, .. } => draft.as_file_mut(),
            Sink::Stream(stream) => stream,
        })?;
        self.sink.finish().map_err(|error| cannot_write(&self.path, error))
    }
}

impl Home {
    /// As [`Destination::prepare`], but never over one of the home's own files.
    pub fn destination(&self, path: &Path) -> Result<Destination> {
        Destination::prepare(self.outside_home(path)?)
    }

    /// Refuses the home's own files, even to be read: closing the database's file would drop SQLite's locks on it.
    pub(crate) fn outside_home<'p>(&self, path: &'p Path) -> Result<&'p Path> {
        if let Ok(target) = fs::canonicalize(path)
            && let Ok(home) = fs::canonicalize(self.folder())
            && let Some(name) =
                target.strip_prefix(home).ok().and_then(|within| within.iter().next()?.to_str())
            && (Store::uses_file(name) || Store::uses_folder(name))
        {
            return Err(FileError::InsideHome(path.to_owned()).into());
        }
        Ok(path)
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
        let mut draft = freehold_store::draft_in(folder)?;
        io::copy(&mut io::repeat(0).take(RESERVED_BYTES), draft.as_file_mut())?;
        draft.rewind()?;
        Ok(Self::Draft { draft, target })
    }

    fn finish(self) -> io::Result<()> {
        let Self::Draft { mut draft, target } = self else { return Ok(()) };
        let length = draft.stream_position()?;
        draft.as_file().set_len(length)?;
        match draft.as_file().sync_all() {
            Err(error) if cfg!(target_os = "macos") && error.raw_os_error() == Some(NOT_SUPPORTED) => {}
            synced => synced?,
        }
        freehold_store::put_in_place(draft, &target)
    }
}

/// Opens a file for reading, and gives its size.
pub(crate) fn open_file(path: &Path) -> Result<(File, u64)> {
    let file = File::open(path).map_err(|error| cannot_read(path, error))?;
    let metadata = file.metadata().map_err(|error| cannot_read(path, error))?;
    if metadata.is_dir() {
        return Err(FileError::Folder(path.to_owned()).into());
    }
    Ok((file, metadata.len()))
}

/// Reads a whole file, unless it is larger than `limit` bytes.
pub(crate) fn read_file(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let mut contents = Vec::new();
    open_file(path)?
        .0
        .take(limit + 1)
        .read_to_end(&mut contents)
        .map_err(|error| cannot_read(path, error))?;
    if contents.len() as u64 > limit {
        return Err(FileError::TooLarge { path: path.to_owned(), most_bytes: limit }.into());
    }
    Ok(contents)
}

fn cannot_read(path: &Path, cause: io::Error) -> FileError {
    match cause.kind() {
        io::ErrorKind::NotFound => FileError::Missing(path.to_owned()),
        _ => FileError::Unreadable { path: path.to_owned(), cause },
    }
}

fn cannot_write(path: &Path, cause: io::Error) -> Error {
    FileError::Unwritable { path: path.to_owned(), cause }.into()
}
