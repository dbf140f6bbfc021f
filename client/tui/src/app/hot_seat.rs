//! Two people at one keyboard. Each has a connection and a screen of their own, of which one is on
//! show, so neither screen ever holds the other's secrets.

use std::mem;
use std::time::{Duration, Instant};

use ironwake_connection::link::LinkEvent;
use ironwake_connection::session::MatchState;
use ironwake_shared::protocol::{ClientMessage, Occupant};
use ironwake_shared::round::Activity;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use super::action::{Action, DialogKind};
use super::env::Env;
use super::modals::{Dialog, Modal};
use super::output::Output;
use super::server::{Page, ServerScreen};
use crate::input::{Input, Key};
use crate::ui::{Hint, seascape};

/// How long a player sees what their move did.
const REST: Duration = Duration::from_millis(1200);
/// How long no key must be pressed before one uncovers the screen, so that a held Enter does not.
const QUIET: Duration = Duration::from_millis(400);

pub(crate) struct HotSeat {
    pub(super) shown: ServerScreen,
    hidden: ServerScreen,
    cover: Cover,
    /// The latest match that has been covered at its start.
    begun: Option<u32>,
    /// The latest whose rematch the hidden player has accepted.
    accepted: Option<u32>,
}

#[derive(Clone, Copy)]
enum Cover {
    Off,
    /// It comes at this time.
    Due(Instant),
    /// It can be lifted from this time.
    On(Instant),
}

impl HotSeat {
    pub(super) fn new(first: ServerScreen, mut second: ServerScreen, now: Instant) -> Self {
        second.is_second = true;
        Self { shown: first, hidden: second, cover: Cover::On(now), begun: None, accepted: None }
    }

    /// Gives `event` to the hidden player's screen, if it is theirs, and otherwise returns it.
    pub(super) fn intercept(
        &mut self,
        is_second: bool,
        event: LinkEvent,
        env: &mut Env,
        out: &mut Output,
    ) -> Option<LinkEvent> {
        if self.hidden.is_second != is_second {
            return Some(event);
        }
        // Whatever it would say is not for the player who is looking.
        self.hidden.handle_link_event(event, env, &mut Output::new(env.now));
        self.hidden.send_outgoing(out);
        None
    }

    /// Covers the screen once it is the other player's move. Call it after each event.
    pub(super) fn poll(&mut self, env: &Env, out: &mut Output) {
        let Page::Match { number, is_over, .. } = self.shown.state().page() else { return };
        let is_new = self.begun.replace(number) != Some(number);
        let is_due =
            self.is_hidden_players_move() && !self.shown.is_animating() && out.modals.is_empty();
        self.cover = match self.cover {
            _ if is_over => Cover::Off,
            _ if is_new => Cover::On(env.now + QUIET),
            Cover::On(_) => return,
            Cover::Due(time) if is_due && time <= env.now => Cover::On(env.now + QUIET),
            Cover::Due(time) if is_due => Cover::Due(time),
            _ if is_due => Cover::Due(env.now + REST),
            _ => Cover::Off,
        };
        if let Cover::On(_) = self.cover {
            out.status.clear();
        }
        let seats = self.shown.state().session.room().into_iter().flat_map(|room| &room.seats);
        let is_asked =
            is_over && { seats }.any(|it| matches!(it, Occupant::Player { rematch: true, .. }));
        if is_asked && self.accepted.replace(number) != Some(number) {
            self.hidden.request(ClientMessage::Rematch, out);
            self.hidden.send_outgoing(out);
        }
    }

    fn is_hidden_players_move(&self) -> bool {
        let [shown, hidden] =
            [&self.shown, &self.hidden].map(|it| it.state().session.match_state());
        let must_act = |state: &MatchState| state.activity() == Activity::Planning;
        shown.is_some_and(|it| it.is_settled() && !must_act(it)) && hidden.is_some_and(must_act)
    }

    pub(super) fn handle(&mut self, input: &Input, env: &Env) -> Option<Action> {
        let Cover::On(from) = self.cover else { return self.shown.handle(input, env) };
        match input {
            Input::Key(Key::Esc) => return Some(Action::Dialog(DialogKind::Leave)),
            Input::Key(Key::Enter) | Input::Click(_) if from <= env.now && self.begun.is_some() => {
                if self.is_hidden_players_move() {
                    mem::swap(&mut self.shown, &mut self.hidden);
                }
                self.cover = Cover::Off;
            }
            _ if input.is_press() => self.cover = Cover::On(env.now + QUIET),
            _ => {}
        }
        None
    }

    pub(super) fn deadline(&self, env: &Env) -> Option<Instant> {
        let cover = if let Cover::Due(time) = self.cover { Some(time) } else { None };
        self.shown.deadline(env).into_iter().chain(cover).min()
    }

    pub(super) fn hints(&self, env: &Env) -> (Vec<Hint>, Option<&'static str>) {
        match self.cover {
            Cover::On(_) => (vec![Hint::new(Key::Enter, "show the board")], Some("leave")),
            Cover::Off | Cover::Due(_) => self.shown.hints(env),
        }
    }

    pub(super) fn draw(
        &mut self,
        is_covered: bool,
        env: &Env,
        [top, body]: [Rect; 2],
        buf: &mut Buffer,
    ) -> Option<Position> {
        let Cover::On(_) = self.cover else {
            return self.shown.draw(is_covered, env, [top, body], buf);
        };
        seascape::draw_sea(&env.theme, top.union(body), buf);
        let mut names = [&self.shown, &self.hidden]
            .map(|it| it.state().session.welcome().map_or("", |it| &it.name));
        names.rotate_left(self.is_hidden_players_move().into());
        let [next, other] = names;
        let mut card = match self.begun {
            _ if is_covered => return None,
            None => Dialog::new("One moment", "Setting up the match..."),
            Some(_) => Dialog::new(
                format!("{next} to move"),
                format!(
                    "Pass the keyboard to {next}. Press Enter once {other} cannot see the screen."
                ),
            ),
        };
        card.draw(&env.theme, body, buf)
    }
}
