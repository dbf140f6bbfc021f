//! The first screen.

use std::time::{Duration, Instant, UNIX_EPOCH};

use ironwake_connection::session::Target;
use ironwake_shared::game::{Game, Level, Settings};
use ironwake_shared::games::island::SurvivorIsland;
use ironwake_shared::protocol::Destination;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};

use crate::app::action::{Action, ModalKind};
use crate::app::env::Env;
use crate::app::lessons;
use crate::app::modals::MyGamesModal;
use crate::connect::ConnectRequest;
use crate::input::{Input, Key};
use crate::ui::{Card, Hint, Menu, Row, Theme, Tone, seascape};

const WIDTH: u16 = 62;
/// Some terminals paste as keystrokes, which come closer together than this.
const PASTE_GAP: Duration = Duration::from_millis(100);
/// The letters that the menu has a use for. Any other begins an invite.
const SHORTCUTS: &str = "jkq";

#[derive(Default)]
pub(crate) struct TitlePage {
    menu: Menu<Action>,
    /// The latest run of shortcuts, which may yet turn out to begin an invite, and when it ends.
    run: Option<(String, Instant)>,
}

/// The likeliest thing to do. It is the only row that changes, so the others keep their places.
fn first_row(env: &Env) -> Row<Action> {
    let profile = &env.profile;
    let row = if profile.gateway.is_some() {
        Row::item(Action::GoTo(Target::Lobby), "Lobby").note("players, history, your devices")
    } else if let Some(bookmark) = profile.bookmarks.first() {
        let note = format!("{}, {}", env.game_title(&bookmark.game), bookmark.server);
        Row::item(Action::Switch(bookmark.request()), "Continue").note(note)
    } else if let Some(server) = profile.recent.first() {
        let request = ConnectRequest::join(Destination::Server(server.clone().into()));
        Row::item(Action::Connect(request), "Continue").note(format!("at {server}"))
    } else if let Some(game) = lessons::game(env).filter(|_| profile.is_newcomer) {
        Row::item(Action::Switch(ConnectRequest::lesson(game, 0)), "New here?")
            .note("start with a short lesson")
    } else {
        return Row::text("Continue").note("no match is under way").tone(Tone::Muted);
    };
    row.tone(Tone::Good)
}

fn island_of_the_day(env: &Env) -> Option<Row<Action>> {
    let game = &env.game(SurvivorIsland::INFO.id)?.info;
    let day = UNIX_EPOCH.elapsed().ok()?.as_secs() / 86_400;
    let request = ConnectRequest::play(game, Settings::of_the_day(game, day), Level::default());
    Some(Row::item(Action::Connect(request), "Island of the day").note("the same for everyone"))
}

fn rows(env: &Env) -> Vec<Row<Action>> {
    let (profile, is_local) = (&env.profile, env.profile.gateway.is_none());
    let show = |kind, label| Row::item(Action::Open(kind), label);
    let (play, join) = if is_local {
        ("offline: three levels, or solo", "nearby, or by invite")
    } else {
        ("at three levels, or solo", "by its room's code")
    };
    let my_games = show(ModalKind::MyGames, "My games");
    let my_games = match env.game_lines().iter().filter(|line| line.is_due()).count() {
        0 => my_games.note("every match under way"),
        due => my_games.note(format!("your move in {due}: press >")).tone(Tone::Good),
    };
    let learn = |_| show(ModalKind::Lessons, "Learn to play").note("guided matches, and missions");
    let way_back = show(ModalKind::ResumeCommand, "Your way back").note("as the same guest");
    let rows = [
        Some(first_row(env)),
        Some(show(ModalKind::Play, "Play the computer").note(play)),
        Some(show(ModalKind::Host, "Host a friend").note("get an invite to send")),
        Some(show(ModalKind::Join(String::new()), "Join a game").note(join)),
        Some(my_games),
        is_local.then(|| show(ModalKind::HotSeat, "Two at one keyboard").note("take turns here")),
        lessons::game(env).map(learn),
        island_of_the_day(env),
        is_local.then(|| show(ModalKind::History, "Match history").note("replays and statistics")),
        profile.resume_command().map(|_| way_back),
        Some(show(ModalKind::Name, "Change name").note(&*profile.name)),
        Some(show(ModalKind::Preferences, "Settings").note("theme, animations, bell")),
        Some(show(ModalKind::Help, "Help").note("keys and rules")),
        Some(Row::item(Action::Quit, "Quit")),
    ];
    rows.into_iter().flatten().collect()
}

impl TitlePage {
    pub(crate) fn handle(&mut self, input: &Input, env: &Env) -> Option<Action> {
        let run = self.run.take().filter(|&(_, ends)| env.now < ends);
        match *input {
            Input::Paste(ref pasted) => return Some(Action::Open(ModalKind::Join(pasted.clone()))),
            Input::Key(MyGamesModal::NEXT) => return Some(Action::NextGame),
            Input::Key(Key::Char(letter)) if letter != ' ' => {
                let typed = format!("{}{letter}", run.map(|(run, _)| run).unwrap_or_default());
                if !SHORTCUTS.contains(letter.to_ascii_lowercase()) {
                    return Some(Action::Open(ModalKind::Join(typed)));
                }
                // A held key must not make the run endless.
                self.run = Some((
                    if typed.len() > 8 { letter.into() } else { typed },
                    env.now + PASTE_GAP,
                ));
            }
            _ => self.run = run,
        }
        Some(self.menu.handle(&rows(env), input)?.0)
    }

    /// When a `q` will have been the whole of what was typed.
    pub(crate) fn quit_time(&self) -> Option<Instant> {
        self.run.as_ref().filter(|(run, _)| run.ends_with(['q', 'Q'])).map(|&(_, ends)| ends)
    }

    pub(crate) fn take_quit(&mut self, now: Instant) -> bool {
        self.quit_time().is_some_and(|time| time <= now) && self.run.take().is_some()
    }

    pub(crate) fn draw(&mut self, env: &Env, area: Rect, buf: &mut Buffer) {
        let (rows, theme) = (rows(env), &env.theme);
        let rows = Vec::from_iter(
            rows.into_iter().map(|row| if area.width < WIDTH { row.note("") } else { row }),
        );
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

    pub(crate) fn hints(theme: &Theme) -> Vec<Hint> {
        let mut hints = Hint::for_menu(theme);
        hints.push(Hint::new(Key::Char('q'), "quit"));
        hints
    }
}
