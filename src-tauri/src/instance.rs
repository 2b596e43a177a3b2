//! One window to a home. A second launch on the same home passes its files to the first, and ends.

use std::path::Path;

use sha2::{Digest, Sha256};
use tauri::plugin::TauriPlugin;
use tauri::{AppHandle, Config, Manager, Wry};

use crate::shell::Shell;

pub(crate) fn one_window_for(home: &Path, config: &mut Config) -> std::io::Result<TauriPlugin<Wry>> {
    let name = name_for(&config.identifier, home)?;
    // Windows and macOS find the first window by the identifier. On Linux it stays, for it names the folder
    // in which 0.1.0 kept the page's preferences.
    if !cfg!(target_os = "linux") {
        config.identifier.clone_from(&name);
    }
    Ok(tauri_plugin_single_instance::Builder::new().dbus_id(name).callback(take_over).build())
}

/// It must not change between releases, since the web view's folder is named after it.
fn name_for(program: &str, home: &Path) -> std::io::Result<String> {
    let home: std::path::PathBuf = std::path::absolute(home)?.components().collect();
    Ok(format!("{program}.home{}", hex::encode(&Sha256::digest(home.to_string_lossy().as_bytes())[..8])))
}

fn take_over(app: &AppHandle, arguments: Vec<String>, folder: String) {
    for file in arguments.iter().skip(1) {
        app.state::<Shell>().open_file(Path::new(&folder).join(file));
    }
    for window in app.webview_windows().values() {
        // The desktop is free to refuse.
        let _ = window.unminimize().and_then(|()| window.set_focus());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_home_has_one_name_however_its_path_is_spelt() {
        let name = |home: &str| name_for("game", Path::new(home)).unwrap();
        assert_eq!(name("homes/ann"), name("./homes//ann/"));
        assert_ne!(name("homes/ann"), name("homes/ben"));
    }
}
