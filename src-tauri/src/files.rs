//! Files that the desktop hands to the window: by a drop, or by launching it again.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::Path;

use tauri::plugin::TauriPlugin;
use tauri::{AppHandle, DragDropEvent, Manager, Wry};

use crate::shell::{Shell, ShellEvent};

/// A second launch on the same home passes its files to the first, and ends.
pub(crate) fn one_window_for(home: &Path) -> TauriPlugin<Wry> {
    let home = BuildHasherDefault::<DefaultHasher>::new().hash_one(std::path::absolute(home).ok());
    tauri_plugin_single_instance::Builder::new()
        .dbus_id(format!("org.freehold.game.home{home:x}"))
        .callback(take_over)
        .build()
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

pub(crate) fn forward_drop(shell: &Shell, event: &DragDropEvent) {
    match event {
        DragDropEvent::Enter { paths, .. } => shell.send(ShellEvent::Dragging(!paths.is_empty())),
        DragDropEvent::Leave => shell.send(ShellEvent::Dragging(false)),
        DragDropEvent::Drop { paths, .. } => {
            shell.send(ShellEvent::Dragging(false));
            paths.iter().for_each(|path| shell.open_file(path.clone()));
        }
        _ => {}
    }
}
