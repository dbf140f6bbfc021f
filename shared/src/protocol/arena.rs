//! A server's long-running arena, and the points that are scored there.

use serde::{Deserialize, Serialize};

use super::{Code, Leaderboard};
use crate::Text;

/// A room that never closes, in which one game follows another and players come and go at any time.
///
/// `JoinRoom` takes or resumes a seat, and so does `Queue` for its game; `Watch` spectates. Each
/// new game brings a `Room` with `matches` raised, in which a player's seat may be another, and
/// then a snapshot. A `Room` that names an agent comes before the update in which it first appears.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Arena {
    /// The code of its room.
    pub code: Code,
    /// The game's id.
    pub game: Text,
}

/// The span of time over which an arena's points are added up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Period {
    /// Since midnight, UTC.
    Today,
    /// For ever.
    AllTime,
}

/// One page of the players who have scored in an arena, the most points first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Standings {
    /// The game's id.
    pub game: Text,
    /// Which of its two boards this is.
    pub period: Period,
    /// Which page this is, counted from 0.
    pub page: u32,
    /// How many players are on the board.
    pub players: u32,
    /// Up to [`Leaderboard::PAGE`](super::Leaderboard::PAGE) of them.
    pub rows: Vec<Scorer>,
    /// The player who asked, on whichever page they stand.
    pub you: Option<Scorer>,
}

/// A player's line in the [`Standings`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scorer {
    /// Counted from 1. Of two with the same points, the older identity comes first.
    pub place: u32,
    /// Their name.
    pub name: Text,
    /// Whether they played any of these games as a bot.
    pub bot: bool,
    /// The sum of their scores.
    pub points: u64,
    /// The games that the sum is of.
    pub games: u32,
    /// Those that they won.
    pub wins: u32,
}

/// The top of each of a server's boards, as one page of up to [`ROWS`](Self::ROWS).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Boards {
    /// One for each game.
    pub ratings: Vec<Leaderboard>,
    /// Today's and those of all time, if there is an arena.
    pub points: Vec<Standings>,
}

impl Boards {
    /// The most players on one.
    pub const ROWS: u32 = 100;
}
