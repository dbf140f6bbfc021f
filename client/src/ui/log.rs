//! The running account of a match.

use std::cell::Cell;
use std::collections::VecDeque;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Widget};

use super::text::shorten;
use super::{Theme, Tone};

const KEPT_LINES: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct LogLine {
    pub(crate) text: String,
    pub(crate) tone: Tone,
}

impl LogLine {
    pub(crate) fn new(tone: Tone, text: impl Into<String>) -> Self {
        Self { text: text.into(), tone }
    }
}

/// The latest lines, oldest first.
#[derive(Debug, Default)]
pub(crate) struct Log {
    lines: VecDeque<LogLine>,
    drawn: Cell<Rect>,
}

impl Log {
    /// Where the log was last drawn, which is where the frame may put the result.
    pub(crate) fn area(&self) -> Rect {
        self.drawn.get()
    }

    /// Draws as many of the latest lines as fit, in a panel.
    pub(crate) fn draw(&self, title: &str, theme: &Theme, area: Rect, buf: &mut Buffer) {
        self.drawn.set(area);
        let panel = theme.panel(title);
        let inner = panel.inner(area);
        let hidden = self.lines.len().saturating_sub(inner.height.into());
        let lines = self.lines.iter().skip(hidden).map(|line| {
            let text = shorten(&format!(" {}", line.text), inner.width, theme);
            Line::styled(text, theme.tone(line.tone))
        });
        Paragraph::new(lines.collect::<Vec<_>>()).block(panel).render(area, buf);
    }
}

impl Extend<LogLine> for Log {
    fn extend<I: IntoIterator<Item = LogLine>>(&mut self, lines: I) {
        self.lines.extend(lines);
        self.lines.drain(..self.lines.len().saturating_sub(KEPT_LINES));
    }
}
