//! The first screen.

use ironwake_shared::protocol::Destination;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};

use crate::app::ProfileSummary;
use crate::app::action::{Action, Topic};
use crate::connect::ConnectRequest;
use crate::games::{self, Entry};
use crate::input::{Input, Key};
use crate::profile::SavedServer;
use crate::ui::{Card, Hint, Menu, Row, Theme, Tone, seascape};
use ironwake_connection::session::Target;

const WIDTH: u16 = 62;
const RECENT_SHOWN: usize = 3;

#[derive(Default)]
pub(in crate::app) struct TitlePage {
    menu: Menu<Action>,
}

fn rows(home: &ProfileSummary, games: &'static [Entry]) -> Vec<Row<Action>> {
    let show = |topic, label| Row::item(Action::Show(topic), label);
    let mut rows = Vec::from_iter(home.bookmarks.iter().filter_map(|bookmark| {
        let info = &games::find(games, &bookmark.game)?.info;
        let game = info.title;
        let note = match &bookmark.server {
            SavedServer::Offline if info.has_solo() => format!("{game}, offline"),
            SavedServer::Offline => format!("{game} against the computer"),
            SavedServer::Hosted { .. } => format!("{game} {}, hosted by you", bookmark.code),
            SavedServer::Remote(address) => format!("{game} {} at {address}", bookmark.code),
        };
        Some(Row::item(Action::Continue(bookmark.clone()), "Continue").note(note).tone(Tone::Good))
    }));
    let is_visiting = home.gateway.is_some();
    if is_visiting {
        rows.push(
            Row::item(Action::Go(Target::Lobby), "Lobby").note("players, your matches, history"),
        );
    }
    let (play, join) = if is_visiting {
        ("at three levels, or solo", "by its room's code")
    } else {
        ("offline: three levels, or solo", "by invite or server address")
    };
    rows.extend([
        show(Topic::Play, "Play the computer").note(play),
        show(Topic::Host, "Host a friend").note("get an invite to send"),
        show(Topic::Join, "Join a game").note(join),
    ]);
    if let Some(Entry { info, .. }) = games.iter().find(|game| game.info.has_lesson) {
        let learn = Row::item(Action::Travel(ConnectRequest::lesson(info)), "Learn to play");
        if home.is_newcomer {
            rows.insert(0, learn.note("new here? start with a short lesson").tone(Tone::Good));
        } else {
            rows.push(learn.note(format!("a guided match of {}", info.title)));
        }
    }
    rows.extend(home.recent.iter().take(RECENT_SHOWN).map(|server| {
        let trip = ConnectRequest::join(Destination::Server(server.clone()));
        Row::item(Action::Travel(trip), "Recent server").note(server.to_string())
    }));
    if !is_visiting {
        rows.push(show(Topic::History, "Match history").note("replays and statistics"));
    }
    rows.extend(
        home.resume_command()
            .map(|_| show(Topic::WayBack, "Your way back").note("as the same guest")),
    );
    rows.extend([
        show(Topic::Name, "Change name").note(&*home.name),
        show(Topic::Preferences, "Settings").note("theme, animations, bell"),
        show(Topic::Help, "Help").note("keys and rules"),
        Row::item(Action::Quit, "Quit"),
    ]);
    rows
}

impl TitlePage {
    pub(in crate::app) fn handle(
        &mut self,
        home: &ProfileSummary,
        games: &'static [Entry],
        input: &Input,
    ) -> Option<Action> {
        if matches!(input, Input::Key(key) if key.folded() == Key::Char('q')) {
            return Some(Action::Quit);
        }
        self.menu.handle(&rows(home, games), input).map(|(action, _)| action)
    }

    pub(in crate::app) fn draw(
        &mut self,
        home: &ProfileSummary,
        games: &'static [Entry],
        theme: &Theme,
        area: Rect,
        buf: &mut Buffer,
    ) {
        let rows = rows(home, games);
        let sky = seascape::sky(area);
        seascape::draw_sea(theme, area, buf);
        seascape::draw_sketch(theme, area, buf);
        // The lowest rows of the sky belong to the ships.
        seascape::draw_logo(theme, Rect { height: sky - seascape::masts(area), ..area }, buf);
        let sea = Constraint::Length((area.height - sky - 1).max(rows.len() as u16 + 2));
        let [_, below] = Layout::vertical([Constraint::Fill(1), sea]).areas(area);
        let margin = usize::from(usize::from(below.height) >= rows.len() + 6);
        let mut card = Card::open("", (WIDTH, rows.len() + 2 * margin), theme, below, buf);
        card.take(margin);
        self.menu.draw(&rows, theme, card.take(rows.len()), buf);
    }

    pub(in crate::app) fn hints(theme: &Theme) -> Vec<Hint> {
        let mut hints = Hint::for_menu(theme);
        hints.push(Hint::key(Key::Char('q'), "q", "quit"));
        hints
    }
}
