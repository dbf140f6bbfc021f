//! The one owner of the terminal's modes, which gives them back however the program ends.

use std::io::{self, Stdout, Write};
use std::{panic, thread};

use crossterm::terminal;
use ironwake_tui::encoder::{Encoder, LEAVE};
use ratatui::layout::Size;

/// This process's terminal, set up for the game until this is dropped or its thread panics.
pub struct Modes {
    pub(super) screen: Encoder<Stdout>,
}

impl Modes {
    /// Takes the terminal over.
    pub fn take() -> io::Result<Self> {
        let (owner, report) = (thread::current().id(), panic::take_hook());
        panic::set_hook(Box::new(move |panic| {
            // A panic in a task of the embedded server ends only that task, and the game goes on.
            if thread::current().id() == owner {
                restore(|| io::stdout().write_all(LEAVE.as_bytes()));
            }
            report(panic);
        }));
        let mut modes = Self { screen: Encoder::new(io::stdout()) };
        modes.enter()?;
        Ok(modes)
    }

    pub(super) fn size(&self) -> io::Result<Size> {
        terminal::size().map(Size::from)
    }

    pub(super) fn set_mouse(&mut self, wanted: bool) -> io::Result<()> {
        #[cfg(windows)]
        console::set_mouse(wanted);
        self.screen.set_mouse(wanted)
    }

    /// Hands the terminal back to the shell until `fg`, where the system has job control.
    pub(super) fn suspend(&mut self) -> io::Result<()> {
        #[cfg(unix)]
        {
            restore(|| self.screen.leave());
            signal_hook::low_level::raise(signal_hook::consts::SIGTSTP)?;
        }
        self.retake()
    }

    /// Sets the terminal up again after something else has had it.
    pub(super) fn retake(&mut self) -> io::Result<()> {
        // crossterm skips raw mode if it believes that it is on already.
        terminal::disable_raw_mode()?;
        self.enter()
    }

    fn enter(&mut self) -> io::Result<()> {
        terminal::enable_raw_mode()?;
        #[cfg(windows)]
        console::enter(self.screen.wants_mouse());
        self.screen.enter()
    }
}

impl Drop for Modes {
    fn drop(&mut self) {
        restore(|| self.screen.leave());
        // The panic hook restores all but this.
        self.screen.set_title("").ok();
    }
}

/// Tries every step whatever became of the others, since the terminal may be gone.
fn restore(leave: impl FnOnce() -> io::Result<()>) {
    // Leaving the alternate screen twice would move the cursor back over a panic's message.
    if terminal::is_raw_mode_enabled().unwrap_or(true) {
        leave().and_then(|()| io::stdout().flush()).ok();
        #[cfg(windows)]
        console::set_mouse(false);
        terminal::disable_raw_mode().ok();
    }
}

/// What Windows takes as system calls instead of as codes.
#[cfg(windows)]
mod console {
    use crossterm::Command;
    use crossterm::event::{DisableMouseCapture, EnableMouseCapture};

    pub(super) fn enter(wants_mouse: bool) {
        // Asking is what turns the codes on.
        crossterm::ansi_support::supports_ansi();
        set_mouse(wants_mouse);
    }

    pub(super) fn set_mouse(wanted: bool) {
        _ = if wanted {
            EnableMouseCapture.execute_winapi()
        } else {
            DisableMouseCapture.execute_winapi()
        };
    }
}
