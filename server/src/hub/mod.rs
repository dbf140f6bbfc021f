//! The lobby and its rooms, as a state machine with no sockets, clock or disk.
//!
//! Inputs arrive through the `handle_*` methods, each with the current time. After any of them,
//! take the [effects](Hub::drain_effects), and call [`Hub::handle_timeout`] again by the
//! [deadline](Hub::deadline).
//!
//! Slow rooms are left [unread](Hub::unread_rooms) at the start. Hand them in a few at a time, and
//! before each input hand in those that it [needs](Hub::rooms_needed).
//!
//! The hub only routes. Each of its parts owns its state, and is handed a [`Context`] to put its
//! effects in. Every request is checked before anything changes.

mod admin;
mod advertised;
mod boards;
mod chat;
mod context;
mod followers;
mod join_requests;
mod leaderboards;
mod lobby;
mod login;
mod maintenance;
mod messages;
mod overview;
mod peers;
mod places;
mod players;
mod refusal;
mod rooms;
mod table;
#[cfg(test)]
mod tests;
mod upcoming;
mod uptime;

use ironwake_shared::protocol::{
    AddressList, ClientMessage, Code, GoodbyeKind, Intent, ServerMessage, Welcome,
};
use ironwake_shared::round::Moment;
use ironwake_shared::{Dice, Text};

use self::admin::{Admin, AdminError};
use self::advertised::Advertised;
use self::context::{Caller, Context};
pub(crate) use self::context::{ConnId, Effect, Now};
use self::join_requests::JoinRequests;
pub(crate) use self::login::Login;
use self::login::{Access, LoginError};
use self::maintenance::Maintenance;
pub(crate) use self::overview::Stats;
use self::peers::MessageVerdict;
use self::places::Places;
use self::refusal::{Result, Subject};
pub(crate) use self::table::{MoveRequest, MoveResult};
pub(crate) use self::upcoming::Upcoming;
use crate::config::{Config, LiveConfig};
use crate::control::{Command, Reply};
use crate::origin::Origin;
use crate::store::{ReadRoom, Saved};

pub(crate) struct Hub {
    cx: Context,
    access: Access,
    places: Places,
    maintenance: Maintenance,
    advertised: Advertised,
    join_requests: JoinRequests,
}

impl Hub {
    /// A hub in which everything `saved` is back, and every player is away.
    pub(crate) fn new(config: &Config, dice: Dice, mut saved: Saved, now: Now) -> Self {
        let mut cx = Context::new(&mut saved, dice, config.seed, now);
        Self {
            maintenance: Maintenance::new(&mut cx, config.retention, saved.uptime),
            access: Access::new(&mut cx, config, saved.bans, saved.has_password),
            places: Places::new(&mut cx, config, saved.rooms),
            advertised: Advertised::new(config),
            join_requests: JoinRequests::default(),
            cx,
        }
    }

    pub(crate) fn unread_rooms(&self) -> impl Iterator<Item = Code> {
        self.places.rooms().unread()
    }

    /// The unread rooms that `input` may concern.
    pub(crate) fn rooms_needed(&self, input: Upcoming) -> Vec<Code> {
        input.unread_rooms(&self.cx.players, self.places.rooms())
    }

    pub(crate) fn handle_rooms(&mut self, now: Now, rooms: Vec<ReadRoom>) {
        self.cx.now = now;
        self.places.restore_rooms(&mut self.cx, rooms);
    }

    pub(crate) fn handle_login(&mut self, now: Now, conn: ConnId, mut login: Login) {
        self.cx.now = now;
        let Self { cx, access, places, join_requests, .. } = self;
        if login.hello.intent == Intent::AskToJoin {
            match join_requests.ask(cx, places, &login) {
                Ok(code) => login.hello.invite = Some(code),
                Err(error) => {
                    return places.dismiss(cx, conn, error.goodbye_kind(), &error.to_string());
                }
            }
        }
        let earlier =
            login.hello.link.and_then(|_| cx.players.with_secret((&login.hello.secret).into()));
        let (kind, reason) = match (login.hello.intent, login.origin) {
            (Intent::LookUp, Origin::Visitor { address, .. }) => {
                let standing = places.overview(cx).standing(&login.hello, address);
                (GoodbyeKind::LookedUp(standing), String::new())
            }
            (Intent::Follow, _) => match self.follow(conn, &login) {
                Ok(()) => return,
                Err(error) => (error.goodbye_kind(), error.to_string()),
            },
            (Intent::Boards, _) => match access.check_reader(cx, &login, places.rooms()) {
                Ok(()) => {
                    let boards = boards::top(cx, places.rooms());
                    cx.send(conn, ServerMessage::Welcome(Welcome::default()));
                    cx.send(conn, ServerMessage::Boards(boards));
                    (GoodbyeKind::Registered, String::new())
                }
                Err(error) => (error.goodbye_kind(), error.to_string()),
            },
            (intent, _) => match access.check_login(cx, &login, places.rooms()) {
                Ok(player) if intent == Intent::Register => {
                    self.welcome(Caller { conn, player }, &login, Vec::new());
                    (GoodbyeKind::Registered, "The name is yours.".to_owned())
                }
                Ok(player) => {
                    places.connect(cx, Caller { conn, player }, &login);
                    let mut results = cx.players.take_notices(player);
                    if login.hello.link.is_some() {
                        let name = cx.players.name(player);
                        results.push(format!("This device now plays as {name}.").into());
                        // The device may have been another player's, or have pushed one out.
                        for player in earlier.into_iter().chain([player]) {
                            places.followers_mut().check_devices(cx, player);
                        }
                    }
                    return self.welcome(Caller { conn, player }, &login, results);
                }
                Err(error) => (error.goodbye_kind(), error.to_string()),
            },
        };
        self.places.dismiss(&mut self.cx, conn, kind, &reason);
    }

    pub(crate) fn handle_message(&mut self, now: Now, conn: ConnId, message: ClientMessage) {
        self.cx.now = now;
        let counted = self.places.peers_mut().count_message(conn, now.moment);
        let Some((caller, verdict)) = counted else {
            return self.places.followers_mut().handle_message(&mut self.cx, conn, &message);
        };
        let subject = Subject::of(&message);
        let result = match verdict {
            // A connection that recovers delivers its backlog at once, with the reply among it.
            MessageVerdict::Refuse(refusal) if message != ClientMessage::ProbeReply => Err(refusal),
            MessageVerdict::Allow | MessageVerdict::Refuse(_) => self.route(caller, message),
            MessageVerdict::Disconnect(refusal) => {
                let reason = refusal.to_string();
                return self.places.dismiss(&mut self.cx, conn, GoodbyeKind::Retry, &reason);
            }
        };
        if let Err(refusal) = result {
            self.cx.send(conn, subject.refused(&refusal));
        }
    }

    /// A connection has closed. One that was replaced or refused is already forgotten.
    pub(crate) fn handle_closed(&mut self, now: Now, conn: ConnId) {
        self.cx.now = now;
        self.places.disconnect(&mut self.cx, conn, "disconnected");
    }

    /// A computer player has decided.
    pub(crate) fn handle_computer_move(&mut self, now: Now, result: MoveResult) {
        self.cx.now = now;
        self.places.update_room(&mut self.cx, result.code(), |room, cx| {
            room.table_mut().play_computer_move(cx, result);
        });
    }

    /// The reply must wait until the writes that come with it are durable.
    pub(crate) fn handle_command(
        &mut self,
        now: Now,
        command: Command,
    ) -> Result<Reply, AdminError> {
        self.cx.now = now;
        self.admin().run(command)
    }

    /// Bans apply at once, and a password to new connections.
    pub(crate) fn handle_live_config(&mut self, now: Now, config: LiveConfig) {
        self.cx.now = now;
        self.access.reconfigure(&mut self.cx, config);
        self.admin().dismiss_banned();
    }

    /// The embedding program has found that these addresses reach the server.
    pub(crate) fn handle_addresses(&mut self, addresses: AddressList) {
        self.advertised.set_found(&mut self.cx, self.places.peers(), addresses);
    }

    /// Acts on every deadline that has passed.
    pub(crate) fn handle_timeout(&mut self, now: Now) {
        self.cx.now = now;
        self.places.handle_timeout(&mut self.cx);
        self.join_requests.handle_timeout(&mut self.cx, &self.places);
        self.maintenance.handle_timeout(&mut self.cx, &mut self.access, &mut self.places);
    }

    /// The server is stopping.
    pub(crate) fn handle_stop(&mut self, now: Now) {
        self.cx.now = now;
        self.places.store_clocks(&mut self.cx, self.places.rooms().codes());
        self.maintenance.store_uptime(&mut self.cx);
    }

    /// When to call [`handle_timeout`](Self::handle_timeout), if nothing else happens first.
    pub(crate) fn deadline(&self) -> Moment {
        let others = self.places.deadline().into_iter().chain(self.join_requests.deadline());
        others.fold(self.maintenance.deadline(), Moment::min)
    }

    pub(crate) fn stats(&self) -> Stats {
        self.places.overview(&self.cx).stats()
    }

    pub(crate) fn drain_effects(&mut self) -> impl Iterator<Item = Effect> {
        self.cx.drain_effects()
    }

    fn admin(&mut self) -> Admin<'_> {
        Admin { cx: &mut self.cx, access: &mut self.access, places: &mut self.places }
    }

    /// Welcomes a connection that only follows a player's seats, and tells it nothing else.
    fn follow(&mut self, conn: ConnId, login: &Login) -> Result<(), LoginError> {
        let Self { cx, access, places, .. } = self;
        let player = access.check_follower(cx, login)?;
        places.followers_mut().insert(Caller { conn, player }, login)?;
        let (name, seated) = (cx.players.name(player), places.rooms().seats_of(player, cx));
        cx.send(conn, ServerMessage::Welcome(Welcome { name, seated, ..Welcome::default() }));
        Ok(())
    }

    /// Sends `Welcome`, with the `results` that the player missed.
    fn welcome(&mut self, Caller { conn, player }: Caller, login: &Login, results: Vec<Text>) {
        let (cx, rooms) = (&mut self.cx, self.places.rooms());
        let welcome = Welcome {
            name: cx.players.name(player),
            notices: self.access.config().motd_lines().chain(results).collect(),
            advertised: self.advertised.to(login.origin),
            interface: login.interface.clone(),
            web: login.web.clone(),
            seated: rooms.seats_of(player, cx),
            arena: rooms.arena_info(),
            admitted_to: login.hello.invite.filter(|_| login.hello.intent == Intent::AskToJoin),
        };
        cx.players.set_bot(player, login.hello.bot);
        cx.players.mark_seen(player, cx.now.unix);
        cx.store_player(player);
        cx.send(conn, ServerMessage::Welcome(welcome));
    }
}
