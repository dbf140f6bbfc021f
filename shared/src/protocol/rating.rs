//! Ratings as a client sees them, and how the queue uses them.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::Text;

/// A player's strength in one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rating {
    /// A newcomer has 1500.
    pub points: i16,
    /// Whether there are too few recent matches to be sure of it.
    pub provisional: bool,
}

/// The points, with a question mark if they are provisional.
impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.points, if self.provisional { "?" } else { "" })
    }
}

/// One seat's rating in a rated match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RatingChange {
    /// The rating without this match.
    pub before: Rating,
    /// The rating with it, once it has a result that counts.
    pub after: Option<Rating>,
}

impl RatingChange {
    /// The points that the match won or lost.
    pub fn change(self) -> Option<i32> {
        Some(i32::from(self.after?.points) - i32::from(self.before.points))
    }
}

/// One page of a game's players, the strongest first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Leaderboard {
    /// The game's id.
    pub game: Text,
    /// Which page this is, counted from 0.
    pub page: u32,
    /// How many players have a rating.
    pub players: u32,
    /// Up to [`PAGE`](Self::PAGE) of them.
    pub rows: Vec<Ranked>,
    /// The player who asked, on whichever page they stand.
    pub you: Option<Ranked>,
}

impl Leaderboard {
    /// The rows of a full page.
    pub const PAGE: u32 = 10;

    /// The last page of a board of `players`.
    pub fn last_page(players: u32) -> u32 {
        players.saturating_sub(1) / Self::PAGE
    }
}

/// A player's line on a leaderboard.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ranked {
    /// Counted from 1. Of two with the same points, the older identity comes first.
    pub place: u32,
    /// Their name.
    pub name: Text,
    /// Whether they played any of these matches as a bot.
    pub bot: bool,
    /// Their rating.
    pub rating: Rating,
    /// The rated matches that they have finished.
    pub matches: u32,
    /// Those that they won.
    pub wins: u32,
}

/// How the queue's search for opponents widens.
pub mod search {
    use super::Duration;

    /// The difference in points that is accepted at once, and that each second of waiting adds.
    const STEP: u32 = 100;
    /// The wait after which any opponent will do.
    pub const PATIENCE: Duration = Duration::from_secs(5);

    /// The greatest difference that is accepted after `waited`, while there is one.
    pub fn reach(waited: Duration) -> Option<u32> {
        let seconds = u32::try_from(waited.as_secs()).ok().filter(|_| waited < PATIENCE)?;
        Some(STEP * (seconds + 1))
    }

    /// The wait after which a difference of `points` is accepted.
    pub fn wait_for(points: u32) -> Duration {
        Duration::from_secs((points.saturating_sub(1) / STEP).into()).min(PATIENCE)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_reach_that_a_client_shows_is_the_one_that_the_queue_uses() {
        for waited in (0..8000).step_by(250).map(Duration::from_millis) {
            for points in 0..1000 {
                let is_in_reach = search::reach(waited).is_none_or(|reach| points <= reach);
                assert_eq!(is_in_reach, search::wait_for(points) <= waited, "{points} {waited:?}");
            }
        }
    }
}
