//! The threads on which sockets are served.

use std::sync::LazyLock;

use tokio::runtime::Runtime;

/// Runs the sockets of every node in the process. It starts on first use, so offline commands never pay for it.
pub(crate) static RUNTIME: LazyLock<Runtime> =
    LazyLock::new(|| Runtime::new().expect("the system can start threads"));
