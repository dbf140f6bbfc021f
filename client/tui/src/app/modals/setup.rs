//! Choosing a game and its settings.

use ironwake_connection::session::{NewRoom, Reuse, Target};
use ironwake_shared::Text;
use ironwake_shared::game::{Info, Level, Settings};
use ironwake_shared::protocol::{ClientMessage, Room};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Position, Rect};

use super::Modal;
use crate::app::action::Action;
use crate::app::env::Env;
use crate::app::settings_form::{self, Edit, Solo};
use crate::connect::{ConnectRequest, new_room};
use crate::input::{Input, Key};
use crate::ui::{Card, Hint, Menu, Row, Step, Theme, Tone};

const WIDTH: u16 = 72;
const HELP_ROWS: usize = 2;
/// The rows of a form besides its settings and its help.
const OTHER_ROWS: usize = 7;

/// What the match is being set up for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    Computer(Level),
    HotSeat,
    Host,
    /// A room on the server whose lobby the player is in.
    Room {
        public: bool,
    },
    /// A challenge to the player with this name.
    Challenge(Text),
    /// The next match in the room that the player is in.
    Next,
}

impl Purpose {
    fn solo(&self) -> Solo {
        if matches!(self, Self::Room { .. }) { Solo::Offered } else { Solo::Settled }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Item {
    Game,
    /// The level or the visibility, if the purpose has one.
    Purpose,
    Setting(usize),
    Start,
}

pub(crate) struct Setup {
    purpose: Purpose,
    /// Each game keeps its own settings while the player looks at another. The first is chosen.
    games: Vec<(&'static Info, Settings)>,
    menu: Menu<Item>,
    refusal: Option<String>,
}

impl Setup {
    /// A form that opens on the game last played, unless there are no games.
    pub(crate) fn new(purpose: Purpose, env: &Env) -> Option<Self> {
        let defaults = |game: &Info| match purpose {
            // A puzzle has best scores, and is played alone first.
            Purpose::Computer(_) if Settings::solo(game).category(game).is_some() => {
                Some(Settings::solo(game))
            }
            Purpose::Computer(_) => Some(Settings::against_computer(game)),
            Purpose::HotSeat => game.has_clock().then(|| Settings::new(game).hot_seat()),
            _ => Some(Settings::new(game)),
        };
        let games = env.games.iter().filter_map(|game| Some((&game.info, defaults(&game.info)?)));
        let mut games = Vec::from_iter(games);
        let last = games.iter().position(|(it, _)| Some(it.id) == env.profile.last_game.as_deref());
        games.rotate_left(last.unwrap_or(0));
        (!games.is_empty()).then(|| Self { purpose, games, menu: Menu::default(), refusal: None })
    }

    /// The form for what follows in `room`, with as many seats and, if it is slow, the same clock.
    pub(crate) fn next_in(room: &Room, env: &Env) -> Option<Self> {
        let mut form = Self::new(Purpose::Next, env)?;
        for (game, settings) in &mut form.games {
            *settings = match *room.game == *game.id {
                true => room.settings.clone(),
                false => settings.clone().with_seats(game, room.seats.len()),
            };
        }
        Some(if room.settings.is_slow() {
            form.with_clock(room.settings.word("clock"))
        } else {
            form
        })
    }

    /// This form with another clock in each game that has one.
    pub(crate) fn with_clock(mut self, clock: &str) -> Self {
        for (game, settings) in &mut self.games {
            *settings = settings.clone().with(game, [("clock", clock)]).unwrap_or(settings.clone());
        }
        self
    }

    fn words(&self) -> (String, &'static str) {
        let (title, start) = match &self.purpose {
            _ if self.games[0].1.is_solo() => ("Play solo", "Start the game"),
            Purpose::Computer(_) => ("Play the computer", "Start the match"),
            Purpose::HotSeat => ("Two at one keyboard", "Start the match"),
            Purpose::Next => ("Play something else", "Propose it"),
            Purpose::Host => ("Host a friend", "Open the room"),
            Purpose::Room { .. } => ("Create a room", "Open the room"),
            Purpose::Challenge(name) => return (format!("Challenge {name}"), "Send the challenge"),
        };
        (title.into(), start)
    }

    fn rows(&self) -> Vec<Row<Item>> {
        let (game, settings) = &self.games[0];
        let mut rows = vec![Row::item(Item::Game, "Game").value(game.title)];
        rows.extend(match self.purpose {
            Purpose::Computer(level) if game.has_solo() => {
                let rival = if settings.is_solo() { "none" } else { level.name() };
                Some(Row::item(Item::Purpose, "Rival").value(rival))
            }
            Purpose::Computer(level) => Some(Row::item(Item::Purpose, "Level").value(level.name())),
            Purpose::Room { public } => {
                Some(Row::item(Item::Purpose, "Room").value(settings_form::visibility(public)))
            }
            Purpose::HotSeat | Purpose::Host | Purpose::Challenge(_) | Purpose::Next => None,
        });
        rows.push(Row::gap());
        rows.extend(settings_form::rows(game, settings, self.purpose.solo(), Item::Setting));
        rows.extend([Row::gap(), Row::item(Item::Start, self.words().1).tone(Tone::Good)]);
        rows
    }

    fn help(&self, item: Option<&Item>) -> &'static str {
        let (game, _) = self.games[0];
        match (item, &self.purpose) {
            (Some(&Item::Setting(index)), _) => game.settings.get(index).map_or("", |it| it.help),
            (Some(Item::Purpose), Purpose::Computer(_)) if game.has_solo() => {
                "Play solo for a score, or against the computer at one of three levels."
            }
            (Some(Item::Purpose), Purpose::Computer(_)) => "How well the computer plays.",

            (Some(Item::Purpose), _) => settings_form::VISIBILITY_HELP,
            _ => game.blurb,
        }
    }

    /// Steps through the levels, and through playing solo if the game allows it.
    fn step_rival(&mut self, level: Level, step: Step) -> Option<()> {
        let (game, settings) = &mut self.games[0];
        let solo = game.has_solo().then_some(None);
        let rivals = Vec::from_iter(solo.into_iter().chain(Level::ALL.map(Some)));
        let rival = *step.through(&rivals, &(!settings.is_solo()).then_some(level))?;
        self.purpose = Purpose::Computer(rival.unwrap_or_default());
        if rival.is_none() != settings.is_solo() {
            *settings = rival.map_or(Settings::solo(game), |_| Settings::against_computer(game));
        }
        Some(())
    }

    fn apply(&mut self, Edit { settings, refusal }: Edit) {
        self.games[0].1 = settings.unwrap_or_else(|| self.games[0].1.clone());
        self.refusal = refusal;
    }

    fn start(&self) -> Action {
        let (game, settings) = self.games[0].clone();
        match self.purpose.clone() {
            Purpose::Challenge(to) => {
                Action::Request(ClientMessage::Challenge { to, game: game.id.into(), settings })
            }
            Purpose::Computer(level) => {
                Action::Connect(ConnectRequest::play(game, settings, level))
            }
            Purpose::Next => {
                Action::Request(ClientMessage::PlayNext { game: game.id.into(), settings })
            }
            Purpose::HotSeat => Action::Connect(ConnectRequest::hot_seat(game, settings)),
            Purpose::Host => Action::Connect(ConnectRequest::host(game, settings)),
            Purpose::Room { public } => Action::GoTo(Target::Open(NewRoom {
                public,
                ..new_room(game, settings, None, Reuse::Never)
            })),
        }
    }
}

impl Modal for Setup {
    fn handle(&mut self, input: &Input) -> Option<Action> {
        if matches!(input, Input::Key(_) | Input::Click(_)) {
            self.refusal = None;
        }
        if *input == Input::Key(Key::Enter) {
            return Some(self.start());
        }
        let (rows, (game, settings)) = (self.rows(), &self.games[0]);
        if let Some(&Item::Setting(index)) = self.menu.selected(&rows)
            && let Some(typed) = settings_form::typed(game, settings, index, input)
        {
            self.apply(typed);
            return None;
        }
        match self.menu.handle(&rows, input)? {
            (Item::Start, _) => return Some(self.start()),
            (Item::Game, Step::Forward) => self.games.rotate_left(1),
            (Item::Game, Step::Back) => self.games.rotate_right(1),
            (Item::Purpose, step) => match &mut self.purpose {
                &mut Purpose::Computer(level) => self.step_rival(level, step)?,
                Purpose::Room { public } => *public = !*public,
                Purpose::HotSeat | Purpose::Host | Purpose::Challenge(_) | Purpose::Next => {}
            },
            (Item::Setting(index), step) => {
                self.apply(settings_form::stepped(
                    game,
                    settings,
                    self.purpose.solo(),
                    index,
                    step,
                ));
            }
        }
        None
    }

    fn draw(&mut self, theme: &Theme, area: Rect, buf: &mut Buffer) -> Option<Position> {
        let width = WIDTH.min(area.width);
        let rows = self.rows();
        let note = match &self.refusal {
            Some(refusal) => Card::prose(refusal, theme.tone(Tone::Bad), width),
            None => {
                Card::prose(self.help(self.menu.selected(&rows)), theme.tone(Tone::Muted), width)
            }
        };
        let note_rows = note.len().clamp(HELP_ROWS, 3 * HELP_ROWS);
        let size = (width, rows.len() + note_rows + 2);
        // Every form starts where the tallest would, so that its rows stay under the pointer.
        let longest = self.games.iter().map(|(game, _)| game.settings.len()).max().unwrap_or(0);
        let tallest = (longest + OTHER_ROWS + HELP_ROWS).max(size.1) as u16 + 2;
        let area = area.centered_vertically(Constraint::Length(tallest));
        let area = Rect { height: area.height.min(size.1 as u16 + 2), ..area };
        let mut card = Card::open(&self.words().0, size, theme, area, buf);
        card.take(1);
        self.menu.draw(&rows, theme, card.take_all_but(note_rows + 1), buf);
        card.take(1);
        card.write(&note, buf);
        None
    }

    fn hints(&self, theme: &Theme) -> Vec<Hint> {
        vec![
            Hint::new(Key::Enter, self.words().1.to_lowercase()),
            Hint::up_down(theme, "move"),
            Hint::left_right(theme, "change"),
        ]
    }

    fn has_choice(&self, action: &Action) -> bool {
        matches!(action, Action::Request(ClientMessage::PlayNext { .. }))
    }

    fn allows_help(&self) -> bool {
        true
    }

    fn show_error(&mut self, reason: &str) -> bool {
        self.refusal = Some(reason.into());
        true
    }
}
