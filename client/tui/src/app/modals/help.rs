//! The keys, and each game's rules.

use std::iter::{once, repeat};

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::Modifier;
use ratatui::text::Line;
use ratatui::widgets::Widget;

use super::Modal;
use crate::app::action::Action;
use crate::games::{Entry, HelpText};
use crate::gateway::GatewayInfo;
use crate::input::{Input, Key};
use crate::ui::text::columns;
use crate::ui::{Card, Hint, Tabs, Theme, Tone};

const WIDTH: u16 = 80;
const WHEEL_LINES: isize = 3;

/// The section on keys, with any lines that hold only on the player's own terminal.
macro_rules! keys {
    ($($own:literal)?) => {
        (
            "Keys",
            concat!(
                "  Arrows    move, or change a setting\n",
                "  Enter     confirm\n",
                "  Esc       go back; in a match, open the menu\n",
                "  Tab       pick the next thing\n",
                "  t         talk; then Up reads back, and Tab mutes\n",
                "  ?         this help\n",
                "  Ctrl-C    quit\n",
                $($own,)?
                "  Ctrl-L    draw the screen again",
            ),
        )
    };
}

const MOUSE: (&str, &str) = (
    "Mouse",
    "Click a row, a tile or a hint on the bottom line. To select text, hold Shift as you drag.",
);

const BASICS: HelpText = &[
    keys!("  Ctrl-Z    return to the shell until fg\n"),
    MOUSE,
    (
        "Playing a friend",
        "One of you chooses Host a friend and sends the invite that appears. The other chooses \
         Join a game and pastes it, or on the same network picks the room from the list. For a \
         friend elsewhere, the host first presses i. The match starts once every seat is taken.",
    ),
    (
        "If the connection drops",
        "Ironwake reconnects by itself, and the server holds your seat and your orders. The top \
         line shows for how long. If you quit, start Ironwake again to take the match up.",
    ),
];

const BROWSER_BASICS: HelpText = &[
    (
        "Keys",
        "The bottom line, or on a phone the bar, has the keys that work now. Arrows move, Enter \
         confirms, and Esc goes back or opens a match's menu.",
    ),
    (
        "Touch",
        "Tap a row or a tile. On a board, one tap aims and a second acts. Hold for a right click, \
         drag to scroll, and pinch to zoom.",
    ),
    (
        "Playing a friend",
        "Choose Host a friend, or Create a room in the lobby, and send the link that appears. The \
         match starts as soon as every seat is taken.",
    ),
    ("If the connection drops", "The page reconnects by itself, and the server holds your seat."),
];

/// The basics for a player who came over ssh.
const SSH_BASICS: HelpText = &[
    keys!(),
    MOUSE,
    (
        "Playing a friend",
        "Choose Host a friend, or Create a room in the lobby, and send the ssh line or the invite \
         that appears. The match starts as soon as every seat is taken.",
    ),
    (
        "If the connection drops",
        "The server holds your seat and your orders for a while. Run the same ssh command again. \
         Without an ssh key you may be asked for the code under Your way back in the menu.",
    ),
];

#[derive(Default)]
pub(crate) struct Help {
    chapters: Vec<(&'static str, HelpText)>,
    open: usize,
    scrolled: usize,
    /// The rows of text and the tabs as last drawn.
    page: u16,
    tabs: Tabs,
    /// Where it says that there is more, if there is.
    more: Rect,
}

impl Help {
    /// Opens at the game whose id is `playing`, or else at the basics.
    pub(crate) fn new(
        games: &'static [Entry],
        playing: Option<&str>,
        gateway: Option<&GatewayInfo>,
    ) -> Self {
        let rules = games.iter().map(|game| (game.info.title, game.help));
        let open = games.iter().position(|game| Some(game.info.id) == playing);
        let basics = (
            "Basics",
            match gateway.map(|gateway| gateway.browser) {
                None => BASICS,
                Some(None) => SSH_BASICS,
                Some(Some(_)) => BROWSER_BASICS,
            },
        );
        let chapters = [basics].into_iter().chain(rules).collect();
        Self { chapters, open: open.map_or(0, |game| game + 1), ..Self::default() }
    }

    fn turn_to(&mut self, chapter: usize) {
        self.open = chapter % self.chapters.len();
        self.scrolled = 0;
    }

    fn scroll(&mut self, lines: isize) {
        self.scrolled = self.scrolled.saturating_add_signed(lines);
    }
}

fn lines(chapter: HelpText, width: u16, theme: &Theme) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    for &(heading, text) in chapter {
        lines.push(Line::styled(heading, theme.tone(Tone::Accent).add_modifier(Modifier::BOLD)));
        for line in text.lines() {
            let fits = columns(line) + Card::SIDES <= width;
            if line.is_empty() || (line.starts_with(' ') && fits) {
                lines.push(line.into());
            } else if let Some((key, meaning)) =
                table_row(line).filter(|it| columns(it.0) < width / 2)
            {
                let wrapped = Card::prose(meaning, theme.tone(Tone::Plain), width - columns(key));
                let leads = once(key.to_owned()).chain(repeat(" ".repeat(columns(key).into())));
                for (lead, mut line) in leads.zip(wrapped) {
                    line.spans.insert(0, lead.into());
                    lines.push(line);
                }
            } else {
                lines.extend(Card::prose(line, theme.tone(Tone::Plain), width));
            }
        }
        lines.push(Line::default());
    }
    lines.pop();
    lines
}

/// An indented line's first column with the gap after it, and the rest.
fn table_row(line: &str) -> Option<(&str, &str)> {
    let (_, rest) = line.strip_prefix(' ')?.trim_start().split_once("  ")?;
    Some(line.split_at(line.len() - rest.trim_start().len()))
}

impl Modal for Help {
    fn handle(&mut self, input: &Input) -> Option<Action> {
        let page = self.page as isize - 1;
        match *input {
            Input::Key(key) => match key.folded() {
                Key::Up | Key::Char('k') => self.scroll(-1),
                Key::Down | Key::Char('j') => self.scroll(1),
                Key::PageUp => self.scroll(-page),
                Key::PageDown | Key::Char(' ') => self.scroll(page),
                Key::Home => self.scrolled = 0,
                Key::End => self.scrolled = usize::MAX,
                Key::Right | Key::Tab => self.turn_to(self.open + 1),
                Key::Left | Key::BackTab => self.turn_to(self.open + self.chapters.len() - 1),
                Key::Enter | Key::Char('?' | 'q') => return Some(Action::Close),
                _ => {}
            },
            Input::Scroll(_, notches) => self.scroll(WHEEL_LINES * isize::from(notches)),
            Input::Click(at) if self.more.contains(at) => self.scroll(page),
            Input::Click(at) => self.turn_to(self.tabs.at(at)?),
            _ => {}
        }
        None
    }

    fn draw(&mut self, theme: &Theme, area: Rect, buf: &mut Buffer) -> Option<Position> {
        let width = WIDTH.min(area.width);
        let longest =
            self.chapters.iter().map(|&(_, chapter)| lines(chapter, width, theme).len()).max();
        let mut card = Card::open("Help", (width, longest.unwrap_or(0) + 3), theme, area, buf);
        let titles = Vec::from_iter(self.chapters.iter().map(|&(title, _)| title));
        self.tabs.draw(&titles, self.open, theme, card.take(1), buf);
        card.take(1);
        let page = card.take_all_but(1).inner(Margin::new(1, 0));
        let lines = lines(self.chapters[self.open].1, width, theme);
        let hidden = lines.len().saturating_sub(page.height.into());
        (self.page, self.scrolled) = (page.height, self.scrolled.min(hidden));
        for (line, row) in lines.iter().skip(self.scrolled).zip(page.rows()) {
            line.render(row, buf);
        }
        self.more = Rect::ZERO;
        if self.scrolled < hidden {
            let more = Line::styled(theme.glyph("▼ more", "v more"), theme.tone(Tone::Muted));
            self.more = card.write(&[more.right_aligned()], buf);
        }
        None
    }

    fn hints(&self, theme: &Theme) -> Vec<Hint> {
        vec![Hint::up_down(theme, "scroll"), Hint::new(Key::Tab, "next topic")]
    }
}
