//! Identities, and the names that belong to them.

use std::collections::HashMap;

use ironwake_shared::Text;
use ironwake_shared::protocol::{Code, Name};
use ironwake_shared::round::Moment;

use super::{Allowance, ConnId};
use crate::store::{PlayerId, PlayerRow, SecretHash};

/// The most results that wait for one absent player; older ones make way.
const KEPT_NOTICES: usize = 8;

pub(super) struct Player {
    pub(super) row: PlayerRow,
    pub(super) conn: Option<ConnId>,
    /// Where they have a seat, the most recently entered first.
    pub(super) rooms: Vec<Code>,
    /// Kept here and not with the connection, so that connecting again buys no more.
    pub(super) chat: Allowance,
    pub(super) challenges: Allowance,
    /// Who has declined their challenge, and until when that stands.
    pub(super) declined_by: Vec<(PlayerId, Moment)>,
}

impl Player {
    fn new(row: PlayerRow) -> Self {
        let (rooms, chat, challenges, declined_by) = Default::default();
        Self { row, conn: None, rooms, chat, challenges, declined_by }
    }

    pub(super) fn note_seat(&mut self, code: Code) {
        self.forget_seat(code);
        self.rooms.insert(0, code);
    }

    pub(super) fn forget_seat(&mut self, code: Code) {
        self.rooms.retain(|&other| other != code);
    }

    pub(super) fn add_notice(&mut self, notice: Text) {
        let notices = &mut self.row.notices;
        notices.push(notice);
        notices.drain(..notices.len().saturating_sub(KEPT_NOTICES));
    }
}

#[derive(Default)]
pub(super) struct Players {
    by_id: HashMap<PlayerId, Player>,
    by_secret: HashMap<SecretHash, PlayerId>,
    /// Keyed by [`Name::key`].
    by_name: HashMap<String, PlayerId>,
    last_id: i64,
}

impl Players {
    pub(super) fn new(rows: Vec<PlayerRow>, last_id: i64) -> Self {
        let mut players = Self { last_id, ..Self::default() };
        rows.into_iter().for_each(|row| players.insert(row));
        players
    }

    pub(super) fn len(&self) -> usize {
        self.by_id.len()
    }

    pub(super) fn get(&self, id: PlayerId) -> Option<&Player> {
        self.by_id.get(&id)
    }

    pub(super) fn get_mut(&mut self, id: PlayerId) -> Option<&mut Player> {
        self.by_id.get_mut(&id)
    }

    pub(super) fn name(&self, id: PlayerId) -> Text {
        self.get(id).map(|player| player.row.name.clone()).unwrap_or_default()
    }

    pub(super) fn is_bot(&self, id: PlayerId) -> bool {
        self.get(id).is_some_and(|player| player.row.bot)
    }

    pub(super) fn with_secret(&self, secret: SecretHash) -> Option<PlayerId> {
        self.by_secret.get(&secret).copied()
    }

    pub(super) fn named(&self, name: &Name) -> Option<PlayerId> {
        self.by_name.get(&name.key()).copied()
    }

    /// `name` if nobody has it, and otherwise with a number after it.
    pub(super) fn free_name_like(&self, name: Name) -> Name {
        // Small numbers read best; past them, one that no identity has had ends the search fast.
        let unused = u32::try_from(self.last_id).unwrap_or_default().max(10);
        let numbered = (2..10).chain(unused..).map(|number| name.numbered(number));
        let mut candidates = std::iter::once(name.clone()).chain(numbered);
        candidates.find(|candidate| self.named(candidate).is_none()).unwrap_or(name.clone())
    }

    /// Adds an identity under a name that must be free.
    pub(super) fn enrol(&mut self, secret: SecretHash, name: Name) -> PlayerId {
        let id = PlayerId(self.last_id + 1);
        self.insert(PlayerRow {
            id,
            secret,
            name: name.into(),
            notices: Vec::new(),
            last_seen: 0,
            bot: false,
        });
        id
    }

    /// Gives an identity a name that must be free or its own, and frees the one it had.
    pub(super) fn rename(&mut self, id: PlayerId, name: Name) {
        if let Some(player) = self.by_id.get_mut(&id) {
            self.by_name.remove(&key(&player.row.name));
            self.by_name.insert(name.key(), id);
            player.row.name = name.into();
        }
    }

    /// Forgets up to `most` identities that have no seat and were last seen before `cutoff`.
    pub(super) fn forget_unused(&mut self, cutoff: i64, most: usize) -> Vec<PlayerId> {
        let is_unused = |_: &PlayerId, player: &mut Player| {
            player.conn.is_none() && player.rooms.is_empty() && player.row.last_seen < cutoff
        };
        let forget = |(id, player): (PlayerId, Player)| {
            self.by_secret.remove(&player.row.secret);
            self.by_name.remove(&key(&player.row.name));
            id
        };
        self.by_id.extract_if(is_unused).take(most).map(forget).collect()
    }

    fn insert(&mut self, row: PlayerRow) {
        self.last_id = self.last_id.max(row.id.0);
        self.by_secret.insert(row.secret, row.id);
        self.by_name.insert(key(&row.name), row.id);
        self.by_id.insert(row.id, Player::new(row));
    }
}

fn key(stored: &Text) -> String {
    Name::nearest(stored).key()
}
