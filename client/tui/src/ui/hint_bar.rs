//! Drawing hints, and telling which one was clicked.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Modifier;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::text::columns;
use super::{Hint, Theme, Tone, target_at};
use crate::input::Key;

#[derive(Debug, Default)]
pub(crate) struct HintBar {
    targets: Vec<(Rect, Key)>,
}

impl HintBar {
    /// The key that a click at `at` stands for.
    pub(crate) fn key_at(&self, at: Position) -> Option<Key> {
        target_at(&self.targets, at)
    }

    /// Draws the first of `hints` that fit. Those for help and for the way out always stay.
    pub(crate) fn draw(&mut self, hints: &[Hint], theme: &Theme, area: Rect, buf: &mut Buffer) {
        let width = |hint: &Hint| columns(&hint.keys) + 1 + columns(&hint.action);
        let needed = |shown: &[&Hint], gap| shown.iter().map(|h| width(h) + gap).sum::<u16>();
        let is_spare = |hint: &&Hint| !matches!(hint.press, Some(Key::Esc | Key::Char('?')));
        let mut shown: Vec<_> = hints.iter().collect();
        while needed(&shown, 2) > area.width + 1
            && let Some(last) = shown.iter().rposition(is_spare)
        {
            shown.remove(last);
        }
        let gap = if needed(&shown, 3) > area.width + 2 { 2 } else { 3 };

        self.targets.clear();
        let mut x = area.x + 1;
        for hint in shown {
            let place = Rect::new(x, area.y, width(hint), 1).intersection(area);
            let keys = theme.tone(Tone::Accent).add_modifier(Modifier::BOLD);
            let spans = vec![Span::styled(&*hint.keys, keys), " ".into(), Span::raw(&*hint.action)];
            Line::from(spans).render(place, buf);
            self.targets.extend(hint.press.map(|key| (place, key)));
            x = place.right().saturating_add(gap);
        }
    }
}
