//! What staying away costs, which depends on the kind of match.

use std::time::Duration;

use crate::game::Settings;

/// The rule for a player who is away while another waits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AbsenceRule {
    /// An unrated match with a clock. The clock stops, and after five unbroken minutes the others
    /// may claim the seat. It is never lost automatically.
    Claim,
    /// A rated match with a clock. The seat resigns after five minutes in all.
    Allowance,
    /// An open match. The seat is given up after five unbroken minutes.
    Open,
    /// A match without a clock. The seat resigns after an unbroken week.
    Untimed,
    /// A [slow](Settings::is_slow) match. Being away costs nothing, but the clock does not wait.
    Slow,
}

impl AbsenceRule {
    /// How many deadlines in a row forfeit a slow match, so that one which nobody plays ends.
    pub const SLOW_MISSES: u8 = 3;

    /// The rule for a match of this kind.
    pub fn of(settings: &Settings, is_timed: bool, is_rated: bool) -> Self {
        match (is_timed, settings.is_open(), is_rated) {
            (false, ..) => Self::Untimed,
            (true, true, _) => Self::Open,
            _ if settings.is_slow() => Self::Slow,
            (true, false, true) => Self::Allowance,
            (true, false, false) => Self::Claim,
        }
    }

    /// How long a seat is held.
    pub(super) fn hold(self) -> Duration {
        if self == Self::Untimed { WEEK } else { FIVE_MINUTES }
    }
}

pub(super) const FIVE_MINUTES: Duration = Duration::from_secs(5 * 60);
pub(super) const WEEK: Duration = Duration::from_secs(7 * 24 * 60 * 60);
