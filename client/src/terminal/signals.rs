//! What the operating system has to say about the terminal.

use std::io::{self, IsTerminal};
use std::time::Duration;

use tokio::time::{Interval, MissedTickBehavior, interval};

/// How often to see whether the terminal is still there. Not every close brings a SIGHUP.
const WATCH: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Signal {
    /// The program should end.
    Stop,
    /// The program was stopped from outside and is running again.
    #[cfg(unix)]
    Continued,
    #[cfg(unix)]
    Resized,
}

pub(super) struct Signals {
    watch: Interval,
    system: system::Listener,
}

impl Signals {
    pub(super) fn listen() -> io::Result<Self> {
        let mut watch = interval(WATCH);
        watch.set_missed_tick_behavior(MissedTickBehavior::Delay);
        Ok(Self { watch, system: system::Listener::new()? })
    }

    /// The next signal. Cancelling the wait loses none.
    pub(super) async fn next(&mut self) -> Signal {
        loop {
            tokio::select! {
                signal = self.system.next() => return signal,
                _ = self.watch.tick() => if is_closed() {
                    return Signal::Stop;
                },
            }
        }
    }
}

/// Whether there is no terminal to play on, or no longer one.
pub(super) fn is_closed() -> bool {
    !(io::stdin().is_terminal() && io::stdout().is_terminal())
}

#[cfg(unix)]
mod system {
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGWINCH};
    use tokio::signal::unix;

    use super::Signal;

    pub(super) struct Listener([unix::Signal; 6]);

    impl Listener {
        pub(super) fn new() -> std::io::Result<Self> {
            let listen = |number| unix::signal(unix::SignalKind::from_raw(number));
            Ok(Self([
                listen(SIGTERM)?,
                listen(SIGHUP)?,
                listen(SIGINT)?,
                listen(SIGQUIT)?,
                listen(SIGCONT)?,
                listen(SIGWINCH)?,
            ]))
        }

        pub(super) async fn next(&mut self) -> Signal {
            let [terminate, disconnect, interrupt, quit, resume, resize] = &mut self.0;
            tokio::select! {
                _ = terminate.recv() => Signal::Stop,
                _ = disconnect.recv() => Signal::Stop,
                _ = interrupt.recv() => Signal::Stop,
                _ = quit.recv() => Signal::Stop,
                _ = resume.recv() => Signal::Continued,
                _ = resize.recv() => Signal::Resized,
            }
        }
    }
}

#[cfg(windows)]
mod system {
    use tokio::signal::windows;

    use super::Signal;

    pub(super) struct Listener(windows::CtrlClose);

    impl Listener {
        pub(super) fn new() -> std::io::Result<Self> {
            windows::ctrl_close().map(Self)
        }

        pub(super) async fn next(&mut self) -> Signal {
            self.0.recv().await;
            Signal::Stop
        }
    }
}
