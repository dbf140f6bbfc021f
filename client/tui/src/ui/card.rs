//! The panel that holds a menu or a question, over whatever was drawn before.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Margin, Rect};
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::{Clear, Widget};

use super::Theme;
use super::text::{columns, wrap};

/// The part of a card that is still empty, which is filled from the top down.
#[derive(Debug)]
pub(crate) struct Card {
    free: Rect,
}

impl Card {
    /// The columns between a card's edges and its text.
    pub(crate) const SIDES: u16 = 6;

    /// Draws an empty card in the middle of `area`, with `rows` inside it if they fit.
    pub(crate) fn open(
        title: &str,
        (width, rows): (u16, usize),
        theme: &Theme,
        area: Rect,
        buf: &mut Buffer,
    ) -> Self {
        let height = u16::try_from(rows + 2).unwrap_or(u16::MAX);
        let outer = area.centered(Constraint::Length(width), Constraint::Length(height));
        // A wide character that straddles the left edge would otherwise hide the border.
        for y in outer.top()..outer.bottom() {
            let beside = outer.x.checked_sub(1).and_then(|x| buf.cell_mut((x, y)));
            if let Some(cell) = beside.filter(|cell| columns(cell.symbol()) > 1) {
                cell.set_char(' ');
            }
        }
        Clear.render(outer, buf);
        theme.panel(title).render(outer, buf);
        Self { free: outer.inner(Margin::new(2, 1)) }
    }

    /// `text` as the lines that it takes in a card `width` columns wide.
    pub(crate) fn prose(text: &str, style: Style, width: u16) -> Vec<Line<'static>> {
        let lines = wrap(text, width.saturating_sub(Self::SIDES));
        lines.into_iter().map(|line| Line::styled(line, style)).collect()
    }

    /// The next `rows` rows, or as many as are left.
    pub(crate) fn take(&mut self, rows: usize) -> Rect {
        let height = self.free.height.min(rows.try_into().unwrap_or(u16::MAX));
        let taken = Rect { height, ..self.free };
        self.free.y += height;
        self.free.height -= height;
        taken
    }

    /// All the rows that are left, but for the last `kept`.
    pub(crate) fn take_all_but(&mut self, kept: usize) -> Rect {
        self.take(usize::from(self.free.height).saturating_sub(kept))
    }

    /// Writes `lines` on the next rows, and returns where they went.
    pub(crate) fn write(&mut self, lines: &[Line], buf: &mut Buffer) -> Rect {
        let area = self.take(lines.len()).inner(Margin::new(1, 0));
        lines.iter().zip(area.rows()).for_each(|(line, row)| line.render(row, buf));
        area
    }
}
