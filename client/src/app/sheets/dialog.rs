//! A short message with a few ways to go on.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;

use super::Sheet;
use crate::app::action::Action;
use crate::input::Input;
use crate::ui::{Card, Hint, Menu, Row, Theme};

const WIDTH: u16 = 58;
const BARE_WIDTH: u16 = 34;

pub(in crate::app) struct Dialog {
    title: String,
    message: String,
    rows: Vec<Row<Action>>,
    menu: Menu<Action>,
}

impl Dialog {
    pub(in crate::app) fn new(title: impl Into<String>, message: impl Into<String>) -> Self {
        Self { title: title.into(), message: message.into(), rows: vec![], menu: Menu::default() }
    }

    /// Adds a choice. Put the harmless one first, since a stray Enter takes it.
    pub(in crate::app) fn choice(mut self, label: &str, action: Action) -> Self {
        self.rows.push(Row::item(action, label));
        self
    }
}

impl Sheet for Dialog {
    fn handle(&mut self, input: &Input) -> Option<Action> {
        self.menu.handle(&self.rows, input).map(|(action, _)| action)
    }

    fn offers(&self, action: &Action) -> bool {
        self.rows.iter().any(|row| row.is(action))
    }

    fn draw(&mut self, theme: &Theme, area: Rect, buf: &mut Buffer) -> Option<Position> {
        let width = if self.message.is_empty() { BARE_WIDTH } else { WIDTH };
        let mut message = Card::prose(&self.message, Style::new(), width);
        // A server chooses some messages, and must not be able to push the choices off the screen.
        message.truncate(usize::from(area.height).saturating_sub(self.rows.len() + 5));
        let gap = usize::from(!message.is_empty() && !self.rows.is_empty());
        let rows = message.len() + gap + self.rows.len() + 2;
        let mut card = Card::open(&self.title, (width, rows), theme, area, buf);
        card.take(1);
        card.write(&message, buf);
        card.take(gap);
        self.menu.draw(&self.rows, theme, card.take(self.rows.len()), buf);
        None
    }

    fn hints(&self, theme: &Theme) -> Vec<Hint> {
        if self.rows.is_empty() { Vec::new() } else { Hint::for_menu(theme) }
    }
}
