//! The modal around any game's statistics.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Position, Rect};
use ratatui::style::Modifier;
use ratatui::text::{Line, Span};

use super::Modal;
use crate::app::action::Action;
use crate::app::pages::top_line;
use crate::games::{Entry, Statistics};
use crate::input::{Input, Key};
use crate::profile::SavedReplay;
use crate::ui::{Hint, Theme, Tone, WIDE};

pub(crate) struct StatisticsModal {
    title: &'static str,
    replay: SavedReplay,
    statistics: Box<dyn Statistics>,
}

impl StatisticsModal {
    /// The modal, if the game has statistics.
    pub(crate) fn new(game: &Entry, replay: SavedReplay) -> Option<Self> {
        let statistics = (game.statistics)(&replay.checked)?;
        Some(Self { title: game.info.title, replay, statistics })
    }
}

impl Modal for StatisticsModal {
    fn handle(&mut self, input: &Input) -> Option<Action> {
        (input.shortcut() == Some(Key::Char('s'))).then_some(Action::Close)
    }

    fn draw(&mut self, theme: &Theme, area: Rect, buf: &mut Buffer) -> Option<Position> {
        let [top, body] =
            Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas(area);
        let title = Span::styled(self.title, Modifier::BOLD);
        let left = Line::from_iter([title, theme.separator().into(), "statistics".into()]);
        let result = Line::styled(self.replay.result(), theme.tone(Tone::Accent).bold());
        top_line::draw([left, Line::default(), result], top, buf);
        self.statistics.draw(&self.replay.checked.replay().names, theme, body, buf);
        None
    }

    fn hints(&self, _: &Theme) -> Vec<Hint> {
        Vec::new()
    }

    fn min_width(&self) -> u16 {
        WIDE
    }

    fn fills_window(&self) -> bool {
        true
    }
}
