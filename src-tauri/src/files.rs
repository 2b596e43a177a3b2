//! Files that the desktop hands to a window that is running.

use tauri::DragDropEvent;

use crate::shell::{Shell, ShellEvent};

/// macOS passes no arguments for a double click. It sends these, also to a program that it has only now started.
#[cfg(target_os = "macos")]
pub(crate) fn forward_opened(shell: &Shell, urls: &[tauri::Url]) {
    urls.iter().filter_map(|url| url.to_file_path().ok()).for_each(|path| shell.open_file(path));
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
