//! The window: a web view over one node.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod commands;
mod shell;

use tauri::http::{Response, StatusCode};
use tauri::{DragDropEvent, Manager, WindowEvent};

use shell::{Shell, ShellEvent};

fn main() -> Result<(), String> {
    let folder = freehold_node::home::default_folder().map_err(|error| error.message)?;
    tauri::Builder::default()
        .plugin(tauri_plugin_dialog::init())
        .manage(Shell::new(folder))
        .invoke_handler(tauri::generate_handler![
            commands::home_state,
            commands::create,
            commands::unlock,
            commands::restore,
            commands::call,
            commands::listen,
        ])
        .register_asynchronous_uri_scheme_protocol("image", |context, request, responder| {
            let app = context.app_handle().clone();
            tauri::async_runtime::spawn_blocking(move || {
                responder.respond(image(&app.state(), request.uri().path().trim_start_matches('/')));
            });
        })
        .on_window_event(|window, event| {
            if let WindowEvent::DragDrop(event) = event {
                forward_drop(&window.state(), event);
            }
        })
        .run(tauri::generate_context!())
        .map_err(|error| error.to_string())
}

fn image(shell: &Shell, hash: &str) -> Response<Vec<u8>> {
    let (status, bytes) = match shell.node().and_then(|node| node.image(hash)) {
        Ok(bytes) => (StatusCode::OK, bytes),
        Err(_) => (StatusCode::NOT_FOUND, Vec::new()),
    };
    let response = Response::builder().status(status).header("Content-Type", "application/octet-stream");
    response.body(bytes).expect("the header is valid")
}

fn forward_drop(shell: &Shell, event: &DragDropEvent) {
    match event {
        DragDropEvent::Enter { paths, .. } => shell.send(ShellEvent::Dragging(!paths.is_empty())),
        DragDropEvent::Leave => shell.send(ShellEvent::Dragging(false)),
        DragDropEvent::Drop { paths, .. } => {
            shell.send(ShellEvent::Dragging(false));
            paths.iter().for_each(|path| shell.send(ShellEvent::FileOpened(path.clone())));
        }
        _ => {}
    }
}
