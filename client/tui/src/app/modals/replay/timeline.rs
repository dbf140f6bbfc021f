//! The bar that shows how far a replay has got, and takes clicks to go elsewhere.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use crate::ui::{Theme, Tone};

/// The step, out of `end`, that lies under `at` on the bar in `area`.
pub(super) fn step_at(at: Position, end: usize, area: Rect) -> Option<usize> {
    area.contains(at).then(|| (usize::from(at.x - area.x) * end).div_ceil(span(area).max(1)))
}

pub(super) fn draw(step: usize, end: usize, theme: &Theme, area: Rect, buf: &mut Buffer) {
    let done = span(area) * step / end.max(1);
    let (behind, knob, ahead) = theme.glyph(("━", "●", "─"), ("=", "O", "-"));
    Line::from_iter([
        Span::styled(behind.repeat(done), theme.tone(Tone::Accent)),
        Span::styled(knob, theme.tone(Tone::Accent).bold()),
        Span::styled(ahead.repeat(span(area) - done), theme.tone(Tone::Muted)),
    ])
    .render(area, buf);
}

/// Marks a step on the bar in `area`.
pub(super) fn mark(step: usize, end: usize, theme: &Theme, area: Rect, buf: &mut Buffer) {
    let x = area.x + (span(area) * step / end.max(1)) as u16;
    let sign = Span::styled(theme.glyph("◆", "*"), theme.tone(Tone::Warning));
    sign.render(Rect { x, width: 1, ..area }.intersection(area), buf);
}

fn span(area: Rect) -> usize {
    area.width.saturating_sub(1).into()
}
