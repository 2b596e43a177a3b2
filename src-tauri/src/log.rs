//! The window has no terminal, so its log is a file in the home.

use std::path::Path;
use std::sync::Mutex;

use file_rotate::compression::Compression;
use file_rotate::suffix::AppendCount;
use file_rotate::{ContentLimit, FileRotate};

const FILE_BYTES: usize = 1 << 20;
const OLDER_FILES: usize = 1;

/// The home must exist, or its folder would be made open to other users.
pub(crate) fn start(home: &Path) {
    let (older, limit) = (AppendCount::new(OLDER_FILES), ContentLimit::BytesSurpassed(FILE_BYTES));
    freehold_node::log::start(Mutex::new(FileRotate::new(
        home.join("window.log"),
        older,
        limit,
        Compression::None,
        None,
    )));
}
