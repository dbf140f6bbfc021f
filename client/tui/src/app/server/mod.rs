//! The screen while the player is on a server. It routes between the session and its pages.

mod arena;
mod claim;
mod dialogs;
mod events;
mod leaving;
mod proposals;
mod social;
mod state;

use std::time::{Duration, Instant};

use ironwake_connection::link::LinkError;
use ironwake_connection::session::Target;
use ironwake_shared::protocol::ClientMessage;
use ironwake_shared::protocol::archive::Query;
use ironwake_shared::round::Activity;
use ironwake_shared::{Dice, Text};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use self::arena::ArenaResult;
use self::claim::ClaimOffer;
pub(crate) use self::leaving::{quit_warning, suspend_warning, switch_warning};
pub(crate) use self::state::{Page, ServerState};
use super::action::{Action, DialogKind};
use super::archive::ArchiveFetcher;
use super::env::Env;
use super::modals::{Modal, MyGamesModal};
use super::output::{LINK_DOWN, Output};
use super::pages::chat::{self, ChatPanel};
use super::pages::lobby::{self, LobbyPage};
use super::pages::match_page::{self, MatchPage};
use super::pages::room::RoomPage;
use super::pages::top_line;
use super::too_small;
use crate::app::pages::room::empty_seats;
use crate::connect::ConnectRequest;
use crate::event::Effect;
use crate::games::Entry;
use crate::input::{Input, Key};
use crate::ui::{Hint, seascape};

/// The way out of a match that is over.
const LEAVE: Key = Key::Char('q');

/// What a link event means for the connection as a whole.
pub(crate) enum Progress {
    /// The player has reached a new page.
    Arrived,
    /// The server has refused the session's target, and the player is on no page.
    TargetRefused {
        reason: Text,
        was_in_match: bool,
    },
    Closed(LinkError),
    /// The server sent something that this client cannot show.
    Failed(String),
}

pub(crate) struct ServerScreen {
    state: ServerState,
    lobby: LobbyPage,
    room: RoomPage,
    match_page: Option<MatchPage>,
    chat: ChatPanel,
    archive: ArchiveFetcher,
    claim: ClaimOffer,
    arena_result: ArenaResult,
    /// Whether a host has been told what a slow match needs.
    is_warned: bool,
    /// Whether it is that of the second player at this keyboard.
    pub(super) is_second: bool,
    dice: Dice,
}

impl ServerScreen {
    pub(crate) fn new(request: ConnectRequest, games: &'static [Entry], dice: Dice) -> Self {
        let state = ServerState::new(request, games);
        let (lobby, room, match_page, chat, archive, claim, arena_result) = Default::default();
        Self {
            state,
            lobby,
            room,
            match_page,
            chat,
            archive,
            claim,
            arena_result,
            is_warned: false,
            is_second: false,
            dice,
        }
    }

    pub(crate) fn state(&self) -> &ServerState {
        &self.state
    }

    /// Whether keys go to the chat panel.
    pub(crate) fn is_typing(&self) -> bool {
        self.chat.is_typing() && self.state.can_chat()
    }

    /// The title of the game, if it is the player's move.
    pub(crate) fn awaited_in(&self) -> Option<&'static str> {
        let state = self.state.session.match_state().filter(|state| state.outcome.is_none())?;
        // Rounds that advance by themselves call the player once, as the match begins.
        let must_act = match self.auto_advances() {
            true => self.state.is_playing() && state.status().round == 1,
            false => state.activity() == Activity::Planning,
        };
        self.state.room_game().filter(|_| must_act).map(|game| game.info.title)
    }

    pub(super) fn is_animating(&self) -> bool {
        self.match_page.as_ref().is_some_and(MatchPage::is_animating)
    }

    fn auto_advances(&self) -> bool {
        self.match_page.as_ref().is_some_and(MatchPage::auto_advances)
    }

    pub(crate) fn advance_time(&mut self, time: Duration) {
        self.match_page.iter_mut().for_each(|page| page.advance_time(time));
    }

    /// Does whatever has become due. Call it after each event.
    pub(crate) fn poll(&mut self, env: &mut Env, out: &mut Output) {
        self.claim.update(self.state.session.claim(), self.chat.is_typing(), env.now, out);
        let is_visible =
            out.modals.is_empty() && !env.is_too_small() && self.state.missing_width(env).is_none();
        let session = &mut self.state.session;
        if let Some(page) = &mut self.match_page
            && let Some(model) = match_page::Model::of(session, &env.theme)
            && let Some(due) = page.due_orders(&model, is_visible, env.now)
        {
            session.submit(due.orders, due.ready);
        }
        session.handle_timeout(env.now);
    }

    pub(crate) fn deadline(&self, env: &Env) -> Option<Instant> {
        let session = &self.state.session;
        let search = session.search().and_then(|search| search.next_change(env.now));
        let page = self.match_on_show(env).and_then(|(page, model)| page.deadline(&model, env.now));
        [search, page, session.deadline()].into_iter().flatten().min()
    }

    fn match_on_show<'a>(&'a self, env: &'a Env) -> Option<(&'a MatchPage, match_page::Model<'a>)> {
        self.match_page.as_ref().zip(match_page::Model::of(&self.state.session, &env.theme))
    }

    pub(crate) fn send_outgoing(&mut self, out: &mut Output) {
        while let Some(message) = self.state.session.poll_send() {
            out.emit(if self.is_second {
                Effect::SendSecond(message)
            } else {
                Effect::Send(message)
            });
        }
    }

    /// Sends everything, even a draft that is held back, as the connection is about to close.
    pub(crate) fn flush(&mut self, out: &mut Output) {
        self.state.session.flush_draft();
        self.send_outgoing(out);
    }

    pub(crate) fn prepare_to_quit(&mut self, out: &mut Output) {
        self.flush(out);
        arena::forget_bookmark(&self.state.session, out);
    }

    pub(crate) fn leave_room(&mut self, out: &mut Output) {
        arena::forget_bookmark(&self.state.session, out);
        self.set_target(Target::Lobby);
    }

    /// Leaves a waiting room for good, even if it is slow.
    pub(crate) fn give_up_seat(&mut self, out: &mut Output) {
        let code = self.state.session.room().map(|room| room.code);
        self.leave_room(out);
        code.into_iter().for_each(|code| self.request(ClientMessage::GiveUpSeat(code), out));
    }

    pub(crate) fn set_target(&mut self, target: Target) {
        self.state.session.set_target(target);
    }

    /// Carries out `action`, if it is one that needs a server.
    pub(crate) fn act(&mut self, action: Action, env: &mut Env, out: &mut Output) {
        let session = &mut self.state.session;
        match action {
            Action::Dialog(kind) => {
                let can_repeat_map =
                    self.match_on_show(env).is_some_and(|(it, model)| it.can_repeat_map(&model));
                out.modals.extend(dialogs::build(kind, &self.state, can_repeat_map, env));
            }
            Action::ToggleQueue(game) => {
                let is_queued = session.queued().is_some_and(|queued| **queued == *game);
                session.set_target(if is_queued {
                    Target::Lobby
                } else {
                    Target::Queue(game.into())
                });
            }
            Action::Request(message) => self.request(message, out),
            Action::FillSeats(level) => {
                for seat in session.room().map(empty_seats).unwrap_or_default() {
                    self.request(ClientMessage::SeatComputer { seat, level: Some(level) }, out);
                }
            }
            Action::Restart(map) => {
                if let Some((page, model)) = self.match_on_show(env) {
                    self.request(ClientMessage::Restart(page.restart(map, &model)), out);
                }
            }
            Action::Submit { orders, ready } => {
                let is_taken = match orders {
                    Some(draft) if !ready => session.submit_draft(draft, env.now),
                    orders => session.submit(orders, ready),
                };
                if !is_taken {
                    out.refuse("You cannot give orders just now.");
                }
            }
            Action::Social(it) => social::handle_action(it, &mut self.chat, session, env, out),
            Action::ReviewLastMatch(kind) => {
                self.archive.review_last_match(kind, session, env, out)
            }
            _ => {}
        }
    }

    pub(super) fn request(&mut self, message: ClientMessage, out: &mut Output) {
        if !self.state.session.request(message) {
            out.refuse(LINK_DOWN);
        }
    }

    pub(crate) fn query_archive(&mut self, query: Query, out: &mut Output) {
        self.archive.query(query, Some(&mut self.state.session), out);
    }

    pub(crate) fn aims_first(&self, at: Position, env: &Env) -> bool {
        !self.is_typing()
            && self.match_on_show(env).is_some_and(|(page, model)| page.aims_first(&model, at))
    }

    pub(crate) fn take_news(&mut self) -> Vec<String> {
        self.match_page.as_mut().map(MatchPage::take_news).unwrap_or_default()
    }

    pub(crate) fn handle(&mut self, input: &Input, env: &Env) -> Option<Action> {
        let (session, key) = (&self.state.session, input.shortcut());
        if self.state.missing_width(env).is_some() {
            return (key == Some(Key::Esc)).then_some(Action::Dialog(DialogKind::MatchMenu));
        }
        if self.state.can_chat() && self.chat.wants(input) {
            return self.chat.handle(input);
        }
        if let (Some(Key::Enter), Some(join)) = (key, arena::join_action(session)) {
            return Some(join);
        }
        match (self.state.page(), key) {
            (Page::Lobby, Some(Key::Esc)) if session.queued().is_some() => {
                Some(Action::GoTo(Target::Lobby))
            }
            (Page::Loading | Page::Lobby, Some(Key::Esc)) => Some(Action::Cancel),
            (Page::Loading, _) => None,
            (_, Some(MyGamesModal::NEXT)) if session.is_slow() => Some(Action::NextGame),
            (Page::Lobby, _) => self.lobby.handle(&lobby::Model::of(session, env)?, input),
            (Page::Room(_), Some(Key::Esc)) if session.is_watching() => Some(Action::LeaveRoom),
            (Page::Room(_), Some(Key::Esc)) => Some(Action::Dialog(DialogKind::Leave)),
            (Page::Room(_), _) if session.is_in_arena() => None,
            (Page::Room(_), _) => self.room.handle(&self.state.room_model(env)?, input),
            (Page::Match { is_over: true, .. }, Some(LEAVE)) if self.state.is_hosting() => {
                Some(Action::Dialog(DialogKind::Leave))
            }
            (Page::Match { is_over: true, .. }, Some(LEAVE)) => Some(Action::LeaveRoom),
            (Page::Match { .. }, _) => {
                let model = match_page::Model::of(session, &env.theme)?;
                self.match_page.as_mut()?.handle(&model, input)
            }
        }
    }

    /// The keys that work now, and what Esc does.
    pub(crate) fn hints(&self, env: &Env) -> (Vec<Hint>, Option<&'static str>) {
        /// A narrow window drops hints from the end, and this one should not be the first to go.
        const CHAT_RANK: usize = 3;
        let session = &self.state.session;
        let (hints, esc) = match self.state.page() {
            _ if self.state.missing_width(env).is_some() => return (Vec::new(), Some("menu")),
            _ if self.is_typing() => return (ChatPanel::hints(&env.theme), Some("back")),
            Page::Loading => (None, "cancel"),
            Page::Lobby => (
                lobby::Model::of(session, env).map(|model| LobbyPage::hints(&model)),
                session.queued().map_or("main menu", |_| "stop looking"),
            ),
            Page::Room(_) if session.is_in_arena() => (None, "leave"),
            Page::Room(_) => (self.state.room_model(env).map(|it| RoomPage::hints(&it)), "leave"),
            Page::Match { .. } => {
                (self.match_on_show(env).map(|(it, model)| it.hints(&model)), "menu")
            }
        };
        let mut hints = hints.unwrap_or_default();
        if self.state.is_match_over() {
            hints.push(Hint::new(LEAVE, if self.state.is_remote() { "lobby" } else { "leave" }));
        }
        let is_idle = session.match_state().is_none_or(|it| it.activity() != Activity::Planning);
        if session.is_slow() && is_idle {
            hints.insert(0, Hint::new(MyGamesModal::NEXT, "next game"));
        }
        if arena::join_action(session).is_some() {
            hints.insert(0, Hint::new(Key::Enter, "join in"));
        }
        if self.state.can_chat() && !hints.contains(&ChatPanel::open_hint()) {
            hints.insert(hints.len().min(CHAT_RANK), ChatPanel::open_hint());
        }
        (hints, Some(esc))
    }

    /// Draws the top line and the page, of which only a match shows while it `is_covered`.
    pub(crate) fn draw(
        &mut self,
        is_covered: bool,
        env: &Env,
        [top, body]: [Rect; 2],
        buf: &mut Buffer,
    ) -> Option<Position> {
        let (ServerState { choice, session, .. }, theme) = (&self.state, &env.theme);
        let is_typing = self.chat.is_typing();
        if let Some((page, model)) =
            self.match_page.as_mut().zip(match_page::Model::of(session, theme))
        {
            let link = top_line::link(choice, session, theme);
            top_line::draw(page.top_line(&model, link, top.width, env.now), top, buf);
            if let Some(width) = self.state.missing_width(env) {
                too_small::draw(width, env, body, buf);
                return None;
            }
            let log = page.draw(&model, body, buf);
            return self.chat.draw(session, env, is_typing.then(|| chat::over_log(log, body)), buf);
        }
        top_line::draw(top_line::outside_match(choice, session, theme), top, buf);
        seascape::draw_sea(theme, body, buf);
        let chat_area = match (lobby::Model::of(session, env), self.state.room_model(env)) {
            _ if is_covered => None,
            (Some(model), _) => Some(self.lobby.draw(&model, !is_typing, body, buf)),
            (_, Some(model)) if self.state.page() != Page::Loading => {
                let is_wanted = is_typing || chat::visible_lines(session, env).next().is_some();
                let (card, chat_area) =
                    chat::beside_card(body, model.wanted_height(body), is_wanted);
                if session.is_in_arena() {
                    arena::empty().draw(theme, card, buf);
                } else {
                    self.room.draw(&model, card, buf);
                }
                chat_area.filter(|_| self.state.can_chat())
            }
            _ => {
                dialogs::loading(&self.state).draw(theme, body, buf);
                None
            }
        };
        self.chat.draw(session, env, chat_area, buf)
    }
}
