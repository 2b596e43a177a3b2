//! Builds the web view's pages before Tauri embeds them, so that `cargo install` needs no other step.

use std::path::Path;
use std::process::Command;

const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };
const SOURCES: [&str; 4] = ["ui/src", "ui/index.html", "ui/vite.config.ts", "package-lock.json"];

fn main() {
    for source in SOURCES {
        println!("cargo:rerun-if-changed=../{source}");
    }
    if !Path::new("../node_modules").exists() {
        npm(&["ci", "--ignore-scripts"]);
    }
    npm(&["run", "build"]);
    tauri_build::build();
}

fn npm(arguments: &[&str]) {
    let status = Command::new(NPM).args(arguments).current_dir("..").status();
    let status = status.expect("building the window needs Node 20.19+ or 22.12+, with npm");
    assert!(status.success(), "npm {} failed", arguments.join(" "));
}
