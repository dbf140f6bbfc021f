//! A hub with its store and its clients' inboxes, and no tasks or sockets between them.

use std::collections::HashMap;

use ironwake_shared::protocol::{Goodbye, Lobby, Room, Secret, Welcome};
use ironwake_shared::round::Snapshot;
use ironwake_shared::{Dice, Text};
use tempfile::TempDir;

use super::*;
use crate::Config;
use crate::control::{Command, Reply};
use crate::hub::rooms::Rooms;
use crate::hub::{ConnId, Effect, Hub, Login, Now, Upcoming};
use crate::store::Store;

pub(super) type Client = ConnId;

pub(super) struct TestHub {
    pub(super) inner: Hub,
    pub(super) config: Config,
    pub(super) now: Now,
    /// The clients that reply to no probe. The others reply at once.
    pub(super) silent: Vec<Client>,
    pub(super) store: Store,
    inboxes: HashMap<Client, Vec<ServerMessage>>,
    _dir: TempDir,
}

/// The `Hello` of whoever has the secret that `name` stands for.
pub(super) fn hello(name: &str) -> Hello {
    let mut secret = [0; 32];
    secret.iter_mut().zip(name.bytes()).for_each(|(slot, byte)| *slot = byte);
    Hello { name_chosen: true, ..Hello::new(Secret(secret), name) }
}

/// The same, asking for another `name`.
pub(super) fn named(secret: &str, name: &str) -> Hello {
    Hello { name: name.into(), ..hello(secret) }
}

pub(super) fn with_password(name: &str, password: &str) -> Hello {
    Hello { password: Some(password.into()), ..hello(name) }
}

pub(super) fn settings(game: &str, choices: &[(&str, &str)]) -> Settings {
    Settings::chosen(&games::find(game).unwrap().info, choices.iter().copied()).unwrap()
}

pub(super) fn create(game: &str, choices: &[(&str, &str)], public: bool) -> ClientMessage {
    let settings = settings(game, choices);
    ClientMessage::CreateRoom { game: game.into(), settings, public, computers: None }
}

pub(super) fn challenge_to(name: &str, game: &str, choices: &[(&str, &str)]) -> ClientMessage {
    ClientMessage::Challenge {
        to: name.into(),
        game: game.into(),
        settings: settings(game, choices),
    }
}

pub(super) fn ready(round: u32, orders: Option<Payload>) -> ClientMessage {
    ClientMessage::Orders(Submission { round, orders, ready: true })
}

/// A new hub, in which Ada has opened a private room.
pub(super) fn hosted(game: &str, choices: &[(&str, &str)]) -> (TestHub, Client, Code) {
    let mut hub = TestHub::new();
    let (ada, code) = hub.host("ada", game, choices);
    (hub, ada, code)
}

/// A new hub, with Ada and Grace at the start of a match.
pub(super) fn duel(game: &str, choices: &[(&str, &str)]) -> (TestHub, Client, Client, Code) {
    let (mut hub, ada, code) = hosted(game, choices);
    let grace = hub.join("grace", code);
    (hub, ada, grace, code)
}

impl TestHub {
    pub(super) fn new() -> Self {
        Self::with(|_| {})
    }

    pub(super) fn with_arena(setting: &str) -> Self {
        Self::with(|config| config.arena = Some(setting.parse().unwrap()))
    }

    pub(super) fn with(configure: impl FnOnce(&mut Config)) -> Self {
        let dir = TempDir::new().unwrap();
        let mut config = Config::new(dir.path().into());
        configure(&mut config);
        let mut store = Store::open(dir.path(), b"key").unwrap();
        let now = Now::default();
        let inner = Hub::new(&config, Dice::new(1), store.load().unwrap(), now);
        Self { inner, config, now, store, silent: Vec::new(), inboxes: HashMap::new(), _dir: dir }
    }

    /// Loses everything but the store, as `kill -9` does, and comes back after `downtime`.
    pub(super) fn crash(&mut self, downtime: Duration) {
        self.now.unix += i64::try_from(downtime.as_secs()).unwrap();
        self.now.moment = Default::default();
        let dice = Dice::new(self.inboxes.len() as u64);
        self.inner = Hub::new(&self.config, dice, self.store.load().unwrap(), self.now);
        self.run_effects();
    }

    /// Stops in good order, and comes back after `downtime`.
    pub(super) fn restart(&mut self, downtime: Duration) {
        self.inner.handle_stop(self.now);
        self.run_effects();
        self.crash(downtime);
    }

    /// Comes back as if it had run for `days` more, with nobody connected and no clock running.
    pub(super) fn age(&mut self, days: u32) {
        self.inner.handle_stop(self.now);
        self.run_effects();
        let sql = "UPDATE uptime SET seconds = seconds + ? WHERE id = (SELECT max(id) FROM uptime)";
        self.database().execute(sql, [(days * DAY).as_secs() as i64]).unwrap();
        self.crash(days * DAY);
    }

    /// Tries to commit what the hub has not yet stored, with every write to `table` failing.
    pub(super) fn fail_commit_at(&mut self, table: &str) {
        let write = |effect| if let Effect::Store(write) = effect { Some(write) } else { None };
        let writes: Vec<_> = self.inner.drain_effects().filter_map(write).collect();
        let fault = format!(
            "CREATE TRIGGER fault BEFORE INSERT ON {table} BEGIN SELECT RAISE(FAIL, 'fault'); END"
        );
        self.database().execute_batch(&fault).unwrap();
        self.store.commit(&writes).unwrap_err();
        self.database().execute_batch("DROP TRIGGER fault").unwrap();
    }

    /// A second connection to the store, which the hub does not know of.
    pub(super) fn database(&self) -> rusqlite::Connection {
        rusqlite::Connection::open(self.config.data.join("ironwake.db")).unwrap()
    }

    /// Counts `rows`: a table, with any condition.
    pub(super) fn count(&self, rows: &str) -> u32 {
        let sql = format!("SELECT count(*) FROM {rows}");
        self.database().query_row(&sql, [], |row| row.get(0)).unwrap()
    }

    /// Until time passes, only the rooms that an input needs are read.
    fn read_rooms(&mut self, codes: Vec<Code>) {
        self.inner.handle_rooms(self.now, self.store.rooms(codes).unwrap());
    }

    pub(super) fn rooms(&self) -> &Rooms {
        self.inner.places.rooms()
    }

    pub(super) fn log_in(&mut self, hello: Hello, origin: Origin) -> Client {
        let conn = ConnId(self.inboxes.len() as u64);
        self.inboxes.insert(conn, Vec::new());
        let login = Login {
            hello,
            origin,
            interface: None,
            web: None,
            is_neighbour: origin.is_on_own_network(),
        };
        self.read_rooms(self.inner.rooms_needed(Upcoming::Login(&login)));
        self.inner.handle_login(self.now, conn, login);
        self.run_effects();
        conn
    }

    pub(super) fn log_in_from(&mut self, hello: Hello, ip: &str) -> Client {
        self.log_in(hello, Origin::network(ip.parse().unwrap()))
    }

    pub(super) fn connect(&mut self, name: &str) -> Client {
        self.log_in(hello(name), Origin::InProcess)
    }

    /// Connects and makes a first `request`.
    pub(super) fn arrive(&mut self, name: &str, request: ClientMessage) -> Client {
        let client = self.connect(name);
        self.send(client, request);
        client
    }

    pub(super) fn enter_lobby(&mut self, name: &str) -> Client {
        self.arrive(name, ClientMessage::EnterLobby)
    }

    pub(super) fn join(&mut self, name: &str, code: Code) -> Client {
        self.arrive(name, ClientMessage::JoinRoom(code))
    }

    pub(super) fn watch(&mut self, name: &str, code: Code) -> Client {
        self.arrive(name, ClientMessage::Watch(code))
    }

    pub(super) fn queue(&mut self, name: &str, game: &str) -> Client {
        self.arrive(name, ClientMessage::Queue { game: game.into() })
    }

    /// Connects and opens a private room.
    pub(super) fn host(
        &mut self,
        name: &str,
        game: &str,
        choices: &[(&str, &str)],
    ) -> (Client, Code) {
        let client = self.arrive(name, create(game, choices, false));
        (client, self.room(client).code)
    }

    /// Ada and Grace at the start of a match.
    pub(super) fn duel(&mut self, game: &str, choices: &[(&str, &str)]) -> (Client, Client, Code) {
        let (ada, code) = self.host("ada", game, choices);
        (ada, self.join("grace", code), code)
    }

    pub(super) fn send(&mut self, client: Client, message: ClientMessage) {
        self.read_rooms(self.inner.rooms_needed(Upcoming::Message(&message)));
        self.inner.handle_message(self.now, client, message);
        self.run_effects();
    }

    /// Leaves `round` to the game's fallback orders.
    pub(super) fn pass(&mut self, client: Client, round: u32) {
        self.send(client, ready(round, None));
    }

    /// Has the hub carry out an operator's command.
    pub(super) fn command(&mut self, command: Command) -> Result<Reply, String> {
        self.read_rooms(self.inner.rooms_needed(Upcoming::Command(&command)));
        let reply = self.inner.handle_command(self.now, command);
        self.run_effects();
        reply.map_err(|error| error.to_string())
    }

    /// Logs in from `ip`, and returns why the player was refused, if they were.
    pub(super) fn refused(&mut self, hello: Hello, ip: &str) -> Option<GoodbyeKind> {
        let client = self.log_in_from(hello, ip);
        match self.inbox(client).first() {
            Some(ServerMessage::Goodbye(goodbye)) => Some(goodbye.kind),
            _ => None,
        }
    }

    pub(super) fn ask(&mut self, client: Client, query: Query) -> Answer {
        self.send(client, ClientMessage::Archive(query));
        match self.inboxes.get_mut(&client).unwrap().pop() {
            Some(ServerMessage::Archive(answer)) => answer,
            other => panic!("{other:?} is no answer"),
        }
    }

    pub(super) fn disconnect(&mut self, client: Client) {
        self.inner.handle_closed(self.now, client);
        self.run_effects();
    }

    /// Lets `span` pass, stopping at every deadline on the way.
    pub(super) fn wait(&mut self, span: Duration) {
        self.read_rooms(self.inner.unread_rooms().collect());
        let end = self.now.moment + span;
        let start = self.now;
        loop {
            self.now.moment = self.inner.deadline().clamp(self.now.moment, end);
            self.now.unix = start.unix + self.now.moment.since(start.moment).as_secs() as i64;
            self.inner.handle_timeout(self.now);
            self.run_effects();
            if self.now.moment == end {
                return;
            }
        }
    }

    pub(super) fn inbox(&self, client: Client) -> &[ServerMessage] {
        &self.inboxes[&client]
    }

    /// Empties a client's inbox.
    pub(super) fn take(&mut self, client: Client) -> Vec<ServerMessage> {
        std::mem::take(self.inboxes.get_mut(&client).unwrap())
    }

    /// What `pick` finds in the latest message in which it finds anything.
    #[track_caller]
    pub(super) fn latest<T: Clone>(
        &self,
        client: Client,
        pick: fn(&ServerMessage) -> Option<&T>,
    ) -> T {
        let inbox = &self.inboxes[&client];
        inbox.iter().rev().find_map(pick).unwrap_or_else(|| panic!("not in {inbox:#?}")).clone()
    }

    #[track_caller]
    pub(super) fn welcome(&self, client: Client) -> Welcome {
        self.latest(client, |m| if let ServerMessage::Welcome(it) = m { Some(it) } else { None })
    }

    #[track_caller]
    pub(super) fn room(&self, client: Client) -> Room {
        self.latest(client, |m| if let ServerMessage::Room(it) = m { Some(it) } else { None })
    }

    #[track_caller]
    pub(super) fn lobby(&self, client: Client) -> Lobby {
        self.latest(client, |m| if let ServerMessage::Lobby(it) = m { Some(it) } else { None })
    }

    #[track_caller]
    pub(super) fn goodbye(&self, client: Client) -> Goodbye {
        self.latest(client, |m| if let ServerMessage::Goodbye(it) = m { Some(it) } else { None })
    }

    /// The match as a client would find it on coming back now.
    #[track_caller]
    pub(super) fn look(&mut self, client: Client) -> Snapshot {
        self.send(client, ClientMessage::JoinRoom(self.room(client).code));
        self.latest(client, |message| match message {
            ServerMessage::Match(MatchMessage::Snapshot(snapshot)) => Some(snapshot),
            _ => None,
        })
    }

    /// Sends a request that must be refused with nobody else hearing anything, and gives the reason.
    #[track_caller]
    pub(super) fn refusal(&mut self, client: Client, message: ClientMessage) -> Text {
        let mut expected = self.inboxes.clone();
        self.send(client, message);
        let answer = self.inboxes.get_mut(&client).unwrap().pop().unwrap();
        expected.retain(|client, inbox| self.inboxes[client] != *inbox);
        assert!(expected.is_empty(), "a refusal was not the only message; the last was {answer:?}");
        match answer {
            ServerMessage::Refused(reason)
            | ServerMessage::Unsaid { reason, .. }
            | ServerMessage::Match(MatchMessage::Refused { reason, .. }) => reason,
            other => panic!("not refused: {other:?}"),
        }
    }

    /// Carries out effects, and has computers move, until there is nothing left to do.
    fn run_effects(&mut self) {
        let (mut writes, mut jobs, mut probed) = (Vec::new(), Vec::new(), Vec::new());
        loop {
            for effect in self.inner.drain_effects() {
                match effect {
                    Effect::Store(write) => writes.push(write),
                    Effect::Send(conn, ServerMessage::Match(MatchMessage::Probe)) => {
                        probed.push(conn)
                    }
                    Effect::Send(conn, message) => {
                        self.inboxes.get_mut(&conn).unwrap().push(message)
                    }
                    Effect::Broadcast(conns, message) => {
                        for conn in conns {
                            self.inboxes.get_mut(&conn).unwrap().push(message.clone());
                        }
                    }
                    Effect::QueryArchive(conn, query) => {
                        let answer = ServerMessage::Archive(self.store.answer(query));
                        self.inboxes.get_mut(&conn).unwrap().push(answer);
                    }
                    Effect::RequestMove(job) => jobs.push(job),
                }
            }
            probed.retain(|conn| !self.silent.contains(conn));
            if let Some(conn) = probed.pop() {
                self.inner.handle_message(self.now, conn, ClientMessage::ProbeReply);
                continue;
            }
            match jobs.pop() {
                Some(job) => self.inner.handle_computer_move(self.now, job.run()),
                None if writes.is_empty() => return,
                None => {
                    self.store.commit(&std::mem::take(&mut writes)).unwrap();
                    while self.store.prune() {}
                }
            }
        }
    }
}
