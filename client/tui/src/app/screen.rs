//! What is under the modals: the title menu, a server, or a server for two at one keyboard.

use std::time::Instant;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use super::action::Action;
use super::env::Env;
use super::hot_seat::HotSeat;
use super::pages::title::TitlePage;
use super::server::ServerScreen;
use crate::input::Input;
use crate::ui::{Hint, seascape};

pub(crate) enum Screen {
    Title(Box<TitlePage>),
    Server(Box<ServerScreen>),
    HotSeat(Box<HotSeat>),
}

impl Screen {
    pub(crate) fn server(&self) -> Option<&ServerScreen> {
        match self {
            Self::Title(_) => None,
            Self::Server(server) => Some(server),
            Self::HotSeat(pair) => Some(&pair.shown),
        }
    }

    pub(crate) fn server_mut(&mut self) -> Option<&mut ServerScreen> {
        match self {
            Self::Title(_) => None,
            Self::Server(server) => Some(server),
            Self::HotSeat(pair) => Some(&mut pair.shown),
        }
    }

    pub(crate) fn handle(&mut self, input: &Input, env: &Env) -> Option<Action> {
        match self {
            Self::Title(page) => page.handle(input, env),
            Self::Server(server) => server.handle(input, env),
            Self::HotSeat(pair) => pair.handle(input, env),
        }
    }

    pub(crate) fn deadline(&self, env: &Env) -> Option<Instant> {
        match self {
            Self::Title(page) => page.quit_time(),
            Self::Server(server) => server.deadline(env),
            Self::HotSeat(pair) => pair.deadline(env),
        }
    }

    pub(crate) fn is_quit_due(&mut self, now: Instant) -> bool {
        if let Self::Title(page) = self { page.take_quit(now) } else { false }
    }

    /// The keys that work now, and what Esc does.
    pub(crate) fn hints(&self, env: &Env) -> (Vec<Hint>, Option<&'static str>) {
        match self {
            Self::Title(_) => (TitlePage::hints(&env.theme), None),
            Self::Server(server) => server.hints(env),
            Self::HotSeat(pair) => pair.hints(env),
        }
    }

    /// Draws the screen, without its menus if it `is_covered`, and returns any cursor.
    pub(crate) fn draw(
        &mut self,
        is_covered: bool,
        env: &Env,
        [top, body]: [Rect; 2],
        buf: &mut Buffer,
    ) -> Option<Position> {
        match self {
            Self::Title(_) if is_covered => seascape::draw_sea(&env.theme, top.union(body), buf),
            Self::Title(page) => page.draw(env, top.union(body), buf),
            Self::Server(server) => return server.draw(is_covered, env, [top, body], buf),
            Self::HotSeat(pair) => return pair.draw(is_covered, env, [top, body], buf),
        }
        None
    }
}
