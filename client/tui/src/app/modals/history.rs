//! The player's finished matches, on this server or on this computer.

use ironwake_connection::session::SessionEvent;
use ironwake_shared::Seat;
use ironwake_shared::game::{Ending, Verdict};
use ironwake_shared::protocol::archive::{Answer, PastMatch, Query};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use super::Modal;
use crate::app::action::Action;
use crate::games::{self, Entry};
use crate::input::{Input, Key};
use crate::ui::text::{ago, pad};
use crate::ui::{Card, Hint, Menu, Row, Theme, Tone};

const WIDTH: u16 = 78;
const MIN_ROWS: usize = 9;
const NAMES_WIDTH: u16 = 24;
const MAX_MATCHES: usize = 5000;

pub(crate) struct History {
    title: &'static str,
    games: &'static [Entry],
    matches: Vec<PastMatch>,
    more: bool,
    /// What to say while the list is empty.
    placeholder: String,
    menu: Menu<Query>,
    /// As last drawn.
    rows: Vec<Row<Query>>,
}

impl History {
    pub(crate) fn new(is_on_server: bool, games: &'static [Entry]) -> Self {
        let title = if is_on_server { "Your matches on this server" } else { "Your matches" };
        let (matches, more, menu, rows) = Default::default();
        Self { title, games, matches, more, placeholder: "One moment...".into(), menu, rows }
    }

    fn row(&self, past: &PastMatch, theme: &Theme) -> Row<Query> {
        let game = games::find(self.games, &past.game).map_or(&*past.game, |game| game.info.title);
        let (result, tone) = match past.you.and_then(|seat| past.outcome.verdict(seat)) {
            _ if past.outcome.ending == Ending::Abandoned => ("Abandoned", Tone::Muted),
            Some(Verdict::Win) => ("Won", Tone::Good),
            Some(Verdict::Loss) => ("Lost", Tone::Bad),
            Some(Verdict::Draw) => ("Drew", Tone::Warning),
            None => ("Watched", Tone::Plain),
        };
        let others =
            Seat::all(past.names.len()).zip(&past.names).filter(|it| Some(it.0) != past.you);
        let others = Vec::from_iter(others.map(|(_, name)| &**name)).join(", ");
        let against = if past.you.is_some() { "against " } else { "" };
        let (result, tone, others) = match past.outcome.solo_points() {
            Some(points) if past.you.is_some() => {
                (format!("Score {points}"), Tone::Plain, "solo".into())
            }
            _ => (result.to_owned(), tone, format!("{against}{others}")),
        };
        let others = pad(&others, NAMES_WIDTH, theme);
        Row::item(Query::Replay { of: Some(past.number), from: 0 }, format!("{result:<10}{game}"))
            .note(format!("{others} {:>14}", ago(past.age_secs)))
            .tone(tone)
    }
}

impl Modal for History {
    fn handle(&mut self, input: &Input) -> Option<Action> {
        let chosen = self.menu.handle(&self.rows, input).map(|(query, _)| query);
        // Nearing the end of the list brings its next page.
        let is_selected = |query| self.menu.selected(&self.rows) == Some(&query);
        let mut last_few = self.matches.iter().rev().take(3);
        let is_near_end =
            last_few.any(|it| is_selected(Query::Replay { of: Some(it.number), from: 0 }));
        let before = self.matches.last().map(|past| past.number);
        let next_page = (self.more && is_near_end).then_some(Query::History { before });
        chosen.or(next_page).map(Action::QueryArchive)
    }

    fn draw(&mut self, theme: &Theme, area: Rect, buf: &mut Buffer) -> Option<Position> {
        let width = WIDTH.min(area.width);
        self.rows = self.matches.iter().map(|past| self.row(past, theme)).collect();
        let size = (width, (self.rows.len() + 2).max(MIN_ROWS));
        let mut card = Card::open(self.title, size, theme, area, buf);
        card.take(1);
        if self.rows.is_empty() {
            card.write(&Card::prose(&self.placeholder, theme.tone(Tone::Muted), width), buf);
        }
        self.menu.draw(&self.rows, theme, card.take_all_but(1), buf);
        None
    }

    fn hints(&self, theme: &Theme) -> Vec<Hint> {
        let hints = [Hint::up_down(theme, "move"), Hint::new(Key::Enter, "replay")];
        hints.into_iter().filter(|_| !self.matches.is_empty()).collect()
    }

    fn handle_session_event(&mut self, event: &SessionEvent) {
        let &SessionEvent::Archive(Answer::History { ref matches, more }) = event else { return };
        let last = self.matches.last().map(|past| past.number);
        let is_new = |past: &&PastMatch| last.is_none_or(|last| past.number < last);
        self.matches.extend(matches.iter().filter(is_new).cloned());
        self.matches.truncate(MAX_MATCHES);
        self.more = more && self.matches.len() < MAX_MATCHES;
        self.placeholder =
            "Nothing yet. Each match that you finish is kept here, to watch again.".into();
    }

    fn show_error(&mut self, reason: &str) -> bool {
        self.placeholder = reason.into();
        self.matches.is_empty()
    }
}
