//! Keeping a panic in one match's rules from the rest of the server.

use std::panic::{self, AssertUnwindSafe};

use ironwake_shared::protocol::{Code, ServerMessage};

use super::{Context, Hub, Place, Room};
use crate::store::{MatchId, Write};

const STOPPED: &str = "A fault in the server stopped this match. Nobody has lost it.";

/// Runs `act`, and gives `None` if it panics. The caller must discard the room that it acted on.
pub(super) fn catch<T>(act: impl FnOnce() -> T) -> Option<T> {
    // Rules change only their own match, and their effects are taken once they have returned.
    panic::catch_unwind(AssertUnwindSafe(act)).ok()
}

impl Hub {
    /// Adds the stored room that `restore` gives. If that fails or panics, the room is left out.
    pub(super) fn take_up(
        &mut self,
        match_id: Option<MatchId>,
        restore: impl FnOnce(&mut Context) -> anyhow::Result<Room>,
    ) {
        let panicked = || Err(anyhow::anyhow!("its match panicked"));
        match catch(|| restore(&mut self.context)).unwrap_or_else(panicked) {
            Ok(room) => {
                let code = room.code();
                self.rooms.insert(room);
                self.in_room(code, Room::run_match_clocks);
            }
            Err(error) => {
                tracing::error!(match_id = match_id.map(|id| id.0), %error, "a room is left out");
            }
        }
    }

    /// Drops a room whose match has panicked, without running its rules again. It stays in the
    /// store for the next start, except that the arena is replaced.
    pub(super) fn discard_room(&mut self, code: Code) {
        let Some(room) = self.rooms.remove(code) else { return };
        let match_id = room.match_id().map(|id| id.0);
        tracing::error!(match_id, "a match panicked and was stopped");
        self.lobby.mark_changed();
        for (&conn, session) in &mut self.sessions {
            if [Place::Room(code), Place::Gallery(code)].contains(&session.place) {
                session.place = Place::Nowhere;
                self.context.send(conn, ServerMessage::RoomClosed(code));
                self.context.send(conn, ServerMessage::Refused(STOPPED.into()));
            }
        }
        self.context.players.forget_room(code);
        if self.arena.take_if(|arena| *arena == code).is_some() {
            self.context.store(Write::CloseRoom(code));
            self.open_arena();
        }
    }
}
