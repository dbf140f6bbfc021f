//! One line of text that the player types, pastes and edits.

use ironwake_shared::Text;
use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::Modifier;
use ratatui::widgets::Widget;
use unicode_segmentation::UnicodeSegmentation;

use super::text::columns;
use super::{Theme, Tone};
use crate::input::{Input, Key};

/// Room for a whole message with an invite in it.
const MAX_CHARS: usize = 1000;

#[derive(Debug, Default)]
pub(crate) struct Field {
    text: String,
    /// A byte offset that is always between graphemes.
    caret: usize,
    masked: bool,
    /// Where each visible grapheme was drawn, with its offset.
    drawn: Vec<(Rect, usize)>,
}

impl Field {
    /// The rows that a field takes, its border included.
    pub(crate) const HEIGHT: u16 = 3;

    pub(crate) fn holding(text: &str) -> Self {
        let mut field = Self::default();
        field.insert(text);
        field
    }

    /// A field that shows only how much has been typed.
    pub(crate) fn masked() -> Self {
        Self { masked: true, ..Self::default() }
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    pub(crate) fn handle(&mut self, input: &Input) {
        match input {
            Input::Paste(pasted) => self.insert(pasted.trim_matches(['\r', '\n'])),
            Input::Key(key) => self.press(*key),
            Input::Click(at) => {
                let clicked = self.drawn.iter().find(|(area, _)| area.contains(*at));
                self.caret = clicked.map_or(self.caret, |&(_, offset)| self.boundary_from(offset));
            }
            _ => {}
        }
    }

    fn press(&mut self, key: Key) {
        let (before, after) = self.text.split_at(self.caret);
        let previous = self.caret - before.graphemes(true).next_back().map_or(0, str::len);
        let next = self.caret + after.graphemes(true).next().map_or(0, str::len);
        let word = before.trim_end().rfind([' ', '/']).map_or(0, |at| (at + 1).min(previous));
        match key {
            Key::Char(typed) => self.insert(&typed.to_string()),
            Key::Left => self.caret = previous,
            Key::Right => self.caret = next,
            Key::Home | Key::Ctrl('a') => self.caret = 0,
            Key::End | Key::Ctrl('e') => self.caret = self.text.len(),
            Key::Backspace => self.remove(previous, self.caret),
            Key::Delete => self.remove(self.caret, next),
            Key::Ctrl('w') => self.remove(word, self.caret),
            Key::Ctrl('u') => self.remove(0, self.caret),
            Key::Ctrl('k') => self.remove(self.caret, self.text.len()),
            _ => {}
        }
    }

    fn insert(&mut self, raw: &str) {
        let room = MAX_CHARS.saturating_sub(self.text.chars().count());
        let clean: String = Text::new(raw).chars().take(room).collect();
        self.text.insert_str(self.caret, &clean);
        self.caret = self.boundary_from(self.caret + clean.len());
    }

    fn remove(&mut self, start: usize, end: usize) {
        self.text.replace_range(start..end, "");
        self.caret = self.boundary_from(start);
    }

    /// The first place at or after `offset` where the caret may stand. An edit can join the
    /// characters on both sides of it into one grapheme.
    fn boundary_from(&self, offset: usize) -> usize {
        let mut starts = self.text.grapheme_indices(true).map(|(start, _)| start);
        starts.find(|&start| start >= offset).unwrap_or(self.text.len())
    }

    /// Draws the part around the caret, and returns where the terminal's cursor belongs.
    pub(crate) fn draw(&mut self, theme: &Theme, area: Rect, buf: &mut Buffer) -> Position {
        theme.panel("").border_style(theme.tone(Tone::Accent)).render(area, buf);
        self.draw_line(theme, area.inner(Margin::new(2, 1)), buf)
    }

    /// The same on one row, with no border.
    pub(crate) fn draw_line(&mut self, theme: &Theme, line: Rect, buf: &mut Buffer) -> Position {
        let mask = self.masked.then(|| theme.glyph("•", "*"));
        let cells: Vec<_> = (self.text.grapheme_indices(true))
            .map(|(offset, grapheme)| (offset, mask.unwrap_or(grapheme)))
            .chain([(self.text.len(), " ")])
            .collect();
        let mut used = 0;
        let up_to_caret = cells.iter().rev().filter(|&&(offset, _)| offset <= self.caret);
        let first = up_to_caret
            .take_while(|(_, shown)| {
                used += columns(shown);
                used <= line.width
            })
            .last()
            .map_or(self.caret, |&(offset, _)| offset);

        self.drawn.clear();
        let mut cursor = line.as_position();
        let mut x = line.x;
        for &(offset, shown) in cells.iter().filter(|&&(offset, _)| offset >= first) {
            let cell = Rect::new(x, line.y, columns(shown), 1);
            if line.is_empty() || cell.right() > line.right() {
                break;
            }
            buf.set_string(x, line.y, shown, Modifier::BOLD);
            if offset == self.caret {
                cursor = cell.as_position();
            }
            self.drawn.push((cell, offset));
            x = cell.right();
        }
        cursor
    }
}

#[cfg(test)]
mod tests {
    use ironwake_shared::Dice;

    use super::*;
    use crate::ui::Depth;

    const THEME: Theme = Theme::new(Depth::Mono, false);

    #[test]
    fn editing_goes_by_whole_graphemes() {
        let mut field = Field::holding("e\u{301}👩‍👩‍👧東");
        for key in [Key::Left, Key::Backspace, Key::Char('@'), Key::Home, Key::Delete] {
            field.handle(&Input::Key(key));
        }
        assert_eq!(field.text(), "@東");
    }

    #[test]
    fn a_paste_is_cleaned_and_bounded() {
        let mut field = Field::default();
        field.handle(&Input::Paste("a\x1b[2J\u{202e}\tb\r\n".into()));
        assert_eq!(field.text(), "a[2J b");
        field.handle(&Input::Paste("x".repeat(100_000)));
        assert_eq!(field.text().len(), MAX_CHARS);
    }

    #[test]
    fn any_editing_keeps_the_cursor_inside_an_unbroken_border() {
        use Key::{Backspace, Char, Ctrl, Delete, Home, Left, Right};
        let typed = "a /東👩\u{200d}\u{301}\u{fe0f}🇫🇮".chars().map(Char);
        let keys: Vec<_> = typed.chain([Left, Right, Home, Backspace, Delete, Ctrl('w')]).collect();
        let (mut dice, mut field) = (Dice::new(7), Field::default());
        let area = Rect::new(0, 0, 12, Field::HEIGHT);
        for _ in 0..500 {
            let click = Input::Click(Position::new(dice.below(12) as u16, 1));
            field.handle(&Input::Key(*dice.pick(&keys).unwrap()));
            field.handle(&click);
            let mut buf = Buffer::empty(area);
            let cursor = field.draw(&THEME, area, &mut buf);
            assert!(area.inner(Margin::new(2, 1)).contains(cursor), "{field:?}");
            assert_eq!(buf[(11, 1)].symbol(), "│");
        }
    }
}
