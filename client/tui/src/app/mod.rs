//! The game as a state machine, with no I/O or clock of its own.
//!
//! Give every [`Event`] to [`App::update`] and execute the effects that it returns. Then show what
//! [`App::draw`] makes, and send [`Event::Tick`] at [`App::deadline`].
//!
//! [`App`] only routes. Input goes to the top modal or else to the screen, which may answer with an
//! [`Action`]. Actions and other events go to the part that owns the state concerned, which reads
//! the shared [`Env`] and writes what should be shown or done to the [`Output`].

mod action;
mod alerts;
mod archive;
mod connect_flow;
mod env;
mod gateway_mode;
mod hot_seat;
mod lessons;
mod modals;
mod output;
mod pages;
mod preferences;
mod screen;
mod server;
mod settings_form;
mod status_line;
#[cfg(test)]
mod tests;
mod too_small;

use std::time::{Duration, Instant};

use ironwake_connection::link::Answer;
use ironwake_connection::session::SessionEvent;
use ironwake_shared::game::Level;
use ironwake_shared::protocol::DeviceRequest;
use ironwake_shared::protocol::archive::Query;
use ironwake_shared::{Dice, Text};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Position, Rect, Size};

use self::action::{Action, ModalKind};
use self::archive::ArchiveFetcher;
use self::connect_flow::ConnectFlow;
use self::env::{Env, MIN_SIZE};
use self::modals::{
    CopyModal, DevicesModal, Dialog, Help, History, Leaderboard, MyGamesModal, Prompt, Purpose,
    QrModal, Setup,
};
use self::output::Output;
use self::preferences::PreferenceState;
use self::server::{Page, ServerScreen, ServerState};
use crate::event::{Effect, Event, Frame, TerminalCommand};
use crate::games::Entry;
use crate::gateway::NOT_ENCRYPTED;
use crate::input::{Input, Key};
use crate::my_games::MyGames;
use crate::profile::ProfileSummary;
use crate::ui::{Hint, Theme, Tone};

pub(crate) struct App {
    env: Env,
    out: Output,
    flow: ConnectFlow,
    preferences: PreferenceState,
    /// Reads the profile's own replays. A server's screen has a fetcher for that server's.
    local_archive: ArchiveFetcher,
    /// Whether the player's seats are followed. It is `None` until the app has been started.
    is_following: Option<bool>,
}

impl App {
    /// An app at the title menu, which draws nothing until it is told its size.
    pub(crate) fn new(
        games: &'static [Entry],
        theme: Theme,
        profile: ProfileSummary,
        dice: Dice,
        now: Instant,
    ) -> Self {
        let (preferences, reach, my_games) = Default::default();
        Self {
            env: Env { games, theme, profile, preferences, reach, my_games, size: Size::ZERO, now },
            out: Output::new(now),
            flow: ConnectFlow::new(dice),
            preferences: PreferenceState::new(theme),
            local_archive: ArchiveFetcher::default(),
            is_following: None,
        }
    }

    /// Takes in what happened at `now`, and returns what should be done about it, in order.
    pub(crate) fn update(&mut self, event: Event, now: Instant) -> Vec<Effect> {
        let is_press = matches!(event, Event::Tap(_))
            || matches!(&event, Event::Input(input) if input.is_press());
        // A key or a click skips any animation.
        let elapsed =
            if is_press { Duration::MAX } else { now.saturating_duration_since(self.env.now) };
        self.env.now = now;
        self.with_server(|server, _, _| server.advance_time(elapsed));
        self.out.tick(&self.env, is_press);

        self.handle_event(event);
        if self.flow.screen_mut().is_quit_due(now) {
            self.act(Action::Quit);
        }

        self.with_server(ServerScreen::poll);
        self.flow.poll_hot_seat(&self.env, &mut self.out);
        self.follow_seats();
        let server = self.flow.server();
        // Arriving on a page clears the status line, so the warning waits until then.
        if server.is_none_or(|server| server.state().page() != Page::Loading) {
            self.preferences.report_load_error(&mut self.out);
        }
        self.out.set_turn(server.and_then(ServerScreen::awaited_in));
        self.with_server(|server, _, out| server.send_outgoing(out));
        self.out.take_effects(&self.env)
    }

    /// When the picture will next change by itself.
    pub(crate) fn deadline(&self) -> Option<Instant> {
        self.flow.screen().deadline(&self.env).into_iter().chain(self.out.deadline()).min()
    }

    /// Follows the player's seats wherever the next match that waits can be shown or asked for.
    fn follow_seats(&mut self) {
        let Some(is_following) = &mut self.is_following else { return };
        let is_wanted = match self.flow.server().map(ServerScreen::state) {
            _ if self.out.modals.top().is_some_and(|it| it.lists_games()) => true,
            None => self.env.profile.gateway.is_none(),
            Some(state) if state.page() == Page::Loading => *is_following && state.is_up(),
            Some(state) => {
                state.session.is_slow()
                    || state.session.seated().iter().any(|it| it.settings.is_slow())
                        && state.page() == Page::Lobby
            }
        };
        if std::mem::replace(is_following, is_wanted) != is_wanted {
            self.env.my_games = MyGames::default();
            self.out.emit(Effect::Follow(is_wanted));
        }
    }

    fn handle_event(&mut self, event: Event) {
        let Self { env, out, flow, preferences, local_archive, is_following } = self;
        match event {
            Event::Start(startup) => {
                *is_following = Some(false);
                flow.start(startup, env, out);
            }
            Event::Input(input) => {
                let input = out.status.handle(input);
                self.route_input(&input).into_iter().for_each(|action| self.act(action));
            }
            Event::Tap(at) => {
                let server = flow.server().filter(|_| out.modals.is_empty());
                let aims = server.is_some_and(|server| server.aims_first(at, env));
                self.handle_event(Event::Input(if aims {
                    Input::Hover(at)
                } else {
                    Input::Click(at)
                }));
            }
            Event::Resize(size) => env.size = size,
            Event::WideGlyphs => preferences.keep_to_ascii(env),
            Event::Tick => {}
            Event::Link(event) => flow.handle_link_event(false, event, env, out),
            Event::SecondLink(event) => flow.handle_link_event(true, event, env, out),
            Event::Seats(report) => env.my_games.update(report, env.now),
            Event::Reach(status) => env.reach = Some(status),
            Event::Nearby(hosts) => {
                out.modals.top_mut().into_iter().for_each(|it| it.handle_nearby(&hosts, env));
            }
            Event::Profile(profile) => env.profile = profile,
            Event::Preferences(loaded) => preferences.load(loaded, env),
            Event::PreferencesNotSaved(reason) => preferences.handle_save_error(&reason, out),
            Event::ReplayAnswer(answer) => {
                out.modals.handle_session_event(&SessionEvent::Archive(answer.clone()));
                local_archive.handle_answer(answer, None, env, out);
            }
            Event::ReplayExported(Ok(path)) => {
                out.status.show(Tone::Good, &Text::from(format!("Saved as {}", path.display())));
            }
            Event::ReplayExported(Err(reason)) => out.refuse(&Text::from(reason)),
            Event::GuestResumed(profile, loaded) => {
                env.profile = profile;
                flow.resume_guest(env, out);
                preferences.load(loaded, env);
            }
            Event::ResumeRefused(reason) => out.refuse(&reason),
            Event::ConnectFailed(reason) => flow.fail(&reason, out),
            Event::NotSaved(reason) => {
                out.status.show(Tone::Bad, &Text::from(format!("Not saved. {reason}")));
            }
        }
    }

    fn route_input(&mut self, input: &Input) -> Option<Action> {
        let (allows_help, is_too_small) = (self.allows_help(), self.env.is_too_small());
        let modals = &mut self.out.modals;
        let is_hidden = modals.top().is_some_and(|it| it.min_width() > self.env.size.width);
        Some(match input {
            // A gateway's player has no shell to return to.
            Input::Key(Key::Ctrl('z')) if self.env.profile.gateway.is_some() => return None,
            Input::Key(Key::Ctrl('z')) => {
                modals.choose(Action::SuspendNow).unwrap_or(Action::Suspend)
            }
            Input::Key(Key::Ctrl('l')) => Action::Repaint,
            Input::Key(Key::Ctrl('c')) if is_too_small => Action::QuitNow,
            Input::Key(Key::Ctrl('c')) => modals.choose(Action::QuitNow).unwrap_or(Action::Quit),
            // Nobody means an order that they cannot see.
            _ if is_too_small => return None,
            _ if is_hidden && *input != Input::Key(Key::Esc) => return None,
            Input::Key(Key::Char('?')) if allows_help => Action::Open(ModalKind::Help),
            _ if modals.is_empty() => self.flow.screen_mut().handle(input, &self.env)?,
            _ => modals.handle(input)?,
        })
    }

    fn act(&mut self, action: Action) {
        let Self { env, out, flow, preferences, .. } = self;
        match action {
            Action::Open(kind) => self.open(kind),
            Action::Close => flow.close_modal(out),
            Action::Refuse(reason) => out.refuse(&reason),

            Action::Connect(request) => flow.confirm_and_connect(request, env, out),
            Action::ConnectReplacing(request) => flow.connect_from_form(request, env, out),
            Action::Switch(to) => {
                self.confirm(|it, _| server::switch_warning(it, &to), Action::SwitchNow(to.clone()))
            }
            Action::SwitchNow(to) => flow.switch(to, env, out),
            Action::NextGame => self.go_to_next_game(),
            Action::MoveRoom(server) => flow.move_room(server, env, out),
            Action::PlayElse => self.play_something_else(),
            Action::ForgetBookmark(code) => out.emit(Effect::ForgetBookmark(code)),
            Action::GoTo(target) => flow.go_to(target, env, out),
            Action::Rename(name) if flow.server().is_none() => {
                out.modals.pop();
                out.emit(Effect::Rename(name));
            }
            Action::Rename(name) => flow.retry(Answer::Name(name), out),
            Action::SubmitPassword(password) => flow.retry(Answer::Password(password), out),
            Action::TrustKey(pin) => flow.retry(Answer::Trust(pin), out),
            Action::Link(code) => flow.link(code, env, out),
            Action::Guest(reply) => flow.handle_guest_reply(reply, env, out),
            Action::Cancel => flow.cancel(out),
            Action::LeaveRoom => flow.leave_room(out),
            Action::GiveUpSeat => {
                self.with_server(|it, _, out| it.give_up_seat(out));
                self.act(Action::LeaveRoom);
            }
            Action::LeaveServer => flow.leave_server(out),

            Action::Dialog(_)
            | Action::ToggleQueue(_)
            | Action::Request(_)
            | Action::FillSeats(_)
            | Action::Restart(_)
            | Action::Submit { .. }
            | Action::Social(_)
            | Action::ReviewLastMatch(_) => {
                self.with_server(|it, env, out| it.act(action, env, out))
            }
            Action::QueryArchive(query) => self.query_archive(query),
            Action::Review(kind, replay) => archive::review(kind, replay, env, out),
            Action::Export(replay) => out.emit(Effect::ExportReplay(replay)),

            Action::SetPreferences(changed) => preferences.change(changed, env, out),
            Action::Copy(text) => {
                out.modals.open(CopyModal::new(&text, env.browser().is_some()));
                out.emit(TerminalCommand::Copy(text));
            }
            Action::ShowQrCode(link) => out.modals.extend(QrModal::new(link)),
            Action::OpenToInternet(internet) => out.emit(Effect::OpenToInternet(internet)),
            Action::CloseToInternet => out.emit(Effect::CloseToInternet),
            Action::Repaint => out.emit(TerminalCommand::Repaint),
            Action::Quit => self.confirm(server::quit_warning, Action::QuitNow),
            Action::QuitNow => {
                self.with_server(|it, _, out| it.prepare_to_quit(out));
                self.out.emit(TerminalCommand::Quit);
            }
            Action::Suspend => {
                self.confirm(|it, _| server::suspend_warning(it), Action::SuspendNow)
            }
            Action::SuspendNow => out.emit(TerminalCommand::Suspend),
        }
    }

    fn open(&mut self, kind: ModalKind) {
        let (env @ Env { games, profile, .. }, modals) = (&self.env, &mut self.out.modals);
        let (server, is_gateway) = (self.flow.server(), profile.gateway.is_some());
        match kind {
            ModalKind::Play => modals.extend(Setup::new(Purpose::Computer(Level::default()), env)),
            ModalKind::Host => modals.extend(Setup::new(Purpose::Host, env)),
            ModalKind::HotSeat => modals.extend(Setup::new(Purpose::HotSeat, env)),
            ModalKind::NewRoom => modals.extend(Setup::new(Purpose::Room { public: true }, env)),
            ModalKind::Join(typed) if is_gateway => modals.open(Prompt::join_here(&typed)),
            ModalKind::Join(typed) => modals.open(Prompt::join(&typed, env)),
            ModalKind::MyGames => modals.open(MyGamesModal::default()),
            ModalKind::OtherServer => modals.open(Prompt::other_server()),
            ModalKind::LinkCode | ModalKind::Devices
                if env.browser().is_some_and(|it| it.is_exposed) =>
            {
                modals.open(
                    Dialog::new("Your devices", NOT_ENCRYPTED).choice("Go on", Action::Close),
                );
            }
            ModalKind::LinkCode => modals.open(Prompt::link_code(
                "Type the code that Add a device shows on your other device.",
            )),
            ModalKind::Devices => {
                modals.open(DevicesModal::default());
                self.act(DevicesModal::request(DeviceRequest::List));
            }
            ModalKind::JoinCode => modals.open(Prompt::code()),
            ModalKind::WatchCode => modals.open(Prompt::watch()),
            ModalKind::Name => modals.open(Prompt::name(Prompt::ASK_NAME, &profile.name)),
            ModalKind::Preferences => modals.open(self.preferences.modal(&self.env)),
            ModalKind::Lessons => modals.extend(lessons::list(&self.env)),
            ModalKind::ResumeCommand => modals.extend(gateway_mode::resume_dialog(profile)),
            ModalKind::Help => {
                let playing = server.and_then(|it| it.state().room_game()).map(|it| it.info.id);
                modals.open(Help::new(games, playing, profile.gateway.as_ref()));
            }
            ModalKind::History => {
                modals.open(History::new(server.is_some(), games));
                self.query_archive(Query::History { before: None });
            }
            ModalKind::Leaderboard => {
                let arena = server.and_then(|it| it.state().session.welcome()?.arena.clone());
                let board = Leaderboard::new(games, arena.map(|arena| arena.game));
                let first_page = board.request_first_page(profile.last_game.as_ref());
                modals.open(board);
                first_page.into_iter().for_each(|request| self.act(request));
            }
        }
    }

    fn go_to_next_game(&mut self) {
        let here = self.flow.server().and_then(|it| it.state().session.room()).map(|it| it.code);
        let lines = self.env.game_lines();
        match lines.iter().find(|line| line.is_due() && Some(line.room.code) != here) {
            Some(next) => self.act(Action::Switch(next.request())),
            None => self.out.status.show(Tone::Good, "No other match waits for you."),
        }
    }

    /// Where there is nobody to stay together with, that is an ordinary new match.
    fn play_something_else(&mut self) {
        let Some(state) = self.flow.server().map(ServerScreen::state) else { return };
        let kind = match state.session.room() {
            _ if state.is_hot_seat() => ModalKind::HotSeat,
            Some(room) if state.is_hosting() || (state.is_remote() && !state.is_solo()) => {
                return self.out.modals.extend(Setup::next_in(room, &self.env));
            }
            _ => ModalKind::Play,
        };
        self.act(Action::LeaveServer);
        self.open(kind);
    }

    /// Asks the server, or the profile if the player is on none.
    fn query_archive(&mut self, query: Query) {
        match self.flow.server_mut() {
            Some(server) => server.query_archive(query, &mut self.out),
            None => self.local_archive.query(query, None, &mut self.out),
        }
    }

    /// Does `action` at once, unless there is a `warning` to show first.
    fn confirm(&mut self, warning: impl Fn(&ServerState, &Env) -> Option<Dialog>, action: Action) {
        match self.flow.server().and_then(|server| warning(server.state(), &self.env)) {
            Some(dialog) => self.out.modals.open(dialog),
            None => self.act(action),
        }
    }

    fn with_server(&mut self, f: impl FnOnce(&mut ServerScreen, &mut Env, &mut Output)) {
        if let Some(server) = self.flow.server_mut() {
            f(server, &mut self.env, &mut self.out);
        }
    }

    /// Whether `?` opens the help, rather than being typed or ignored.
    fn allows_help(&self) -> bool {
        let is_typing = self.flow.server().is_some_and(ServerScreen::is_typing);
        self.out.modals.top().map_or(!is_typing, |modal| modal.allows_help())
    }

    /// The picture as of the latest event. Clicks refer to the latest picture.
    pub(crate) fn draw(&mut self) -> Frame {
        let (area, theme) = (Rect::from(self.env.size), self.env.theme);
        let mut frame =
            Frame { cells: Buffer::empty(area), is_ascii: theme.ascii, ..Frame::default() };
        if self.env.is_too_small() {
            too_small::draw(MIN_SIZE.width, &self.env, area, &mut frame.cells);
            return frame;
        }
        frame.cursor = self.draw_screen(area, &mut frame.cells);
        let (mut hints, outage) =
            (self.hints(), self.flow.server().and_then(|it| it.state().outage()));
        if self.env.has_touch() {
            frame.buttons = std::mem::take(&mut hints).iter().flat_map(Hint::buttons).collect();
        }
        if let Some(server) = self.flow.server_mut() {
            frame.news = server.take_news();
            let room = server.state().session.room().map(|room| room.code);
            frame.room = (server.state().page() != Page::Loading).then_some(room);
        }
        frame.news.extend(self.out.status.take_news());
        self.out.status.draw(&hints, outage, &theme, area, &mut frame.cells);
        theme.fill_paper(&mut frame.cells);
        frame
    }

    /// Draws all but the status line, and returns the cursor if there is somewhere to type.
    fn draw_screen(&mut self, area: Rect, buf: &mut Buffer) -> Option<Position> {
        let line = Constraint::Length(1);
        let [top, body, _] = Layout::vertical([line, Constraint::Fill(1), line]).areas(area);
        let (env, screen) = (&self.env, self.flow.screen_mut());
        match self.out.modals.top_mut() {
            Some(modal) if modal.min_width() > area.width => {
                too_small::draw(modal.min_width(), env, body, buf);
                None
            }
            Some(modal) if modal.fills_window() => modal.draw(&env.theme, top.union(body), buf),
            Some(modal) => {
                screen.draw(true, env, [top, body], buf);
                modal.draw(&env.theme, body, buf)
            }
            None => screen.draw(false, env, [top, body], buf),
        }
    }

    fn hints(&self) -> Vec<Hint> {
        let (mut hints, esc) = match self.out.modals.top() {
            Some(modal) => (modal.hints(&self.env.theme), Some("back")),
            None => self.flow.screen().hints(&self.env),
        };
        let help = self.allows_help().then(|| Hint::new(Key::Char('?'), "help"));
        for global in help.into_iter().chain(esc.map(|esc| Hint::new(Key::Esc, esc))) {
            if hints.iter().all(|hint| hint.press != global.press) {
                hints.push(global);
            }
        }
        hints
    }
}
