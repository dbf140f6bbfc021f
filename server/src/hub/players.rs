//! Identities, and the names that belong to them.

use std::collections::{BTreeSet, HashMap};

use ironwake_shared::Text;
use ironwake_shared::protocol::{BOT_MARK, Code, LinkCode, Name, PeerAddress};

use crate::store::{DeviceRow, FORGOTTEN, PlayerId, PlayerRow, SecretHash};

/// The most results that wait for one absent player; older ones are dropped.
const KEPT_NOTICES: usize = 8;

struct Player {
    row: PlayerRow,
    /// Where they last connected from, since the server started.
    address: Option<PeerAddress>,
    /// Where they have a seat, the most recently entered first.
    rooms: Vec<Code>,
}

impl Player {
    fn new(row: PlayerRow) -> Self {
        Self { row, address: None, rooms: Vec::new() }
    }
}

#[derive(Default)]
pub(crate) struct Players {
    /// Boxed, since up to half of the map is empty.
    by_id: HashMap<PlayerId, Box<Player>>,
    by_secret: HashMap<SecretHash, PlayerId>,
    /// Keyed by [`Name::key`].
    by_name: HashMap<String, PlayerId>,
    /// Each player under their [`Name::skeletons`]. Stored names may share one.
    by_skeleton: BTreeSet<(String, PlayerId)>,
    last_id: i64,
}

impl Players {
    pub(crate) fn new(rows: Vec<PlayerRow>, last_id: i64) -> Self {
        let mut players = Self { last_id, ..Self::default() };
        rows.into_iter().for_each(|row| players.insert(Player::new(row)));
        players
    }

    pub(crate) fn len(&self) -> usize {
        self.by_id.len()
    }

    pub(crate) fn row(&self, id: PlayerId) -> Option<&PlayerRow> {
        self.by_id.get(&id).map(|player| &player.row)
    }

    pub(crate) fn name(&self, id: PlayerId) -> Text {
        self.row(id).map(|row| row.name.clone()).unwrap_or_default()
    }

    pub(crate) fn is_bot(&self, id: PlayerId) -> bool {
        self.row(id).is_some_and(|row| row.bot)
    }

    pub(crate) fn address(&self, id: PlayerId) -> Option<PeerAddress> {
        self.by_id.get(&id)?.address
    }

    /// Where they have a seat, the most recently entered first.
    pub(crate) fn rooms_of(&self, id: PlayerId) -> &[Code] {
        self.by_id.get(&id).map_or(&[], |player| &player.rooms)
    }

    pub(crate) fn has_seat_or_notice(&self, id: PlayerId) -> bool {
        self.by_id.get(&id).is_some_and(|it| !it.rooms.is_empty() || !it.row.notices.is_empty())
    }

    /// Those who have no seat anywhere.
    pub(crate) fn unseated(&self) -> impl Iterator<Item = &PlayerRow> {
        self.by_id.values().filter(|player| player.rooms.is_empty()).map(|player| &player.row)
    }

    /// The player whose name somebody has typed.
    pub(crate) fn find(&self, typed: &str) -> Option<PlayerId> {
        self.named(&typed.parse().ok()?)
    }

    pub(crate) fn with_secret(&self, secret: SecretHash) -> Option<PlayerId> {
        self.by_secret.get(&secret).copied()
    }

    pub(crate) fn named(&self, name: &Name) -> Option<PlayerId> {
        self.by_name.get(&name.key()).copied()
    }

    /// Somebody but `asker` who has `name`, or a name that looks like it.
    pub(crate) fn lookalike(&self, name: &Name, asker: Option<PlayerId>) -> Option<PlayerId> {
        let all_under = |it: String| (it.clone(), PlayerId(i64::MIN))..=(it, PlayerId(i64::MAX));
        let alike = name.skeletons().map(|skeleton| self.by_skeleton.range(all_under(skeleton)));
        alike.into_iter().flatten().map(|&(_, id)| id).find(|&id| Some(id) != asker)
    }

    /// `name` if it is free, and otherwise with a number after it.
    pub(crate) fn free_name_like(&self, name: Name) -> Name {
        let name = if is_reserved(&name) { Name::nearest("") } else { name };
        // Small numbers read best; past them, one that no identity has had ends the search fast.
        let unused = u32::try_from(self.last_id).unwrap_or_default().max(10);
        let numbered = (2..10).chain(unused..).map(|number| name.numbered(number));
        let mut candidates = std::iter::once(name.clone()).chain(numbered);
        candidates.find(|it| self.lookalike(it, None).is_none()).unwrap_or(name.clone())
    }

    /// Adds an identity, with no device yet, under a name that must be free.
    pub(crate) fn register(&mut self, name: Name) -> PlayerId {
        let id = PlayerId(self.last_id + 1);
        self.insert(Player::new(PlayerRow {
            id,
            devices: Vec::new(),
            name: name.into(),
            notices: Vec::new(),
            last_seen: 0,
            bot: false,
            has_played: false,
        }));
        id
    }

    /// Gives an identity a name that must be free or its own, and frees the one it had.
    pub(crate) fn rename(&mut self, id: PlayerId, name: Name) {
        if let Some(mut player) = self.take(id) {
            player.row.name = name.into();
            self.insert(player);
        }
    }

    /// The oldest first.
    pub(crate) fn devices(&self, id: PlayerId) -> &[DeviceRow] {
        self.row(id).map_or(&[], |row| &row.devices)
    }

    /// Adds a device, which must be nobody else's, or brings it up to date.
    pub(crate) fn put_device(&mut self, id: PlayerId, device: DeviceRow) {
        self.by_secret.insert(device.secret, id);
        self.update(id, |Player { row: PlayerRow { devices, .. }, .. }| {
            match devices.iter_mut().find(|it| it.secret == device.secret) {
                Some(known) => *known = device,
                None => {
                    // Most players never have a second.
                    devices.reserve_exact(1);
                    devices.push(device);
                }
            }
        });
    }

    pub(crate) fn remove_device(&mut self, secret: SecretHash) {
        if let Some(id) = self.by_secret.remove(&secret) {
            self.update(id, |player| player.row.devices.retain(|it| it.secret != secret));
        }
    }

    pub(crate) fn remove(&mut self, id: PlayerId) {
        self.take(id);
    }

    pub(crate) fn set_address(&mut self, id: PlayerId, address: Option<PeerAddress>) {
        self.update(id, |player| player.address = address);
    }

    pub(crate) fn set_bot(&mut self, id: PlayerId, is_bot: bool) {
        self.update(id, |player| player.row.bot = is_bot);
    }

    pub(crate) fn mark_seen(&mut self, id: PlayerId, unix: i64) {
        self.update(id, |player| player.row.last_seen = unix);
    }

    pub(crate) fn mark_played(&mut self, id: PlayerId) {
        self.update(id, |player| player.row.has_played = true);
    }

    pub(crate) fn note_seat(&mut self, id: PlayerId, code: Code) {
        self.forget_seat(id, code);
        self.update(id, |player| player.rooms.insert(0, code));
    }

    pub(crate) fn forget_seat(&mut self, id: PlayerId, code: Code) {
        self.update(id, |player| player.rooms.retain(|&other| other != code));
    }

    /// Takes away every seat in a room that is gone.
    pub(crate) fn forget_room(&mut self, code: Code) {
        self.by_id.values_mut().for_each(|player| player.rooms.retain(|&other| other != code));
    }

    pub(crate) fn add_notice(&mut self, id: PlayerId, notice: Text) {
        self.update(id, |Player { row: PlayerRow { notices, .. }, .. }| {
            notices.push(notice);
            notices.drain(..notices.len().saturating_sub(KEPT_NOTICES));
        });
    }

    pub(crate) fn take_notices(&mut self, id: PlayerId) -> Vec<Text> {
        self.by_id.get_mut(&id).map_or(Vec::new(), |it| std::mem::take(&mut it.row.notices))
    }

    /// Takes `name` out of the results that wait for other players, and returns those players.
    pub(crate) fn redact_notices(&mut self, name: &str) -> Vec<PlayerId> {
        let redact = |notice: &Text| {
            let ends = [" ended", " was", ",", BOT_MARK];
            let places =
                ["against ", ", "].into_iter().flat_map(|lead| ends.map(|end| (lead, end)));
            Text::from(places.fold(notice.to_string(), |text, (lead, end)| {
                text.replace(&format!("{lead}{name}{end}"), &format!("{lead}{FORGOTTEN}{end}"))
            }))
        };
        let change = |player: &mut Box<Player>| {
            let notices = Vec::from_iter(player.row.notices.iter().map(redact));
            (std::mem::replace(&mut player.row.notices, notices) != player.row.notices)
                .then_some(player.row.id)
        };
        self.by_id.values_mut().filter_map(change).collect()
    }

    fn update(&mut self, id: PlayerId, change: impl FnOnce(&mut Player)) {
        self.by_id.get_mut(&id).map(Box::as_mut).map(change);
    }

    fn take(&mut self, id: PlayerId) -> Option<Player> {
        let player = self.by_id.remove(&id)?;
        let name = Name::nearest(&player.row.name);
        player.row.devices.iter().for_each(|it| _ = self.by_secret.remove(&it.secret));
        self.by_name.remove(&name.key());
        for skeleton in name.skeletons() {
            self.by_skeleton.remove(&(skeleton, id));
        }
        Some(*player)
    }

    fn insert(&mut self, player: Player) {
        let (id, name) = (player.row.id, Name::nearest(&player.row.name));
        self.last_id = self.last_id.max(id.0);
        self.by_secret.extend(player.row.devices.iter().map(|it| (it.secret, id)));
        self.by_name.insert(name.key(), id);
        self.by_skeleton.extend(name.skeletons().map(|skeleton| (skeleton, id)));
        self.by_id.insert(id, Box::new(player));
    }
}

/// Whether `name` could pass for a bot's mark, a computer player or somebody who is forgotten, or
/// could give a linking code away.
pub(crate) fn is_reserved(name: &Name) -> bool {
    let squeezed = |name: &Name| name.skeletons().map(|skeleton| skeleton.replace(' ', ""));
    let word = |word: &str| {
        let [skeleton, _] = squeezed(&Name::nearest(word));
        skeleton
    };
    let unnumbered = Name::nearest(name.trim_end_matches(|c: char| c.is_numeric()));
    LinkCode::is_meant(name)
        || squeezed(name).iter().any(|it| it.contains(&word(BOT_MARK)))
        || squeezed(&unnumbered).iter().any(|it| ["Computer", FORGOTTEN].map(word).contains(it))
}
