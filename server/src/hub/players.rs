//! Identities, and the names that belong to them.

use std::collections::{BTreeSet, HashMap};
use std::net::IpAddr;

use ironwake_shared::Text;
use ironwake_shared::protocol::{BOT_MARK, Code, Name};
use ironwake_shared::round::Moment;

use super::{Allowance, ConnId};
use crate::store::{FORGOTTEN, PlayerId, PlayerRow, SecretHash};

/// The most results that wait for one absent player; older ones make way.
const KEPT_NOTICES: usize = 8;

pub(super) struct Player {
    pub(super) row: PlayerRow,
    pub(super) conn: Option<ConnId>,
    /// Where they last connected from, since the server started.
    pub(super) address: Option<IpAddr>,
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
        Self { row, conn: None, address: None, rooms, chat, challenges, declined_by }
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
    /// Each player under their [`Name::skeletons`]. Stored names may share one.
    by_skeleton: BTreeSet<(String, PlayerId)>,
    last_id: i64,
}

impl Players {
    pub(super) fn new(rows: Vec<PlayerRow>, last_id: i64) -> Self {
        let mut players = Self { last_id, ..Self::default() };
        rows.into_iter().for_each(|row| players.insert(Player::new(row)));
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

    /// Somebody but `asker` who has `name`, or a name that looks like it.
    pub(super) fn lookalike(&self, name: &Name, asker: Option<PlayerId>) -> Option<PlayerId> {
        let sharing = |skeleton: String| {
            self.by_skeleton
                .range((skeleton.clone(), PlayerId(i64::MIN))..=(skeleton, PlayerId(i64::MAX)))
        };
        name.skeletons()
            .into_iter()
            .flat_map(sharing)
            .map(|&(_, id)| id)
            .find(|&id| Some(id) != asker)
    }

    /// `name` if it is free, and otherwise with a number after it.
    pub(super) fn free_name_like(&self, name: Name) -> Name {
        let name = if is_reserved(&name) { Name::nearest("") } else { name };
        // Small numbers read best; past them, one that no identity has had ends the search fast.
        let unused = u32::try_from(self.last_id).unwrap_or_default().max(10);
        let numbered = (2..10).chain(unused..).map(|number| name.numbered(number));
        let mut candidates = std::iter::once(name.clone()).chain(numbered);
        candidates
            .find(|candidate| self.lookalike(candidate, None).is_none())
            .unwrap_or(name.clone())
    }

    /// Adds an identity under a name that must be free.
    pub(super) fn enrol(&mut self, secret: SecretHash, name: Name) -> PlayerId {
        let id = PlayerId(self.last_id + 1);
        self.insert(Player::new(PlayerRow {
            id,
            secret,
            name: name.into(),
            notices: Vec::new(),
            last_seen: 0,
            bot: false,
            has_played: false,
        }));
        id
    }

    /// Gives an identity a name that must be free or its own, and frees the one it had.
    pub(super) fn rename(&mut self, id: PlayerId, name: Name) {
        if let Some(mut player) = self.remove(id) {
            player.row.name = name.into();
            self.insert(player);
        }
    }

    /// Forgets up to `most` identities that have no seat and have expired.
    pub(super) fn forget_unused(
        &mut self,
        has_expired: impl Fn(&PlayerRow) -> bool,
        most: usize,
    ) -> Vec<PlayerId> {
        let is_unused = |player: &&Player| {
            player.conn.is_none() && player.rooms.is_empty() && has_expired(&player.row)
        };
        let unused =
            Vec::from_iter(self.by_id.values().filter(is_unused).take(most).map(|it| it.row.id));
        unused.iter().for_each(|&id| drop(self.remove(id)));
        unused
    }

    /// Takes away every seat in a room that is gone.
    pub(super) fn forget_room(&mut self, code: Code) {
        self.by_id.values_mut().for_each(|player| player.forget_seat(code));
    }

    pub(super) fn remove(&mut self, id: PlayerId) -> Option<Player> {
        let player = self.by_id.remove(&id)?;
        let name = Name::nearest(&player.row.name);
        self.by_secret.remove(&player.row.secret);
        self.by_name.remove(&name.key());
        for skeleton in name.skeletons() {
            self.by_skeleton.remove(&(skeleton, id));
        }
        Some(player)
    }

    /// Takes `name` out of the results that wait for other players, and returns those players.
    pub(super) fn redact_notices(&mut self, name: &str) -> Vec<PlayerId> {
        let redact = |notice: &Text| {
            let ends = [" ended", " was", ",", BOT_MARK];
            let places =
                ["against ", ", "].into_iter().flat_map(|lead| ends.map(|end| (lead, end)));
            Text::from(places.fold(notice.to_string(), |text, (lead, end)| {
                text.replace(&format!("{lead}{name}{end}"), &format!("{lead}{FORGOTTEN}{end}"))
            }))
        };
        let change = |player: &mut Player| {
            let notices = Vec::from_iter(player.row.notices.iter().map(redact));
            (std::mem::replace(&mut player.row.notices, notices) != player.row.notices)
                .then_some(player.row.id)
        };
        self.by_id.values_mut().filter_map(change).collect()
    }

    fn insert(&mut self, player: Player) {
        let (id, name) = (player.row.id, Name::nearest(&player.row.name));
        self.last_id = self.last_id.max(id.0);
        self.by_secret.insert(player.row.secret, id);
        self.by_name.insert(name.key(), id);
        self.by_skeleton.extend(name.skeletons().map(|skeleton| (skeleton, id)));
        self.by_id.insert(id, player);
    }
}

/// Whether `name` could pass for a bot's mark, a computer player or somebody who is forgotten.
pub(super) fn is_reserved(name: &Name) -> bool {
    let squeezed = |name: &Name| name.skeletons().map(|skeleton| skeleton.replace(' ', ""));
    let word = |word: &str| {
        let [skeleton, _] = squeezed(&Name::nearest(word));
        skeleton
    };
    let unnumbered = Name::nearest(name.trim_end_matches(|c: char| c.is_numeric()));
    squeezed(name).iter().any(|it| it.contains(&word(BOT_MARK)))
        || squeezed(&unnumbered).iter().any(|it| ["Computer", FORGOTTEN].map(word).contains(it))
}
