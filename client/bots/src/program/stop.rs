//! Ending on a signal by unwinding, so that no program outlives us.

use std::io;

use anyhow::{Context, Result, bail};

/// Runs `work`, unless this process is told to end, in which case `work` is dropped.
///
/// Programs are out of the terminal's reach in their own process groups, so whatever starts one
/// must run inside this.
pub async fn until_stopped<T>(work: impl Future<Output = T>) -> Result<T> {
    let stop = listen().context("This system would not report signals.")?;
    tokio::select! {
        biased;
        () = stop => bail!("Interrupted."),
        done = work => Ok(done),
    }
}

#[cfg(unix)]
fn listen() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};

    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut quit = signal(SignalKind::quit())?;
    let mut terminate = signal(SignalKind::terminate())?;
    let mut hang_up = signal(SignalKind::hangup())?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = quit.recv() => {}
            _ = terminate.recv() => {}
            _ = hang_up.recv() => {}
        }
    })
}

#[cfg(windows)]
fn listen() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::windows::{ctrl_c, ctrl_close};

    let (mut interrupt, mut close) = (ctrl_c()?, ctrl_close()?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = close.recv() => {}
        }
    })
}
