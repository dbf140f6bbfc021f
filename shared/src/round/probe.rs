//! Tells a player who is idle from one whose connection is dead.
//!
//! A connection can look open long after it has stopped carrying anything. So a seat that has not
//! acted is probed halfway through the round and again at its end, and the round runs out only once
//! the reply is in. A round that is answered promptly costs no probe.

use std::time::Duration;

/// How long a reply may take before the seat counts as away.
const TIMEOUT: Duration = Duration::from_millis(1500);

/// The points in a round at which a seat is probed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Checkpoint {
    Halfway,
    Deadline,
}

impl Checkpoint {
    /// The latest one in a round of length `limit`, of which `used` has passed.
    pub(super) fn reached(used: Duration, limit: Duration) -> Option<Self> {
        if used >= limit {
            Some(Self::Deadline)
        } else {
            (used >= limit / 2).then_some(Self::Halfway)
        }
    }
}

/// The state of the latest probe to one seat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Probe {
    /// No reply is outstanding.
    #[default]
    Answered,
    /// The reply has this long left.
    Pending(Duration),
    TimedOut,
}

impl Probe {
    pub(super) const SENT: Self = Self::Pending(TIMEOUT);

    pub(super) fn time_left(self) -> Option<Duration> {
        if let Self::Pending(left) = self { Some(left) } else { None }
    }

    /// Lets `elapsed` pass, and tells whether that made it time out.
    pub(super) fn run(&mut self, elapsed: Duration) -> bool {
        let Self::Pending(left) = *self else { return false };
        *self = if elapsed < left { Self::Pending(left - elapsed) } else { Self::TimedOut };
        *self == Self::TimedOut
    }
}
