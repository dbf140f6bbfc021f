//! Letting spectators into rooms, and out of those that close.

use ironwake_shared::protocol::{Code, ServerMessage};

use super::refusal::Refusal;
use super::requests::Caller;
use super::{Exit, Hub, Place, Room};

impl Hub {
    /// Whoever has a seat in the room is put back in it, so that nobody watches their clock run out.
    /// The arena has no such clock.
    pub(super) fn watch(&mut self, caller: Caller, code: Code) -> Result<(), Refusal> {
        let limit = self.config.limits.spectators_per_room;
        let room = self.look_up(caller, code)?;
        if room.seat_of(caller.player).is_some() && !room.is_arena() {
            self.enter_room(caller, code);
        } else if room.gallery().admits(caller.conn, limit) {
            self.relocate(caller.conn, Place::Gallery(code), Exit::Left);
            self.in_room(code, |room, context| room.admit_spectator(context, caller.conn));
        } else {
            return Err(Refusal::GalleryFull(limit));
        }
        Ok(())
    }

    /// Tells the spectators of a room that has closed, who are then nowhere.
    pub(super) fn clear_gallery(&mut self, room: &Room) {
        for conn in room.gallery().conns() {
            self.context.send(conn, ServerMessage::RoomClosed(room.code()));
            if let Some(session) = self.sessions.get_mut(&conn) {
                session.place = Place::Nowhere;
            }
        }
    }
}
