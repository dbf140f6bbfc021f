//! The messages between a match and its viewers.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::game::{Change, EncodedView, Outcome};
use crate::{Payload, Seat, Text, Viewer};

/// One seat's orders for one round. Each submission replaces the one before.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Submission {
    /// The round they are meant for; they never enter another.
    pub round: u32,
    /// The game's `Orders`, or `None` to leave the round to the game's fallback.
    pub orders: Option<Payload>,
    /// Whether the round may go ahead. Orders that are not ready still count at the deadline.
    pub ready: bool,
}

/// A message from a match to one viewer.
///
/// Each [`Submission`] is answered by exactly one of `Accepted`, `Refused`, or the `Update` for
/// the round that it completed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MatchMessage {
    /// The whole view, on arriving or returning.
    Snapshot(Snapshot),
    /// A round was resolved, or players left or joined.
    Update(Update),
    /// Someone else became ready, went away or came back, or the clock stopped or started.
    Status(Status),
    /// The viewer's submission is stored.
    Accepted(Status),
    /// The viewer's submission changed nothing.
    Refused {
        /// The round it was meant for.
        round: u32,
        /// The cause, as one sentence.
        reason: Text,
    },
    /// The round is waiting for the viewer, whose client must reply at once or count as away.
    Probe,
}

/// All that a viewer needs in order to follow a match from any point.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Snapshot {
    /// Whose view this is.
    pub viewer: Viewer,
    /// The view, and the events of the latest step.
    pub encoded: EncodedView,
    /// The round and its clock.
    pub status: Status,
    /// The viewer's own stored orders for this round.
    pub submitted: Option<Submission>,
    /// The latest round in which orders of the viewer's were played, or 0. It tells a client that
    /// returns whether orders that it never had answered arrived.
    pub played: u32,
    /// The result, if the match is over.
    pub outcome: Option<Outcome>,
}

/// One step of a match as a viewer saw it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Update {
    /// What changed in the view, and what happened.
    pub change: Change,
    /// The round that is now open, which stays the same when players only left or joined.
    pub status: Status,
    /// The result, if this step ended the match.
    pub outcome: Option<Outcome>,
}

/// The part of a match that is public in every game, as of the moment it was sent.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Status {
    /// The open round, counted from 1.
    pub round: u32,
    /// The time that is left in it.
    pub clock: Clock,
    /// An entry for each seat.
    pub seats: Vec<SeatStatus>,
}

impl Status {
    /// What `seat` is doing; a seat that does not exist is out.
    pub fn activity(&self, seat: Seat) -> Activity {
        self.seats.get(seat.index()).map_or(Activity::Out, |status| status.activity)
    }

    /// The absent seats that `claimant` may take out of the match.
    pub fn claimable_by(&self, claimant: Seat) -> Vec<Seat> {
        let may_claim = self.activity(claimant) != Activity::Out;
        let seats = Seat::all(self.seats.len()).zip(&self.seats);
        let overdue = seats.filter(|(_, status)| status.held_secs == Some(0)).map(|(seat, _)| seat);
        overdue.filter(|&seat| may_claim && seat != claimant).collect()
    }
}

/// The time that is left in a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "u64", into = "u64")]
pub enum Clock {
    /// The round has no time limit.
    Off,
    /// Counting down.
    Running {
        /// Milliseconds left.
        left_ms: u32,
    },
    /// Stopped for an absent player.
    Paused {
        /// Milliseconds left.
        left_ms: u32,
    },
}

impl Clock {
    /// The time left once `elapsed` has passed since this reading, if there is a limit.
    pub fn left_after(self, elapsed: Duration) -> Option<Duration> {
        let millis = |ms: u32| Duration::from_millis(ms.into());
        match self {
            Self::Off => None,
            Self::Running { left_ms } => Some(millis(left_ms).saturating_sub(elapsed)),
            Self::Paused { left_ms } => Some(millis(left_ms)),
        }
    }
}

/// What everyone may know about one seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "u64", into = "u64")]
pub struct SeatStatus {
    /// Where the seat stands in this round.
    pub activity: Activity,
    /// While its player is away: the seconds for which the seat is still held. At 0 it stays
    /// theirs until another player claims it.
    pub held_secs: Option<u32>,
}

/// Where a seat stands in a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Activity {
    /// The round waits for it.
    Planning,
    /// Its orders are in.
    Ready,
    /// It has nothing to do this round.
    Waiting,
    /// It has left the match.
    Out,
}
