//! A server's lobby: quick matches, open rooms, and the player's own matches.

use ironwake_shared::Text;
use ironwake_shared::protocol::{GameCount, Lobby, Phase, RoomSummary};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::live;
use crate::app::action::{Action, Topic};
use crate::app::settings;
use crate::games::{self, Entry};
use crate::input::Input;
use crate::session::{Goal, Session};
use crate::ui::{Card, Menu, Row, Theme, Tone};

const WIDTH: u16 = 80;
/// The card is this tall even when the server is quiet, so that it does not jump as rooms open.
const LEAST_ROWS: usize = 20;

/// What the page shows.
pub(in crate::app) struct Facts<'a> {
    games: &'static [Entry],
    lobby: &'a Lobby,
    seated: &'a [RoomSummary],
    /// The game whose queue the player is in.
    queued: Option<&'a str>,
    /// The opponents that it would accept now.
    pub(in crate::app) wanted: String,
    notices: &'a [Text],
}

#[derive(Default)]
pub(in crate::app) struct LobbyPage {
    menu: Menu<Action>,
}

impl<'a> Facts<'a> {
    /// The facts, if the session is in the lobby.
    pub(in crate::app) fn of(session: &'a Session, games: &'static [Entry]) -> Option<Self> {
        Some(Self {
            games,
            lobby: session.lobby()?,
            seated: session.seated(),
            queued: session.queued().map(|game| &**game),
            wanted: String::new(),
            notices: &session.welcome()?.notices,
        })
    }

    fn rows(&self, theme: &Theme) -> Vec<Row<Action>> {
        let mut rows = Vec::new();
        if !self.seated.is_empty() {
            rows.push(Row::heading("Your matches"));
            rows.extend(self.seated.iter().filter_map(|room| self.room_row(room, theme)));
            rows.push(Row::gap());
        }
        rows.push(Row::heading("Quick match"));
        rows.extend(self.lobby.games.iter().filter_map(|count| self.queue_row(count)));
        rows.extend([
            Row::item(Action::Show(Topic::Leaderboard), "Leaderboard"),
            Row::gap(),
            Row::heading("Rooms"),
            Row::item(Action::Show(Topic::NewRoom), "Create a room")
                .note("public, or private by invite"),
            Row::item(Action::Show(Topic::Code), "Join by code"),
            Row::item(Action::Show(Topic::WatchCode), "Watch by code"),
        ]);
        let is_new = |room: &&RoomSummary| self.seated.iter().all(|own| own.code != room.code);
        let open = self.lobby.rooms.iter().filter(is_new);
        let mut open: Vec<_> = open.filter_map(|room| self.room_row(room, theme)).collect();
        if open.is_empty() {
            open.push(Row::text("Nobody is waiting in a public room.").tone(Tone::Muted));
        }
        rows.extend([Row::gap(), Row::heading("Open now")]);
        rows.append(&mut open);
        let mut live = live::rows(self.lobby, self.seated, self.games, theme);
        if !live.is_empty() {
            rows.extend([Row::gap(), Row::heading("Watch")]);
            rows.append(&mut live);
        }
        rows
    }

    fn queue_row(&self, count: &GameCount) -> Option<Row<Action>> {
        let game = &games::find(self.games, &count.game)?.info;
        // One item for both states, so that the selection stays put.
        let row = Row::item(Action::ToggleQueue(game.id), game.title);
        Some(if self.queued == Some(game.id) {
            row.note(format!("looking for an opponent {}", self.wanted)).tone(Tone::Warning)
        } else {
            row.note(format!("{} waiting, {} being played", count.queued, count.playing))
        })
    }

    fn room_row(&self, room: &RoomSummary, theme: &Theme) -> Option<Row<Action>> {
        let game = &games::find(self.games, &room.game)?.info;
        let state = match room.phase {
            Phase::Waiting => format!("{}/{}", room.players.len(), room.settings.players()),
            Phase::Playing => "in progress".into(),
            Phase::Finished => "finished".into(),
        };
        let players: Vec<&str> = room.players.iter().map(|name| &**name).collect();
        let mut note = vec![state, players.join(", ")];
        note.extend(settings::summary(game, &room.settings));
        let join = Action::Go(Goal::Room(room.code));
        let label = format!("{} {}", game.title, room.code);
        Some(Row::item(join, label).note(note.join(theme.separator())))
    }
}

impl LobbyPage {
    pub(in crate::app) fn handle(
        &mut self,
        facts: &Facts,
        theme: &Theme,
        input: &Input,
    ) -> Option<Action> {
        self.menu.handle(&facts.rows(theme), input).map(|(action, _)| action)
    }

    pub(in crate::app) fn draw(
        &mut self,
        facts: &Facts,
        theme: &Theme,
        area: Rect,
        buf: &mut Buffer,
    ) {
        let prose = |notice: &Text| Card::prose(notice, theme.tone(Tone::Warning), WIDTH);
        let notices = facts.notices.iter().flat_map(prose);
        let notices: Vec<_> = notices.take(usize::from(area.height / 3)).collect();
        let rows = facts.rows(theme);
        let height = (notices.len() + rows.len() + 2).max(LEAST_ROWS);
        let title = format!("Lobby{}{} online", theme.separator(), facts.lobby.online);
        let mut card = Card::open(&title, (WIDTH, height), theme, area, buf);
        card.write(&notices, buf);
        card.take(1);
        self.menu.draw(&rows, theme, card.take_all_but(0), buf);
    }
}
