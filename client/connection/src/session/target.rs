//! Where a player wants to be, and which of their rooms that means.

use ironwake_shared::Text;
use ironwake_shared::game::{Level, Settings};
use ironwake_shared::protocol::{ClientMessage, Code, Occupant, Phase, Room, RoomSummary, Turn};

/// A server's word decides how many rooms there are, and each takes messages to give up.
const MOST_REPLACED: usize = 8;

/// Where a player wants to be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    /// The lobby.
    Lobby,
    /// Their latest match in progress, or else a slow one that waits for their move, or else the lobby.
    Resume,
    /// The queue for the game with this id. On arriving at a server, a match of that game that is
    /// in progress comes first.
    Queue(Text),
    /// A room that exists.
    Room(Code),
    /// A room that exists, as a spectator unless they have a seat in it.
    Watch(Code),
    /// A room of their own.
    Open(NewRoom),
    /// The room of a host on this network, who must agree to it.
    AskToJoin,
}

impl Target {
    /// The code of the room that it names.
    pub fn code(&self) -> Option<Code> {
        match *self {
            Self::Room(code) | Self::Watch(code) => Some(code),
            _ => None,
        }
    }

    /// The room among `seated` in which the player means to go on, if it is one of those.
    pub fn resumed(&self, seated: &[RoomSummary]) -> Option<Code> {
        if let Self::Open(new) = self { new.candidate(seated) } else { self.code() }
    }

    /// The way back into `room`, in the same part as before.
    pub(super) fn back_to(room: &Room) -> Self {
        if room.you.is_some() { Self::Room(room.code) } else { Self::Watch(room.code) }
    }
}

/// The room that a player wants to open.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NewRoom {
    /// The game's id.
    pub game: Text,
    /// The match settings.
    pub settings: Settings,
    /// Whether the lobby lists it.
    pub public: bool,
    /// Computer players for every other seat.
    pub computers: Option<Level>,
    /// Whether an unfinished room of the same game will do instead.
    pub reuse: Reuse,
}

/// When to return to an unfinished room rather than open another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reuse {
    /// Open another, and leave the player's other rooms alone.
    Never,
    /// Open another in its place.
    Replace,
    /// Return to it if it has what the player insists on, and otherwise replace it.
    IfAlike {
        /// The settings that must be as asked.
        keys: Vec<Text>,
        /// Whether the computer's level must be as asked.
        level: bool,
    },
}

impl NewRoom {
    pub(super) fn request(&self) -> ClientMessage {
        let Self { game, settings, public, computers, .. } = self.clone();
        ClientMessage::CreateRoom { game, settings, public, computers }
    }

    /// The room among `seated` to return to, as far as a summary can tell.
    pub(super) fn candidate(&self, seated: &[RoomSummary]) -> Option<Code> {
        let Reuse::IfAlike { keys, .. } = &self.reuse else { return None };
        let alike = |room: &&RoomSummary| {
            self.is_unfinished(room)
                && keys.iter().all(|key| room.settings.word(key) == self.settings.word(key))
        };
        seated.iter().find(alike).map(|room| room.code)
    }

    /// The room among `seated` that a request opened, if only its answer was lost. The rooms in
    /// `old` were there before it.
    pub(super) fn granted(&self, seated: &[RoomSummary], old: &[Code]) -> Option<Code> {
        let is_new = |room: &&RoomSummary| !old.contains(&room.code);
        let as_wished =
            |room: &&RoomSummary| self.is_unfinished(room) && room.settings == self.settings;
        seated.iter().filter(is_new).find(as_wished).map(|room| room.code)
    }

    /// Whether the candidate will do, now that its computer players can be seen.
    pub(super) fn accepts(&self, room: &Room) -> bool {
        let insists = matches!(self.reuse, Reuse::IfAlike { level: true, .. });
        let differs = |seat: &Occupant| match seat {
            Occupant::Computer { level, .. } => Some(*level) != self.computers,
            _ => false,
        };
        room.phase != Phase::Finished && !(insists && room.seats.iter().any(differs))
    }

    /// The rooms among `seated` to give up before opening another: never a match against people.
    pub(super) fn replaces<'a>(&self, seated: &'a [RoomSummary]) -> Vec<&'a RoomSummary> {
        (seated.iter().filter(|room| self.reuse != Reuse::Never && self.is_unfinished(room)))
            .filter(|room| match self.computers {
                Some(_) => true,
                None if self.settings.is_solo() => room.settings.is_solo(),
                None if self.settings.is_hot_seat() => true,
                // The invite to a slow room may be on its way for days.
                None => room.phase == Phase::Waiting && !room.settings.is_slow(),
            })
            .take(MOST_REPLACED)
            .collect()
    }

    /// A lesson, a match at one keyboard and an ordinary one never stand in for each other, nor the
    /// arena or a challenge for any.
    fn is_unfinished(&self, room: &RoomSummary) -> bool {
        room.game == self.game
            && room.settings.is_lesson() == self.settings.is_lesson()
            && room.settings.is_hot_seat() == self.settings.is_hot_seat()
            && room.own.as_ref().is_none_or(|own| own.turn != Turn::Challenged)
            && !room.settings.is_open()
            && room.phase != Phase::Finished
    }
}
