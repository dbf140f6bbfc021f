//! The first screen.

use std::time::{Duration, Instant};

use ironwake_shared::protocol::Destination;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};

use crate::app::action::{Action, ModalKind};
use crate::app::env::Env;
use crate::connect::ConnectRequest;
use crate::games::Entry;
use crate::input::{Input, Key};
use crate::profile::SavedServer;
use crate::ui::{Card, Hint, Menu, Row, Theme, Tone, seascape};
use ironwake_connection::session::Target;

const WIDTH: u16 = 62;
const RECENT_SHOWN: usize = 3;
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

fn rows(env: &Env) -> Vec<Row<Action>> {
    let profile = &env.profile;
    let show = |kind, label| Row::item(Action::Open(kind), label);
    let mut rows = Vec::from_iter(profile.bookmarks.iter().filter_map(|bookmark| {
        let info = &env.game(&bookmark.game)?.info;
        let game = info.title;
        let note = match &bookmark.server {
            SavedServer::Offline if info.has_solo() => format!("{game}, offline"),
            SavedServer::Offline => format!("{game} against the computer"),
            SavedServer::Hosted { .. } => format!("{game} {}, hosted by you", bookmark.code),
            SavedServer::Remote(address) => {
                format!("{game} {} at {}", bookmark.code, address.first())
            }
        };
        Some(Row::item(Action::Continue(bookmark.clone()), "Continue").note(note).tone(Tone::Good))
    }));
    let is_gateway = profile.gateway.is_some();
    if is_gateway {
        rows.push(
            Row::item(Action::GoTo(Target::Lobby), "Lobby").note("players, your matches, history"),
        );
    }
    let (play, join) = if is_gateway {
        ("at three levels, or solo", "by its room's code")
    } else {
        ("offline: three levels, or solo", "nearby, or by invite")
    };
    rows.extend([
        show(ModalKind::Play, "Play the computer").note(play),
        show(ModalKind::Host, "Host a friend").note("get an invite to send"),
        show(ModalKind::Join(String::new()), "Join a game").note(join),
    ]);
    if let Some(Entry { info, .. }) = env.games.iter().find(|game| game.info.has_lesson) {
        let learn = Row::item(Action::Connect(ConnectRequest::lesson(info)), "Learn to play");
        if profile.is_newcomer {
            rows.insert(0, learn.note("new here? start with a short lesson").tone(Tone::Good));
        } else {
            rows.push(learn.note(format!("a guided match of {}", info.title)));
        }
    }
    rows.extend(profile.recent.iter().take(RECENT_SHOWN).map(|server| {
        let request = ConnectRequest::join(Destination::Server(server.clone().into()));
        Row::item(Action::Connect(request), "Recent server").note(server.to_string())
    }));
    if !is_gateway {
        rows.push(show(ModalKind::History, "Match history").note("replays and statistics"));
    }
    rows.extend(
        profile
            .resume_command()
            .map(|_| show(ModalKind::ResumeCommand, "Your way back").note("as the same guest")),
    );
    rows.extend([
        show(ModalKind::Name, "Change name").note(&*profile.name),
        show(ModalKind::Preferences, "Settings").note("theme, animations, bell"),
        show(ModalKind::Help, "Help").note("keys and rules"),
        Row::item(Action::Quit, "Quit"),
    ]);
    rows
}

impl TitlePage {
    pub(crate) fn handle(&mut self, input: &Input, env: &Env) -> Option<Action> {
        let run = self.run.take().filter(|&(_, ends)| env.now < ends);
        match *input {
            Input::Paste(ref pasted) => return Some(Action::Open(ModalKind::Join(pasted.clone()))),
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
