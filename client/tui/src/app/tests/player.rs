//! A player at an app, with the test standing in for the server.

use std::marker::PhantomData;
use std::mem;
use std::time::{Duration, Instant};

use ironwake_connection::link::{LinkError, LinkEvent, ServerInfo, SshEndpoint};
use ironwake_shared::game::{Game, Level, Opening, Settings};
use ironwake_shared::games::battleship::Battleship;
use ironwake_shared::games::mothership::Mothership;
use ironwake_shared::protocol::{
    ClientMessage, Code, Doing, Fingerprint, GameCount, Goodbye, GoodbyeKind, Lobby, Occupant,
    Person, Phase, Rating, Room, RoomSummary, Score, ServerMessage, Welcome,
};
use ironwake_shared::round::{
    self, Activity, MatchMessage, Moment, Presence, Record, Runner, Snapshot, Submission,
};
use ironwake_shared::{Dice, Seat, Viewer, games};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use ratatui::widgets::Widget;

use crate::app::{App, Effect, Event, ProfileSummary, TerminalCommand};
use crate::connect::{ConnectRequest, Startup};
use crate::games::{Entry, Event as GameEvent, GameScreen, Orders, Reaction, Scene};
use crate::input::{Input, Key};
use crate::profile::{BestScores, Mutes};
use crate::ui::text::columns;
use crate::ui::{Depth, Hint, Log, LogLine, Theme};

pub(super) const NEWCOMER: Rating = Rating { points: 1500, provisional: true };
pub(super) const MONO: Theme = Theme::new(Depth::Mono, false);
pub(super) const SECOND: Duration = Duration::from_secs(1);
pub(super) const INVITE: &str = "192.168.1.20/K7Q2MX";

/// The real games behind blank screens, so that pictures of the app do not depend on a game's art.
pub(super) static BLANK: &[Entry] =
    &[Entry::of::<Blank<Battleship>>(), Entry::of::<Blank<Mothership>>()];

/// The same, as if its rounds advanced by themselves.
pub(super) static AUTO_ADVANCING: &[Entry] = &[Entry::of::<Blank<Mothership, true>>()];
pub(super) const INTERVAL: Duration = SECOND;

/// A screen that shows how many times Right was pressed, as half-given orders.
struct Blank<G, const AUTO_ADVANCES: bool = false>(usize, PhantomData<fn() -> G>);

impl<G: Game, const AUTO_ADVANCES: bool> GameScreen for Blank<G, AUTO_ADVANCES> {
    type Game = G;

    const HELP: &[(&str, &str)] = &[("Aim", "Sink the other fleet.")];

    fn new(_: &Scene<G>, _: Option<Orders<Self>>, _: Dice) -> Self {
        Self(0, PhantomData)
    }

    fn round_interval(_: &Scene<G>) -> Option<Duration> {
        AUTO_ADVANCES.then_some(INTERVAL)
    }

    fn take_orders(&mut self, scene: &Scene<G>) -> Option<Orders<Self>> {
        let orders = || G::computer(Default::default(), Dice::new(0)).orders(scene.view);
        (mem::take(&mut self.0) > 0).then(orders)
    }

    fn restore_orders(&mut self, _: Orders<Self>) {
        self.0 += 1;
    }

    fn advance(&mut self, _: &Scene<G>, _: &[GameEvent<Self>], _: bool) {}

    fn log_lines(_: &Scene<G>, _: &[GameEvent<Self>]) -> Vec<LogLine> {
        Vec::new()
    }

    fn handle(&mut self, scene: &Scene<G>, input: &Input) -> Reaction<Orders<Self>> {
        match input {
            Input::Key(Key::Right) => self.0 += 1,
            Input::Key(Key::Left) => return Reaction::Refuse("That is off the board.".into()),
            Input::Key(Key::Enter) => {
                let orders = G::computer(Default::default(), Dice::new(0)).orders(scene.view);
                return Reaction::Submit { orders, ready: true };
            }
            _ => return Reaction::Ignored,
        }
        Reaction::Handled
    }

    fn draw(&mut self, scene: &Scene<G>, _: &Log, area: Rect, buf: &mut Buffer) {
        scene.theme.panel(&format!("{} steps", self.0)).render(area, buf);
    }

    fn hints(&self, _: &Scene<G>) -> Vec<Hint> {
        vec![Hint::new(Key::Enter, "give orders")]
    }

    fn stage(scene: &Scene<G>) -> String {
        format!("round {}", scene.status.round)
    }

    fn prompt(_: &Scene<G>) -> &'static str {
        "YOUR ORDERS"
    }

    fn explain(_: &Scene<G>) -> String {
        "The last ship went down.".into()
    }
}

/// The way to a screen.
pub(super) type Route = fn(&mut Player) -> &mut Player;

pub(super) struct Player {
    pub(super) app: App,
    now: Instant,
    effects: Vec<Effect>,
    /// Whether the app wants reports of its seats on every server.
    pub(super) is_following: bool,
}

impl Player {
    /// A newcomer at the title menu of an 80x24 terminal.
    pub(super) fn new() -> Self {
        Self::with(BLANK, MONO)
    }

    /// The same, with the games' own screens.
    pub(super) fn with_art() -> Self {
        Self::with(crate::games::ALL, MONO)
    }

    /// A newcomer at the end of `route`, whose effects have been taken.
    pub(super) fn at(route: Route) -> Self {
        let mut player = Self::new();
        route(&mut player).effects();
        player
    }

    pub(super) fn with(games: &'static [Entry], theme: Theme) -> Self {
        let now = Instant::now();
        let app = App::new(games, theme, profile(), Dice::new(0), now);
        let mut player = Self { app, now, effects: Vec::new(), is_following: false };
        player.resize(80, 24);
        player
    }

    pub(super) fn event(&mut self, event: Event) -> &mut Self {
        for effect in self.app.update(event, self.now) {
            match effect {
                Effect::Follow(is_wanted) => self.is_following = is_wanted,
                effect => self.effects.push(effect),
            }
        }
        self
    }

    pub(super) fn resize(&mut self, width: u16, height: u16) -> &mut Self {
        self.event(Event::Resize(Size::new(width, height)))
    }

    pub(super) fn press(&mut self, keys: &[Key]) -> &mut Self {
        keys.iter().fold(self, |player, &key| player.event(Event::Input(Input::Key(key))))
    }

    pub(super) fn paste(&mut self, text: &str) -> &mut Self {
        self.event(Event::Input(Input::Paste(text.into())))
    }

    /// Clicks the last place where `text` is on the screen.
    pub(super) fn click(&mut self, text: &str) -> &mut Self {
        let screen = self.screen();
        let place =
            |(line, y): (&str, _)| Some(Position::new(columns(&line[..line.find(text)?]), y));
        let places = screen.lines().zip(0..).filter_map(place);
        let at = places.last().unwrap_or_else(|| panic!("no \"{text}\" in\n{screen}"));
        self.event(Event::Input(Input::Click(at)))
    }

    pub(super) fn wait(&mut self, time: Duration) -> &mut Self {
        self.now += time;
        self.event(Event::Tick)
    }

    /// How long until the app wants to draw again by itself.
    pub(super) fn idle_for(&self) -> Option<Duration> {
        self.app.deadline().map(|deadline| deadline - self.now)
    }

    pub(super) fn start_with(&mut self, request: ConnectRequest) -> &mut Self {
        self.event(Event::Start(Startup::Connect(request)))
    }

    /// Runs `ironwake join`, and is welcomed.
    pub(super) fn join(&mut self, destination: &str) -> &mut Self {
        let request = ConnectRequest::join(destination.parse().unwrap());
        self.start_with(request).welcome(destination.split('/').next().unwrap())
    }

    pub(super) fn welcome(&mut self, address: &str) -> &mut Self {
        self.welcome_with(address, &[])
    }

    pub(super) fn welcome_with(&mut self, address: &str, notices: &[&str]) -> &mut Self {
        self.link(LinkEvent::Up(server_info(address, notices)))
    }

    /// Arrives at a server that answers ssh too.
    pub(super) fn welcome_with_ssh(&mut self, host: &str) -> &mut Self {
        let fingerprint = "SHA256:JuZo/slbPMZA5XnaBHOCpouN+5fBzq/ckXfy80TET2U".into();
        let ssh = Some(SshEndpoint { separate: None, shares_game_port: true, fingerprint });
        self.link(LinkEvent::Up(ServerInfo { ssh, ..server_info(host, &[]) }))
    }

    pub(super) fn link(&mut self, event: LinkEvent) -> &mut Self {
        self.event(Event::Link(event))
    }

    pub(super) fn lose_link(&mut self) -> &mut Self {
        let cause = LinkError::Silent;
        self.link(LinkEvent::Down { cause, attempt: 2, retry_in: Duration::ZERO })
    }

    pub(super) fn refuse_login(&mut self, kind: GoodbyeKind, reason: &str) -> &mut Self {
        self.link(LinkEvent::Closed(Goodbye { kind, reason: reason.into() }.into()))
    }

    pub(super) fn receive(&mut self, message: ServerMessage) -> &mut Self {
        self.link(LinkEvent::Message(message))
    }

    pub(super) fn refuse(&mut self, reason: &str) -> &mut Self {
        self.receive(ServerMessage::Refused(reason.into()))
    }

    /// Is put in `room` with its match just begun, as `change` leaves it.
    pub(super) fn begin(&mut self, room: &Room, change: impl FnOnce(&mut Snapshot)) -> &mut Self {
        let runner = TestMatch::new(room.clone()).runner;
        let mut snapshot = runner.snapshot(room.you.map_or(Viewer::Spectator, Viewer::Seat));
        change(&mut snapshot);
        self.enter(room, snapshot)
    }

    /// Is put in `room`, whose match stands as in `snapshot`.
    pub(super) fn enter(&mut self, room: &Room, snapshot: Snapshot) -> &mut Self {
        let phase = if snapshot.outcome.is_some() { Phase::Finished } else { Phase::Playing };
        self.receive(ServerMessage::Room(Room { phase, ..room.clone() }));
        self.receive(ServerMessage::Match(MatchMessage::Snapshot(snapshot)))
    }

    /// Receives what `runner` has for the first seat.
    pub(super) fn relay(&mut self, runner: &mut Runner) -> &mut Self {
        while let Some(effect) = runner.poll_effect() {
            if let round::Effect::Tell(Viewer::Seat(Seat(0)), news) = effect {
                self.receive(ServerMessage::Match(news));
            }
        }
        self
    }

    /// The status of the match on show.
    pub(super) fn status(&self) -> ironwake_shared::round::Status {
        self.app.flow.server().unwrap().state().session.match_state().unwrap().status().clone()
    }

    /// The effects since they were last taken.
    pub(super) fn effects(&mut self) -> Vec<Effect> {
        mem::take(&mut self.effects)
    }

    pub(super) fn sent(&mut self) -> Vec<ClientMessage> {
        let sent = |effect| if let Effect::Send(message) = effect { Some(message) } else { None };
        self.effects().into_iter().filter_map(sent).collect()
    }

    pub(super) fn commands(&mut self) -> Vec<TerminalCommand> {
        let command =
            |effect| if let Effect::Terminal(command) = effect { Some(command) } else { None };
        self.effects().into_iter().filter_map(command).collect()
    }

    /// The screen as text.
    pub(super) fn screen(&mut self) -> String {
        let cells = self.app.draw().cells;
        let line = |row: Rect| {
            let (mut line, mut x) = (String::new(), 0);
            while x < row.width {
                let symbol = cells[(x, row.y)].symbol();
                line.push_str(symbol);
                x += columns(symbol).max(1);
            }
            line.trim_end().to_owned()
        };
        cells.area.rows().map(line).collect::<Vec<_>>().join("\n")
    }

    #[track_caller]
    pub(super) fn sees(&mut self, text: &str) -> &mut Self {
        let screen = self.screen();
        assert!(screen.contains(text), "no \"{text}\" in\n{screen}");
        self
    }

    #[track_caller]
    pub(super) fn sees_no(&mut self, text: &str) -> &mut Self {
        let screen = self.screen();
        assert!(!screen.contains(text), "\"{text}\" is in\n{screen}");
        self
    }
}

/// A real match with no server around it.
pub(super) struct TestMatch {
    pub(super) runner: Runner,
    room: Room,
}

impl TestMatch {
    pub(super) fn new(room: Room) -> Self {
        let seats = vec![Presence::Here; room.seats.len()];
        Self { runner: new_match(&room.game, room.settings.clone(), &seats).1, room }
    }

    /// Has computers play every seat for `rounds`.
    pub(super) fn play(&mut self, rounds: u32) -> &mut Self {
        let seats = Vec::from_iter(Seat::all(self.room.seats.len()));
        (0..rounds).for_each(|_| self.play_for(&seats));
        self
    }

    /// Has a computer give this round's orders for those of `seats` that owe any.
    pub(super) fn play_for(&mut self, seats: &[Seat]) {
        let (game, round) = (games::find(&self.room.game).unwrap(), self.runner.round());
        for &seat in seats {
            if self.runner.round() == round && self.runner.activity(seat) == Activity::Planning {
                let mut computer = game.computer(Level::Easy, Dice::new(u64::from(round)));
                let orders = computer.orders(&self.runner.encoded(seat.into()).view).unwrap();
                let submission = Submission { round, orders: Some(orders), ready: true };
                self.runner.handle_orders(Moment::default(), seat, submission);
            }
        }
        // Only time ends a fixed tick.
        let mut all = Seat::all(self.room.seats.len());
        if self.runner.round() == round
            && all.all(|seat| self.runner.activity(seat) != Activity::Planning)
            && let Some(deadline) = self.runner.deadline()
        {
            self.runner.handle_timeout(deadline);
        }
    }

    /// Tells `player`, in the first seat, how things stand.
    pub(super) fn show<'a>(&self, player: &'a mut Player) -> &'a mut Player {
        player.enter(&self.room, self.runner.snapshot(Seat(0).into()))
    }
}

/// A match that has just begun, with the first seat to move.
pub(super) fn new_match(game: &str, settings: Settings, seats: &[Presence]) -> (Record, Runner) {
    let game = games::find(game).unwrap();
    let record = Record::new(game, settings, Opening { dice: Dice::new(1), first: Seat(0) });
    let runner = Runner::new(game, &record, seats, Moment::default()).unwrap();
    (record, runner)
}

pub(super) fn profile() -> ProfileSummary {
    ProfileSummary {
        name: "ada".parse().unwrap(),
        recent: Vec::new(),
        bookmarks: Vec::new(),
        mutes: Mutes::default(),
        bests: BestScores::default(),
        is_newcomer: false,
        last_game: None,
        gateway: None,
    }
}

pub(super) fn code() -> Code {
    "K7Q2MX".parse().unwrap()
}

/// A waiting room in which the player is the host. A blank name is an empty seat.
pub(super) fn room(game: &str, names: &[&str]) -> Room {
    let info = &games::find(game).unwrap().info;
    let mut settings = Settings::new(info);
    if names.len() != settings.players() {
        settings = settings.with(info, [("players", &*names.len().to_string())]).unwrap();
    }
    let occupant = |&name: &&str| match name {
        "" => Occupant::Empty,
        name => Occupant::Player { name: name.into(), here: true, rematch: false, bot: false },
    };
    Room {
        spectators: 0,
        proposals: Default::default(),
        rating_changes: Vec::new(),
        code: code(),
        game: game.into(),
        settings,
        public: false,
        seats: names.iter().map(occupant).collect(),
        you: Some(Seat(0)),
        host: Some(Seat(0)),
        phase: Phase::Waiting,
        matches: 1,
        score: Score::default(),
    }
}

pub(super) fn summary(code: &str, game: &str, names: &[&str], phase: Phase) -> RoomSummary {
    let Room { game, settings, seats, .. } = room(game, names);
    let players = seats.iter().filter_map(Occupant::name).cloned().collect();
    RoomSummary { code: code.parse().unwrap(), game, settings, players, phase, own: None }
}

pub(super) fn lobby(rooms: Vec<RoomSummary>) -> ServerMessage {
    let count = |game: &str, queued, playing| GameCount { game: game.into(), queued, playing };
    let games = vec![count("battleship", 1, 4), count("mothership", 0, 2)];
    let person = |name: &str, bot, doing| Person { name: name.into(), bot, doing };
    let people = vec![
        person("Zheng He", false, Doing::Idle),
        person("ada", false, Doing::Idle),
        person("drake", true, Doing::Playing("mothership".into())),
        person("grace", false, Doing::Seated("mothership".into())),
        person("yi", false, Doing::Queued("battleship".into())),
    ];
    ServerMessage::Lobby(Lobby { online: 17, people, games, rooms, live: Vec::new(), arena: None })
}

pub(super) fn server_info(address: &str, notices: &[&str]) -> ServerInfo {
    let notices = notices.iter().map(|&notice| notice.into()).collect();
    let welcome = Welcome { name: "ada".into(), notices, ..Welcome::default() };
    let (key, address) = (Fingerprint([0x5a; 32]), address.parse().ok());
    ServerInfo { welcome, key, address, ssh: None }
}
