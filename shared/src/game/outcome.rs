//! How matches end.

use serde::{Deserialize, Serialize};

use crate::Seat;

/// The result of a match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    /// Each seat's result.
    pub verdicts: Vec<Verdict>,
    /// Each seat's score, if the game keeps one and the match was not abandoned or agreed.
    pub scores: Option<Vec<Score>>,
    /// What brought the end about.
    pub ending: Ending,
}

impl Outcome {
    /// The result for `seat`, if the match had such a seat.
    pub fn verdict(&self, seat: Seat) -> Option<Verdict> {
        self.verdicts.get(seat.index()).copied()
    }

    /// The score of `seat`, if it has one.
    pub fn score(&self, seat: Seat) -> Option<&Score> {
        self.scores.as_ref()?.get(seat.index())
    }

    /// The points of the only player, if it was a solo game that kept a score.
    pub fn solo_points(&self) -> Option<u32> {
        match self.scores.as_deref()? {
            [only] => Some(only.points),
            _ => None,
        }
    }

    /// The seat that won, if one did.
    pub fn winner(&self) -> Option<Seat> {
        Seat::all(self.verdicts.len()).find(|&seat| self.verdict(seat) == Some(Verdict::Win))
    }
}

/// One seat's result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verdict {
    /// The seat won.
    Win,
    /// The seat lost.
    Loss,
    /// The seat shares the first place, or played alone.
    Draw,
}

/// How well a seat did, by a measure that needs no opponent. The greater score is the better.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Score {
    /// The figure that players are shown.
    pub points: u32,
    /// Figures that rank equal points, the weightiest first.
    pub(crate) tiebreaks: Vec<u32>,
}

/// The last thing that happened in a match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    /// A round decided it; the final view shows how.
    Played,
    /// Players left.
    Left {
        /// Who left.
        seats: Vec<Seat>,
        /// How they left.
        why: Departure,
    },
    /// Nobody came back to it. Every verdict is a draw, and it is not rated.
    Abandoned,
    /// Those who were still in it agreed to a draw.
    Agreed,
}

/// A way to leave a match that the game's own rules did not cause.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Departure {
    /// The player resigned.
    Resigned,
    /// The player stayed away for longer than a seat is held.
    StayedAway,
    /// The player was connected, but let too many rounds run out.
    MissedRounds,
}
