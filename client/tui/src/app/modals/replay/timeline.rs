//! The bar that shows how far a replay has got, and takes clicks to go elsewhere.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use crate::ui::{Theme, Tone};

#[derive(Default)]
pub(super) struct Timeline {
    drawn: Rect,
}

impl Timeline {
    /// The step, out of `end`, that lies under `at`.
    pub(super) fn step_at(&self, at: Position, end: usize) -> Option<usize> {
        let span = self.span().max(1);
        self.drawn.contains(at).then(|| (usize::from(at.x - self.drawn.x) * end).div_ceil(span))
    }

    pub(super) fn draw(
        &mut self,
        step: usize,
        end: usize,
        theme: &Theme,
        area: Rect,
        buf: &mut Buffer,
    ) {
        self.drawn = area;
        let done = self.span() * step / end.max(1);
        let (behind, knob, ahead) = theme.glyph(("━", "●", "─"), ("=", "O", "-"));
        Line::from_iter([
            Span::styled(behind.repeat(done), theme.tone(Tone::Accent)),
            Span::styled(knob, theme.tone(Tone::Accent).bold()),
            Span::styled(ahead.repeat(self.span() - done), theme.tone(Tone::Muted)),
        ])
        .render(area, buf);
    }

    fn span(&self) -> usize {
        self.drawn.width.saturating_sub(1).into()
    }
}
