//! Queries about finished matches, and their answers.

use serde::{Deserialize, Serialize};

use crate::game::Outcome;
use crate::replay::Replay;
use crate::{Seat, Text};

/// A finished match's number in its archive. Later matches have higher ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct MatchNumber(pub i64);

/// A request, which gets exactly one [`Answer`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Query {
    /// A page of the asker's finished matches.
    History {
        /// The last match of the page before.
        before: Option<MatchNumber>,
    },
    /// A page of the record of a finished match that the asker played or is watching.
    Replay {
        /// The match, unless it is the one in the asker's room.
        of: Option<MatchNumber>,
        /// How many of its steps the asker has.
        from: u32,
    },
}

/// What a [`Query`] found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Answer {
    /// A page of finished matches.
    History {
        /// The latest first.
        matches: Vec<PastMatch>,
        /// Whether there are earlier ones.
        more: bool,
    },
    /// A page of a record.
    Replay {
        /// The match.
        of: MatchNumber,
        /// The asker's seat in it.
        you: Option<Seat>,
        /// The replay, with only the steps of this page.
        part: Box<Replay>,
        /// Whether there are later steps.
        more: bool,
    },
    /// Nothing, for this reason.
    Refused(Text),
}

/// A finished match as one line of a list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PastMatch {
    /// What its replay is asked for by.
    pub number: MatchNumber,
    /// The game's id.
    pub game: Text,
    /// Who was in each seat when it began.
    pub names: Vec<Text>,
    /// The asker's seat, unless they watched.
    pub you: Option<Seat>,
    /// How it ended.
    pub outcome: Outcome,
    /// How many seconds ago it ended, which needs neither agreeing clocks nor a time zone.
    pub age_secs: u64,
}

impl Answer {
    /// The most matches on a page of history.
    pub const HISTORY_PAGE: usize = 50;
}
