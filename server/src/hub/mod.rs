//! The lobby and its rooms, as a state machine with no sockets, clock or disk.
//!
//! Inputs arrive through the `handle_*` methods, each with the current time. After any of them,
//! take the [effects](Hub::drain_effects), and call [`Hub::handle_timeout`] again by the
//! [deadline](Hub::deadline).

mod admin;
mod allowance;
mod archive;
mod arena;
mod challenges;
mod chat;
mod containment;
mod greeting;
mod guesses;
mod housekeeping;
mod lobby;
mod players;
mod points;
mod presence;
mod queue;
mod ratings;
mod refusal;
mod requests;
mod room;
mod rooms;
mod standing;
#[cfg(test)]
mod tests;
mod uptime;
mod watching;

use std::collections::BTreeMap;

use ironwake_shared::Dice;
use ironwake_shared::protocol::{self, Code, Goodbye, GoodbyeKind, ServerMessage};
use ironwake_shared::round::Moment;

use self::allowance::{Allowance, Allowances, Rate};
use self::challenges::Challenges;
pub(crate) use self::greeting::Greeting;
use self::guesses::Guesses;
use self::housekeeping::Chores;
use self::lobby::Lobby;
use self::players::Players;
use self::points::Points;
use self::ratings::Ratings;
use self::room::{Exit, Room};
pub(crate) use self::room::{Job, Thought};
use self::rooms::Rooms;
use crate::Config;
use crate::config::Bans;
use crate::origin::Origin;
use crate::store::{Inquiry, MatchId, PlayerId, Saved, Write};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ConnId(pub(crate) u64);

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Now {
    /// For clocks: it stands still while the server does.
    pub(crate) moment: Moment,
    /// For dates in the store, in Unix seconds.
    pub(crate) unix: i64,
}

/// Something that the hub's owner must do. No message may be sent before the writes that came out
/// with it are durable.
pub(crate) enum Effect {
    Store(Write),
    Send(ConnId, ServerMessage),
    Think(Job),
    /// Have the store answer a connection.
    Inquire(ConnId, Inquiry),
}

/// What the hub holds right now.
pub(crate) struct Census {
    pub(crate) lobby: protocol::Lobby,
    pub(crate) identities: usize,
    pub(crate) rooms: usize,
}

pub(crate) struct Hub {
    config: Config,
    context: Context,
    sessions: BTreeMap<ConnId, Session>,
    lobby: Lobby,
    challenges: Challenges,
    rooms: Rooms,
    /// The room that is the arena.
    arena: Option<Code>,
    new_identities: Allowances,
    wrong_guesses: Guesses,
    /// The bans made by command, beside those in `config`.
    bans: Bans,
    /// Everyone's questions about finished matches.
    inquiries: Allowance,
    chores: Chores,
}

/// What a room may touch outside itself.
struct Context {
    now: Now,
    players: Players,
    ratings: Ratings,
    points: Points,
    /// Seeded by the system; the source of codes and of every match's seed.
    dice: Dice,
    /// Replaces `dice` for matches that must be repeatable.
    seeded: Option<Dice>,
    last_match: MatchId,
    effects: Vec<Effect>,
}

/// A connection that has been welcomed.
struct Session {
    player: PlayerId,
    origin: Origin,
    since: Moment,
    /// The ids of the games that its client cannot play.
    unplayable: Vec<&'static str>,
    place: Place,
    messages: Allowance,
    /// Messages past the limit, which end the connection when they too run out.
    excess: Allowance,
    inquiries: Allowance,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Place {
    Nowhere,
    /// Watching the lobby, and perhaps queued there.
    Lobby,
    Room(Code),
    /// In a room as a spectator.
    Gallery(Code),
}

impl Context {
    fn send(&mut self, conn: ConnId, message: ServerMessage) {
        self.effects.push(Effect::Send(conn, message));
    }

    fn store(&mut self, write: Write) {
        for id in write.seated() {
            self.players.get_mut(id).into_iter().for_each(|player| player.row.has_played = true);
        }
        self.effects.push(Effect::Store(write));
    }

    fn store_player(&mut self, id: PlayerId) {
        if let Some(player) = self.players.get(id) {
            self.store(Write::Player(player.row.clone()));
        }
    }
}

impl Hub {
    /// A hub in which everything `saved` is back, and every player is away.
    pub(crate) fn new(config: &Config, dice: Dice, saved: Saved, now: Now) -> Self {
        let limits = &config.limits;
        let mut hub = Self {
            config: config.clone(),
            context: Context {
                now,
                players: Players::new(saved.players, saved.last_player),
                ratings: Ratings::new(saved.ratings),
                points: Points::new(saved.points, now.unix),
                dice,
                seeded: config.seed.map(Dice::new),
                last_match: saved.last_match,
                effects: Vec::new(),
            },
            sessions: BTreeMap::new(),
            lobby: Lobby::default(),
            challenges: Challenges::default(),
            rooms: Rooms::default(),
            arena: None,
            new_identities: Allowances::new(Rate::per_hour(limits.identities_per_hour)),
            wrong_guesses: Guesses::new(limits.wrong_codes_per_minute),
            bans: Bans::default(),
            inquiries: Allowance::default(),
            chores: Chores::new(saved.uptime, now),
        };
        hub.store_uptime();
        hub.bans.extend(saved.bans);
        if saved.has_password != config.house_rules.password.is_some() {
            hub.context.store(Write::HasPassword(!saved.has_password));
        }
        for (row, saved_match) in saved.rooms {
            hub.take_up(row.match_id, |context| Room::restore(context, row, saved_match));
        }
        hub.open_arena();
        hub
    }

    /// A connection has closed. One that was replaced or refused is already forgotten.
    pub(crate) fn handle_closed(&mut self, now: Now, conn: ConnId) {
        self.context.now = now;
        self.end_session(conn, "disconnected");
    }

    /// A computer player has decided.
    pub(crate) fn handle_thought(&mut self, now: Now, thought: Thought) {
        self.context.now = now;
        self.in_room(thought.code(), |room, context| room.take_thought(context, thought));
    }

    /// Acts on every deadline that has passed.
    pub(crate) fn handle_timeout(&mut self, now: Now) {
        self.context.now = now;
        for code in self.rooms.due(now.moment) {
            self.in_room(code, Room::run_clocks);
        }
        self.seat_parties();
        if self.lobby.deadline().is_some_and(|deadline| deadline <= now.moment) {
            let picture = self.lobby.has_changed().then(|| self.lobby_picture());
            self.lobby.broadcast(&mut self.context, picture);
        }
        self.expire_challenges();
        self.keep_house();
    }

    /// The server is stopping.
    pub(crate) fn handle_stop(&mut self, now: Now) {
        self.context.now = now;
        self.store_clocks();
        self.store_uptime();
    }

    /// When to call [`handle_timeout`](Self::handle_timeout), if nothing else happens first.
    pub(crate) fn deadline(&self) -> Moment {
        let others = [
            self.rooms.deadline(),
            self.lobby.queues.deadline(),
            self.lobby.deadline(),
            self.challenges.deadline(),
        ];
        others.into_iter().flatten().fold(self.chores.deadline(), Moment::min)
    }

    pub(crate) fn census(&self) -> Census {
        Census {
            lobby: self.lobby.picture(&self.context.players, &self.rooms, self.sessions.len()),
            identities: self.context.players.len(),
            rooms: self.rooms.len(),
        }
    }

    pub(crate) fn drain_effects(&mut self) -> impl Iterator<Item = Effect> {
        self.context.effects.drain(..)
    }

    /// Acts on a room, and then brings up to date everything outside it that depends on it.
    fn in_room<T>(
        &mut self,
        code: Code,
        act: impl FnOnce(&mut Room, &mut Context) -> T,
    ) -> Option<T> {
        let room = self.rooms.get_mut(code)?;
        let acted = containment::catch(|| {
            let result = act(room, &mut self.context);
            // Only now, so that no act finds its match and its seats replaced halfway.
            room.turn_over(&mut self.context);
            (result, room.take_changes())
        });
        let refile =
            |acted| containment::catch(|| (acted, self.rooms.refile(code, &mut self.context)));
        let Some(((result, concerned), closed)) = acted.and_then(refile) else {
            self.discard_room(code);
            return None;
        };
        if let Some(closed) = closed {
            self.clear_gallery(&closed);
        }
        if let Some(players) = concerned {
            self.lobby.mark_changed();
            players.into_iter().for_each(|player| self.send_seated(player));
        }
        Some(result)
    }

    /// Tells a player who is in the lobby where they have seats.
    fn send_seated(&mut self, id: PlayerId) {
        let conn = self.context.players.get(id).and_then(|player| player.conn);
        if let Some(conn) = conn.filter(|conn| self.lobby.is_watched_by(*conn)) {
            let seated = self.rooms.seats_of(id, &self.context.players);
            self.context.send(conn, ServerMessage::Seated(seated));
        }
    }

    /// Takes a session out of the place it is in, and notes that it is now at `to`.
    fn relocate(&mut self, conn: ConnId, to: Place, exit: Exit) {
        let Some(session) = self.sessions.get_mut(&conn) else { return };
        let (player, from) = (session.player, std::mem::replace(&mut session.place, to));
        if from != to {
            self.lobby.mark_changed();
            self.drop_challenges(conn);
        }
        match from {
            Place::Nowhere => {}
            Place::Lobby => self.lobby.leave(conn, self.context.now.moment),
            Place::Room(code) if to == Place::Room(code) => {}
            Place::Room(code) => {
                self.in_room(code, |room, context| room.exit(context, player, exit));
            }
            Place::Gallery(code) if to == Place::Gallery(code) => {}
            Place::Gallery(code) => {
                self.in_room(code, |room, context| room.drop_spectator(context, conn));
            }
        }
    }

    fn end_session(&mut self, conn: ConnId, cause: &str) {
        self.relocate(conn, Place::Nowhere, Exit::Dropped);
        let Some(session) = self.sessions.remove(&conn) else { return };
        if let Some(player) = self.context.players.get_mut(session.player) {
            tracing::info!(name = ?&*player.row.name, origin = %session.origin, cause, "player left");
            player.conn = None;
            player.row.last_seen = self.context.now.unix;
        }
        self.lobby.mark_changed();
    }

    fn dismiss(&mut self, conn: ConnId, parting: GoodbyeKind, reason: &str) {
        self.context
            .send(conn, ServerMessage::Goodbye(Goodbye { kind: parting, reason: reason.into() }));
        self.end_session(conn, reason);
    }
}
