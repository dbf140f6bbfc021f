//! A short message with a few ways to go on.

use std::time::Instant;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::text::Line;

use super::Modal;
use crate::app::action::Action;
use crate::input::Input;
use crate::ui::{Card, Hint, Menu, Row, Theme, Tone};

const WIDTH: u16 = 58;
const MAX_WIDTH: u16 = 80;
const BARE_WIDTH: u16 = 34;

#[derive(Default)]
pub(crate) struct Dialog {
    title: String,
    message: String,
    command: Option<String>,
    width: u16,
    rows: Vec<Row<Action>>,
    menu: Menu<Action>,
    locked_until: Option<Instant>,
}

impl Dialog {
    pub(crate) fn new(title: impl Into<String>, message: impl Into<String>) -> Self {
        let message = message.into();
        let width = if message.is_empty() { BARE_WIDTH } else { WIDTH };
        Self { title: title.into(), message, width, ..Self::default() }
    }

    /// Ignores input until `time`.
    pub(crate) fn locked_until(self, time: Instant) -> Self {
        Self { locked_until: Some(time), ..self }
    }

    /// Sets `command` apart under the message, with room for it to be copied whole.
    pub(crate) fn command(self, command: &str) -> Self {
        Self { command: Some(command.into()), width: MAX_WIDTH, ..self }
    }

    /// Adds a choice. Put the harmless one first, since a stray Enter takes it.
    pub(crate) fn choice(mut self, label: &str, action: Action) -> Self {
        self.rows.push(Row::item(action, label));
        self
    }

    /// Adds a choice that keeps its place while it cannot be taken.
    pub(crate) fn standing_choice(mut self, label: &str, action: Option<Action>) -> Self {
        self.rows
            .push(action.map_or(Row::text(label).tone(Tone::Muted), |it| Row::item(it, label)));
        self
    }

    pub(crate) fn choice_if(self, is_offered: bool, label: &str, action: Action) -> Self {
        if is_offered { self.choice(label, action) } else { self }
    }
}

impl Modal for Dialog {
    fn handle(&mut self, input: &Input) -> Option<Action> {
        if self.locked_until.is_some() {
            None
        } else {
            Some(self.menu.handle(&self.rows, input)?.0)
        }
    }

    fn handle_esc(&mut self) -> bool {
        self.locked_until.is_some()
    }

    fn tick(&mut self, now: Instant) {
        self.locked_until.take_if(|time| *time <= now);
    }

    fn has_choice(&self, action: &Action) -> bool {
        self.rows.iter().any(|row| row.is(action))
    }

    fn draw(&mut self, theme: &Theme, area: Rect, buf: &mut Buffer) -> Option<Position> {
        let width = self.width.min(area.width);
        let mut message = Card::prose(&self.message, Style::new(), width);
        if let Some(command) = &self.command {
            message.push(Line::default());
            message.extend(Card::prose(command, theme.tone(Tone::Accent).bold(), width));
        }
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
