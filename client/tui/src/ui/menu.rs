//! A list to choose from, by key or by mouse.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Modifier, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::text::{columns, shorten};
use super::{Theme, Tone};
use crate::input::{Input, Key};

/// The columns before a label, which hold the pointer.
const INDENT: u16 = 3;

/// One line of a [`Menu`], which stands for an item of type `T` if it can be chosen.
#[derive(Clone, Debug)]
pub(crate) struct Row<T> {
    item: Option<T>,
    label: String,
    tone: Tone,
    detail: Detail,
}

#[derive(Clone, Debug)]
enum Detail {
    Heading,
    Note(String),
    /// A value that the left and right keys step through.
    Value(String),
}

impl<T> Row<T> {
    pub(crate) fn item(item: T, label: impl Into<String>) -> Self {
        Self { item: Some(item), ..Self::text(label) }
    }

    /// A line that the selection passes over.
    pub(crate) fn text(label: impl Into<String>) -> Self {
        let detail = Detail::Note(String::new());
        Self { item: None, label: label.into(), tone: Tone::Plain, detail }
    }

    pub(crate) fn heading(label: impl Into<String>) -> Self {
        Self { detail: Detail::Heading, tone: Tone::Accent, ..Self::text(label) }
    }

    pub(crate) fn gap() -> Self {
        Self::text("")
    }

    pub(crate) fn is(&self, item: &T) -> bool
    where
        T: PartialEq,
    {
        self.item.as_ref() == Some(item)
    }

    pub(crate) fn note(self, note: impl Into<String>) -> Self {
        Self { detail: Detail::Note(note.into()), ..self }
    }

    pub(crate) fn value(self, value: impl Into<String>) -> Self {
        Self { detail: Detail::Value(value.into()), ..self }
    }

    pub(crate) fn tone(self, tone: Tone) -> Self {
        Self { tone, ..self }
    }

    /// This row with its value shown as one that cannot be changed.
    pub(crate) fn fixed(self) -> Self {
        match self.detail {
            Detail::Value(value) => Self { detail: Detail::Note(value), ..self },
            _ => self,
        }
    }

    /// This row for looking at only, unless `enabled`.
    pub(crate) fn enabled(self, enabled: bool) -> Self {
        Self { item: self.item.filter(|_| enabled), ..self }
    }
}

/// Which way a value was stepped. Enter and a click on the row step forwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Back,
    Forward,
}

impl Step {
    /// The neighbour of `current` among `values`, going round at the ends.
    pub(crate) fn through<'a, V: PartialEq>(self, values: &'a [V], current: &V) -> Option<&'a V> {
        let at = values.iter().position(|value| value == current);
        let next = match self {
            Self::Forward => at.map_or(0, |at| at + 1),
            Self::Back => (at.unwrap_or(0) + values.len()).saturating_sub(1),
        };
        values.get(next.checked_rem(values.len())?)
    }
}

/// The selection in a list whose rows are made afresh each time. It follows the item rather than
/// its position, so a list that changes under the player does not change what Enter does.
#[derive(Debug)]
pub(crate) struct Menu<T> {
    selected: Option<T>,
    shows_selection: bool,
    scrolled: usize,
    targets: Vec<(Rect, T, Step)>,
}

impl<T> Default for Menu<T> {
    fn default() -> Self {
        Self { selected: None, shows_selection: true, scrolled: 0, targets: Vec::new() }
    }
}

impl<T: Clone + PartialEq> Menu<T> {
    /// The selected item, which is the first until the player moves.
    pub(crate) fn selected<'a>(&self, rows: &'a [Row<T>]) -> Option<&'a T> {
        let mut items = rows.iter().filter_map(|row| row.item.as_ref());
        items.clone().find(|&item| Some(item) == self.selected.as_ref()).or_else(|| items.next())
    }

    /// Of several lists on a page, only the one that has the keys should show its selection.
    pub(crate) fn show_selection(&mut self, shown: bool) {
        self.shows_selection = shown;
    }

    /// Moves the selection, or returns the item that `input` chose.
    pub(crate) fn handle(&mut self, rows: &[Row<T>], input: &Input) -> Option<(T, Step)> {
        let items: Vec<_> = rows.iter().filter_map(|row| row.item.as_ref()).collect();
        let current = self.selected(rows)?;
        let steps = |row: &Row<T>| matches!(row.detail, Detail::Value(_));
        let has_value = rows.iter().any(|row| row.is(current) && steps(row));
        let moved = match *input {
            Input::Key(key) => match key.folded() {
                Key::Enter | Key::Char(' ') => return Some((current.clone(), Step::Forward)),
                Key::Right if has_value => return Some((current.clone(), Step::Forward)),
                Key::Left if has_value => return Some((current.clone(), Step::Back)),
                Key::Up | Key::BackTab | Key::Char('k') => Step::Back.through(&items, &current),
                Key::Down | Key::Tab | Key::Char('j') => Step::Forward.through(&items, &current),
                Key::Home | Key::PageUp => items.first(),
                Key::End | Key::PageDown => items.last(),
                _ => None,
            },
            Input::Scroll(_, notches) => {
                let at = items.iter().position(|&item| item == current)?;
                items.get(at.saturating_add_signed(notches.into()))
            }
            Input::Hover(at) | Input::Click(at) => {
                let (item, step) = self.target(at).filter(|(item, _)| items.contains(&item))?;
                self.selected = Some(item.clone());
                return matches!(input, Input::Click(_)).then_some((item, step));
            }
            Input::RightClick(_) | Input::Paste(_) => None,
        };
        self.selected = Some((*moved?).clone());
        None
    }

    fn target(&self, at: Position) -> Option<(T, Step)> {
        let (_, item, step) = self.targets.iter().rfind(|(area, ..)| area.contains(at))?;
        Some((item.clone(), *step))
    }

    /// Draws the rows around the selection, with details in a column of their own.
    pub(crate) fn draw(&mut self, rows: &[Row<T>], theme: &Theme, area: Rect, buf: &mut Buffer) {
        let current = self.selected(rows);
        let at = rows.iter().position(|row| current.is_some_and(|item| row.is(item)));
        let (at, height) = (at.unwrap_or(0), usize::from(area.height));
        let hidden = rows.len().saturating_sub(height);
        // A row of margin keeps a heading in sight, and shows that the list goes on.
        self.scrolled = (self.scrolled.min(at.saturating_sub(1)))
            .max((at + 2).saturating_sub(height))
            .min(hidden);

        let has_detail = |row: &&Row<T>| match &row.detail {
            Detail::Heading => false,
            Detail::Note(text) | Detail::Value(text) => !text.is_empty(),
        };
        let widest = rows.iter().filter(has_detail).map(|row| columns(&row.label)).max();
        let label_width = widest.unwrap_or(0).min(area.width / 2);
        self.targets.clear();
        for (row, line) in rows.iter().skip(self.scrolled).zip(area.rows()) {
            let width = if has_detail(&row) { label_width } else { line.width };
            let selected = self.shows_selection && current.is_some_and(|item| row.is(item));
            self.draw_row(row, selected, width, theme, line, buf);
        }

        let more = |mark| Line::from(Span::styled(mark, theme.tone(Tone::Accent))).right_aligned();
        if let Some(top) = area.rows().next().filter(|_| self.scrolled > 0) {
            more(theme.glyph("▲", "^")).render(top, buf);
        }
        if let Some(bottom) = area.rows().next_back().filter(|_| self.scrolled < hidden) {
            more(theme.glyph("▼", "v")).render(bottom, buf);
        }
    }

    fn draw_row(
        &mut self,
        row: &Row<T>,
        selected: bool,
        label_width: u16,
        theme: &Theme,
        line: Rect,
        buf: &mut Buffer,
    ) {
        let style = |tone| if selected { Style::new() } else { theme.tone(tone) };
        let label = shorten(&row.label, label_width.min(line.width.saturating_sub(INDENT)), theme);
        let padding = " ".repeat(usize::from(label_width.saturating_sub(columns(&label))) + 2);
        let detail_x = line.x.saturating_add(INDENT + 2).saturating_add(label_width);
        let room = line.right().saturating_sub(detail_x).saturating_sub(1);
        let pointer = if selected { theme.glyph(" ▸ ", " > ") } else { "   " };
        let mut spans = vec![pointer.into(), Span::styled(label, style(row.tone)), padding.into()];
        self.targets.extend(row.item.clone().map(|item| (line, item, Step::Forward)));
        match (&row.detail, &row.item) {
            (Detail::Heading, _) => {
                spans[0] = " ".into();
                spans[1].style = spans[1].style.add_modifier(Modifier::BOLD);
            }
            (Detail::Note(note), _) => {
                spans.push(Span::styled(shorten(note, room, theme), style(Tone::Muted)));
            }
            (Detail::Value(value), None) => spans.push(shorten(value, room, theme).into()),
            (Detail::Value(value), Some(item)) => {
                let (back, forward) = theme.glyph(("‹ ", " ›"), ("< ", " >"));
                spans.push(Span::styled(back, style(Tone::Muted)));
                spans.push(shorten(value, room.saturating_sub(4), theme).into());
                spans.push(Span::styled(forward, style(Tone::Muted)));
                let arrow = Rect::new(detail_x - 1, line.y, 3, 1);
                self.targets.push((arrow, item.clone(), Step::Back));
            }
        }
        let bar = if selected { theme.highlight() } else { Style::new() };
        Line::from(spans).style(bar).render(line, buf);
    }
}
