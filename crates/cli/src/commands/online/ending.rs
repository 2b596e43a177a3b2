//! The ways in which a system asks a command to end, and leaves it a moment to say goodbye.

use std::io;

#[cfg(unix)]
pub(super) fn asked_to_end() -> io::Result<impl Future<Output = ()> + use<>> {
    use std::io::IsTerminal;

    use tokio::signal::unix::{SignalKind, signal};

    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    // Under `nohup`, which takes the terminal away, a closed window must not end the command.
    let mut hangup = io::stderr().is_terminal().then(|| signal(SignalKind::hangup())).transpose()?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
            Some(()) = async { hangup.as_mut()?.recv().await } => {}
        }
    })
}

/// Windows allows five seconds after the console is closed.
#[cfg(windows)]
pub(super) fn asked_to_end() -> io::Result<impl Future<Output = ()> + use<>> {
    use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close, ctrl_shutdown};

    let (mut interrupt, mut pause) = (ctrl_c()?, ctrl_break()?);
    let (mut close, mut shutdown) = (ctrl_close()?, ctrl_shutdown()?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = pause.recv() => {}
            _ = close.recv() => {}
            _ = shutdown.recv() => {}
        }
    })
}
