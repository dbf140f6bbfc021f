//! The lobby: who is watching it, and who is queued for a quick match.

use std::collections::BTreeSet;
use std::time::Duration;

use ironwake_shared::protocol::{self, GameCount, ServerMessage};
use ironwake_shared::round::Moment;
use ironwake_shared::{AnyGame, games};

use super::chat::LobbyChat;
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
    pub(super) chat: LobbyChat,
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

    /// In the order in which they connected.
    pub(super) fn watchers(&self) -> impl DoubleEndedIterator<Item = &ConnId> {
        self.watchers.iter()
    }

    pub(super) fn mark_changed(&mut self) {
        self.changed = true;
    }

    pub(super) fn has_changed(&self) -> bool {
        self.changed
    }

    /// When the watchers are next due a picture or some chat.
    pub(super) fn deadline(&self) -> Option<Moment> {
        let has_news = self.changed || self.chat.has_news();
        (has_news && !self.watchers.is_empty()).then_some(self.next_broadcast)
    }

    pub(super) fn broadcast(&mut self, context: &mut Context, picture: Option<protocol::Lobby>) {
        let chat = self.chat.has_news().then(|| ServerMessage::Chat(self.chat.take_batch()));
        for message in picture.map(ServerMessage::Lobby).into_iter().chain(chat) {
            self.watchers.iter().for_each(|&conn| context.send(conn, message.clone()));
        }
        let gap = BROADCAST_GAP + GAP_PER_WATCHER * count(self.watchers.len());
        self.next_broadcast = context.now.moment + gap;
        self.changed = false;
    }

    /// The lobby without its list of people and its arena.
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
            people: Vec::new(),
            games: games::ALL.iter().map(game_count).collect(),
            rooms: rooms.listed().take(LISTED_ROOMS).map(|room| room.summary(players)).collect(),
            live: rooms.live().take(LISTED_MATCHES).map(|room| room.billing(players)).collect(),
            arena: None,
        }
    }
}

fn count(number: usize) -> u32 {
    u32::try_from(number).unwrap_or(u32::MAX)
}
