//! Passing questions about finished matches on to the store, no faster than it can bear.

use ironwake_shared::protocol::ServerMessage;
use ironwake_shared::protocol::archive::{Answer, Query};

use super::requests::Caller;
use super::{Effect, Hub, Place, Rate, Room};
use crate::store::Inquiry;

const PER_MINUTE_EACH: u32 = 120;
/// The store's thread also commits orders, which must not wait long for readers.
const PER_SECOND_IN_ALL: u32 = 200;

impl Hub {
    pub(super) fn inquire(&mut self, Caller { conn, player }: Caller, query: Query) {
        let Some(session) = self.sessions.get_mut(&conn) else { return };
        let now = self.context.now;
        if !session.inquiries.spend(Rate::per_minute(PER_MINUTE_EACH), now.moment)
            || !self.inquiries.spend(Rate::per_second(PER_SECOND_IN_ALL), now.moment)
        {
            let reason = "The server is asked for too many replays: try again in a moment.";
            return self.context.send(conn, ServerMessage::Archive(Answer::Refused(reason.into())));
        }
        let attending = match session.place {
            Place::Room(code) | Place::Gallery(code) => {
                self.rooms.get(code).and_then(Room::match_id)
            }
            Place::Nowhere | Place::Lobby => None,
        };
        let inquiry = Inquiry { query, asker: player, attending, at: now.unix };
        self.context.effects.push(Effect::Inquire(conn, inquiry));
    }
}
