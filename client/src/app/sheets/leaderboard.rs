//! A server's strongest players, a game and a page at a time.

use ironwake_shared::protocol::{self, BOT_MARK, ClientMessage, Ranked};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Modifier;
use ratatui::text::{Line, Span};

use super::Sheet;
use crate::app::action::Action;
use crate::games::Entry;
use crate::input::{Input, Key};
use crate::session::Notice;
use crate::ui::text::{columns, shorten};
use crate::ui::{Card, Hint, Tabs, Theme, Tone};

const WIDTH: u16 = 72;
const PAGE: usize = protocol::Leaderboard::PAGE as usize;
/// The rows that are not the page's: the games, the headings, the player's own and the key.
const OTHER_ROWS: usize = 8;
const NAME_COLUMNS: u16 = 27;

pub(in crate::app) struct Leaderboard {
    games: &'static [Entry],
    /// The server's latest answer, which stays on show until the next.
    board: Option<protocol::Leaderboard>,
    /// Where each game's name was drawn.
    tabs: Tabs,
}

impl Leaderboard {
    pub(in crate::app) fn new(games: &'static [Entry]) -> Self {
        Self { games, board: None, tabs: Tabs::default() }
    }

    /// The request for a page of the game at `index`, going round at the end.
    pub(in crate::app) fn ask(&self, index: usize, page: u32) -> Option<Action> {
        let game = self.games.get(index.checked_rem(self.games.len())?)?.info.id.into();
        Some(Action::Request(ClientMessage::Leaderboard { game, page }))
    }

    fn game(&self) -> usize {
        let is_shown = |game: &Entry| self.board.as_ref().is_some_and(|b| *b.game == *game.info.id);
        self.games.iter().position(is_shown).unwrap_or(0)
    }

    fn own_page(&self) -> Option<u32> {
        Some(protocol::Leaderboard::last_page(self.board.as_ref()?.you.as_ref()?.place))
    }
}

impl Sheet for Leaderboard {
    fn handle(&mut self, input: &Input) -> Option<Action> {
        let game = self.game();
        let (page, players) = self.board.as_ref().map_or((0, 0), |it| (it.page, it.players));
        let last = protocol::Leaderboard::last_page(players);
        let key = match *input {
            Input::Click(at) => return self.ask(self.tabs.at(at)?, 0),
            Input::Key(key) => key.folded(),
            Input::Scroll(_, ..0) => Key::Up,
            Input::Scroll(..) => Key::Down,
            _ => return None,
        };
        match key {
            Key::Right | Key::Tab => self.ask(game + 1, 0),
            Key::Left | Key::BackTab => self.ask(game + self.games.len().checked_sub(1)?, 0),
            Key::Down | Key::PageDown if page < last => self.ask(game, page + 1),
            Key::Up | Key::PageUp => self.ask(game, page.checked_sub(1)?),
            Key::Home => self.ask(game, 0),
            Key::End => self.ask(game, last),
            Key::Char('m') => self.ask(game, self.own_page()?),
            Key::Enter => self.ask(game, page),
            _ => None,
        }
    }

    fn hear(&mut self, notice: &Notice) {
        if let Notice::Leaderboard(board) = notice {
            self.board = Some(board.clone());
        }
    }

    fn draw(&mut self, theme: &Theme, area: Rect, buf: &mut Buffer) -> Option<Position> {
        let mut card = Card::open("Leaderboard", (WIDTH, PAGE + OTHER_ROWS), theme, area, buf);
        card.take(1);
        let titles = Vec::from_iter(self.games.iter().map(|game| game.info.title));
        self.tabs.draw(&titles, self.game(), theme, card.take(1), buf);
        card.take(1);
        let muted = |text: &str| Line::styled(text.to_owned(), theme.tone(Tone::Muted));
        let Some(board) = &self.board else {
            card.write(&[muted("Asking the server...")], buf);
            return None;
        };
        let headings = format!(
            "{:>6}  {:names$}{:>8} {:>10}{:>10}  ",
            "#",
            "Player",
            "Rating",
            "Matches",
            "Won",
            names = NAME_COLUMNS.into()
        );
        let mut lines = vec![Line::styled(headings, theme.tone(Tone::Accent).bold())];
        let is_own = |ranked: &Ranked| board.you.as_ref() == Some(ranked);
        lines.extend(board.rows.iter().take(PAGE).map(|it| row(it, is_own(it), theme)));
        if board.rows.is_empty() {
            lines = vec![Line::default(); PAGE / 2];
            lines.push(Line::from("Nobody has a rating here yet.").centered());
        }
        lines.resize(PAGE + 2, Line::default());
        lines.push(match &board.you {
            Some(own) if !board.rows.contains(own) => row(own, true, theme),
            Some(own) => format!("You are number {} of {}.", own.place, board.players).into(),
            None => "Finish a quick match to get a rating.".into(),
        });
        card.write(&lines, buf);
        card.take(1);
        let pages = protocol::Leaderboard::last_page(board.players) + 1;
        let page = format!("page {} of {pages}", board.page.saturating_add(1));
        let key = format!("{:40}{page:>26}", "? provisional: few recent matches");
        card.write(&[muted(&key)], buf);
        None
    }

    fn hints(&self, theme: &Theme) -> Vec<Hint> {
        let mut hints = vec![Hint::left_right(theme, "game"), Hint::up_down(theme, "page")];
        hints.extend(self.own_page().map(|_| Hint::key(Key::Char('m'), "m", "my place")));
        hints.push(Hint::key(Key::Enter, "Enter", "refresh"));
        hints
    }
}

fn row(ranked: &Ranked, is_own: bool, theme: &Theme) -> Line<'static> {
    let Ranked { place, name, bot, rating, matches, wins } = ranked;
    let mark = if *bot { BOT_MARK } else { "" };
    let name = shorten(name, NAME_COLUMNS - columns(mark), theme);
    let gap = usize::from(NAME_COLUMNS.saturating_sub(columns(&name)));
    let doubt = if rating.provisional { '?' } else { ' ' };
    let share = (u64::from(*wins) * 100).checked_div((*matches).into()).unwrap_or(0);
    let plain = theme.tone(Tone::Plain);
    let sure = if rating.provisional { plain } else { plain.add_modifier(Modifier::BOLD) };
    let cells = [
        (
            format!("{place:>6}  "),
            theme.tone(if *place <= 3 { Tone::Warning } else { Tone::Muted }),
        ),
        (name, plain),
        (format!("{mark:gap$}"), theme.tone(Tone::Muted)),
        (format!("{:>8}{doubt}", rating.points), sure),
        (format!("{matches:>10}{share:>9}%  "), plain),
    ];
    let span = |(text, style)| Span::styled(text, if is_own { theme.highlight() } else { style });
    cells.into_iter().map(span).collect()
}
