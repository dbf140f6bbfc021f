//! Spectators. They hold nothing: no seat, no clock, no row in the store, and no room open.

use std::collections::BTreeSet;
use std::time::Duration;

use ironwake_shared::round::Moment;

use crate::hub::context::ConnId;

/// Arrivals and departures are told together after this long, so that they cannot flood the players.
const COUNT_DELAY: Duration = Duration::from_millis(500);

#[derive(Default)]
pub(crate) struct Spectators {
    conns: BTreeSet<ConnId>,
    /// When to tell the room how many watch, if that has changed.
    count_due: Option<Moment>,
}

impl Spectators {
    pub(crate) fn conns(&self) -> impl Iterator<Item = ConnId> {
        self.conns.iter().copied()
    }

    pub(crate) fn count(&self) -> u16 {
        u16::try_from(self.conns.len()).unwrap_or(u16::MAX)
    }

    pub(crate) fn has_room_for(&self, conn: ConnId, limit: u16) -> bool {
        self.count() < limit || self.conns.contains(&conn)
    }

    pub(super) fn add(&mut self, conn: ConnId, now: Moment) {
        if self.conns.insert(conn) {
            self.count_due.get_or_insert(now + COUNT_DELAY);
        }
    }

    pub(super) fn remove(&mut self, conn: ConnId, now: Moment) {
        if self.conns.remove(&conn) {
            self.count_due.get_or_insert(now + COUNT_DELAY);
        }
    }

    pub(super) fn deadline(&self) -> Option<Moment> {
        self.count_due
    }

    /// Whether it is time to tell a changed count. It says so once.
    pub(super) fn take_due_count(&mut self, now: Moment) -> bool {
        self.count_due.take_if(|due| *due <= now).is_some()
    }
}
