//! The window: a web view over one node.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod commands;
mod failure;
mod files;
mod instance;
mod log;
mod rescue;
mod shell;
mod web;

use tauri::{Manager, RunEvent, WindowEvent};

use shell::Shell;

/// Scripts make and drop small values all the time, which the system's allocator is slow at.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = freehold_node::home::default_folder()?;
    let mut context = tauri::generate_context!();
    let app = tauri::Builder::default()
        .plugin(instance::one_window_for(&folder, context.config_mut())?)
        .plugin(web::navigation_guard())
        .plugin(tauri_plugin_dialog::init())
        .manage(Shell::new(folder))
        .invoke_handler(tauri::generate_handler![
            commands::home_state,
            commands::create,
            commands::unlock,
            commands::join,
            rescue::restore,
            rescue::recover,
            rescue::set_aside,
            rescue::move_to_new_key,
            commands::call,
            commands::listen,
        ])
        .register_asynchronous_uri_scheme_protocol("image", web::serve_image)
        .on_window_event(|window, event| {
            if let WindowEvent::DragDrop(event) = event {
                files::forward_drop(&window.state(), event);
            }
        })
        .build(context)?;
    std::env::args_os().skip(1).for_each(|path| app.state::<Shell>().open_file(path.into()));
    app.run(|app, event| match event {
        // Tauri ends the process without dropping anything, so peers and the router are told here.
        RunEvent::Exit => drop(app.state::<Shell>().node().map(|node| node.peers().go_offline())),
        #[cfg(target_os = "macos")]
        RunEvent::Opened { urls } => files::forward_opened(&app.state(), &urls),
        _ => {}
    });
    Ok(())
}
