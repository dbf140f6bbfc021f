//! What every part of the hub is handed with an input: the time, the players' records, and the
//! effects so far.

use ironwake_shared::Dice;
use ironwake_shared::protocol::ServerMessage;
use ironwake_shared::round::Moment;

use super::leaderboards::{Points, Ratings};
use super::players::Players;
use super::table::MoveRequest;
use crate::store::{ArchiveQuery, MatchId, PlayerId, Saved, Write};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ConnId(pub(crate) u64);

/// A connection and the player behind it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Caller {
    pub(crate) conn: ConnId,
    pub(crate) player: PlayerId,
}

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
    /// One message for many, which is encoded once.
    Broadcast(Vec<ConnId>, ServerMessage),
    RequestMove(MoveRequest),
    /// Have the store answer a connection.
    QueryArchive(ConnId, ArchiveQuery),
}

pub(crate) struct Context {
    pub(crate) now: Now,
    pub(crate) players: Players,
    pub(crate) ratings: Ratings,
    pub(crate) points: Points,
    /// Seeded by the system; the source of codes and of every match's seed.
    pub(crate) dice: Dice,
    /// Replaces `dice` for matches that must be repeatable.
    seeded: Option<Dice>,
    last_match: MatchId,
    effects: Vec<Effect>,
}

impl Context {
    /// Takes the players, ratings and points out of `saved`.
    pub(crate) fn new(saved: &mut Saved, dice: Dice, seed: Option<u64>, now: Now) -> Self {
        Self {
            now,
            players: Players::new(std::mem::take(&mut saved.players), saved.last_player),
            ratings: Ratings::new(std::mem::take(&mut saved.ratings)),
            points: Points::new(std::mem::take(&mut saved.points), now.unix),
            dice,
            seeded: seed.map(Dice::new),
            last_match: saved.last_match,
            effects: Vec::new(),
        }
    }

    /// The id of a new match, and the dice to set it up with.
    pub(crate) fn next_match(&mut self) -> (MatchId, &mut Dice) {
        self.last_match.0 += 1;
        (self.last_match, self.seeded.as_mut().unwrap_or(&mut self.dice))
    }

    /// Drops the records of `players` from memory. The caller has the store do the same.
    pub(crate) fn forget_players(&mut self, players: &[PlayerId]) {
        players.iter().for_each(|&id| self.players.remove(id));
        let gone = players.iter().copied().collect();
        self.ratings.forget(&gone);
        self.points.forget(&gone);
    }

    pub(crate) fn emit(&mut self, effect: Effect) {
        self.effects.push(effect);
    }

    pub(crate) fn send(&mut self, conn: ConnId, message: ServerMessage) {
        self.emit(Effect::Send(conn, message));
    }

    pub(crate) fn send_all(
        &mut self,
        conns: impl IntoIterator<Item = ConnId>,
        message: &ServerMessage,
    ) {
        let conns = Vec::from_iter(conns);
        if !conns.is_empty() {
            self.emit(Effect::Broadcast(conns, message.clone()));
        }
    }

    pub(crate) fn store(&mut self, write: Write) {
        for id in write.seated() {
            self.players.mark_played(id);
        }
        self.emit(Effect::Store(write));
    }

    pub(crate) fn store_player(&mut self, id: PlayerId) {
        if let Some(row) = self.players.row(id) {
            self.store(Write::Player(row.clone()));
        }
    }

    pub(crate) fn drain_effects(&mut self) -> impl Iterator<Item = Effect> {
        self.effects.drain(..)
    }
}
