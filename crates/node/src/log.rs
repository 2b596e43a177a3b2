//! A log of what went wrong where nobody was looking.
//!
//! It names keys, services and causes. It must never be given a passphrase, a redeem code, a hidden card or chat.
//! Text goes in as a field, which is escaped, so that a stranger can neither forge a line nor steer a terminal.

use std::panic;

use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::fmt::{self, MakeWriter};
use tracing_subscriber::prelude::*;

/// Logs the events of Freehold's own crates, and every panic. A second call in one process does nothing.
pub fn start(output: impl for<'w> MakeWriter<'w> + Send + Sync + 'static) {
    let ours = Targets::new().with_target("freehold", Level::DEBUG);
    if tracing_subscriber::registry().with(fmt::layer().with_writer(output)).with(ours).try_init().is_err() {
        return;
    }
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        let place = panic.location().map(ToString::to_string);
        tracing::error!(
            thread = std::thread::current().name(),
            place,
            cause = panic.payload_as_str(),
            "a thread panicked"
        );
        usual(panic);
    }));
}
