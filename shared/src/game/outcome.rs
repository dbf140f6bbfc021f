//! How matches end.

use serde::{Deserialize, Serialize};

use crate::Seat;

/// The result of a match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    /// Each seat's result.
    pub verdicts: Vec<Verdict>,
    /// What brought the end about.
    pub ending: Ending,
}

impl Outcome {
    /// The result for `seat`, if the match had such a seat.
    pub fn verdict(&self, seat: Seat) -> Option<Verdict> {
        self.verdicts.get(seat.index()).copied()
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
    /// The seat shares the first place.
    Draw,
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
