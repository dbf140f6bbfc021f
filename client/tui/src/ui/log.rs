//! The running account of a match.

use std::cell::Cell;
use std::collections::VecDeque;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::{Block, Paragraph, Widget};

use super::text::{shorten, wrap};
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
    /// How many of them were added last, together.
    latest: usize,
    /// How many have not been [taken](Self::take_news).
    unread: usize,
    drawn: Cell<Rect>,
}

impl Log {
    /// Where the log was last drawn, which is where the match page may put the result.
    pub(crate) fn area(&self) -> Rect {
        self.drawn.get()
    }

    /// The lines that have come since the last call.
    pub(crate) fn take_news(&mut self) -> Vec<String> {
        let read = self.lines.len().saturating_sub(std::mem::take(&mut self.unread));
        self.lines.iter().skip(read).map(|line| line.text.clone()).collect()
    }

    /// Draws as many of the latest lines as fit, in a panel if there is room for one.
    pub(crate) fn draw(&self, title: &str, theme: &Theme, area: Rect, buf: &mut Buffer) {
        self.draw_from(0, title, theme, area, buf);
    }

    /// The same, except that lines which came together are shown whole, from their first.
    pub(crate) fn draw_leading(&self, title: &str, theme: &Theme, area: Rect, buf: &mut Buffer) {
        self.draw_from(self.latest, title, theme, area, buf);
    }

    /// Draws from no later than `back` lines before the end.
    fn draw_from(&self, back: usize, title: &str, theme: &Theme, area: Rect, buf: &mut Buffer) {
        self.drawn.set(area);
        let panel = if area.height > 2 { theme.panel(title) } else { Block::new() };
        let inner = panel.inner(area);
        // A narrow column would cut most lines short, and has the rows to wrap them.
        let wraps = back > 0 || (inner.width < 48 && inner.height >= 10);
        let fit = |text: &str| {
            let width = inner.width.saturating_sub(1);
            if wraps { wrap(text, width) } else { vec![shorten(text, width, theme)] }
        };
        let latest_first = self.lines.iter().rev().flat_map(|line| {
            let style = theme.tone(line.tone);
            fit(&line.text).into_iter().rev().map(move |row| Line::styled(format!(" {row}"), style))
        });
        let rows: usize =
            self.lines.iter().rev().take(back).map(|line| fit(&line.text).len()).sum();
        let mut lines: Vec<_> = latest_first.take(rows.max(inner.height.into())).collect();
        lines.reverse();
        Paragraph::new(lines).block(panel).render(area, buf);
    }
}

impl Extend<LogLine> for Log {
    fn extend<I: IntoIterator<Item = LogLine>>(&mut self, lines: I) {
        let before = self.lines.len();
        self.lines.extend(lines);
        self.unread += self.lines.len() - before;
        self.latest = Some(self.lines.len() - before).filter(|&it| it > 0).unwrap_or(self.latest);
        self.lines.drain(..self.lines.len().saturating_sub(KEPT_LINES));
    }
}
