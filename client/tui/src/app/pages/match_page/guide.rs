//! The cards of a guided match, each shown once, when the game has come to it.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::games::AnyScreen;
use crate::ui::{Card, Theme, Tone};

const WIDTH: u16 = 56;

#[derive(Default)]
pub(super) struct Guide {
    /// How many cards the player has put away.
    read: usize,
}

impl Guide {
    /// The title and text of the card on show.
    pub(super) fn card(&self, screen: &dyn AnyScreen) -> Option<(&'static str, &'static str)> {
        screen.tip(self.read).filter(|_| !screen.is_animating())
    }

    pub(super) fn put_away(&mut self) {
        self.read += 1;
    }
}

/// Draws a card at the foot of `area`, where it hides least.
pub(super) fn draw((title, text): (&str, &str), theme: &Theme, area: Rect, buf: &mut Buffer) {
    let width = WIDTH.min(area.width);
    let mut lines = Card::prose(text, theme.tone(Tone::Plain), width);
    lines.push(Line::styled("Press Enter to go on.", theme.tone(Tone::Accent)));
    let height = area.height.min(lines.len() as u16 + 2);
    let foot = Rect { y: area.bottom() - height, height, ..area };
    Card::open(title, (width, lines.len()), theme, foot, buf).write(&lines, buf);
}
