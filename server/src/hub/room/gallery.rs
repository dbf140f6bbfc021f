//! A room's spectators. They hold nothing: no seat, no clock, no row in the store, and not the
//! room itself.

use std::collections::BTreeSet;
use std::time::Duration;

use ironwake_shared::Viewer;
use ironwake_shared::protocol::ServerMessage;
use ironwake_shared::round::{MatchMessage, Moment};

use super::Room;
use crate::hub::{ConnId, Context};

/// Comings and goings are told together after this long, so that they cannot flood the players.
const HEAD_COUNT_DELAY: Duration = Duration::from_millis(500);

#[derive(Default)]
pub(in crate::hub) struct Gallery {
    conns: BTreeSet<ConnId>,
    /// When to tell the room how many watch, if that has changed.
    head_count: Option<Moment>,
}

impl Gallery {
    pub(in crate::hub) fn conns(&self) -> impl Iterator<Item = ConnId> {
        self.conns.iter().copied()
    }

    pub(in crate::hub) fn admits(&self, conn: ConnId, limit: u16) -> bool {
        self.len() < limit || self.conns.contains(&conn)
    }

    pub(super) fn len(&self) -> u16 {
        u16::try_from(self.conns.len()).unwrap_or(u16::MAX)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.conns.is_empty()
    }

    pub(super) fn deadline(&self) -> Option<Moment> {
        self.head_count
    }

    pub(super) fn tell(&self, context: &mut Context, message: &ServerMessage) {
        self.conns().for_each(|conn| context.send(conn, message.clone()));
    }

    fn note_change(&mut self, now: Moment) {
        self.head_count.get_or_insert(now + HEAD_COUNT_DELAY);
    }
}

impl Room {
    pub(in crate::hub) fn gallery(&self) -> &Gallery {
        &self.gallery
    }

    /// Shows a spectator the room and its match as they are, and from then on as they change.
    pub(in crate::hub) fn admit_spectator(&mut self, context: &mut Context, conn: ConnId) {
        // What happened before they came belongs in their snapshot, not in updates ahead of it.
        self.run_match_clocks(context);
        if self.gallery.conns.insert(conn) {
            self.gallery.note_change(context.now.moment);
        }
        context.send(conn, ServerMessage::Room(self.picture(&context.players)));
        if let Some(current) = &self.current {
            let snapshot = current.runner.snapshot(Viewer::Spectator);
            context.send(conn, ServerMessage::Match(MatchMessage::Snapshot(snapshot)));
        }
    }

    pub(in crate::hub) fn drop_spectator(&mut self, context: &mut Context, conn: ConnId) {
        if self.gallery.conns.remove(&conn) {
            self.gallery.note_change(context.now.moment);
        }
    }

    /// Tells the room and the lobby how many watch, if that is due.
    pub(super) fn count_heads(&mut self, context: &mut Context) {
        if self.gallery.head_count.take_if(|due| *due <= context.now.moment).is_some() {
            self.show(context);
            if self.is_live() || self.is_arena() {
                self.changes.get_or_insert_default();
            }
        }
    }
}
