//! The connections that have logged in: whose each is, where it is, and how much it may send.

use std::collections::{BTreeMap, HashMap};

use ironwake_shared::protocol::{Code, Hello};
use ironwake_shared::round::Moment;
use ironwake_shared::{AnyGame, games};

use super::context::{Caller, ConnId};
use super::refusal::{Refusal, Result};
use crate::origin::Origin;
use crate::rate_limiter::RateLimiter;
use crate::store::{PlayerId, SecretHash};

const ARCHIVE_QUERIES_PER_MINUTE_EACH: u32 = 120;
/// The store's thread also commits orders, which must not wait long for readers.
const ARCHIVE_QUERIES_PER_SECOND_IN_ALL: u32 = 200;

/// A player has one connection at most.
pub(crate) struct Peers {
    /// Boxed, since the map's nodes are half empty.
    by_conn: BTreeMap<ConnId, Box<Peer>>,
    by_player: HashMap<PlayerId, ConnId>,
    messages_per_second: u32,
    archive_queries: RateLimiter,
}

pub(crate) struct Peer {
    pub(crate) player: PlayerId,
    /// Which of their devices it is.
    pub(crate) secret: SecretHash,
    pub(crate) origin: Origin,
    pub(crate) since: Moment,
    pub(crate) location: Location,
    /// The ids of the games that its client cannot play.
    unplayable: Vec<&'static str>,
    messages: RateLimiter,
    /// Messages past the limit, which end the connection when they too run out.
    excess: RateLimiter,
    archive_queries: RateLimiter,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Location {
    Nowhere,
    /// In the lobby, and perhaps queued there.
    Lobby,
    Seated(Code),
    Watching(Code),
}

/// What the rate limit makes of one more message.
pub(crate) enum MessageVerdict {
    Allow,
    Refuse(Refusal),
    Disconnect(Refusal),
}

impl Location {
    pub(crate) fn room(self) -> Option<Code> {
        match self {
            Self::Seated(code) | Self::Watching(code) => Some(code),
            Self::Nowhere | Self::Lobby => None,
        }
    }
}

impl Peers {
    pub(crate) fn new(messages_per_second: u32) -> Self {
        let (by_conn, by_player) = Default::default();
        let archive_queries = RateLimiter::per_second(ARCHIVE_QUERIES_PER_SECOND_IN_ALL);
        Self { by_conn, by_player, messages_per_second, archive_queries }
    }

    /// The player's earlier connection must have been removed.
    pub(crate) fn insert(&mut self, caller: Caller, hello: &Hello, origin: Origin, now: Moment) {
        let games = games::ALL.iter().map(|game| game.info.id);
        let peer = Peer {
            player: caller.player,
            secret: (&hello.secret).into(),
            origin,
            since: now,
            location: Location::Nowhere,
            unplayable: games.filter(|id| !hello.games.iter().any(|it| &**it == *id)).collect(),
            messages: RateLimiter::per_second(self.messages_per_second),
            excess: RateLimiter::per_second(self.messages_per_second),
            archive_queries: RateLimiter::per_minute(ARCHIVE_QUERIES_PER_MINUTE_EACH),
        };
        self.by_conn.insert(caller.conn, Box::new(peer));
        self.by_player.insert(caller.player, caller.conn);
    }

    pub(crate) fn remove(&mut self, conn: ConnId) -> Option<Box<Peer>> {
        self.by_conn.remove(&conn).inspect(|peer| _ = self.by_player.remove(&peer.player))
    }

    pub(crate) fn len(&self) -> usize {
        self.by_conn.len()
    }

    pub(crate) fn get(&self, conn: ConnId) -> Option<&Peer> {
        self.by_conn.get(&conn).map(Box::as_ref)
    }

    /// In the order in which they connected.
    pub(crate) fn iter(&self) -> impl DoubleEndedIterator<Item = (ConnId, &Peer)> {
        self.by_conn.iter().map(|(&conn, peer)| (conn, &**peer))
    }

    pub(crate) fn conn_of(&self, player: PlayerId) -> Option<ConnId> {
        self.by_player.get(&player).copied()
    }

    pub(crate) fn location(&self, conn: ConnId) -> Location {
        self.get(conn).map_or(Location::Nowhere, |peer| peer.location)
    }

    /// Returns the player, and where they were.
    pub(crate) fn set_location(
        &mut self,
        conn: ConnId,
        to: Location,
    ) -> Option<(PlayerId, Location)> {
        let peer = self.by_conn.get_mut(&conn)?;
        Some((peer.player, std::mem::replace(&mut peer.location, to)))
    }

    pub(crate) fn check_playable(&self, conn: ConnId, game: &AnyGame) -> Result {
        let cannot = self.get(conn).is_some_and(|peer| peer.unplayable.contains(&game.info.id));
        if cannot { Err(Refusal::Unplayable(game.info.title)) } else { Ok(()) }
    }

    /// Gives `None` for a connection that is not logged in.
    pub(crate) fn count_message(
        &mut self,
        conn: ConnId,
        now: Moment,
    ) -> Option<(Caller, MessageVerdict)> {
        let peer = self.by_conn.get_mut(&conn)?;
        let verdict = if peer.messages.try_spend(now) {
            MessageVerdict::Allow
        } else if peer.excess.try_spend(now) {
            MessageVerdict::Refuse(Refusal::TooFast(self.messages_per_second))
        } else {
            MessageVerdict::Disconnect(Refusal::TooFast(self.messages_per_second))
        };
        Some((Caller { conn, player: peer.player }, verdict))
    }

    pub(crate) fn refund_message(&mut self, conn: ConnId) {
        if let Some(peer) = self.by_conn.get_mut(&conn) {
            peer.messages.refund();
        }
    }

    /// Returns whether the store may be asked.
    pub(crate) fn count_archive_query(&mut self, conn: ConnId, now: Moment) -> bool {
        self.by_conn.get_mut(&conn).is_some_and(|peer| peer.archive_queries.try_spend(now))
            && self.archive_queries.try_spend(now)
    }
}
