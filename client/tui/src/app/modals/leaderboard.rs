//! A server's strongest players and its arena's top scorers, a board and a page at a time.

use ironwake_connection::session::SessionEvent;
use ironwake_shared::Text;
use ironwake_shared::protocol::{self, BOT_MARK, ClientMessage, Period, Ranked, Scorer};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Modifier;
use ratatui::text::{Line, Span};

use super::Modal;
use crate::app::action::Action;
use crate::games::Entry;
use crate::input::{Input, Key};
use crate::ui::text::{columns, shorten};
use crate::ui::{Card, Hint, Tabs, Theme, Tone};

const WIDTH: u16 = 72;
const PAGE: usize = protocol::Leaderboard::PAGE as usize;
/// The rows that are not the page's: the games, the headings, the player's own and the key.
const OTHER_ROWS: usize = 8;
const NAME_COLUMNS: u16 = 27;
const NARROW_NAME_COLUMNS: u16 = 17;

/// One of the server's boards.
#[derive(Clone, PartialEq, Eq)]
enum Board {
    /// The points scored in the arena of the game with this id.
    Points(Text, Period),
    /// The ratings in the game with this id.
    Ratings(Text),
}

/// A page of either kind of board.
struct BoardPage {
    board: Board,
    number: u32,
    players: u32,
    rows: Vec<Standing>,
    you: Option<Standing>,
}

#[derive(PartialEq, Eq)]
struct Standing {
    place: u32,
    name: Text,
    bot: bool,
    /// The rating, or the points.
    figure: i128,
    provisional: bool,
    matches: u32,
    wins: u32,
}

impl From<&Ranked> for Standing {
    fn from(&Ranked { place, ref name, bot, rating, matches, wins }: &Ranked) -> Self {
        let (figure, provisional) = (rating.points.into(), rating.provisional);
        Self { place, name: name.clone(), bot, figure, provisional, matches, wins }
    }
}

impl From<&Scorer> for Standing {
    fn from(&Scorer { place, ref name, bot, points, games, wins }: &Scorer) -> Self {
        let (name, figure) = (name.clone(), points.into());
        Self { place, name, bot, figure, provisional: false, matches: games, wins }
    }
}

impl BoardPage {
    fn of(event: &SessionEvent) -> Option<Self> {
        match event {
            SessionEvent::Leaderboard(it) => Some(Self {
                board: Board::Ratings(it.game.clone()),
                number: it.page,
                players: it.players,
                rows: it.rows.iter().map(Standing::from).collect(),
                you: it.you.as_ref().map(Standing::from),
            }),
            SessionEvent::Standings(it) => Some(Self {
                board: Board::Points(it.game.clone(), it.period),
                number: it.page,
                players: it.players,
                rows: it.rows.iter().map(Standing::from).collect(),
                you: it.you.as_ref().map(Standing::from),
            }),
            _ => None,
        }
    }
}

pub(crate) struct Leaderboard {
    /// Each board, under the title of its tab.
    boards: Vec<(&'static str, Board)>,
    /// The server's latest answer, which stays on show until the next.
    page: Option<BoardPage>,
    /// Where each title was drawn.
    tabs: Tabs,
}

impl Leaderboard {
    /// `arena` is the id of the game in the server's arena, if it keeps one.
    pub(crate) fn new(games: &'static [Entry], arena: Option<Text>) -> Self {
        let periods = [("Arena today", Period::Today), ("Arena all time", Period::AllTime)];
        let points = (periods.into_iter())
            .filter_map(|(title, period)| Some((title, Board::Points(arena.clone()?, period))));
        let ratings = games.iter().map(|it| (it.info.title, Board::Ratings(it.info.id.into())));
        Self { boards: points.chain(ratings).collect(), page: None, tabs: Tabs::default() }
    }

    /// The request for a page of the board at `index`, going round at the end.
    fn request_page(&self, index: usize, page: u32) -> Option<Action> {
        let (_, board) = self.boards.get(index.checked_rem(self.boards.len())?)?;
        Some(Action::Request(match board.clone() {
            Board::Points(game, period) => ClientMessage::Standings { game, period, page },
            Board::Ratings(game) => ClientMessage::Leaderboard { game, page },
        }))
    }

    /// The request for the board of the game with this id, or else for the first.
    pub(crate) fn request_first_page(&self, game: Option<&Text>) -> Option<Action> {
        let is_of = |(_, Board::Points(it, _) | Board::Ratings(it)): &(_, Board)| Some(it) == game;
        self.request_page(self.boards.iter().position(is_of).unwrap_or(0), 0)
    }

    fn tab(&self) -> usize {
        let shown = self.page.as_ref().map(|page| &page.board);
        self.boards.iter().position(|(_, board)| Some(board) == shown).unwrap_or(0)
    }

    fn own_page(&self) -> Option<u32> {
        Some(protocol::Leaderboard::last_page(self.page.as_ref()?.you.as_ref()?.place))
    }
}

impl Modal for Leaderboard {
    fn handle(&mut self, input: &Input) -> Option<Action> {
        let tab = self.tab();
        let (page, players) = self.page.as_ref().map_or((0, 0), |it| (it.number, it.players));
        let last = protocol::Leaderboard::last_page(players);
        let key = match *input {
            Input::Click(at) => return self.request_page(self.tabs.at(at)?, 0),
            Input::Key(key) => key.folded(),
            Input::Scroll(_, ..0) => Key::Up,
            Input::Scroll(..) => Key::Down,
            _ => return None,
        };
        match key {
            Key::Right | Key::Tab => self.request_page(tab + 1, 0),
            Key::Left | Key::BackTab => {
                self.request_page(tab + self.boards.len().checked_sub(1)?, 0)
            }
            Key::Down | Key::PageDown if page < last => self.request_page(tab, page + 1),
            Key::Up | Key::PageUp => self.request_page(tab, page.checked_sub(1)?),
            Key::Home => self.request_page(tab, 0),
            Key::End => self.request_page(tab, last),
            Key::Char('m') => self.request_page(tab, self.own_page()?),
            Key::Enter => self.request_page(tab, page),
            _ => None,
        }
    }

    fn handle_session_event(&mut self, event: &SessionEvent) {
        self.page = BoardPage::of(event).or(self.page.take());
    }

    fn draw(&mut self, theme: &Theme, area: Rect, buf: &mut Buffer) -> Option<Position> {
        let width = WIDTH.min(area.width);
        let mut card = Card::open("Leaderboard", (width, PAGE + OTHER_ROWS), theme, area, buf);
        card.take(1);
        let titles = Vec::from_iter(self.boards.iter().map(|&(title, _)| title));
        self.tabs.draw(&titles, self.tab(), theme, card.take(1), buf);
        card.take(1);
        let muted = |text: &str| Line::styled(text.to_owned(), theme.tone(Tone::Muted));
        let Some(page) = &self.page else {
            card.write(&[muted("Asking the server...")], buf);
            return None;
        };
        let (figure, not_you) = match page.board {
            Board::Points(..) => ("Points", "Your score in the arena counts when its game ends."),
            Board::Ratings(_) => ("Rating", "Finish a quick match to get a rating."),
        };
        let (nobody, key) = match page.board {
            Board::Points(_, Period::Today) => {
                ("Nobody has finished a game today.", "since midnight, UTC")
            }
            Board::Points(_, Period::AllTime) => ("Nobody has finished a game yet.", ""),
            Board::Ratings(_) => {
                ("Nobody has a rating here yet.", "? provisional: few recent matches")
            }
        };
        // A narrow window has shorter names, and cuts off the last two columns.
        let name_columns = if width < WIDTH { NARROW_NAME_COLUMNS } else { NAME_COLUMNS };
        let (names, row) =
            (usize::from(name_columns), |it, is_own| row(it, is_own, name_columns, theme));
        let headings =
            format!("{:>6}  {:names$}{figure:>8} {:>10}{:>10}  ", "#", "Player", "Matches", "Won");
        let mut lines = vec![Line::styled(headings, theme.tone(Tone::Accent).bold())];
        let is_own = |standing: &Standing| page.you.as_ref() == Some(standing);
        lines.extend(page.rows.iter().take(PAGE).map(|it| row(it, is_own(it))));
        if page.rows.is_empty() {
            lines = vec![Line::default(); PAGE / 2];
            lines.push(Line::from(nobody).centered());
        }
        lines.resize(PAGE + 2, Line::default());
        lines.push(match &page.you {
            Some(own) if !page.rows.contains(own) => row(own, true),
            Some(own) => format!("You are number {} of {}.", own.place, page.players).into(),
            None => not_you.into(),
        });
        card.write(&lines, buf);
        card.take(1);
        let pages = protocol::Leaderboard::last_page(page.players) + 1;
        let page = format!("page {} of {pages}", page.number.saturating_add(1));
        card.write(
            &[muted(&if width < WIDTH { page } else { format!("{key:40}{page:>26}") })],
            buf,
        );
        None
    }

    fn hints(&self, theme: &Theme) -> Vec<Hint> {
        let mut hints = vec![Hint::left_right(theme, "game"), Hint::up_down(theme, "page")];
        hints.extend(self.own_page().map(|_| Hint::new(Key::Char('m'), "my place")));
        hints.push(Hint::new(Key::Enter, "refresh"));
        hints
    }
}

fn row(standing: &Standing, is_own: bool, name_columns: u16, theme: &Theme) -> Line<'static> {
    let Standing { place, name, bot, figure, provisional, matches, wins } = standing;
    let mark = if *bot { BOT_MARK } else { "" };
    let name = shorten(name, name_columns - columns(mark), theme);
    let gap = usize::from(name_columns.saturating_sub(columns(&name)));
    let doubt = if *provisional { '?' } else { ' ' };
    let share = (u64::from(*wins) * 100).checked_div((*matches).into()).unwrap_or(0);
    let plain = theme.tone(Tone::Plain);
    let sure = if *provisional { plain } else { plain.add_modifier(Modifier::BOLD) };
    let podium = theme.tone(if *place <= 3 { Tone::Warning } else { Tone::Muted });
    let cells = [
        (format!("{place:>6}  "), podium),
        (name, plain),
        (format!("{mark:gap$}"), theme.tone(Tone::Muted)),
        (format!("{figure:>8}{doubt}"), sure),
        (format!("{matches:>10}{share:>9}%  "), plain),
    ];
    let span = |(text, style)| Span::styled(text, if is_own { theme.highlight() } else { style });
    cells.into_iter().map(span).collect()
}
