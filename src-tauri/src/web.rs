//! What the web view may load: our own pages, and the pictures in the home.

use tauri::http::header::{CONTENT_TYPE, X_CONTENT_TYPE_OPTIONS};
use tauri::http::{Request, Response, StatusCode};
use tauri::plugin::{Builder, TauriPlugin};
use tauri::{Manager, UriSchemeContext, UriSchemeResponder, Wry};

use crate::shell::Shell;

/// The scheme and host under which Tauri serves the pages.
const OWN_ORIGIN: (&str, Option<&str>) =
    if cfg!(windows) { ("http", Some("tauri.localhost")) } else { ("tauri", Some("localhost")) };

/// A content security policy does not stop the view from leaving its page, as it would for a dropped link.
pub(crate) fn navigation_guard() -> TauriPlugin<Wry> {
    Builder::new("navigation-guard")
        .on_navigation(|_, url| (url.scheme(), url.host_str()) == OWN_ORIGIN)
        .build()
}

pub(crate) fn serve_image(
    context: UriSchemeContext<Wry>,
    request: Request<Vec<u8>>,
    responder: UriSchemeResponder,
) {
    let shell = context.app_handle().state::<Shell>().inner().clone();
    tauri::async_runtime::spawn_blocking(move || {
        let hash = request.uri().path().trim_start_matches('/');
        let response = Response::builder().header(X_CONTENT_TYPE_OPTIONS, "nosniff");
        let response = match shell.node().ok().and_then(|node| node.wallet().image(hash).ok()) {
            Some((media_type, bytes)) => response.header(CONTENT_TYPE, media_type).body(bytes),
            None => response.status(StatusCode::NOT_FOUND).body(Vec::new()),
        };
        responder.respond(response.expect("the headers are valid"));
    });
}
