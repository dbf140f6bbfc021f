//! Ctrl-Z for a host in plain mode, whose server would stop with the program.

use std::io;
use std::time::{Duration, Instant};

/// How long after the warning a second Ctrl-Z confirms the first.
const CONFIRM_WITHIN: Duration = Duration::from_secs(10);

pub(super) const WARNING: &str = "You are the host, so nobody can play or join here while you are \
                                  gone. Press Ctrl-Z again to suspend.";

pub(super) struct SuspendGuard {
    requests: Option<system::Requests>,
    warned_at: Option<Instant>,
}

impl SuspendGuard {
    /// Takes over Ctrl-Z for the rest of the process, if the player `is_hosting`.
    pub(super) fn new(is_hosting: bool) -> io::Result<Self> {
        Ok(Self { requests: is_hosting.then(system::listen).transpose()?, warned_at: None })
    }

    /// Finishes when the player should be given the [`WARNING`]. It is safe to cancel.
    pub(super) async fn warning_due(&mut self) -> io::Result<()> {
        let Some(requests) = &mut self.requests else { return std::future::pending().await };
        loop {
            system::next(requests).await;
            if self.warned_at.take().is_none_or(|at| at.elapsed() > CONFIRM_WITHIN) {
                self.warned_at = Some(Instant::now());
                return Ok(());
            }
            system::suspend()?;
        }
    }
}

#[cfg(unix)]
mod system {
    use std::io;

    use signal_hook::consts::SIGTSTP;
    pub(super) use tokio::signal::unix::Signal as Requests;
    use tokio::signal::unix::{SignalKind, signal};

    pub(super) fn listen() -> io::Result<Requests> {
        signal(SignalKind::from_raw(SIGTSTP))
    }

    pub(super) async fn next(requests: &mut Requests) {
        requests.recv().await;
    }

    pub(super) fn suspend() -> io::Result<()> {
        signal_hook::low_level::emulate_default_handler(SIGTSTP)
    }
}

/// No other system suspends a program from the keyboard.
#[cfg(not(unix))]
mod system {
    use std::io;

    pub(super) struct Requests;

    pub(super) fn listen() -> io::Result<Requests> {
        Ok(Requests)
    }

    pub(super) async fn next(_: &mut Requests) {
        std::future::pending().await
    }

    pub(super) fn suspend() -> io::Result<()> {
        Ok(())
    }
}
