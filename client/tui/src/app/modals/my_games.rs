//! The player's unfinished matches on every server.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use super::Modal;
use crate::app::action::Action;
use crate::app::env::Env;
use crate::input::{Input, Key};
use crate::my_games::{GameLine, State};
use crate::ui::text::{columns, pad};
use crate::ui::{Card, Hint, Menu, Row, Theme, Tone};

const WIDTH: u16 = 100;
const MIN_ROWS: usize = 7;
const NAMES_WIDTH: u16 = 16;
const EMPTY: &str = "Nothing is under way. A match with a clock of an hour or more can be played \
    over days, and waits for you here.";

#[derive(Default)]
pub(crate) struct MyGamesModal {
    rows: Vec<Row<Action>>,
    menu: Menu<Action>,
}

impl MyGamesModal {
    /// The key for the next match that waits, wherever it works.
    pub(crate) const NEXT: Key = Key::Char('>');
}

impl Modal for MyGamesModal {
    fn handle(&mut self, input: &Input) -> Option<Action> {
        if *input == Input::Key(Self::NEXT) {
            return Some(Action::NextGame);
        }
        Some(self.menu.handle(&self.rows, input)?.0)
    }

    fn lists_games(&self) -> bool {
        true
    }

    fn refresh(&mut self, env: &Env) {
        let lines = env.game_lines();
        let cells = Vec::from_iter(lines.iter().map(GameLine::columns));
        let width = |index: usize| cells.iter().map(|it| columns(&it[index])).max().unwrap_or(0);
        let widths = [width(1), width(2).min(NAMES_WIDTH), width(3), width(4)];
        let row = |(line, [state, rest @ ..]): (&GameLine, &[String; 5])| {
            let rest = rest.iter().zip(widths).filter(|&(_, width)| width > 0);
            let note = Vec::from_iter(rest.map(|(cell, width)| pad(cell, width, &env.theme)));
            let tone = match line.state {
                _ if line.is_due() => Tone::Good,
                State::Unreached => Tone::Warning,
                _ => Tone::Plain,
            };
            Row::item(Action::Switch(line.request()), state).note(note.join("  ")).tone(tone)
        };
        self.rows = lines.iter().zip(&cells).map(row).collect();
    }

    fn draw(&mut self, theme: &Theme, area: Rect, buf: &mut Buffer) -> Option<Position> {
        let size = (WIDTH.min(area.width), (self.rows.len() + 2).max(MIN_ROWS));
        let mut card = Card::open("My games", size, theme, area, buf);
        card.take(1);
        if self.rows.is_empty() {
            card.write(&Card::prose(EMPTY, theme.tone(Tone::Muted), size.0), buf);
        }
        self.menu.draw(&self.rows, theme, card.take_all_but(1), buf);
        None
    }

    fn hints(&self, theme: &Theme) -> Vec<Hint> {
        let next = Hint::new(Self::NEXT, "next that waits for you");
        let hints = [Hint::up_down(theme, "move"), Hint::new(Key::Enter, "open"), next];
        hints.into_iter().filter(|_| !self.rows.is_empty()).collect()
    }
}
