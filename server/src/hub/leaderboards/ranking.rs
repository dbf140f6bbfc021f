//! One row for each player, kept in order of points.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use ironwake_shared::protocol::{Boards, Leaderboard};

use crate::store::PlayerId;

/// The most points first, and then the oldest identity.
pub(super) type RankKey = (Reverse<i64>, PlayerId);

pub(super) trait RankedRow {
    fn key(&self) -> RankKey;
}

#[derive(Clone)]
pub(super) struct Ranking<Row> {
    rows: HashMap<PlayerId, Row>,
    /// Sorted, so that a page is a slice and a player's place is a binary search.
    order: Vec<RankKey>,
}

/// Which rows are wanted, and for whom.
#[derive(Clone, Copy)]
pub(crate) struct PageRequest {
    page: u32,
    rows: u32,
    asker: Option<PlayerId>,
}

impl PageRequest {
    pub(crate) const TOP: Self = Self { page: 0, rows: Boards::ROWS, asker: None };

    pub(crate) fn of(page: u32, asker: PlayerId) -> Self {
        Self { page, rows: Leaderboard::PAGE, asker: Some(asker) }
    }
}

/// A page of a ranking as one player sees it.
pub(super) struct Page<T> {
    pub(super) page: u32,
    pub(super) players: u32,
    pub(super) rows: Vec<T>,
    pub(super) you: Option<T>,
}

impl<Row> Default for Ranking<Row> {
    fn default() -> Self {
        Self { rows: HashMap::new(), order: Vec::new() }
    }
}

impl<Row: RankedRow> Ranking<Row> {
    pub(super) fn get(&self, player: PlayerId) -> Option<&Row> {
        self.rows.get(&player)
    }

    /// Adds or replaces a player's row. Loading is quickest in the order of the keys.
    pub(super) fn insert(&mut self, row: Row) {
        let key @ (_, player) = row.key();
        if let Some(old) = self.position(player) {
            self.order.remove(old);
        }
        self.order.insert(self.order.partition_point(|&other| other < key), key);
        self.rows.insert(player, row);
    }

    pub(super) fn remove_all(&mut self, players: &HashSet<PlayerId>) {
        self.rows.retain(|player, _| !players.contains(player));
        self.order.retain(|(_, player)| !players.contains(player));
    }

    /// That page, or the last if there are not so many. `describe` gets each row with its place.
    pub(super) fn page<T>(
        &self,
        PageRequest { page, rows, asker }: PageRequest,
        describe: impl Fn(u32, &Row) -> T,
    ) -> Page<T> {
        let at = |position: usize| {
            let row = self.get(self.order.get(position)?.1)?;
            Some(describe(u32::try_from(position + 1).ok()?, row))
        };
        let players = u32::try_from(self.order.len()).unwrap_or(u32::MAX);
        let page = page.min(players.saturating_sub(1) / rows);
        let positions = ((page * rows) as usize..).take(rows as usize);
        let rows = positions.map_while(at).collect();
        Page { page, players, rows, you: asker.and_then(|asker| at(self.position(asker)?)) }
    }

    fn position(&self, player: PlayerId) -> Option<usize> {
        self.order.binary_search(&self.get(player)?.key()).ok()
    }
}
