//! Inputs of several parts, and the samples that they are made from.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use ed25519_dalek::SigningKey;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Unlike a length in front of each part, a mark between them survives insertions.
const MARK: &[u8] = b"\xfe\xed\xfa\xce";

pub(crate) fn join(parts: impl IntoIterator<Item = impl Into<Vec<u8>>>) -> Vec<u8> {
    parts.into_iter().map(Into::into).collect::<Vec<_>>().join(MARK)
}

/// There is always at least one part.
pub(crate) fn parts(mut input: &[u8]) -> Vec<&[u8]> {
    let mut parts = Vec::new();
    while let Some(end) = input.windows(MARK.len()).position(|window| window[0] == MARK[0] && window == MARK)
    {
        parts.push(&input[..end]);
        input = &input[end + MARK.len()..];
    }
    parts.push(input);
    parts
}

/// Reads every part, or none. An input that would stop at a garbled part reaches nothing that a shorter one does
/// not, so it can be refused before its scene is set.
pub(crate) fn decode_all<T: DeserializeOwned>(parts: &[&[u8]]) -> Option<Vec<T>> {
    parts.iter().map(|part| postcard::from_bytes(part).ok()).collect()
}

pub(crate) fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(value).unwrap()
}

/// The key whose secret is this byte, 32 times. Each is worked out once.
pub(crate) fn identity(byte: u8) -> SigningKey {
    static KEYS: [OnceLock<SigningKey>; 256] = [const { OnceLock::new() }; 256];
    KEYS[usize::from(byte)].get_or_init(|| SigningKey::from_bytes(&[byte; 32])).clone()
}

pub(crate) fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

pub(crate) fn sample(path: &str) -> Vec<u8> {
    fs::read(repository(path)).unwrap()
}

/// The name and content of each file in a folder, in order of name.
pub(crate) fn samples(folder: &str) -> Vec<(String, Vec<u8>)> {
    let entries = fs::read_dir(repository(folder)).unwrap().map(Result::unwrap);
    let read =
        |entry: fs::DirEntry| Some((entry.file_name().into_string().ok()?, fs::read(entry.path()).ok()?));
    let mut files: Vec<_> = entries.filter_map(read).collect();
    files.sort();
    files
}

/// Whatever a file held, what is said about it is one line that cannot steer a terminal.
pub(crate) fn assert_printable(message: &impl ToString) {
    let message = message.to_string();
    assert!(!message.contains(char::is_control), "{message:?}");
}
