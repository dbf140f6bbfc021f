//! From frames and terminal commands to the bytes that a terminal understands.
//!
//! Nothing here consults the environment or the system, so the terminal may be anywhere.

mod painter;
mod pen;
#[cfg(test)]
mod tests;

use std::io::{self, Write};

use crossterm::Command;
use crossterm::clipboard::CopyToClipboard;
use ironwake_shared::Text;

use crate::event::Frame;
use crate::ui::Theme;

/// The alternate screen, no cursor, bracketed paste, and no wrapping: a frame made for a window
/// that has since shrunk must not scroll it.
const ENTER: &str = "\x1b[?1049h\x1b[?25l\x1b[?2004h\x1b[?7l";
/// Undoes every mode, whichever of them are on.
pub const LEAVE: &str =
    "\x1b[?1006l\x1b[?1003l\x1b[?1000l\x1b[?7h\x1b[?2004l\x1b[m\x1b[?1049l\x1b[?25h";
/// Clicks, then motion where the terminal has it, in the encoding that has no limit on columns.
const MOUSE_ON: &str = "\x1b[?1000h\x1b[?1003h\x1b[?1006h";
const MOUSE_OFF: &str = "\x1b[?1006l\x1b[?1003l\x1b[?1000l";
const SAVE_TITLE: &str = "\x1b[22;2t";
/// A terminal that saved no title shows its default in place of an empty one.
const RESTORE_TITLE: &str = "\x1b]2;\x07\x1b[23;2t";

/// Speaks to one terminal through `W`, and remembers what it shows. Each call is at most one write.
pub struct Encoder<W> {
    sink: W,
    shown: Option<Frame>,
    wants_mouse: bool,
    /// Empty while the window is to keep its own.
    title: Text,
    is_title_saved: bool,
}

impl<W: Write> Encoder<W> {
    /// An encoder that writes nothing until it is told to.
    pub fn new(sink: W) -> Self {
        Self { sink, shown: None, wants_mouse: true, title: Text::default(), is_title_saved: false }
    }

    /// Where the bytes go.
    pub fn sink(&mut self) -> &mut W {
        &mut self.sink
    }

    /// Sets the terminal up for the game, at first or after something else has had it.
    pub fn enter(&mut self) -> io::Result<()> {
        self.invalidate();
        let (mouse, title) = (if self.wants_mouse { MOUSE_ON } else { "" }, self.title_codes());
        self.send(&format!("{ENTER}{mouse}{title}"))
    }

    /// Asks how wide the terminal draws the glyphs whose width Unicode leaves open. Its
    /// [`Keyboard`](crate::decoder::Keyboard) gets the answer.
    pub fn ask_glyph_width(&mut self, theme: Theme) -> io::Result<()> {
        if theme.ascii { Ok(()) } else { self.send("\x1b[2;1H●\x1b[6n\x1b[2K") }
    }

    /// Gives the terminal back as it was found. Entering again brings back the title and mouse.
    pub fn leave(&mut self) -> io::Result<()> {
        let title = self.untitle_codes();
        self.send(&format!("{title}{LEAVE}"))
    }

    /// Has the next frame drawn whole, since the window's contents are no longer known.
    pub fn invalidate(&mut self) {
        self.shown = None;
    }

    /// Writes what differs from the frame before, and nothing at all if they are the same.
    pub fn show(&mut self, frame: Frame) -> io::Result<()> {
        let codes = painter::paint(self.shown.take().as_ref(), &frame).map_err(io::Error::other)?;
        self.send(&codes)?;
        self.shown = Some(frame);
        Ok(())
    }

    /// Rings the bell.
    pub fn ring(&mut self) -> io::Result<()> {
        self.send("\x07")
    }

    /// Names the window. An empty title gives it back its own.
    pub fn set_title(&mut self, title: &str) -> io::Result<()> {
        let title = Text::new(title);
        if title == self.title {
            return Ok(());
        }
        self.title = title;
        let codes = self.title_codes();
        self.send(&codes)
    }

    /// Takes the mouse, or leaves it to the terminal for selecting text.
    pub fn set_mouse(&mut self, wanted: bool) -> io::Result<()> {
        self.wants_mouse = wanted;
        self.send(if wanted { MOUSE_ON } else { MOUSE_OFF })
    }

    /// Whether the game takes the mouse.
    #[cfg(windows)]
    pub fn wants_mouse(&self) -> bool {
        self.wants_mouse
    }

    /// Offers `text` to the clipboard, by OSC 52.
    pub fn copy(&mut self, text: &str) -> io::Result<()> {
        let mut codes = String::new();
        CopyToClipboard::to_clipboard_from(text)
            .write_ansi(&mut codes)
            .map_err(io::Error::other)?;
        self.send(&codes)
    }

    fn title_codes(&mut self) -> String {
        if self.title.is_empty() {
            return self.untitle_codes().into();
        }
        let save = if self.is_title_saved { "" } else { SAVE_TITLE };
        self.is_title_saved = true;
        format!("{save}\x1b]2;{}\x07", self.title)
    }

    fn untitle_codes(&mut self) -> &'static str {
        if std::mem::take(&mut self.is_title_saved) { RESTORE_TITLE } else { "" }
    }

    fn send(&mut self, codes: &str) -> io::Result<()> {
        self.sink.write_all(codes.as_bytes())?;
        self.sink.flush()
    }
}
