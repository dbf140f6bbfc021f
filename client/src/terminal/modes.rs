//! The one owner of the terminal's modes, which gives them back however the program ends.

use std::io::{self, BufWriter, Stdout};
use std::mem::ManuallyDrop;
use std::{panic, thread};

use crossterm::cursor::Show;
use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::execute;
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::layout::Size;

use crate::app::Frame;

/// Large enough that a frame leaves in one write and is never seen half drawn.
const FRAME_BUFFER: usize = 256 * 1024;

type Screen = Terminal<CrosstermBackend<BufWriter<Stdout>>>;

/// The terminal, set up for the game until this is dropped.
pub(super) struct Modes {
    /// Never dropped: ratatui would report a closed terminal on that same terminal, and panic.
    screen: ManuallyDrop<Screen>,
    shown: Option<Frame>,
}

impl Modes {
    pub(super) fn take() -> io::Result<Self> {
        let (owner, report) = (thread::current().id(), panic::take_hook());
        panic::set_hook(Box::new(move |panic| {
            // A panic in a task of the embedded server ends only that task, and the game goes on.
            if thread::current().id() == owner {
                restore();
            }
            report(panic);
        }));
        let output = BufWriter::with_capacity(FRAME_BUFFER, io::stdout());
        let screen = ManuallyDrop::new(Terminal::new(CrosstermBackend::new(output))?);
        let modes = Self { screen, shown: None };
        enter()?;
        Ok(modes)
    }

    pub(super) fn size(&self) -> io::Result<Size> {
        self.screen.size()
    }

    /// Writes what differs from the frame before, and nothing at all if they are the same.
    pub(super) fn show(&mut self, frame: Frame) -> io::Result<()> {
        if self.shown.as_ref() == Some(&frame) {
            return Ok(());
        }
        self.screen.draw(|canvas| {
            // The window may have changed again since the app was last told its size.
            for at in canvas.area().intersection(frame.cells.area).positions() {
                canvas.buffer_mut()[at] = frame.cells[at].clone();
            }
            if let Some(cursor) = frame.cursor {
                canvas.set_cursor_position(cursor);
            }
        })?;
        self.shown = Some(frame);
        Ok(())
    }

    /// Hands the terminal back to the shell until `fg`, where the system has job control.
    pub(super) fn suspend(&mut self) -> io::Result<()> {
        #[cfg(unix)]
        {
            restore();
            signal_hook::low_level::raise(signal_hook::consts::SIGTSTP)?;
        }
        self.retake().map(drop)
    }

    /// Sets the terminal up again after something else has had it, and returns its size.
    pub(super) fn retake(&mut self) -> io::Result<Size> {
        // crossterm skips raw mode if it believes that it is on already.
        terminal::disable_raw_mode()?;
        enter()?;
        let size = self.size()?;
        self.screen.resize(size.into())?;
        self.shown = None;
        Ok(size)
    }
}

impl Drop for Modes {
    fn drop(&mut self) {
        restore();
    }
}

fn enter() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    // A run that was killed leaves the terminal on its alternate screen, which is then not blank.
    execute!(io::stdout(), EnterAlternateScreen, Clear(ClearType::All), EnableMouseCapture)?;
    // The old Windows console has no bracketed paste; there a paste arrives as typing.
    execute!(io::stdout(), EnableBracketedPaste).ok();
    Ok(())
}

/// Tries every step whatever became of the others, since the terminal may be gone.
fn restore() {
    // Leaving the alternate screen twice would move the cursor back over a panic's message.
    if terminal::is_raw_mode_enabled().unwrap_or(true) {
        execute!(io::stdout(), DisableBracketedPaste).ok();
        execute!(io::stdout(), DisableMouseCapture, LeaveAlternateScreen, Show).ok();
        terminal::disable_raw_mode().ok();
    }
}
