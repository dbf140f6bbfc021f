//! The lobby and its rooms as a client sees them.

use serde::{Deserialize, Serialize};

use super::{Code, Person, Proposals, RatingChange, Score};
use crate::game::{Level, Settings};
use crate::{Seat, Text};

/// What follows a bot's name wherever it stands in a line of text.
pub const BOT_MARK: &str = " [bot]";

/// The part of the lobby that everyone sees.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lobby {
    /// How many players are connected.
    pub online: u32,
    /// As many of them as a list can show, those in the lobby first.
    pub people: Vec<Person>,
    /// The games that the server offers.
    pub games: Vec<GameCount>,
    /// The public rooms with a free seat that have waited longest.
    pub rooms: Vec<RoomSummary>,
    /// Public matches in progress, the most watched first and then the newest.
    pub live: Vec<LiveMatch>,
    /// The [arena](super::Arena), if the server keeps one. It is in neither list.
    pub arena: Option<LiveMatch>,
}

/// A match that anyone may watch.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LiveMatch {
    /// Its room.
    pub room: RoomSummary,
    /// Whether it counts towards ratings.
    pub rated: bool,
    /// How many watch it.
    pub spectators: u16,
}

/// How busy one game is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameCount {
    /// The game's id.
    pub game: Text,
    /// Players in its quick-match queue.
    pub queued: u32,
    /// Matches in progress.
    pub playing: u32,
}

/// A room as one line of a list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomSummary {
    /// The code that joins it.
    pub code: Code,
    /// The game's id.
    pub game: Text,
    /// The match settings, which also give the number of seats.
    pub settings: Settings,
    /// The [label](Occupant::label) of each seat that is taken.
    pub players: Vec<Text>,
    /// How far its match has come.
    pub phase: Phase,
    /// In a player's list of their own rooms: how they stand in this one, unless it is the arena.
    pub own: Option<OwnSeat>,
}

impl RoomSummary {
    /// Whether it waits for the player whose list it is in.
    pub fn is_due(&self) -> bool {
        self.own.as_ref().is_some_and(|own| own.turn.is_due())
    }
}

/// How a player stands in one of their rooms.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OwnSeat {
    /// Whom it waits for.
    pub turn: Turn,
    /// The [label](Occupant::label) of everyone else who has a seat.
    pub opponents: Vec<Text>,
    /// The seconds that are left in the round, if its clock is running.
    pub left_secs: Option<u32>,
}

/// Whom a room waits for, as one of its players sees it. The most pressing comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Turn {
    /// The player's orders.
    Yours,
    /// Their answer to a challenge, which taking the seat accepts.
    Challenged,
    /// Their answer to a rematch.
    Rematch,
    /// Nobody: the match is over.
    Over,
    /// Somebody else's orders.
    Theirs,
    /// The end of a pause.
    Paused,
    /// More players.
    Unfilled,
}

impl Turn {
    /// Whether the player has something to do.
    pub fn is_due(self) -> bool {
        self <= Self::Rematch
    }
}

/// A room as seen from inside.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Room {
    /// The code that joins it.
    pub code: Code,
    /// The game's id.
    pub game: Text,
    /// The match settings.
    pub settings: Settings,
    /// Whether the lobby lists it.
    pub public: bool,
    /// An entry for each seat. The arena has only those that have been taken in its present game.
    pub seats: Vec<Occupant>,
    /// The seat of the client that this was sent to, or `None` for a spectator.
    pub you: Option<Seat>,
    /// The seat that may change the room before its match begins.
    pub host: Option<Seat>,
    /// How far its match has come.
    pub phase: Phase,
    /// How many matches have begun here, which tells a rematch from the match before it.
    pub matches: u32,
    /// How many watch.
    pub spectators: u16,
    /// Each seat's rating if the match is rated, and otherwise nothing.
    pub rating_changes: Vec<RatingChange>,
    /// The running score across rematches.
    pub score: Score,
    /// What the players have put to each other.
    pub proposals: Proposals,
}

/// How far a room's match has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    /// It begins as soon as every seat is taken and, unless it is slow, every player is connected.
    Waiting,
    /// It is being played.
    Playing,
    /// It is over, and a rematch is on offer.
    Finished,
}

/// Who has a seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Occupant {
    /// Nobody yet.
    Empty,
    /// A computer player on the server.
    Computer {
        /// Its name in this room.
        name: Text,
        /// How well it plays.
        level: Level,
    },
    /// Somebody with a client.
    Player {
        /// Their name.
        name: Text,
        /// Whether they are connected and in this room.
        here: bool,
        /// Whether they have asked for a rematch.
        rematch: bool,
        /// Whether a program gives their orders.
        bot: bool,
    },
    /// A player who left for good after the match began.
    Gone {
        /// Their name.
        name: Text,
    },
    /// A player who has been challenged to a slow match, and has yet to answer.
    Challenged {
        /// Their name.
        name: Text,
    },
}

impl Occupant {
    /// The name, marked if it is a bot's.
    pub fn label(&self) -> Option<Text> {
        match self {
            Self::Player { name, bot: true, .. } => Some(format!("{name}{BOT_MARK}").into()),
            _ => self.name().cloned(),
        }
    }

    /// The name to show, unless the seat is empty.
    pub fn name(&self) -> Option<&Text> {
        match self {
            Self::Empty => None,
            Self::Computer { name, .. }
            | Self::Player { name, .. }
            | Self::Gone { name }
            | Self::Challenged { name } => Some(name),
        }
    }
}
