//! Writes the window's TypeScript types into the folder that it is given.

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let folder = PathBuf::from(env::args_os().nth(1).ok_or_else(|| io::Error::other("name a folder"))?);
    fs::create_dir_all(&folder)?;
    fs::write(folder.join("index.ts"), freehold_node::typescript_bindings())
}
