//! Who is online, and what each is doing.

use ironwake_shared::Text;
use ironwake_shared::protocol::{self, Doing, Person, Phase};

use super::{ConnId, Hub, Place, Room, Session};

/// The most people in one picture of the lobby.
const LISTED_PEOPLE: usize = 50;

impl Hub {
    pub(super) fn lobby_picture(&self) -> protocol::Lobby {
        let picture = self.lobby.picture(&self.context.players, &self.rooms, self.sessions.len());
        let arena = self.arena_room().map(|room| room.billing(&self.context.players));
        protocol::Lobby { people: self.people(), arena, ..picture }
    }

    /// Those in the lobby come first, since they can be challenged, and newcomers before the rest.
    fn people(&self) -> Vec<Person> {
        let in_lobby = self.lobby.watchers().rev().filter_map(|it| self.sessions.get_key_value(it));
        let elsewhere = self.sessions.iter().rev().filter(|(_, it)| it.place != Place::Lobby);
        let person = |(&conn, session): (&ConnId, &Session)| Person {
            name: self.context.players.name(session.player),
            bot: self.context.players.is_bot(session.player),
            doing: self.doing(conn, session.place),
        };
        in_lobby.chain(elsewhere).take(LISTED_PEOPLE).map(person).collect()
    }

    pub(super) fn doing(&self, conn: ConnId, place: Place) -> Doing {
        let game = |room: &Room| Text::new(room.game().info.id);
        match place {
            Place::Nowhere => Doing::Arriving,
            Place::Lobby => self
                .lobby
                .queues
                .game_of(conn)
                .map_or(Doing::Idle, |game| Doing::Queued(game.info.id.into())),
            Place::Gallery(code) => {
                self.rooms.get(code).map_or(Doing::Arriving, |room| Doing::Watching(game(room)))
            }
            Place::Room(code) => match self.rooms.get(code) {
                Some(room) if room.phase() == Phase::Playing => Doing::Playing(game(room)),
                Some(room) => Doing::Seated(game(room)),
                None => Doing::Arriving,
            },
        }
    }
}
