//! The lobby: who is watching it, and who is queued for a quick match.

use std::collections::BTreeSet;
use std::time::Duration;

use ironwake_shared::game::AnyGame;
use ironwake_shared::games;
use ironwake_shared::protocol::{self, GameCount, ServerMessage};
use ironwake_shared::round::Moment;

use super::queue::Queues;
use super::{ConnId, Context, Players, Rooms};

/// The most rooms in one picture of the lobby.
const LISTED_ROOMS: usize = 50;
/// The most matches that it offers to watch.
const LISTED_MATCHES: usize = 20;
/// The shortest time between two broadcasts.
const BROADCAST_GAP: Duration = Duration::from_millis(200);
/// The gap grows by this for each watcher, so the lobby's traffic has a ceiling however many watch.
const GAP_PER_WATCHER: Duration = Duration::from_millis(2);

#[derive(Default)]
pub(super) struct Lobby {
    watchers: BTreeSet<ConnId>,
    pub(super) queues: Queues,
    changed: bool,
    next_broadcast: Moment,
}

impl Lobby {
    pub(super) fn enter(&mut self, conn: ConnId) {
        self.watchers.insert(conn);
    }

    pub(super) fn leave(&mut self, conn: ConnId, now: Moment) {
        self.watchers.remove(&conn);
        self.changed |= self.queues.leave(conn, now);
    }

    pub(super) fn is_watched_by(&self, conn: ConnId) -> bool {
        self.watchers.contains(&conn)
    }

    pub(super) fn mark_changed(&mut self) {
        self.changed = true;
    }

    /// When the watchers are next due a picture.
    pub(super) fn deadline(&self) -> Option<Moment> {
        (self.changed && !self.watchers.is_empty()).then_some(self.next_broadcast)
    }

    pub(super) fn broadcast(&mut self, context: &mut Context, rooms: &Rooms, online: usize) {
        let picture = self.picture(&context.players, rooms, online);
        for &conn in &self.watchers {
            context.send(conn, ServerMessage::Lobby(picture.clone()));
        }
        let gap = BROADCAST_GAP + GAP_PER_WATCHER * count(self.watchers.len());
        self.next_broadcast = context.now.moment + gap;
        self.changed = false;
    }

    pub(super) fn picture(
        &self,
        players: &Players,
        rooms: &Rooms,
        online: usize,
    ) -> protocol::Lobby {
        let game_count = |game: &AnyGame| GameCount {
            game: game.info.id.into(),
            queued: count(self.queues.len(game)),
            playing: count(rooms.playing(game)),
        };
        protocol::Lobby {
            online: count(online),
            games: games::ALL.iter().map(game_count).collect(),
            rooms: rooms.listed().take(LISTED_ROOMS).map(|room| room.summary(players)).collect(),
            live: rooms.live().take(LISTED_MATCHES).map(|room| room.billing(players)).collect(),
        }
    }
}

fn count(number: usize) -> u32 {
    u32::try_from(number).unwrap_or(u32::MAX)
}
