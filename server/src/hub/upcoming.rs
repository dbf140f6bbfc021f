//! Which stored rooms must be read before an input is handled.
//!
//! A login reads all of the player's rooms, so a message needs only those of other people.

use ironwake_shared::protocol::{ClientMessage, Code};

use super::login::Login;
use super::players::Players;
use super::rooms::Rooms;
use crate::control::Command;

/// An input that the hub is about to be given.
#[derive(Clone, Copy)]
pub(crate) enum Upcoming<'a> {
    Login(&'a Login),
    Message(&'a ClientMessage),
    Command(&'a Command),
}

impl Upcoming<'_> {
    pub(super) fn unread_rooms(self, players: &Players, rooms: &Rooms) -> Vec<Code> {
        let (player, code) = match self {
            Self::Login(Login { hello, .. }) => {
                (players.with_secret((&hello.secret).into()), hello.invite)
            }
            Self::Message(
                &(ClientMessage::JoinRoom(code)
                | ClientMessage::Watch(code)
                | ClientMessage::GiveUpSeat(code)),
            ) => (None, Some(code)),
            Self::Message(ClientMessage::Challenge { to, .. }) => (players.find(to), None),
            // The code that this gives logs a new device in as the player.
            Self::Command(Command::Recover(name)) => (players.find(name), None),
            Self::Command(Command::Matches { .. } | Command::Forget(_)) => {
                return rooms.unread().collect();
            }
            Self::Message(_) | Self::Command(_) => (None, None),
        };
        let seats = player.into_iter().flat_map(|player| players.rooms_of(player)).copied();
        seats.chain(code).filter(|&code| rooms.is_unread(code)).collect()
    }
}
